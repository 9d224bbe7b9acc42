"""Hands as an opponent model sees them: one of 256 kinds, each with a strength and a promise.

Strength is minus the logarithm of the share of all hands that are better, so 0.7 is the middle and 3 the
top 5%. Promise is the size of a draw, or before the flop how well the cards work together.
"""

import numpy as np

from railbird.cards.card import ALL_RANKS, SUIT_BITS
from railbird.jit import Array, Scalar, kernel, step
from railbird.showdown.kernels.bits import count_bits
from railbird.showdown.strength import straights_in

LEVELS, DRAW_SIZES = 64, 4
KINDS = LEVELS * DRAW_SIZES
STRENGTH, PROMISE = range(2)

_STRONGEST, _CURVE, _SHARES = 7.0, 1.5, 1024
POSTFLOP_TRAITS = np.array(
    [
        np.repeat(_STRONGEST * np.linspace(0, 1, LEVELS) ** _CURVE, DRAW_SIZES),
        np.tile([0, 0.4, 1, 1.4], LEVELS),
    ]
)
_STRENGTHS = np.minimum(-np.log(1 - (np.arange(_SHARES) + 0.5) / _SHARES), _STRONGEST)
_LEVEL_OF_SHARE = np.rint((LEVELS - 1) * (_STRENGTHS / _STRONGEST) ** (1 / _CURVE)).astype(np.uint8)

_RANK_SETS = np.arange(ALL_RANKS + 1)
_STRAIGHT_OUTS = np.where(
    straights_in(_RANK_SETS) == 0,
    sum((straights_in(_RANK_SETS | 1 << rank) != 0) << rank for rank in range(13)),
    0,
).astype(np.int16)


@step
def _ranks(cards: Scalar) -> Scalar:
    cards |= cards >> 2 * SUIT_BITS
    return (cards | cards >> SUIT_BITS) & ALL_RANKS


@step
def kind_of(hole: Scalar, board: Scalar, beaten: float) -> int:
    """`beaten` is the share of all hands that it beats."""
    draw, cards = 0, hole | board
    if count_bits(board) < 5:
        draw = min(count_bits(np.int64(_STRAIGHT_OUTS[_ranks(cards)] & ~_STRAIGHT_OUTS[_ranks(board)])), 2)
        for shift in range(0, 4 * SUIT_BITS, SUIT_BITS):
            if count_bits(cards >> shift & ALL_RANKS) == 4 and hole >> shift & ALL_RANKS:
                draw = min(draw + 2, 3)
    return int(_LEVEL_OF_SHARE[min(int(beaten * _SHARES), _SHARES - 1)]) * DRAW_SIZES + draw


@kernel
def fill_kinds(board: int, masks: Array, values: Array, order: Array, kinds: Array) -> None:
    """`order` sorts the combinations by `values`, in which those that the board blocks are 0."""
    blocked, start = 0, 0
    while start < len(order):
        end = start
        while end < len(order) and values[order[end]] == values[order[start]]:
            end += 1
        if values[order[start]] == 0:
            blocked = end
        beaten = max((start + end) / 2 - blocked, 0) / (len(order) - blocked)
        for combo in order[start:end]:
            kinds[combo] = kind_of(masks[combo], board, beaten)
        start = end
