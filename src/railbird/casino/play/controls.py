"""What a player may do now. Actions and the list of enabled buttons ask the same check."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass

from railbird.casino.bets import SPOTS, Bets, Limits
from railbird.casino.play import seats
from railbird.casino.play.seats import Seat
from railbird.casino.refusals import RefusedError
from railbird.casino.store.file import verify_balance

_DECISIONS = ("call", "fold")
_UNDOABLE = ("bet", "double", "rebet")


@dataclass(frozen=True)
class Controls:
    db: sqlite3.Connection
    table_id: int
    phase: str
    paused: str | None
    limits: Limits
    seat: Seat
    balance: int

    def after(self, action: str, spot: str = "", amount: int | None = None) -> Seat:
        """The seat as the action would leave it, or a `RefusedError`. Nothing is changed."""
        seat = self._verified(action, spot, amount)
        return self.seat.staking(seat.bets) if action in _UNDOABLE else seat

    def _verified(self, action: str, spot: str, amount: int | None) -> Seat:
        if self.paused is not None:
            raise RefusedError("paused", f"the table is paused: {self.paused}")
        if self.seat.void_reason is not None:
            raise RefusedError("not_in_round", "this round was voided for you: wait for the next")
        seat = self._decided(action) if action in _DECISIONS else self._staked(action, spot, amount)
        verify_balance(seat.bets.total - self.seat.bets.total, self.balance)
        return seat

    def allowed(self) -> list[str]:
        """The spots that can take more chips, and the other actions that would be accepted."""
        if self.phase != "betting":
            return [action for action in _DECISIONS if self._can(action)]
        spots = [
            spot for spot in SPOTS if any(self._can("bet", spot, each) for each in self._least_bets(spot))
        ]
        return spots + [action for action in ("undo", "clear", "double", "rebet") if self._can(action)]

    def _can(self, action: str, spot: str = "", amount: int | None = None) -> bool:
        try:
            self._verified(action, spot, amount)
        except RefusedError:
            return False
        return True

    def _least_bets(self, spot: str) -> Iterator[int | None]:
        """Each chip; for an empty spot, the smallest stack of each that reaches the minimum."""
        bets, chips, blind = self.seat.bets, self.limits.chips, spot == "call_blind"
        if blind and bets.due_call:
            yield None
            return
        least = 1 if getattr(bets, "call" if blind else spot) else self.limits.minimum * (1 + blind)
        for chip in chips:
            stack = -(-least // chip) * chip
            yield stack
            if blind and stack % 2:
                yield 2 * stack
        yield least

    def _decided(self, action: str) -> Seat:
        seat = self.seat
        if self.phase != "decision":
            raise RefusedError("phase", f"it is not the time to {action}: the phase is {self.phase}")
        if not seat.playing:
            raise RefusedError("not_in_round", "you have no Ante in this round: wait for the next")
        if seat.decision is not None:
            raise RefusedError("nothing", f"you have already {'called' if seat.bets.call else 'folded'}")
        if action == "fold":
            return seat._replace(decision="fold")
        return seat._replace(decision="call", bets=seat.bets.with_call())

    def _staked(self, action: str, spot: str, amount: int | None) -> Seat:
        seat = self.seat
        if self.phase != "betting":
            raise RefusedError("phase", "betting is closed: wait for the next round")
        if action in ("undo", "clear"):
            return seat.undone() if action == "undo" else seat.cleared()
        if action == "bet":
            bets = seat.bets.with_call() if amount is None else seat.bets.adding(spot, amount)
        else:
            bets = seat.bets.doubled() if action == "double" else self._last_bets()
        self.limits.verify(bets)
        if amount is not None:
            self.limits.verify_chips(amount)
        return Seat(seat.round, seat.account, bets)

    def _last_bets(self) -> Bets:
        if self.seat.playing:
            raise RefusedError("nothing", "you already have bets on the table: clear them to rebet")
        if bets := seats.last_bets(self.db, self.table_id, self.seat):
            return bets
        raise RefusedError("nothing", "you have no earlier round at this table to repeat")
