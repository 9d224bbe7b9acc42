from datetime import datetime
from decimal import Decimal

import pytest

from railbird.cards.card import cards_text
from railbird.history import limits
from railbird.history.sites.ipoker.hands import READER
from railbird.table.moves import Kind
from railbird.table.record import CHIPS, PLAY_MONEY, Stakes, Structure, Tournament
from tests.history.reading import FIXTURES, money, nets, parse, read

CASH = (FIXTURES / "ipoker.xml").read_text(encoding="utf-8")
TOURNAMENT = (FIXTURES / "ipoker-tournament.xml").read_text(encoding="utf-8")


def hands_of(text):
    hands, problems = parse(text)
    assert problems == []
    return hands


def test_cash_hand():
    (hand, _), problems = read(FIXTURES / "ipoker.xml")
    assert problems == []
    assert (hand.site, hand.id, hand.table, hand.button) == ("ipoker", "8001", "Heronry, 4410", 1)
    assert hand.stakes == Stakes(Structure.NO_LIMIT, 10, 20, 0, "GBP", 100)
    assert hand.time == datetime(2015, 3, 8, 19, 1, 10)
    assert nets(hand) == money(**{"Wren": "1.30", "Tit & Tat": "-0.10", "Сова": "-0.60", "Jay: <3": "-0.70"})
    assert (hand.pot, hand.rake, hand.shown) == (200, 10, ())
    assert cards_text(hand.players[hand.hero].hole, " ") == "As Th"
    assert [(move.player, move.kind, move.amount) for move in hand.moves[:7]] == [
        (0, Kind.SMALL_BLIND, 10),
        (1, Kind.BIG_BLIND, 20),
        (2, Kind.DEAD_BLIND, 10),
        (2, Kind.POST, 20),
        (2, Kind.CHECK, 0),
        (3, Kind.RAISE, 60),
        (0, Kind.FOLD, 0),
    ]


def test_a_losers_win_is_a_returned_bet():
    hand = hands_of(CASH)[1]
    assert [(player.won, player.returned) for player in hand.players] == [(0, 1630), (950, 0)]
    assert (hand.rake, hand.shown, hand.time) == (50, (0, 1), datetime(2015, 3, 8, 19, 2, 30))


def test_wins_that_leave_out_returned_bets():
    newer = CASH.replace("<mode>", "<client_version>23.1.1.2</client_version><mode>")
    newer = newer.replace('win="£3.40"', 'win="£1.90"').replace('win="£16.30"', 'win="£0"')
    assert hands_of(newer) == hands_of(CASH)


def test_tournament_with_a_short_big_blind():
    [hand] = hands_of(TOURNAMENT)
    assert hand.tournament == Tournament("5520", Decimal("4.60"), Decimal("0.40"), "EUR")
    assert hand.stakes == Stakes(Structure.NO_LIMIT, 60, 120, 10, CHIPS)
    assert nets(hand) == money(Wren=220, Rook=-130, Stint=-90)
    assert [pot.amount for pot in hand.pots] == [270, 80]
    assert [move.kind for move in hand.moves[3:6]] == [Kind.SMALL_BLIND, Kind.BIG_BLIND, Kind.CALL]
    assert (hand.max_seats, hand.notes) == (6, ())


def test_unstated_blinds_are_worked_out_and_noted():
    [hand] = hands_of(TOURNAMENT.replace("<bigblind>120</bigblind>", ""))
    assert (hand.stakes.big_blind, hand.notes) == (
        120,
        ("no whole big blind is posted; it is taken to be 120",),
    )


def test_fixed_limit_and_play_money():
    text = CASH.replace("NL £0.10/£0.20", "L £0.20/£0.40").replace(">real<", ">fun<")
    assert hands_of(text)[0].stakes == Stakes(Structure.FIXED_LIMIT, 10, 20, 0, PLAY_MONEY, 100, 20)


@pytest.mark.parametrize("date", ["2015/03/08 19:01:10", "08.03.2015 19:01:10", "08-Mar-2015 7:01:10 PM"])
def test_dates(date):
    assert hands_of(CASH.replace("2015-03-08 19:01:10", date))[0].time == datetime(2015, 3, 8, 19, 1, 10)


@pytest.mark.parametrize("text", [CASH.replace("\n", ""), CASH.replace("&amp;", "&"), CASH[:-11]])
def test_one_line_bare_ampersands_and_an_open_session(text):
    assert hands_of(text) == hands_of(CASH)


def test_joined_sessions_keep_their_own_headers():
    assert hands_of(CASH + TOURNAMENT + CASH) == hands_of(CASH) + hands_of(TOURNAMENT) + hands_of(CASH)


@pytest.mark.parametrize("size", [1, 7, 500])
def test_pieces_do_not_depend_on_blocks_and_parse_alone(size):
    pieces = list(READER.split(CASH[at : at + size] for at in range(0, len(CASH), size)))
    assert pieces == list(READER.split(iter([CASH])))
    assert [hands_of(piece.text)[0] for piece in pieces] == hands_of(CASH)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("</game>", "", "cut off"),
        ('<game gamecode="8001">', "", "its start is missing"),
        ("</players>", "</player>", "bad XML"),
        ('type="5"', 'type="77"', "unknown type 77"),
        ('win="£3.40"', 'win="£2.40"', "does not balance"),
        ('bet="£0.70"', 'bet="£1.70"', "does not balance"),
        ("D10 C4 S7", "D10 C4", "the board has 2 cards"),
        ("<players>", "<a>" * limits.NESTING, "nested more than"),
        ("<players>", "<players>" + " " * 3 * limits.HAND_CHARACTERS, "longer than"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_game_does_not_lose_the_next(old, new, reason):
    hands, [problem] = parse(CASH.replace(old, new, 1))
    assert [hand.id for hand in hands] == ["8002"]
    assert reason in problem.reason and not problem.skipped


def test_bad_xml_is_reported_at_its_line():
    _, [problem] = parse(CASH.replace("</players>", "</player>", 1))
    assert problem.line == CASH.count("\n", 0, CASH.index("</players>")) + 1


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CASH.replace("<session", '<!DOCTYPE session [<!ENTITY a "aaaa">]><session'), "DTD"),
        (CASH.replace("<session", '<!ENTITY a "aaaa"><session'), "DTD"),
        ('<session sessioncode="1">' + "<a>" * 200_000, "nested more than"),
        (CASH.partition("<game ")[0], "holds no games"),
    ],
    ids=["doctype", "entity", "nesting", "empty"],
)
def test_refused_files(text, reason):
    hands, [problem] = parse(text)
    assert hands == [] and reason in problem.reason


@pytest.mark.parametrize("game", ["Omaha PL", "Six Plus Holdem NL", "7 Card Stud L"])
def test_other_games_are_skipped(game):
    hands, problems = parse(CASH.replace("Holdem NL", game))
    assert hands == [] and [problem.skipped for problem in problems] == [True, True]
