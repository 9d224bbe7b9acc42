import json
import subprocess
import sys

import pytest

BOTS = """
import sys
import railbird as rb

print("loading")

class Talker:
    def __init__(self):
        print("starting")

    def act(self, spot):
        print("thinking")
        return rb.Action.call()

    def observe(self, hand):
        print("watching")

class Quitter:
    def __init__(self):
        sys.exit(0)
"""


@pytest.fixture(autouse=True)
def _beside_the_bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bots.py").write_text(BOTS)
    (tmp_path / "call.txt").write_text(
        "[preflop]\nHand = Qh, Qd\nActions = Ana S, Ben B, Bot can FCRA do C\n"
    )


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("match bots.py:Talker caller --hands 4", "hands", 4),
        ("league bots.py:Talker caller --hands 4 --seed 5", "seed", 5),
        ("acpc deal bots.py:Talker caller --hands 4", "hands", 4),
        ("check call.txt --strategy bots.py:Talker", "passed", 1),
        ("advise call.txt --strategy bots.py:Talker", "action", "call"),
    ],
)
def test_what_a_bot_prints_stays_out_of_the_json(cli, line, key, value):
    status, out, err = cli(*line.split(), "--json")
    assert (status, json.loads(out)[key]) == (0, value)
    assert all(word in err for word in ("loading", "starting", "thinking"))


def test_what_a_bot_prints_on_a_worker_stays_out_of_the_json():
    line = "-m railbird match bots.py:Talker folder --hands 4 --workers 2 --no-stats --json"
    done = subprocess.run([sys.executable, *line.split()], capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["hands"] == 4
    assert done.stderr.count("watching") == 4


def test_a_bot_that_exits_as_it_starts_is_an_error(cli):
    status, _, err = cli("match", "bots.py:Quitter", "caller", "--hands", 4)
    assert status == 2
    assert "cannot start Quitter: SystemExit: 0" in err


def test_a_sound_bot_without_parameters_passes_its_check(cli, tmp_path):
    file = tmp_path / "plain.py"
    file.write_text("import railbird as rb\nclass Plain:\n    def act(self, spot): return rb.Action.call()\n")
    assert cli("strategy", f"{file}:Plain")[:2] == (0, "No mistakes. It has no parameters.\n")
    assert cli("strategy", f"{file}:Plain", "--json").json == {"parameters": {}}
    assert cli("strategy", f"{file}:Plain", "--text").status == 2
