"""What an Ignition hand says before the play, and what only its file's name says."""

import re
from collections.abc import Container
from pathlib import PureWindowsPath

from railbird.history.parsing.amounts import currency_in, decimal, units
from railbird.history.parsing.clock import moment
from railbird.history.parsing.draft import Draft
from railbird.history.problems import BadHandError, OtherGameError
from railbird.table.record import PLAY_MONEY, Structure, Tournament

POSITIONS = ("Small Blind", "Big Blind", "UTG", *(f"UTG+{place}" for place in range(1, 8)), "Dealer")
PLAYER = r"(Small Blind|Big Blind|UTG(?:\+[1-7])?|Dealer) ?(\[ME\])?"

_STRUCTURES = {
    "No Limit": Structure.NO_LIMIT,
    "Pot Limit": Structure.POT_LIMIT,
    "Fixed Limit": Structure.FIXED_LIMIT,
    "Limit": Structure.FIXED_LIMIT,
    "NL": Structure.NO_LIMIT,
    "PL": Structure.POT_LIMIT,
    "FL": Structure.FIXED_LIMIT,
}
_HEADER = re.compile(
    r"[^#]++#(?P<id>C?\d++):? (?:(?:TBL|Zone Poker ID)#(?P<table>\S++) )?(?P<about>.{1,200}) - "
    r"(?P<time>\d{4}-\d\d?-\d\d?[ -]\d\d?:\d\d:\d\d)(?: (?P<zone>[A-Z]{2,4}))?"
)
_HOLDEM = re.compile(r"HOLDEM(?:ZonePoker)?\b(?!.*(?:6\+|Short))", re.IGNORECASE)
_STRUCTURE = re.compile(r"(?:No |Pot |Fixed )?Limit")
_TOURNAMENT = re.compile(r"Tournament #([\w-]++)(?: TBL#(\w++))?")
_LEVEL = re.compile(r"Level \d++ \(([\d,.]++)/([\d,.]++)\)")
_SEAT = re.compile(rf"Seat (\d{{1,6}}): {PLAYER} ?\((.+) in chips\)")
_BUTTON = re.compile(r"Set dealer[^\[]{0,30}\[(\d\d?)\]")
_MONEY = r"[$€£¥]?\d++(?:[,.]\d++)*+"
_STAKES = re.compile(rf"Stakes: ({_MONEY})-({_MONEY})")
_BUY_IN = re.compile(rf"Buyin: (?:TT)?({_MONEY})\+({_MONEY})")
_AMOUNTS_IN_NAME = re.compile(r" - (?:TT)?(\$[\d,]++(?:\.\d\d)?)-(\$[\d,]++(?:\.\d\d)?) - ")
_STRUCTURE_IN_NAME = re.compile(r" - (NL|PL|FL) -")


def start(lines: list[str], file: str) -> tuple[Draft, Container[int]]:
    """The draft with its players seated, and the numbers of the lines that seat them."""
    header = _HEADER.fullmatch(lines[0])
    if header is None:
        raise BadHandError(f"cannot read the header {lines[0][:120]!r}")
    about, file_name = header["about"], PureWindowsPath(file).name
    if not _HOLDEM.match(about):
        raise OtherGameError(f"not Texas Hold'em: {about.partition(' Tournament')[0][:80]}")
    draft = Draft("ignition", header["id"])
    draft.time = moment(*re.findall(r"\d+", header["time"]), zone=header["zone"] or "")
    draft.table = header["table"] or ""
    if structure := _STRUCTURE.search(about):
        draft.structure = _STRUCTURES[structure[0]]
    elif structure := _STRUCTURE_IN_NAME.search(file_name):
        draft.structure = _STRUCTURES[structure[1]]
    else:
        draft.notes.append("the betting structure is not stated; it is taken to be no-limit")

    info = next((line for line in lines[:3] if line.startswith("Table Info:")), "")
    # The same place in the name holds a cash game's stakes or a tournament's buy-in and fee.
    named = _AMOUNTS_IN_NAME.search(file_name)
    if entry := _TOURNAMENT.search(about):
        draft.table = entry[2] or draft.table
        draft.tournament = _tournament(entry[1], _BUY_IN.search(info) or named)
        stakes = _LEVEL.search(about)
    else:
        stakes = _STAKES.search(info) or named
    if stakes and draft.structure is Structure.FIXED_LIMIT and not entry:
        draft.big_blind = units(stakes[1])  # these are the bets, and the small one is the blind
    elif stakes:
        draft.small_blind, draft.big_blind = units(stakes[1]), units(stakes[2])
    seats = {
        at: seat
        for at, line in enumerate(lines)
        if line.startswith("Seat ") and (seat := _SEAT.fullmatch(line))
    }
    _take_seats(draft, list(seats.values()), lines)
    return draft, seats.keys()


def _tournament(number: str, cost: re.Match[str] | None) -> Tournament:
    if cost is None:
        return Tournament(number)
    buy_in, fee = decimal(units(cost[1])), decimal(units(cost[2]))
    return Tournament(number, buy_in, fee, currency_in(cost[1]) or PLAY_MONEY)


def _take_seats(draft: Draft, found: list[re.Match[str]], lines: list[str]) -> None:
    if not found:
        raise BadHandError("the hand is cut off: it has no seats")
    for seat in found:
        draft.seat(int(seat[1]), seat[2], units(seat[4]))
        if seat[3]:
            draft.hero = seat[2]
    if draft.tournament:
        _renumber(draft)
    else:
        draft.currency = currency_in(found[0][4]) or PLAY_MONEY
    if "Dealer" in draft.seats:
        draft.button = draft.seats["Dealer"].number
    elif not draft.tournament and (button := _BUTTON.search("\n".join(lines))):
        draft.button = int(button[1])


def _renumber(draft: Draft) -> None:
    """A tournament's "seats" may be entrants' numbers. Then count round the table from the first listed."""
    listed = list(draft.seats.values())
    first = POSITIONS.index(listed[0].name)
    seats = sorted(listed, key=lambda seat: (POSITIONS.index(seat.name) - first) % len(POSITIONS))
    numbers = [seat.number for seat in seats]
    if numbers != sorted(numbers) or numbers[-1] > 9:
        for number, seat in enumerate(seats, 1):
            seat.number = number
