"""Putting batches into the store, each hand once."""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow

from railbird.tracker.store.batches import Batch
from railbird.tracker.store.schema import Connection, add_lines


class FileMark(NamedTuple):
    """A file that was read to its end without a problem, and need not be read again until it changes."""

    path: str
    size: int
    modified: int
    hands: int


def store_batches(connection: Connection, batches: Sequence[Batch], replace: bool = False) -> int:
    """Returns how many hands were new. With `replace`, those that were not are stored afresh."""
    for name in batches[0].tables:
        connection.register(f"new_{name}", pyarrow.concat_tables(batch.tables[name] for batch in batches))
    run = connection.execute
    # A hand is new unless its key is known. But a longer text from the same place replaces the one stored,
    # which was taken while the site was still writing it.
    run(
        """
        CREATE OR REPLACE TEMP TABLE chosen AS
        SELECT
            new.*, old.number AS replaces, coalesce(old.imported, make_timestamp(epoch_us(now()))) AS imported,
            coalesce(old.number, new.place + (SELECT coalesce(max(number), 0) FROM store.hands)) AS number
        FROM (
            SELECT * FROM (SELECT *, row_number() OVER () AS place FROM new_hands)
            QUALIFY row_number() OVER (PARTITION BY key ORDER BY size DESC, place) = 1
        ) new
        LEFT JOIN (SELECT * FROM store.hands WHERE key IN (SELECT key FROM new_hands)) old USING (key)
        WHERE old.key IS NULL OR ? OR (new.file = old.file AND new.line = old.line AND new.size > old.size)
    """,
        [replace],
    )
    new, replaced = run("SELECT count(*) - count(replaces), count(replaces) FROM chosen").fetchall()[0]
    for table in ("hands", "seats") if replaced else ():
        run(f"DELETE FROM store.{table} WHERE number IN (SELECT replaces FROM chosen)")
    if new or replaced:
        _store_lines(connection, batches)
        _store_hands(connection)
    _store_problems_and_results(connection)

    used = run("""
        SELECT pack FROM chosen UNION SELECT pack FROM new_problems WHERE NOT skipped UNION SELECT pack FROM new_results
        EXCEPT SELECT pack FROM store.packs
    """).fetchall()
    if texts := {batch.pack: batch.text for batch in batches if (batch.pack,) in used}:
        connection.register("new_packs", pyarrow.table({"pack": list(texts), "text": list(texts.values())}))
        run("INSERT INTO store.packs SELECT * FROM new_packs")
    if replaced:
        run("""
            DELETE FROM store.packs WHERE pack NOT IN (
                SELECT pack FROM store.hands UNION SELECT pack FROM store.results
                UNION SELECT pack FROM store.problems WHERE pack IS NOT NULL
            )
        """)
    return int(new)


def _store_lines(connection: Connection, batches: Sequence[Batch]) -> None:
    lines = {digest: text for batch in batches for digest, text in batch.lines.items()}
    connection.register("new_lines", pyarrow.table({"digest": list(lines), "text": list(lines.values())}))
    added = connection.execute("""
        INSERT INTO store.line_texts
        SELECT row_number() OVER () + (SELECT count(*) FROM store.line_texts), digest, text
        FROM new_lines ANTI JOIN store.line_texts USING (digest)
        RETURNING line, text
    """)
    add_lines(connection, added.fetchall())


def _store_hands(connection: Connection) -> None:
    connection.execute("""
        INSERT INTO store.hands BY NAME
        SELECT * EXCLUDE (place, replaces) FROM chosen ORDER BY number;

        INSERT INTO store.seats BY NAME
        SELECT
            number, seat.* EXCLUDE (key, pack, slot, line, part), texts.line,
            site, time, currency, stakes, big_blind, big_bet, players, preflop_raises,
            round(chosen.rake * part) AS rake, round(chosen.fee * part) AS fee
        FROM new_seats seat
        JOIN chosen USING (key, pack, slot)
        JOIN store.line_texts texts ON texts.digest = seat.line
        ORDER BY number, from_button DESC
    """)


def _store_problems_and_results(connection: Connection) -> None:
    """Whatever was known of the same place in a file, or from the same source, is out of date."""
    connection.execute("""
        DELETE FROM store.problems WHERE (file, start) IN (
            SELECT (file, start) FROM new_problems UNION ALL SELECT (file, line) FROM new_hands
        );
        INSERT INTO store.problems SELECT DISTINCT ON (file, start) * FROM new_problems;

        CREATE OR REPLACE TEMP TABLE latest AS
        SELECT * EXCLUDE (arrival) FROM (
            SELECT *, 0 AS arrival FROM store.results
            WHERE (site, tournament) IN (SELECT (site, tournament) FROM new_results)
            UNION ALL SELECT *, row_number() OVER () FROM new_results
        )
        -- a summary saved while play went on does not replace one that has the finish
        QUALIFY 1 = row_number() OVER (
            PARTITION BY site, tournament, player, source ORDER BY prize IS NULL, arrival DESC
        );
        DELETE FROM store.results WHERE (site, tournament) IN (SELECT (site, tournament) FROM new_results);
        INSERT INTO store.results SELECT * FROM latest
    """)


def mark_files(connection: Connection, marks: Sequence[FileMark]) -> None:
    connection.register("marks", pyarrow.Table.from_pylist([mark._asdict() for mark in marks]))
    connection.execute("""
        DELETE FROM store.files WHERE path IN (SELECT path FROM marks);
        DELETE FROM store.problems WHERE file IN (SELECT path FROM marks);
        INSERT INTO store.files SELECT DISTINCT ON (path) * FROM marks
    """)
