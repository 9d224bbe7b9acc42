"""Threads for the requests that open a tracker. While another program holds the file, only those wait."""

from collections.abc import Callable, Coroutine
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar

_THREADS = 8
_limiter = RunVar[CapacityLimiter]("tracker threads")

Given = ParamSpec("Given")
Answer = TypeVar("Answer")


def on_tracker_threads(route: Callable[Given, Answer]) -> Callable[Given, Coroutine[Any, Any, Answer]]:
    """For a route that would otherwise take one of the threads that all pages share."""

    @wraps(route)
    async def waiting(*arguments: Given.args, **named: Given.kwargs) -> Answer:
        if (limiter := _limiter.get(None)) is None:
            _limiter.set(limiter := CapacityLimiter(_THREADS))
        return await to_thread.run_sync(partial(route, *arguments, **named), limiter=limiter)

    return waiting
