"""Suit symmetry: no suit outranks another, so renaming the suits turns a question into one with the same answer."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, permutations

import numpy as np

from railbird.cards.card import ALL_RANKS, CARD_BITS, SUIT_BITS
from railbird.cards.combos import COMBO_CARDS, Floats, Ints

SUIT_ORDERS = tuple(permutations(range(4)))
"""The 24 renamings, the first of which changes nothing. Suit s becomes order[s]."""


@cache
def renamed_cards() -> Ints:
    """For each of `SUIT_ORDERS`, what each card becomes."""
    cards = np.arange(52)
    return np.asarray((cards & ~3) + np.array(SUIT_ORDERS)[:, cards & 3], np.int64)


@cache
def renamed_combos() -> Ints:
    """For each of `SUIT_ORDERS`, what each combination becomes."""
    cards = renamed_cards()[:, COMBO_CARDS]
    high, low = cards.max(axis=2), cards.min(axis=2)
    return np.asarray(high * (high - 1) // 2 + low, np.int64)


def rename_suits(mask: int, order: tuple[int, ...]) -> int:
    return sum((mask >> SUIT_BITS * suit & ALL_RANKS) << SUIT_BITS * order[suit] for suit in range(4))


def symmetries(masks: Iterable[int], weights: Iterable[Floats]) -> list[int]:
    """The renamings, as places in `SUIT_ORDERS`, that leave these sets of cards and these ranges as they are."""
    masks, weights = list(masks), list(weights)
    return [
        index
        for index, order in enumerate(SUIT_ORDERS)
        if all(rename_suits(mask, order) == mask for mask in masks)
        and all(np.array_equal(row[renamed_combos()[index]], row) for row in weights)
    ]


@cache
def distinct_flops() -> Ints:
    """The 1,755 flops whose suits, as sets of ranks, are in falling order. They are sorted."""
    flops = np.array(list(combinations(CARD_BITS, 3))).sum(axis=1)
    suits = flops[:, None] >> SUIT_BITS * np.arange(4) & ALL_RANKS
    return np.sort(flops[(np.diff(suits) <= 0).all(axis=1)])
