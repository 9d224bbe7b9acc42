"""`Range`: a weight from 0 to 1 for each of the 1,326 two-card combinations."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from railbird.cards.card import Card, CardsLike, cards_text, mask_of, parse_cards
from railbird.cards.combos import (
    CLASS_SIZES,
    COMBO_HANDS,
    COMBO_MASKS,
    COMBOS,
    Floats,
    combo_index,
    sum_by_class,
)
from railbird.cards.grid import grid_svg, grid_text
from railbird.cards.notation import parse_range
from railbird.cards.shortest import shortest_text
from railbird.errors import InputError

_parse_once = lru_cache(maxsize=256)(parse_range)


class Range:
    """An immutable, weighted set of hands, made from range notation or from two cards.

    >>> Range("aks, qq+")
    Range('QQ+, AKs')
    """

    def __init__(self, hands: "RangeLike" = "") -> None:
        notes: tuple[str, ...] = ()
        if isinstance(hands, Range):
            weights, notes = hands.weights, hands.notes
        elif isinstance(hands, str):
            weights, notes, _ = _parse_once(hands)
        else:
            weights = np.zeros(COMBOS)
            weights[_index(hands)] = 1.0
        weights.setflags(write=False)
        self._weights: Floats = weights
        self._notes: tuple[str, ...] = notes

    @classmethod
    def from_weights(cls, weights: ArrayLike) -> "Range":
        """A range from 1,326 weights, in the order of `Range.weights`."""
        try:
            array = np.asarray(weights, np.float64) + 0.0  # a copy, and with no negative zero
        except (TypeError, ValueError):
            array = np.empty(0)
        if array.shape != (COMBOS,) or not ((array >= 0) & (array <= 1)).all():
            raise InputError(f"a range needs {COMBOS:,} weights, each from 0 to 1")
        array.setflags(write=False)
        made = cls.__new__(cls)
        made._weights, made._notes = array, ()
        return made

    @property
    def weights(self) -> Floats:
        """Read-only; the hand of cards a > b is at a * (a - 1) // 2 + b."""
        return self._weights

    @property
    def notes(self) -> tuple[str, ...]:
        """How anything that tools disagree on was read, such as `T9s+` or `15%`."""
        return self._notes

    @cached_property
    def combos(self) -> int:
        """How many combinations have any weight."""
        return int(np.count_nonzero(self._weights))

    @property
    def weighted_combos(self) -> float:
        return float(self._weights.sum())

    def weight(self, hand: CardsLike) -> float:
        """The weight of two exact cards."""
        return float(self._weights[_index(hand)])

    def without(self, cards: CardsLike) -> "Range":
        """What is left once these cards are seen elsewhere."""
        return Range.from_weights(self._weights * (COMBO_MASKS & mask_of(parse_cards(cards)) == 0))

    def grid(self) -> str:
        """The 13x13 grid as text."""
        return grid_text(class_shares(self))

    def __or__(self, other: "RangeLike") -> "Range":
        """Union: the larger weight."""
        return Range.from_weights(np.maximum(self._weights, Range(other).weights))

    def __and__(self, other: "RangeLike") -> "Range":
        """Intersection: the smaller weight."""
        return Range.from_weights(np.minimum(self._weights, Range(other).weights))

    def __mul__(self, other: "RangeLike") -> "Range":
        """Product: what is left of a range once it takes an action with the other's weights as its chances."""
        return Range.from_weights(self._weights * Range(other).weights)

    def __sub__(self, other: "RangeLike") -> "Range":
        """Difference: what weight is left, if any."""
        taken = Range(other).weights
        # Rounded, so that 0.3 less 0.1 prints as 0.2.
        left = np.maximum(self._weights - taken, 0).round(12)
        return Range.from_weights(np.where(taken > 0, left, self._weights))

    def __contains__(self, hand: CardsLike) -> bool:
        return self.weight(hand) > 0

    def __iter__(self) -> Iterator[tuple[Card, Card]]:
        return (COMBO_HANDS[index] for index in np.flatnonzero(self._weights)[::-1])

    def __len__(self) -> int:
        return self.combos

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self._weights, other.weights)

    def __hash__(self) -> int:
        return hash(self._weights.tobytes())

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._weights.setflags(write=False)

    @cached_property
    def _text(self) -> str:
        return shortest_text(self._weights)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Range({self._text!r})"

    def _repr_svg_(self) -> str:
        return grid_svg(class_shares(self))


RangeLike = Range | CardsLike


def class_shares(hands: Range) -> Floats:
    """How much of each of the 169 classes a range holds, from 0 to 1."""
    return sum_by_class(hands.weights) / CLASS_SIZES


def _index(hand: CardsLike) -> int:
    cards = parse_cards(hand)
    if len(cards) != 2:
        raise InputError(f"a hand is two cards, not {len(cards)}: {cards_text(cards, ' ')}")
    return combo_index(*cards)
