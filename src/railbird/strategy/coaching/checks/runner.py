"""Running scenarios against a strategy."""

import os
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from railbird.errors import InputError
from railbird.strategy.coaching.advising import decide
from railbird.strategy.players.loading import is_users_code, new_player, with_clones
from railbird.strategy.players.seeding import global_generators_seeded
from railbird.strategy.players.sources import StrategyLike
from railbird.strategy.players.time_limit import TIME_LIMIT, seconds_allowed
from railbird.strategy.protocol import Strategy
from railbird.strategy.spots.scenarios.reader import read_scenario
from railbird.strategy.spots.scenarios.replay import Replay, as_written
from railbird.strategy.spots.scenarios.script import Choice, Entry, Remark, Scenario, ScenarioError, listed
from railbird.table.moves import Kind, Street
from railbird.table.spot import Action, Spot

DEFAULT = "classic"


class Decision(NamedTuple):
    """`expected` and `actual` are in the file's notation; `actual` is `error` if the strategy broke."""

    line: int
    street: Street
    expected: str
    actual: str
    passed: bool
    reasons: tuple[str, ...]


class Checked(NamedTuple):
    """The result for one file."""

    file: str
    description: str = ""
    decisions: tuple[Decision, ...] = ()
    unreached: int = 0
    """The hero's turns that the strategy's own play did not lead to."""
    warnings: tuple[Remark, ...] = ()
    refusal: Remark | None = None
    """Why the file was not run."""

    @property
    def passed(self) -> bool:
        return self.refusal is None and all(decision.passed for decision in self.decisions)


def check_scenarios(
    *paths: str | os.PathLike[str],
    strategy: StrategyLike = DEFAULT,
    strict: bool = False,
    raise_to: bool = False,
    seed: int = 0,
    time_limit: float | None = TIME_LIMIT,
    encoding: str | None = None,
) -> Iterator[Checked]:
    """Run files, and the .txt files under folders. Each meets a new player with the same seed.

    A bot written in Python has `time_limit` seconds for a decision. `encoding` is for files that are not Unicode.
    """
    (strategy,), time_limit = with_clones([strategy]), seconds_allowed(time_limit)
    for file in [file for path in paths for file in _files(path)]:
        try:
            scenario = read_scenario(file, raise_to=raise_to, encoding=encoding)
            yield check_scenario(scenario, strategy, strict=strict, seed=seed, time_limit=time_limit)
        except ScenarioError as error:
            yield Checked(file, refusal=Remark(error.line, error.reason))


def check_scenario(
    scenario: Scenario,
    strategy: StrategyLike = DEFAULT,
    *,
    strict: bool = False,
    seed: int = 0,
    time_limit: float | None = TIME_LIMIT,
) -> Checked:
    """Illegal poker is a warning, or with `strict` a `ScenarioError`."""
    # Legality is the file's own, so it is judged on the line that the file expects, whatever the strategy.
    spots, written = as_written(scenario)
    faults = sorted(written.faults, key=lambda fault: fault.line)
    if faults and (strict or not spots):
        raise ScenarioError(scenario.file, faults[0].line, f"illegal poker: {faults[0].reason}")
    turns = [entry for each in scenario.rounds for entry in each.entries if entry.buttons]
    if not turns[-1].choices:
        raise ScenarioError(scenario.file, turns[-1].line, "nothing is expected: add `do` and an action")
    with global_generators_seeded(seed) if is_users_code(strategy) else nullcontext():
        decisions = tuple(_decisions(scenario, new_player(strategy, seed=seed), time_limit))
    warnings = tuple(sorted([*scenario.notes, *faults], key=lambda remark: remark.line))
    return Checked(scenario.file, scenario.description, decisions, len(turns) - len(decisions), warnings)


def _decisions(scenario: Scenario, player: Strategy, time_limit: float | None) -> Iterator[Decision]:
    replay = Replay(scenario)
    for entry, spot in replay.turns():
        expected = listed(entry.choices, scenario.game.scale)
        try:
            action, reasons = decide(spot, player, time_limit)
        except InputError as error:
            yield Decision(entry.line, spot.street, expected, "error", False, (str(error),))
            return
        ways = _ways_to_write(action, spot, scenario.raise_to)
        match = next((way for way in ways if _is_expected(way, entry, scenario.compares_sizes)), None)
        actual = (match or ways[0]).text(scenario.game.scale)
        yield Decision(entry.line, spot.street, expected, actual, bool(match), reasons)
        replay.act(entry, action)


def summary(results: list[Checked]) -> dict[str, Any]:
    """What `railbird check --json` prints. A refused file counts as failed."""
    passed = sum(result.passed for result in results)
    return {
        "passed": passed,
        "failed": len(results) - passed,
        "decisions": [
            {"file": result.file, **decision._asdict(), "street": str(decision.street)}
            for result in results
            for decision in result.decisions
        ],
        "files": [
            {"file": each.file, "passed": each.passed, "unreached": each.unreached} for each in results
        ],
        "warnings": [{"file": each.file, **remark._asdict()} for each in results for remark in each.warnings],
        "problems": [{"file": each.file, **each.refusal._asdict()} for each in results if each.refusal],
    }


def _ways_to_write(action: Action, spot: Spot, raise_to: bool) -> list[Choice]:
    """The plainest comes first. An all-in is also a call or a raise."""
    if action.kind is Kind.FOLD:
        return [Choice("F")]
    if action.kind is Kind.CALL:
        if spot.to_call:
            return [Choice("C"), Choice("A")] if spot.to_call == spot.stack else [Choice("C")]
        return [Choice("K")]
    added = action.amount - spot.bets[spot.player]
    sized = Choice("R", action.amount if raise_to else added)
    return [Choice("A"), sized] if added == spot.stack else [sized]


def _is_expected(actual: Choice, entry: Entry, compares_sizes: bool) -> bool:
    """As in TestSuite, the last size in a list holds for every raise in it."""
    alike = [choice for choice in entry.choices if choice.letter == actual.letter]
    sizes = [choice.size for choice in alike if choice.size is not None and compares_sizes]
    return bool(alike) and (not sizes or actual.size == sizes[-1])


def _files(path: str | os.PathLike[str]) -> list[str]:
    name = os.fspath(path)
    if not os.path.exists(name):  # noqa: PTH110 - unlike Path's, this never raises
        raise InputError(f"there is no file or folder {name!r}")
    if not Path(name).is_dir():
        return [name]
    found = sorted(str(file) for file in Path(name).rglob("[!.]*.[tT][xX][tT]") if file.is_file())
    if not found:
        raise InputError(f"there are no .txt files under {name!r}")
    return found
