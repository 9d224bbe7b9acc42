"""Strengths of many hands."""

import numpy as np

from railbird.cards.card import ALL_RANKS
from railbird.jit import Array, Scalar, kernel, step
from railbird.showdown.kernels.bits import count_bits, load_word
from railbird.showdown.kernels.lanes import WIDTH, rank_many, rank_one

BLOCK = 512
"""Hands worked on together: enough to fill the vectors, few enough to stay in the fastest cache."""

_EACH_BYTE = 0x01010101010101


@step
def evaluate_masks(masks: Array, shared: Scalar, cards: Scalar, suited: Scalar, out: Array) -> None:
    """Set `out[i]` to the strength of the `cards` cards in `masks[i] | shared`.

    With `suited` false nobody makes a flush. Overlapping cards give a meaningless but harmless value.
    """
    count, sixth, seventh, flushable = len(masks), int(cards > 5), int(cards > 6), ALL_RANKS * suited
    if count < WIDTH:
        for at in range(count):
            rank_one(masks, out, at, shared, sixth, seventh, flushable)
    else:
        for at in range(0, count, WIDTH):
            rank_many(masks, out, min(at, count - WIDTH), shared, sixth, seventh, flushable)


@step
def _pack(cards: Array, width: int, masks: Array) -> bool:
    """Turn rows of cards into masks. True if some row is not distinct, real cards."""
    # The last rows are read byte by byte: a whole word there could run past the array.
    whole = min(len(masks), (len(cards) - 8) // width + 1)
    for row in range(whole):
        masks[row] = load_word(cards, row * width)
    for row in range(max(whole, 0), len(masks)):
        masks[row] = 0
        for column in range(width):
            masks[row] |= np.int64(cards[row * width + column]) << 8 * column
    in_row, sixth, seventh = (1 << 8 * width) - 1, int(width > 5), int(width > 6)
    faults = 0
    for row in range(len(masks)):
        word = masks[row] & in_row
        # All of a row's bytes at once: each card's place in a mask, and whether any is above 51.
        places = (word & 3 * _EACH_BYTE) << 4 | word >> 2 & 15 * _EACH_BYTE
        mask = sixth << (places >> 40 & 63) | seventh << (places >> 48)
        for column in range(5):
            mask |= 1 << (places >> 8 * column & 63)
        masks[row] = mask
        faults |= (word | word + 12 * _EACH_BYTE) & 0xC0 * _EACH_BYTE | count_bits(mask) ^ width
    return faults != 0


@kernel
def evaluate_rows(cards: Array, width: int, out: Array) -> int:
    """Rank consecutive rows of `width` cards. Returns the first row that is no hand, or -1."""
    masks = np.empty(BLOCK, np.int64)
    for start in range(0, len(out), BLOCK):
        count = min(BLOCK, len(out) - start)
        if _pack(cards[start * width :], width, masks[:count]):
            for row in range(start, start + count):
                if _pack(cards[row * width :], width, masks[:1]):
                    return row
        evaluate_masks(masks[:count], np.int64(0), width, np.bool_(True), out[start:])
    return -1
