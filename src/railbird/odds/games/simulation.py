"""Dealing many games, to watch chance settle on the exact answer."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np

from railbird.cards.card import CardsLike
from railbird.cards.range import RangeLike
from railbird.export.files import PathLike
from railbird.export.table import Table
from railbird.intervals import NORMAL_95
from railbird.odds import checks
from railbird.progress import Progress, ignore, interrupts_held
from railbird.showdown.calculator import MOST_TRIALS, Method, exact_if_quick
from railbird.showdown.question import Question, layout_of
from railbird.showdown.result import EquityResult, result_from
from railbird.showdown.sampled.sampling import Sampler
from railbird.showdown.tally import SHARE, Tally, means, standard_errors
from railbird.workers import map_in_order, thread_count

_FIRST_TASK, _GROWTH, _LARGEST_TASK = 10, 0.35, 1 << 16
_CHECKPOINT_GROWTH = 1.02


@dataclass(frozen=True)
class Simulation:
    result: EquityResult
    """What happened in the games, with standard errors."""
    exact: EquityResult | None
    """The true figures, if they can be had in about a second."""
    convergence: Table = field(repr=False)
    """Each player's running `equity` and `ci95` after more and more `games`."""
    interrupted: bool = False

    @property
    def games(self) -> int:
        return self.result.trials or 0

    def summary(self) -> Table:
        """A row for each player; `ci95` is the half-width of the equity's 95% interval."""
        return Table.of(
            {
                "player": seat + 1,
                "range": str(player.range),
                "wins": round(player.win * self.games),
                "ties": round(player.tie * self.games),
                "equity": player.equity,
                "ci95": NORMAL_95 * player.std_error,
                "exact_equity": self.exact.players[seat].equity if self.exact else None,
            }
            for seat, player in enumerate(self.result.players)
        )

    def to_dict(self) -> dict[str, Any]:
        """What `railbird simulate --json` prints."""
        data: dict[str, Any] = self.result.to_dict() | {"games": self.games}
        for player, row in zip(data["players"], self.summary().records(), strict=True):
            player |= {key: row[key] for key in ("wins", "ties", "ci95", "exact_equity")}
        return data


def simulate(
    *players: RangeLike,
    games: int,
    board: CardsLike = (),
    dead: CardsLike = (),
    seed: int | None = None,
    threads: int | None = None,
    out: PathLike | None = None,
    progress: Progress = ignore,
) -> Simulation:
    """Deal `games` showdowns among 2 to 10 hands or ranges, and log each to `out` (CSV, xlsx or Parquet).

    A seed deals the same games with or without a log, on any number of threads. Ctrl-C ends the run early
    and keeps the games played, in the log too; the result is then marked `interrupted`.
    """
    question, workers = Question(players, board, dead), thread_count(threads)
    games = checks.whole("games", games, 1, MOST_TRIALS)
    used_seed = Method(seed=seed).chosen_seed()
    total = Tally.empty(len(players), by_combo=False, sampled=True)
    checkpoints: list[Tally] = []
    interrupted = False
    with ExitStack() as stack:
        if out is not None:
            from railbird.export.writers import table_writer
            from railbird.odds.games.log import log_batch

            write = stack.enter_context(table_writer(out, games))
        exact = exact_if_quick(question, workers)
        sampler = Sampler(layout_of(question), equal_weights=True)

        def play(task: tuple[int, int, int]) -> tuple[Tally, Any]:
            number, played, size = task
            if out is None:
                return sampler.play(used_seed, number, size), None
            tally, cards = sampler.play_and_show(used_seed, number, size)
            return tally, log_batch(played + 1, cards)

        # Writing is the slow part, so more threads would only pile up batches in memory.
        tasks, working = _tasks(games, sampler.largest_task), workers if out is None else min(workers, 2)
        try:
            for tally, batch in stack.enter_context(closing(map_in_order(play, tasks, working))):
                with interrupts_held():
                    if batch is not None:
                        write(batch)
                    total += tally
                if not checkpoints or total.trials > _CHECKPOINT_GROWTH * checkpoints[-1].trials:
                    checkpoints.append(total)
                progress(total.trials / games)
        except KeyboardInterrupt:
            if not checkpoints:
                raise
            interrupted = True
    if checkpoints[-1] is not total:
        checkpoints.append(total)
    return Simulation(result_from(question, total, used_seed), exact, _convergence(checkpoints), interrupted)


def _tasks(games: int, largest: int) -> Iterator[tuple[int, int, int]]:
    """Each task's number, the games before it and its own. They grow, to space a log scale evenly."""
    played = 0
    for number in count():
        size = min(max(int(played * _GROWTH), _FIRST_TASK), largest, _LARGEST_TASK, games - played)
        if size == 0:
            return
        yield number, played, size
        played += size


def _convergence(checkpoints: list[Tally]) -> Table:
    moments = np.stack([tally.players for tally in checkpoints], axis=1)
    equities, errors = means(moments)[..., SHARE].tolist(), standard_errors(moments)[..., SHARE].tolist()
    rows = tuple(
        (tally.trials, seat + 1, equity, NORMAL_95 * error)
        for tally, each_equity, each_error in zip(checkpoints, equities, errors, strict=True)
        for seat, (equity, error) in enumerate(zip(each_equity, each_error, strict=True))
    )
    return Table(("games", "player", "equity", "ci95"), rows)
