"""Expectimax over the rest of the hand: opponents follow their habits, and the advisor takes its best line.

A node holds the chance of reaching it in each deal. An opponent's turn splits those chances among their actions;
the advisor's turn copies them to each of its own, and afterwards keeps the best one for each group of run-outs.
Before the flop the tree ends with the street, and a formula values the flop.
"""

import math

import numpy as np

from railbird.jit import Array, Scalar, kernel, step, summing_step
from railbird.strategy.opponents.kernels import habits as model
from railbird.strategy.opponents.kernels import state as betting
from railbird.strategy.opponents.kernels.context import FEATURES, describe
from railbird.strategy.opponents.kernels.state import CALL, DUST, FOLD, NOBODY, RAISE, RIVER, STATE, play
from railbird.strategy.search.kernels import payoffs
from railbird.strategy.search.kernels.deals import (
    BLUFFINESS,
    DEALS,
    FOR_BLUFF,
    FOR_CALL,
    FOR_VALUE,
    GROUPS,
    MIDDLE,
    RUN_OUTS,
    bounded_exp,
)
from railbird.strategy.search.kernels.payoffs import add_by_run_out, total_of

FINDINGS = 6
EV, ALL_FOLD, RAISED, CALLED, EQUITY_CALLED, MARGIN = range(FINDINGS)
"""For each option: its EV; the chances that on this street everybody folds, that somebody raises, and that it
is just called; and the equity in that last case. The margin is for the caller to fill in."""

_PENDING, _PLANS = 96, 600
_MOST_RAISES = 4
_CROWDING = 1.5
"""An edge over several players is less than its mean, since they protect each other."""
_ONE, _SLIP, _SURE = np.float32(1), np.float32(model.SLIP / 2), np.float32(1 - model.SLIP)


@summing_step
def _split(
    habits: Array,
    features: Array,
    parts: Array,
    facing: bool,
    raising: bool,
    reach: Array,
    calls: Array,
    raises: Array,
) -> None:
    """Share out `reach` by an opponent's habits, leaving the folds in it. This is `habits.answer`, factored."""
    value = np.float32(
        bounded_exp(
            math.exp(habits[model.VALUE_SHARPNESS]) * (model.line(habits, model.VALUE, features) - MIDDLE)
        )
    )
    needed = np.float32(
        bounded_exp(
            math.exp(habits[model.CALL_SHARPNESS]) * (model.line(habits, model.CALL_LINE, features) - MIDDLE)
        )
        * facing
    )
    bluff = np.float32(bounded_exp(-model.line(habits, model.BLUFF, features)))
    press, able = np.float32(model.logistic(model.line(habits, model.PRESS, features))), np.float32(raising)
    for_value, for_bluff, for_call = parts[FOR_VALUE], parts[FOR_BLUFF], parts[FOR_CALL]
    for at in range(DEALS):
        bluffing = _ONE / (_ONE + bluff * for_bluff[at])
        raises[at] = (
            able
            * reach[at]
            * (_SLIP + _SURE * (bluffing + (press - bluffing) / (_ONE + value * for_value[at])))
        )
    for at in range(DEALS):
        rest = reach[at] - raises[at]
        calls[at] = rest * (_SLIP + _SURE / (_ONE + needed * for_call[at])) if facing else rest
        reach[at] = rest - calls[at]


@step
def _add(source: Array, target: Array) -> None:
    for at in range(len(source)):
        target[at] += source[at]


@step
def _copy(source: Array, target: Array) -> None:
    for at in range(len(source)):
        target[at] = source[at]


@step
def _keep_best(values: Array, choices: Scalar, groups: Array, sums: Array, out: Array) -> None:
    """Add to `out` the values of the best choice for each group; `choices` are those on offer, as bits."""
    sums[:] = 0
    for choice in range(3):
        for run_out in range(RUN_OUTS):
            sums[groups[run_out], choice] += values[choice, run_out]
    for group in range(GROUPS):
        best = CALL - FOLD
        for choice in range(3):
            if choices >> choice & 1 and sums[group, choice] > sums[group, best]:
                best = choice
        sums[group, 0] = best
    for run_out in range(RUN_OUTS):
        out[run_out] += values[int(sums[groups[run_out], 0]), run_out]


@kernel
def search(
    root: Array,
    hero: int,
    costs: Array,
    rows: Array,
    habits: Array,
    sizes: Array,
    possible: Array,
    odds: Array,
    parts: Array,
    groups: Array,
    flop_terms: Array,
    edges: Array,
    own_size: float,
    caution: float,
    rarest: float,
    findings: Array,
) -> None:
    """Price putting in each of `costs`. `rows` gives each opponent's row in the arrays that follow it.

    A line that is rarer than `rarest` joins a likelier one, and after a somewhat likelier one nobody bets again.
    The advisor's later bluffs are marked down by `caution` times what they risk.
    """
    states, reaches = np.empty(_PENDING, STATE), np.empty((_PENDING, DEALS), np.float32)
    masses, targets = np.empty(_PENDING), np.empty(_PENDING, np.int64)
    values = np.empty(
        (3 * _PLANS, RUN_OUTS), np.float32
    )  # a row for each choice at each of the advisor's turns
    plans = np.empty((_PLANS, 3), np.int64)
    features, shares, sums = np.empty(FEATURES), np.empty(DEALS, np.float32), np.empty((GROUPS, 3))
    street, invested = root[0]["street"], root[0]["paid"][hero]
    whole = total_of(possible)
    findings[:] = 0
    for option in range(len(costs)):
        found, cost = findings[option], costs[option]
        states[0], masses[0], targets[0] = root[0], 1.0, 0
        play(states[0], hero, RAISE if cost > betting.cost_of_call(root[0], hero) + DUST else CALL, cost)
        own_raises = states[0]["raises"]
        for at in range(DEALS):
            reaches[0, at] = possible[at] / whole
        values[:3] = 0
        top, made = 0, 1
        while top >= 0:
            state, reach, mass, out = states[top], reaches[top], masses[top], values[targets[top]]
            spent, direct = state["paid"][hero] - invested, state["street"] == street and targets[top] == 0
            if state["live"] == 1 << hero:
                kept = payoffs.after_rake(state) if state["street"] else 1.0
                add_by_run_out(reach, state["pot"] * kept - spent, out)
                found[ALL_FOLD] += mass * (direct and state["raises"] == own_raises)
                top -= 1
                continue
            player = betting.next_player(state)
            if player == NOBODY:
                more = betting.seats_in(state["able"]) > 1 and state["able"] >> hero & 1 == 1
                equity = 0.0
                if direct or street == 0:
                    payoffs.pot_shares(reach, odds, rows, state["live"] & ~(1 << hero), shares)
                    equity = total_of(shares) / max(mass, 1e-30)
                    if direct and state["raises"] == own_raises:
                        found[CALLED] += mass
                        found[EQUITY_CALLED] += mass * equity
                if more and 0 < state["street"] < RIVER and mass > 3 * rarest and made < _PLANS:
                    betting.next_street(state)
                    continue
                payoffs.add_showdown(state, hero, reach, odds, rows, shares, out)
                later = 0.0
                if more and street == 0:
                    payoffs.flop_features(state, hero, equity, features)
                    for term in range(len(flop_terms)):
                        later += flop_terms[term] * features[term]
                    for seat in range(state["seats"]):
                        if seat != hero and state["live"] >> seat & 1:
                            later += (
                                features[0]
                                * edges[rows[seat]]
                                / (betting.seats_in(state["live"]) - 1) ** _CROWDING
                            )
                add_by_run_out(reach, max(later, -0.7 * equity) * state["pot"] - spent, out)
                top -= 1
                continue

            call, crowded = betting.cost_of_call(state, player), top + 3 > _PENDING
            facing, raising = call > DUST, betting.may_raise(state, player)
            if crowded or (player == hero and made == _PLANS):
                play(state, player, CALL, call)
            elif player == hero:
                raising = raising and state["raises"] < _MOST_RAISES and mass > 2 * rarest
                if facing or raising:
                    first = 3 * made
                    plans[made, 0], plans[made, 1] = targets[top], state["street"]
                    plans[made, 2] = facing | raising << 2
                    made += 1
                    values[first : first + 3] = 0
                    targets[top] = first + 1
                    if facing:
                        add_by_run_out(reach, -spent, values[first])
                if raising:
                    top += 1
                    states[top], masses[top], targets[top] = state, mass, targets[top - 1] + 1
                    _copy(reach, reaches[top])
                    raised, doubted = betting.cost_of_raise(state, hero, own_size), values[targets[top]]
                    play(states[top], hero, RAISE, raised)
                    add_by_run_out(reach, caution * (call - raised), doubted)
                    for run_out in range(RUN_OUTS):
                        doubted[run_out] *= BLUFFINESS[groups[state["street"], run_out]]
                play(state, hero, CALL, call)
            else:
                row, calls, raises = rows[player], reaches[top + 1], reaches[top + 2]
                describe(state, player, features)
                _split(
                    habits[row], features, parts[row, state["street"]], facing, raising, reach, calls, raises
                )
                called, raised = total_of(calls), total_of(raises)
                folded = mass - called - raised
                if direct and state["raises"] == own_raises:
                    found[RAISED] += raised
                if raised < rarest or state["raises"] > _MOST_RAISES:
                    _add(raises, calls)
                    called, raised = called + raised, 0.0
                if not facing or (min(folded, called) < rarest / 3 and folded < called):
                    _add(calls, reach)
                    called, folded = called + folded, -1.0
                elif called < rarest / 3:
                    _add(calls, reach)
                    called, folded = -1.0, called + folded
                base, target = top, targets[top]
                if min(folded, called) >= 0:
                    top += 1
                    states[top], masses[top], targets[top] = state, called, target
                    play(states[top], player, CALL, call)
                if raised > 0:
                    top += 1
                    if top < base + 2:
                        _copy(raises, reaches[top])
                    states[top], masses[top], targets[top] = state, raised, target
                    size = math.exp(sizes[row, min(state["raises"], 1)])
                    play(states[top], player, RAISE, betting.cost_of_raise(state, player, size))
                masses[base] = folded if folded >= 0 else called
                play(state, player, FOLD if folded >= 0 else CALL, 0.0 if folded >= 0 else call)
        for plan in range(made - 1, 0, -1):
            choices = values[3 * plan : 3 * plan + 3]
            _keep_best(choices, plans[plan, 2], groups[plans[plan, 1]], sums, values[plans[plan, 0]])
        found[EV] = total_of(values[0])
        found[EQUITY_CALLED] /= max(found[CALLED], 1e-30)
