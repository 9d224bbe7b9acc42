"""What the advisor gets when the betting ends."""

import math

import numpy as np

from railbird.jit import Array, Record, Scalar, step, summing_step
from railbird.strategy.opponents.kernels.state import DUST, most_at_stake, seats_in
from railbird.strategy.search.kernels.deals import DEALS, LAYERS, RUN_OUTS

FLOP_TERMS = ("playability", "position", "advantage", "dominance", "crowd", "initiative")
_DEEP = 16.0  # pots behind


@summing_step
def total_of(weights: Array) -> float:
    total = np.float32(0)
    for at in range(len(weights)):
        total += weights[at]
    return float(total)


@step
def add_by_run_out(weights: Array, amount: float, out: Array) -> None:
    scale = np.float32(amount)
    for layer in range(LAYERS):
        some = weights[layer * RUN_OUTS : (layer + 1) * RUN_OUTS]
        for run_out in range(RUN_OUTS):
            out[run_out] += scale * some[run_out]


@step
def pot_shares(reach: Array, odds: Array, rows: Array, rivals: Scalar, out: Array) -> None:
    """Each deal's reach, times the advisor's share of a pot against the seats `rivals`.

    That is exact at a showdown. Before the flop it estimates a multiway pot from heads-up equities.
    """
    out[:] = 1
    for seat in range(len(rows)):
        if rivals >> seat & 1:
            against = odds[rows[seat]]
            for at in range(DEALS):
                out[at] += against[at]
    for at in range(DEALS):
        out[at] = reach[at] / out[at]


@step
def after_rake(state: Record) -> float:
    """The share of the pot that its winners keep."""
    return float(1 - min(state["rake"], state["rake_cap"] / state["pot"]))


@step
def add_showdown(
    state: Record, hero: Scalar, reach: Array, odds: Array, rows: Array, shares: Array, out: Array
) -> None:
    """Add the advisor's winnings from the main pot and each side pot, with no more betting."""
    rivals, paid, below, kept = state["live"] & ~(1 << hero), state["paid"], 0.0, after_rake(state)
    while below < paid[hero] - DUST:
        level, pot = paid[hero], 0.0
        for seat in range(state["seats"]):
            if rivals >> seat & 1 and not state["able"] >> seat & 1:
                level = min(level, paid[seat])
        for seat in range(state["seats"]):
            # Dead money of a player who is still betting belongs to the last pot, however much it is.
            reaches = (
                paid[seat] if level == paid[hero] and state["able"] >> hero & 1 else min(paid[seat], level)
            )
            pot += max(reaches - below, 0.0)
        pot_shares(reach, odds, rows, rivals, shares)
        add_by_run_out(shares, pot * kept, out)
        for seat in range(state["seats"]):
            if paid[seat] < level + DUST and not state["able"] >> seat & 1:
                rivals &= ~(1 << seat)
        below = level


@step
def flop_features(state: Record, hero: Scalar, equity: float, out: Array) -> None:
    """What later betting adds to a hand's share of the pot is linear in these, in the order of FLOP_TERMS."""
    players = seats_in(state["live"])
    depth = math.log(1 + min(max(most_at_stake(state, hero), 0) / state["pot"], _DEEP)) / math.log(1 + _DEEP)
    lead = equity - 1 / players
    out[0], out[1] = depth, depth * (0.5 if state["live"] >> hero == 1 else -0.5)
    out[2], out[3] = depth * lead, depth * max(lead, 0.0) ** 2
    out[4], out[5] = depth * math.log(players - 1), depth * (state["leader"] == hero)
