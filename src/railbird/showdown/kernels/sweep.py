"""Two ranges on a board as it stands, in time that grows with their sizes and not with their product.

A board allows only a few distinct strengths, and each gets a row. A running sum over the rows, from
weakest to strongest, gives the opposing weight up to each strength, in all and for each card. A hand
beats that total less the two sums for its own cards.
"""

import numpy as np

from railbird.cards.combos import COMBO_CARDS, COMBO_MASKS
from railbird.jit import Array, kernel, step, summing_step
from railbird.showdown.kernels.bits import count_bits
from railbird.showdown.kernels.evaluator import evaluate_masks
from railbird.showdown.strength import CATEGORY_SHIFT
from railbird.showdown.tally import CATEGORY, MASS, TIE, WIN

# No board gives more strengths than 91 pairs of ranks, and 45 ways to hold its suit, can make.
_MOST_ROWS = 160
_SLOTS = 4096
_ANY_CARD, _ROW_LENGTH = 52, 56
# Row 0 takes the hands that the board blocks. Row 1 stays empty, below the weakest hand.
_BLOCKED, _BOTTOM, _FIRST_ROW = 0, 1, 2
# Subtracting sums leaves rounding noise where the truth is that nothing can be dealt.
_NOISE = 1e-13


@step
def _assign_rows(strengths: Array, keys: Array, row_in_slot: Array, slots: Array, rows: Array) -> int:
    """Give equal strengths the same row, through a hash table. Returns the rows in use."""
    found = _FIRST_ROW
    for hand in range(len(strengths)):
        strength = strengths[hand]
        slot = np.int64(strength) * 0x2545F4914F6CDD1D >> 52 & _SLOTS - 1
        while keys[slot] != strength:
            if keys[slot] < 0:
                keys[slot], row_in_slot[slot], slots[found] = strength, found, slot
                found += 1
            else:
                slot = slot + 1 & _SLOTS - 1
        rows[hand] = row_in_slot[slot]
    return found


@step
def _order_rows(strengths: Array, order: Array) -> None:
    """List the rows weakest first, after `_BOTTOM`. Counting has no branches to mispredict."""
    order[0] = _BOTTOM
    for row in range(len(strengths)):
        place, own = np.int32(1), strengths[row]
        for other in range(len(strengths)):
            place = np.int32(place + (strengths[other] < own))
        order[place] = _FIRST_ROW + row


@step
def _add_by_card(rows: Array, cards: Array, weights: Array, sums: Array) -> None:
    for hand in range(len(weights)):
        row, weight = rows[hand], weights[hand]
        sums[row, cards[hand, 0]] += weight
        sums[row, cards[hand, 1]] += weight
        sums[row, _ANY_CARD] += weight


@step
def _accumulate(order: Array, sums: Array, below: Array) -> None:
    for place in range(1, len(order)):
        row, weaker = order[place], order[place - 1]
        below[row] = weaker
        for card in range(_ROW_LENGTH):
            sums[row, card] += sums[weaker, card]


@summing_step
def _add_made_hands(
    order: Array, strengths: Array, sums: Array, hero: Array, scale: float, made: Array
) -> None:
    """Add the weight of the pairs of hands in which the villain ends with each category."""
    so_far = 0.0
    for place in range(1, len(order)):
        row = order[place]
        category = strengths[row - _FIRST_ROW] >> CATEGORY_SHIFT
        if place + 1 == len(order) or strengths[order[place + 1] - _FIRST_ROW] >> CATEGORY_SHIFT != category:
            pairs = sums[row, _ANY_CARD] * hero[_ANY_CARD]
            for card in range(52):
                pairs -= sums[row, card] * hero[card]
            made[category] += scale * (pairs - so_far)
            so_far = pairs


@kernel
def sweep_boards(
    boards: Array, copies: Array, combos: Array, own: Array, opposing: Array, hero: Array, made: Array
) -> None:
    """Play the hero's hands against the villain's on each board, counted `copies` times.

    `combos` lists the hero's `len(hero)` combinations and then the villain's; `own` is the weight of
    each, and `opposing` the villain's weight for each of the hero's. A row of `hero` gets the tally
    columns of one hand, but for SHARE, at a weight of 1. `made` gets the villain's categories.
    """
    size, first = len(combos), len(hero)
    masks, cards = np.empty(size, np.int64), np.empty((size, 2), np.uint8)
    for hand in range(size):
        masks[hand] = COMBO_MASKS[combos[hand]]
        cards[hand, 0], cards[hand, 1] = COMBO_CARDS[combos[hand], 0], COMBO_CARDS[combos[hand], 1]
    strengths, rows = np.empty(size, np.int32), np.empty(size, np.uint8)
    keys, row_in_slot = np.empty(_SLOTS, np.int32), np.empty(_SLOTS, np.uint8)
    for slot in range(_SLOTS):
        keys[slot] = -1
    keys[0], row_in_slot[0] = 0, _BLOCKED
    slots, row_strengths = np.empty(_MOST_ROWS, np.uint16), np.empty(_MOST_ROWS, np.int32)
    order, below = np.empty(_MOST_ROWS, np.uint8), np.empty(_MOST_ROWS, np.uint8)
    sums, hero_by_card = np.empty((_MOST_ROWS, _ROW_LENGTH)), np.empty(_ROW_LENGTH)

    for index in range(len(boards)):
        board, scale = boards[index], np.float64(copies[index])
        evaluate_masks(masks, board, count_bits(board) + 2, np.bool_(True), strengths)
        for hand in range(size):
            strengths[hand] *= masks[hand] & board == 0
        count = _assign_rows(strengths, keys, row_in_slot, slots, rows)
        for row in range(_FIRST_ROW, count):
            row_strengths[row - _FIRST_ROW], keys[slots[row]] = keys[slots[row]], -1
        _order_rows(row_strengths[: count - _FIRST_ROW], order)
        for row in range(count):
            for card in range(_ROW_LENGTH):
                sums[row, card] = 0
        for card in range(_ROW_LENGTH):
            hero_by_card[card] = 0
        _add_by_card(rows[first:], cards[first:], own[first:], sums)
        _accumulate(order[: count - 1], sums, below)

        top = order[count - 2]
        for hand in range(first):
            level, high, low, twin = rows[hand], cards[hand, 0], cards[hand, 1], opposing[hand]
            if level == _BLOCKED:
                continue
            weaker, category = below[level], np.uint64(strengths[hand] >> CATEGORY_SHIFT)
            # The same two cards in the other range are taken off twice, so they are put back once.
            met = sums[top, _ANY_CARD] - sums[top, high] - sums[top, low] + twin
            beaten = sums[weaker, _ANY_CARD] - sums[weaker, high] - sums[weaker, low]
            tied = sums[level, _ANY_CARD] - sums[level, high] - sums[level, low] + twin - beaten
            if met > _NOISE * sums[top, _ANY_CARD]:
                hero[hand, MASS] += scale * met
                hero[hand, WIN] += scale * beaten
                hero[hand, TIE] += scale * tied
                hero[hand, np.uint64(CATEGORY) + category] += scale * met
                hero_by_card[high] += own[hand]
                hero_by_card[low] += own[hand]
                hero_by_card[_ANY_CARD] += own[hand]
                made[category] += scale * own[hand] * twin
        _add_made_hands(order[: count - 1], row_strengths, sums, hero_by_card, scale, made)
