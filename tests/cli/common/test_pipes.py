import errno
import io
import os
import subprocess
import sys

import pytest

from railbird.cli.app import run


class ClosedOnWindows(io.FileIO):
    def write(self, data):
        if os.path.samestat(os.fstat(self.fileno()), os.stat(os.devnull)):  # noqa: PTH116
            return len(data)
        raise OSError(errno.EINVAL, "Invalid argument")


def test_a_pipe_that_is_closed_on_windows_is_quiet_and_costs_no_file(tmp_path, monkeypatch, capsys):
    with io.TextIOWrapper(ClosedOnWindows(tmp_path / "pipe", "w")) as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert run(["chart", "--out", str(tmp_path / "chart.csv")]) == 0
    assert (tmp_path / "chart.csv").exists()
    with (
        io.TextIOWrapper(ClosedOnWindows(tmp_path / "pipe", "w")) as pipe,
        pytest.raises(SystemExit, match="1"),
    ):
        monkeypatch.setattr(sys, "stdout", pipe)
        monkeypatch.setattr(sys, "stderr", sys.stderr)  # Click replaces both
        run(["chart"])
    assert "error" not in capsys.readouterr().err


def test_redirected_output_is_utf_8_whatever_the_code_page():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [sys.executable, "-m", "railbird", "rank", "雀"], capture_output=True, env=environment
    )
    assert "雀" in done.stderr.decode()
