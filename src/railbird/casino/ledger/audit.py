"""The proof that no chip was made or lost."""

import sqlite3
from typing import NamedTuple

from railbird.casino.play import seats


class Audit(NamedTuple):
    """With no `problems`, `deposited` less `withdrawn` is `balances` plus `on_tables` plus `house`."""

    problems: list[str]
    deposited: int
    withdrawn: int
    balances: int
    on_tables: int
    house: int


def audit(db: sqlite3.Connection) -> Audit:
    problems = [
        f"account {account}: the balance is {balance}, but its entries add up to {total}"
        for account, balance, total in db.execute(
            "SELECT id, balance, coalesce(total, 0) FROM accounts LEFT JOIN "
            "(SELECT account, sum(amount) AS total FROM entries GROUP BY account) ON account = id "
            "WHERE balance != coalesce(total, 0)"
        )
    ]
    on_tables = house = 0
    for (round,) in db.execute("SELECT id FROM rounds").fetchall():
        seated = seats.seats_in(db, round)
        try:
            problems += seats.mismatches(db, round, seated)
            on_tables += sum(seat.bets.total for seat in seated if seat.playing and seat.lines is None)
            house -= sum(line["net"] for seat in seated for line in seat.settlement)
        except (ValueError, TypeError, KeyError):
            problems.append(f"round {round}: its seats cannot be read")
    cashier = dict(db.execute("SELECT kind, abs(sum(amount)) FROM entries WHERE round IS NULL GROUP BY kind"))
    deposited, withdrawn = cashier.get("deposit", 0), cashier.get("withdrawal", 0)
    balances = db.execute("SELECT coalesce(sum(balance), 0) FROM accounts").fetchone()[0]
    if (brought := deposited - withdrawn) != (held := balances + on_tables + house):
        problems.append(f"the cashier gave out {brought:,}, but the players, tables and house hold {held:,}")
    return Audit(problems, deposited, withdrawn, balances, on_tables, house)
