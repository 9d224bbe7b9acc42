import csv

import pytest

from railbird.strategy import push_fold, push_fold_chart
from railbird.strategy.equilibrium.push_fold_chart import _limit_and_gaps


def test_one_stack_as_json_and_saved(cli, tmp_path):
    table, picture = tmp_path / "ten.csv", tmp_path / "ten.svg"
    result = cli("pushfold", "--hand", "kh4d, 32o", "--json", "--out", table, "--plot", picture).json
    assert (result["stack"], round(result["push_share"], 3)) == (10, 0.583)
    assert [(row["hand"], row["push"], row["call"]) for row in result["hands"]] == [
        ("K4o", 1, 0),
        ("32o", 0, 0),
    ]
    assert [row["hand"] for row in csv.DictReader(table.read_text("utf-8-sig").splitlines())] == [
        "K4o",
        "32o",
    ]
    assert "push/fold at 10 bb" in picture.read_text("utf-8")


@pytest.mark.slow
def test_the_chart_agrees_with_single_stacks_and_shows_gaps(cli, tmp_path):
    rows = {row["hand"]: row for row in push_fold_chart().records()}
    assert (rows["AA"]["push"], rows["AA"]["call"], rows["AA"]["push_gaps"]) == (20, 20, "")
    for hand, cards, side in [("K2o", "Kh2d", "push"), ("22", "2h2d", "call"), ("63s", "6h3h", "push")]:
        at, above = (getattr(push_fold(round(rows[hand][side] + more, 1)), side) for more in (0, 0.1))
        assert at.weight(cards) >= 0.5 > above.weight(cards)
    assert "6h3h" not in push_fold(4).push and rows["63s"]["push_gaps"].startswith("2.4 to 5.0")
    shown = cli("pushfold", "--chart", "--plot", tmp_path / "chart.svg").out
    assert "* 63s is not pushed at 2.4 to 5.0" in shown and max(map(len, shown.splitlines())) <= 80
    assert "K2o   11.6   8.1" in cli("pushfold", "--chart", "--hand", "K2o").out


def test_gaps_are_the_folds_below_the_limit():
    assert _limit_and_gaps(range(1, 9), [1, 0, 0, 1, 0, 1, 0, 0]) == (6, "2.0 to 3.0, 5.0")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--stack 0", "above 0"),
        ("--stack ten", "--stack"),
        ("--stack 1500", "in big blinds"),
        ("--ante -1", "the ante"),
        ("--hand AZo", "--hand"),
        ("--chart --stack 5", "leave out --stack"),
        ("--chart --ante 25", "below the chart's 20"),
    ],
)
def test_bad_input(cli, arguments, message):
    outcome = cli("pushfold", *arguments.split())
    assert (outcome.status, outcome.out) == (2, "") and message in outcome.err
