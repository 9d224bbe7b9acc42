"""Reporting hands that could not be read or written."""

import re
from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from railbird.cli.common.terminal import note, plain

if TYPE_CHECKING:
    from railbird.history.problems import Problem

UNREADABLE = 1
_SAME_FAILURES_SHOWN, _REASONS_SHOWN = 10, 20
_STAKES = re.compile(
    r"(?<=: )(?:Zoom )?Tournament #\d++, (?:(?:\S*[\d$€£]\+\S++|Freeroll) ++(?:[A-Z]{3} )?)?"
    r"|(?<=\w)[ ,(-]++(?:[$€£₹¥]|\d[\d.,]*+\W?/|Level ?[\dIVXLC]|Match Round|Button Blind).*"
)


class Problems:
    """Takes each problem as it comes: to standard error, or for JSON into a list.

    Skips are told at the end, with one line for each reason, and so are the failures that repeat too often.
    """

    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.kept: list[dict[str, Any]] = []
        self.failed = self.skipped = 0
        self._failures: Counter[str] = Counter()
        self._untold: dict[tuple[bool, str], tuple[Problem, int]] = {}
        if context := click.get_current_context(silent=True):
            context.call_on_close(self.flush)

    def __call__(self, problem: "Problem") -> None:
        self.failed += not problem.skipped
        self.skipped += problem.skipped
        if self.as_json:
            self.kept.append(problem._asdict())
            return
        self._failures[problem.reason] += not problem.skipped
        if not problem.skipped and self._failures[problem.reason] <= _SAME_FAILURES_SHOWN:
            note(plain(str(problem)))
        else:
            if problem.skipped:  # Omaha is one reason, at whatever stakes
                reason = _STAKES.sub("", problem.reason)
                problem = problem._replace(reason=reason + ")" * (reason.count("(") - reason.count(")")))
            first, count = self._untold.get((problem.skipped, problem.reason), (problem, 0))
            self._untold[problem.skipped, problem.reason] = first, count + 1

    def flush(self) -> None:
        """Tell what has been held back so far."""
        untold = sorted(self._untold.values(), key=lambda pair: (pair[0].skipped, -pair[1]))
        for first, count in untold[:_REASONS_SHOWN]:
            what = f"{count:,} {'skipped' if first.skipped else 'more failed'}"
            note(
                plain(
                    f"{what}: {first.reason} (the first at {first.file}:{first.line})"
                    if count > 1
                    else str(first)
                )
            )
        if rest := sum(count for _, count in untold[_REASONS_SHOWN:]):
            note(f"{rest:,} more were left out for other reasons, which --json lists.")
        self._untold.clear()

    def summary(self) -> str:
        self.flush()
        return f"{self.skipped:,} skipped, {self.failed:,} failed"

    def exit_if_any_failed(self) -> None:
        if self.failed:
            raise click.exceptions.Exit(UNREADABLE)
