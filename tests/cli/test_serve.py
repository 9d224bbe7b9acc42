import json
import os
import signal
import socket
import subprocess
import sys

import httpx
import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
@pytest.mark.slow
def test_it_prints_its_address_and_stops_on_ctrl_c(tmp_path):
    command = [sys.executable, "-m", "railbird", "serve", "--port", "0", "--no-browser", "--json"]
    command += ["--db", tmp_path / "hands.duckdb", "--ledger", tmp_path / "ledger.sqlite"]
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment
    ) as server:
        try:
            printed = ""
            while not printed.rstrip().endswith("}"):
                printed += server.stdout.readline() or pytest.fail(server.stderr.read())
            url = json.loads(printed)["url"]
            assert url.startswith("http://127.0.0.1:")
            assert (
                httpx.get(f"{url}openapi.json", trust_env=False, timeout=120).json()["info"]["title"]
                == "Railbird"
            )
        finally:
            server.send_signal(signal.SIGINT)
        _, errors = server.communicate(timeout=120)
    assert (server.returncode, "Traceback" in errors) == (0, False)


def test_a_port_in_use(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("serve", "--port", taken.getsockname()[1], "--no-browser")
    assert outcome.status == 2
    assert "is in use" in outcome.err


def test_a_weak_token(cli, monkeypatch):
    monkeypatch.setenv("RAILBIRD_TOKEN", "secret")
    outcome = cli("serve", "--no-browser")
    assert outcome.status == 2
    assert "RAILBIRD_TOKEN is 16 to 200" in outcome.err
