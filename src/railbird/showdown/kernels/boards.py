"""Listing the ways to complete a board, with those that must end alike listed once."""

import numpy as np

from railbird.cards.card import ALL_RANKS, SUIT_BITS
from railbird.jit import Array, Scalar, kernel, step
from railbird.showdown.kernels.bits import count_bits

RANK_GROUPS = 6188
"""The ways to pick five ranks with repeats."""
MOST_CLASSES = RANK_GROUPS + 4 * (286 * 91 + 715 * 13 + 1287)
"""Those, and for each suit three, four or five of its cards beside any other ranks."""

_TWOS = 0x0001_0001_0001_0001
_CHOOSE = np.array([[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 2, 1, 0, 0], [1, 3, 3, 1, 0], [1, 4, 6, 4, 1]])
_DIGIT = 10


@step
def _group_by_ranks(deck: int, marked: Scalar, size: int, masks: Array, ways: Array, counts: Array) -> None:
    """List the sets of up to `size` cards from `deck` that differ in their ranks.

    Row k gets `counts[k]` groups of k cards: one example of each in `masks`, and the number of sets
    like it in `ways`. That number is kept in digits of `_DIGIT` bits, where digit j counts the sets
    with j cards of the suit `marked`; it then multiplies like a polynomial.
    """
    for held in range(size + 1):
        counts[held] = 0
    masks[0, 0], ways[0, 0], counts[0] = 0, 1, 1
    for rank in range(13):
        copies = deck & _TWOS << rank
        special, ordinary = count_bits(copies & marked), count_bits(copies & ~marked)
        for held in range(size, 0, -1):
            left = copies
            for taken in range(1, min(held, special + ordinary) + 1):
                left &= left - 1
                factor = _CHOOSE[ordinary, taken] + (special * _CHOOSE[ordinary, taken - 1] << _DIGIT)
                into_masks, into_ways = masks[held, counts[held] :], ways[held, counts[held] :]
                from_masks, from_ways = masks[held - taken], ways[held - taken]
                for group in range(counts[held - taken]):
                    into_masks[group] = from_masks[group] | copies ^ left
                    into_ways[group] = from_ways[group] * factor
                counts[held] += counts[held - taken]


@step
def runout_classes(
    board: int, deck: int, holes: Array, masks: Array, weights: Array, scratch: Array, counts: Array
) -> tuple[int, int]:
    """Complete `board` from `deck` against known hands: an example and a count for each class.

    Returns (plain, total). On the first `plain` classes nobody has a flush, so only ranks matter and
    the examples' suits must be ignored. The rest have enough of one suit for somebody; there the
    cards of that suit matter, and only the ranks of the others.
    """
    missing = 5 - count_bits(board)
    if missing == 0:
        masks[0], weights[0] = 0, 1
        return 0, 1
    if missing == 1:
        cards = count_bits(deck)
        for card in range(cards):
            masks[card], weights[card] = deck & -deck, 1
            deck &= deck - 1
        return 0, cards

    groups, ways, suited, no_suit = scratch[0], scratch[1], scratch[2], np.int64(0)
    _group_by_ranks(deck, no_suit, missing, groups, ways, counts[0])
    plain = total = counts[0, missing]
    for group in range(plain):
        masks[group], weights[group] = groups[missing, group], ways[missing, group]
    for shift in range(0, 4 * SUIT_BITS, SUIT_BITS):
        suit, held = ALL_RANKS << shift, 0
        for player in range(len(holes)):
            held = max(held, count_bits((holes[player] | board) & suit))
        needed = max(5 - held, 0)
        if needed > missing:
            continue
        _group_by_ranks(deck, suit, missing, groups, ways, counts[0])
        for size in range(needed, missing + 1):
            for group in range(plain):
                weights[group] -= np.float32(ways[missing, group] >> _DIGIT * size & (1 << _DIGIT) - 1)
        _group_by_ranks(deck & suit, no_suit, missing, suited, ways, counts[1])
        _group_by_ranks(deck & ~suit, no_suit, missing - needed, groups, ways, counts[0])
        for size in range(needed, missing + 1):
            for other in range(counts[0, missing - size]):
                others, weight = groups[missing - size, other], np.float32(ways[missing - size, other])
                into_masks, into_weights, from_masks = masks[total:], weights[total:], suited[size]
                for group in range(counts[1, size]):
                    into_masks[group], into_weights[group] = from_masks[group] | others, weight
                total += counts[1, size]
    return plain, total


@kernel
def distinct_runouts(deck: Array, size: int, masks: Array, copies: Array) -> int:
    """List the sets of `size` cards that no renaming of suits makes smaller, and return how many.

    Row g of `deck` holds each card's bit under renaming g; row 0 renames nothing. `copies` gets the
    number of sets that each one stands for.
    """
    renamings, cards = deck.shape
    picks = np.empty(size, np.int64)
    for place in range(size):
        picks[place] = place
    found = 0
    while True:
        own, unchanged = 0, 0
        for renaming in range(renamings):
            mask = 0
            for place in range(size):
                mask |= deck[renaming, picks[place]]
            if renaming == 0:
                own = mask
            if mask < own:
                break
            unchanged += mask == own
        else:
            masks[found], copies[found] = own, renamings // unchanged
            found += 1
        place = size - 1
        while place >= 0 and picks[place] == cards - size + place:
            place -= 1
        if place < 0:
            return found
        picks[place] += 1
        for later in range(place + 1, size):
            picks[later] = picks[later - 1] + 1
