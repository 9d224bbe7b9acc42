"""The hands of one review, in a scratch file that every worker reads.

A worker keeps its own `Judge`, and has it observe the hands that others judged before it takes up its own.
Each verdict therefore rests on all the earlier hands, whoever gives it.
"""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from railbird.strategy.coaching.reviews.judging import Judge, Unreplayed, Verdict
from railbird.table.record import Hand

_HANDS_PER_TASK = 8


class Case(NamedTuple):
    """A hand that is not `wanted` only teaches the advisor about the opponents."""

    hand: Hand
    player: int
    wanted: bool


class Task(NamedTuple):
    """Judge the cases from place `first` up to `last`. Places grow with time."""

    file: Path
    seed: int
    first: int
    last: int


_sitting: dict[Path, tuple[Judge, int]] = {}
"""For each docket, this process's judge and the last place that it has observed."""


def write_docket(file: Path, newest_first: Iterable[Case], seed: int) -> list[Task]:
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("CREATE TABLE cases (place INTEGER PRIMARY KEY, wanted INTEGER, body BLOB)")
        rows = ((-age, case.wanted, pickle.dumps(case)) for age, case in enumerate(newest_first))
        connection.executemany("INSERT INTO cases VALUES (?, ?, ?)", rows)
        places = [place for (place,) in connection.execute("SELECT place FROM cases WHERE wanted ORDER BY 1")]
    parts = (places[at : at + _HANDS_PER_TASK] for at in range(0, len(places), _HANDS_PER_TASK))
    return [Task(file, seed, part[0], part[-1]) for part in parts]


def hear(task: Task) -> list[Verdict | Unreplayed]:
    """A process must be given its tasks in order."""
    judge, seen = _sitting.get(task.file) or (Judge(task.seed), -(1 << 62))
    verdicts = []
    for place, case in _cases(task.file, seen + 1, task.last):
        if case.wanted and place >= task.first:
            verdicts.append(judge.verdict(case.hand, case.player))
        judge.observe(case.hand, case.player)
    _sitting[task.file] = judge, task.last
    return verdicts


def forget(file: Path) -> None:
    _sitting.pop(file, None)


def _cases(file: Path, first: int, last: int) -> Iterator[tuple[int, Case]]:
    with closing(sqlite3.connect(file)) as connection:
        query = "SELECT place, body FROM cases WHERE place BETWEEN ? AND ? ORDER BY place"
        for place, body in connection.execute(query, (first, last)):
            yield place, pickle.loads(body)
