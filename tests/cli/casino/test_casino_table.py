"""`railbird casino play`, `history` and `verify`."""

import hashlib
import io
import json

import pytest

from railbird.cards.card import cards_text
from railbird.casino import CasinoTable, Ledger, advise
from tests.casino.dealing import WINNING, sql


class Impatient(io.StringIO):
    def readline(self):
        if line := super().readline():
            return line
        raise KeyboardInterrupt


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("RAILBIRD_LEDGER", str(tmp_path / "casino.sqlite"))
    monkeypatch.setattr("railbird.casino.table.shuffled", WINNING.copy)
    return tmp_path / "casino.sqlite"


@pytest.fixture
def play(cli, monkeypatch):
    def call(typed, *arguments, keyboard=io.StringIO):
        monkeypatch.setattr("sys.stdin", keyboard(typed))
        return cli("casino", "play", *arguments)

    return call


def test_advice_and_the_cost_of_mistakes(play):
    outcome = play("100 aa 20\n\n?\nc\n\n\nf\nr x d\nf\n", "--json")
    cost = 100 * (advise("AsAh", "2c7d9h", aa=0.2).call_ev + 1.2)
    totals = {"rounds": 3, "net": 80, "balance": 10_080, "mistakes": 2, "unfinished_round": None}
    assert outcome.json == totals | {"mistake_cost": pytest.approx(3 * cost)}
    assert f"Call: on average calling nets {cost - 120:+.2f} and folding -120.00" in outcome.err
    assert f"calling is worth {cost:.2f} more" in outcome.err
    assert max(map(len, outcome.err.splitlines())) <= 80


def test_an_unfinished_round_waits_and_keeps_its_secrets(play, cli):
    first = play("100 deal\n", keyboard=Impatient)
    assert (first.status, "Round 1 is unfinished" in first.err) == (130, True)
    check = cli("casino", "verify", 1)
    assert (check.status, "not over" in check.err) == (2, True)
    assert "Kd" not in first.out + check.out + check.err + cli("casino", "history", "--all", "--json").out
    assert play("", "--name", "Ada", "--json").json["unfinished_round"] is None
    second = play("c\n500\n")
    assert "Round 1 (resumed)" in second.out and "net +300. Balance 10,300." in second.out


def test_bad_lines_and_the_warning_about_the_call(play):
    outcome = play(
        "100 frog\n-20\n12.5\naa\naa 20\n30\nc\n\x1b[2J\nrules\n5,000\nn\n5000 d\ny\nc\ndeposit 5000\nc\n"
    )
    assert outcome.out.count("Refused: ") == 10 and "\x1b" not in outcome.out
    assert "leave 5,000, too little for the Call of 10,000" in outcome.out
    assert "a pair of fours or better" in outcome.out and "Balance 30,000." in outcome.out


def test_side_bets_stand_after_a_fold_if_the_rules_say_so(play, cli, tmp_path):
    (tmp_path / "house.toml").write_text("[options]\nfold_forfeits_aa = false\n")
    assert play("100 aa 20 d\nf\n", "--rules", tmp_path / "house.toml", "--json").json["net"] == 40
    assert cli("casino", "verify", 1).status == 0


def test_a_table_in_use_is_refused(play, path):
    with Ledger(path) as ledger, CasinoTable(ledger, "Terminal 1"):
        outcome = play("")
    assert (outcome.status, "already being dealt" in outcome.err) == (2, True)


def test_history(play, cli):
    play("blind 200 d\n20 d\nf\n")
    assert [each["net"] for each in cli("casino", "history", "--json").json["rounds"]] == [-20, 300]
    assert cli("casino", "history", "--before", 2).out.split()[-3:] == ["blind", "300", "+300"]
    assert cli("casino", "history", "--name", "Nobody").status == 2


@pytest.mark.parametrize(
    ("tampering", "found"),
    [
        ("UPDATE rounds SET deck = substr(deck, 3) || substr(deck, 1, 2)", "does not match its hash"),
        ("UPDATE rounds SET deck = x'00', salt = 5", "cannot be read"),
        ("INSERT INTO entries VALUES (NULL, 1, 1, 'payout', 'call', -1, '')", "399 paid"),
        ("""UPDATE rounds SET rules = '{"ante": {"pair": 2}}'""", "should have 100 and 300"),
    ],
)
def test_verify_from_the_ledger(play, cli, path, tampering, found):
    play("blind 200 d\n")
    assert "(300 staked, 600 returned)" in " ".join(cli("casino", "verify", 1).out.split())
    assert cli("casino", "verify", "--audit").status == 0
    assert cli("casino", "verify", 1, "--hash", "0" * 64).status == 1
    sql(path, tampering)
    outcome = cli("casino", "verify", 1)
    assert (outcome.status, found in " ".join(outcome.out.split())) == (1, True)


def test_a_guest_verifies_without_the_ledger(cli, path, tmp_path):
    salt, deck, file = "ab" * 16, cards_text(WINNING), tmp_path / "round.json"
    published = hashlib.sha256(f"{salt}:{deck}".encode()).hexdigest()
    flags = ("casino", "verify", "--json", "--hash", published.upper(), "--salt", salt, "--deck")
    proof = cli(*flags, cards_text(WINNING, " ").lower()).json
    assert (proof["verified"], proof["player_cards"], proof["dealer_cards"]) == (
        True,
        ["As", "Ah"],
        ["Kd", "Kc"],
    )
    assert cli(*flags, deck[2:] + deck[:2]).status == 1
    changes = [
        ({}, 0),
        ({"board": ["2c", "7d", "Qh"]}, 1),
        ({"salt": "cd" * 16}, 1),
        ({"proof_version": "1"}, 0),
        ({"proof_version": 2}, 2),
    ]
    changes += [
        ({key: junk}, 2) for key in ("hash", "salt", "deck") for junk in (None, 5, ["x"], "As", {"a": 1})
    ]
    for change, status in changes:
        file.write_text(json.dumps(proof | change), "utf-16")
        assert cli("casino", "verify", file).status == status, change
    for arguments in ((), (1,), ("missing.json",), (file, "--salt", salt), ("--audit", 1)):
        assert cli("casino", "verify", *arguments).status == 2
    assert not path.exists()
