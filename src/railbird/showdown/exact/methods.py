"""Exact equity: three methods, and what each would cost."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from math import comb, prod
from typing import NamedTuple, TypeVar

import numpy as np

from railbird.cards.card import CARD_BITS, FULL_DECK, cards_in
from railbird.cards.combos import COMBO_MASKS, Floats, Ints
from railbird.cards.symmetry import renamed_cards, renamed_combos
from railbird.progress import Progress
from railbird.showdown.exact.preflop import heads_up_tally
from railbird.showdown.question import Layout
from railbird.showdown.tally import CATEGORY, COLUMNS, COMBO_COLUMNS, SHARE, SUM, TIE, WIN, Tally
from railbird.workers import map_in_order

# Rough seconds on one core. They are constants, not timings, so that the same question is
# answered by the same method on every machine.
_SWEEP_BOARD, _SWEEP_COMBO = 3e-6, 7e-9
_DEAL_BY_MISSING_CARDS = (5e-8, 1e-7, 3e-6, 1.2e-5, 5e-5, 1.5e-4)
_HAND_BY_MISSING_CARDS = (5e-8, 2e-7, 1e-6, 5e-6, 3e-5, 1.8e-4)
_WALK_STEP = 3e-9
_TASK = 0.007
_PROBES = 64

Task = TypeVar("Task")


class Plan(NamedTuple):
    seconds: float
    run: Callable[[bool, int, Progress], Tally]
    """Takes by_combo, threads and progress."""


def cheapest_plan(layout: Layout) -> Plan:
    if layout.players == 2 and layout.deck == FULL_DECK:
        return Plan(0.0, lambda by_combo, *_: heads_up_tally(layout.choices, layout.weights, by_combo))
    if layout.players > 2 or max(layout.sizes) == 1:
        return deal_plan(layout)
    return min(sweep_plan(layout), deal_plan(layout), key=lambda plan: plan.seconds)


def sweep_plan(layout: Layout) -> Plan:
    """Two ranges, board by board."""
    per_board = _SWEEP_BOARD + _SWEEP_COMBO * sum(layout.sizes)
    boards = comb(layout.deck.bit_count(), layout.missing) / len(layout.symmetries)
    return Plan(boards * per_board, partial(_sweep, layout, max(1, int(_TASK / per_board))))


def deal_plan(layout: Layout) -> Plan:
    """Any number of players, deal by deal."""
    per_deal = (
        _DEAL_BY_MISSING_CARDS[layout.missing] + layout.players * _HAND_BY_MISSING_CARDS[layout.missing]
    )
    if max(layout.sizes) == 1:
        return Plan(per_deal, partial(_play_known_hands, layout))
    order = sorted(range(layout.players), key=layout.sizes.__getitem__)
    deals, steps = _walk_size(layout, order)
    seconds = (deals * per_deal + steps * _WALK_STEP) / len(layout.symmetries)
    return Plan(seconds, partial(_walk_deals, layout, order, max(1, int(_TASK / per_deal))))


def _walk_size(layout: Layout, order: list[int]) -> tuple[float, float]:
    """About how many deals there are and how many steps list them, from random paths down the tree."""
    if layout.players == 2 or prod(layout.sizes) < 500:
        return prod(layout.sizes), prod(layout.sizes)
    random = np.random.default_rng(0)
    used, paths, steps = np.zeros(_PROBES, np.int64), np.ones(_PROBES), 0.0
    for player in order:
        masks = COMBO_MASKS[layout.choices[player]]
        steps += paths.mean() * len(masks)
        free = (masks & used[:, None] == 0).cumsum(axis=1)
        paths *= free[:, -1]
        used |= masks[(free > random.random((_PROBES, 1)) * free[:, -1:]).argmax(axis=1)]
        # Dead ends carry on from the survivors, or a crowded table would look free.
        if 0 < np.count_nonzero(paths) < _PROBES:
            used = used[random.choice(_PROBES, _PROBES, p=paths / paths.sum())]
            paths = np.full(_PROBES, paths.mean())
    return float(paths.mean()), steps


def distinct_boards(board: int, deck: int, symmetries: list[int]) -> tuple[Ints, np.ndarray]:
    """Each completion of the board up to renaming suits, and how many completions it stands for."""
    from railbird.showdown.kernels.boards import distinct_runouts

    cards, missing = cards_in(deck), 5 - board.bit_count()
    bits = np.array(CARD_BITS, np.int64)[renamed_cards()[np.ix_(symmetries, cards)]]
    masks = np.empty(comb(len(cards), missing), np.int64)
    copies = np.empty(len(masks), np.uint8)
    found = distinct_runouts(bits, missing, masks, copies)
    return masks[:found] | board, copies[:found]


def _sweep(layout: Layout, per_task: int, by_combo: bool, threads: int, progress: Progress) -> Tally:
    from railbird.showdown.kernels.sweep import sweep_boards

    boards, copies = distinct_boards(layout.board, layout.deck, layout.symmetries)
    # The narrower range is the hero, which costs more a hand. Figures by combination need both turns.
    heroes = sorted(range(2), key=layout.sizes.__getitem__)[: 1 + by_combo]
    weights, choices = layout.weights, layout.choices
    turns = [
        (
            np.concatenate((choices[hero], choices[1 - hero])),
            np.concatenate((weights[hero, choices[hero]], weights[1 - hero, choices[1 - hero]])),
            weights[1 - hero, choices[hero]],
        )
        for hero in heroes
    ]

    def sweep(start: int) -> tuple[Tally, float]:
        tally, part = Tally.empty(2, by_combo), slice(start, start + per_task)
        for hero, (combos, own, opposing) in zip(heroes, turns, strict=True):
            hands, made = np.zeros((len(opposing), COLUMNS)), np.zeros(COLUMNS - CATEGORY)
            sweep_boards(boards[part], copies[part], combos, own, opposing, hands, made)
            hands[:, SHARE] = hands[:, WIN] + hands[:, TIE] / 2
            hands *= own[: len(hands), None]
            if by_combo:
                tally.combos[SUM, hero, choices[hero]] = hands[:, :COMBO_COLUMNS]
            if hero == heroes[0]:
                totals = tally.players[SUM, hero] = hands.sum(axis=0)
                mass, share, wins, ties = totals[:CATEGORY]
                tally.players[SUM, 1 - hero] = mass, mass - share, mass - wins - ties, ties, *made
        return tally, min(part.stop / len(boards), 1)

    return _add_up(layout, sweep, range(0, len(boards), per_task), threads, progress)


def _play(layout: Layout, deals: np.ndarray, chances: Floats, by_combo: bool) -> Tally:
    from railbird.showdown.kernels.deals import play_deals, working_room

    tally = Tally.empty(layout.players, by_combo)
    with working_room() as room:
        play_deals(deals, chances, layout.board, layout.deck, room, tally.players[SUM], tally.combos[SUM])
    return tally


def _play_known_hands(layout: Layout, by_combo: bool, _threads: int, _progress: Progress) -> Tally:
    return _play(layout, np.array(layout.choices, np.uint16).reshape(1, -1), np.ones(1), by_combo)


def _walk_deals(
    layout: Layout, order: list[int], per_task: int, by_combo: bool, threads: int, progress: Progress
) -> Tally:
    from railbird.showdown.kernels.deals import next_deals

    choices, sizes = layout.packed_choices(order)
    renamed, seats, weights = renamed_combos()[layout.symmetries], np.argsort(order), layout.weights

    def batches() -> Iterator[tuple[np.ndarray, Floats, float]]:
        cursor = np.zeros(layout.players, np.int64)
        while cursor[0] < sizes[0]:
            deals, copies = np.empty((per_task, layout.players), np.uint16), np.empty(per_task)
            found = next_deals(choices, sizes, renamed, cursor, int(_TASK / _WALK_STEP), deals, copies)
            yield deals[:found], copies[:found], float((cursor / sizes.cumprod(dtype=float)).sum())

    def play(batch: tuple[np.ndarray, Floats, float]) -> tuple[Tally, float]:
        deals, copies, done = batch
        seated = np.ascontiguousarray(deals[:, seats])
        chances = copies * weights[np.arange(layout.players), seated].prod(axis=1)
        return _play(layout, seated, chances, by_combo), min(done, 1)

    return _add_up(layout, play, batches(), threads, progress)


def _add_up(
    layout: Layout,
    work: Callable[[Task], tuple[Tally, float]],
    tasks: Iterable[Task],
    threads: int,
    progress: Progress,
) -> Tally:
    with closing(map_in_order(work, tasks, threads)) as parts:
        total, _ = next(parts)
        for part, done in parts:
            total += part
            progress(done)
    if total.combos.size:
        # Only one of each set of like cases was played, so like combinations pool their sums.
        total.combos = total.combos[:, :, renamed_combos()[layout.symmetries]].mean(axis=2)
    return total
