"""The app: its pages' routes, its files, and how errors are answered."""

import mimetypes
import shutil
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import mkdtemp

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.staticfiles import StaticFiles

from railbird.errors import InputError, NotationError, RailbirdError
from railbird.web import common, typed_numbers
from railbird.web.guard import STATIC, Guard
from railbird.web.models import Answer, FieldError, Problem
from railbird.web.site import Settings, Site, ThisSite, is_loopback
from railbird.web.warming import warm_up

# Windows takes these from its registry, where they are often wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


class About(Answer):
    version: str
    pages: list[str]
    guests: bool
    compiling: bool


def create_app(settings: Settings) -> FastAPI:
    if not settings.token and not is_loopback(settings.host):
        raise InputError(f"serving on {settings.host} needs a token")
    pages = [import_module(f"railbird.web.pages.{page}.routes") for page in settings.pages]

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            site = app.state.site = Site(settings, Path(mkdtemp(prefix="railbird-")))
            stack.callback(shutil.rmtree, site.scratch, ignore_errors=True)
            stack.push_async_callback(run_in_threadpool, site.jobs.close)
            for page in pages:
                if hasattr(page, "lifespan"):
                    await stack.enter_async_context(page.lifespan(site))
            if settings.warm_up:
                warm_up(site)
            yield

    app = FastAPI(
        title="Railbird",
        version=version("railbird"),
        description="Probabilities are fractions from 0 to 1, money is in the game's own unit, cards are as `Ah`.",
        lifespan=lifespan,
        docs_url=None,  # both of FastAPI's viewers load from a CDN
        redoc_url=None,
        responses={"4XX": {"model": Problem}},
    )
    app.add_middleware(Guard, settings=settings)
    for kind in (RailbirdError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer_error)
    for router in (*(page.router for page in pages), typed_numbers.router):
        app.include_router(router)
    if not settings.guests:
        app.include_router(common.router)

    @app.get("/api/app", tags=["common"])
    async def about(site: ThisSite) -> About:
        """The version, the pages served, and whether kernels are still being compiled."""
        return About(
            version=app.version, pages=list(settings.pages), guests=settings.guests, compiling=site.compiling
        )

    @app.get("/", include_in_schema=False)
    async def index() -> Response:
        return FileResponse(STATIC / "index.html")

    app.mount("/static", StaticFiles(directory=STATIC))
    return app


async def _answer_error(request: Request, error: Exception) -> Response:
    problem, status = Problem(error=str(error)), 400
    if isinstance(error, NotationError):
        problem.offset, problem.subject = error.offset, error.subject or None
        problem.length = len(error.token)
    elif isinstance(error, FieldError):
        problem.subject = error.subject
    elif isinstance(error, HTTPException):
        problem.error, status = error.detail, error.status_code
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        problem.subject = ".".join(map(str, first["loc"][1:])) or "the request"
        problem.error, status = f"{problem.subject}: {first['msg']}", 422
        if isinstance(cause := first.get("ctx", {}).get("error"), InputError):
            problem.error = str(cause)  # already worded for a person
    problem.error = request.app.state.site.without_folders(problem.error)
    for field in ("error", "subject"):  # either may quote half a character
        if text := getattr(problem, field):
            setattr(problem, field, text.encode(errors="backslashreplace").decode())
    # A browser logs every 4xx as an error, and to the pages a half-typed range is none.
    if request.headers.get("x-problems") == "inline":
        return JSONResponse(problem.model_dump(exclude_none=True), 200, {"x-problem": str(status)})
    return JSONResponse(problem.model_dump(exclude_none=True), status)
