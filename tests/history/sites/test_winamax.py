from datetime import UTC, datetime
from decimal import Decimal

import pytest

from railbird.table.moves import Kind
from railbird.table.record import Structure, Tournament
from tests.history.reading import FIXTURES, money, nets, parse

TEXT = (FIXTURES / "winamax.txt").read_text(encoding="utf-8")
CASH, TOURNAMENT, LIMIT = TEXT.split("\n\n\n")


def one(text):
    (hand,), problems = parse(text)
    assert not problems
    return hand


@pytest.mark.parametrize("bonus", ["Hold-up to", "Escape to"])
def test_added_money_and_an_uncalled_bet_that_poses_as_a_side_pot(bonus):
    hand = one(CASH.replace("Hold-up to", bonus))
    assert nets(hand) == money(
        **{"Zoé": "-0.1", "Zoé folds": "-0.2", "M. Hulot (2)": "6.8", "renard": "-5.1"}
    )
    assert (hand.pot, len(hand.pots), hand.added, hand.rake) == (1240, 1, 200, 60)
    assert [move.kind for move in hand.moves[2:4]] == [Kind.DEAD_BLIND, Kind.POST]
    assert (hand.id, hand.table, hand.max_seats, hand.hero) == ("770011-42-1709294400", "Val d'Or", 6, 2)
    assert (hand.stakes.currency, hand.time) == ("EUR", datetime(2024, 3, 1, 12, tzinfo=UTC))


def test_paris_time_printed_as_utc():
    hand = one(CASH.replace("12:00:00", "13:00:00"))
    assert hand.time == datetime(2024, 3, 1, 12, tzinfo=UTC) and hand.notes


def test_tournament_with_a_raise_written_as_a_bet():
    hand = one(TOURNAMENT)
    assert hand.stakes[:5] == (Structure.NO_LIMIT, 100, 200, 25, "chips")
    assert hand.moves[-2][2:5] == (Kind.RAISE, 500, 700)
    assert nets(hand) == money(hibou=-225, lynx=-125, taupe=350)


@pytest.mark.parametrize(
    ("price", "expected"),
    [
        ("2,25€ + 2,25€ + 0,50€", (Decimal("4.5"), Decimal("0.5"), "EUR")),
        ("1.80-0.20", (Decimal("1.8"), Decimal("0.2"), "EUR")),
        ("Gratuit", (0, 0, "EUR")),  # the bounties give the currency
        ("Ticket only", (None, None, "EUR")),
    ],
)
def test_buy_ins(price, expected):
    hand = one(TOURNAMENT.replace("2,25€ + 2,25€ + 0,50€", price))
    assert hand.tournament == Tournament("660044", *expected)


def test_a_rounded_win_is_corrected():
    hand = one(TOURNAMENT.replace("bets 500", "bets 499.50"))
    assert nets(hand)["taupe"] == 350 and hand.notes


def test_fixed_limit_play_money():
    assert one(LIMIT).stakes[:7] == (Structure.FIXED_LIMIT, 1, 2, 0, "play", 1, 2)


def test_a_raise_before_the_deal_is_missed_blinds():
    text = LIMIT.replace("lynx posts", "lynx raises 1 to 3\nlynx posts").replace("collected 6", "collected 8")
    hand = one(text)
    assert [move[2:4] for move in hand.moves[2:5]] == [(Kind.DEAD_BLIND, 2), (Kind.POST, 1), (Kind.RAISE, 2)]


def test_omaha_is_skipped():
    hands, (problem,) = parse(CASH.replace("Holdem no", "Omaha pot"))
    assert problem.skipped and not hands


@pytest.mark.parametrize(
    ("old", "new", "reason", "line"),
    [
        ("collected 1075", "collected 1074", "does not balance", 1),
        ("hibou calls", "ghost calls", "has no seat", 14),
        ("(660044)#003", "", "no tournament number", 2),
        ("Total pot", "", "cut off", 1),
    ],
)
def test_bad_hands(old, new, reason, line):
    hands, (problem,) = parse(TOURNAMENT.replace(old, new))
    assert reason in problem.reason and problem.line == line and not hands
