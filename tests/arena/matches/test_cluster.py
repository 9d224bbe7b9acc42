"""A real scheduler and two workers, each a process of its own on loopback."""

import json
import subprocess
import sys
import time

import pytest

from railbird.arena.clusters import cluster
from railbird.arena.matches.match import match
from railbird.errors import RailbirdError

distributed = pytest.importorskip("distributed")

# The first worker to reach its 30th decision says so, and waits there to be killed.
BOT = """
import os, pathlib, time
from railbird.strategy.players.baselines import Random

class Stalls(Random):
    turns = 0

    def act(self, spot):
        Stalls.turns += 1
        if Stalls.turns == 30 and "STALL" in os.environ:
            pathlib.Path(os.environ["STALL"]).touch()
            time.sleep(120)
        return super().act(spot)
"""


def wait_for(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("the cluster never got there")


@pytest.fixture
def start(tmp_path):
    started = []

    def launch(module, *arguments):
        command = [sys.executable, "-m", module, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        started.append(subprocess.Popen(command, cwd=tmp_path, **pipes))
        return started[-1]

    yield launch
    for process in started:
        process.kill()
        process.communicate()


@pytest.mark.slow
def test_a_killed_worker_changes_nothing(tmp_path, start, monkeypatch):
    file, stalled, bots = tmp_path / "scheduler.json", tmp_path / "stalled", tmp_path / "bots.py"
    bots.write_text(BOT)
    local = (
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        file,
    )
    start("distributed.cli.dask_scheduler", "--port", 0, *local)
    wait_for(lambda: file.exists() and file.read_text().endswith("}"))
    address = json.loads(file.read_text())["address"]
    with pytest.raises(RailbirdError, match="has no workers"), cluster(address, timeout=1):
        pass

    worker = ("distributed.cli.dask_worker", "--no-nanny", "--nthreads", 1, *local)
    start(*worker)
    with monkeypatch.context() as patch:
        patch.setenv("STALL", str(stalled))
        victim = start(*worker)
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, 60)

    players = (f"{bots}:Stalls", "random", "caller")
    run = start(
        "railbird", "match", *players, "--hands=900", "--block=20", "--seed=7", "--json", "--cluster", address
    )
    wait_for(stalled.exists)
    assert run.poll() is None
    victim.kill()
    printed = json.loads(run.communicate(timeout=90)[0])
    assert printed == match(*players, hands=900, block=20, seed=7, workers=1).to_dict()
