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
def weigh_deals_ahead(patterns: Array, weights: Array, following: Array, ahead: Array) -> None:
    """For each set of the watched cards that is gone, the weight of dealing one more player and the rest.

    The player's hands hold `patterns` of those cards, with these summed `weights`.
    """
    for at in range(len(patterns)):
        pattern, weight = patterns[at], weights[at]
        gone = others = (len(ahead) - 1) & ~pattern
        while True:  # over the subsets of the other cards
            ahead[gone] += weight * following[gone | pattern]
            if gone == 0:
                break
            gone = (gone - 1) & others


@kernel
def draw_in_turn(
    state: Array,
    choices: Array,
    sizes: Array,
    odds: Array,
    patterns: Array,
    ahead: Array,
    barred: int,
    patience: int,
    deals: Array,
    weights: Array,
) -> tuple[int, int]:
    """Draw each hand from those still possible, by its `odds` times the weight of the deals `ahead` of it.

    `patterns` has each hand's watched cards. No card among `barred` is dealt twice. A deal's weight is the
    chance that a draw which minded only the watched cards would have passed each of its steps.
    """
    running = np.empty(COMBOS)
    drawn = attempts = 0
    while drawn < len(deals) and attempts < patience:
        attempts += 1
        used, gone, weight = 0, 0, 1.0
        for player in range(len(sizes)):
            total, following = 0.0, ahead[player + 1]
            for pick in range(sizes[player]):
                free = COMBO_MASKS[choices[player, pick]] & used == 0
                total += odds[player, pick] * following[np.uint64(gone | patterns[player, pick])] * free
                running[pick] = total
            if total == 0:
                break
            target, pick = next_fraction(state, player) * total, 0
            for passed in range(sizes[player] - 1):
                pick += running[passed] <= target
            weight *= total / ahead[player, gone]
            used |= COMBO_MASKS[choices[player, pick]] & barred
            gone |= patterns[player, pick]
            deals[drawn, player] = choices[player, pick]
        else:
            weights[drawn] = weight
            drawn += 1
    return drawn, attempts
