"""A table with no timers and a known deck, and a client of its WebSocket."""

import json
from itertools import count

from websockets.sync.client import connect

from railbird.casino import Timers
from railbird.web.casino_tables import TablePlan
from tests.casino.dealing import WINNING

HOST = "the-token-of-the-host"
PATIENCE = 120


def plan(name="Main", **changes):
    return TablePlan(name, **{"timers": Timers.untimed(), "test_decks": lambda: WINNING, **changes})


def shared(*plans):
    """The settings of `railbird casino table`."""
    return {"guests": True, "host_token": HOST, "tables": plans or (plan(), plan("Other"))}


class Guest:
    def __init__(self, stack, url, name, **hello):
        address = url.replace("http", "ws") + "api/casino/socket"
        self.socket = stack.enter_context(connect(address, proxy=None, max_queue=None))
        self.heard, self.chat, self.ids = [], [], count()
        self.socket.send(json.dumps({"type": "hello", "name": name, "key": name.ljust(32, "-"), **hello}))
        self.welcome = self.receive()
        if self.welcome["type"] == "welcome":
            self.receive()

    def receive(self):
        self.heard.append(self.socket.recv(PATIENCE))
        message = json.loads(self.heard[-1])
        if message["type"] == "state":
            self.table, self.seat = message["table"], message["seat"]
        self.chat += message.get("lines", [])
        return message

    def until(self, reached):
        while not reached():
            self.receive()

    def until_phase(self, phase):
        self.until(lambda: self.table["phase"] == phase)

    def reply(self):
        while (message := self.receive())["type"] != "reply":
            pass
        return message

    def send(self, kind, **details):
        self.socket.send(json.dumps({"type": kind, "id": f"{id(self)} {next(self.ids)}", **details}))

    def ask(self, kind, **details):
        self.send(kind, **details)
        return self.reply()

    def do(self, kind, **details):
        """A request in this round that must be accepted."""
        reply = self.ask(kind, round=self.table["round"], **details)
        assert reply["error"] is None, reply

    def bet(self, spot, amount=None, **details):
        self.do("bet", spot=spot, amount=amount, **details)
