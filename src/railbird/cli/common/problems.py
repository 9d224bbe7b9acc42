"""Reporting hands that could not be read or written."""

from typing import TYPE_CHECKING, Any

import click

from railbird.cli.common.terminal import note, plain

if TYPE_CHECKING:
    from railbird.history.problems import Problem

UNREADABLE = 1
_SKIPS_SHOWN = 10


class Problems:
    """Takes each problem as it comes: to standard error, or for JSON into a list."""

    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.kept: list[dict[str, Any]] = []
        self.failed = self.skipped = 0

    def __call__(self, problem: "Problem") -> None:
        self.failed += not problem.skipped
        self.skipped += problem.skipped
        if self.as_json:
            self.kept.append(problem._asdict())
        elif not problem.skipped or self.skipped <= _SKIPS_SHOWN:
            note(plain(str(problem)))

    def summary(self) -> str:
        return f"{self.skipped:,} skipped, {self.failed:,} failed"

    def exit_if_any_failed(self) -> None:
        if self.failed:
            raise click.exceptions.Exit(UNREADABLE)
