"""Betting that is copied, branched, started late, and resumed from a spot."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from railbird.errors import InputError
from railbird.table import Action, BetSize, Betting, Game, Street, betting_at
from tests.table.playing import play, random_action, random_table

seeds = st.integers(0, 10**6)


def without_cards(spot):
    return spot._replace(hole=(), board=(), names=())


@given(seeds)
def test_betting_resumed_from_any_spot_goes_on_as_the_table_does(seed):
    (table, source), followers = random_table(seed), []
    while not table.is_over:
        spot = table.spot()
        followers.append(betting_at(spot))
        assert {without_cards(betting.spot()) for betting in followers} == {without_cards(spot)}
        table.act(action := random_action(spot, source))
        followers = [betting.after(action) for betting in followers]
    for betting in followers:
        assert (betting.actor, betting.pot) == (None, table.hand().pot)


def test_a_branch_leaves_its_parent_alone():
    betting = Betting(Game(1, 2), [200, 200])
    before = betting.spot()
    raised, called = betting.after(Action.raise_to(6)), betting.after(Action.call())
    assert (betting.spot(), raised.to_call, called.to_call) == (before, 4, 0)


@pytest.mark.parametrize("structure", ["no-limit", "pot-limit", "fixed-limit"])
@pytest.mark.parametrize("street", [Street.FLOP, Street.TURN, Street.RIVER])
def test_betting_started_on_a_street_is_that_of_a_hand_that_got_there(structure, street):
    game = Game(5, 10, structure)
    spot = play("c c " * street, game, [200, 90]).spot()
    started = Betting(game, [190, 80], street=street, pot=20).spot()
    assert without_cards(started) == without_cards(spot)._replace(moves=())


def test_the_tree_of_a_limit_river_has_its_known_size():
    def lines(betting):
        if betting.actor is None:
            return 1
        actions = [Action.call(), *[Action.fold()] * bool(betting.to_call)]
        actions += [Action.raise_to(betting.min_raise_to)] * bool(betting.max_raise_to)
        return sum(lines(betting.after(action)) for action in actions)

    # Both check; or either bets first, and one of the four bets meets a call or a fold.
    assert lines(Betting(Game(1, 2, "fixed-limit"), [99, 99], street=Street.RIVER, pot=4)) == 1 + 2 * 4 * 2


def test_nobody_posts_after_the_flop():
    with pytest.raises(InputError, match="on the turn"):
        Betting(Game(1, 2), [9, 9], Game(1, 2).posts(2), street=Street.TURN)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("75%", 86),
        ("2/3", 80),
        ("pot", 105),
        ("2 pot", 180),
        ("2,5x", 75),
        ("7bb", 70),
        ("min", 50),
        ("1%", 50),
        ("A", 1000),
    ],
)
def test_sizes_facing_a_raise_to_30(text, total):
    size = BetSize.parse(text)
    spot = play("30", stacks=[1000] * 4).spot()
    assert size.action(spot) == BetSize.parse(str(size)).action(spot) == Action.raise_to(total)


def test_the_summary_says_who_did_what():
    action = play("30 c f 130 c c / 100 c c / c c 400", stacks=[5000] * 4).spot().summary()
    preflop, flop = action.on(0), action.on(1)
    assert (preflop.bettors, preflop.callers, flop.cbettor, flop.bettors) == ([2, 1], [2, 3], 1, [1])
    assert (action.cbettor, action.initiative, action.checkers, action.aggressor) == (1, 1, [1, 2], 3)
    assert [bet.share for bet in (*preflop.bets, *action.bets)] == [20 / 25, 100 / 95, 400 / 695]
    assert (action.on(3).initiative, action.on(3).cbettor) == (3, None)
