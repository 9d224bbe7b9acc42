"""Playing several candidates over the same deals."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from railbird.arena.matches.match import TASKS_FOR_A_CLUSTER
from railbird.arena.matches.plan import Plan
from railbird.arena.matches.result import WinRate
from railbird.arena.matches.rotation import Rotation, play_rotation
from railbird.history.identity import digest
from railbird.intervals import fixed_interval
from railbird.progress import Progress
from railbird.strategy.players.loading import Variant
from railbird.workers import map_on_processes


class Trial(NamedTuple):
    won: NDArray[np.float64]
    """Big blinds a hand, by candidate and deal: the mean over the seats and the tables."""
    faults: Counter[str]


def play_trial(
    tables: Sequence[Plan],
    candidates: Sequence[Mapping[str, float]],
    seed: int,
    workers: int | Executor,
    progress: Progress,
) -> Trial:
    """Each candidate takes the first player's place at each table. The tables have one size and length."""
    first, seats = tables[0], len(tables[0].names)
    blocks = -(-first.deals // first.block)

    def steps() -> Iterator[tuple[int, int, int, int]]:
        return product(range(len(candidates)), range(len(tables)), range(blocks), range(seats))

    def rotation(candidate: int, table: int, block: int, turn: int) -> Rotation:
        own, *others = tables[table].strategies
        seated = (Variant(own, candidates[candidate]), *others)
        return Rotation(replace(tables[table], strategies=seated, seed=digest(seed, table)), block, turn)

    trial = Trial(np.zeros((len(candidates), first.deals)), Counter())
    tasks = (rotation(*step) for step in steps())
    count = len(candidates) * len(tables) * blocks * seats
    with closing(map_on_processes(play_rotation, tasks, workers, executor_lead=TASKS_FOR_A_CLUSTER)) as done:
        for number, ((candidate, table, block, _), played) in enumerate(zip(steps(), done, strict=True), 1):
            start = block * first.block
            trial.won[candidate, start : start + first.block] += played.scores[played.seating == 0]
            trial.faults.update(dict(zip(tables[table].names, played.faults, strict=True)))
            progress(number / count)
    return Trial(trial.won / (first.game.big_blind * seats * len(tables)), +trial.faults)


def win_rate(won: NDArray[np.float64]) -> WinRate:
    return WinRate.of(len(won), float(won.sum()), float((won * won).sum()), fixed_interval)
