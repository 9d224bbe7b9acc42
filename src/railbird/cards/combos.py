"""The 1,326 two-card combinations and the 169 classes that they fall into.

A class's number is its place in the 13x13 grid, row by row from AA: suited hands above the
diagonal and offsuit hands below.
"""

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import CARD_BITS, DECK, RANKS, Card

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

COMBOS = 1326
CLASSES = 169
ACE = 12


def combo_index(first: int, second: int) -> int:
    high, low = (first, second) if first > second else (second, first)
    return high * (high - 1) // 2 + low


def class_index(high: int, low: int, suited: bool) -> int:
    row, column = (high, low) if suited else (low, high)
    return (ACE - row) * 13 + ACE - column


def _class_name(index: int) -> str:
    row, column = ACE - index // 13, ACE - index % 13
    if row == column:
        return RANKS[row] * 2
    return RANKS[row] + RANKS[column] + "s" if row > column else RANKS[column] + RANKS[row] + "o"


COMBO_HANDS: tuple[tuple[Card, Card], ...] = tuple((high, low) for high in DECK for low in DECK[:high])
COMBO_CARDS: Ints = np.column_stack(np.tril_indices(52, -1)).astype(np.int64)
COMBO_MASKS: Ints = np.array(CARD_BITS, np.int64)[COMBO_CARDS].sum(axis=1)
COMBO_CLASS: Ints = np.array([class_index(a >> 2, b >> 2, a & 3 == b & 3) for a, b in COMBO_HANDS], np.int64)
CLASS_NAMES = tuple(_class_name(index) for index in range(CLASSES))
CLASS_COMBOS: tuple[Ints, ...] = tuple(np.flatnonzero(index == COMBO_CLASS) for index in range(CLASSES))
CLASS_SIZES: Ints = np.bincount(COMBO_CLASS)


def combo_name(index: int) -> str:
    high, low = COMBO_HANDS[index]
    return f"{high}{low}"


def sum_by_class(values: Floats) -> Floats:
    """A figure for each combination, added up into one for each class."""
    return np.bincount(COMBO_CLASS, values, CLASSES).astype(np.float64)
