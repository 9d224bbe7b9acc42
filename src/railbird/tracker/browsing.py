"""What a screen needs of a tracker beyond its reports: what there is to choose from, and hands by number."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from railbird.errors import InputError
from railbird.history.problems import Problem
from railbird.history.stream import OnProblem, read_raw
from railbird.progress import Progress
from railbird.table.record import Hand
from railbird.tracker.importing import ImportCounts, Importer
from railbird.tracker.lines import Line
from railbird.tracker.reports import listing
from railbird.tracker.reports.filters import Filter
from railbird.tracker.reports.hud import Hud, latest_hand, table_of
from railbird.tracker.reports.players import Stats, player_stats
from railbird.tracker.reports.selection import Selection, Who, find_hero
from railbird.tracker.statistics import STREETS
from railbird.tracker.store.schema import Connection
from railbird.tracker.tracker import Tracker

Sort = Literal["time", "position", "cards", "pot", "net"]

_RANKS = "instr('23456789TJQKA', cards[1]), instr('23456789TJQKA', cards[3])"
_SORTS: dict[Sort, list[str]] = {
    "time": ["coalesce(time, '-infinity')"],
    "position": ["-from_button::INTEGER"],
    "cards": ["coalesce(cards[1] = cards[3], false)", f"greatest({_RANKS})", f"least({_RANKS})"],
    "pot": ["(SELECT pot FROM store.hands h WHERE h.number = mine.number) / big_blind"],
    "net": ["net / big_blind"],
}
_LETTERS = {"fold": "F", "check": "X", "call": "C", "bet": "B", "raise": "R"}
_NAMED_SEATS = "store.seats WHERE NOT is_anonymous"
_MOST_CHOICES = 200


class Contents(NamedTuple):
    """Each list has the commonest first, except `tables`, which has the latest; and stops at 200."""

    hands: int
    hero: str | None
    has_tournaments: bool
    players: list[str]
    sites: list[str]
    currencies: list[str]
    stakes: list[str]
    tags: list[str]
    tables: list[str]


class Browser(Tracker):
    def import_copy(self, copy: Path, name: str, on_problem: OnProblem, progress: Progress) -> ImportCounts:
        """`import_hands` for an upload: the hands and problems are stored under `name`, not the copy's path."""
        importer = Importer(self._database, None, on_problem)
        importer.import_copy(copy, name, progress)
        return importer.counts

    def contents(self) -> Contents:
        """A file that does not exist yet holds nothing."""
        if not self.path.exists():
            return Contents(0, None, False, [], [], [], [], [], [])
        with self._database.reading() as connection:
            hands, has_tournaments = connection.execute(
                "SELECT count(*), count(tournament) > 0 OR EXISTS (FROM store.results) FROM store.hands"
            ).fetchall()[0]
            return Contents(
                hands,
                find_hero(connection),
                has_tournaments,
                _values(connection, "player", _NAMED_SEATS),
                _values(connection, "site", "store.hands"),
                _values(connection, "currency", "store.hands"),
                _values(connection, "stakes", "store.hands"),
                _values(connection, "text", "store.notes WHERE kind = 'tag' AND hand IS NOT NULL"),
                _values(connection, "table_name", "store.hands WHERE table_name != ''", "max(number)"),
            )

    def settled(self, player: str | None, only: Filter) -> tuple[str | None, Filter]:
        """Choices that always give one row: with no hero whoever has most hands, and their usual currency."""
        with self._database.reading() as connection:
            if player is None and find_hero(connection) is None:
                player = next(iter(_values(connection, "player", _NAMED_SEATS)), None)
            if only.currency:
                return player, only
            source = (mine := Selection(connection, Who(player, player is None), only, self._gap)).source
            usual = mine.run(f"SELECT currency FROM {source} GROUP BY 1 ORDER BY count(*) DESC, 1").fetchone()
            return player, replace(only, currency=usual and usual[0])

    def page(
        self, player: str | None, only: Filter, sort: Sort, descending: bool, skip: int, limit: int
    ) -> tuple[int, list[dict[str, Any]]]:
        """How many hands match, and some rows of `hand_list` with `number`, `pot_bb` and `actions`."""
        order = ", ".join(f"{key} {'DESC' if descending else 'ASC'}" for key in (*_SORTS[sort], "number"))
        with self._select(player, only) as mine:
            seats = f"""(
                SELECT *, row_number() OVER (ORDER BY {order}) AS place FROM (
                    FROM {mine.source} mine ORDER BY {order} LIMIT {int(limit)} OFFSET {int(skip)}
                ) mine
            )"""
            line = "(SELECT text FROM store.line_texts t WHERE t.line = s.line)"
            more = f", number, pot / s.big_blind AS pot_bb, {line} AS actions"
            rows = listing.described(mine, seats, more).records()
            (total,) = mine.run(f"SELECT count(*) FROM {mine.source}").fetchone()
        return total, [row | {"actions": _by_street(Line.of(json.loads(row["actions"])))} for row in rows]

    def opponents(self, player: str | None, only: Filter, search: str, limit: int) -> Stats:
        """The others in a player's matching hands, over those hands; `search` is a part of a name."""
        with self._select(player, only) as mine:
            mine.run(f"CREATE TEMP TABLE mine AS SELECT number, from_button AS own FROM {mine.source}")
            others = Selection(mine.connection, Who(), Filter(), self._gap)
            others.tests += [
                "EXISTS (FROM mine WHERE mine.number = seats.number AND own != from_button)",
                f"contains(lower(player), lower({others.query.value(search)}))",
            ]
            return player_stats(others, None, limit, 1)

    def stored_hand(self, number: int) -> tuple[Hand, str]:
        """A hand, and its text as the site wrote it."""
        with self._database.reading() as connection:
            places = connection.execute("SELECT pack, slot FROM store.hands WHERE number = ?", [number])
            raw = next(listing.stored_texts(self._database, places.fetchall()), None)
        if raw is None:
            raise InputError(f"there is no hand {number} in this tracker")
        hand = read_raw(raw)
        if isinstance(hand, Problem):
            raise InputError(f"hand {number} can no longer be read: {hand.reason}")
        return hand, raw.text

    def number_of(self, site: str, hand_id: str, hole: list[str]) -> int | None:
        """Ids can repeat on a site, so somebody's cards help to tell the hand."""
        query = """
            SELECT min(number) FROM store.hands h JOIN store.seats USING (number)
            WHERE h.site = $1 AND id = $2 AND cards IN ($3 || $4, $4 || $3)
        """
        with self._database.reading() as connection:
            number: int | None = connection.execute(query, [site, hand_id, *hole]).fetchall()[0][0]
        return number

    def latest(self, table: str | None) -> int:
        """The number of the hand that `hud` shows."""
        with self._database.reading() as connection:
            return latest_hand(connection, table)

    def hud_at(self, number: int, only_earlier: bool = False) -> Hud:
        with self._database.reading() as connection:
            return table_of(connection, number, only_earlier)


def _values(connection: Connection, column: str, source: str, by: str = "count(*)") -> list[str]:
    query = f"SELECT {column} FROM {source} GROUP BY 1 ORDER BY {by} DESC, 1 LIMIT {_MOST_CHOICES}"
    return [value for (value,) in connection.execute(query).fetchall()]


def _by_street(line: Line) -> list[str]:
    """As in `["R", "XC", "XF"]`."""
    streets = [""] * len(STREETS)
    for decision in line.decisions:
        streets[decision.street] += _LETTERS[decision.action]
    return [letters for letters in streets if letters]
