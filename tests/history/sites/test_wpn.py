from datetime import UTC, datetime

import pytest

from railbird.cards.card import parse_cards
from railbird.table.moves import Kind
from railbird.table.record import Structure, Tournament
from tests.history.reading import FIXTURES, money, nets, parse, read

CASH, TOURNAMENT, CAPPED = (FIXTURES / "wpn.txt").read_text(encoding="utf-8").split("\n\n")
OLD_CASH, OLD_LIMIT, OLD_TOURNAMENT = (FIXTURES / "wpn-old.txt").read_text(encoding="utf-8").split("\n\n")


def one(text):
    (hand,), problems = parse(text)
    assert not problems and hand.site == "wpn"
    return hand


def test_posts_fees_and_a_win_that_is_only_in_the_summary():
    hand = one(CASH)
    assert nets(hand) == money(
        **{"Main pot": "-0.25", "i won 5": "2.75", "heron": "-2.25", "otter: jr": "-0.5"}
    )
    posts = [(Kind.DEAD_BLIND, 25), (Kind.POST, 50), (Kind.POST, 50)]
    assert [move[2:4] for move in hand.moves[2:5]] == posts
    assert (hand.pot, hand.rake, hand.fee, hand.stakes.currency) == (500, 25, 7, "USD")
    assert (hand.table, hand.max_seats, hand.button, hand.hero) == ("Elk Ridge", 6, 6, 2)
    assert hand.time == datetime(2024, 5, 6, 7, 8, 9, tzinfo=UTC)


def test_a_walk_with_no_uncalled_bet_line():
    hand = one(TOURNAMENT)
    assert nets(hand) == money(heron=-20, stoat=-120, vole=140)
    assert (hand.pot, hand.stakes.ante, hand.tournament) == (260, 20, Tournament("310077"))


def test_a_button_printed_on_the_small_blind_is_moved():
    hand = one(TOURNAMENT)
    assert hand.button == 1 and hand.notes


def test_cap_and_mucked_cards():
    hand = one(CAPPED)
    assert hand.stakes.cap == 4000 and all(move.all_in for move in hand.moves[2:])
    assert (hand.players[0].hole, hand.shown) == (parse_cards("Kh Qh"), (1,))
    assert nets(hand) == money(heron=39, stoat=-40)


def test_old_posts_and_an_unprinted_jackpot_drop():
    hand = one(OLD_CASH)
    assert nets(hand) == money(**{"(marten)": "-0.5", "Player folds": "-1", "heron": "43.25", "vole": "-45"})
    assert [move.kind for move in hand.moves[2:6]] == [Kind.DEAD_BLIND, Kind.POST, Kind.STRADDLE, Kind.RAISE]
    assert (hand.rake, hand.fee, hand.max_seats, hand.hero, hand.shown) == (325, 25, 6, 2, (2, 3))
    assert (hand.time, hand.stakes.currency) == (datetime(2015, 4, 7, 9, 5, 3), "USD")


def test_old_fixed_limit_and_a_blank_name():
    hand = one(OLD_LIMIT)
    assert hand.stakes[:7] == (Structure.FIXED_LIMIT, 150, 300, 0, "USD", 100, 300)
    assert nets(hand) == money(heron=-3, vole="2.70")
    assert "vole" in hand.notes[0]


def test_old_short_blind_is_not_fixed_limit():
    text = OLD_TOURNAMENT.replace("(1400)", "(30)").replace("big blind (50)", "big blind (25)")
    assert one(text).stakes[:3] == (Structure.NO_LIMIT, 25, 50)


def test_old_play_money():
    assert one(OLD_LIMIT.replace("Slate", "PM Slate")).stakes.currency == "play"


def test_old_tournament_number_comes_from_the_file_name(tmp_path):
    path = tmp_path / "HH20170103 T808-G909.txt"
    path.write_text(OLD_TOURNAMENT, encoding="utf-16")
    (hand,), _ = read(path)
    assert (hand.tournament, hand.stakes.currency, hand.max_seats) == (Tournament("808"), "chips", 2)
    assert one(OLD_TOURNAMENT).tournament.id == "$3 Sprint Heads-up"


@pytest.mark.parametrize("text", [CASH.replace("Holdem", "Omaha H/L"), OLD_CASH.replace("Hold'em", "Omaha")])
def test_omaha_is_skipped(text):
    hands, (problem,) = parse(text)
    assert problem.skipped and not hands


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CASH.replace("and won $4.75", ""), "nobody collects"),
        (CASH.replace("otter: jr folds", "late calls $2.00"), "has no seat"),
        (CASH.partition("*** SUMMARY")[0], "cut off"),
        (OLD_CASH.partition("Game ended")[0], "cut off"),
        (OLD_CASH.replace("(JP)", ""), "does not balance"),
        (OLD_LIMIT.replace("Seat 2: vole (70).\n", ""), "no name"),
        (
            OLD_CASH.partition("Player Player")[0] + "------ Summary ------\nPot: 0. Rake 0\nGame ended at: ",
            "cancelled",
        ),
    ],
    ids=range(7),
)
def test_bad_hands(text, reason):
    hands, (problem,) = parse(text)
    assert reason in problem.reason and not problem.skipped and not hands
