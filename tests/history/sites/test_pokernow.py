import csv
import io
import random
from datetime import UTC, datetime

import pytest

from railbird.cards.card import cards_text
from railbird.table.moves import Kind
from railbird.table.record import Stakes, Structure
from tests.history.reading import FIXTURES, parse, read

LOG = (FIXTURES / "pokernow.csv").read_text(encoding="utf-8")
HEADER, *ROWS = csv.reader(io.StringIO(LOG))
WREN, ODELL = "Wren @ wR3n_aaaa1", 'o\'Dell, "Jr" @ x @ Od-ll22222'
SUZUME, PIPIT = "雀 (9) | #2 @ suZume3333", "Pipit @ p1p1t44444"


def saved(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def without(*texts):
    return saved([HEADER, *(row for row in ROWS if not any(text in row[0] for text in texts))])


def results(hand):
    return [(player.name, player.net) for player in hand.players]


@pytest.fixture
def hands():
    hands, problems = parse(LOG)
    assert not problems
    return hands


def test_missed_blinds_and_calls_as_totals(hands):
    hand = hands[0]
    assert (hand.site, hand.id, hand.button, hand.tournament) == ("pokernow", "1", 1, None)
    assert hand.time == datetime(2024, 5, 4, 19, 30, 6, tzinfo=UTC)
    assert hand.stakes == Stakes(Structure.NO_LIMIT, 25, 50, scale=100)
    assert results(hand) == [(ODELL, -200), (SUZUME, -50), (PIPIT, -75), (WREN, 325)]
    assert [move.kind for move in hand.moves[2:5]] == [Kind.DEAD_BLIND, Kind.POST, Kind.CHECK]
    assert (cards_text(hand.board), cards_text(hand.players[0].hole), hand.shown) == ("2d7sKh", "6h", ())


def test_straddle_and_two_runs(hands):
    hand = hands[1]
    assert hand.moves[2].kind is Kind.STRADDLE
    assert [cards_text(board) for board in hand.boards] == ["3c8dJs5h2s", "Qd4s9h6cKc"]
    assert results(hand) == [(SUZUME, 25), (PIPIT, -50), (WREN, 25), (ODELL, 0)]


def test_bomb_pot_and_bounty_after_the_end(hands):
    hand = hands[2]
    assert hand.stakes[1:4] == (25, 50, 150)
    assert results(hand) == [(WREN, -250), (ODELL, 500), (SUZUME, -250)]
    assert (len(hand.boards), hand.shown) == (2, (1,))


def test_tournament_with_a_short_big_blind(tmp_path):
    file = tmp_path / "poker_now_log_pglAb-9 (1).csv"
    file.write_bytes((FIXTURES / "pokernow-tournament.csv").read_bytes())
    (hand,), problems = read(file)
    assert (hand.table, hand.tournament.id, problems) == ("pglAb-9", "pglAb-9", [])
    assert hand.stakes == Stakes(Structure.NO_LIMIT, 100, 200, 25)
    assert results(hand) == [(PIPIT, 170), (SUZUME, -145), (WREN, -25)]
    assert hand.hero == 2  # the other two show different cards


def test_one_showing_names_the_hero_of_every_hand(hands):
    assert [hand.players[hand.hero].name for hand in hands] == [WREN] * 3
    assert cards_text(hands[0].players[3].hole) == "Tc9c"


def test_hero_is_not_guessed():
    first = next(at for at, row in enumerate(ROWS) if row[0].startswith("-- starting hand #2"))
    (hand,), _ = parse(saved([HEADER, *ROWS[first + 1 :]]))
    assert hand.hero is None
    assert hand.notes == ("the log does not show whose hand is Tc 9c",)


@pytest.mark.parametrize(
    "text",
    [
        saved([HEADER, *ROWS[::-1]]),
        saved([HEADER, *random.Random(1).sample(ROWS, len(ROWS))], "\t"),
        saved([HEADER, *ROWS, *ROWS]),
        saved(ROWS),
        "sep=;\n" + saved([row[::-1] for row in (HEADER, *ROWS)], ";"),
        saved([HEADER, *([entry, at, "1,71485E+14"] for entry, at, _ in ROWS)], ";"),
        saved([HEADER, *([entry, at, "171485000000000"] for entry, at, _ in ROWS[::-1])]),
        saved([HEADER, *([entry, "04/05/2024 19:30", order] for entry, _, order in ROWS)]),
    ],
    ids=["oldest first", "shuffled", "twice", "no header", "columns", "1E14", "rounded", "dates"],
)
def test_saved_again(hands, text):
    assert parse(text) == (hands, [])


def test_two_logs_in_one_file(hands):
    both, problems = parse(LOG + (FIXTURES / "pokernow-tournament.csv").read_text(encoding="utf-8"))
    assert (both[:3], both[3].id, problems) == (hands, "41", [])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (without("starting hand #1"), "its start is missing"),
        (without("collected 5.25"), "nobody collects"),
        (without("(50.00)"), "with no seat"),
        (LOG.replace("collected 5.25", "collected 5.00"), "does not balance"),
        (LOG.replace("bets 3.00", "bets 300.00"), "at the row"),
        (LOG.replace("#1  (No Limit Texas Hold'em)", "#1  (Pot Limit Omaha Hi)"), "not Texas Hold'em"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_hand_spoils_no_other(text, reason):
    hands, (problem,) = parse(text)
    assert [hand.id for hand in hands] == ["2", "3"]
    assert reason in problem.reason
    assert problem.skipped == ("Omaha" in text)


def log_of(*entries):
    """Entries in playing order."""
    rows = [[entry, "2025-03-14T19:00:00Z", 174197880000000 + at] for at, entry in enumerate(entries)]
    return saved([HEADER, *reversed(rows)])


def walk(number, small, big, *between, acts_as=None):
    return [
        f'-- starting hand #{number} (id: h{number})  (No Limit Texas Hold\'em) (dealer: "{small}") --',
        f'Player stacks: #1 "{small}" (100) | #2 "{big}" (100)',
        f'"{small}" posts a small blind of 1',
        f'"{big}" posts a big blind of 2',
        *between,
        f'"{acts_as or small}" folds',
        f'Uncalled bet of 1 returned to "{big}"',
        f'"{big}" collected 2 from pot',
        f"-- ending hand #{number} --",
    ]


def login(old, new):
    return f'The player "Guest @ {new}" changed the ID from {old} to {new} because authenticated login.'


def small_blinds(*entries):
    hands, problems = parse(log_of(*entries))
    assert not problems
    assert all(hand.button == 1 for hand in hands)
    return [hand.players[1].name for hand in hands]


def test_a_chain_of_logins_is_one_player_under_the_last_name_and_id():
    assert (
        small_blinds(
            *walk(1, 'An "x" @ a1', "Bo @ z"),
            login("a1", "a2"),
            *walk(2, "Ann @ a2", "Bo @ z", login("a2", "a3"), acts_as="Guest @ a3"),
            *walk(3, "Anna @ a3", "Bo @ z"),
            *walk(4, "Anna @ a1", "Bo @ z"),
        )
        == ["Anna @ a3"] * 4
    )


def test_namesakes_are_not_joined():
    names = small_blinds(*walk(1, "Ann @ a1", "Bo @ z"), login("x", "y"), *walk(2, "Ann @ a2", "Bo @ z"))
    assert names == ["Ann @ a1", "Ann @ a2"]


def test_two_accounts_that_used_one_browser_stay_two_players():
    assert small_blinds(
        *walk(1, "Ann @ guest", "Bo @ z"),
        login("guest", "ann"),
        *walk(2, "Cy @ guest", "Ann @ ann"),
        login("guest", "cy"),
        *walk(3, "Cy @ cy", "Ann @ ann"),
    ) == ["Ann @ ann", "Cy @ cy", "Cy @ cy"]


def test_the_hero_is_still_known_under_a_new_id():
    first = walk(1, "Ann @ a1", "Bo @ z", "Your hand is 2♣, 7♦")
    (hand,), _ = parse(log_of(*first, '"Ann @ a1" shows a 2♣, 7♦.', login("a1", "a2")))
    assert hand.players[hand.hero].name == "Ann @ a2"


def test_a_big_blind_who_calls_what_is_already_in_checks():
    start = walk(1, "Ann @ a", "Bo @ z")[:4]
    play = ['"Ann @ a" calls 2', '"Bo @ z" calls 2', "Flop:  [K♠, 8♦, 3♣]", '"Bo @ z" folds']
    (hand,), _ = parse(log_of(*start, *play, '"Ann @ a" collected 4 from pot', "-- ending hand #1 --"))
    assert [move.kind for move in hand.moves[2:4]] == [Kind.CALL, Kind.CHECK]
