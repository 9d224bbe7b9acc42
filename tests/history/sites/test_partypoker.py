from datetime import UTC, datetime
from decimal import Decimal

import pytest

from railbird.cards.card import cards_text
from railbird.table.moves import POSTS, Kind
from railbird.table.record import Stakes, Structure, Tournament
from tests.history.reading import FIXTURES, money, nets, parse, read


def text_of(name, index=0):
    banner = "***** Hand History"
    return banner + (FIXTURES / name).read_text("utf-8").split(banner)[index + 1]


def only(text):
    (hand,), problems = parse(text)
    assert not problems
    return hand


def posts(hand):
    return [(hand.players[m.player].name, m.kind, m.amount) for m in hand.moves if m.kind in POSTS]


CASH, LIMIT, MAC = (text_of("partypoker.txt", index) for index in range(3))
OLD_TOURNAMENT, NEW_TOURNAMENT = (text_of("partypoker-tournament.txt", index) for index in range(2))
SUMMARY = text_of("partypoker-summary.txt")


def test_cash_hand_with_awkward_names_chat_and_a_bet_returned_as_a_side_pot():
    (hand, _, _), problems = read(FIXTURES / "partypoker.txt")
    assert not problems
    assert (hand.site, hand.id, hand.table, hand.max_seats) == ("partypoker", "70000000101", "Heron Marsh", 6)
    assert hand.stakes == Stakes(Structure.NO_LIMIT, 25, 50, 0, "USD", 100)
    assert hand.time == datetime(2014, 3, 5, 2, 15, 9, tzinfo=UTC)
    assert nets(hand) == money(**{"wren": "22.95", "wren folds": "-0.5", "Čížek": "-12.25", "Tern:(2)": -12})
    assert (hand.pot, hand.rake, hand.hero, hand.players[3].returned) == (3675, 180, 3, 1500)
    assert posts(hand)[2:] == [("Čížek", Kind.DEAD_BLIND, 25), ("Čížek", Kind.POST, 50)]
    assert not hand.notes


def test_fixed_limit_header_gives_bets_and_mucked_cards_are_not_shown():
    hand = only(LIMIT)
    assert hand.stakes == Stakes(Structure.FIXED_LIMIT, 100, 300, 0, "EUR", 100, 300)
    assert (hand.shown, cards_text(hand.players[1].hole), hand.rake) == ((0,), "7c6c", 100)


def test_mac_client_and_a_player_with_no_seat_line():
    hand = only(MAC)
    assert (hand.id, hand.stakes[:3]) == ("70000000103", (Structure.POT_LIMIT, 5, 10))
    assert hand.time == datetime(2014, 5, 5, 16, 0, 30, tzinfo=UTC)
    assert nets(hand) == money(crake="-0.05", finch="-0.10", egret="0.15")
    assert hand.players[1][:3] == ("finch", 3, 1000)
    assert len(hand.notes) == 2


def test_short_big_blind_at_a_table_named_by_its_buy_in():
    text = MAC.replace("dunlin is sitting outfinch posts big blind [$0,10", "dunlin posts big blind [$0,07")
    text = text.replace("dunlin ( $10", "dunlin ( $0,07").partition("finch folds")[0]
    hand = only(
        text + "** Dealing Flop ** [ 2c, 7d, 9h ]\n** Dealing Turn ** [ Jc ]\n** Dealing River ** [ Kd ]\n"
        "egret wins $0,28 USD from the side pot 1 with high card.egret wins $0,19 USD from the main pot."
    )
    assert (hand.stakes.big_blind, hand.moves[1].all_in, hand.players[2].net) == (10, True, 12)


def test_second_small_blind_is_live():
    text = CASH.replace("big blind + dead [$0.75]", "small blind [$0.25 USD]")
    hand = only(text.replace("Čížek checks", "Čížek calls [$0.25 USD]", 1))
    assert posts(hand)[2:] == [("Čížek", Kind.POST, 25)]


@pytest.mark.parametrize(("win", "paid"), [("34.95", 1200), ("36.70", 1225)])
def test_unrecorded_post(win, paid):
    hand = only(CASH.replace("Čížek posts big blind + dead [$0.75].\n", "").replace("34.95", win))
    assert hand.players[2].paid == paid
    assert "checks with no post" in hand.notes[0]


def test_tournament_blinds_with_no_lines_follow_the_new_level_and_pass_over_a_moved_player():
    hand = only(OLD_TOURNAMENT)
    assert hand.stakes == Stakes(Structure.NO_LIMIT, 300, 600, 50)
    assert hand.tournament == Tournament("5550001", Decimal(20), Decimal(2), "USD")
    assert posts(hand)[3:] == [("hobby", Kind.SMALL_BLIND, 300), ("ibis", Kind.BIG_BLIND, 600)]
    assert nets(hand) == money(gannet=-50, hobby=700, ibis=-650)


def test_tournament_with_no_small_blind():
    play = "gannet folds\nhobby raises [1,500]\nibis folds"
    hand = only(OLD_TOURNAMENT.replace(play, "ibis folds\ngannet folds").replace("2,550", "750"))
    assert posts(hand)[3:] == [("hobby", Kind.BIG_BLIND, 600)]


def test_second_layout_tournament():
    hand = only(NEW_TOURNAMENT)
    assert (hand.id, hand.button, hand.max_seats, hand.shown) == ("1700000000202kq7zr1m", 3, 8, (1, 2))
    assert hand.tournament == Tournament("5550002", Decimal(10), Decimal(1), "USD")
    assert nets(hand) == money(Player1=-600, Hero=7700, Player3=-7100)


def test_second_layout_cash():
    hand = only(SUMMARY)
    assert (hand.stakes.currency, hand.pot, hand.rake) == ("EUR", 160, 8)
    assert nets(hand) == money(jay="-0.10", kite="-0.75", merlin="0.77")


def test_seat_line_with_only_the_first_word_of_a_name():
    hand = only(SUMMARY.replace("merlin raises", "merlin two raises").replace("merlin bal", "merlin two bal"))
    assert nets(hand)["merlin"] == Decimal("0.77")
    assert len(hand.notes) == 1


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CASH.partition("wren wins")[0], "nobody collects"),
        (CASH.partition("5 USD from the main")[0], "cut off in wren's win"),
        (CASH.replace("34.95", "24.95"), "too much for rake"),
        (CASH.replace("March 04", "February 30"), "no such date"),
        (CASH.replace("Čížek folds", "nobody folds"), "has no seat"),
        (SUMMARY.replace("Rake: €0.08", "Rake: €0.05"), "does not balance"),
        (SUMMARY.replace("kite folds", "kite opted for cash-out"), "cashes out"),
        (NEW_TOURNAMENT.partition("Player3 balance")[0], "no balance for Player3"),
        (NEW_TOURNAMENT.replace("collected 14800", "collected 14801"), "does not balance"),
        ((LIMIT + CASH.partition("\n")[2]).replace("\n\n", "\n"), "second hand"),
    ],
)
def test_bad_hands(text, reason):
    hands, (problem,) = parse(text)
    assert not hands
    assert not problem.skipped
    assert reason in problem.reason


@pytest.mark.parametrize("game", ["Omaha Hi-Lo", "Double Hold'em", "Short Deck", "7 Card Stud"])
def test_other_games_are_skipped(game):
    hands, (problem,) = parse(CASH.replace("Texas Hold'em", game))
    assert not hands
    assert problem.skipped


CASH_OUT = """\
***** Hand History For Game 17721abc *****
0.10/0.25 Texas Holdem Game Table (NL) - Thu Feb 26 15:20:11 EST 2026
Table Table 7011 (Real Money) -- Seat 1 is the button
Total number of players : 2/6
Seat 1: kite ($30)
Seat 2: wren ($10)
kite posts small blind (0.10)
wren posts big blind (0.25)
** Dealing down cards **
kite raises 29.90 to 30
wren calls (9.75)
wren is all-In.
kite opted for cash-out
kite Cashout Amount is 15
** Dealing Flop ** :  [ Kh, 6h, 2c ]
** Dealing Turn ** :  [ 3d ]
** Dealing River ** :  [ Jd ]
** Summary **
Main Pot: $20 Rake: $1
kite Cashed out  balance $35, bet $30, collected $35, net +$5[ As, Ad ] [ a pair of aces ]
wren balance $0, lost $10[ Qs, Qd ] [ a pair of queens ]
"""


@pytest.mark.parametrize("line", ["", "kite Cashout Amount is 15\n"])
def test_a_winner_who_cashed_out_gets_that_and_the_uncalled_bet(line):
    (hand,), _ = parse(CASH_OUT.replace("kite Cashout Amount is 15\n", line))
    assert (nets(hand), hand.rake) == (money(kite="5", wren="-10"), 100)


def test_doubled_spaces_change_nothing_but_inside_a_name():
    assert parse(LIMIT.replace(" ", "  ")) == parse(LIMIT)
    (hand,), _ = parse(LIMIT.replace("avocet", "avo  cet"))
    assert "avo  cet" in nets(hand)
