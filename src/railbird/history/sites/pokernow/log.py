"""Cutting a PokerNow log into hands, each headed by what only the rest of the log can tell of it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from railbird.history import limits
from railbird.history.files.lines import lines_of
from railbird.history.parsing.reader import Piece
from railbird.history.problems import UnknownFormatError
from railbird.history.sites.pokernow.ids import IdChanges, changed, seated_names
from railbird.history.sites.pokernow.rows import END, STACKS, START, Row, find_layout, logs_in

OWN_CARDS = "Your hand is "
_ID = r" @ ([\w-]{1,40}+)\""

_SEATED = re.compile(_ID + r" \(")
_SHOWS = re.compile(_ID + r" shows a ([^\"]++)$")
_CARD = re.compile(r"(?:10|[2-9TJQKA])[♣♦♥♠cdhs]")
PLAY = re.compile(_ID + r" (?:posts|folds|checks|calls|bets|raises|collected \S++ from pot)")
_FULL_BLIND = re.compile(_ID + r" posts a (small|big) blind of ([\d.,]{1,30})$")
_NEW_BLIND = re.compile(r"The game's (small|big) blind was changed from \S++ to ([\d.,]{0,30}\d)")
_TOURNAMENT = re.compile(
    _ID + r" (?:is in the tournament|was moved to table|will be playing on table|will start to play in this)"
)


class _Group(NamedTuple):
    """A hand's rows, and the blinds as they were last known before it."""

    first: Row
    entries: list[str]
    blinds: dict[str, str]
    id_changes: int
    """How many came before it."""


def split(blocks: Iterator[str]) -> Iterator[Piece]:
    start, found = next(blocks, ""), False
    for rows in logs_in(lines_of(chain([start], blocks)), find_layout(start)):
        facts = _Facts()
        owners = _owners(_hands(facts.noting(rows)), facts.ids.pairs)
        ids = facts.ids if facts.ids.pairs else None
        if ids:
            for hand in _hands(rows):
                ids.note_seats(seated_names(_stacks(hand.entries)), hand.id_changes)
        for first, entries, blinds, id_changes in _hands(rows):
            heroes = owners & _seated(entries)
            known = {
                "time": first.time and int(first.time),
                "hero": heroes.pop() if len(heroes) == 1 else None,
                "tournament": facts.began if facts.is_tournament else None,
                "ids": ids and ids.heading(seated_names(_stacks(entries)), id_changes, entries),
                **facts.first_blinds,
                **blinds,
            }
            heading = " ".join(f"{key}={value}" for key, value in known.items() if value is not None)
            found = True
            yield Piece("\n".join([heading, *entries]), first.line)
    if not found:
        raise UnknownFormatError("this PokerNow log holds no hands")


class _Facts:
    """What holds for a whole log."""

    def __init__(self) -> None:
        self.began, self.is_tournament = 0, False
        self.first_blinds: dict[str, str] = {}
        self.ids = IdChanges()

    def noting(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            self.began = self.began or int(row.time or 0)
            self.is_tournament = self.is_tournament or bool(_TOURNAMENT.search(row.entry))
            if len(self.first_blinds) < 2 and (blind := _FULL_BLIND.search(row.entry)):
                self.first_blinds.setdefault(blind[2], blind[3])
            if " changed the ID " in row.entry:
                self.ids.note(row.entry)
            yield row


def _hands(rows: Iterable[Row]) -> Iterator[_Group]:
    """A hand runs on to the start of the next, since cards are shown and bounties paid after its end."""
    hand, ended, size, id_changes = None, True, 0, 0
    blinds: dict[str, str] = {}
    for row in rows:
        entry = row.entry
        if entry.startswith(START) or (ended and (entry.startswith((STACKS, END)) or PLAY.search(entry))):
            if hand:
                yield hand
            hand, ended, size = _Group(row, [], dict(blinds), id_changes), False, 0
        if " blind " in entry and (blind := _NEW_BLIND.match(entry) or _FULL_BLIND.search(entry)):
            which, amount = blind.groups()[-2:]
            blinds[which] = amount
        if " changed the ID " in entry and changed(entry):
            id_changes += 1
        if hand and size <= limits.HAND_CHARACTERS and (not ended or entry.startswith('"')):
            hand.entries.append(entry)
            size += len(entry) + 1
        ended = ended or entry.startswith(END)
    if hand:
        yield hand


def _stacks(entries: list[str]) -> str:
    return next((entry for entry in entries if entry.startswith(STACKS)), "")


def _seated(entries: list[str]) -> set[str]:
    return set(_SEATED.findall(_stacks(entries)))


def _owners(hands: Iterable[_Group], new_ids: list[tuple[str, str]]) -> set[str]:
    """The ids of whoever saved the log: they showed a card of "your hand", or all others are ruled out."""
    proven: set[str] = set()
    possible: set[str] | None = None
    for _, entries, _, _ in hands:
        own = [set(_CARD.findall(entry)) for entry in entries if entry.startswith(OWN_CARDS)]
        seated = _seated(entries)
        if len(own) != 1 or len(own[0]) < 2 or not seated:
            continue
        possible = seated if possible is None else possible & seated
        for entry in entries:
            if (shows := _SHOWS.search(entry)) and (cards := set(_CARD.findall(shows[2]))):
                if not cards <= own[0]:
                    possible.discard(shows[1])
                elif len(proven) < 1000:
                    proven.add(shows[1])
    if not proven and not new_ids and possible and len(possible) == 1:
        return possible
    for pair in (*new_ids, *reversed(new_ids)):
        if proven.intersection(pair):
            proven.update(pair)
    return proven
