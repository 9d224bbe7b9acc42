"""Timing and reporting for all suites."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any, NamedTuple

LEAST_ROUNDS, MOST_ROUNDS = 5, 41
SECONDS_PER_RACE = 3.0
SLOW_SECONDS = 10.0


class Timed(NamedTuple):
    seconds: float
    answer: Any


def timed(work: Callable[[], Any]) -> Timed:
    start = time.perf_counter()
    answer = work()
    return Timed(time.perf_counter() - start, answer)


def race(
    *rivals: Callable[[], Any],
    seconds: float = SECONDS_PER_RACE,
    typical: Callable[[list[float]], float] = median,
) -> list[Timed]:
    """Each rival's median time, warm. They take turns, so that a busy machine slows them alike."""
    warm_up = [timed(rival) for rival in rivals]
    runs: list[list[float]] = [[] for _ in rivals]
    start = time.perf_counter()
    for done in range(MOST_ROUNDS):
        if done >= LEAST_ROUNDS and time.perf_counter() - start > seconds:
            break
        for rival, first, times in zip(rivals, warm_up, runs, strict=True):
            if first.seconds < SLOW_SECONDS or not times:
                times.append(timed(rival).seconds)
    return [Timed(typical(times), first.answer) for times, first in zip(runs, warm_up, strict=True)]


def run_command(arguments: Sequence[str], **environment: str) -> tuple[float, float]:
    """Seconds and peak megabytes of one `railbird` process."""
    # A child's peak starts from its parent's size, so a small go-between starts it.
    go_between = (
        "import json, resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss;"
        "print(json.dumps([time.perf_counter() - start, peak]))"
    )
    command = [sys.executable, "-c", go_between, sys.executable, "-m", "railbird", *arguments]
    # An installed package has its byte code ready; let a checkout have it too.
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    seconds, peak = json.loads(subprocess.check_output(command, env=inherited | environment))
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def require(agreed: bool, what: str) -> None:
    if not agreed:
        raise SystemExit(f"the answers disagree: {what}")


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1e3:.3g} ms"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 20 else f"{ratio:.2f}x" if ratio < 2 else f"{ratio:.1f}x"


def verdict(target: str, met: bool) -> str:
    return target if met else f"{target}, **missed**"


def header(*cells: str) -> None:
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)
