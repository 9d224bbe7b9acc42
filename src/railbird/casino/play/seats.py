"""A player's part in one round. Every change of stakes goes with its entries, in the caller's transaction."""

import json
import sqlite3
from typing import Any, Literal, NamedTuple

from railbird.casino.bets import Bets
from railbird.casino.refusals import RefusedError
from railbird.casino.store.file import Entry, post

Decision = Literal["blind", "call", "fold", "timeout"]
MAX_UNDO = 50
_COLUMNS = "account, ante, call, aa, razz, decision, undo, lines, void_reason"


class Seat(NamedTuple):
    round: int
    account: int
    bets: Bets = Bets()
    decision: Decision | None = None
    undo: str = "[]"
    lines: str | None = None
    void_reason: str | None = None

    @property
    def playing(self) -> bool:
        return self.bets.ante > 0 and self.void_reason is None

    @property
    def owed(self) -> int:
        """The Call that is still to be decided on."""
        return self.bets.due_call if self.playing and self.decision is None else 0

    @property
    def settlement(self) -> list[dict[str, Any]]:
        return list(json.loads(self.lines or "[]"))

    def staking(self, bets: Bets) -> "Seat":
        """With these stakes, as a step that can be undone. Past `MAX_UNDO` the oldest steps merge."""
        steps = [*json.loads(self.undo), self.bets][-MAX_UNDO:]
        return self._with(bets, steps)

    def undone(self) -> "Seat":
        if not self.playing:
            raise RefusedError("nothing", "there is no bet to undo")
        *steps, last = json.loads(self.undo) or [()]
        return self._with(Bets(*last), steps)

    def cleared(self) -> "Seat":
        if not self.playing:
            raise RefusedError("nothing", "there is no bet to clear")
        return Seat(self.round, self.account)

    def _with(self, bets: Bets, steps: list[Any]) -> "Seat":
        return self._replace(bets=bets, decision="blind" if bets.call else None, undo=json.dumps(steps))


def _seat(round: int, row: tuple[Any, ...]) -> Seat:
    return Seat(round, row[0], Bets(*row[1:5]), *row[5:])


def seat_of(db: sqlite3.Connection, round: int, account: int) -> Seat:
    """An empty one, if the player has no stake."""
    row = db.execute(
        f"SELECT {_COLUMNS} FROM seats WHERE round = ? AND account = ?", (round, account)
    ).fetchone()
    return _seat(round, row) if row else Seat(round, account)


def seats_in(db: sqlite3.Connection, round: int) -> list[Seat]:
    return [
        _seat(round, row) for row in db.execute(f"SELECT {_COLUMNS} FROM seats WHERE round = ?", (round,))
    ]


def last_bets(db: sqlite3.Connection, table_id: int, seat: Seat) -> Bets | None:
    """What the player had placed when betting last closed on them at this table."""
    row = db.execute(
        "SELECT ante, call * (decision IS 'blind'), aa, razz FROM seats CROSS JOIN rounds ON id = round "
        "WHERE account = ? AND round < ? AND table_id = ? ORDER BY round DESC LIMIT 1",
        (seat.account, seat.round, table_id),
    ).fetchone()
    return Bets(*row) if row else None


def anyone_seated(db: sqlite3.Connection, round: int) -> bool:
    return bool(db.execute("SELECT 1 FROM seats WHERE round = ? LIMIT 1", (round,)).fetchone())


def anyone_deciding(db: sqlite3.Connection, round: int) -> bool:
    query = "SELECT 1 FROM seats INDEXED BY owing_by_round WHERE round = ? AND owed > 0 LIMIT 1"
    return bool(db.execute(query, (round,)).fetchone())


def head_count(db: sqlite3.Connection, round: int) -> tuple[int, int]:
    """How many are in the round, and how many of them have yet to decide."""
    query = "SELECT count(*), coalesce(sum(owed > 0), 0) FROM seats WHERE round = ? AND void_reason IS NULL"
    players, undecided = db.execute(query, (round,)).fetchone()
    return players, undecided


def change(db: sqlite3.Connection, old: Seat, new: Seat) -> None:
    """Store a seat, and stake or refund the difference on each bet."""
    moves = zip(Bets._fields, old.bets, new.bets, strict=True)
    post(
        db,
        (
            Entry(new.account, new.round, "stake" if now > was else "refund", bet, was - now)
            for bet, was, now in moves
        ),
    )
    if new.bets.total:
        db.execute(
            "INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
            (new.round, new.account, *new.bets, new.decision, new.owed, new.undo),
        )
    else:
        db.execute("DELETE FROM seats WHERE round = ? AND account = ?", (new.round, new.account))


def time_out(db: sqlite3.Connection, round: int) -> None:
    db.execute("UPDATE seats SET decision = 'timeout', owed = 0 WHERE round = ? AND owed > 0", (round,))


def void(db: sqlite3.Connection, round: int, reason: str, account: int | None = None) -> None:
    """Refund one player or all. It goes by the entries, so it is right even if a seat is damaged."""
    where, keys = (
        ("round = ?", (round,)) if account is None else ("round = ? AND account = ?", (round, account))
    )
    staked = db.execute(
        f"SELECT account, bet, sum(amount) FROM entries WHERE {where} GROUP BY account, bet", keys
    )
    post(db, [Entry(player, round, "refund", bet, -amount) for player, bet, amount in staked])
    db.execute(
        f"UPDATE seats SET void_reason = ?, owed = 0, undo = '[]' WHERE {where} AND void_reason IS NULL",
        (reason, *keys),
    )


def moved_in(db: sqlite3.Connection, round: int) -> dict[tuple[int, str], tuple[int, int]]:
    """By the entries alone, what each account has staked on each bet after refunds, and been paid for it."""
    rows = db.execute(
        "SELECT account, bet, -sum(amount * (kind != 'payout')), sum(amount * (kind = 'payout')) "
        "FROM entries WHERE round = ? GROUP BY account, bet",
        (round,),
    )
    return {(account, bet): (staked, paid) for account, bet, staked, paid in rows if staked or paid}


def mismatches(db: sqlite3.Connection, round: int, seats: list[Seat]) -> list[str]:
    """Where the entries differ from these seats' stakes and settlements."""
    expected, moved = {}, moved_in(db, round)
    for seat in seats:
        paid = {line["bet"]: line["returned"] for line in seat.settlement}
        for bet, stake in zip(Bets._fields, seat.bets, strict=True):
            if stake and seat.void_reason is None:
                expected[seat.account, bet] = (stake, paid.get(bet, 0))
    return [
        "round {}, account {}, {}: the entries have {:,} staked and {:,} paid, but should have {} and {}".format(
            round, *key, *moved.get(key, (0, 0)), *expected.get(key, (0, 0))
        )
        for key in sorted(expected.keys() | moved.keys(), key=str)
        if expected.get(key) != moved.get(key)
    ]
