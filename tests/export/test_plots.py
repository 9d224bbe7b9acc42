from xml.etree import ElementTree

import pytest

from railbird.export.lettering import Lettering
from railbird.export.plots import BarPlot, HeatMap, Line, LinePlot, Mark, Panel

SHOWN = {
    "$$Money$$": "$$Money$$",
    r"<b>$\frac$ & \$2": r"<b>$\frac$ & \$2",
    "_Wren_": "_Wren_",
    "雀王 Иван": "雀王 Иван",
    "a\x1b[0m\ufffe\ud800": r"a\x1b[0m\ufffe\ud800",
}


def plots(name):
    """Each with the number of places where it shows the name."""
    texts = {"title": f"Of {name}", "note": f"On {name}"}
    lines = [Line(name, [1, 2], [1, 2]), Line("other", [1, 2], [2, 1])]
    yield LinePlot(panels=[Panel(lines, [Mark(1, 1, name)], name)], x_label=name, y_label=name, **texts), 7
    yield BarPlot(names=[name], series={name: [0.5], "other": [0.2]}, x_label=name, **texts), 5
    yield (
        HeatMap(
            values=[[0.5]], texts=[[name]], row_names=[name], column_names=[name], scale_label=name, **texts
        ),
        6,
    )


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SHOWN, ids=ascii)
def test_a_name_stays_text_wherever_it_is_drawn(tmp_path, caplog, name):
    for plot, places in plots(name):
        plot.save(tmp_path / "plot.png")
        plot.save(tmp_path / "plot.svg")
        texts = ElementTree.parse(tmp_path / "plot.svg").getroot().itertext()
        assert sum(text.endswith(SHOWN[name]) for text in texts) == places
    assert not caplog.records


def test_a_letter_that_no_font_has_is_spelt_out_and_not_drawn_as_a_box(monkeypatch):
    from matplotlib.font_manager import fontManager

    monkeypatch.setattr(fontManager, "ttflist", [f for f in fontManager.ttflist if "mpl-data" in f.fname])
    assert Lettering(draws_letters=True).applied("Иван 鷦") == r"Иван \u9de6"
