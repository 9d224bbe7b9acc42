"""Work that fans out, on threads or on processes, with results in the order of the tasks."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain, islice
from numbers import Integral
from typing import Any, TypeVar

from railbird.errors import InputError, RailbirdError
from railbird.progress import interrupts_held

MAX_WORKERS = 1024
_MOST_PROCESSES = 61  # on Windows
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
# Starting processes takes about as long as this many tasks.
_TASKS_WORTH_PROCESSES = 12

Task = TypeVar("Task")
Done = TypeVar("Done")


class WorkersLostError(RailbirdError):
    """A worker process died, or a cluster was lost. What was finished before that is sound."""


def thread_count(threads: int | None, name: str = "threads") -> int:
    """The number asked for, or every core that this process may use."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not isinstance(threads, Integral) or not 1 <= threads <= MAX_WORKERS:
        raise InputError(f"{name} must be a whole number from 1 to {MAX_WORKERS:,}, not {threads!r}")
    return int(threads)


def map_in_order(work: Callable[[Task], Done], tasks: Iterable[Task], threads: int) -> Generator[Done]:
    """Like `map`, a few tasks ahead. Results come in order, so sums do not depend on the threads."""
    tasks = iter(tasks)
    first = list(islice(tasks, 2))
    if threads == 1 or len(first) < 2:
        yield from map(work, chain(first, tasks))
        return
    pool = ThreadPoolExecutor(threads, "railbird")
    try:
        yield from _ahead(pool, work, chain(first, tasks), 2 * threads)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def map_on_processes(
    work: Callable[[Task], Done],
    tasks: Iterable[Task],
    workers: int | Executor | None,
    *,
    least_tasks: int = _TASKS_WORTH_PROCESSES,
    executor_lead: int = 0,
) -> Generator[Done]:
    """`map_in_order` on processes, or on an executor of the caller's.

    Fewer than `least_tasks` are done on the spot. `executor_lead` is how many tasks an executor is given
    at once, for one that may be larger than this machine.
    """
    if isinstance(workers, Executor):
        yield from _ahead(workers, work, iter(tasks), max(executor_lead, 8 * thread_count(None)))
        return
    count, tasks = thread_count(workers, "workers"), iter(tasks)
    first = list(islice(tasks, least_tasks)) if count > 1 else []
    if len(first) < least_tasks:
        yield from map(work, chain(first, tasks))
        return
    with _processes(count) as pool:
        yield from _ahead(pool, work, chain(first, tasks), 16 * count)


def kept_workers(workers: int | Executor) -> AbstractContextManager[int | Executor]:
    """`workers` for several calls of `map_on_processes`, with the processes started only once."""
    return nullcontext(workers) if isinstance(workers, Executor) or workers == 1 else _processes(workers)


@contextmanager
def _processes(count: int) -> Iterator[Executor]:
    pool = _Processes(min(count, _MOST_PROCESSES))
    try:
        yield pool
    except BaseException as error:
        statuses = pool.kill()
        if not isinstance(error, BrokenExecutor):
            raise
        if not pool.has_started:
            raise RailbirdError(
                "the worker processes could not start. If this is a script of yours, put its work under "
                '`if __name__ == "__main__":`, or pass workers=1'
            ) from None
        raise WorkersLostError(f"a worker process died{_cause(statuses)}") from None
    pool.shutdown()


class _Processes(Executor):
    """A pool that can be stopped at once, whatever its tasks are doing."""

    def __init__(self, count: int) -> None:
        import multiprocessing
        from concurrent.futures.process import ProcessPoolExecutor

        self._pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), start_worker)
        self._first = self.submit(int)

    @property
    def has_started(self) -> bool:
        return self._first.done() and self._first.exception() is None

    def submit(self, fn: Callable[..., Done], /, *args: Any, **kwargs: Any) -> Future[Done]:
        with interrupts_held(), starting_workers():
            return self._pool.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait, cancel_futures=cancel_futures)

    def kill(self) -> list[int | None]:
        """Returns the processes' exit statuses. Python has `kill_workers` only from 3.14 on."""
        pool: Any = self._pool
        with interrupts_held():
            processes = list(pool._processes.values())
            for process in processes:
                process.kill()
            pool._result_queue._writer.close()  # or the pool may wait for the rest of a result for ever
        pool.shutdown()
        return [process.exitcode for process in processes]


@contextmanager
def starting_workers() -> Iterator[None]:
    """A process that is started inside does not hear Ctrl-C before `start_worker` has it ignored."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it unblocks the signal
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _cause(statuses: list[int | None]) -> str:
    """The others were ended by the pool or by `kill`, so those signals say nothing. Windows has only -15."""
    status = next((each for each in statuses if each not in (None, -9, -15)), None)
    if status is None:
        return ": it was killed, perhaps for want of memory"
    if status < 0:
        return f": {signal.strsignal(-status)}"
    return f": something in it, such as a bot, exited with status {status}"


def _ahead(pool: Executor, work: Callable[[Task], Done], tasks: Iterator[Task], lead: int) -> Iterator[Done]:
    pending: deque[Future[Done]] = deque()
    try:
        for task in tasks:
            pending.append(pool.submit(work, task))
            if len(pending) > lead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        # Ours is about to be killed, and before Python 3.12 a cancelled task then raises in its thread.
        for unwanted in () if isinstance(pool, _Processes) else pending:
            unwanted.cancel()


@contextmanager
def few_collections() -> Iterator[None]:
    """For work that keeps many small tuples and makes few cycles, where the collector only costs time."""
    usual = gc.get_threshold()
    gc.set_threshold(max(usual[0], _OBJECTS_BETWEEN_COLLECTIONS) if usual[0] else 0)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def start_worker() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    import multiprocessing

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
