"""Every hand on a flop: how its completions end, summed from the results of `boards`."""

import numpy as np

from railbird.cards.card import ALL_RANKS, SUIT_BITS
from railbird.cards.combos import COMBO_CARDS, COMBO_MASKS, COMBOS
from railbird.casino.analysis.kernels.boards import COUNT_BITS, HANDS, HIGH, LOW, copies_of, hand_index
from railbird.casino.analysis.kernels.columns import CATEGORIES, COMPLETIONS, FOLD, LOSS, NO_QUALIFY, TIE, WIN
from railbird.jit import Array, Scalar, kernel, step
from railbird.showdown.kernels.bits import count_bits
from railbird.showdown.kernels.evaluator import evaluate_masks

RANK_KEYS = 5 ** np.arange(13, dtype=np.int64) << 13
"""A board's key is the sum of these for its cards, plus the ranks of its flush suit."""

_COUNT = (1 << COUNT_BITS) - 1
_SUM_BITS = 21  # enough for every completion, and three fit a word
_SUM = (1 << _SUM_BITS) - 1
_FLOP_SUITS = 3
_PLAIN_HANDS = 13 * 14 // 2  # those with no card of the flush suit, which come first
_TOP, _BOTTOM = np.maximum(HIGH % 13, LOW % 13), np.minimum(HIGH % 13, LOW % 13)
_PLAIN = (_TOP * (_TOP + 1) // 2 + _BOTTOM).astype(np.uint8)


@step
def in_suit(cards: Scalar, suit: Scalar) -> Scalar:
    return cards >> SUIT_BITS * suit & ALL_RANKS


@step
def _like_spots(flop: Scalar, hole: Scalar) -> int:
    """How many spots renaming suits makes of this one; 0 unless its suits are in falling order."""
    symmetries = run = 1
    before = in_suit(flop, 0) << 13 | in_suit(hole, 0)
    for suit in range(1, 4):
        cards = in_suit(flop, suit) << 13 | in_suit(hole, suit)
        if cards > before:
            return 0
        run = run + 1 if cards == before else 1
        symmetries, before = symmetries * run, cards
    return 24 // symmetries


@step
def _find(keys: Array, key: Scalar) -> int:
    low, size = 0, len(keys)
    while size > 1:
        half = size >> 1
        low, size = low + half * (keys[low + half] <= key), size - half
    return low


@step
def _count_unseen(flop: Scalar, suit: Scalar, inside: Array, outside: Array) -> None:
    """For each rank and hand, the cards still to be dealt in the suit, and in the others."""
    for rank in range(13):
        suited, left = 1 - (in_suit(flop, suit) >> rank & 1), 4 - copies_of(flop, rank)
        for hand in range(HANDS):
            high, low = HIGH[hand], LOW[hand]
            inside[rank, hand] = suited - (high == 13 + rank) - (low == 13 + rank)
            outside[rank, hand] = left - suited - (high == rank) - (low == rank)


@step
def _add_board(results: Array, categories: Array, ways: Array, sums: Array) -> None:
    """Add one board's results to each hand's sums, as many times as it can be dealt."""
    for hand in range(len(ways)):
        result = np.int64(results[hand])
        spread = result & _COUNT | (result >> COUNT_BITS & _COUNT) << _SUM_BITS
        sums[hand, categories[hand]] += ways[hand] * (spread | result >> 2 * COUNT_BITS << 2 * _SUM_BITS)


@step
def _count_ways(firsts: Array, seconds: Array, same: Scalar, ways: Array) -> None:
    """The turns and rivers with a card from each heap, which may be the `same` heap."""
    for hand in range(len(ways)):
        ways[hand] = firsts[hand] * (seconds[hand] - same) >> same


@kernel
def _sum_runouts(flop: Scalar, keys: Array, results: Array, categories: Array) -> Array:
    """Each hand's sums by category: last as if suits did not count, and before that what each suit changes.

    A suit's sums can be negative, but the fields of their total come out right.
    """
    sums = np.zeros((_FLOP_SUITS + 1, HANDS, CATEGORIES), np.int64)
    inside, outside = np.empty((13, HANDS), np.int32), np.empty((13, HANDS), np.int32)
    ways, replaced = np.empty(HANDS, np.int32), np.empty(HANDS, np.int32)
    plain_results, plain_categories = np.empty(HANDS, np.int32), np.empty(HANDS, np.uint8)
    flop_key = 0
    for rank in range(13):
        flop_key += copies_of(flop, rank) * RANK_KEYS[rank]
    for suit in range(_FLOP_SUITS):
        if not in_suit(flop, suit):
            break
        _count_unseen(flop, suit, inside, outside)
        left = inside + outside
        for first in range(13):
            for second in range(first + 1):
                key = flop_key + RANK_KEYS[first] + RANK_KEYS[second]
                plain, same = _find(keys, key), np.int32(first == second)
                if suit == 0:
                    _count_ways(left[first], left[second], same, ways[:_PLAIN_HANDS])
                    _add_board(results[plain], categories[plain], ways[:_PLAIN_HANDS], sums[_FLOP_SUITS])
                replaced[:], flushable = 0, False
                # Bit 0 of `which` puts the first rank in the suit, and bit 1 the second.
                for which in range(2 if same else 4):
                    one, other = which & 1, which >> 1
                    suited = in_suit(flop, suit) | one << first | other << second
                    if count_bits(suited) < max(3, count_bits(in_suit(flop, suit)) + one + other):
                        continue
                    firsts, seconds = inside if one else outside, inside if other else outside
                    _count_ways(firsts[first], seconds[second], np.int32(same and not one), ways)
                    board, flushable = _find(keys, key + suited), True
                    _add_board(results[board], categories[board], ways, sums[suit])
                    for hand in range(HANDS):
                        replaced[hand] -= ways[hand]
                if flushable:
                    for hand in range(HANDS):
                        plain_results[hand] = results[plain, _PLAIN[hand]]
                        plain_categories[hand] = categories[plain, _PLAIN[hand]]
                    _add_board(plain_results, plain_categories, replaced, sums[suit])
    return sums


@kernel
def solve_flops(
    flops: Array, keys: Array, results: Array, categories: Array, spots: Array, counts: Array
) -> int:
    """List the distinct spots as (flop's place, hole's combination, copies), and count their showdowns.

    The flops' suits are in falling order. Returns how many spots there are.
    """
    sums, found = np.empty(CATEGORIES, np.int64), 0
    for place, flop in enumerate(flops):
        parts = _sum_runouts(flop, keys, results, categories)
        for combo in range(COMBOS):
            hole = COMBO_MASKS[combo]
            copies = 0 if hole & flop else _like_spots(flop, hole)
            if not copies:
                continue
            one, other = COMBO_CARDS[combo, 0], COMBO_CARDS[combo, 1]
            sums[:] = 0
            for suit in range(_FLOP_SUITS + 1):
                lift = 13 * (suit < _FLOP_SUITS)
                hand = hand_index(
                    (one >> 2) + lift * (one & 3 == suit), (other >> 2) + lift * (other & 3 == suit)
                )
                for category in range(CATEGORIES):
                    sums[category] += parts[suit, hand, category]
            total = 0
            for category in range(CATEGORIES):
                counts[found, NO_QUALIFY + category] = sums[category] & _SUM
                counts[found, WIN + category] = sums[category] >> _SUM_BITS & _SUM
                total += sums[category]
            ties = total >> 2 * _SUM_BITS
            counts[found, TIE] = ties
            counts[found, LOSS] = COMPLETIONS - (total & _SUM) - (total >> _SUM_BITS & _SUM) - ties
            spots[found, 0], spots[found, 1], spots[found, 2] = place, combo, copies
            found += 1
    return found


@kernel
def tally_rounds(counts: Array, copies: Array, sides: Array, calls: Array, out: Array) -> None:
    """Add up how the rounds end, in a row for each pair of side-bet lines."""
    for spot in range(len(counts)):
        if calls[spot]:
            for column in range(FOLD):
                out[sides[spot], column] += copies[spot] * counts[spot, column]
        else:
            out[sides[spot], FOLD] += copies[spot] * COMPLETIONS


@kernel
def evaluate_fives(hands: Array, out: Array) -> None:
    evaluate_masks(hands, np.int64(0), np.int64(5), np.bool_(True), out)
