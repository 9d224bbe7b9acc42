"""The ledger's tables, and the steps that bring an older file up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path

from railbird.casino.refusals import LedgerError

APPLICATION_ID = 0x52424C47  # "RBLG"
FORMAT_VERSION = 1
MIGRATIONS: dict[int, tuple[str, ...]] = {}
"""For each older version, the statements that make it the next one."""

_STATEMENTS = (
    """CREATE TABLE accounts (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        login TEXT UNIQUE,
        balance INTEGER NOT NULL DEFAULT 0 CHECK (typeof(balance) = 'integer' AND balance >= 0))""",
    "CREATE TABLE tokens (hash TEXT PRIMARY KEY, account INTEGER NOT NULL REFERENCES accounts) WITHOUT ROWID",
    "CREATE TABLE tables (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, paused TEXT)",
    """CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        table_id INTEGER NOT NULL REFERENCES tables,
        phase TEXT NOT NULL,
        turned INTEGER NOT NULL DEFAULT 0,
        hash TEXT NOT NULL,
        salt TEXT NOT NULL,
        deck TEXT NOT NULL,
        rules TEXT NOT NULL,
        ended TEXT,
        void_reason TEXT)""",
    "CREATE INDEX rounds_by_table ON rounds (table_id)",
    # `owed` is the Call that the player has yet to decide on, and `undo` their earlier stakes.
    """CREATE TABLE seats (
        round INTEGER NOT NULL REFERENCES rounds,
        account INTEGER NOT NULL REFERENCES accounts,
        ante INTEGER NOT NULL,
        call INTEGER NOT NULL,
        aa INTEGER NOT NULL,
        razz INTEGER NOT NULL,
        decision TEXT,
        owed INTEGER NOT NULL,
        undo TEXT NOT NULL,
        lines TEXT,
        void_reason TEXT,
        PRIMARY KEY (round, account)) WITHOUT ROWID""",
    "CREATE INDEX seats_by_account ON seats (account, round)",
    "CREATE INDEX owing_by_account ON seats (account, owed) WHERE owed > 0",
    "CREATE INDEX owing_by_round ON seats (round, owed) WHERE owed > 0",
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        account INTEGER NOT NULL REFERENCES accounts,
        round INTEGER REFERENCES rounds,
        kind TEXT NOT NULL,
        bet TEXT,
        amount INTEGER NOT NULL CHECK (typeof(amount) = 'integer' AND amount != 0),
        time TEXT NOT NULL)""",
    "CREATE INDEX entries_by_round ON entries (round, account)",
    """CREATE TRIGGER entries_move_balances AFTER INSERT ON entries BEGIN
        UPDATE accounts SET balance = balance + new.amount WHERE id = new.account; END""",
    """CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries BEGIN
        SELECT RAISE(ABORT, 'entries are append-only'); END""",
    """CREATE TRIGGER entries_never_go BEFORE DELETE ON entries BEGIN
        SELECT RAISE(ABORT, 'entries are append-only'); END""",
    """CREATE TABLE requests (
        account INTEGER NOT NULL REFERENCES accounts,
        id TEXT NOT NULL,
        content TEXT NOT NULL,
        PRIMARY KEY (account, id)) WITHOUT ROWID""",
    f"PRAGMA application_id = {APPLICATION_ID}",
)


def version_of(db: sqlite3.Connection, path: Path) -> int:
    """The file's format, or 0 if it is empty. It only reads, and refuses what this version must not write."""
    application, version, objects = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, objects) == (0, 0, 0):
        return 0
    if application != APPLICATION_ID or version < 1:
        raise LedgerError(f"{path} is a database, but not a Railbird ledger")
    if version > FORMAT_VERSION:
        raise LedgerError(
            f"{path} has ledger format {version}, and this Railbird reads up to {FORMAT_VERSION}: upgrade Railbird"
        )
    return int(version)


def missing_parts(db: sqlite3.Connection) -> list[str]:
    """The tables, columns, indexes and triggers that a new ledger has, and this one lacks."""
    query = (
        "SELECT part.name || coalesce('.' || field.name, '') "
        "FROM sqlite_master AS part LEFT JOIN pragma_table_info(part.name) AS field"
    )
    with closing(sqlite3.connect(":memory:")) as new:
        for statement in _STATEMENTS:
            new.execute(statement)
        return sorted(name for (name,) in {*new.execute(query)} - {*db.execute(query)})


def upgrade(db: sqlite3.Connection, path: Path) -> None:
    """Create or migrate, inside the caller's transaction, so that a failure leaves the old format whole."""
    version = version_of(db, path)
    steps = [MIGRATIONS[older] for older in range(version, FORMAT_VERSION)] if version else [_STATEMENTS]
    for step in steps:
        for statement in step:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
