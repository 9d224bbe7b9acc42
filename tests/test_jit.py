from pathlib import Path

import railbird
from railbird.jit import sources_of

PACKAGE = Path(railbird.__file__).parent


def test_a_kernels_sources_are_all_the_files_whose_constants_it_may_freeze():
    found = {
        file.relative_to(PACKAGE).as_posix() for file in sources_of(PACKAGE / "showdown/kernels/trials.py")
    }
    assert found >= {"jit.py", "cards/card.py", "showdown/strength.py", "showdown/kernels/lanes.py"}
    assert not any(name.startswith(("cli/", "table/")) for name in found)


def test_imports_are_followed_however_they_are_written(tmp_path):
    (tmp_path / "kernel.py").write_text(
        "from railbird.cards import (\n    grid as drawing,\n    ranking,\n)\n"
    )
    assert {file.stem for file in sources_of(tmp_path / "kernel.py")} >= {"grid", "ranking", "combos", "card"}
