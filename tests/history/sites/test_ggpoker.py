from datetime import datetime

import pytest

from railbird.cards.card import parse_cards
from railbird.table.moves import Kind
from railbird.table.record import Structure, Tournament
from tests.history.reading import FIXTURES, money, nets, parse

TEXT = (FIXTURES / "ggpoker.txt").read_text(encoding="utf-8")
RUSH, CASH, TOURNAMENT = TEXT.split("\n\n\n")


def one(text):
    (hand,), problems = parse(text)
    assert not problems
    return hand


def test_cash_drop_and_cash_outs():
    hand = one(RUSH)
    assert nets(hand) == money(Hero="2.13", aa11bb22="-0.90", cc33dd44="-0.25")
    assert (hand.pot, hand.added, hand.rake, hand.fee) == (2275, 250, 112, 37)
    assert (hand.site, hand.id, hand.stakes.currency) == ("ggpoker", "RC7000000003", "USD")
    assert hand.time == datetime(2024, 3, 9, 21, 14, 5)
    assert hand.players[hand.hero].name == "Hero"


def test_a_flop_that_is_sorted_later_keeps_its_first_order():
    assert one(RUSH).board == parse_cards("9c 4d 2s 7h Jc")


def test_insurance_is_paid_outside_the_pot():
    text = RUSH.replace("Pays Cashout Risk", "pay premium of all-in insurance")
    text = text.replace("Receives Cashout", "get main compensation of all-in insurance")
    assert nets(one(text)) == nets(one(RUSH))


def test_posts_and_two_boards():
    hand = one(CASH)
    kinds = [Kind.SMALL_BLIND, Kind.BIG_BLIND, Kind.DEAD_BLIND, Kind.POST, Kind.STRADDLE, Kind.CALL]
    assert [move.kind for move in hand.moves[:6]] == kinds
    assert hand.boards == (parse_cards("8h 5s 2s Kd Qc"), parse_cards("8h 5s 2s 9s 3d"))
    assert [player.net for player in hand.players] == [-50, -100, -50, -100]


@pytest.mark.parametrize(
    ("totals", "fee", "notes"),
    [(" | Rake $2 | Tax $1", 100, 0), (" | Rake $3 | Tax $1", 0, 1), ("", 0, 1)],
)
def test_tax_and_unprinted_rake(totals, fee, notes):
    hand = one(CASH.replace(" | Rake $3 | Jackpot $0 | Bingo $0", totals))
    assert (hand.rake, hand.fee, len(hand.notes)) == (300, fee, notes)


def test_tournament():
    hand = one(TOURNAMENT)
    assert hand.tournament == Tournament("880011")
    assert hand.stakes[:5] == (Structure.NO_LIMIT, 600, 1200, 150, "chips")
    assert nets(hand) == {"Hero": -1350, "9e9e9e9": 1350}
    assert (hand.table, hand.max_seats, hand.button, hand.shown) == ("17", 8, 5, ())


@pytest.mark.parametrize("stakes", ["600/1,200", "1,200/2,400"])
def test_a_fixed_limit_header_may_give_blinds_or_bets(stakes):
    hand = one(TOURNAMENT.replace("No Limit - Level12(600/1,200", f"Limit - Level12({stakes}"))
    assert (hand.stakes.small_blind, hand.stakes.big_blind, hand.stakes.small_bet) == (600, 1200, 1200)


@pytest.mark.parametrize("game", ["PLO-5", "ShortDeck No Limit", "Hold'em Fans Omaha Pot Limit"])
def test_other_games_are_skipped(game):
    hands, (problem,) = parse(TOURNAMENT.replace("Hold'em No Limit", game))
    assert problem.skipped and not hands


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("collected $21.63", "collected $21.60", "does not balance"),
        ("Pays Cashout Risk ($6)", "Lends Cashout ($6)", "cannot read the cash-out"),
        ("*** SUMMARY ***", "", "cut off"),
        ("($0.1/$0.25)", "($0.25)", "cannot read the header"),
        ("*** HOLE CARDS ***", "cc33dd44: straddle $0.1", "straddles for no more"),
    ],
)
def test_bad_hands(old, new, reason):
    hands, (problem,) = parse(TEXT.replace(old, new, 1))
    assert len(hands) == 2
    assert reason in problem.reason and not problem.skipped
