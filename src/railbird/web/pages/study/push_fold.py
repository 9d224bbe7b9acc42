"""The Study page's routes for heads-up push/fold: one stack at once, and every stack as a job."""

from typing import Any

from fastapi import APIRouter, HTTPException, Response
from pydantic import Field

from railbird.export.table import Table
from railbird.strategy.equilibrium.push_fold import MAX_BIG_BLINDS, push_fold
from railbird.strategy.equilibrium.push_fold_chart import (
    DEEPEST,
    SIDES,
    limit_label,
    push_fold_chart,
    push_fold_chart_plot,
    push_fold_plot,
)
from railbird.web.common import JobStatus
from railbird.web.jobs import Reporter
from railbird.web.models import Answer, Asked, Name
from railbird.web.pages.study.files import FILE, Format, table_or_picture
from railbird.web.site import ThisSite

router = APIRouter()

_CHART_JOB = "push/fold chart"


class PushFoldAsked(Asked):
    stack: float = Field(gt=0, le=MAX_BIG_BLINDS, description="The smaller, in big blinds, before posting")
    ante: float = Field(default=0, ge=0, le=MAX_BIG_BLINDS, description="What each player antes")


class PushFoldHand(Answer):
    hand: str
    push: float
    call: float
    push_gain: float = Field(description="The EV of pushing less that of folding, in big blinds")
    call_gain: float


class PushFoldSolved(Answer):
    stack: float
    ante: float
    push: str
    call: str
    push_share: float
    call_share: float
    value: float
    exploitability: float
    hands: list[PushFoldHand] = Field(description="Row by row of the grid")


@router.post("/pushfold")
def solve_push_fold(asked: PushFoldAsked) -> PushFoldSolved:
    """The equilibrium in which the small blind goes all-in or folds."""
    return PushFoldSolved(**push_fold(asked.stack, ante=asked.ante).to_dict())


@router.post("/pushfold/{ending}", **FILE)
def push_fold_file(asked: PushFoldAsked, ending: Format) -> Response:
    """Each hand's frequencies and gains, or a picture of the grid."""
    solved = push_fold(asked.stack, ante=asked.ante)
    return table_or_picture("push-fold", ending, Table.of(solved.to_dict()["hands"]), push_fold_plot(solved))


class EveryStackAsked(Asked):
    ante: float = Field(default=0, ge=0, lt=DEEPEST, description="What each player antes")


def _solve_every_stack(reporter: Reporter, ante: float) -> dict[str, Any]:
    hands = push_fold_chart(ante=ante, progress=reporter.progress).records()
    labels = {side: [limit_label(hand[side], hand[f"{side}_gaps"]) for hand in hands] for side in SIDES}
    return {"ante": ante, "deepest": DEEPEST, "hands": hands, "labels": labels}


@router.post("/pushfold-chart")
def start_push_fold_chart(site: ThisSite, asked: EveryStackAsked) -> JobStatus:
    """Start solving every stack from 1 to 20 big blinds. The result is as `pushfold --chart`."""
    return JobStatus.of(site.jobs.start(_CHART_JOB, _solve_every_stack, asked.ante))


@router.get("/pushfold-chart/{job_id}/{ending}", **FILE)
def push_fold_chart_file(site: ThisSite, job_id: Name, ending: Format) -> Response:
    """The chart that a job has finished, as a table or a picture."""
    job = site.jobs.find(job_id)
    if job is None or job.kind != _CHART_JOB or job.result is None:
        raise HTTPException(404, "there is no such finished chart; solve it again")
    table = Table.of(job.result["hands"])
    return table_or_picture("push-fold-chart", ending, table, push_fold_chart_plot(table, job.result["ante"]))
