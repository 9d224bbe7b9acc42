"""The Equity page."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import closing
from statistics import median
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from fastapi import APIRouter, HTTPException, Request
from starlette.concurrency import run_in_threadpool

from railbird.cards.range import class_shares
from railbird.errors import InputError, TooMuchWorkError
from railbird.progress import Progress
from railbird.showdown.calculator import DEFAULT_ERROR, Method, answer, exact_seconds, results
from railbird.showdown.pooling import by_class, equity_curve
from railbird.showdown.question import Question
from railbird.showdown.result import ComboEquity, EquityResult
from railbird.web.common import JobStatus
from railbird.web.jobs import Reporter
from railbird.web.pages.equity import ranges as equity_ranges
from railbird.web.pages.equity.models import (
    Curve,
    Deal,
    Effort,
    Equities,
    EquityAsked,
    HandClass,
    Hands,
    HandsAsked,
    NextCards,
    Part,
)
from railbird.web.site import ThisSite
from railbird.workers import thread_count

CURVE_STEPS = 200
SHARP_ERROR = 0.00002
SHARP_EXACT_SECONDS = 60.0
_PARTIALS_APART = 0.25
_CLIENT_LEFT = 499

Done = TypeVar("Done")

router = APIRouter(prefix="/api/equity", tags=["equity"])
router.include_router(equity_ranges.router)


class _Allowance(NamedTuple):
    exact_seconds: float
    error: float
    """What is sampled to when an exact answer would take longer."""
    trials_a_card: int


_ALLOWANCES: dict[Effort, _Allowance] = {
    "glance": _Allowance(0.012, 0.005, 4_000),
    "quick": _Allowance(0.1, 0.0012, 16_000),
    "usual": _Allowance(1.0, DEFAULT_ERROR, 100_000),
}


@router.post("")
async def find_equities(asked: EquityAsked, request: Request) -> Equities:
    """Each player's equity: exact if the effort allows, and otherwise sampled."""
    return await _while_wanted(
        request, lambda progress: _equities(_result(_question(asked), asked.effort, progress))
    )


@router.post("/hands")
async def break_down_hands(asked: HandsAsked, request: Request) -> Hands:
    """One player's equity by starting hand, made hand and draw, and how every player's is spread."""
    if asked.player >= len(asked.players):
        raise InputError(f"player counts from 0, and there are {len(asked.players)} players")
    return await _while_wanted(request, lambda progress: _hands(asked, progress))


@router.post("/next-cards")
async def find_next_cards(asked: EquityAsked, request: Request) -> NextCards:
    """Each player's equity after each card that can come next."""
    return await _while_wanted(request, lambda progress: _next_cards(asked, progress))


@router.post("/sharpen")
def sharpen(asked: Deal, site: ThisSite) -> JobStatus:
    """Start a job: exact if that takes up to a minute of one core, else sampled to an error of 0.00002."""
    _question(asked)
    return JobStatus.of(site.jobs.start("equity", _sharpen, asked))


async def _while_wanted(request: Request, work: Callable[[Progress], Done]) -> Done:
    """Work on a thread, which gives up once the page has moved on to another question."""
    left = threading.Event()

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        left.set()

    def check(_done: float) -> None:
        if left.is_set():
            raise HTTPException(_CLIENT_LEFT, "the answer is no longer wanted")

    watcher = asyncio.create_task(watch())
    try:
        return await run_in_threadpool(work, check)
    finally:
        watcher.cancel()
        left.set()


def _question(deal: Deal, unfiltered: int | None = None) -> Question:
    question = Question(deal.players, deal.board, deal.dead)
    if not any(deal.only):
        return question
    from railbird.odds.boards.breakdown import narrowed  # loads Numba

    return narrowed(question, [() if seat == unfiltered else names for seat, names in enumerate(deal.only)])


def _result(question: Question, effort: Effort, progress: Progress, by_combo: bool = False) -> EquityResult:
    allowance = _ALLOWANCES[effort]
    method = Method(by_combo=by_combo, quick_seconds=allowance.exact_seconds)
    # Starting threads would take longer than a glance does.
    threads = 1 if effort == "glance" else thread_count(None)
    with closing(results(question, method, threads, progress)) as estimates:
        for result in estimates:
            if result.std_error <= allowance.error:
                break
    return result


def _equities(result: EquityResult) -> Equities:
    figures = result.to_dict()
    for row, player in zip(figures["players"], result.players, strict=True):
        row["classes"] = class_shares(player.range).tolist()
    return Equities(**figures)


def _part(combos: ComboEquity | None) -> Part | None:
    return Part(**vars(combos)) if combos else None


def _hands(asked: HandsAsked, progress: Progress) -> Hands:
    from railbird.odds.boards.breakdown import hits  # loads Numba

    seat, question = asked.player, _question(asked)
    result = _result(question, asked.effort, progress, by_combo=True)
    whole, whole_result = question, result
    if any(asked.only[seat : seat + 1]):
        whole = _question(asked, unfiltered=seat)
        whole_result = _result(whole, asked.effort, progress, by_combo=True)
    found = hits(whole, whole_result, seat) if len(question.board) >= 3 else []
    return Hands(
        method=result.method if whole_result.method == "exact" else "sampled",
        trials=result.trials or whole_result.trials,
        player=seat,
        cells=[_part(cell) for cell in by_class(result, seat)],
        combos={name: Part(**vars(each)) for name, each in (result.players[seat].by_combo or {}).items()},
        hits=[HandClass.model_validate(hit._asdict() | {"equity": _part(hit.equity)}) for hit in found],
        curves=[
            Curve(
                equities=equity_curve(result, number, CURVE_STEPS),
                std_error=median(combo.std_error for combo in (player.by_combo or {}).values()),
            )
            for number, player in enumerate(result.players)
        ],
    )


def _exact_within(seconds: float, question: Question, otherwise: Method) -> Method:
    exact = Method(exact=True, by_next_card=otherwise.by_next_card, max_seconds=seconds)
    try:
        exact_seconds(question, exact)
    except TooMuchWorkError:
        return otherwise
    return exact


def _next_cards(asked: EquityAsked, progress: Progress) -> NextCards:
    question, allowance = _question(asked), _ALLOWANCES[asked.effort]
    sampled = Method(trials=allowance.trials_a_card, by_next_card=True)
    method = _exact_within(3 * allowance.exact_seconds, question, sampled)
    result = answer(question, method, thread_count(None), progress)
    return NextCards(
        method=result.method,
        ranges=[str(hands) for hands in question.players],
        cards=result.to_dict()["by_next_card"],
    )


def _sharpen(reporter: Reporter, deal: Deal) -> dict[str, Any]:
    question = _question(deal)
    method = _exact_within(SHARP_EXACT_SECONDS, question, Method(error=SHARP_ERROR))
    told = monotonic()
    for result in results(question, method, thread_count(None), reporter.progress):
        if monotonic() - told >= _PARTIALS_APART:
            told = monotonic()
            reporter.partial(_equities(result).model_dump())
    return _equities(result).model_dump()
