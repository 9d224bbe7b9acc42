"""The ways to choose between calling and folding: the best, two that a person can learn, and none."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from railbird.cards.combos import Ints
from railbird.casino.analysis.games import Flags, call_gains, least_gains
from railbird.casino.analysis.payoffs import Stakes
from railbird.casino.analysis.shapes import Shapes
from railbird.casino.analysis.solver import Spots
from railbird.casino.rules import Rules
from railbird.errors import InputError

STRATEGIES = ("best", "points", "basic", "blind")
POINTS_TO_CALL = 25
_LEAST_HIGH_CARD = 10

ALWAYS = (
    "Call with a pair that uses a hole card, three of a kind or better, four cards of a suit, "
    "or a straight draw that two ranks fill."
)
SIDE_BETS = "Call, too, whenever a fold would forfeit a side bet that has won."
BASIC = "call with an inside straight draw or a hole card of ten or higher."
POINTS = f"Otherwise count points, and call with {POINTS_TO_CALL} or more."


class Item(NamedTuple):
    """A line of the count."""

    points: int
    text: str
    times: Callable[[Shapes], NDArray[Any]]


# Fitted to the exact worth of every spot under the standard rules. Twos and threes matter because
# a dealer who pairs them does not qualify.
ITEMS = (
    Item(3, "times your higher card (J 11, Q 12, K 13, A 14)", lambda spot: spot.high_card),
    Item(14, "an inside straight draw", lambda spot: spot.inside_draw),
    Item(4, "three of a suit, using a hole card", lambda spot: spot.three_suited),
    Item(1, "each straight that holds both your cards and a flop card", lambda spot: spot.own_straights),
    Item(-3, "each straight that holds the whole of an unpaired flop", lambda spot: spot.flop_straights),
    Item(-2, "a flop of two suits", lambda spot: spot.flop_suited == 2),
    Item(-11, "a flop of one suit", lambda spot: spot.flop_suited == 3),
    Item(-2, "each flop card from 4 to 9", lambda spot: spot.middle_cards),
    Item(-1, "each rank on the flop above your lower card", lambda spot: spot.ranks_above),
    Item(2, "each 2 or 3 on an unpaired flop, less each that you hold", lambda spot: spot.small_cards),
    Item(6, "a pair of 2s or 3s on the flop", lambda spot: spot.small_pair),
)


def always_calls(shapes: Shapes) -> Flags:
    calls: Flags = shapes.made | shapes.strong_draw
    return calls


def item_points(shapes: Shapes) -> Ints:
    """A row for each of `ITEMS`."""
    return np.array([item.points * item.times(shapes) for item in ITEMS], np.int64)


def calls_by_points(shapes: Shapes) -> Flags:
    calls: Flags = always_calls(shapes) | (item_points(shapes).sum(axis=0) >= POINTS_TO_CALL)
    return calls


def _calls_by_basic(shapes: Shapes) -> Flags:
    calls: Flags = always_calls(shapes) | shapes.inside_draw | (shapes.high_card >= _LEAST_HIGH_CARD)
    return calls


def chooser(strategy: str, rules: Rules, stakes: Stakes) -> Callable[[Spots], Flags]:
    """The function that says where a strategy calls."""
    if strategy not in STRATEGIES:
        raise InputError(f"there is no strategy {strategy!r}: expected {', '.join(STRATEGIES)}")
    least = least_gains(rules, stakes)
    if strategy == "best":
        return lambda spots: call_gains(spots, rules) >= least[spots.side]
    if strategy == "blind":
        return lambda spots: np.ones(len(spots.side), np.bool_)
    learnt = calls_by_points if strategy == "points" else _calls_by_basic
    return lambda spots: learnt(Shapes(spots.hole, spots.flop, spots.strength)) | (least[spots.side] < 0)
