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
from railbird.history.options import OnNote, log_note
from railbird.history.problems import HandWarning, Problem
from railbird.history.stream import OnProblem
from railbird.progress import Progress, ignore, interrupts_held
from railbird.strategy.coaching.reviews.queue import QueuedHand, drop_reviewer, run_task, write_queue
from railbird.strategy.coaching.reviews.result import Review, Tally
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
    encoding: str | None = None,
    game: PathLike | None = None,
    workers: int | None = None,
    on_problem: OnProblem = _warn,
    on_note: OnNote = log_note,
    progress: Progress = ignore,
) -> Review:
    """Price each decision of `player`, by default the hero, and add up the mistakes into leaks.

    `source` is a tracker, or files, folders and zip archives; `session_gap`, `encoding` and `game` are for files.
    The hands that pass `only`, or the latest `limit` of them, are judged oldest first, each with only what was
    known at the time.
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
                    encoding=encoding,
                    game=game,
                    on_problem=on_problem,
                    on_note=on_note,
                    progress=lambda done: progress(share * done),
                )
                if counts.interrupted:
                    return tally.result(interrupted=True)
                if not counts.imported:
                    raise InputError(f"no Hold'em hand could be read from {', '.join(map(str, paths))}")
            source.refuse_namesakes(player, only)
            tally.player = player or source.hero(practice=only.practice) or ""
            tasks = write_queue(queue, _hands_to_queue(source, player, only, limit, tally, on_problem), seed)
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
    tracker: Tracker, player: str | None, only: Filter, limit: int | None, tally: Tally, on_problem: OnProblem
) -> Iterator[QueuedHand]:
    """Newest first. The hands that a filter leaves out come too, or it would bias the view of the opponents."""
    chosen = tracker.seated_hands(player, only=only, order="newest", limit=limit, on_problem=on_problem)
    same_player = Filter(practice=only.practice, site=only.site)
    if only.table and not only.practice:  # the table may be a match's
        same_player = Filter(site=set(tracker.hand_list(player, only=only, limit=limit).column("site")))
    everything = chosen
    if only != same_player or limit:
        everything = tracker.seated_hands(player, only=same_player, order="newest", on_problem=lambda _: None)
    newest = True
    for hand, seat in chosen:
        if everything is not chosen:
            for other, other_seat in everything:
                if other == hand:
                    break
                if not newest:
                    yield QueuedHand(other, other_seat, False)
        newest, known = False, len(hand.players[seat].hole) == 2
        tally.cards_unknown += not known
        yield QueuedHand(hand, seat, known)
    if not newest:
        yield from (QueuedHand(hand, seat, False) for hand, seat in islice(everything, EARLIER_HANDS))
