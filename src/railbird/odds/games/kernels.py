"""What the log of a game says about each player."""

import numpy as np

from railbird.cards.card import ALL_RANKS, CARD_BITS
from railbird.jit import Array, Scalar, kernel, step
from railbird.showdown.kernels.evaluator import evaluate_masks
from railbird.showdown.strength import CATEGORY_SHIFT, MAJOR_SHIFT, Category

_BITS = np.array(CARD_BITS, np.int64)
_HIGHEST_RANK = np.array([ranks.bit_length() - 1 for ranks in range(ALL_RANKS + 1)], np.int8)
# By category: how many cards play of each rank in a strength's major, and of each in its minor.
_COPIES = np.array([[0, 1], [2, 1], [2, 1], [3, 1], [1, 0], [0, 1], [3, 2], [4, 1], [1, 0], [1, 0]])


@step
def _pick_best_five(seven: Array, value: Scalar, five: Array) -> None:
    """The cards that `rank` would pick, in its order."""
    category, major = value >> CATEGORY_SHIFT, value >> MAJOR_SHIFT & ALL_RANKS
    suit = -1
    if category == Category.FLUSH or category >= Category.STRAIGHT_FLUSH:
        counts = 0
        for place in range(7):
            counts += 1 << 4 * (seven[place] & 3)
        for candidate in range(4):
            if counts >> 4 * candidate & 15 >= 5:
                suit = candidate
    first, second, copies = major, value & ALL_RANKS, _COPIES[category, 1]
    if category == Category.STRAIGHT or category >= Category.STRAIGHT_FLUSH:
        first, second, copies = 31 * major >> 1, (major == 1) << 12, 1  # a low ace comes last
    picked = 0
    for ranks, wanted in ((first, _COPIES[category, 0]), (second, copies)):
        while ranks:
            rank, left = _HIGHEST_RANK[ranks], wanted
            ranks ^= 1 << rank
            for place in range(7):
                if seven[place] >> 2 == rank and left and (suit < 0 or seven[place] & 3 == suit):
                    five[picked] = seven[place]
                    picked += 1
                    left -= 1


@kernel
def best_fives(sevens: Array, values: Array, fives: Array) -> None:
    """For each row of seven cards, its strength and its best five."""
    masks = np.zeros(len(sevens), np.int64)
    for game in range(len(sevens)):
        for place in range(7):
            masks[game] |= _BITS[sevens[game, place]]
    evaluate_masks(masks, np.int64(0), np.int64(7), np.bool_(True), values)
    for game in range(len(sevens)):
        _pick_best_five(sevens[game], np.int64(values[game]), fives[game])
