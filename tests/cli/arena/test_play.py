"""`railbird play`."""

import io
import re
import subprocess
import sys

import pytest

from railbird.tracker.tracker import Tracker


class Impatient(io.StringIO):
    """Presses Ctrl-C once it has nothing more to type."""

    def readline(self):
        if line := super().readline():
            return line
        raise KeyboardInterrupt


@pytest.fixture
def db(tmp_path):
    return tmp_path / "hands.duckdb"


@pytest.fixture
def play(cli, db, monkeypatch):
    def call(typed, *arguments, keyboard=io.StringIO):
        monkeypatch.setattr("sys.stdin", keyboard(typed))
        return cli("play", *arguments, "--db", db, "--seed", 1)

    return call


def test_the_button_moves_and_the_tracker_gets_what_was_seen(play, db):
    found = play("f\nf\nf\n", "raiser", "raiser", "--hands", 3, "--blinds", "0.05/0.10", "--json").json
    hands = list(Tracker(db).hands())
    assert sorted(hand.positions[hand.hero] for hand in hands) == ["BB", "BTN", "SB"]
    assert (found["hands"], found["tracked"], found["net"]) == (3, 3, -0.15)
    for hand in hands:
        assert {n for n, player in enumerate(hand.players) if player.hole} == {hand.hero, *hand.shown}


@pytest.mark.parametrize(
    ("typed", "keyboard", "status"),
    [("f\nq\n", io.StringIO, 0), ("f\n", io.StringIO, 0), ("f\n", Impatient, 130)],
)
def test_stopping_keeps_the_finished_hands(play, db, typed, keyboard, status):
    assert play(typed, "caller", keyboard=keyboard).status == status
    assert len(list(Tracker(db).hands())) == 1


def test_the_same_deal_twice_is_two_hands(play, db):
    for _ in range(2):
        play("f\n", "caller")
    assert len({hand.id for hand in Tracker(db).hands()}) == 2


def test_advice_shows_no_cards_but_ones_own(play, db):
    out = play("?\nf\n", "caller", "caller", "--coach", "raiser", "--hands", 1, "--no-track").out
    assert "raiser: raise to 4" in out
    assert len(set(re.findall(r"\b[2-9TJQKA][cdhs]\b", out.partition("(railbird)")[0]))) == 2
    assert not db.exists()


def test_bad_input_asks_again(play):
    out = play("what\nx\nr 3\nr\nr pot\nf\nb 1/2\na\n", "caller", "--hands", 1, "--no-track").out
    for text in ("cannot read 'what'", "a bet to answer", "3 is not a legal", "how much", "checking is free"):
        assert text in out
    for text in ("check or bet 2-194 >", "Human raises to 6", "Human bets 6", "Human bets 188 and is all-in"):
        assert text in out


def test_a_bot_that_fails_checks_or_folds(play, tmp_path):
    (tmp_path / "bots.py").write_text("class Bad:\n    def act(self, spot):\n        return 1 / 0\n")
    found = play("c\nb 2\n", f"{tmp_path / 'bots.py'}:Bad", "--hands", 1, "--no-track", "--json").json
    assert found["net"] == 2
    assert [re.search(r"so (\w+): Zero", fault)[1] for fault in found["faults"]] == [
        "checks",
        "checks",
        "folds",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["tagg"], "did you mean tag"), (["caller"] * 10, "1 to 9"), (["--stack", "1"], "2 big blinds")],
)
def test_bad_arguments(play, arguments, message):
    outcome = play("", *arguments)
    assert outcome.status == 2
    assert message in outcome.err


@pytest.mark.slow
def test_the_advisor_is_not_loaded_until_advice_is_asked_for():
    script = (
        "import sys; from railbird.cli.app import run; run(['play', 'caller', '--hands', '2', '--no-track']);"
        "print('railbird.strategy.opponents.kernels.reading' in sys.modules)"
    )
    for keys, loaded in (("c\n" * 8, "False"), ("c\n" * 5 + "?\n" + "c\n" * 3, "True")):
        done = subprocess.run(
            [sys.executable, "-c", script], input=keys, capture_output=True, text=True, check=True
        )
        assert "2 hands played" in done.stdout and done.stdout.split()[-1] == loaded
