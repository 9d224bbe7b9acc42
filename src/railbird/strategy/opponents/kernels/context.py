"""The situation in which a player decides, as numbers. Their habits are linear in these."""

import math

from railbird.jit import Array, Record, Scalar, step
from railbird.strategy.opponents.kernels.state import DUST, RIVER, cost_of_call, most_at_stake, seats_in

PREFLOP_FEATURES = (
    *("always", "unopened", "option", "facing_raise", "facing_3bet", "facing_4bet"),
    *("unopened_behind", "raised_behind", "limpers", "callers", "was_raiser", "was_caller"),
    *("price", "large_call", "defending_blind", "early_opener", "heads_up", "heads_up_unopened"),
    *("committing", "short", "completing", "in_position"),
)
POSTFLOP_FEATURES = (
    *("always", "initiative", "before_initiative", "no_initiative", "facing_bet", "facing_raise"),
    *("facing_reraise", "has_checked", "turn", "river", "opponents", "in_position"),
    *("preflop_raises", "barrels", "price", "overbet", "committing", "facing_on_flop"),
    *("facing_on_river", "may_cbet", "facing_initiative", "callers"),
)
FEATURES = len(PREFLOP_FEATURES)
SITUATIONS = 6
"""The first features say what kind of spot it is; the others are details of it."""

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
def describe(state: Record, player: Scalar, out: Array) -> None:
    """Fill `out` in the order of the names above."""
    call, raises, seat = cost_of_call(state, player), state["raises"], 1 << player
    facing, size, stake = call > DUST, _bet_faced(state, player, call), most_at_stake(state, player)
    committing = min(call / max(stake, DUST), 1.0)
    acted = state["acted"] & seat != 0
    out[0] = 1
    if state["street"] == 0:
        raised, heads_up = raises > 0, state["seats"] == 2
        behind, unopened = seats_in(state["able"] & ~state["acted"] & ~seat), facing and not raised
        was_raiser = state["raisers"] & seat != 0
        out[1], out[2] = unopened, not facing
        out[3], out[4], out[5] = raises == 1, raises == 2, raises > 2
        out[6], out[7] = unopened * math.log(max(behind, 1) / 3), raised * math.log(1 + behind)
        out[8], out[9] = (not raised) * min(state["callers"], 3), raised * min(state["callers"], 3)
        out[10], out[11] = was_raiser, acted and not was_raiser
        out[12], out[13] = raised * math.log(max(size, _TINY)), math.log(max(call / _LARGE_CALL, 1))
        out[14] = raises == 1 and player == state["big_blind"]
        out[15] = raised * math.log(max(state["behind_opener"], 1) / 3)
        out[16], out[17] = heads_up, heads_up and unopened
        out[18], out[19] = raised * committing, math.log(_SHORT_STACK / min(max(stake, 2), _SHORT_STACK))
        out[20], out[21] = unopened and state["bets"][player] > 0, raised and player > state["leader"]
        return
    holder, flop, river = state["initiative"], state["street"] == 1, state["street"] == RIVER
    holder_waits = holder >= 0 and holder != player and state["waiting"] >> holder & 1 == 1
    out[1], out[2] = not facing and holder == player, not facing and holder_waits
    out[3] = not facing and holder != player and not holder_waits
    out[4], out[5], out[6] = raises == 1, raises > 1, min(max(raises - 2, 0), 2)
    out[7], out[8], out[9] = acted and raises == 1, not (flop or river), river
    out[10], out[11] = math.log(max(seats_in(state["live"]) - 1, 1)), state["live"] >> player == 1
    out[12], out[13] = min(state["preflop_raises"], 3) - 1, state["barrels"]
    out[14] = facing * math.log(min(max(size, _TINY), _OVERBET) / _USUAL)
    out[15], out[16] = math.log((1 + max(size, _OVERBET)) / (1 + _OVERBET)), committing
    out[17], out[18], out[19] = facing and flop, facing and river, flop and not facing and holder == player
    out[20], out[21] = raises == 1 and state["leader"] == holder, facing * min(state["callers"], 2)
