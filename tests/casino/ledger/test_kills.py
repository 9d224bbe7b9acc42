"""A dealer's process is killed at random moments, and no chip goes astray."""

import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from railbird.casino import CasinoTable, Ledger, LedgerError, Timers
from tests.casino.dealing import net_by_the_plan, sql

PLAYERS, CHIPS = 6, 1_000_000
# It sends every request of the phase again after a restart, as clients do who heard no answer.
DEALER = """
import sys, time
from railbird.casino import CasinoTable, Ledger, Timers

ledger = Ledger(sys.argv[1])
table = CasinoTable(ledger, timers=Timers(None, None, None, None, None))
print("ready", flush=True)

def stall(statement):
    if sys.argv[2] in statement:
        print("stalled", flush=True)
        time.sleep(60)

if sys.argv[2]:
    ledger._store._db.set_trace_callback(stall)
while True:
    view = table.view()
    number, phase = view["round"], view["phase"]
    for player in range(1, 7):
        if phase == "betting":
            for spot in ("call_blind" if player == 1 else "ante", "aa", "razz"):
                table.bet(player, spot, 20 * player, request_id=f"{number} {spot}")
        elif phase == "decision" and 1 < player < 6:
            (table.fold if player == 5 else table.call)(player, request_id=f"{number}")
    table.advance()
    print(number, phase, view["hash"], flush=True)
"""


@pytest.fixture
def path(tmp_path):
    with Ledger(tmp_path / "casino.sqlite") as ledger:
        for _ in range(PLAYERS):
            ledger.open_account("P", chips=CHIPS)
    return ledger.path


@contextmanager
def dealer(path, stall_at=""):
    command = [sys.executable, "-c", DEALER, os.fspath(path), stall_at]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "ready\n"
            yield child
        finally:
            child.kill()


def check_books(path):
    """Every round was finished from its own deck, with each bet placed once and paid once."""
    with Ledger(path) as ledger:
        assert ledger.audit().problems == []
        rounds = sql(path, "SELECT id, phase, deck FROM rounds")
        assert {phase for _, phase, _ in rounds[:-1]} <= {"settlement"}
        settled = [(number, deck) for number, phase, deck in rounds if phase == "settlement"]
        assert all(ledger.verify(number)["verified"] for number, _ in settled)
        with CasinoTable(ledger, timers=Timers(None, None, None, None, None)) as table:
            for player in range(1, PLAYERS + 1):
                side = 20 * player
                ante = 10 if player == 1 else side
                won = sum(
                    net_by_the_plan(deck, ante, 2 * ante * (player < 5), side, side) for _, deck in settled
                )
                view = table.player_view(player)
                assert view["balance"] + view["staked"] == CHIPS + won
    return len(settled)


@pytest.mark.slow
def test_kills_at_random_moments(path):
    source, published = random.Random(8), set()
    for _ in range(15):
        with dealer(path) as child:
            heard = [child.stdout.readline() for _ in range(source.randrange(1, 8))]
            time.sleep(source.uniform(0, 0.01))
            assert child.poll() is None
            child.kill()
            heard += child.stdout.readlines()
        published |= {(int(line.split()[0]), line.split()[2]) for line in heard if line.endswith("\n")}
    assert check_books(path) >= 3
    assert published <= set(sql(path, "SELECT id, hash FROM rounds"))


@pytest.mark.parametrize(
    "statement", ["INTO seats", "'timeout'", "SET lines", "phase = 'settlement'", "INTO rounds"]
)
def test_a_kill_inside_a_transaction(path, statement):
    with dealer(path, statement) as child:
        assert "stalled\n" in iter(child.stdout.readline, "")
    before = check_books(path)
    with dealer(path) as child:
        assert any("settlement" in line for line in iter(child.stdout.readline, ""))
    assert check_books(path) > before


def test_one_process_deals_a_table_until_it_is_killed(path):
    command = "import sys, railbird.casino as c; t = c.CasinoTable(c.Ledger(sys.argv[1])); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with Ledger(path) as ledger, subprocess.Popen([sys.executable, "-c", command, path], **pipes) as child:
        child.stdout.readline()
        with pytest.raises(LedgerError, match="already being dealt"):
            CasinoTable(ledger)
        CasinoTable(ledger, "Another").close()
        child.kill()
        child.wait()
        with CasinoTable(ledger) as table:
            assert table.view()["round"] == 1
