"""The rows of a PokerNow log in playing order, however the file was sorted or saved."""

import csv
import re
import sqlite3
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from railbird.history.problems import BadFileError

START, STACKS, END = "-- starting hand #", "Player stacks:", "-- ending hand #"

_SEPARATORS = ",;\t|"
_LINES_BEFORE_HEADER = 20
_HEADLESS_ROW = re.compile(r' --"?([,;\t|])"?\d{4}-\d\d-\d\dT[\d:.]++Z"?\1"?\d{15}')
_ORDER = re.compile(r"(\d{1,18})(?:[.,]0++)?")
_GROUP_MARK = re.compile(r"[,.'\s](?=\d{3}(?!\d))")
# A full `order` is the time in milliseconds and two more digits.
_ORDER_DIGITS, _ORDERS_A_SECOND = 15, 100_000


class Layout(NamedTuple):
    separator: str
    entry: int
    at: int | None
    order: int | None


class Row(NamedTuple):
    line: int
    entry: str
    time: float | None
    """Seconds since 1970."""


def _cells(line: str, separator: str) -> list[str]:
    """A line is read by itself, so that an unclosed quote spoils no other. No row of play has two lines."""
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    except csv.Error:
        return []


def header_layout(line: str) -> Layout | None:
    if len(line) > 500 or "entry" not in line.lower():
        return None
    for separator in _SEPARATORS:
        places = {name: place for place, name in enumerate(_cells(line.lower(), separator))}
        if "entry" in places and ("at" in places or "order" in places):
            return Layout(separator, places["entry"], places.get("at"), places.get("order"))
    return None


def find_layout(start: str) -> Layout | None:
    """From the start of a file, if that is a PokerNow log."""
    has_hands = START in start or END in start
    for line in start.split("\n", _LINES_BEFORE_HEADER)[:_LINES_BEFORE_HEADER]:
        if (layout := header_layout(line)) and (has_hands or None not in layout):
            return layout
    row = _HEADLESS_ROW.search(start) if has_hands else None
    return row and Layout(row[1], 0, 1, 2)


def _seconds(text: str) -> float | None:
    try:
        time = datetime.fromisoformat(text)
        return time.replace(tzinfo=time.tzinfo or UTC).timestamp() if ":" in text else None
    except (ValueError, OverflowError):
        return None


class SortedRows:
    """One log's rows, which can be gone through more than once. SQLite moves a long log to disk."""

    def __init__(self) -> None:
        # A generator may be resumed by another thread, though never by two at once.
        self._store = sqlite3.connect("", check_same_thread=False)
        self._store.execute("CREATE TABLE log (line, entry, time, place)")
        self._query = ""

    def load(self, lines: Iterable[tuple[int, str]], layout: Layout) -> Layout | None:
        """Take rows up to the header of another log, if there is one, and return that one's layout."""
        following, previous, place, forwards = None, "", None, 0
        for number, line in lines:
            if following := header_layout(line):
                break
            cells = dict[int | None, str](enumerate(_cells(line, layout.separator)))
            if not (entry := cells.get(layout.entry, "")):
                continue
            order = _ORDER.fullmatch(_GROUP_MARK.sub("", cells.get(layout.order, "")))
            place = int(order[1]) if order else place  # a row with no number stays by its neighbour
            time = _seconds(cells.get(layout.at, ""))
            if time is None and order and len(order[1]) == _ORDER_DIGITS and not order[1].endswith("0" * 7):
                time = int(order[1]) / _ORDERS_A_SECOND
            self._store.execute("INSERT INTO log VALUES (?, ?, ?, ?)", (number, entry, time, place))
            if entry.startswith((START, STACKS)):
                if previous and previous[0] != entry[0]:
                    forwards += 1 if previous.startswith(START) else -1
                previous = entry
            elif not entry.startswith("The "):  # players join between those two rows
                previous = ""
        self._query = self._sorting("line" if forwards > 0 else "-line")
        return following

    def _sorting(self, as_in_file: str) -> str:
        """By `order`, unless a spreadsheet has rounded that to something like 1.64E+14."""
        rows, places, times, varied = self._store.execute(
            "SELECT count(*), count(DISTINCT place), count(time), (SELECT count(*) FROM "
            "(SELECT DISTINCT place, entry, time FROM log)) FROM log"
        ).fetchone()
        if 4 * places > 3 * varied:
            return (
                f"SELECT min(line), entry, time FROM log GROUP BY place, entry ORDER BY place, {as_in_file}"
            )
        return f"SELECT line, entry, time FROM log ORDER BY {'time, ' * (times == rows)}{as_in_file}"

    def __iter__(self) -> Iterator[Row]:
        return map(Row._make, self._store.execute(self._query))

    def close(self) -> None:
        self._store.close()


def logs_in(lines: Iterator[tuple[int, str]], layout: Layout | None) -> Iterator[SortedRows]:
    """Each of the logs that were joined to make a file; most often there is one."""
    while layout:
        rows = SortedRows()
        try:
            layout = rows.load(lines, layout)
            yield rows
        except sqlite3.Error as error:
            raise BadFileError(f"cannot sort the log in a temporary file: {error}") from None
        finally:
            rows.close()
