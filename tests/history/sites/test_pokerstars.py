from datetime import UTC, datetime
from decimal import Decimal

import pytest

from railbird.table import Kind, Structure
from tests.history.reading import FIXTURES, money, nets, parse, read

TEXT = (FIXTURES / "pokerstars.txt").read_text("utf-8")
FIRST = TEXT.partition("\n\n")[0] + "\n"


@pytest.fixture(scope="module")
def hands():
    found, problems = read(FIXTURES / "pokerstars.txt")
    assert problems == []
    return found


def test_side_pots_dead_blinds_and_awkward_names(hands):
    hand = hands[0]
    assert nets(hand) == money(**{"[owl] (x)": "59.50", "Hero": "39", "雀": "-1.50", "wren: folds": "-100"})
    assert hand.pots == ((9150, (0, 1, 3)), (14000, (1, 3)))
    assert (hand.rake, hand.hero, hand.shown, hand.positions) == (300, 1, (1, 0), ("SB", "BB", "CO", "BTN"))
    assert [(move.kind, move.amount) for move in hand.moves[2:4]] == [(Kind.DEAD_BLIND, 50), (Kind.POST, 100)]
    assert (hand.time, hand.table, hand.max_seats) == (datetime(2024, 7, 1, 18, tzinfo=UTC), "Heron II", 6)
    assert [str(card) for card in hand.players[3].hole] == ["Qs", "Qh"]


def test_run_twice(hands):
    assert (nets(hands[1]), len(hands[1].boards)) == (money(Hero="-0.27", kite="-0.28"), 2)
    assert (hands[1].stakes.currency, hands[1].time.hour) == ("EUR", 14)


def test_the_site_keeps_the_pot_of_a_winner_who_cashed_out(hands):
    assert nets(hands[2]) == money(Hero="5.40", kite="-10")
    assert (hands[2].players[0].won, hands[2].players[0].cash_out, hands[2].rake) == (1900, -360, 100)


def test_a_limit_tournament(hands):
    hand = hands[3]
    assert nets(hand) == money(kite="-5", Hero="215", wren="-210")
    assert hand.tournament == ("9000001", Decimal(9), Decimal(1), "USD")
    assert hand.stakes == (Structure.FIXED_LIMIT, 0, 100, 10, "chips", 1, 100, 0, 0)


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        (
            "collected $139",
            "collected $138",
            1,
            "does not balance: 231.5 went into the pot and 227.5 came out",
        ),
        ("[As Ah]", "[5s 4h]", 1, "winner does not agree with the cards"),
        ("[As Ah]", "[Kd Ah]", 1, "Kd is dealt twice"),
        ("Hero: bets $20\n", "Hero: bets $2o\n", 21, "cannot read the amount"),
        ("wren: folds: calls $20\n", "", 22, "neither calls nor folds"),
        ("calls $50 and", "calls $51 and", 25, "puts in 101 from a stack of 100"),
        ("雀: folds\n", "雀: folds\n雀: calls $29\n", 19, "acts after folding"),
        ("*** RIVER *** [2c 7d 9h 3s] [Jd]\n", "", 1, "cut off"),
        ("*** SUMMARY", "*** SUMM", 1, "cut off"),
        ("*** HOLE CARDS ***", "Hand cancelled", 1, "cancelled"),
        ("2024/07/01 14", "2024/13/01 14", 1, "no such date"),
    ],
)
def test_a_bad_hand_is_reported_and_the_rest_are_read(old, new, line, reason):
    hands, (problem,) = parse(FIRST.replace(old, new) + TEXT)
    assert (len(hands), problem.line, problem.skipped) == (4, line, False)
    assert reason in problem.reason


@pytest.mark.parametrize(
    "game",
    [
        "Omaha Pot Limit",
        "6+ Hold'em No Limit",
        "6+\N{NO-BREAK SPACE}Hold'em No Limit",
        "Swap Hold'em No Limit",
        "Razz Limit",
    ],
)
def test_other_games_are_skipped(game):
    hands, (problem,) = parse(FIRST.replace("Hold'em No Limit", game))
    assert (hands, problem.skipped, game.split()[0] in problem.reason) == ([], True, True)


def test_a_clubs_name_is_not_its_game():
    _, (problem,) = parse(FIRST.replace("Hold'em No Limit", "{Hold'em Limit Fans}  Omaha Pot Limit"))
    assert problem.skipped


WALK = """\
PokerStars Hand #71:  Hold'em No Limit ($2/$4 USD) - 2024/01/05 9:05:07 ET
Table 'Rook' 6-max Seat #1 is the button
Seat 1: wren ($300 in chips)
Seat 2: kite ($300 in chips)
Seat 3: owl ($300 in chips)
kite: posts small blind $2
owl: posts big blind $4
*** HOLE CARDS ***
wren: folds
kite: folds
Uncalled bet ($2) returned to owl
owl collected $4 from pot
*** SUMMARY ***
Total pot $4 | Rake $0
"""
ENDING = "Uncalled bet ($2) returned to owl\nowl collected $4 from pot\n"


def one(text):
    (hand,), problems = parse(text)
    assert problems == []
    return hand


def headed(header):
    return one(f"{header} - 2024/01/05 - 09:05:07 (ET)\n" + WALK.partition("\n")[2])


@pytest.mark.parametrize(
    ("header", "structure"),
    [
        ("POKERSTARS GAME #71:  HOLD'EM NO LIMIT ($2/$4)", "no-limit"),
        (
            "PokerStars Home Game #71: {Tournament #1, Hold'em Limit (1/3)}  Hold'em No Limit ($2/$4)",
            "no-limit",
        ),
        ("PokerStars Hand #71:  Mixed NLH/PLO (Hold'em No Limit, $2/$4 USD)", "no-limit"),
        ("PokerStars Game #71:  HORSE (Hold'em Limit, $4/$8 USD)", "fixed-limit"),
        ("PokerStars Game #71:  Hold'em Fixed Limit ($2/$4)", "fixed-limit"),
    ],
)
def test_cash_headers(header, structure):
    hand = headed(header)
    assert (hand.id, hand.tournament, hand.time) == ("71", None, datetime(2024, 1, 5, 14, 5, 7, tzinfo=UTC))
    assert hand.stakes[:5] == (structure, 200, 400, 0, "USD")


@pytest.mark.parametrize(
    ("header", "currency"),
    [
        ("POKERSTARS GAME #71: TOURNAMENT #8, $6+$1 HOLD'EM NO LIMIT - LEVEL I (2/4)", "USD"),
        ("PokerStars Hand #71: Zoom Tournament #8, €6+€1 EUR Hold'em No Limit - Level I (2/4)", "EUR"),
        ("PokerStars Hand #71: Tournament #8, Rs. 6+Rs. 1 INR Hold'em No Limit - Level I (2/4)", "INR"),
        ("PokerStars Hand #71: Tournament #8, $6+$1 - Hold'em No Limit (ante 0, 2/4)", "USD"),
    ],
)
def test_tournament_headers(header, currency):
    hand = headed(header)
    assert (hand.tournament, hand.stakes[:5]) == (("8", 6, 1, currency), ("no-limit", 2, 4, 0, "chips"))


@pytest.mark.parametrize(
    "ending",
    [
        "owl collected $4 from pot\n",
        "owl collected $6 from pot\n",
        "Uncalled bet ($4) returned to owl\nowl collected $2 from pot\n",
        'wren said, "*** SUMMARY ***"\n' + ENDING,
    ],
)
def test_however_a_walk_is_written_it_is_the_same_hand(ending):
    assert one(WALK.replace(ENDING, ending)) == one(WALK)


@pytest.mark.parametrize(
    "ending",
    ["owl collected $5 from pot\n", "Uncalled bet ($2) returned to owl\nowl collected $6 from pot\n"],
)
def test_a_walk_that_adds_up_in_no_way(ending):
    hands, (problem,) = parse(WALK.replace(ENDING, ending))
    assert not hands and "does not balance" in problem.reason


@pytest.mark.parametrize(
    ("line", "summary", "cards"),
    [
        ("owl: shows [XX 9d] ()\n", "Seat 3: owl showed [XX 9d] and won ($4)\n", ["9d"]),
        ("owl: mucks [8c 9d]\n", "", ["8c", "9d"]),
    ],
)
def test_cards_that_the_table_did_not_see(line, summary, cards):
    hand = one(WALK.replace(ENDING, ENDING + line) + summary)
    assert ([str(card) for card in hand.players[1].hole], hand.shown) == (cards, ())


def test_moves_made_while_disconnected(hands):
    text = FIRST.replace("雀: checks", "雀: checks (disconnect)").replace("$29\n", "$29 (disconnect)\n")
    assert one(text) == hands[0]


def test_disconnection_protection_makes_a_side_pot():
    play = """\
wren: calls $4
kite: calls $2
owl: checks
*** FLOP *** [2c 7d 9h]
kite: bets $10
owl has timed out while being disconnected
owl is being treated as all-in
wren: calls $10
*** TURN *** [2c 7d 9h] [3s]
kite: checks
wren: checks
*** RIVER *** [2c 7d 9h 3s] [Jd]
kite: checks
wren: checks
*** SHOW DOWN ***
kite: shows [Kd Kc] (a pair of Kings)
wren: mucks hand
kite collected $20 from side pot
owl: shows [As Ah] (a pair of Aces)
owl collected $12 from main pot
"""
    hand = one(WALK.replace("wren: folds\nkite: folds\n" + ENDING, play).replace("pot $4", "pot $32"))
    assert nets(hand) == money(kite="6", owl="8", wren="-14")
    assert (hand.pots, len(hand.notes)) == (((1200, (0, 1, 2)), (2000, (0, 2))), 1)
