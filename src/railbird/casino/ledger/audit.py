"""The proof that no chip was made or lost."""

import sqlite3
from typing import NamedTuple

from railbird.casino.ledger.history import UNREADABLE, record_of, wrong_payouts
from railbird.casino.play import round as rounds
from railbird.casino.play import seats
from railbird.casino.refusals import LedgerError
from railbird.casino.store.file import IF_DAMAGED
from railbird.casino.store.schema import missing_parts

_MOST_DAMAGE_LISTED = 5


class Audit(NamedTuple):
    """With no `problems`, `deposited` less `withdrawn` is `balances` plus `on_tables` plus `house`."""

    problems: list[str]
    deposited: int
    withdrawn: int
    balances: int
    on_tables: int
    house: int


def audit(db: sqlite3.Connection) -> Audit:
    """If the file is too damaged to be added up, the sums are 0."""
    damage = _damage(db)
    try:
        books = _books(db)
    except (sqlite3.DatabaseError, *UNREADABLE) as error:
        damage, books = damage or [str(error)], Audit(["the chips cannot be added up"], 0, 0, 0, 0, 0)
    if damage:
        books.problems.insert(0, f"the file is damaged ({'; '.join(damage)}). {IF_DAMAGED}")
    return books


def _damage(db: sqlite3.Connection) -> list[str]:
    try:
        found = [" ".join(text.split()) for (text,) in db.execute("PRAGMA integrity_check") if text != "ok"]
        found += [f"{part} is missing" for part in missing_parts(db)]
        orphans = {(row[0], row[2]) for row in db.execute("PRAGMA foreign_key_check")}
    except (sqlite3.DatabaseError, *UNREADABLE) as error:
        return [str(error)]
    found += [f"some {table} refer to {parent} that are missing" for table, parent in sorted(orphans)]
    return found[:_MOST_DAMAGE_LISTED]


def _books(db: sqlite3.Connection) -> Audit:
    problems = [
        f"account {account}: the balance is {balance}, but its entries add up to {total}"
        for account, balance, total in db.execute(
            "SELECT id, balance, coalesce(total, 0) FROM accounts LEFT JOIN "
            "(SELECT account, sum(amount) AS total FROM entries GROUP BY account) ON account = id "
            "WHERE balance != coalesce(total, 0)"
        )
    ]
    on_tables = house = 0
    for (number,) in db.execute("SELECT id FROM rounds").fetchall():
        try:
            seated = seats.seats_in(db, number)
            problems += _round_problems(db, number, seated)
            on_tables += sum(seat.bets.total for seat in seated if seat.playing and seat.lines is None)
            house -= sum(line["net"] for seat in seated for line in seat.settlement)
        except (sqlite3.DatabaseError, LedgerError, *UNREADABLE):
            problems.append(f"round {number}: it or its seats cannot be read")
    cashier = dict(db.execute("SELECT kind, abs(sum(amount)) FROM entries WHERE round IS NULL GROUP BY kind"))
    deposited, withdrawn = cashier.get("deposit", 0), cashier.get("withdrawal", 0)
    balances = db.execute("SELECT coalesce(sum(balance), 0) FROM accounts").fetchone()[0]
    if (brought := deposited - withdrawn) != (held := balances + on_tables + house):
        problems.append(f"the cashier gave out {brought:,}, but the players, tables and house hold {held:,}")
    return Audit(problems, deposited, withdrawn, balances, on_tables, house)


def _round_problems(db: sqlite3.Connection, number: int, seated: list[seats.Seat]) -> list[str]:
    round = rounds.load(db, number)
    if round is None:
        raise LookupError(number)
    if round.finished:
        for account in (None, *(seat.account for seat in seated)):
            record_of(db, round, account)
    if round.damage and round.damage != round.void_reason:  # if that is why it was voided, it is dealt with
        return [f"round {number}: {round.damage}"]
    return seats.mismatches(db, number, seated) or (wrong_payouts(db, round) if round.finished else [])
