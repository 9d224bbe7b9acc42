"""Drawing one hand from each of several ranges, with no card used twice.

Row p of `choices` lists the `sizes[p]` combinations of a range; a drawn deal is a row of `deals`.
Both ways of drawing give up after `patience` attempts, and return (deals drawn, attempts made).
"""

import numpy as np

from railbird.cards.combos import COMBO_MASKS, COMBOS
from railbird.jit import Array, kernel
from railbird.showdown.kernels.shuffle import STREAMS, next_fraction


@kernel
def draw_by_rejection(
    state: Array, choices: Array, sizes: Array, cumulative: Array, guide: Array, patience: int, deals: Array
) -> tuple[int, int]:
    """Draw every hand on its own, and start the whole deal again at a clash.

    `cumulative[p]` rises to 1, and `guide[p, i]` is its first place above i / sizes[p].
    """
    drawn = attempts = 0
    while drawn < len(deals) and attempts < patience:
        attempts += 1
        used = 0
        for player in range(len(sizes)):
            fraction = next_fraction(state, (attempts * 11 + player) & STREAMS - 1)
            pick = guide[player, np.uint64(np.int64(fraction * sizes[player]))]
            while cumulative[player, pick] <= fraction:
                pick += np.uint16(1)
            combo = choices[player, pick]
            if used & COMBO_MASKS[combo]:
                break
            used |= COMBO_MASKS[combo]
            deals[drawn, player] = combo
        else:
            drawn += 1
    return drawn, attempts


@kernel
def draw_in_turn(
    state: Array,
    choices: Array,
    sizes: Array,
    odds: Array,
    corrections: Array,
    patience: int,
    deals: Array,
    weights: Array,
) -> tuple[int, int]:
    """Draw each hand by its `odds` from those still possible, and weigh the deal to undo that bias.

    `corrections` is each hand's true weight divided by its odds.
    """
    running = np.empty(COMBOS)
    drawn = attempts = 0
    while drawn < len(deals) and attempts < patience:
        attempts += 1
        used, weight = 0, 1.0
        for player in range(len(sizes)):
            total = 0.0
            for pick in range(sizes[player]):
                total += odds[player, pick] * (COMBO_MASKS[choices[player, pick]] & used == 0)
                running[pick] = total
            if total == 0:
                break
            target, pick = next_fraction(state, player) * total, 0
            for passed in range(sizes[player] - 1):
                pick += running[passed] <= target
            weight *= total * corrections[player, pick]
            used |= COMBO_MASKS[choices[player, pick]]
            deals[drawn, player] = choices[player, pick]
        else:
            weights[drawn] = weight
            drawn += 1
    return drawn, attempts
