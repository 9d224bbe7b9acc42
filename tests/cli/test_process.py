"""What only a real process shows: imports, compiling, signals and terminals."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import railbird

RAILBIRD = [sys.executable, "-m", "railbird"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")


def modules_loaded_by(*arguments):
    code = f"import sys, railbird.cli.app as a; assert a.run({list(arguments)}) == 0; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "numba", "rich"}),
        (["rank", "AhKhQhJhTh"], {"numpy", "numba"}),
        (["odds", "--pot", "3", "--call", "1"], {"numpy", "numba", "matplotlib", "pyarrow"}),
        (["size", "--pot", "3"], {"numpy", "numba"}),
        (["ev"], {"numpy", "numba"}),
        (["outs", "--table"], {"numpy", "numba"}),
        (["chart"], {"numba", "matplotlib", "pyarrow"}),
        (["matchups", "AA", "KK"], {"numba"}),
        (["range", "15%"], {"numba"}),
        (["equity", "QQ+", "random"], {"numba"}),
    ],
)
@pytest.mark.slow
def test_commands_load_only_what_they_need(arguments, unwanted):
    assert not modules_loaded_by(*arguments) & unwanted


@posix
@pytest.mark.slow
def test_the_first_run_says_it_is_compiling_and_leaves_the_install_alone(tmp_path):
    install = tmp_path / "install" / "railbird"
    shutil.copytree(Path(railbird.__file__).parent, install, ignore=shutil.ignore_patterns("__pycache__"))
    # Permissions do not stop root, but a file where a folder is wanted stops anyone.
    for folder in [install, *(path for path in install.rglob("*") if path.is_dir())]:
        (folder / "__pycache__").touch()
    (tmp_path / "blocked").touch()

    def run(home):
        environment = {"PYTHONPATH": str(install.parent), "HOME": str(home), "PATH": os.environ["PATH"]}
        arguments = ["equity", "AhKh", "QsQd", "--board", "2h7hQc3s"]
        done = subprocess.run(
            RAILBIRD + arguments, capture_output=True, text=True, env=environment, check=True
        )
        assert "15.909" in done.stdout
        return "Compiling" in done.stderr

    assert [run(tmp_path / "home"), run(tmp_path / "home"), run(tmp_path / "blocked")] == [True, False, True]


def interrupt_after(arguments, sign):
    """Runs with standard error on a terminal, and presses Ctrl-C once `sign` appears there."""
    leader, follower = os.openpty()
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(
        RAILBIRD + arguments, stdout=subprocess.PIPE, stderr=follower, env=environment
    ) as child:
        os.close(follower)
        try:
            shown = b""
            while sign not in shown:
                shown += os.read(leader, 4096)
            child.send_signal(signal.SIGINT)
            return child.communicate(timeout=30)[0], child.returncode, shown
        finally:
            child.kill()
            os.close(leader)


@posix
def test_ctrl_c_prints_the_sample_so_far():
    out, status, _ = interrupt_after(["equity", "AA", "random", "--trials", "1e12", "--json"], b"Equity")
    player = json.loads(out)["players"][0]
    assert status == 130
    assert player["equity"] == pytest.approx(0.85203713, abs=6 * player["std_error"])


@posix
def test_a_long_exact_run_warns_first_and_stops_on_ctrl_c():
    arguments = ["equity", "15%", "15%", "random", "--exact", "--max-seconds", "1e6"]
    out, status, shown = interrupt_after(arguments, b"Equity")
    assert (out, status) == (b"", 130)
    assert b"will take about" in shown


@posix
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal_unless_declined(no_color, coloured):
    leader, follower = os.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([*RAILBIRD, "rank", "AhKhQhJhTh"], stdout=follower, env=environment, check=True)
    shown = os.read(leader, 4096)
    os.close(leader)
    os.close(follower)
    assert b"royal flush" in shown
    assert (b"\x1b[" in shown) == coloured


@posix
@pytest.mark.parametrize(("saving", "status"), [([], 1), (["--out", "chart.csv"], 0)])
def test_a_closed_pipe_is_quiet_and_costs_no_file(tmp_path, saving, status):
    reader, writer = os.pipe()
    os.close(reader)
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(
        [*RAILBIRD, "chart", *saving], stdout=writer, stderr=subprocess.PIPE, cwd=tmp_path, env=buffered
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"Saved chart.csv\n" if saving else b"")
    if saving:
        assert len((tmp_path / "chart.csv").read_bytes().splitlines()) == 170
