"""The features of the situation in which a player decides. The model of their play is linear in these."""

import math
from typing import NamedTuple

from railbird.jit import Array, Record, Scalar, step
from railbird.strategy.opponents.kernels.state import (
    EPSILON,
    FLOP,
    PREFLOP,
    RIVER,
    cost_of_call,
    most_at_stake,
    seats_in,
)

INTERCEPT = 0
SITUATIONS = 6
"""The first features are the intercept, `ALWAYS`, and the types of spot. The others are details of the spot."""


class _Preflop(NamedTuple):
    ALWAYS: int
    UNOPENED: int
    OPTION: int
    FACING_RAISE: int
    FACING_3BET: int
    FACING_4BET: int
    UNOPENED_BEHIND: int
    RAISED_BEHIND: int
    LIMPERS: int
    CALLERS: int
    WAS_RAISER: int
    WAS_CALLER: int
    PRICE: int
    LARGE_CALL: int
    DEFENDING_BLIND: int
    EARLY_OPENER: int
    HEADS_UP: int
    HEADS_UP_UNOPENED: int
    COMMITTING: int
    SHORT: int
    COMPLETING: int
    IN_POSITION: int


class _Postflop(NamedTuple):
    ALWAYS: int
    INITIATIVE: int
    BEFORE_INITIATIVE: int
    NO_INITIATIVE: int
    FACING_BET: int
    FACING_RAISE: int
    FACING_RERAISE: int
    HAS_CHECKED: int
    TURN: int
    RIVER: int
    OPPONENTS: int
    IN_POSITION: int
    PREFLOP_RAISES: int
    BARRELS: int
    PRICE: int
    OVERBET: int
    COMMITTING: int
    FACING_ON_FLOP: int
    FACING_ON_RIVER: int
    MAY_CBET: int
    FACING_INITIATIVE: int
    CALLERS: int


FEATURES = len(_Preflop._fields)
"""There are as many after the flop, so that one array holds the weights of both phases."""
Preflop, Postflop = _Preflop(*range(FEATURES)), _Postflop(*range(FEATURES))
"""Each feature's index. They are not enums, because Numba 0.61 cannot index an array with an `IntEnum`."""

_TINY, _USUAL, _OVERBET = 0.03, 0.6, 1.25
_LARGE_CALL, _SHORT_STACK = 8.0, 25.0


@step
def _bet_faced(state: Record, player: Scalar, call: float) -> float:
    """The call, as a share of the pot without it and the bet that it matches."""
    pot, total = state["pot"], state["bets"][player] + call
    for other in range(state["seats"]):
        pot -= max(state["bets"][other] - total, 0.0)
    return float(call / max(pot - call, 0.5))


@step
def fill_features(state: Record, player: Scalar, features: Array) -> None:
    call, raises, seat = cost_of_call(state, player), state["raises"], 1 << player
    facing, size, stake = call > EPSILON, _bet_faced(state, player, call), most_at_stake(state, player)
    committing = min(call / max(stake, EPSILON), 1.0)
    acted = state["acted"] & seat != 0
    features[INTERCEPT] = 1
    if state["street"] == PREFLOP:
        raised, heads_up = raises > 0, state["seats"] == 2
        behind, unopened = seats_in(state["able"] & ~state["acted"] & ~seat), facing and not raised
        was_raiser = state["raisers"] & seat != 0
        features[Preflop.UNOPENED] = unopened
        features[Preflop.OPTION] = not facing
        features[Preflop.FACING_RAISE] = raises == 1
        features[Preflop.FACING_3BET] = raises == 2
        features[Preflop.FACING_4BET] = raises > 2
        features[Preflop.UNOPENED_BEHIND] = unopened * math.log(max(behind, 1) / 3)
        features[Preflop.RAISED_BEHIND] = raised * math.log(1 + behind)
        features[Preflop.LIMPERS] = (not raised) * min(state["callers"], 3)
        features[Preflop.CALLERS] = raised * min(state["callers"], 3)
        features[Preflop.WAS_RAISER] = was_raiser
        features[Preflop.WAS_CALLER] = acted and not was_raiser
        features[Preflop.PRICE] = raised * math.log(max(size, _TINY))
        features[Preflop.LARGE_CALL] = math.log(max(call / _LARGE_CALL, 1))
        features[Preflop.DEFENDING_BLIND] = raises == 1 and player == state["big_blind"]
        features[Preflop.EARLY_OPENER] = raised * math.log(max(state["behind_opener"], 1) / 3)
        features[Preflop.HEADS_UP] = heads_up
        features[Preflop.HEADS_UP_UNOPENED] = heads_up and unopened
        features[Preflop.COMMITTING] = raised * committing
        features[Preflop.SHORT] = math.log(_SHORT_STACK / min(max(stake, 2), _SHORT_STACK))
        features[Preflop.COMPLETING] = unopened and state["bets"][player] > 0
        features[Preflop.IN_POSITION] = raised and player > state["aggressor"]
        return
    holder, flop, river = state["initiative"], state["street"] == FLOP, state["street"] == RIVER
    holder_waits = holder >= 0 and holder != player and state["waiting"] >> holder & 1 == 1
    features[Postflop.INITIATIVE] = not facing and holder == player
    features[Postflop.BEFORE_INITIATIVE] = not facing and holder_waits
    features[Postflop.NO_INITIATIVE] = not facing and holder != player and not holder_waits
    features[Postflop.FACING_BET] = raises == 1
    features[Postflop.FACING_RAISE] = raises > 1
    features[Postflop.FACING_RERAISE] = min(max(raises - 2, 0), 2)
    features[Postflop.HAS_CHECKED] = acted and raises == 1
    features[Postflop.TURN] = not (flop or river)
    features[Postflop.RIVER] = river
    features[Postflop.OPPONENTS] = math.log(max(seats_in(state["live"]) - 1, 1))
    features[Postflop.IN_POSITION] = state["live"] >> player == 1
    features[Postflop.PREFLOP_RAISES] = min(state["preflop_raises"], 3) - 1
    features[Postflop.BARRELS] = state["barrels"]
    features[Postflop.PRICE] = facing * math.log(min(max(size, _TINY), _OVERBET) / _USUAL)
    features[Postflop.OVERBET] = math.log((1 + max(size, _OVERBET)) / (1 + _OVERBET))
    features[Postflop.COMMITTING] = committing
    features[Postflop.FACING_ON_FLOP] = facing and flop
    features[Postflop.FACING_ON_RIVER] = facing and river
    features[Postflop.MAY_CBET] = flop and not facing and holder == player
    features[Postflop.FACING_INITIATIVE] = raises == 1 and state["aggressor"] == holder
    features[Postflop.CALLERS] = facing * min(state["callers"], 2)
