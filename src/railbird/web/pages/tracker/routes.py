"""The Tracker page."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from railbird.errors import InputError
from railbird.history.anonymising import anonymised
from railbird.history.writing import hand_text
from railbird.table.positions import POSITIONS
from railbird.table.record import Hand
from railbird.text import encoding_named
from railbird.tracker.browsing import Browser
from railbird.tracker.reports.filters import Filter
from railbird.tracker.statistics import FEW_CHANCES, STATISTICS
from railbird.web.common import JobStatus
from railbird.web.guard import MOST_UPLOAD_BYTES
from railbird.web.pages.tracker import jobs as tracker_jobs
from railbird.web.pages.tracker import models
from railbird.web.pages.tracker.files import file_of, revision_of
from railbird.web.pages.tracker.threads import on_tracker_threads
from railbird.web.pages.tracker.watching import Watching
from railbird.web.site import Site, ThisSite
from railbird.web.views.replays import replay_of
from railbird.workers import starting_workers

router = APIRouter(prefix="/api/tracker", tags=["tracker"])

Source = Annotated[models.Source, Query()]
_ANY_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


@asynccontextmanager
async def lifespan(site: Site) -> AsyncIterator[None]:
    """Follow the folders named on the command line."""
    if not site.settings.watch:
        yield
        return
    watching = site.page_state["tracker"] = Watching(file_of(site, sample=False), site.settings.watch)
    watcher = watching.process
    with starting_workers():
        watcher.start()
    try:
        yield
    finally:
        watcher.kill()  # the file stays whole, and the next import finishes the job
        await run_in_threadpool(watcher.join)


def _scoped(site: Site, asked: models.Scope, by_site: bool = False) -> tuple[Browser, str | None, Filter]:
    tracker = Browser(file_of(site, asked.sample))
    return tracker, *tracker.settled(asked.player, asked.only.filter(), by_site)


@router.get("/state")
def state(site: ThisSite, asked: Source) -> models.State:
    """Whether anything has changed. It opens no file, and so can be asked often."""
    watching = None if asked.sample else site.page_state.get("tracker")
    trouble, note = (watching.trouble, watching.note) if watching else (None, None)
    return models.State(
        revision=revision_of(file_of(site, asked.sample)),
        watching=bool(watching) and not trouble,
        trouble=trouble and site.without_folders(trouble),
        note=note and site.without_folders(note),
    )


@router.get("/contents")
@on_tracker_threads
def contents(site: ThisSite, asked: Annotated[models.ContentsAsked, Query()]) -> models.Contents:
    """What the tracker holds, what can be filtered on, and what each statistic counts."""
    tracker = Browser(file_of(site, asked.sample))
    held = tracker.contents(asked.practice)
    return models.Contents(
        **held._asdict(),
        has_sample=file_of(site, sample=True).exists(),
        positions=list(POSITIONS),
        statistics={
            name: models.Definition(label=each.label, definition=each.definition, is_ratio=each.is_ratio)
            for name, each in STATISTICS.items()
        },
        few_chances=FEW_CHANCES,
        most_upload_bytes=MOST_UPLOAD_BYTES,
    )


@router.post("/upload", openapi_extra={"requestBody": _ANY_FILE})
async def upload(
    site: ThisSite,
    request: Request,
    name: Annotated[str, Query(max_length=255)] = "",
    encoding: Annotated[str | None, Query(max_length=40)] = None,
) -> JobStatus:
    """Import the body, a zip archive or one history of up to 512 MB, into the user's own tracker.

    `name` is stored as the hands' file, and never opened; some sites keep facts in it. Without it, an
    archive's files go by their own names. The job's result is that of `railbird import --json`, with the
    first 200 failed and 200 skipped. Files that are not Unicode are read in `encoding`; without it, those
    taken to be cp1252 are listed in `assumed_cp1252`.
    """
    encoding = encoding_named(encoding) if encoding else None
    file = Path(_new_folder(site), "upload")
    tidy = partial(shutil.rmtree, file.parent, ignore_errors=True)
    try:
        await _receive(request, file)
        start = partial(site.jobs.start, "import", tracker_jobs.import_upload, afterwards=tidy)
        return JobStatus.of(await run_in_threadpool(start, file_of(site, sample=False), file, name, encoding))
    except BaseException:
        tidy()
        raise


def _new_folder(site: Site) -> Path:
    try:
        return Path(mkdtemp(dir=site.scratch))
    except OSError as error:
        raise InputError(f"the server cannot make a temporary folder: {error.strerror}") from None


async def _receive(request: Request, file: Path) -> None:
    try:
        with file.open("wb") as out:
            async for chunk in request.stream():
                await run_in_threadpool(out.write, chunk)
    except ClientDisconnect:
        raise InputError("the upload was cut off") from None
    except OSError as error:
        raise InputError(f"the server cannot hold the upload: {error.strerror}") from None
    if not file.stat().st_size:
        raise InputError("the upload is empty")


@router.post("/sample")
def make_sample(site: ThisSite) -> JobStatus:
    """Have bots play a sample. It has a file of its own, and never mixes with the user's hands."""
    scratch = _new_folder(site)
    tidy = partial(shutil.rmtree, scratch, ignore_errors=True)
    file = file_of(site, sample=True)
    return JobStatus.of(site.jobs.start("sample", tracker_jobs.make_sample, file, scratch, afterwards=tidy))


@router.post("/stats")
@on_tracker_threads
def stats(site: ThisSite, asked: models.StatsAsked) -> models.StatsRows:
    """A player's statistics: all of them whole or by street, and the main ones by anything else."""
    tracker, player, only = _scoped(site, asked, asked.by == "site")
    found = tracker.stats(player, by=asked.by, only=only)
    rows = [models.StatsRow.of(row, every_rate=asked.by in (None, "street")) for row in found.rows]
    return models.StatsRows(rows=rows, players=found.players)


@router.post("/winnings")
@on_tracker_threads
def winnings(site: ThisSite, asked: models.WinningsAsked) -> models.Winnings:
    """The four lines of the graph."""
    tracker, player, only = _scoped(site, asked)
    table = tracker.winnings(player, only=only, in_big_blinds=asked.in_big_blinds)
    columns = {name: table.column(name) for name in table.columns}
    return models.Winnings.model_validate(columns | {"unit": columns["unit"][0]})


@router.post("/hands")
@on_tracker_threads
def hands(site: ThisSite, asked: models.HandsAsked) -> models.HandRows:
    """A page of the matching hands. Pots and results are sorted in big blinds."""
    tracker, player, only = _scoped(site, asked)
    total, rows = tracker.page(player, only, asked.sort, asked.descending, asked.skip, asked.limit)
    return models.HandRows(total=total, rows=[models.HandRow(**row) for row in rows])


@router.post("/opponents")
@on_tracker_threads
def opponents(site: ThisSite, asked: models.OpponentsAsked) -> models.StatsRows:
    """The other players' statistics over the matching hands."""
    tracker, player, only = _scoped(site, asked)
    found = tracker.opponents(player, only, asked.search, asked.limit)
    return models.StatsRows(rows=[models.StatsRow.of(row) for row in found.rows], players=found.players)


@router.get("/tournaments")
@on_tracker_threads
def tournaments(site: ThisSite, asked: Annotated[models.Whose, Query()]) -> models.Tournaments:
    """Each tournament's result, with ROI and ITM."""
    tracker = Browser(file_of(site, asked.sample))
    return models.Tournaments(**tracker.tournaments(asked.player).to_dict())


@router.post("/review")
@on_tracker_threads
def review(site: ThisSite, asked: models.ReviewAsked) -> JobStatus:
    """Start a review. Its result is that of `railbird review --json`, with each costly hand's `number`."""
    tracker, player, only = _scoped(site, asked)
    job = site.jobs.start("review", tracker_jobs.review_hands, tracker.path, player, only, asked.limit)
    return JobStatus.of(job)


@router.get("/hand")
@on_tracker_threads
def hand(site: ThisSite, asked: Annotated[models.HandAsked, Query()]) -> models.StoredHand:
    """One hand to replay, seen from `player`'s seat if they were dealt in."""
    tracker = Browser(file_of(site, asked.sample))
    found, text = tracker.stored_hand(asked.number)
    seated = _hud(tracker, asked.number, asked.only_earlier)
    names = [each.name for each in found.players]
    if asked.player in names:
        found = found._replace(hero=names.index(asked.player))
    masked = next(anonymised([found]))
    return models.StoredHand(
        replay=replay_of(found), hud=seated, text=text, portable=_portable(found), masked=_portable(masked)
    )


def _portable(hand: Hand) -> str:
    """Most tools read PokerStars' format, but it cannot hold every hand."""
    with suppress(InputError):
        return hand_text(hand, "pokerstars")
    with suppress(InputError):
        return hand_text(hand, "ohh")
    return ""


@router.get("/hud")
@on_tracker_threads
def hud(site: ThisSite, asked: Annotated[models.HudAsked, Query()]) -> models.Hud:
    """The players in the hand imported last, or in the last at a table, over all their hands."""
    tracker = Browser(file_of(site, asked.sample))
    return _hud(tracker, tracker.latest(asked.table, asked.practice))


def _hud(tracker: Browser, number: int, only_earlier: bool = False) -> models.Hud:
    found = tracker.hud_at(number, only_earlier)
    rows = [models.StatsRow.of(row) for row in found.rows]
    return models.Hud.model_validate(found._asdict() | {"number": number, "rows": rows})


@router.get("/notes")
@on_tracker_threads
def notes(site: ThisSite, asked: Source) -> models.Notes:
    """Every note and tag, on players and on hands."""
    return _notes(Browser(file_of(site, asked.sample)))


def _notes(tracker: Browser) -> models.Notes:
    rows = tracker.sql("FROM notes ORDER BY ALL").records()
    return models.Notes(notes=[models.Note(**row) for row in rows])


@router.put("/notes")
@on_tracker_threads
def annotate(site: ThisSite, asked: models.NoteAsked) -> models.Notes:
    """Set a note of up to 20,000 characters, or add and remove tags; then list them all."""
    tracker = Browser(file_of(site, asked.sample))
    tracker.annotate(
        hand=None if asked.hand is None else f"#{asked.hand}",
        **asked.model_dump(include={"player", "site", "note", "tag", "untag"}),
        replace=True,
    )
    return _notes(tracker)


@router.get("/heroes")
@on_tracker_threads
def heroes(site: ThisSite, asked: Source) -> models.Heroes:
    """Each name for which histories were written, and whether it is the user's."""
    return models.Heroes(names=Browser(file_of(site, asked.sample)).heroes().records())


@router.put("/heroes")
@on_tracker_threads
def change_hero(site: ThisSite, asked: models.HeroAsked) -> models.Heroes:
    """Put a name on the user's list or take it off; then list them all."""
    tracker, name = Browser(file_of(site, sample=False)), [asked.player]
    tracker.change_heroes(add=name * asked.is_hero, remove=name * (not asked.is_hero), site=asked.site)
    return models.Heroes(names=tracker.heroes().records())
