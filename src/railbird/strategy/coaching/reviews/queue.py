"""The hands of one review, in a scratch file that every worker reads.

A worker keeps its own `Reviewer`, and has it observe the hands that others reviewed before it takes up its own.
The review of a hand therefore rests on all the earlier hands, whichever worker makes it.
"""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from railbird.strategy.coaching.reviews.judging import HandReview, Reviewer, Unreplayed
from railbird.table.record import Hand

_HANDS_PER_TASK = 8


class QueuedHand(NamedTuple):
    """A hand that is not `wanted` only teaches the advisor about the opponents."""

    hand: Hand
    player: int
    wanted: bool


class Task(NamedTuple):
    """Review the hands from place `first` up to `last`. Places grow with time."""

    file: Path
    seed: int
    first: int
    last: int


_reviewers: dict[Path, tuple[Reviewer, int]] = {}
"""For each queue, this process's reviewer and the last place that it has observed."""


def write_queue(file: Path, newest_first: Iterable[QueuedHand], seed: int) -> list[Task]:
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("CREATE TABLE hands (place INTEGER PRIMARY KEY, wanted INTEGER, body BLOB)")
        rows = ((-age, queued.wanted, pickle.dumps(queued)) for age, queued in enumerate(newest_first))
        connection.executemany("INSERT INTO hands VALUES (?, ?, ?)", rows)
        places = [place for (place,) in connection.execute("SELECT place FROM hands WHERE wanted ORDER BY 1")]
    parts = (places[at : at + _HANDS_PER_TASK] for at in range(0, len(places), _HANDS_PER_TASK))
    return [Task(file, seed, part[0], part[-1]) for part in parts]


def run_task(task: Task) -> list[HandReview | Unreplayed]:
    """A process must be given its tasks in order."""
    reviewer, seen = _reviewers.get(task.file) or (Reviewer(task.seed), -(1 << 62))
    reviews = []
    for place, queued in _queued_hands(task.file, seen + 1, task.last):
        if queued.wanted and place >= task.first:
            reviews.append(reviewer.review(queued.hand, queued.player))
        reviewer.observe(queued.hand, queued.player)
    _reviewers[task.file] = reviewer, task.last
    return reviews


def drop_reviewer(file: Path) -> None:
    _reviewers.pop(file, None)


def _queued_hands(file: Path, first: int, last: int) -> Iterator[tuple[int, QueuedHand]]:
    with closing(sqlite3.connect(file)) as connection:
        query = "SELECT place, body FROM hands WHERE place BETWEEN ? AND ? ORDER BY place"
        for place, body in connection.execute(query, (first, last)):
            yield place, pickle.loads(body)
