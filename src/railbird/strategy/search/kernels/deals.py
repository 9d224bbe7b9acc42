"""The deals that a search looks at: a hand from each opponent's range, and the cards to come.

There are LAYERS deals for each of RUN_OUTS endings of the board. Every unseen card is the next one twice, and
each ending meets hands from all through each range, so that few deals go a long way.
"""

import math

import numpy as np

from railbird.cards.card import CARD_BITS
from railbird.cards.combos import COMBO_CLASS, COMBO_MASKS, COMBOS
from railbird.jit import Array, Scalar, kernel, step
from railbird.showdown.kernels.bits import count_bits
from railbird.showdown.kernels.evaluator import evaluate_masks
from railbird.showdown.kernels.shuffle import next_fraction
from railbird.strategy.opponents.kernels import habits as model
from railbird.strategy.opponents.kernels.kinds import (
    DRAW_SIZES,
    KINDS,
    POSTFLOP_TRAITS,
    PROMISE,
    STRENGTH,
    kind_of,
)
from railbird.strategy.opponents.kernels.state import RIVER

RUN_OUTS, LAYERS = 96, 8
DEALS = RUN_OUTS * LAYERS
FOR_VALUE, FOR_BLUFF, FOR_CALL = range(3)
"""A hand's part in each chance. With the situation's part, one product and one division give the chance."""
MIDDLE, WIDEST = 2.5, 40.0
"""Strengths are taken from the middle and exponents are bounded, so that both parts fit 32 bits."""

_GROUP_STRENGTHS = (0.55, 1.1, 1.6, 2.2, 3.0)
GROUPS = len(_GROUP_STRENGTHS) + 2
"""On a later street the advisor plans alike for all its hands of one group: a band of strength, or a draw."""
_BAND = np.searchsorted(_GROUP_STRENGTHS, POSTFLOP_TRAITS[STRENGTH])
_GROUP_OF_KIND = np.where((_BAND < 2) & (np.arange(KINDS) % DRAW_SIZES >= 2), GROUPS - 1, _BAND)

BLUFFINESS = np.array([1, 1, 0.7, 0.3, 0, 0, 0.5], np.float32)
"""How far a raise by each group counts as a bluff."""

_YARDSTICKS = 128
"""Hands against which strength on a later board is measured."""
_CARD_BITS = np.array(CARD_BITS, np.int64)
_LOSES = 1e9


@step
def bounded_exp(x: float) -> float:
    return math.exp(min(max(x, -WIDEST), WIDEST))


@step
def _shuffle(items: Array, random: Array) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = int(next_fraction(random, 0) * (last + 1))
        items[last], items[other] = items[other], items[last]


@step
def _spaced(weights: Array, order: Array, random: Array, out: Array) -> None:
    """Combinations at even steps through a range, weakest first."""
    total = 0.0
    for combo in order:
        total += weights[combo]
    gap, taken = total / len(out), 0
    reached = -next_fraction(random, 0) * gap
    for combo in order:
        reached += weights[combo]
        while reached > taken * gap and taken < len(out):
            out[taken] = combo
            taken += 1
    for rest in range(taken, len(out)):
        out[rest] = out[taken - 1]


@step
def _parts(habits: Array, traits: Array, out: Array) -> None:
    for_value, for_call = math.exp(habits[model.VALUE_SHARPNESS]), math.exp(habits[model.CALL_SHARPNESS])
    for kind in range(KINDS):
        strength, promise = traits[STRENGTH, kind], traits[PROMISE, kind]
        bluff = habits[model.BLUFF_STRENGTH] * min(strength, model.BLUFFS_FADE)
        out[FOR_VALUE, kind] = bounded_exp(
            for_value * (MIDDLE - strength - habits[model.VALUE_PROMISE] * promise)
        )
        out[FOR_BLUFF, kind] = bounded_exp(-bluff - habits[model.BLUFF_PROMISE] * promise)
        out[FOR_CALL, kind] = bounded_exp(
            for_call * (MIDDLE - strength - habits[model.CALL_PROMISE] * promise)
        )


@step
def _beaten(value: Scalar, yardsticks: Array, usable: Scalar) -> float:
    """Blocked yardsticks are above every value."""
    below = np.int32(0)
    for at in range(_YARDSTICKS):
        below = np.int32(below + np.int32(yardsticks[at] < value) + np.int32(yardsticks[at] <= value))
    return float((below + 0.5) / (2 * usable + 1))


@kernel
def deal(
    hole: int,
    own_kind: int,
    board: int,
    street: int,
    ranges: Array,
    habits: Array,
    order: Array,
    kinds: Array,
    traits: Array,
    class_equities: Array,
    random: Array,
    possible: Array,
    odds: Array,
    parts: Array,
    groups: Array,
) -> None:
    """Fill in the last four, for the opponents that have a row in `ranges`.

    `possible` is each deal's weight, and `odds` the odds against beating each opponent in it. `parts` is by
    opponent, street and chance; `groups` by street and run-out. Opponents may hold each other's cards.
    """
    opponents = len(ranges)
    combos, sample = np.empty((opponents, DEALS), np.int64), np.empty(DEALS, np.int64)
    tables = np.empty((opponents, 3, KINDS), np.float32)
    for opponent in range(opponents):
        _spaced(ranges[opponent], order, random, sample)
        for layer in range(LAYERS):
            _shuffle(sample[layer * RUN_OUTS : (layer + 1) * RUN_OUTS], random)
        for run_out in range(RUN_OUTS):
            turn = int(next_fraction(random, 0) * LAYERS)
            for layer in range(LAYERS):
                combos[opponent, (layer + turn) % LAYERS * RUN_OUTS + run_out] = sample[
                    layer * RUN_OUTS + run_out
                ]
        _parts(habits[opponent], traits, tables[opponent])
        for at in range(DEALS):
            for part in range(3):
                parts[opponent, street, part, at] = tables[opponent, part, kinds[combos[opponent, at]]]
    possible[:], groups[:] = 1, _GROUP_OF_KIND[own_kind]
    if street == 0:
        groups[:] = 0 if traits[STRENGTH, own_kind] < _GROUP_STRENGTHS[-1] else GROUPS - 2
        for opponent in range(opponents):
            for at in range(DEALS):
                odds[opponent, at] = 1 / class_equities[COMBO_CLASS[combos[opponent, at]]] - 1
        return

    unseen, left = np.empty(52, np.int64), 0
    for card in _CARD_BITS:
        if not card & (hole | board):
            unseen[left] = card
            left += 1
    _shuffle(unseen[:left], random)
    open_combos = np.empty(COMBOS)
    for combo in range(COMBOS):
        open_combos[combo] = COMBO_MASKS[combo] & board == 0
    _spaced(open_combos, order, random, sample[:_YARDSTICKS])
    own = _YARDSTICKS
    masks, values = (
        np.empty(own + 1 + opponents * LAYERS, np.int64),
        np.empty(own + 1 + opponents * LAYERS, np.int32),
    )
    for at in range(own):
        masks[at] = COMBO_MASKS[sample[at]]
    masks[own] = hole
    for run_out in range(RUN_OUTS):
        for opponent in range(opponents):
            for layer in range(LAYERS):
                masks[own + 1 + opponent * LAYERS + layer] = COMBO_MASKS[
                    combos[opponent, layer * RUN_OUTS + run_out]
                ]
        cards = board
        for later in range(min(street + 1, RIVER), RIVER + 1):
            if later > street:
                cards |= unseen[(run_out + (later - street - 1) * (1 + run_out // left)) % left]
            evaluate_masks(masks, cards, count_bits(cards) + 2, np.bool_(True), values)
            if later == street:
                break
            usable = own
            for at in range(own):
                if masks[at] & cards:
                    values[at] = np.iinfo(np.int32).max
                    usable -= 1
            groups[later, run_out] = _GROUP_OF_KIND[
                kind_of(hole, cards, _beaten(values[own], values, usable))
            ]
            for at in range(own + 1, len(masks)):
                opponent, layer = divmod(at - own - 1, LAYERS)
                kind = kind_of(masks[at], cards, _beaten(values[at], values, usable))
                for part in range(3):
                    parts[opponent, later, part, layer * RUN_OUTS + run_out] = tables[opponent, part, kind]
        for at in range(own + 1, len(masks)):
            opponent, layer = divmod(at - own - 1, LAYERS)
            place = layer * RUN_OUTS + run_out
            odds[opponent, place] = _LOSES if values[at] > values[own] else values[at] == values[own]
            if masks[at] & cards or (street < RIVER and run_out >= 2 * left):
                possible[place] = 0
