"""Equity within a budget of time: exact if that is quick enough, and otherwise sampled."""

from collections.abc import Generator
from contextlib import closing
from typing import Literal, NamedTuple

from railbird.errors import TooMuchWorkError
from railbird.progress import Progress, ignore
from railbird.showdown.calculator import DEFAULT_ERROR, Method, answer, exact_seconds, results
from railbird.showdown.question import Question
from railbird.showdown.result import EquityResult
from railbird.workers import thread_count

Effort = Literal["glance", "quick", "usual"]


class Budget(NamedTuple):
    exact_seconds: float
    error: float
    """What is sampled to when an exact answer would take longer."""
    trials_a_card: int


BUDGETS: dict[Effort, Budget] = {
    "glance": Budget(0.012, 0.005, 4_000),
    "quick": Budget(0.1, 0.0012, 16_000),
    "usual": Budget(1.0, DEFAULT_ERROR, 100_000),
}
SHARP_EXACT_SECONDS, SHARP_ERROR = 60.0, 0.00002


def equity_within(
    question: Question, effort: Effort, progress: Progress = ignore, *, by_combo: bool = False
) -> EquityResult:
    budget = BUDGETS[effort]
    method = Method(by_combo=by_combo, quick_seconds=budget.exact_seconds)
    # Starting threads would take longer than a glance does.
    threads = 1 if effort == "glance" else thread_count(None)
    with closing(results(question, method, threads, progress)) as estimates:
        for result in estimates:
            if result.std_error <= budget.error:
                break
    return result


def next_cards_within(question: Question, effort: Effort, progress: Progress = ignore) -> EquityResult:
    """A result with `by_next_card`, in which either all the cards are exact or all are sampled."""
    budget = BUDGETS[effort]
    sampled = Method(trials=budget.trials_a_card, by_next_card=True)
    method = _exact_within(3 * budget.exact_seconds, question, sampled)
    return answer(question, method, thread_count(None), progress)


def sharpened(question: Question, progress: Progress = ignore) -> Generator[EquityResult]:
    """Ever sharper results, for somebody who will wait up to a minute or so."""
    method = _exact_within(SHARP_EXACT_SECONDS, question, Method(error=SHARP_ERROR))
    return results(question, method, thread_count(None), progress)


def _exact_within(seconds: float, question: Question, otherwise: Method) -> Method:
    exact = Method(exact=True, by_next_card=otherwise.by_next_card, max_seconds=seconds)
    try:
        exact_seconds(question, exact)
    except TooMuchWorkError:
        return otherwise
    return exact
