"""Each combination's bucket on each street, as the kernels want them."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Card, mask_of
from railbird.cards.combos import (
    CLASS_COMBOS,
    CLASS_SIZES,
    CLASSES,
    COMBO_CARDS,
    COMBO_CLASS,
    COMBO_MASKS,
    COMBOS,
    Floats,
)
from railbird.cards.ranking import ranked_classes
from railbird.odds.boards.reading import Board
from railbird.strategy.opponents.kernels.buckets import (
    BUCKETS,
    POSTFLOP_BUCKETS,
    POTENTIAL,
    STRENGTH,
    fill_buckets,
)
from railbird.strategy.opponents.kernels.state import PREFLOP
from railbird.table.moves import BOARD_SIZES

_HIGH, _LOW = (COMBO_CARDS[[combos[0] for combos in CLASS_COMBOS]] >> 2).T
PAIRED = _HIGH == _LOW
SUITED = CLASS_SIZES == 4
CONNECTED = np.where(PAIRED, 0, np.clip((4 - (_HIGH - _LOW)) / 3, 0, 1))
"""By class: 1 with no gap between the ranks, and 0 from three gaps on."""
LOW_CARD = _LOW / 12


class BucketedBoard(NamedTuple):
    bucket_of: NDArray[np.uint8]
    """By street and combination."""
    order: NDArray[np.int64]
    """The combinations on the last street, weakest first."""
    board: Board | None


@cache
def bucket_features() -> Floats:
    """The strength and the potential of each bucket, before the flop and after it."""
    ranked = list(ranked_classes())
    sizes, preflop = CLASS_SIZES[ranked], np.zeros((2, BUCKETS))
    preflop[STRENGTH, ranked] = -np.log((sizes.cumsum() - sizes / 2) / COMBOS)
    preflop[POTENTIAL, :CLASSES] = 0.6 * SUITED + 0.4 * CONNECTED + 0.7 * PAIRED
    return np.array([preflop, POSTFLOP_BUCKETS])


@lru_cache(maxsize=16)
def bucketed(cards: tuple[Card, ...]) -> BucketedBoard:
    if not cards:
        bucket_of = np.tile(COMBO_CLASS.astype(np.uint8), (len(BOARD_SIZES), 1))
        order = bucket_features()[PREFLOP, STRENGTH, COMBO_CLASS].argsort(kind="stable")
        return BucketedBoard(bucket_of, order, None)
    street, board = BOARD_SIZES.index(len(cards)), Board(cards)
    bucket_of = bucketed(cards[: BOARD_SIZES[street - 1]]).bucket_of.copy()
    # Distinct keys, so that every machine's sort gives one order.
    order = np.sort(board.values.astype(np.int64) << 11 | np.arange(COMBOS)) & 2047
    fill_buckets(mask_of(cards), COMBO_MASKS, board.values, order, bucket_of[street])
    return BucketedBoard(bucket_of, order, board)


def not_holding(cards: tuple[Card, ...]) -> Floats:
    """The full range, less the hands with any of these cards."""
    return _not_holding(cards).copy()


@lru_cache(maxsize=16)
def _not_holding(cards: tuple[Card, ...]) -> Floats:
    return np.asarray(COMBO_MASKS & mask_of(cards) == 0, np.float64)
