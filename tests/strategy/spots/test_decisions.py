"""A stored hand gives back the spots that were faced in it."""

from dataclasses import replace

import pytest

from railbird import read_hands
from railbird.errors import InputError
from railbird.strategy.spots.decisions import decisions_in
from railbird.table import Action, Game, Structure, Table
from railbird.table.moves import POSTS, Kind, Move, Street
from tests.outside import PROJECT, shared
from tests.table.playing import check_down, play, random_action, random_table


def played(table, source):
    turns = []
    while not table.is_over:
        spot = table.spot()
        turns.append((spot, random_action(spot, source)))
        table.act(turns[-1][1])
    return table.hand(), turns


@pytest.mark.slow
def test_the_spots_are_exactly_those_that_the_table_gave():
    def without_house_rules(turn):  # a hand does not record the rake's terms or the smallest chip
        return turn[0]._replace(game=turn[0].game.stakes), turn[1]

    for seed in range(1500):
        hand, turns = played(*random_table(seed))
        for player in range(len(hand.players)):
            expected = [without_house_rules(turn) for turn in turns if turn[0].player == player]
            assert list(map(without_house_rules, decisions_in(hand, player))) == expected, seed


@pytest.mark.parametrize(
    "game",
    [Game(5, 10), Game(5, 10, ante=10, big_blind_ante=True), Game(5, 10, ante=1, straddles=(20,), scale=100)],
)
def test_the_game_comes_back_too(game):
    hand = check_down(play("", game))
    assert {spot.game for spot, _ in decisions_in(hand, 0)} == {game}


def test_a_cap_is_the_stack():
    hand = check_down(play("30 c c c"))
    capped = hand._replace(stakes=hand.stakes._replace(cap=300))
    assert [spot.max_raise_to for spot, _ in decisions_in(capped, 2)] == [300, 270, 270, 270]


def test_fixed_limit_is_capped_unless_the_hand_shows_otherwise():
    game = Game(5, 10, Structure.FIXED_LIMIT)
    capped = check_down(play("20 30 40", game, (500, 500)))
    assert [spot.can_raise for spot, _ in decisions_in(capped, 0)][:2] == [True, False]
    uncapped = check_down(play("20 30 40 50", replace(game, max_bets=None), (500, 500)))
    assert [action for _, action in decisions_in(uncapped, 0)][:2] == [Action.raise_to(n) for n in (30, 50)]


def test_a_fold_out_of_turn_is_no_decision_and_waits_for_its_turn():
    hand = play("30 f f f").hand()
    small, big, raised, left, *rest = hand.moves
    early = hand._replace(moves=(small, big, left, raised, *rest))
    assert list(decisions_in(early, 3)) == []
    assert list(decisions_in(early, 1)) == list(decisions_in(hand, 1))


def test_a_raise_that_nobody_can_answer_is_a_call():
    hand = play("100 c", stacks=(500, 100)).hand()
    shoved = hand._replace(moves=(*hand.moves[:-1], Move(0, Street.PREFLOP, Kind.RAISE, 490, 500, True)))
    assert [(spot.to_call, action) for spot, action in decisions_in(shoved, 0)] == [(90, Action.call())]


def test_refusals_name_the_hand_and_the_cause():
    hand = play("30 f f f").hand("77")
    small, big, raised, *rest = hand.moves
    tiny = hand._replace(moves=(small, big, raised._replace(amount=12, total=12), *rest))
    with pytest.raises(InputError, match=r"hand '77' cannot be replayed: .* cannot raise to 12"):
        decisions_in(tiny, 0)
    with pytest.raises(InputError, match="does not show the cards of 'Player1'"):
        decisions_in(hand.seen_by(1), 0)
    with pytest.raises(InputError, match="no player 4"):
        decisions_in(hand, 4)


@pytest.mark.parametrize("site", ["", "888", "ipoker", "partypoker", "pokerstars", "winamax", "wpn"])
@pytest.mark.slow
def test_real_hands_agree_with_their_own_record(site):
    folder = shared(f"hand-histories/{site}") if site else PROJECT / "tests/history/fixtures"
    checked, refused = 0, []
    for hand in read_hands(folder, on_problem=lambda _: None):
        for player in (at for at, each in enumerate(hand.players) if len(each.hole) == 2):
            try:
                decisions = list(decisions_in(hand, player))
            except InputError as error:
                refused.append(str(error))
                continue
            own = [
                at for at, move in enumerate(hand.moves) if move.player == player and move.kind not in POSTS
            ]
            for at, (spot, action) in zip(own, decisions, strict=False):
                assert spot.allows(action)
                assert (spot.hole, spot.street) == (hand.players[player].hole, hand.moves[at].street)
                assert spot.board == hand.board[: (0, 3, 4, 5)[spot.street]]
                assert spot.pot == sum(move.amount for move in hand.moves[:at]), hand.id
                checked += 1
            assert len(decisions) == len(own) or hand.moves[own[-1]].kind is Kind.FOLD, hand.id
    assert checked > 50
    assert [why for why in refused if "bomb pot" not in why and "folds while all-in" not in why] == []


def test_there_is_no_decision_on_a_board_that_is_not_known():
    hand = check_down(Table(Game(1, 2), [50, 50], seed=1))
    for cards, streets in ((0, [0]), (3, [0, 1])):
        unknown = hand._replace(boards=(hand.board[:cards],))
        assert [spot.street for spot, _ in decisions_in(unknown, 0)] == streets
