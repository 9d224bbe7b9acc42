"""A Dask cluster as an `Executor`."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from railbird.errors import InputError, RailbirdError
from railbird.workers import WorkersLostError

_SECONDS_BETWEEN_LOOKS = 0.5
_SILENCE_TIMES = 6
"""A scheduler may be busy for a while, so it has this many times the time-out to answer."""
_LOGS = ("distributed.client", "distributed.batched", "distributed.comm", "distributed.core")
"""These would tell of the same losses, in tracebacks."""

_Done = TypeVar("_Done")


@contextmanager
def cluster(address: str, *, timeout: float = 10) -> Iterator[Executor]:
    """The workers of the scheduler at `address`. It hands a lost worker's tasks to the others.

    If the scheduler is lost, or has no worker for `timeout` seconds, the tasks fail with `WorkersLostError`.
    """
    try:
        from distributed import Client
    except ImportError:
        raise RailbirdError("a cluster needs Dask: pip install distributed") from None
    if not address.strip():  # Dask would start a cluster of its own
        raise InputError("the cluster's address is empty")
    try:
        client = Client(address, timeout=timeout, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    with ExitStack() as stack:
        for log in map(logging.getLogger, _LOGS):
            stack.callback(log.setLevel, log.level)
            log.setLevel(logging.CRITICAL)
        stack.callback(_close, client)
        try:
            client.wait_for_workers(1, timeout)
        except TimeoutError:
            raise RailbirdError(f"the scheduler at {address!r} has no workers") from None
        yield stack.enter_context(_Cluster(client, address, timeout))


def _close(client: Any) -> None:
    with suppress(OSError):
        client.close(timeout=2)


class _Cluster(Executor):
    """Dask's own executor cancels its tasks when the scheduler goes, and waits for ever when the workers do."""

    def __init__(self, client: Any, address: str, timeout: float) -> None:
        self._client, self._timeout = client, timeout
        self._name = f"the Dask scheduler at {address!r}"
        self._pending: dict[Future[Any], Any] = {}
        self._loss: str | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, fn: Callable[..., _Done], /, *args: Any, **kwargs: Any) -> Future[_Done]:
        future: Future[_Done] = Future()
        try:
            task = self._pending[future] = self._client.submit(fn, *args, pure=False, **kwargs)
        except Exception:
            if self._client.status == "running":
                raise
            self._loss = self._loss or f"{self._name} was lost"
        else:
            # Dask drops a task that is released, so this is also how one is cancelled.
            future.add_done_callback(lambda done: self._pending.pop(done).release())
            self._client.loop.add_callback(self._pass_on, task, future)
        if self._loss:
            _fail(future, WorkersLostError(self._loss))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()

    async def _pass_on(self, task: Any, future: Future[Any]) -> None:
        from distributed import KilledWorker

        try:
            result = await task
        except KilledWorker:
            _fail(
                future, WorkersLostError("several workers died on the same task; a bot may be crashing them")
            )
        except BaseException as error:
            is_lost = task.status != "error"
            _fail(future, WorkersLostError(f"{self._name} was lost") if is_lost else error)
        else:
            with suppress(InvalidStateError):
                future.set_result(result)

    def _watch(self) -> None:
        client, last_seen = self._client, time.monotonic()
        while not self._loss and not self._closed.wait(_SECONDS_BETWEEN_LOOKS):
            try:
                workers = client.sync(
                    client.scheduler.ncores, callback_timeout=_SILENCE_TIMES * self._timeout
                )
            except Exception:
                self._loss = f"{self._name} was lost"
                break
            if workers or not self._pending:
                last_seen = time.monotonic()
            elif time.monotonic() - last_seen > self._timeout:
                self._loss = f"{self._name} has lost all its workers"
        for future in list(self._pending):
            _fail(future, WorkersLostError(self._loss or "the cluster was closed"))


def _fail(future: Future[Any], error: BaseException) -> None:
    with suppress(InvalidStateError):  # it was cancelled, or has failed already
        future.set_exception(error)
