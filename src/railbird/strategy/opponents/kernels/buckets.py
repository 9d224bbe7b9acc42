"""Card abstraction: the opponent model sees a hand as one of 256 buckets, each with a strength and a potential.

    strength = -log(the share of all hands that are better)

So 0.7 is the middle and 3 is the top 5%. After the flop there are 64 levels of strength, and the potential is one
of four sizes of draw. Before the flop each of the 169 classes is a bucket, and its potential says how well the two
cards work together.
"""

import numpy as np

from railbird.cards.card import ALL_RANKS, SUIT_BITS
from railbird.jit import Array, Scalar, kernel, step
from railbird.showdown.kernels.bits import count_bits
from railbird.showdown.strength import straights_in

LEVELS, DRAW_SIZES = 64, 4
BUCKETS = LEVELS * DRAW_SIZES
STRENGTH, POTENTIAL = range(2)

_STRONGEST, _CURVE, _SHARES = 7.0, 1.5, 1024
POSTFLOP_BUCKETS = np.array(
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
def bucket_for(hole: Scalar, board: Scalar, beaten: float) -> int:
    """`beaten` is the share of all hands that it beats."""
    draw, cards = 0, hole | board
    if count_bits(board) < 5:
        draw = min(count_bits(np.int64(_STRAIGHT_OUTS[_ranks(cards)] & ~_STRAIGHT_OUTS[_ranks(board)])), 2)
        for shift in range(0, 4 * SUIT_BITS, SUIT_BITS):
            if count_bits(cards >> shift & ALL_RANKS) == 4 and hole >> shift & ALL_RANKS:
                draw = min(draw + 2, 3)
    return int(_LEVEL_OF_SHARE[min(int(beaten * _SHARES), _SHARES - 1)]) * DRAW_SIZES + draw


@kernel
def fill_buckets(board: int, masks: Array, values: Array, order: Array, bucket_of: Array) -> None:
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
            bucket_of[combo] = bucket_for(masks[combo], board, beaten)
        start = end
