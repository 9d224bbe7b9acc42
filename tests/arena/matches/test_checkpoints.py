"""A checkpoint belongs to one version of a bot. `released/` has two that Railbird 0.1.0 wrote."""

import importlib
import shutil
import sys
from pathlib import Path

import pytest

import railbird as rb
from railbird.arena import league, match, tune
from railbird.errors import InputError
from railbird.strategy.players.imports import own_imports

LOOSE = "bots.py:Loose"
MATCH = {"hands": 8, "block": 2, "seed": 1, "out": "hands.phhs"}
TUNING = {"hands": 10, "population": 4, "generations": 2, "seed": 1}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("released"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield tmp_path
    for name in list(sys.modules):
        if name.partition(".")[0] in ("bots", "chances", "first", "last", "pack"):
            del sys.modules[name]


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def test_a_released_checkpoint_resumes_and_then_knows_the_imports():
    reports = []
    resumed = match(LOOSE, "tag", **MATCH, checkpoint="match.json", progress=reports.append)
    assert (reports[0], len(list(rb.read_hands("hands.phhs")))) == (0.5, 8)
    assert resumed == match(LOOSE, "tag", **MATCH)
    write({"chances.py": "CALL = 0.25\n"})
    with pytest.raises(InputError, match="a module that it imports"):
        match(LOOSE, "tag", **MATCH, checkpoint="match.json")


def test_a_released_tuning_resumes_and_then_knows_the_imports():
    pytest.importorskip("cma")
    resumed = tune(LOOSE, "folder", **TUNING, checkpoint="tuning.json")
    whole = tune(LOOSE, "folder", **TUNING)
    assert (resumed.parameters, resumed.confirmation) == (whole.parameters, whole.confirmation)
    write({"chances.py": "CALL = 0.25\n"})
    with pytest.raises(InputError, match="another tuning"):
        tune(LOOSE, "folder", **TUNING, checkpoint="tuning.json")


@pytest.mark.parametrize(
    ("line", "files"),
    [
        ("import first", {"first.py": "from last import X"}),
        ("def later():\n    import last", {}),
        ("import importlib; importlib.import_module('last')", {}),
        ("from pack import inner", {"pack/__init__.py": "", "pack/inner.py": "from .deep.last import X"}),
        ("import pack.deep.last as it", {}),
        ("from pack.deep import *", {"pack/deep/__init__.py": "from . import last"}),
        ("import sys; sys.path.append('lib'); import last", {}),
    ],
)
@pytest.mark.parametrize("run", [match, league])
def test_an_edit_to_any_module_that_a_bot_imports_is_noticed(run, line, files):
    last = "pack/deep/last.py" if "pack" in line else "lib/last.py" if "'lib'" in line else "last.py"
    bot = f"from railbird.strategy.players.baselines import Caller\n{line}\n"
    write({**files, "bot.py": bot, last: "X = 1", "unused.py": ""})
    first = run("bot.py:Caller", "folder", hands=2, checkpoint="run")
    write({"unused.py": "Y = 2"})
    assert run("bot.py:Caller", "folder", hands=2, checkpoint="run") == first
    write({last: "X = 22"})
    with pytest.raises(InputError, match="another match"):
        run("bot.py:Caller", "folder", hands=2, checkpoint="run")


@pytest.mark.parametrize("edited", ["bots.py", "chances.py"])
def test_so_is_an_edit_behind_a_class_that_is_given_as_an_object(folder, edited):
    sys.path.insert(0, str(folder))
    sys.modules.pop("chances", None)
    bot = importlib.import_module("bots").Loose
    match(bot, "folder", hands=2, checkpoint="run.json")
    write({edited: Path(edited).read_text() + "MORE = 1\n"})
    with pytest.raises(InputError, match="another match"):
        match(bot, "folder", hands=2, checkpoint="run.json")


def test_libraries_are_no_part_of_a_bot(folder):
    write({"bot.py": "import os.path, numpy.linalg, railbird.table, missing, chances\nfrom . import x"})
    assert own_imports(folder / "bot.py") == {"chances": folder / "chances.py"}


def folds(*players, **options):
    return [p.statistics["vpip"].count == 0 for p in match(*players, hands=40, seed=1, **options).players]


def test_an_edited_module_is_loaded_again():
    assert folds(LOOSE, "raiser") == [False, False]
    write({"chances.py": "CALL = 0\n"})
    assert folds(LOOSE, "raiser") == [True, False]


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_two_versions_of_a_bot_each_get_their_own_modules(workers):
    write({"old/bots.py": Path("bots.py").read_text(), "old/chances.py": "CALL = 0\n"})
    assert folds(LOOSE, "old/bots.py:Loose", "raiser", workers=workers) == [False, True, False]
