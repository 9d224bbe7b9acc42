"""`review`: what the advisor makes of a player's own hands."""

import os
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from numbers import Integral
from pathlib import Path

from railbird.errors import InputError
from railbird.export.files import PathLike
from railbird.history.problems import HandWarning, Problem
from railbird.history.stream import OnProblem
from railbird.progress import Progress, ignore, interrupts_held
from railbird.strategy.coaching.reviews.queue import QueuedHand, drop_reviewer, run_task, write_queue
from railbird.strategy.coaching.reviews.result import Review, Tally
from railbird.table.record import Hand
from railbird.tracker.reports.filters import Filter
from railbird.tracker.reports.selection import DEFAULT_GAP_MINUTES, UnknownPlayerError
from railbird.tracker.tracker import Tracker
from railbird.workers import map_on_processes, thread_count

EARLIER_HANDS = 10_000
"""How many of the player's hands from before the first one reviewed the advisor learns from."""
_EVERYTHING = Filter()
_TASKS_WORTH_PROCESSES = 40
_SHARE_OF_IMPORTING = 0.02


def _warn(problem: Problem) -> None:
    warnings.warn(str(problem), HandWarning, stacklevel=2)


def review(
    source: Tracker | PathLike | Sequence[PathLike],
    player: str | None = None,
    *,
    only: Filter = _EVERYTHING,
    limit: int | None = None,
    top: int = 10,
    seed: int = 0,
    session_gap: float = DEFAULT_GAP_MINUTES,
    workers: int | None = None,
    on_problem: OnProblem = _warn,
    progress: Progress = ignore,
) -> Review:
    """Price each decision of `player`, by default the hero, and add up the mistakes into leaks.

    `source` is a tracker, or files, folders and zip archives; `session_gap` is for files. The hands that pass
    `only`, or the latest `limit` of them, are judged oldest first, each with only what was known at the time.
    The `top` costliest decisions are kept. Ctrl-C keeps what is done and marks the result `interrupted`.
    """
    for name, value, least in (("limit", 1 if limit is None else limit, 1), ("top", top, 0)):
        if not isinstance(value, Integral) or value < least:
            raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")
    workers, tally, share = thread_count(workers, "workers"), Tally(top), 0.0
    with tempfile.TemporaryDirectory(prefix="railbird-", ignore_cleanup_errors=True) as folder:
        queue = Path(folder, "queue.sqlite")
        try:
            if not isinstance(source, Tracker):
                paths = [source] if isinstance(source, str | os.PathLike) else source
                source, share = (
                    Tracker(Path(folder, "hands.duckdb"), session_gap=session_gap),
                    _SHARE_OF_IMPORTING,
                )
                counts = source.import_hands(
                    *paths,
                    workers=workers,
                    on_problem=on_problem,
                    progress=lambda done: progress(share * done),
                )
                if counts.interrupted:
                    return tally.result(interrupted=True)
                if not counts.imported:
                    raise InputError(f"no Hold'em hand could be read from {', '.join(map(str, paths))}")
            tally.player = player or source.hero() or ""
            tasks = write_queue(queue, _hands_to_queue(source, player, only, limit, tally), seed)
            results = map_on_processes(run_task, tasks, workers, least_tasks=_TASKS_WORTH_PROCESSES)
            with closing(results):
                for done, reviews in enumerate(results, 1):
                    with interrupts_held():
                        for reviewed in reviews:
                            tally.add(reviewed)
                    progress(share + (1 - share) * done / len(tasks))
        except KeyboardInterrupt:
            return tally.result(interrupted=True)
        except UnknownPlayerError as error:
            if not share:
                raise
            raise UnknownPlayerError(str(error).replace("in this tracker", "in these files")) from None
        finally:
            drop_reviewer(queue)
    return tally.result(interrupted=False)


def _hands_to_queue(
    tracker: Tracker, player: str | None, only: Filter, limit: int | None, tally: Tally
) -> Iterator[QueuedHand]:
    """Newest first. The hands that a filter leaves out come too, or it would bias the view of the opponents."""
    aliases = {(site, name): alias for site, name, alias in tracker.sql("FROM aliases").rows}

    def seat(hand: Hand) -> int:
        if player is None:
            assert hand.hero is not None
            return hand.hero
        names = [each.name for each in hand.players]
        if player in names:
            return names.index(player)
        alias = aliases.get((None, player), player)
        return next(
            at
            for at, name in enumerate(names)
            if alias in (name, aliases.get((hand.site, name)), aliases.get((None, name)))
        )

    chosen = tracker.hands(player, only=only, order="newest", limit=limit)
    everything = chosen if only == _EVERYTHING and not limit else tracker.hands(player, order="newest")
    newest = True
    for hand in chosen:
        if everything is not chosen:
            for other in everything:
                if other == hand:
                    break
                if not newest:
                    yield QueuedHand(other, seat(other), False)
        newest, at = False, seat(hand)
        known = len(hand.players[at].hole) == 2
        tally.cards_unknown += not known
        yield QueuedHand(hand, at, known)
    if not newest:
        yield from (QueuedHand(hand, seat(hand), False) for hand in islice(everything, EARLIER_HANDS))
