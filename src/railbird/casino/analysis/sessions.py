"""Many sessions at the table with one bankroll, stakes and strategy."""

import math
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from railbird.cards.combos import COMBO_MASKS, COMBOS, Ints
from railbird.cards.symmetry import distinct_flops
from railbird.casino.analysis.estimates import Estimate
from railbird.casino.analysis.games import Game, tally
from railbird.casino.analysis.kernels.rounds import index_of, play_sessions
from railbird.casino.analysis.payoffs import Stakes
from railbird.casino.analysis.solver import SIDE_LINES, Spots, solve
from railbird.casino.analysis.strategies import chooser
from railbird.casino.bets import MAX_LIMIT
from railbird.casino.rules import STANDARD, Rules
from railbird.casino.settlement import CALL_ANTES
from railbird.errors import InputError, TooMuchWorkError
from railbird.export.plots import Line, LinePlot, Panel
from railbird.export.table import Table
from railbird.odds.checks import whole
from railbird.progress import Progress, ignore
from railbird.showdown.calculator import Method
from railbird.showdown.kernels.shuffle import new_state
from railbird.workers import map_in_order, thread_count

MAX_BANKROLL, MAX_ROUNDS, MAX_ALL_ROUNDS = 10**12, 1_000_000, 10**9
MIN_SESSIONS, MAX_SESSIONS = 100, 1_000_000  # fewer would not bear out the intervals
PERCENTILES = (5, 25, 50, 75, 95)

_ROUNDS_PER_TASK, _MOST_SESSIONS_PER_TASK = 500_000, 5_000
_CHECKPOINTS, _SESSIONS_PLOTTED = 100, 20_000
_ROUNDS_AS_LONG_AS_A_SOLVE = 15_000_000
_NO_GOAL = 1 << 62


@dataclass(frozen=True, eq=False)
class Sessions:
    """What became of the bankrolls. Amounts are chips, and each `Estimate` has a 95% interval."""

    bankroll: int
    stakes: Stakes
    rounds: int
    goal: int | None
    seed: int
    exact: Game = field(repr=False)
    """One round of this strategy at these stakes."""
    balances: Ints = field(repr=False)
    """At the end of each session."""
    played: Ints = field(repr=False)
    paths: Ints = field(repr=False)
    """The balances of the first sessions along the way."""
    interrupted: bool = False

    @property
    def risk_of_ruin(self) -> Estimate:
        """The chance of being left unable to cover a round's stakes and its Call."""
        return Estimate.of_share(self.balances < round_cost(self.stakes))

    @property
    def ahead(self) -> Estimate:
        return Estimate.of_share(self.balances > self.bankroll)

    @property
    def reached_goal(self) -> Estimate | None:
        return None if self.goal is None else Estimate.of_share(self.balances >= self.goal)

    @property
    def mean_net(self) -> Estimate:
        return _mean(self.balances - self.bankroll)

    @property
    def mean_rounds(self) -> Estimate:
        return _mean(self.played)

    @property
    def house_edge(self) -> Estimate:
        """The Antes lost a round. By Wald's identities, stopping early changes neither this nor its error."""
        rounds, lost = int(self.played.sum()), sum((self.bankroll - self.balances).tolist())
        return Estimate.of_mean(lost / rounds / self.stakes.ante, self.exact.std_dev / math.sqrt(rounds))

    @property
    def percentiles(self) -> dict[int, Estimate]:
        """Of a session's net result."""
        nets = np.sort(self.balances) - self.bankroll
        return {percentile: Estimate.of_quantile(nets, percentile / 100) for percentile in PERCENTILES}

    def to_dict(self) -> dict[str, Any]:
        """What `railbird casino simulate --json` prints."""
        names = ("risk_of_ruin", "ahead", "reached_goal", "mean_net", "mean_rounds", "house_edge")
        estimates = {name: getattr(self, name) for name in names}
        return {
            "strategy": self.exact.strategy,
            **self.stakes._asdict(),
            **{name: getattr(self, name) for name in ("bankroll", "goal", "rounds", "seed", "interrupted")},
            "sessions": len(self.played),
            "rounds_played": int(self.played.sum()),
            **{name: estimate and estimate._asdict() for name, estimate in estimates.items()},
            "exact_house_edge": self.exact.house_edge,
            "percentiles": [{"percentile": at, **net._asdict()} for at, net in self.percentiles.items()],
        }

    def table(self) -> Table:
        """A row for each session."""
        numbers, ruined = np.arange(len(self.played)) + 1, self.balances < round_cost(self.stakes)
        columns = (numbers, self.played, self.balances, self.balances - self.bankroll, ruined)
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return Table(("session", "rounds", "balance", "net", "ruined"), tuple(rows))

    def plot(self) -> LinePlot:
        """Percentiles of the net result, round by round."""
        checkpoints, ruin = _checkpoints(self.rounds), self.risk_of_ruin
        shown = checkpoints.searchsorted(self.played.max()) + 1
        rounds, nets = checkpoints[:shown].tolist(), np.sort(self.paths.T[:shown]) - self.bankroll
        lines = []
        for percentile in reversed(PERCENTILES):
            net, low, high = zip(
                *(Estimate.of_quantile(each, percentile / 100) for each in nets), strict=True
            )
            lines.append(Line(percentile_name(percentile), rounds, net, band=(low, high)))
        return LinePlot(
            title=f"Risk of ruin {ruin.value:.1%} (95% interval {ruin.low:.1%} to {ruin.high:.1%})",
            note=f"Casino Hold'em: {self.describe()}.\n{len(self.paths):,} sessions, seed {self.seed}; "
            "one that has stopped keeps its result. Shading is a 95% interval.",
            panels=[Panel(lines)],
            x_label="Rounds",
            y_label="Net result in chips",
            zero_line=True,
        )

    def describe(self) -> str:
        bets = zip(("Ante", "AA", "Razz"), self.stakes, strict=True)
        stakes = ", ".join(f"{label} {stake:,}" for label, stake in bets if stake)
        goal = f", goal {self.goal:,}" if self.goal else ""
        play = {"best": "best play", "blind": "Call Blind"}.get(self.exact.strategy)
        return f"bankroll {self.bankroll:,}{goal}, {stakes}, {play or self.exact.strategy + ' strategy'}"


def simulate(
    *,
    bankroll: int = 5_000,
    ante: int = 100,
    aa: int = 0,
    razz: int = 0,
    strategy: str = "best",
    rounds: int = 200,
    sessions: int = 10_000,
    goal: int | None = None,
    rules: Rules = STANDARD,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = ignore,
) -> Sessions:
    """Deal sessions that end after `rounds`, at ruin, or when the balance reaches `goal`. Stakes are in chips.

    A seed gives the same sessions on any number of threads. Ctrl-C keeps those that are finished.
    """
    stakes = Stakes(
        whole("ante", ante, 1, MAX_LIMIT), whole("aa", aa, 0, MAX_LIMIT), whole("razz", razz, 0, MAX_LIMIT)
    )
    bankroll, least = whole("bankroll", bankroll, 1, MAX_BANKROLL), round_cost(stakes)
    if bankroll < least:
        raise InputError(
            f"a bankroll of {bankroll:,} cannot cover one round: with its Call, that is {least:,}"
        )
    if goal is not None:
        goal = whole("goal, the balance at which to stop,", goal, bankroll + 1, 2 * MAX_BANKROLL)
    rounds = whole("rounds", rounds, 1, MAX_ROUNDS)
    sessions = whole("sessions", sessions, MIN_SESSIONS, MAX_SESSIONS)
    if rounds * sessions > MAX_ALL_ROUNDS:
        raise TooMuchWorkError(
            f"sessions times rounds is at most {MAX_ALL_ROUNDS:,}, not {rounds * sessions:,}"
        )
    used_seed, workers = Method(seed=seed).chosen_seed(), thread_count(threads)
    solving = _ROUNDS_AS_LONG_AS_A_SOLVE / (_ROUNDS_AS_LONG_AS_A_SOLVE + rounds * sessions)
    exact, plan = _plan(strategy, rules, stakes, workers, lambda done: progress(solving * done))
    nets = np.array([stakes.nets(rules, *lines) for lines in SIDE_LINES], np.int64)
    game = (index_of(distinct_flops(), 3), index_of(COMBO_MASKS, 2), plan, nets, rules.qualifying_strength)
    checkpoints = _checkpoints(rounds)
    per_task = min(max(_ROUNDS_PER_TASK // rounds, 1), _MOST_SESSIONS_PER_TASK)

    def play(first: int) -> tuple[Ints, Ints, Ints]:
        size = min(per_task, sessions - first)
        paths, played = np.empty((size, len(checkpoints)), np.int64), np.empty(size, np.int64)
        state = new_state(used_seed, first)
        play_sessions(state, *game, bankroll, least, goal or _NO_GOAL, checkpoints, paths, played)
        return paths[:, -1].copy(), played, paths[: max(_SESSIONS_PLOTTED - first, 0)].copy()

    parts: list[tuple[Ints, Ints, Ints]] = []
    try:
        with closing(map_in_order(play, range(0, sessions, per_task), workers)) as results:
            for part in results:
                parts.append(part)
                progress(solving + (1 - solving) * min(len(parts) * per_task / sessions, 1))
    except KeyboardInterrupt:
        if len(parts) * per_task < MIN_SESSIONS:
            raise
    balances, played, paths = (np.concatenate(column) for column in zip(*parts, strict=True))
    return Sessions(
        bankroll, stakes, rounds, goal, used_seed, exact, balances, played, paths, len(played) < sessions
    )


def percentile_name(percentile: int) -> str:
    return "Median" if percentile == 50 else f"{percentile}th percentile"


def round_cost(stakes: Stakes) -> int:
    """The chips that a round needs, with its Call."""
    return sum(stakes) + CALL_ANTES * stakes.ante


def _plan(
    strategy: str, rules: Rules, stakes: Stakes, threads: int, progress: Progress
) -> tuple[Game, np.ndarray]:
    """The strategy's exact figures, and its choices as `play_sessions` takes them."""
    choose, plan = chooser(strategy, rules, stakes), np.zeros((len(distinct_flops()), COMBOS), np.uint8)

    def record(spots: Spots) -> Ints:
        calls = choose(spots)
        plan[spots.flop_number, spots.combo] = 2 * spots.side + calls
        return tally(spots, calls)

    deals = np.sum(list(solve(rules.qualifying_strength, record, threads, progress)), 0)
    return Game.of(strategy, rules, stakes, deals), plan


def _checkpoints(rounds: int) -> Ints:
    return np.unique(np.arange(_CHECKPOINTS + 1) * rounds // _CHECKPOINTS)


def _mean(values: Ints) -> Estimate:
    return Estimate.of_mean(float(values.mean()), float(values.std(ddof=1)) / math.sqrt(len(values)))
