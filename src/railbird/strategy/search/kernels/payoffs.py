"""What the advisor gets when the betting ends."""

import math

import numpy as np

from railbird.jit import Array, Record, Scalar, step, summing_step
from railbird.strategy.opponents.kernels.state import EPSILON, most_at_stake, seats_in
from railbird.strategy.search.kernels.deals import DEALS, RUN_OUTS, STRATA

FLOP_TERMS = ("playability", "position", "advantage", "dominance", "crowd", "initiative")
PLAYABILITY, POSITION, ADVANTAGE, DOMINANCE, CROWD, INITIATIVE = range(len(FLOP_TERMS))
_DEEP = 16.0  # pots behind


@summing_step
def total_of(items: Array) -> float:
    total = np.float32(0)
    for at in range(len(items)):
        total += items[at]
    return float(total)


@step
def add_by_run_out(by_deal: Array, amount: float, out: Array) -> None:
    scale = np.float32(amount)
    for stratum in range(STRATA):
        some = by_deal[stratum * RUN_OUTS : (stratum + 1) * RUN_OUTS]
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
def _uncalled(state: Record, player: Scalar) -> float:
    """The part of a player's bet that nobody has matched."""
    matched = 0.0
    for seat in range(state["seats"]):
        if seat != player:
            matched = max(matched, state["bets"][seat])
    return float(max(state["bets"][player] - matched, 0.0))


@step
def _raked_share(state: Record) -> float:
    """What the house takes of each chip in the pot, but for an uncalled bet, which goes back whole."""
    if not state["rake"]:
        return 0.0
    called = state["pot"]
    for seat in range(state["seats"]):
        called -= _uncalled(state, seat)
    return float(min(state["rake"], state["rake_cap"] / max(called, EPSILON)))


@step
def uncontested_pot(state: Record, hero: Scalar) -> float:
    """What the advisor takes when everybody else has folded. Without a flop there is no rake."""
    share = _raked_share(state) if state["street"] else 0.0
    return float(state["pot"] - (share * (state["pot"] - _uncalled(state, hero)) if share else 0.0))


@step
def add_showdown(
    state: Record, hero: Scalar, reach: Array, odds: Array, rows: Array, shares: Array, out: Array
) -> None:
    """Add the advisor's winnings from the main pot and each side pot, with no more betting."""
    rivals, paid, below, raked = state["live"] & ~(1 << hero), state["paid"], 0.0, _raked_share(state)
    if raked and _uncalled(state, hero):  # it is in the last pot below, where it would be raked
        add_by_run_out(reach, raked * _uncalled(state, hero), out)
    while below < paid[hero] - EPSILON:
        level, pot = paid[hero], 0.0
        for seat in range(state["seats"]):
            if rivals >> seat & 1 and not state["able"] >> seat & 1:
                level = min(level, paid[seat])
        for seat in range(state["seats"]):
            # Dead money of a player who is still betting belongs to the last pot, however much it is.
            counted = (
                paid[seat] if level == paid[hero] and state["able"] >> hero & 1 else min(paid[seat], level)
            )
            pot += max(counted - below, 0.0)
        pot_shares(reach, odds, rows, rivals, shares)
        add_by_run_out(shares, pot * (1 - raked), out)
        for seat in range(state["seats"]):
            if paid[seat] < level + EPSILON and not state["able"] >> seat & 1:
                rivals &= ~(1 << seat)
        below = level


@step
def flop_features(state: Record, hero: Scalar, equity: float, features: Array) -> None:
    """What later betting adds to a hand's share of the pot is linear in these."""
    players = seats_in(state["live"])
    depth = math.log(1 + min(max(most_at_stake(state, hero), 0) / state["pot"], _DEEP)) / math.log(1 + _DEEP)
    lead = equity - 1 / players
    features[PLAYABILITY] = depth
    features[POSITION] = depth * (0.5 if state["live"] >> hero == 1 else -0.5)
    features[ADVANTAGE] = depth * lead
    features[DOMINANCE] = depth * max(lead, 0.0) ** 2
    features[CROWD] = depth * math.log(players - 1)
    features[INITIATIVE] = depth * (state["aggressor"] == hero)
