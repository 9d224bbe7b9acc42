import pytest

from railbird.cli import app
from tests.history.reading import FIXTURES, nets, read

STARS = FIXTURES / "pokerstars.txt"


def test_replay_json_follows_the_contract(cli):
    outcome = cli("replay", STARS, "--json", "--equity", "--id", "700000000003")
    (hand,) = outcome.json["hands"]
    assert (outcome.status, outcome.json["problems"]) == (0, [])
    assert (hand["site"], hand["pot"], hand["rake"]) == ("pokerstars", 20, 1)
    assert {player["name"]: player["net"] for player in hand["players"]} == {"Hero": 5.4, "kite": -10}
    assert [street["equity"]["Hero"] for street in hand["streets"][2:]] == pytest.approx([42 / 44, 1])


def test_replay_shows_streets_pots_and_equities(cli):
    out = cli("replay", STARS, "--limit", 1).out
    for part in (
        "Flop  2c 7d 9h  (pot 91.50)",
        "150 goes back to Hero",
        "Side pot 1: 140 for",
        "[owl] (x) 100.0%",
    ):
        assert part in out
    assert cli("replay", FIXTURES).status == 0


def test_a_bad_hand_gives_status_1_and_another_game_does_not(cli, tmp_path):
    text = STARS.read_text("utf-8")
    (tmp_path / "omaha").write_text(text.replace("Hold'em Pot", "Omaha Pot"), "utf-8")
    (tmp_path / "cut").write_text(text[:-300], "utf-8")
    outcomes = [cli("replay", tmp_path / name, "--json") for name in ("omaha", "cut")]
    assert [(each.status, len(each.json["hands"])) for each in outcomes] == [(0, 3), (1, 3)]
    assert {"file", "line", "reason"} <= set(outcomes[1].json["problems"][0])
    assert cli("replay", tmp_path / "missing", "--json")[:2] == (2, "")


def test_a_name_cannot_command_the_terminal(cli, tmp_path):
    (tmp_path / "hands").write_text(STARS.read_text("utf-8").replace("kite", "ki\x1b[2Jte"), "utf-8")
    out = cli("replay", tmp_path / "hands").out
    assert ("\x1b" in out, "ki\\x1b[2Jte" in out) == (False, True)


@pytest.mark.parametrize("to", ["phh", "ohh", "pokerstars"])
def test_convert(cli, tmp_path, to):
    outcome = cli("convert", STARS, "--to", to, "--out", tmp_path / "out", "--json")
    assert (outcome.status, outcome.json) == (0, {"written": 4, "problems": []})
    assert [*map(nets, read(tmp_path / "out")[0])] == [*map(nets, read(STARS)[0])]


def test_convert_reports_what_a_format_cannot_hold(cli, tmp_path):
    outcome = cli("convert", STARS, "--to", "partypoker", "--out", tmp_path / "out", "--anonymise", "--json")
    assert (outcome.status, outcome.json["written"]) == (1, 2)
    assert [problem["line"] for problem in outcome.json["problems"]] == [44, 74]
    assert "kite" not in (tmp_path / "out").read_text("utf-8")


def test_convert_never_overwrites_its_input_or_writes_nothing_over_a_file(cli, tmp_path):
    (tmp_path / "hands").write_bytes(STARS.read_bytes())
    (tmp_path / "junk").write_text("junk")
    assert cli("convert", tmp_path, "--to", "phh", "--out", tmp_path / "hands").status == 2
    assert cli("convert", tmp_path / "junk", "--to", "phh", "--out", tmp_path / "hands").status == 1
    assert (tmp_path / "hands").read_bytes() == STARS.read_bytes()


def test_an_assumed_encoding_is_told_once_and_can_be_named(tmp_path, capsys):
    text = (FIXTURES / "pokerstars.txt").read_text("utf-8").replace("雀", "Иван").replace("€", "$")
    for name, encoding in (("a", "cp1251"), ("b", "cp1251"), ("c", "utf-8")):
        (tmp_path / name).write_bytes(text.encode(encoding))
    assert app.run(["replay", str(tmp_path), "--no-equity"]) == 0
    out, err = capsys.readouterr()
    assert ("Èâàí" in out, err.count("--encoding")) == (True, 1)
    assert app.run(["replay", str(tmp_path), "--no-equity", "--encoding", "windows-1251"]) == 0
    out, err = capsys.readouterr()
    assert ("Èâàí" in out, "--encoding" in err) == (False, False)
    (tmp_path / "a").write_bytes(text.encode() + b"\n\n" + text.encode("cp1251"))
    assert app.run(["replay", str(tmp_path / "a"), "--no-equity"]) == 1
    assert "some bytes are not UTF-8" in capsys.readouterr().err


def test_skipped_hands_take_one_line_for_each_reason(tmp_path, capsys):
    text = (FIXTURES / "pokerstars.txt").read_text("utf-8").split("\n\n")[0] + "\n\n"
    games = ["Omaha"] * 30 + ["Razz"] * 2
    (tmp_path / "mixed.txt").write_text(
        "".join(text.replace("Hold'em", game).replace("/$", f"/${at}", 1) for at, game in enumerate(games)),
        "utf-8",
    )
    assert app.run(["replay", str(tmp_path)]) == 0
    lines = capsys.readouterr().err.splitlines()
    assert [line.partition(":")[0] for line in lines] == [
        "30 skipped",
        "2 skipped",
        "0 shown, 32 skipped, 0 failed",
    ]
