"""A table as the event loop knows it: its latest state, its timer, and who is to be told."""

import asyncio
import json
import time
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, TypeVar

from railbird.errors import RailbirdError
from railbird.web.casino_tables import TablePlan
from railbird.web.pages.casino.chat import Chat
from railbird.web.pages.casino.dealer import Dealer, Snapshot, View

BROADCAST_SECONDS = 0.1
CHAT_SECONDS_EACH, COUNT_SECONDS_EACH = 0.004, 0.016
"""Chat and head counts wait longer for each player, or every bet would cost a message to all."""
_RETRY_SECONDS = 2.0

Result = TypeVar("Result")


class Listener:
    """One connection. It has no queue, only a note that something has changed, so a slow one costs nothing."""

    def __init__(self, account: int) -> None:
        self.account, self.changed = account, asyncio.Event()


class Room:
    dealer: Dealer

    def __init__(self, plan: TablePlan, thread: Executor) -> None:
        self.plan, self.chat, self._thread = plan, Chat(), thread
        self.table: View = {}
        self.seats: dict[int, View] = {}
        self.listeners: dict[int, set[Listener]] = {}
        self.version = 0
        self._loop = asyncio.get_running_loop()
        self._deadline: float | None = None
        self._seconds_left: float | None = None
        self._encoded: str | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due: float | None = None
        self._next_broadcast: asyncio.TimerHandle | None = None
        self._closed = False

    def close(self) -> None:
        self._closed = True

    def run(self, work: Callable[..., Result], *arguments: Any) -> asyncio.Future[Result]:
        return self._loop.run_in_executor(self._thread, work, *arguments)

    def join(self, listener: Listener) -> asyncio.Future[None]:
        self.listeners.setdefault(listener.account, set()).add(listener)
        return self.run(self.dealer.arrive, listener.account)

    def part(self, listener: Listener, on_purpose: bool) -> None:
        self.listeners[listener.account].remove(listener)
        if not self.listeners[listener.account]:
            del self.listeners[listener.account]
            self.seats.pop(listener.account, None)
        self._run_in_background(self.dealer.leave, listener.account, on_purpose)

    def state(self, account: int) -> str:
        """The message for one player. The table's part is encoded once for them all."""
        self._encoded = self._encoded or json.dumps(self.table)
        left = self._seconds_left if self._deadline is None else max(0.0, self._deadline - time.monotonic())
        own = json.dumps({"type": "state", "seconds_left": left, "seat": self.seats[account]})
        return f'{own[:-1]}, "table": {self._encoded}}}'

    def publish(self, snapshot: Snapshot) -> None:
        """For the ledger's thread to call."""
        self._loop.call_soon_threadsafe(self._take, snapshot)

    def broadcast_soon(self, seconds_each: float = CHAT_SECONDS_EACH) -> None:
        when = self._loop.time() + BROADCAST_SECONDS + seconds_each * len(self.listeners)
        if self._next_broadcast:
            if self._next_broadcast.when() <= when:
                return
            self._next_broadcast.cancel()
        self._next_broadcast = self._loop.call_at(when, self._broadcast)

    def _take(self, snapshot: Snapshot) -> None:
        before, self.table = self.table, snapshot.table
        timer_moved = snapshot.deadline != self._deadline
        self._deadline, self._seconds_left = snapshot.deadline, self.table.pop("seconds_left")
        self._set_timer(snapshot.next_tick)
        self._announce(before)
        for account, seat in snapshot.seats.items():
            for listener in self.listeners.get(account, ()):
                self.seats[account] = seat
                listener.changed.set()
        if timer_moved or self.table != before:
            self.version, self._encoded = self.version + 1, None
            if len(snapshot.seats) < len(self.listeners):
                self.broadcast_soon(0 if timer_moved else COUNT_SECONDS_EACH)
            else:
                self._broadcast()

    def _announce(self, before: View) -> None:
        table = self.table
        if table["pause_reason"] != before.get("pause_reason"):
            self.chat.announce(f"Paused: {table['pause_reason']}" if table["paused"] else "The game goes on.")
        if table["void_reason"] and (before.get("round"), before.get("phase")) != (table["round"], "void"):
            self.chat.announce(
                f"Round {table['round']} is void, and all stakes are back: {table['void_reason']}"
            )

    def _broadcast(self) -> None:
        if self._next_broadcast:
            self._next_broadcast.cancel()
        self._next_broadcast = None
        for listeners in self.listeners.values():
            for listener in listeners:
                listener.changed.set()

    def _set_timer(self, moment: float | None) -> None:
        if moment == self._timer_due:
            return
        if self._timer:
            self._timer.cancel()
        self._timer_due = moment
        if moment is not None:
            self._timer = self._loop.call_later(moment - time.monotonic(), self._on_timer)

    def _on_timer(self) -> None:
        self._timer_due = None
        self._run_in_background(self.dealer.tick)

    def _run_in_background(self, work: Callable[..., None], *arguments: Any) -> None:
        if not self._closed:
            self.run(work, *arguments).add_done_callback(self._retry_if_failed)

    def _retry_if_failed(self, done: asyncio.Future[None]) -> None:
        if done.cancelled() or (error := done.exception()) is None:
            return
        self._set_timer(time.monotonic() + _RETRY_SECONDS)
        if not isinstance(error, RailbirdError):
            raise error
        notice = "The ledger cannot be written just now. The round waits, and nothing is lost."
        if [line.text for line in self.chat.since(self.chat.latest - 1)] != [notice]:
            self.chat.announce(notice)
            self.broadcast_soon()
