"""What a player can see at a glance in hole cards and a flop, for many spots at once."""

from functools import cache

import numpy as np

from railbird.cards.card import ALL_RANKS, SUIT_BITS
from railbird.cards.combos import Ints
from railbird.showdown.strength import CATEGORY_SHIFT, Category, straights_in

_TWO_AND_THREE, _FOUR_TO_NINE = 0b11, 0b11111100
_WHEEL = 0b1000000001111


def _count(bits: Ints) -> Ints:
    return np.bitwise_count(bits).astype(np.int64)


@cache
def _straight_tables() -> tuple[Ints, Ints]:
    """By set of ranks: the straights that hold at least 0, 1, 2 and 3 of them, and the ranks that fill one."""
    ranks = np.arange(ALL_RANKS + 1)
    held = _count(ranks[:, None] & np.array([_WHEEL, *(0b11111 << low for low in range(9))]))
    holding = np.array([(held >= least) @ (1 << np.arange(10)) for least in range(4)])
    return holding, np.sum([straights_in(ranks | 1 << rank) != 0 for rank in range(13)], axis=0)


class Shapes:
    """Each attribute has an entry for each spot. Counts of straights are out of the ten, five-high to ace-high."""

    def __init__(self, hole: Ints, flop: Ints, strength: np.ndarray) -> None:
        shifts = SUIT_BITS * np.arange(4)[:, None]
        hole_suits, flop_suits = hole >> shifts & ALL_RANKS, flop >> shifts & ALL_RANKS
        ours, theirs = np.bitwise_or.reduce(hole_suits), np.bitwise_or.reduce(flop_suits)
        holding, filling = _straight_tables()
        suited = (np.bitwise_count(hole_suits | flop_suits) * (hole_suits != 0)).max(axis=0)
        straight_ranks, unpaired = filling[ours | theirs], _count(theirs) == 3
        lowest = ours & -ours

        self.made = (ours == lowest) | (ours & theirs != 0) | (strength >> CATEGORY_SHIFT > Category.TWO_PAIR)
        """A pair that uses a hole card, or three of a kind or better."""
        self.strong_draw = (suited >= 4) | (straight_ranks >= 2)
        self.inside_draw = straight_ranks == 1
        self.three_suited = suited == 3
        self.high_card = np.frexp(ours)[1] + 1
        self.own_straights = _count(holding[2, ours] & holding[1, theirs])
        self.flop_straights = _count(holding[3, theirs])
        self.flop_suited = np.bitwise_count(flop_suits).max(axis=0)
        self.ranks_above = _count(theirs & -(lowest << 1))
        self.middle_cards = _count(flop_suits & _FOUR_TO_NINE).sum(axis=0)
        self.small_cards = (_count(theirs & _TWO_AND_THREE) - _count(ours & _TWO_AND_THREE)) * unpaired
        """On an unpaired flop, its twos and threes less the player's."""
        self.small_pair = _count(flop_suits & _TWO_AND_THREE).sum(axis=0) > _count(theirs & _TWO_AND_THREE)
