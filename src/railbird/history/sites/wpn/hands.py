"""The Winning Poker Network (Americas Cardroom, Black Chip and others), as it writes since 2019."""

import re

from railbird.history.parsing.amounts import currency_in, units
from railbird.history.parsing.bare_layout import read_play
from railbird.history.parsing.clock import moment
from railbird.history.parsing.draft import Draft
from railbird.history.parsing.reader import Reader
from railbird.history.parsing.settle import finish
from railbird.history.parsing.star_layout import STRUCTURES, read_summary, set_stakes
from railbird.history.problems import BadHandError, OtherGameError
from railbird.table.moves import Kind
from railbird.table.record import PLAY_MONEY, Hand, Tournament

_HEADER = re.compile(r"Game Hand #\d++ - |Hand #\d++ - ")
_LONGEST_HEADER = 400
_ABOUT = re.compile(
    r"(?:Game )?Hand #(?P<id>\d+) - (?:.*Tournament #(?P<tournament>\d+) - )?"
    rf"(?P<game>[^()]+?) ?\((?P<structure>{'|'.join(STRUCTURES)})\) - (?P<stakes>.+?) ?- "
    r"(?P<time>\d{4}[/-]\d\d?[/-]\d\d? \d\d?:\d\d?:\d\d?)(?: (?P<zone>[A-Z]+))?"
)
_STAKES = re.compile(r"(?:Level \d+ \()?([^/() ]+)/([^/() ]+)")
_TABLE = re.compile(
    r"(?:Table '(?P<quoted>.*)'|(?P<name>.*)) (?P<seats>\d{1,2})-max(?P<play> \(Play Money\))?"
    r"(?: Seat #(?P<button>\d{1,2}) is the button)?"
)
_RETURNED = re.compile(r"\nUncalled bet \(([^()\n]+)\) returned to (.+)")
_RESULT = re.compile(r"\nSeat (\d{1,5}): (.*)")
_WON = re.compile(r" won \(?([^\s()]*\d)")


def parse(text: str, _file: str) -> Hand:
    play, _, summary = text.partition("*** SUMMARY ***")
    lines = [(number, line) for number, line in enumerate(play.split("\n")) if line.strip()]
    header, table, *_ = [line.strip()[:_LONGEST_HEADER] for _, line in lines[:2]] + [""]
    draft = _start(header, table, play)
    read_play(draft, lines[2:])
    totals = read_summary(draft, summary.replace("| JP Fee", "| Jackpot"))
    _read_wins(draft, summary)
    # A big blind that everybody folds to may be inside the win, so every uncalled bet is counted there.
    for amount, name in _RETURNED.findall(play):
        draft.win(name.strip(), units(amount))
    _check_button(draft)
    rake = totals.pop("Rake", 0)
    return finish(draft, rake=rake, fee=sum(totals.values()), uncalled_in_win=True)


def _start(header: str, table_line: str, play: str) -> Draft:
    about = _ABOUT.fullmatch(header)
    if about and about["game"] not in ("Holdem", "Hold'em"):
        raise OtherGameError(f"not Texas Hold'em: {about['game'][:80]}")
    stakes = about and _STAKES.match(about["stakes"])
    if about is None or stakes is None:
        raise BadHandError(f"cannot read the header {header[:120]!r}")
    table = _TABLE.fullmatch(table_line)
    if table is None:
        raise BadHandError("the hand is cut off, or the line that names its table cannot be read", line=1)
    draft = Draft("wpn", about["id"])
    draft.structure = STRUCTURES[about["structure"]]
    set_stakes(draft, units(stakes[1]), units(stakes[2]), play)
    draft.time = moment(*re.findall(r"\d+", about["time"]), zone=about["zone"] or "")
    draft.table, draft.max_seats = table["quoted"] or table["name"] or "", int(table["seats"])
    draft.button = int(table["button"]) if table["button"] else None
    if about["tournament"]:
        draft.tournament = Tournament(about["tournament"])
    else:
        draft.currency = PLAY_MONEY if table["play"] else currency_in(stakes[1]) or PLAY_MONEY
    return draft


def _read_wins(draft: Draft, summary: str) -> None:
    """A pot that was won without a showdown is only in the summary."""
    waiting = {seat.number: seat.name for seat in draft.seats.values() if not seat.won}
    for number, result in _RESULT.findall(summary):
        if " won " in result and (name := waiting.pop(int(number), None)):
            draft.win(name, sum(map(units, _WON.findall(result.removeprefix(name)))))


def _check_button(draft: Draft) -> None:
    """When the button's seat is empty, the site gives the small blind's instead."""
    small = next((move[0] for move in draft.moves if move[2] is Kind.SMALL_BLIND), None)
    if small and small.number == draft.button and sum(seat.dealt_in for seat in draft.seats.values()) > 2:
        draft.button = None
        draft.notes.append("the button is printed on the small blind, and is moved to the player before")


READER = Reader("wpn", parse, header=_HEADER)
