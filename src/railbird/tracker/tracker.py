"""`Tracker`: the one door to a tracker file."""

import math
import os
import re
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
import platformdirs

from railbird.errors import InputError
from railbird.export.files import PathLike
from railbird.export.table import Table
from railbird.history.problems import Problem
from railbird.history.stream import OnProblem, RawHand, read_raw
from railbird.progress import Progress, ignore
from railbird.table.record import Hand
from railbird.tracker.importing import ImportCounts, Importer
from railbird.tracker.reports import listing
from railbird.tracker.reports.filters import Filter, Words, listed
from railbird.tracker.reports.hud import Hud, latest_table
from railbird.tracker.reports.players import Stats, player_stats
from railbird.tracker.reports.selection import DEFAULT_GAP_MINUTES, Selection, Who, find_hero
from railbird.tracker.store import notes as noting
from railbird.tracker.store.database import Database, check_text
from railbird.tracker.watching import Watcher

if TYPE_CHECKING:
    from railbird.tracker.reports.tournaments import TournamentReport

_EVERYTHING = Filter()
_PLAIN_TYPES = re.compile(r"BOOLEAN|VARCHAR|FLOAT|DOUBLE|U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)")


def _unheard(_problem: Problem) -> None:
    """Problems are kept in the file all the same."""


class Tracker:
    """A file of hands: `path`, else `RAILBIRD_DB`, else tracker.duckdb in the user's data folder.

    The file is held only during a call, so any number of trackers and processes can share it. In the reports,
    `player` is a name or alias, and None is the hero. A session ends at a gap of `session_gap` minutes.
    """

    def __init__(self, path: PathLike | None = None, *, session_gap: float = DEFAULT_GAP_MINUTES) -> None:
        if path == "":  # most likely a shell variable that was never set
            raise InputError("the tracker's file name is empty")
        chosen = path or os.environ.get("RAILBIRD_DB")
        self.path = (
            Path(chosen) if chosen else platformdirs.user_data_path("railbird", False) / "tracker.duckdb"
        )
        self._database, self._gap = Database(self.path), session_gap

    def import_hands(
        self,
        *paths: PathLike,
        workers: int | Executor | None = None,
        on_problem: OnProblem = _unheard,
        progress: Progress = ignore,
    ) -> ImportCounts:
        """Add the hands and tournament summaries in files, folders and zip archives, on every core by default.

        Ctrl-C keeps what was read and marks the result `interrupted`.
        """
        importer = Importer(self._database, workers, on_problem)
        importer.import_paths(paths, progress)
        return importer.counts

    def watch(
        self,
        *paths: PathLike,
        seconds: float = 1.0,
        workers: int | Executor | None = None,
        on_problem: OnProblem = _unheard,
    ) -> Iterator[ImportCounts]:
        """Import whole hands as they are written, for ever. Yields the running counts after each look."""
        importer = Importer(self._database, workers, on_problem)
        watcher = Watcher(importer, paths)
        while not importer.counts.interrupted:
            watcher.poll()
            yield replace(importer.counts)
            time.sleep(0 if importer.counts.interrupted else seconds)

    def rebuild(
        self,
        *,
        workers: int | Executor | None = None,
        on_problem: OnProblem = _unheard,
        progress: Progress = ignore,
    ) -> ImportCounts:
        """Work everything out again from the stored text, trying failed hands too. `duplicates` were redone."""
        importer = Importer(self._database, workers, on_problem)
        importer.rebuild(progress)
        return importer.counts

    def problems(self) -> list[Problem]:
        """The hands and files that failed or were skipped."""
        with self._database.reading() as connection:
            return [Problem(*row) for row in connection.execute("FROM main.problems ORDER BY ALL").fetchall()]

    def hero(self) -> str | None:
        """The name under which the owner of these histories plays most, if they have an owner."""
        with self._database.reading() as connection:
            return find_hero(connection)

    def stats(self, player: str | None = None, *, by: str | None = None, only: Filter = _EVERYTHING) -> Stats:
        """One player's statistics. `by` breaks them down: position, street, stakes, site, session, date, month,
        stack, players or hand."""
        with self._select(player, only) as selection:
            return player_stats(selection, by, None, 1)

    def players(
        self,
        *,
        by: str | None = None,
        only: Filter = _EVERYTHING,
        limit: int | None = None,
        min_hands: int = 1,
    ) -> Stats:
        """The statistics of everybody, or of the `limit` players with most hands."""
        with self._database.reading() as connection:
            return player_stats(Selection(connection, Who(), only, self._gap), by, limit, min_hands)

    def hand_list(
        self,
        player: str | None = None,
        *,
        only: Filter = _EVERYTHING,
        order: str = "newest",
        limit: int | None = None,
    ) -> Table:
        """A row for each of a player's hands. `order` is newest, oldest, biggest_win or biggest_loss."""
        with self._select(player, only) as selection:
            return listing.list_hands(selection, order, limit)

    def hands(
        self,
        player: str | None = None,
        *,
        only: Filter = _EVERYTHING,
        order: str = "oldest",
        limit: int | None = None,
    ) -> Iterator[Hand]:
        """The same hands in full."""
        return (
            hand
            for hand in map(read_raw, self._raw_hands(player, only, order, limit))
            if isinstance(hand, Hand)
        )

    def hand_texts(
        self,
        player: str | None = None,
        *,
        only: Filter = _EVERYTHING,
        order: str = "oldest",
        limit: int | None = None,
    ) -> Iterator[str]:
        """The same hands as the site wrote them."""
        return (raw.text for raw in self._raw_hands(player, only, order, limit))

    def _raw_hands(
        self, player: str | None, only: Filter, order: str, limit: int | None
    ) -> Iterator[RawHand]:
        with self._select(player, only) as selection:
            return listing.stored_texts(self._database, listing.text_places(selection, order, limit))

    def winnings(
        self, player: str | None = None, *, only: Filter = _EVERYTHING, in_big_blinds: bool = False
    ) -> Table:
        """Running totals for a graph: `net`, `showdown`, `non_showdown` and `all_in_adjusted`."""
        with self._select(player, only) as selection:
            return listing.winnings(selection, in_big_blinds)

    def hud(self, table: str | None = None) -> Hud:
        """The players in the hand imported last, or in the last at a named table."""
        check_text(table)
        with self._database.reading() as connection:
            return latest_table(connection, table)

    def tournaments(self, player: str | None = None) -> "TournamentReport":
        """A player's tournaments, with ROI and ITM."""
        from railbird.tracker.reports.tournaments import tournament_report

        check_text(player)
        with self._database.reading() as connection:
            return tournament_report(connection, player)

    def annotate(
        self,
        *,
        player: str | None = None,
        hand: str | None = None,
        site: str | None = None,
        note: str | None = None,
        tag: Words = (),
        untag: Words = (),
        alias: str | None = None,
    ) -> None:
        """Set a player's or a hand's note and tags, or a player's alias. An empty note or alias removes it."""
        if (player is None) == (hand is None) or (hand is not None and alias is not None):
            raise InputError("name either a player or a hand; only a player can have an alias")
        tag, untag = listed(tag), listed(untag)
        check_text(player, hand, site, note, alias, *tag, *untag)
        with self._database.reading() as connection:
            site = noting.stored_site(connection, site)
            find = noting.player_subject if hand is None else noting.hand_subject
            subject = find(connection, player or hand or "", site)
        with self._database.writing() as connection:
            noting.annotate(connection, subject, note, tag, untag)
            if player is not None and alias is not None:
                noting.set_alias(connection, player, site, alias)

    def notes(self, *, player: str | None = None, hand: str | None = None, site: str | None = None) -> Table:
        """Every note, tag and alias, or those of one player, hand or site."""
        check_text(player, hand, site)
        with self._database.reading() as connection:
            return noting.list_notes(connection, player, hand, site)

    def sql(self, query: str, parameters: Iterable[Any] = ()) -> Table:
        """One SELECT on the documented views. It can change nothing, and reach no other file."""
        check_text(query)
        with self._database.reading() as connection:
            # DuckDB leaves its folder for temporary files open to queries, and that is in the current one.
            connection.execute(
                "SET temp_directory = ''; SET enable_external_access = false; SET lock_configuration = true"
            )
            try:
                statements = connection.extract_statements(query)
                if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
                    raise InputError("only a single SELECT can be run")
                result = connection.sql(query, params=list(parameters) or None)
                casts = (f"#{at}{_cast(str(kind))} AS c{at}" for at, kind in enumerate(result.types, 1))
                names, rows = result.columns, result.project(", ".join(casts)).fetchall()
            except duckdb.InterruptException:
                raise
            except duckdb.Error as error:
                # The message can quote stored text, which must not command a terminal.
                words = (c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in str(error).rstrip())
                raise InputError("".join(words)) from None
        distinct: list[str] = []
        for at, name in enumerate(names, 1):
            while name in distinct:
                name += f"_{at}"
            distinct.append(name)
        return Table(tuple(distinct), tuple(zip(*map(_simple, zip(*rows, strict=True)), strict=True)))

    @contextmanager
    def _select(self, player: str | None, only: Filter) -> Iterator[Selection]:
        with self._database.reading() as connection:
            yield Selection(connection, Who(player, hero=player is None), only, self._gap)


def _cast(kind: str) -> str:
    """Numbers and text fit every kind of output. DuckDB words the rest, some of which Python cannot hold."""
    if _PLAIN_TYPES.fullmatch(kind):
        return ""
    return "::DOUBLE" if re.fullmatch(r"DECIMAL\(.*\)", kind) else "::VARCHAR"


def _simple(column: tuple[Any, ...]) -> list[Any]:
    """A column of one type that JSON and Parquet can hold."""
    if any(isinstance(value, int) and abs(value) >= 2**63 for value in column):
        return [None if value is None else float(value) for value in column]
    return [None if isinstance(value, float) and not math.isfinite(value) else value for value in column]
