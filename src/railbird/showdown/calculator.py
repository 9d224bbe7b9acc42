"""The equity calculator: choosing between exact and sampled, and running either."""

import secrets
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from numbers import Integral, Real

from railbird.cards.card import Card, CardsLike, cards_in
from railbird.cards.range import RangeLike
from railbird.errors import ImpossibleDealError, InputError, TooMuchWorkError, read_as
from railbird.progress import Progress, ignore
from railbird.showdown.exact.methods import cheapest_plan
from railbird.showdown.question import Question, layout_of
from railbird.showdown.result import EquityResult, result_from
from railbird.showdown.tally import SHARE, Tally, standard_errors
from railbird.wording import duration_in_words
from railbird.workers import map_in_order, thread_count

DEFAULT_ERROR = 0.0005
SMALLEST_ERROR = 1e-6
MOST_TRIALS = 10**12
DEFAULT_MAX_SECONDS = 600.0
_QUICK_SECONDS = 1.0
_TRIALS_BEFORE_STOPPING = 1 << 14


@dataclass(frozen=True)
class Method:
    """How a question is to be answered; the arguments of `equity`."""

    exact: bool | None = None
    error: float | None = None
    trials: int | None = None
    seed: int | None = None
    by_combo: bool = False
    by_next_card: bool = False
    max_seconds: float = DEFAULT_MAX_SECONDS
    quick_seconds: float = _QUICK_SECONDS

    def __post_init__(self) -> None:
        error, trials, seed = self.error, self.trials, self.seed
        if bool(self.exact) + (error is not None) + (trials is not None) > 1:
            raise InputError("choose one of exact, error and trials: each says when the work is done")
        if error is not None and not (isinstance(error, Real) and SMALLEST_ERROR <= error <= 0.5):
            raise InputError(
                f"error is a fraction from {SMALLEST_ERROR:f} to 0.5, such as 0.0005 for 0.05%, not {error!r}"
            )
        if trials is not None and not (isinstance(trials, Integral) and 1 <= trials <= MOST_TRIALS):
            raise InputError(f"trials must be a whole number from 1 to {MOST_TRIALS:,}, not {trials!r}")
        if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
            raise InputError(f"seed must be a whole number, 0 or more, not {seed!r}")
        if not (isinstance(self.max_seconds, Real) and self.max_seconds > 0):
            raise InputError(f"the time allowed must be above 0 seconds, not {self.max_seconds!r}")

    def chosen_seed(self) -> int:
        return secrets.randbelow(2**32) if self.seed is None else int(self.seed)

    @property
    def must_sample(self) -> bool:
        return (
            self.error is not None or self.trials is not None or (self.exact is not None and not self.exact)
        )


def equity(
    *players: RangeLike,
    board: CardsLike = (),
    dead: CardsLike = (),
    exact: bool | None = None,
    error: float | None = None,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    by_combo: bool = False,
    by_next_card: bool = False,
    max_seconds: float = DEFAULT_MAX_SECONDS,
    progress: Progress = ignore,
) -> EquityResult:
    """Each player's share of the pot, for 2 to 10 hands or ranges.

    The answer is exact when that takes about a second or less, and otherwise sampled to a standard
    error of 0.0005. `exact=True` insists, unless one core would need more than `max_seconds`.
    `exact=False`, a target `error` or a number of `trials` asks for sampling. A `seed` gives the
    same answer on any number of `threads`.
    """
    method = Method(exact, error, trials, seed, by_combo, by_next_card, max_seconds)
    return answer(Question(players, board, dead), method, thread_count(threads), progress)


def equity_stream(
    *players: RangeLike,
    board: CardsLike = (),
    dead: CardsLike = (),
    exact: bool | None = None,
    error: float | None = None,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    by_combo: bool = False,
    max_seconds: float = DEFAULT_MAX_SECONDS,
    progress: Progress = ignore,
) -> Generator[EquityResult]:
    """Ever sharper results, the last of which is `equity`'s. An exact answer comes once."""
    method = Method(exact, error, trials, seed, by_combo, max_seconds=max_seconds)
    return results(Question(players, board, dead), method, thread_count(threads), progress)


def equity_many(
    questions: Iterable[Question | Iterable[RangeLike]],
    *,
    exact: bool | None = None,
    error: float | None = None,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    by_combo: bool = False,
    max_seconds: float = DEFAULT_MAX_SECONDS,
    progress: Progress = ignore,
) -> list[EquityResult]:
    """Answer many questions, each a `Question` or a list of players, spread over the threads.

    All are checked before any is answered. Question i, counting from 0, is sampled with `seed + i`.
    """
    method = Method(exact, error, trials, seed, by_combo, max_seconds=max_seconds)
    checked = [
        question if isinstance(question, Question) else read_as(f"question {number}", Question, question)
        for number, question in enumerate(questions, 1)
    ]
    return _answer_all(checked, method, thread_count(threads), progress)


def answer(question: Question, method: Method, threads: int = 1, progress: Progress = ignore) -> EquityResult:
    if method.by_next_card:
        return deque(results(question, method, threads, progress), 1).pop()
    return result_from(question, *deque(_tallies(question, method, threads, progress), 1).pop())


def results(question: Question, method: Method, threads: int, progress: Progress) -> Generator[EquityResult]:
    """Ever sharper results; only the last has the next cards."""
    following = _next_questions(question) if method.by_next_card else {}
    if following and method.exact:
        exact_seconds(question, method)
    share = 1 / (len(following) + 1)
    for tally, seed in _tallies(question, method, threads, lambda done: progress(done * share)):
        now = result_from(question, tally, seed)
        yield now
    if following:
        # The cards share an allowance of time: together they cost a few times what the question does.
        each = replace(
            method, by_combo=False, by_next_card=False, quick_seconds=3 * method.quick_seconds * share
        )
        if now.seed is not None:
            each = replace(each, seed=now.seed + 1)
        after = _answer_all(list(following.values()), each, threads, lambda done: progress(max(done, share)))
        yield replace(now, by_next_card=dict(zip(following, after, strict=True)))


def exact_if_quick(question: Question, threads: int) -> EquityResult | None:
    plan = cheapest_plan(layout_of(question))
    return result_from(question, plan.run(False, threads, ignore)) if plan.seconds <= _QUICK_SECONDS else None


def exact_seconds(question: Question, method: Method) -> float:
    """About how long one core needs for an exact answer. Raises if that is more than is allowed."""
    questions = [question, *(_next_questions(question).values() if method.by_next_card else ())]
    return _allowed(sum(cheapest_plan(layout_of(each)).seconds for each in questions), method)


def _next_questions(question: Question) -> dict[Card, Question]:
    if len(question.board) == 5:
        raise InputError("there is no next card: the board already has five")
    following = {}
    for card in cards_in(layout_of(question).deck):
        with suppress(ImpossibleDealError):  # the hands need this card, so it cannot come
            following[card] = Question(question.players, (*question.board, card), question.dead)
    return following


def _answer_all(
    questions: list[Question], method: Method, threads: int, progress: Progress
) -> list[EquityResult]:
    stopped = False

    def check_stopped(_done: float) -> None:
        if stopped:
            raise InterruptedError

    def answer_one(index: int) -> EquityResult:
        own = method if method.seed is None else replace(method, seed=method.seed + index)
        return answer(questions[index], own, max(1, threads // len(questions)), check_stopped)

    answered: list[EquityResult] = []
    try:
        with closing(map_in_order(answer_one, range(len(questions)), threads)) as answers:
            for result in answers:
                answered.append(result)
                progress(len(answered) / len(questions))
    finally:
        stopped = True
    return answered


def _tallies(
    question: Question, method: Method, threads: int, progress: Progress
) -> Generator[tuple[Tally, int | None]]:
    layout = layout_of(question)
    if not method.must_sample:
        plan = cheapest_plan(layout)
        if method.exact:
            _allowed(plan.seconds, method)
        if method.exact or plan.seconds <= method.quick_seconds:
            tally = plan.run(method.by_combo, threads, progress)
            progress(1.0)
            yield tally, None
            return

    from railbird.showdown.sampled.sampling import Sampler

    seed = method.chosen_seed()
    trials, target = None if method.trials is None else int(method.trials), method.error or DEFAULT_ERROR
    sampler = Sampler(layout if method.by_combo else layout.simplified())
    with closing(sampler.tallies(seed, trials, method.by_combo, threads)) as tallies:
        for tally in tallies:
            if trials is None:
                precision = (target / standard_errors(tally.players)[:, SHARE].max()) ** 2
                done = min(float(precision), tally.trials / _TRIALS_BEFORE_STOPPING, 1.0)
            else:
                done = tally.trials / trials
            progress(done)
            yield tally, seed
            if done == 1:
                return


def _allowed(seconds: float, method: Method) -> float:
    if seconds > method.max_seconds:
        raise TooMuchWorkError(
            f"an exact answer would take about {duration_in_words(seconds)} of one core's time, and "
            f"{duration_in_words(method.max_seconds)} are allowed. Leave out exact to sample it in a "
            "moment, or allow more with max_seconds (--max-seconds)"
        )
    return seconds
