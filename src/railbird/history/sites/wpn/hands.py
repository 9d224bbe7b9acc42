"""The Winning Poker Network (Americas Cardroom, Black Chip and others), as it writes since 2019."""

import re

from railbird.history.parsing.amounts import currency_in, units
from railbird.history.parsing.bare_layout import read_play
from railbird.history.parsing.clock import moment
from railbird.history.parsing.draft import Draft
from railbird.history.parsing.pasting import as_written
from railbird.history.parsing.reader import Reader
from railbird.history.parsing.settle import finish
from railbird.history.parsing.star_layout import (
    STRUCTURES,
    check_has_summary,
    read_summary,
    read_summary_wins,
    set_stakes,
    uncalled_bets,
)
from railbird.history.problems import BadHandError, OtherGameError
from railbird.table.moves import Kind
from railbird.table.record import PLAY_MONEY, Hand, Tournament

# Other sites have their name before the same words.
_HEADER = re.compile(r"Game Hand #\d++ [-\u2013\u2014] |Hand #(?<![A-Za-z] Hand #)\d++ [-\u2013\u2014] ")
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


def parse(text: str, _file: str) -> Hand:
    play, _, summary = as_written(text).partition("*** SUMMARY ***")
    lines = [(number, line) for number, line in enumerate(play.split("\n")) if line.strip()]
    header, table, *_ = [line.strip()[:_LONGEST_HEADER] for _, line in lines[:2]] + [""]
    draft = _start(header, table, play)
    check_has_summary(summary)
    read_play(draft, lines[2:])
    totals = read_summary(draft, summary.replace("| JP Fee", "| Jackpot"))
    read_summary_wins(draft, summary)  # a pot that was won without a showdown is only there
    # A big blind that everybody folds to may be inside the win, so every uncalled bet is counted there.
    for seat, amount in uncalled_bets(draft, play):
        seat.won += amount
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


def _check_button(draft: Draft) -> None:
    """When the button's seat is empty, the site gives the small blind's instead."""
    small = next((move[0] for move in draft.moves if move[2] is Kind.SMALL_BLIND), None)
    if small and small.number == draft.button and sum(seat.dealt_in for seat in draft.seats.values()) > 2:
        draft.button = None
        draft.notes.append("the button is printed on the small blind, and is moved to the player before")


READER = Reader("wpn", parse, header=_HEADER)
