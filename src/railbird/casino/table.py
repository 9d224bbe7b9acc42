"""A table that deals round after round to any number of players."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, Self, TypedDict, Unpack

from railbird.cards.card import CardsLike
from railbird.casino.bets import Limits, read_bet
from railbird.casino.ledger.accounts import MAX_NAME, Ledger
from railbird.casino.play import round as rounds
from railbird.casino.play import seats, views
from railbird.casino.play.controls import Controls
from railbird.casino.play.deck import Deck, shuffled
from railbird.casino.play.round import Round
from railbird.casino.play.timers import Clock, Countdown, Timers
from railbird.casino.refusals import LedgerError, RefusedError, is_row_id, short_text, shown
from railbird.casino.rules import Rules
from railbird.casino.store.file import account_row, is_repeat, verify_funds


class Request(TypedDict, total=False):
    """What any of a player's actions may carry."""

    request_id: str | None
    """Makes the action count once for this account, however often it is sent."""
    in_round: int | None
    """The round that the player was looking at. In any other, the action is refused."""
    accept_short: bool
    """The player knows that the bet leaves too little for a Call."""


class CasinoTable:
    """The table called `name` in a ledger. It takes up its unfinished round, if it has one.

    Any thread may call it. Time passes in `tick` and before each action. A player is an account's id, and
    each of their actions returns `player_view`. `test_decks` replaces the shuffle, and is for tests only.
    """

    def __init__(
        self,
        ledger: Ledger,
        name: str = "Main",
        *,
        rules: Rules | None = None,
        limits: Limits | None = None,
        timers: Timers | None = None,
        clock: Clock = time.monotonic,
        test_decks: Callable[[], CardsLike] | None = None,
    ) -> None:
        self.name = short_text("a table's name", name, MAX_NAME)
        self.limits, self.timers = limits or Limits(), timers or Timers()
        self._rules, self._decks = rules or Rules(), test_decks or shuffled
        self._store, self._countdown = ledger._store, Countdown(clock)
        self._changes, self._closed, self._paused = 0, False, None
        self._timing: tuple[int, str] | None = None
        self._cached: Round | None = None
        self._shown: tuple[tuple[Round, Limits, Timers], str] | None = None
        with self._store.writing() as db:
            db.execute("INSERT OR IGNORE INTO tables (name) VALUES (?)", (name,))
            self._id: int = db.execute("SELECT id FROM tables WHERE name = ?", (name,)).fetchone()[0]
        self._claim = self._store.claim(self._id, name)
        try:
            with self._changing() as db:
                last = rounds.latest(db, self._id)
                if last is None or last.finished:
                    self._begin(db)
                else:
                    rounds.recover(db, last, self._rules)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop dealing. The round stays as it is, for whoever opens the table next."""
        with self._store.lock:
            self._closed = True
            self._claim.close()

    @property
    def changes(self) -> int:
        """Rises whenever a view changes, other than by its seconds left or by chips moved elsewhere."""
        return self._changes

    @property
    def deadline(self) -> float | None:
        """When, by the clock, `tick` next has work; None if not before somebody acts. Any change may move it."""
        with self._store.lock:
            return self._countdown.deadline

    def tick(self) -> bool:
        """End the phases whose time is up, and say whether there were any. A late tick shortens no phase."""
        with self._store.lock:
            before = self._changes
            while self._round and self._countdown.expired:
                self._move_on()
            return self._changes != before

    def view(self) -> dict[str, Any]:
        """What everybody may see, ready for JSON."""
        with self._store.lock:
            round = self._round
            shown = round, self.limits, self.timers
            if self._shown is None or self._shown[0] != shown:
                settings = {
                    "limits": self.limits.to_dict(),
                    "timers": asdict(self.timers),
                    "rules": (round.rules or self._rules).to_dict(),
                }
                self._shown = shown, json.dumps(views.round_view(round) | settings)
            with self._store.reading() as db:
                players, undecided = seats.head_count(db, round.number)
            return {
                **json.loads(self._shown[1]),  # the quickest way to a copy
                "changes": self._changes,
                "seconds_left": self._countdown.left,
                "paused": self._paused is not None,
                "pause_reason": self._paused,
                "players": players,
                "undecided": undecided if round.phase in ("deal", "decision") else 0,
            }

    def player_view(self, player: int) -> dict[str, Any]:
        """One player's chips and choices, ready for JSON. It holds no cards."""
        with self._store.lock:
            round = self._round
            with self._store.reading() as db:
                return views.player_view(self._controls(db, round, player))

    def seated(self) -> list[int]:
        """The players who have a stake in this round, or had one voided."""
        with self._store.lock:
            round = self._round
            with self._store.reading() as db:
                return [seat.account for seat in seats.seats_in(db, round.number)]

    def bet(
        self, player: int, spot: str, amount: int | None = None, **request: Unpack[Request]
    ) -> dict[str, Any]:
        """Add chips to `ante`, `call_blind`, `aa` or `razz`. Call Blind with no amount matches the Ante."""
        read_bet(spot, amount)
        return self._act(player, request, "bet", spot, amount)

    def undo(self, player: int, **request: Unpack[Request]) -> dict[str, Any]:
        """Take back the last bet, double or rebet."""
        return self._act(player, request, "undo")

    def clear(self, player: int, **request: Unpack[Request]) -> dict[str, Any]:
        """Take back every stake."""
        return self._act(player, request, "clear")

    def double(self, player: int, **request: Unpack[Request]) -> dict[str, Any]:
        """Double every stake."""
        return self._act(player, request, "double")

    def rebet(self, player: int, **request: Unpack[Request]) -> dict[str, Any]:
        """Place the bets of the player's last round at this table."""
        return self._act(player, request, "rebet")

    def call(self, player: int, **request: Unpack[Request]) -> dict[str, Any]:
        return self._act(player, request, "call")

    def fold(self, player: int, **request: Unpack[Request]) -> dict[str, Any]:
        return self._act(player, request, "fold")

    def disconnect(self, player: int) -> None:
        """The player has gone. Until betting closes that refunds their stakes; afterwards the bets stand."""
        with self._store.lock:
            self.tick()
            round = self._round
            with self._store.writing() as db:
                seat = self._controls(db, round, player).seat
                if round.phase != "betting" or not seat.playing:
                    return
                seats.change(db, seat, seat.cleared())
            self._changed()

    def advance(self) -> None:
        """The host ends this phase now, as its timer would."""
        with self._store.lock:
            round = self._round
            if self._paused is not None:
                raise RefusedError("paused", f"the table is paused: {self._paused}")
            with self._store.reading() as db:
                if round.phase == "betting" and not seats.anyone_seated(db, round.number):
                    raise RefusedError("nothing", "nobody has bet")
            self._move_on()
            self.tick()

    def pause(self, reason: str = "the host has paused the game") -> None:
        """Stop the timer and the players, until `resume`. A pause outlasts a restart."""
        self._set_paused(short_text("a reason", reason))

    def resume(self) -> None:
        self._set_paused(None)

    def void(
        self, player: int | None = None, *, reason: str = "voided by the host", in_round: int | None = None
    ) -> None:
        """Refund one player's stakes and take them out of the round, or do so for everybody and end it."""
        short_text("a reason", reason)
        with self._store.lock:
            round = self._round
            _verify_round(round, in_round)
            if round.finished:
                raise RefusedError("phase", f"round {round.number} is over, and cannot be voided")
            with self._changing() as db:
                if player is None:
                    rounds.void(db, round, reason)
                elif self._controls(db, round, player).seat.playing:
                    seats.void(db, round.number, reason, player)
                else:
                    raise RefusedError(
                        "not_in_round", f"account {player} has no stake in round {round.number}"
                    )

    @property
    def _round(self) -> Round:
        if self._closed:
            raise LedgerError(f"the table {self.name!r} is closed")
        if self._cached is None:
            with self._store.reading() as db:
                self._paused = db.execute("SELECT paused FROM tables WHERE id = ?", (self._id,)).fetchone()[0]
                round = rounds.latest(db, self._id)
                assert round is not None
                self._countdown.set_paused(self._paused is not None)
                self._set_timer(db, round)
            self._cached = round
        return self._cached

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        """A change to the round itself. Whatever interrupts it, the round is then read from the file again."""
        with self._store.lock:
            self._cached = None
            with self._store.writing() as db:
                yield db
            self._changed()

    def _changed(self) -> None:
        self._changes += 1
        round = self._round
        with self._store.reading() as db:
            self._set_timer(db, round)

    def _set_timer(self, db: sqlite3.Connection, round: Round) -> None:
        timer = "settlement" if round.finished else round.phase
        if round.phase == "betting" and not seats.anyone_seated(db, round.number):
            self._timing = None  # the same deck waits for the first bet
            self._countdown.start(None)
        elif round.phase == "decision" and not seats.anyone_deciding(db, round.number):
            self._countdown.start(0)
        elif self._timing != (round.number, timer):
            self._timing = (round.number, timer)
            self._countdown.start(getattr(self.timers, timer))

    def _begin(self, db: sqlite3.Connection) -> None:
        rounds.begin(db, self._id, Deck.salted(self._decks()), self._rules)

    def _move_on(self) -> None:
        round = self._round
        with self._changing() as db:
            if round.finished:
                self._begin(db)
            else:
                rounds.move_on(db, round)

    def _set_paused(self, reason: str | None) -> None:
        with self._store.lock:
            if self._round and reason != self._paused:
                with self._changing() as db:
                    db.execute("UPDATE tables SET paused = ? WHERE id = ?", (reason, self._id))

    def _controls(self, db: sqlite3.Connection, round: Round, player: int) -> Controls:
        balance = account_row(db, player)[2]
        seat = seats.seat_of(db, round.number, player)
        return Controls(db, self._id, round.phase, self._paused, self.limits, seat, balance)

    def _act(self, player: int, request: Request, action: str, *details: Any) -> dict[str, Any]:
        if unknown := request.keys() - Request.__optional_keys__:
            raise TypeError(f"{action}() got an unexpected keyword argument {min(unknown)!r}")
        in_round = request.get("in_round")
        if in_round is not None and not is_row_id(in_round):
            raise RefusedError("request", f"{shown(in_round)} is not the number of a round")
        with self._store.lock:
            self.tick()
            round = self._round
            with self._store.writing() as db:
                repeat = is_repeat(
                    db, player, request.get("request_id"), self._id, in_round, action, *details
                )
                if not repeat:
                    _verify_round(round, in_round)
                    controls = self._controls(db, round, player)
                    old, new = controls.seat, controls.after(action, *details)
                    if (cost := new.bets.total - old.bets.total) > 0:
                        warned = action == "call" or request.get("accept_short", False)
                        verify_funds(db, player, cost, new.owed - old.owed, warned)
                    seats.change(db, old, new)
            if not repeat:
                self._changed()
                self.tick()
            return self.player_view(player)


def _verify_round(round: Round, meant: int | None) -> None:
    if meant is not None and meant != round.number:
        raise RefusedError(
            "phase", f"that was meant for round {shown(meant)}, and this is round {round.number}"
        )
