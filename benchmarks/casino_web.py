"""500 guests on WebSockets play 20 rounds at `railbird casino table`, which runs in a process of its own.

The table has its usual timers, and one bet or decision that misses them fails the run.
"""

import asyncio
import json
import os
import random
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from websockets.asyncio.client import connect

from benchmarks.measure import duration, header, require, row
from railbird.casino import Ledger, Timers
from railbird.casino.ledger.accounts import FIRST_CHIPS

PLAYERS, ROUNDS = 500, 20


class Guest:
    """Acts the moment that it may, as all the others do, and keeps its own account of its chips."""

    def __init__(self, number: int) -> None:
        self.source, self.name = random.Random(number), f"Guest {number}"
        self.balance, self.sent = FIRST_CHIPS, 0
        self.waits: list[float] = []
        self.flops_seen: list[float] = []
        self.betting: list[tuple[float, float]] = []

    async def arrive(self, address: str) -> None:
        self.socket = await connect(address, proxy=None, compression=None, open_timeout=120)
        await self.socket.send(json.dumps({"type": "hello", "name": self.name, "key": secrets.token_hex(16)}))
        self.account = (await self.receive())["account"]
        await self.receive()

    async def receive(self) -> dict:
        message = json.loads(await self.socket.recv())
        if message["type"] == "state":
            self.table, self.seat = message["table"], message["seat"]
            shown = self.table["phase"] in ("showdown", "settlement")
            require(shown or not (self.table["dealer_cards"] or self.table["deck"]), "a card came early")
        return message

    async def until(self, reached: Callable[[], bool]) -> None:
        while not reached():
            await self.receive()

    async def ask(self, kind: str, repeat: bool = False, **details: object) -> None:
        self.sent += not repeat
        start = time.perf_counter()
        await self.socket.send(json.dumps({"type": kind, "id": str(self.sent), **details}))
        while (message := await self.receive())["type"] != "reply":
            pass
        require(message["error"] is None, f"{kind} was refused: {message['error']}")
        self.waits.append(time.perf_counter() - start)

    async def play_round(self) -> None:
        number, start = self.table["round"], time.perf_counter()
        for spot in ("ante", self.source.choice(("aa", "razz"))):
            await self.ask("bet", round=number, spot=spot, amount=20)
        if self.source.random() < 0.1:
            await self.ask("bet", repeat=True, round=number, spot=spot, amount=20)
        require(self.seat["staked"] == 40, "a repeated request counted twice")
        self.betting.append((start, time.perf_counter()))
        await self.ask("ready", round=number)
        await self.until(lambda: self.table["player_cards"])
        self.flops_seen.append(time.perf_counter())
        await self.until(lambda: self.table["phase"] == "decision")
        await self.ask("call" if self.source.random() < 0.8 else "fold", round=number)
        await self.until(lambda: self.table["phase"] == "settlement")
        self.balance += self.seat["net"]
        require(self.seat["balance"] == self.balance, "a guest's balance and their results")
        await self.ask("ready", round=number)
        await self.until(lambda: self.table["round"] > number)

    async def play(self, rounds: int) -> None:
        for _ in range(rounds):
            await self.play_round()
        await self.socket.close()


async def play(url: str, players: int, rounds: int) -> list[Guest]:
    guests = [Guest(number) for number in range(players)]
    address = url.replace("http", "ws", 1) + "api/casino/socket"
    await asyncio.gather(*(guest.arrive(address) for guest in guests))
    await asyncio.gather(*(guest.play(rounds) for guest in guests))
    return guests


def wait_for_kernels(url: str) -> None:
    import httpx

    while httpx.get(url + "api/app", trust_env=False, timeout=120).json()["compiling"]:
        time.sleep(0.2)


def main(players: int = PLAYERS, rounds: int = ROUNDS) -> None:
    with TemporaryDirectory() as folder:
        file = str(Path(folder, "casino.sqlite"))
        command = [sys.executable, "-m", "railbird", "casino", "table", "--ledger", file, "--port", "0"]
        environment = {name: value for name, value in os.environ.items() if name != "RAILBIRD_TOKEN"}
        with subprocess.Popen(
            [*command, "--no-browser", "--json"],
            stdout=subprocess.PIPE,
            text=True,
            env=environment,
        ) as server:
            try:
                printed = server.stdout.readline()
                while printed and not printed.rstrip().endswith("}"):
                    printed += server.stdout.readline()
                url = json.loads(printed)["url"]
                wait_for_kernels(url)
                start = time.perf_counter()
                guests = asyncio.run(play(url, players, rounds))
                seconds = time.perf_counter() - start
            finally:
                server.send_signal(signal.SIGINT)
        with Ledger(file, create=False) as ledger:
            audit, played = ledger.audit(), ledger.history(limit=rounds + 1)
            require(not audit.problems and not audit.on_tables, "the balances and the entries")
            require([each["players"] for each in played] == [players] * rounds, "who played each round")
            require(all(ledger.verify(each["round"])["verified"] for each in played), "the payouts and decks")
            require(
                all(ledger.account(guest.account).balance == guest.balance for guest in guests),
                "the guests' balances and the ledger's",
            )

    waits = [wait for guest in guests for wait in guest.waits]
    spreads = [max(seen) - min(seen) for seen in zip(*(guest.flops_seen for guest in guests), strict=True)]
    betting = [
        max(end for _, end in spans) - min(start for start, _ in spans)
        for spans in zip(*(guest.betting for guest in guests), strict=True)
    ]
    header(f"{players} WebSocket players, all acting at once", "Result")
    row("Rounds that every player finished", f"{rounds}, with the ledger in balance")
    row("Time in all, with 5 s a round of dealing and showdown", duration(seconds))
    row(f"All bets placed, of the timer's {Timers().betting} s, in the slowest round", duration(max(betting)))
    row(f"Reply to one of {len(waits):,} requests, median", duration(median(waits)))
    row("Reply, 99th percentile", duration(quantiles(waits, n=100)[-1]))
    row("The flop, from the first player to see it to the last, median", duration(median(spreads)))
