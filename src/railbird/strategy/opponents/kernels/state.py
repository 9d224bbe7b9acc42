"""The betting state as a record that kernels can copy, for following real hands and searching their future.

It is simpler than the table's `Betting`, and decides nothing about legality: the advisor's own options come from
the `Spot`.
"""

import numpy as np

from railbird.jit import Record, Scalar, step

SEATS = 10
PREFLOP, FLOP, TURN, RIVER = range(4)
POSTFLOP = FLOP
"""The model has two phases, `PREFLOP` and `POSTFLOP`. A street's is `min(street, POSTFLOP)`."""
NOBODY = -1
DEAD_POST, LIVE_POST, FOLD, CALL, RAISE = range(5)
NO_LIMIT, POT_LIMIT, FIXED_LIMIT = range(3)
EPSILON = 1e-6
"""Smaller amounts are rounding."""

_WHOLE = (
    *("seats", "structure", "max_bets", "street", "actor", "big_blind"),
    *("raises", "callers", "aggressor", "initiative", "preflop_raises", "barrels", "behind_opener"),
    *("live", "able", "waiting", "acted", "raisers"),  # sets of seats, as bits
)
STATE = np.dtype(
    [(name, np.int32) for name in _WHOLE]
    + [(name, np.float64) for name in ("pot", "top", "min_raise", "small_bet", "rake", "rake_cap")]
    + [(name, np.float64, SEATS) for name in ("stacks", "bets", "paid")],
    align=True,
)
PLAYER, STREET, KIND, AMOUNT = range(4)
"""The columns of a table of moves."""

# A raise that would leave less than this share of the pot behind is all-in.
_COMMITTED = 0.25


@step
def seats_in(seats: Scalar) -> int:
    count = 0
    while seats:
        seats &= seats - 1
        count += 1
    return count


@step
def play(state: Record, player: Scalar, kind: Scalar, amount: float) -> None:
    seat = 1 << player
    state["stacks"][player] -= amount
    state["paid"][player] += amount
    state["pot"] += amount
    if kind == FOLD:
        state["live"] &= ~seat
    if kind == FOLD or state["stacks"][player] < EPSILON:
        state["able"] &= ~seat
        state["waiting"] &= ~seat
    if kind == DEAD_POST:
        return
    state["bets"][player] += amount
    total = state["bets"][player]
    if kind == LIVE_POST:
        state["top"] = max(state["top"], total)
        return
    if kind == RAISE:
        if state["street"] == PREFLOP and state["raises"] == 0:
            state["behind_opener"] = seats_in(state["waiting"] & ~seat)
        state["min_raise"] = max(state["min_raise"], total - state["top"])
        state["top"], state["aggressor"], state["callers"] = total, player, 0
        state["raises"] += 1
        state["raisers"] |= seat
        state["waiting"] = state["able"]
    elif amount > 0:
        state["callers"] += 1
    state["actor"] = player
    state["acted"] |= seat
    state["waiting"] &= ~seat


@step
def next_street(state: Record) -> None:
    if state["street"] == PREFLOP:
        state["preflop_raises"] = state["raises"]
    elif state["raises"]:
        state["barrels"] += 1
    state["street"] += 1
    state["initiative"], state["aggressor"], state["actor"] = state["aggressor"], NOBODY, NOBODY
    state["raises"] = state["callers"] = state["acted"] = state["raisers"] = 0
    state["waiting"], state["top"] = state["able"], 0.0
    doubled = state["structure"] == FIXED_LIMIT and state["street"] >= TURN
    state["min_raise"] = state["small_bet"] * (2 if doubled else 1)
    for player in range(SEATS):
        state["bets"][player] = 0.0


@step
def next_player(state: Record) -> int:
    """Whose turn it is, or NOBODY once the street is over."""
    for ahead in range(1, state["seats"] + 1):
        player: int = (state["actor"] + ahead) % state["seats"]
        if state["waiting"] >> player & 1:
            alone = state["able"] == 1 << player and state["bets"][player] > state["top"] - EPSILON
            return NOBODY if alone else player
    return NOBODY


@step
def cost_of_call(state: Record, player: Scalar) -> float:
    return float(max(min(state["top"] - state["bets"][player], state["stacks"][player]), 0.0))


@step
def most_at_stake(state: Record, player: Scalar) -> float:
    """As much of a player's stack as an opponent can still match."""
    deepest = 0.0
    for other in range(state["seats"]):
        if other != player and state["live"] >> other & 1:
            deepest = max(deepest, state["stacks"][other] + state["bets"][other])
    return float(min(state["stacks"][player], deepest - state["bets"][player]))


@step
def may_raise(state: Record, player: Scalar) -> bool:
    capped = (
        state["structure"] == FIXED_LIMIT
        and state["raises"] + (state["street"] == PREFLOP) >= state["max_bets"]
    )
    return bool(not capped and most_at_stake(state, player) > cost_of_call(state, player) + EPSILON)


@step
def cost_of_raise(state: Record, player: Scalar, share: float) -> float:
    """For a raise of about `share` of the pot."""
    call, most = cost_of_call(state, player), most_at_stake(state, player)
    pot = state["pot"] + call
    if state["structure"] == FIXED_LIMIT:
        return float(min(call + state["min_raise"], most))
    extra = max(share * pot, state["min_raise"])
    if most - call - extra < _COMMITTED * (pot + 2 * extra):
        extra = most - call
    return float(call + (min(extra, pot) if state["structure"] == POT_LIMIT else extra))
