from datetime import datetime
from decimal import Decimal

import pytest

from railbird.cards.card import cards_text
from railbird.table.moves import Kind
from railbird.table.record import PLAY_MONEY, Stakes, Structure, Tournament
from tests.history.reading import FIXTURES, money, nets, parse, read

CASH, LIMIT = (FIXTURES / "888.txt").read_text("utf-8").split("\n\n\n")
TOURNAMENT, BLAST = (FIXTURES / "888-tournament.txt").read_text("utf-8").split("\n\n\n")


def only(text):
    (hand,), problems = parse(text)
    assert not problems
    return hand


def test_cash_hand_with_a_dead_blind_and_an_unmarked_all_in():
    (hand, _), problems = read(FIXTURES / "888.txt")
    assert not problems
    assert (hand.site, hand.id, hand.table, hand.max_seats) == ("888", "900000101", "Pondside", 6)
    assert hand.time == datetime(2019, 11, 3, 20, 41, 7)
    assert nets(hand) == money(**{"noddy": -1, "osprey.9": 64, "pipit": -3, "quail [x]": -64})
    assert (hand.pot, hand.rake, hand.players[1].returned) == (13200, 400, 4400)
    assert [move.kind for move in hand.moves[2:4]] == [Kind.DEAD_BLIND, Kind.POST]
    assert hand.moves[-1].all_in
    assert (hand.hero, hand.shown, cards_text(hand.players[3].hole)) == (1, (1,), "AdAc")


def test_fixed_limit_header_gives_blinds():
    hand = only(LIMIT)
    assert hand.stakes == Stakes(Structure.FIXED_LIMIT, 50, 100, 0, "EUR", 100, 100)
    assert nets(hand) == money(rook="1.80", siskin=-2)
    assert cards_text(hand.board) == "Ks4c8h"


@pytest.mark.parametrize(
    ("hole", "flop", "expected"),
    [
        ("Тh, Дd", "Вs, Кc, 8h", "AhQdJsKc8h"),
        ("Òh, Äd", "Âs, Êc, 8h", "AhQdJsKc8h"),
        ("Dp, Qc", "Jt, 4d, 8c", "TsQhJc4d8h"),
        ("De, Qc", "Jp, 4o, 8c", "TsQhJc4d8h"),
        ("Hh, Vd", "Bs, 4c, 8h", "KhQdJs4c8h"),
        ("Eh, Dd", "Kns, Kc, 8h", "AhQdJsKc8h"),
    ],
)
def test_cards_in_other_languages(hole, flop, expected):
    hand = only(LIMIT.replace("10Herz, KKaro", hole).replace("KPik, 4Kreuz, 8Herz", flop))
    assert cards_text(hand.players[1].hole + hand.board) == expected


def test_tournament_chips_are_not_dollars():
    hand = only(TOURNAMENT)
    assert hand.stakes == Stakes(Structure.NO_LIMIT, 400, 800, 100)
    assert hand.tournament == Tournament("6660001", Decimal(5), Decimal("0.50"), "USD")
    assert nets(hand) == money(teal=780, twite=-900, veery=120)


def test_old_hands_may_collect_the_uncalled_bet():
    assert only(TOURNAMENT.replace("1,680", "3,280")) == only(TOURNAMENT)
    small = CASH.replace("raises [$100]", "raises [$57]")
    assert only(small + "\nosprey.9 collected [ $1 ]") == only(small)


def test_every_stack_in_as_an_ante():
    hand = only(BLAST)
    assert nets(hand) == money(wigeon=1200, willet=-1200)
    assert (hand.pot, hand.time, hand.tournament.buy_in) == (2400, None, Decimal("0.92"))


def test_skins_and_play_money():
    text = CASH.replace("888poker", "Some-Skin.com Snap Poker").replace("Real Money", "Practice Play")
    assert only(text.replace("$", "")).stakes.currency == PLAY_MONEY


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CASH.replace("noddy", ""), "no name"),
        (CASH.partition("osprey.9 collected")[0], "nobody collects"),
        (CASH.partition("osprey.9 posts")[0] + "** Summary **\nnoddy collected [ $1 ]", "cancelled"),
        (CASH.partition("Blinds")[0], "header"),
        (CASH.replace("Qd, 7c", "Xd, 7c"), "bad cards"),
        (TOURNAMENT.replace("1,680", "1,670"), "does not balance"),
    ],
)
def test_bad_hands(text, reason):
    hands, (problem,) = parse(text)
    assert not hands
    assert not problem.skipped
    assert reason in problem.reason


@pytest.mark.parametrize("game", ["Omaha", "OmahaHL", "6+ Holdem"])
def test_other_games_are_skipped(game):
    hands, (problem,) = parse(CASH.replace("Holdem", game))
    assert not hands
    assert problem.skipped
