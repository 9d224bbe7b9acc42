"""This checkout beside another, such as the last release: the same behaviour, and how fast.

python -m benchmarks.regression CHECKOUT [HISTORIES]
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import duration, header, race, row, times

PROJECT = Path(__file__).parents[1]


def workloads(scratch: Path) -> dict[str, Callable[[], object]]:
    """They use only what the manual shows, so they run on either checkout."""
    import railbird as rb
    from benchmarks.hands import play, sample_text
    from railbird.arena import match
    from railbird.tracker import Tracker

    (scratch / "hands.txt").write_text("".join(sample_text(3_000)), "utf-8")
    numbers = count()  # a new seed or file each time, or caches would answer

    def command(*arguments: str) -> Callable[[], object]:
        return lambda: subprocess.run(
            [sys.executable, "-m", "railbird", *arguments], capture_output=True, check=True
        )

    def arena(hands: int, *players: str) -> Callable[[], object]:
        return lambda: match(*players, hands=hands, seed=next(numbers), workers=1)

    return {
        "Exact equity": lambda: rb.equity("22+,A2s+,KTo+", "30%", "QQ+", board="Ks9d4h2c", threads=1),
        "Sampled equity": lambda: rb.equity("AsKs", "20%", "30%", trials=5_000_000, seed=1, threads=1),
        "The table": lambda: sum(1 for _ in play(5_000)),
        "Import": lambda: Tracker(scratch / f"{next(numbers)}.duckdb").import_hands(
            scratch / "hands.txt", workers=1
        ),
        "Arena, six `random`": arena(3_000, *["random"] * 6),
        "Arena, the field": arena(1_200, "classic", "rock", "tag", "lag", "station", "maniac"),
        "Arena, `railbird`": arena(180, "railbird", "rock", "tag", "lag", "station", "maniac"),
        "`railbird --help`": command("--help"),
        "`railbird equity`": command("equity", "AsKs", "QQ+", "--board", "2c7dJh"),
    }


def serve() -> None:
    """Print the workloads' names, then run each that standard input names."""
    with TemporaryDirectory() as scratch:
        work = workloads(Path(scratch))
        print(json.dumps(list(work)), flush=True)
        for name in sys.stdin:
            work[name.rstrip()]()
            print(flush=True)


def _start(checkout: Path, *arguments: str) -> subprocess.Popen[str]:
    environment = os.environ | {"PYTHONPATH": str(checkout / "src"), "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, *arguments], cwd=PROJECT, env=environment, text=True, **pipes)


def _ask(worker: subprocess.Popen[str], name: str) -> None:
    print(name, file=worker.stdin, flush=True)
    if not worker.stdout.readline():
        raise SystemExit(f"{name} failed")


def main(other: str, *histories: str) -> None:
    checkouts = PROJECT, Path(other).absolute()
    ours, theirs = (
        json.loads(_start(each, "-m", "benchmarks.signature", *histories).communicate()[0])
        for each in checkouts
    )
    header("Signature", "Here", "There", "Same")
    for name in ours:
        row(name, ours[name], theirs[name], "yes" if ours[name] == theirs[name] else "**no**")
    print()
    header("Work", "Here", "There", "Speed")
    workers = [_start(each, "-c", "from benchmarks.regression import serve; serve()") for each in checkouts]
    names, _ = (json.loads(worker.stdout.readline()) for worker in workers)
    for name in names:  # by the fastest run, since a difference of 5% is below the noise of a median
        here, there = race(*(lambda w=w, name=name: _ask(w, name) for w in workers), seconds=20, typical=min)
        row(name, duration(here.seconds), duration(there.seconds), times(there.seconds / here.seconds))
    for worker in workers:
        worker.communicate()


if __name__ == "__main__":
    main(*sys.argv[1:])
