"""Every spot of the game, with the count of each way that a call ends there."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple, TypeVar

import numpy as np

from railbird.cards.card import DECK, SUIT_BITS
from railbird.cards.combos import COMBO_MASKS, COMBOS, Ints
from railbird.cards.symmetry import distinct_flops
from railbird.casino.analysis.kernels.boards import HANDS, rank_hands, sweep_hands
from railbird.casino.analysis.kernels.columns import SHOWDOWNS
from railbird.casino.analysis.kernels.flops import RANK_KEYS, evaluate_fives, solve_flops
from railbird.casino.rules import AAPays, RazzPays
from railbird.casino.settlement import aa_line, razz_line
from railbird.progress import Progress
from railbird.showdown.batch import evaluate_many
from railbird.workers import map_in_order

SIDE_LINES = tuple(product((None, *AAPays._fields), (None, *RazzPays._fields)))
"""Each pair of an AA line and a Razz line."""

_BOARDS_PER_TASK, _FLOPS_PER_TASK = 512, 16
_BOARDS_SHARE = 0.2  # of the time

Summary = TypeVar("Summary")


class Spots(NamedTuple):
    """Some spots, each standing for `copies` that differ only in the names of their suits."""

    flop_number: Ints
    """A place in `distinct_flops()`."""
    combo: Ints
    copies: Ints
    strength: np.ndarray
    """Of the hole cards and the flop."""
    side: Ints
    """A place in `SIDE_LINES`."""
    counts: Ints
    """A row of `kernels.columns` for each."""

    @property
    def flop(self) -> Ints:
        return distinct_flops()[self.flop_number]

    @property
    def hole(self) -> Ints:
        return COMBO_MASKS[self.combo]


def solve(
    qualifying: int, summarise: Callable[[Spots], Summary], threads: int, progress: Progress
) -> Iterator[Summary]:
    """`summarise` of all spots, a few flops at a time and always in the same order."""
    (keys, ranks, suited), flops = _board_classes(), distinct_flops()
    strengths, sides = side_lines_by_strength()
    results, categories = np.zeros((len(keys), HANDS), np.int32), np.zeros((len(keys), HANDS), np.uint8)

    def play_boards(start: int) -> float:
        part = slice(start, start + _BOARDS_PER_TASK)
        ordered = np.empty(results[part].shape, np.int64)
        rank_hands(ranks[part], suited[part], ordered)
        ordered.sort()
        sweep_hands(ranks[part], suited[part], ordered, qualifying, results[part], categories[part])
        return start / len(keys)

    def play_flops(start: int) -> tuple[Summary, float]:
        part = flops[start : start + _FLOPS_PER_TASK]
        spots, counts = (np.empty((len(part) * COMBOS, width), np.int64) for width in (3, SHOWDOWNS))
        found = solve_flops(part, keys, results, categories, spots, counts)
        place, combo, copies = np.ascontiguousarray(spots[:found].T)
        strength = np.empty(found, np.int32)
        evaluate_fives(part[place] | COMBO_MASKS[combo], strength)
        side = sides[strengths.searchsorted(strength)]
        summary = summarise(Spots(start + place, combo, copies, strength, side, counts[:found]))
        return summary, (start + len(part)) / len(flops)

    with closing(map_in_order(play_boards, range(0, len(keys), _BOARDS_PER_TASK), threads)) as shares:
        for done in shares:
            progress(_BOARDS_SHARE * done)
    with closing(map_in_order(play_flops, range(0, len(flops), _FLOPS_PER_TASK), threads)) as parts:
        for summary, done in parts:
            yield summary
            progress(_BOARDS_SHARE + (1 - _BOARDS_SHARE) * done)


@cache
def side_lines_by_strength() -> tuple[np.ndarray, Ints]:
    """The 7,462 strengths of five cards in order, and each one's place in `SIDE_LINES`."""
    # Suits in turn give equal ranks different suits, and make no flush.
    hands = [
        [DECK[4 * rank + place % 4] for place, rank in enumerate(ranks)]
        for ranks in combinations_with_replacement(range(13), 5)
        if ranks[0] != ranks[4]
    ]
    hands += [list(flush) for flush in combinations(DECK[::4], 5)]
    strengths, places = (
        evaluate_many(np.array(hands, np.uint8)),
        {pair: at for at, pair in enumerate(SIDE_LINES)},
    )
    order = strengths.argsort()
    return strengths[order], np.array([places[aa_line(hand), razz_line(hand)] for hand in hands])[order]


@cache
def _board_classes() -> tuple[Ints, Ints, Ints]:
    """The 42,783 boards that play differently, by key: their ranks, and those of their flush suit."""
    one_rank, counts, suited = np.eye(13, dtype=np.int64), [], []
    for size in (0, 3, 4, 5):
        flush = one_rank[np.array(list(combinations(range(13), size)), np.int64)].sum(axis=1)
        rest = one_rank[np.array(list(combinations_with_replacement(range(13), 5 - size)), np.int64)].sum(
            axis=1
        )
        rest = rest[rest.max(axis=1) < 5]
        counts.append((flush[:, None] + rest).reshape(-1, 13))
        suited.append((flush @ (1 << np.arange(13))).repeat(len(rest)))
    held, flushes = np.concatenate(counts), np.concatenate(suited)
    stacks = np.array([sum(1 << SUIT_BITS * suit for suit in range(count)) for count in range(5)])
    keys = held @ RANK_KEYS + flushes
    order = keys.argsort()
    return keys[order], (stacks[held] @ (1 << np.arange(13)))[order], flushes[order]
