"""Fold, call or raise, against a count of the chips at the end of each way that the hand can go."""

import random

import pytest

from railbird.errors import InputError
from railbird.odds.pictures.graphs import bet_graphs, facing_graphs, size_graph
from railbird.odds.prices.betting import bet_size, bet_value, odds_offered, usual_bets_table
from railbird.odds.prices.facing import facing, pot_before


def test_evs_are_the_average_stack_at_the_end_less_the_stack_now():
    dice = random.Random(1)
    for _ in range(300):
        pot, bet, stack, later, wanted = (dice.randint(1, 400) for _ in range(5))
        equity, when_called, fold = dice.random(), dice.random(), dice.random()
        spot = facing(
            pot, bet, stack, equity, implied=later, raise_to=wanted, raise_equity=when_called, fold=fold
        )
        paid = min(bet, stack)
        after_winning = min(stack + pot + paid + later, 2 * stack + pot)
        evs = {"fold": 0, "call": equity * after_winning + (1 - equity) * (stack - paid) - stack}
        assert spot.price.call_ev == pytest.approx(evs["call"])
        assert (spot.raising is None) == (stack <= bet)
        if spot.raising:
            to = spot.raising.to
            assert to == stack or 2 * bet <= to < stack
            assert to == wanted or not 2 * bet <= wanted <= stack
            called = when_called * (stack + pot + to) + (1 - when_called) * (stack - to)
            evs["raise"] = fold * (stack + pot + bet) + (1 - fold) * called - stack
            assert spot.raising.ev == pytest.approx(evs["raise"])
        assert spot.best == max(evs, key=evs.get)
        assert spot.bluff_break_even == pytest.approx(paid / (pot + paid))


def test_a_call_that_only_breaks_even_is_not_best():
    assert facing(200, 100, 100, 0.25).best == "fold"


def test_a_pot_that_includes_the_bet_is_larger_than_it():
    assert pot_before(300, 100) == 200
    with pytest.raises(InputError, match="includes the bet of 100"):
        pot_before(100, 100)


def test_graphs_of_a_bet_break_even_where_the_formulas_say():
    dice, crossings = random.Random(2), 0
    for _ in range(60):
        value = bet_value(
            dice.random() / 2, dice.uniform(1, 300), 100, dice.randint(1, 3), fold=dice.random()
        )
        graphs = bet_graphs(value)
        for graph in graphs.values():
            assert graph.now[1] == value.ev
            assert graph.x[0] <= graph.now[0] <= graph.x[-1]
        in_sight = value.break_even_bet is not None and value.break_even_bet < 1000
        assert graphs["bet"].break_even == (pytest.approx(value.break_even_bet) if in_sight else None)
        assert (graphs["fold"].break_even or 0) == pytest.approx(value.break_even_fold)
        crossings += in_sight
    assert 10 < crossings < 60


def test_graphs_of_a_call_break_even_at_the_pot_odds():
    graphs = facing_graphs(facing(100, 50, 500, 0.3, raise_to=150, raise_equity=0, fold=0.2))
    assert {name: graph.break_even for name, graph in graphs.items()} == pytest.approx(
        {"equity": 0.25, "bet": 75, "fold": 0.5}
    )
    all_in = facing_graphs(facing(100, 500, 60, 0.3))
    assert list(all_in) == ["equity", "bet"]
    assert all_in["bet"].x[-1] == all_in["bet"].now[0] == 60


@pytest.mark.parametrize(("odds", "callers"), [(0, 1), (0.3, 1), (0.499, 1), (0.05, 9)])
def test_odds_offered_undo_the_bet_size(odds, callers):
    assert odds_offered(100, bet_size(100, odds, callers), callers) == pytest.approx(odds)
    graph = size_graph(100, odds, callers)
    assert graph.x[-1] >= odds
    assert graph.lines["Bet"] == pytest.approx([100 * x / (1 - (callers + 1) * x) for x in graph.x])


def test_a_half_pot_bet_among_the_usual_ones():
    assert usual_bets_table(100).rows[2] == pytest.approx((0.5, 50, 1 / 4, 2 / 3, 1 / 3))
