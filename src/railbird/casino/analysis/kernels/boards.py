"""How every hand fares against the dealer on every board, with suits told apart only where they matter.

At most one suit can make a flush on a board. So a card is one of 26 kinds: its rank, plus 13 if it is
of that suit. A board is its ranks and which of them are of that suit, and a hand is a pair of kinds.
"""

import numpy as np

from railbird.jit import Array, Scalar, kernel, step
from railbird.showdown.kernels.bits import count_bits
from railbird.showdown.kernels.evaluator import evaluate_masks
from railbird.showdown.strength import CATEGORY_SHIFT

KINDS = 26
HANDS = KINDS * (KINDS + 1) // 2
COUNT_BITS = 10
"""A result holds three counts of dealer's hands, lowest bits first: not qualifying, beaten, tied."""

HIGH, LOW = (np.ascontiguousarray(kinds) for kinds in np.tril_indices(KINDS))
_HAND_BITS = 9
_IN_EACH_SUIT = 0x0001000100010001


@step
def hand_index(one: Scalar, other: Scalar) -> Scalar:
    high, low = max(one, other), min(one, other)
    return (high * (high + 1) >> 1) + low


@step
def with_rank(ranks: Scalar, rank: Scalar) -> Scalar:
    """Ranks are kept as cards, each in the first suit that is free. This adds one."""
    return ranks | (ranks & _IN_EACH_SUIT << rank) << 16 | 1 << rank


@step
def copies_of(cards: Scalar, rank: Scalar) -> Scalar:
    return count_bits(cards & _IN_EACH_SUIT << rank)


@kernel
def rank_hands(ranks: Array, suited: Array, out: Array) -> None:
    """For each board and hand, its strength and then its index, ready to be sorted."""
    cards, flushes = np.empty(HANDS, np.int64), np.empty(HANDS, np.int64)
    plain, flush = np.empty(HANDS, np.int32), np.empty(HANDS, np.int32)
    for board in range(len(ranks)):
        for hand in range(HANDS):
            high, low = HIGH[hand], LOW[hand]
            cards[hand] = with_rank(with_rank(ranks[board], high % 13), low % 13)
            flushes[hand] = suited[board] | (1 << high | 1 << low) >> 13
        evaluate_masks(cards, np.int64(0), np.int64(7), np.bool_(False), plain)
        evaluate_masks(flushes, np.int64(0), np.int64(7), np.bool_(True), flush)
        for hand in range(HANDS):
            strength = max(plain[hand], flush[hand] if count_bits(flushes[hand]) >= 5 else 0)
            out[board, hand] = np.int64(strength) << _HAND_BITS | hand


@step
def _count_in(hand: Scalar, left: Array, holding: Array) -> Scalar:
    """Add a hand's combinations to those holding one given card of each kind, and return how many it has."""
    high, low = HIGH[hand], LOW[hand]
    if high == low:
        holding[high] += max(left[high] - 1, 0)
        return left[high] * (left[high] - 1) >> 1
    holding[high] += left[low]
    holding[low] += left[high]
    return left[high] * left[low]


@kernel
def sweep_hands(
    ranks: Array, suited: Array, ordered: Array, qualifying: Scalar, results: Array, categories: Array
) -> None:
    """Go up each board's sorted hands, counting the dealer's below, less those that share a card."""
    left, failing, passed = np.empty(KINDS, np.int64), np.empty(KINDS, np.int64), np.empty(KINDS, np.int64)
    hands, strengths = np.empty(HANDS, np.int64), np.empty(HANDS, np.int64)
    for board in range(len(ranks)):
        for rank in range(13):
            left[13 + rank] = suited[board] != 0 and suited[board] >> rank & 1 == 0
            left[rank] = 4 - copies_of(ranks[board], rank) - left[13 + rank]
            failing[rank] = failing[13 + rank] = passed[rank] = passed[13 + rank] = 0
        live = 0
        for entry in ordered[board]:
            hand = entry & (1 << _HAND_BITS) - 1
            hands[live], strengths[live] = hand, entry >> _HAND_BITS
            live += left[HIGH[hand]] * (left[LOW[hand]] - (HIGH[hand] == LOW[hand])) > 0

        start = all_failing = all_passed = 0
        while start < live and strengths[start] < qualifying:
            all_failing += _count_in(hands[start], left, failing)
            start += 1
        for at in range(live):
            # The hand's own combination holds both its cards, so it is taken off twice.
            hand = hands[at]
            results[board, hand] = all_failing - failing[HIGH[hand]] - failing[LOW[hand]] + (at < start)
            categories[board, hand] = strengths[at] >> CATEGORY_SHIFT
        while start < live:
            end = start
            while end < live and strengths[end] == strengths[start]:
                hand = hands[end]
                results[board, hand] |= all_passed - passed[HIGH[hand]] - passed[LOW[hand]] << COUNT_BITS
                end += 1
            for at in range(start, end):
                all_passed += _count_in(hands[at], left, passed)
            for at in range(start, end):
                hand = hands[at]
                not_higher = all_passed - passed[HIGH[hand]] - passed[LOW[hand]] + 1
                results[board, hand] |= not_higher - (results[board, hand] >> COUNT_BITS) << 2 * COUNT_BITS
            start = end
