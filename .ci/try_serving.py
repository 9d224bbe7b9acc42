"""Run a command that serves the web app, check that it serves every file and answers, and stop it."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

STATIC = Path(__file__).resolve().parents[1] / "src/railbird/web/static"


def check(url: str, token: str) -> None:
    def fetch(path: str, body: bytes | None = None) -> bytes:
        headers = {"content-type": "application/json", "authorization": f"Bearer {token}"}
        request = Request(url + path, body, headers)
        with build_opener(ProxyHandler({})).open(request, timeout=120) as response:
            return response.read()

    assert fetch("") == (STATIC / "index.html").read_bytes()
    for file in filter(Path.is_file, STATIC.rglob("*")):
        assert fetch(f"static/{file.relative_to(STATIC).as_posix()}") == file.read_bytes(), file
    assert json.loads(fetch("api/range", b'{"text": "qq+, ak"}'))["combos"] == 34
    assert "/api/range" in json.loads(fetch("openapi.json"))["paths"]


if __name__ == "__main__":
    no_browser = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(
        sys.argv[1:], stdout=subprocess.PIPE, text=True, env=no_browser, start_new_session=True
    ) as server:
        addresses = (re.search(r"(http://127\.0\.0\.1:\d+/)\?token=([\w-]+)", line) for line in server.stdout)
        address = next(filter(None, addresses), None) or sys.exit("the app printed no address")
        try:
            check(*address.groups())
        finally:
            os.killpg(server.pid, signal.SIGTERM)
    print("served:", *sys.argv[1:])
