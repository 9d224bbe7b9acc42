from xml.etree import ElementTree

import pytest

from tests.history.reading import FIXTURES

STARS = FIXTURES / "pokerstars.txt"
CALLS = "[preflop]\nHand = Qh, Qd\nActions = Ana S, Ben B, Cy C, Bot can FCRA do C\n"


@pytest.fixture
def folder(tmp_path):
    texts = {
        "calls": CALLS,
        "illegal": CALLS.replace("Cy C", "C\x1by K"),
        "raises": CALLS.replace("do C", "do R"),
        "unreadable": "Dear diary",
    }
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(text)
    return tmp_path


def test_json_follows_the_contract(cli, folder):
    outcome = cli("check", folder, "--strategy", "caller", "--json")
    assert (outcome.status, outcome.json["passed"], outcome.json["failed"]) == (1, 2, 2)
    wanted = {"file": str(folder / "raises.txt"), "street": "preflop", "expected": "R", "actual": "C"}
    assert wanted.items() <= outcome.json["decisions"][-1].items()
    assert [problem["file"] for problem in outcome.json["problems"]] == [str(folder / "unreadable.txt")]


def test_illegal_poker_warns_and_strict_refuses_it(cli, folder):
    arguments = ("check", folder / "illegal.txt", "--strategy", "caller")
    lenient, strict = cli(*arguments), cli(*arguments, "--strict")
    assert (lenient.status, strict.status) == (0, 1)
    assert "illegal.txt:3: C\\x1by checks facing a bet" in lenient.err
    assert "0 passed, 1 failed (1 refused)" in strict.out


def test_a_failure_shows_the_rule_that_fired(cli, folder):
    (folder / "mine.rules").write_text("railbird rules 1\npreflop:\n  when pocket_pair then call\n")
    out = cli("check", folder / "raises.txt", "--strategy", folder / "mine.rules").out
    assert "wrong line 3, preflop: expected R, got C" in out
    assert "pocket_pair = yes" in out


def test_junit(cli, folder):
    cli("check", folder, "--strategy", "caller", "--junit", folder / "out.xml")
    (suite,) = ElementTree.parse(folder / "out.xml").getroot()
    assert suite.attrib == {"name": "caller", "tests": "4", "failures": "1", "errors": "1"}
    assert [case[0].tag for case in suite] == ["system-out", "system-out", "failure", "error"]
    assert suite[2][0].get("message") == "line 3, preflop: expected R, got C"


def test_a_hand_is_saved_from_a_history_or_from_the_tracker(cli, tmp_path):
    first, second, db = tmp_path / "first.txt", tmp_path / "second.txt", ("--db", tmp_path / "db")
    assert cli("import", STARS, *db).status == 0
    oldest = cli("hands", *db, "--order", "oldest", "--json").json["hands"][0]["id"]
    assert cli("hands", *db, "--to", "scenario", "--limit", 1, "--out", second).status == 0
    assert cli("check", "--save-from", STARS, "--id", oldest, "--out", first).status == 0
    assert first.read_text("utf-8") == second.read_text("utf-8")
    assert cli("check", first, "--strategy", "caller", "--strict", "--json").json["decisions"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a scenario"),
        (["missing.txt"], "no file or folder"),
        (["calls.txt", "--strategy", "clasic"], "did you mean classic"),
        (["calls.txt", "--junit", "calls.txt"], "must end in .xml"),
        (["calls.txt", "--out", "x.txt"], "go with --save-from"),
        (["--save-from", STARS, "--out", "x.txt"], "choose one with --id"),
        (["--save-from", STARS, "--id", "0", "--out", "x.txt"], "no hand matches"),
        (["--save-from", "calls.txt", "--out", "calls.txt"], "one of the files to be read"),
    ],
)
def test_bad_usage(cli, folder, monkeypatch, arguments, message):
    monkeypatch.chdir(folder)
    outcome = cli("check", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
