"""Exact equity one deal at a time: list the deals, and play each out on every board."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from railbird.cards.combos import COMBO_MASKS
from railbird.jit import Array, Scalar, kernel
from railbird.showdown.kernels.bits import count_bits
from railbird.showdown.kernels.boards import MOST_CLASSES, RANK_GROUPS, runout_classes
from railbird.showdown.kernels.evaluator import BLOCK, evaluate_masks
from railbird.showdown.kernels.scoring import add_outcomes, split_pots
from railbird.showdown.tally import MASS, SHARE

_spare_rooms: list[Array] = []


@contextmanager
def working_room() -> Iterator[Array]:
    """Memory for `play_deals`. It is reused, since threads that ask for fresh pages queue for them."""
    try:
        room = _spare_rooms.pop()
    except IndexError:
        room = np.empty(2 * MOST_CLASSES + 3 * 6 * RANK_GROUPS, np.int64)
    yield room
    _spare_rooms.append(room)


@kernel
def next_deals(
    choices: Array, sizes: Array, renamed: Array, cursor: Array, patience: int, deals: Array, copies: Array
) -> int:
    """Go on with a depth-first walk over deals, until `deals` is full or `patience` steps are spent.

    Player p holds one of `choices[p, :sizes[p]]`. Of deals that a row of `renamed` maps onto each
    other only the smallest is listed, with their number in `copies`. `cursor` holds each player's
    next choice to try; the walk is over when `cursor[0] == sizes[0]`. Returns the deals listed.
    """
    players, renamings = len(sizes), len(renamed)
    used = np.empty(players + 1, np.int64)
    unchanging = np.empty(players + 1, np.int64)  # a bit for each renaming that keeps the hands so far
    used[0], unchanging[0] = 0, (1 << renamings) - 1
    depth = found = 0
    while found < len(deals) and patience > 0 and cursor[0] < sizes[0]:
        patience -= 1
        if cursor[depth] == sizes[depth]:
            cursor[depth] = 0
            depth -= 1
            cursor[depth] += 1
            continue
        combo = choices[depth, cursor[depth]]
        wanted = COMBO_MASKS[combo] & used[depth] == 0
        keeping = unchanging[depth]
        if wanted and keeping > 1:
            for renaming in range(1, renamings):
                if keeping >> renaming & 1 and renamed[renaming, combo] != combo:
                    wanted &= renamed[renaming, combo] > combo
                    keeping ^= 1 << renaming
        if wanted and depth + 1 < players:
            used[depth + 1], unchanging[depth + 1] = used[depth] | COMBO_MASKS[combo], keeping
            depth += 1
            continue
        if wanted:
            for player in range(players):
                deals[found, player] = choices[player, cursor[player]]
            copies[found] = renamings // count_bits(keeping)
            found += 1
        cursor[depth] += 1
    return found


@kernel
def play_deals(
    deals: Array, chances: Array, board: int, deck: int, room: Array, totals: Array, by_combo: Array
) -> None:
    """Add every completion of the board, for each deal weighted by its chance, to an exact tally."""
    players = deals.shape[1]
    holes = np.empty(players, np.int64)
    masks, weights = room[:MOST_CLASSES], room[MOST_CLASSES : 2 * MOST_CLASSES].view(np.float32)
    scratch, counts = room[2 * MOST_CLASSES :].reshape(3, 6, RANK_GROUPS), np.empty((2, 6), np.int64)
    strengths = np.empty((players, BLOCK), np.int32)
    best, prizes = np.empty(BLOCK, np.int32), np.empty(BLOCK, np.float32)
    for deal in range(len(deals)):
        unseen = deck
        for player in range(players):
            holes[player] = COMBO_MASKS[deals[deal, player]]
            unseen ^= holes[player]
        plain, total = runout_classes(board, unseen, holes, masks, weights, scratch, counts)
        start: Scalar = np.int64(0)
        while start < total:
            suited = start >= plain
            stop = min(start + BLOCK, total if suited else plain)
            for player in range(players):
                evaluate_masks(
                    masks[start:stop], board | holes[player], np.int64(7), suited, strengths[player]
                )
            split_pots(strengths, stop - start, best, prizes)
            for player in range(players):
                mass, share = add_outcomes(
                    strengths[player], best, prizes, weights[start:stop], chances[deal], totals[player]
                )
                if by_combo.size:
                    by_combo[player, deals[deal, player], MASS] += mass
                    by_combo[player, deals[deal, player], SHARE] += share
            start = stop
