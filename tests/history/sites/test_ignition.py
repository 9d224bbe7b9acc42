from datetime import UTC, datetime
from decimal import Decimal

import pytest

from railbird.cards.card import cards_text
from railbird.table.moves import Kind
from railbird.table.record import CHIPS, Stakes, Structure, Tournament
from tests.history.reading import FIXTURES, money, nets, parse, read

CASH, ZONE = (FIXTURES / "ignition.txt").read_text(encoding="utf-8").split("\n\n\n")
TOURNAMENT = (FIXTURES / "ignition-tournament.txt").read_text(encoding="utf-8")
OLD = (FIXTURES / "ignition-2012.txt").read_text(encoding="utf-8")


def hand_of(text):
    hands, problems = parse(text)
    assert problems == []
    [hand] = hands
    return hand


def test_cash_hand():
    hand = hand_of(CASH)
    assert (hand.site, hand.id, hand.table, hand.button) == ("ignition", "5100000001", "770011", 1)
    assert hand.stakes == Stakes(Structure.NO_LIMIT, 25, 50, 0, "USD", 100)
    assert hand.time == datetime(2022, 2, 14, 21, 5, 9)
    assert nets(hand) == money(**{"Small Blind": "-0.25", "Big Blind": "11.05"}, UTG=-12, Dealer=0)
    assert (hand.pot, hand.rake, hand.hero, hand.shown) == (2400, 120, 1, (1,))
    assert [cards_text(player.hole, " ") for player in hand.players] == ["Jd 2s", "Ks Kh", "Ah Qh", "4c 9h"]
    assert [(move.kind, move.amount) for move in hand.moves[2:5]] == [
        (Kind.DEAD_BLIND, 25),
        (Kind.POST, 50),
        (Kind.RAISE, 150),
    ]


def test_a_walk_in_zone_poker_with_an_empty_summary():
    hand = hand_of(ZONE)
    assert [(player.won, player.returned) for player in hand.players] == [(0, 0), (4, 3), (0, 0)]
    assert (hand.pot, hand.rake, hand.table) == (4, 0, "640")


def test_tournament_with_all_in_posts_and_entrants_numbers():
    hand = hand_of(TOURNAMENT)
    assert hand.tournament == Tournament("M-880022", Decimal(15), Decimal("1.50"), "USD")
    assert hand.stakes == Stakes(Structure.NO_LIMIT, 200, 400, 40, CHIPS)
    assert hand.time == datetime(2023, 6, 3, 2, 15, tzinfo=UTC)
    assert nets(hand) == money(**{"Small Blind": -240, "Big Blind": -340}, UTG=75, Dealer=505)
    assert ([player.seat for player in hand.players], hand.button) == ([4, 1, 2, 3], 3)
    assert [move.kind for move in hand.moves[:6]] == [Kind.ANTE] * 4 + [Kind.SMALL_BLIND, Kind.BIG_BLIND]
    assert hand.notes == ("the betting structure is not stated; it is taken to be no-limit",)


def test_the_files_name_gives_buy_in_and_structure(tmp_path):
    path = (
        tmp_path / "HH20230603-021000 - 1 - MTT - Night Owl - $7-$0.70 - HOLDEM - PL -Tourney No.880022.txt"
    )
    path.write_text(TOURNAMENT.replace("Buyin: $15+$1.50, ", ""))
    [hand], _ = read(path)
    assert (hand.tournament.buy_in, hand.tournament.fee) == (7, Decimal("0.70"))
    assert (hand.stakes.structure, hand.notes) == (Structure.POT_LIMIT, ())


def test_posts_overrule_a_wrong_level():
    assert hand_of(TOURNAMENT.replace("(200/400)", "(300/600)")).stakes[1:3] == (200, 400)


def test_streets_with_no_headings():
    hand = hand_of(OLD)
    assert hand.stakes == Stakes(Structure.FIXED_LIMIT, 150, 300, 0, "USD", 100, 300)
    assert [move.street for move in hand.moves] == [0, 0, 0, 0, 1, 1, 2, 2, 2]
    assert (hand.rake, nets(hand)["Dealer"]) == (75, Decimal("8.25"))


def test_cards_dealt_to_the_table():
    text = OLD.replace("Checks\n", "Checks\nCard dealt to table [Kc 9h 2c]\n", 1)
    assert hand_of(text.replace("Big Blind : Bets", "Card dealt to table [Ah]\nBig Blind : Bets")) == hand_of(
        OLD
    )


@pytest.mark.parametrize("line", ["UTG : Calls $3\n", "Big Blind  [ME] : Hand result $22.80\n"])
def test_repeated_lines_are_read_once_and_noted(line):
    hand = hand_of(CASH.replace(line, line * 3))
    assert hand.notes and hand._replace(notes=()) == hand_of(CASH)


def test_an_unmatched_ante_comes_back():
    hand = hand_of(
        """Bovada Hand #51: HOLDEM Tournament #9 TBL#1, No Limit- Level 20 (1500/3000) - 2013-01-05 10:00:00
Seat 3: Big Blind (110 in chips)
Seat 4: Dealer [ME] (50,000 in chips)
Big Blind : All-in 110
Dealer [ME] : Ante chip 300
Dealer [ME] : Return uncalled portion of bet 190
*** HOLE CARDS ***
Big Blind : Card dealt to a spot [Ah Ad]
Dealer [ME] : Card dealt to a spot [7c 2d]
Big Blind : Showdown [Ah Ad Ks Jc 9h] (One pair)
Big Blind : Hand Result 220
*** SUMMARY ***
Total Pot(220)
Board [Ks Jc 9h 4s 3d]"""
    )
    assert (nets(hand), hand.stakes.ante) == (money(**{"Big Blind": 110}, Dealer=-110), 300)


@pytest.mark.parametrize(
    ("text", "reason", "line"),
    [
        (CASH.partition("*** SUMMARY")[0], "cut off", 1),
        (CASH + "\n" + ZONE.partition("\n")[2], "a second hand", 1),
        (CASH.replace("Pot($24)", "Pot($25)"), "does not balance", 1),
        (CASH.replace("bet $3.25", "bet $4.25"), "does not balance", 1),
        (CASH.replace("Board [Qs", "Board [Qc"), "cannot follow", 1),
        (CASH.replace("Calls $3", "Calls three"), "cannot read the amount", 23),
        (CASH.replace("2022-02-14", "yesterday"), "cannot read the header", 1),
    ],
    ids=range(7),
)
def test_bad_hands(text, reason, line):
    hands, [problem] = parse(text)
    assert (hands, problem.line, problem.skipped) == ([], line, False)
    assert reason in problem.reason


@pytest.mark.parametrize("game", ["OMAHA HiLo", "OMAHAZonePoker", "7CARD"])
def test_other_games_are_skipped(game):
    hands, [problem] = parse(CASH.replace("HOLDEM", game))
    assert hands == [] and problem.skipped
