"""Winamax: cash games, Go Fast, Hold-up, Escape, Expresso and other tournaments."""

import re
from datetime import datetime, timedelta

from railbird.history.parsing.amounts import CENT, UNIT, currency_in, decimal, units
from railbird.history.parsing.bare_layout import read_play
from railbird.history.parsing.clock import moment
from railbird.history.parsing.draft import Draft
from railbird.history.parsing.pasting import as_written
from railbird.history.parsing.reader import Reader
from railbird.history.parsing.settle import finish
from railbird.history.parsing.star_layout import STRUCTURES, check_has_summary, read_summary, set_stakes
from railbird.history.problems import BadHandError, OtherGameError
from railbird.history.tournaments.finishes import with_news
from railbird.table.record import PLAY_MONEY, Hand, Tournament

# A tournament's summary starts in the same way.
_HEADER = re.compile(r"Winamax Poker [-\u2013\u2014] (?!Tournament summary)")
_LONGEST_HEADER = 400
_ABOUT = re.compile(
    r"Winamax Poker - (?P<kind>.*) - HandId: #(?P<id>\d+-\d+-(?P<seconds>\d+)) - (?P<game>[^()]+)"
    r" \((?P<stakes>[^()]+)\) - (?P<time>\d{4}[/-]\d\d?[/-]\d\d? \d\d?:\d\d?:\d\d?)(?: (?P<zone>[A-Z]+))?"
)
_GAME = re.compile(r"Hold'?em (no limit|pot limit|fixed limit|limit)", re.IGNORECASE)
_TABLE = re.compile(
    r"Table:? '(?P<name>.*)' (?P<seats>\d{1,2})-max(?: \((?P<money>\w+) money\))?"
    r"(?: Seat #(?P<button>\d{1,2}) is the button)?"
)
_TOURNAMENT_ID = re.compile(r"\((\d+)\)#\d+$")
_ADDED = re.compile(r"[-\w]{1,20} to Pot ?: total (.+)")
_MISSED_BLINDS = re.compile(r"(.{1,100}) raises \S+ to (\S+)")


def parse(text: str, _file: str) -> Hand:
    play, _, summary = as_written(text).partition("*** SUMMARY ***")
    lines = [(number, line.strip()) for number, line in enumerate(play.split("\n")) if line.strip()]
    header, table, *_ = [line[:_LONGEST_HEADER] for _, line in lines[:2]] + [""]
    draft = _start(header, table, play)
    check_has_summary(summary)
    if " to Pot" in play:
        draft.added = sum(units(added[1]) for _, line in lines if (added := _ADDED.fullmatch(line)))
        lines = [(number, line) for number, line in lines if not _ADDED.fullmatch(line)]
    deal = next((at for at, (_, line) in enumerate(lines) if line.startswith("*** PRE-FLOP")), 2)
    _read_posts(draft, lines[2:deal])
    read_play(draft, lines[deal:])
    totals = read_summary(draft, summary.replace("| No rake", "| Rake 0"))
    if draft.tournament:
        _undo_rounding(draft)
    rake = totals.pop("Rake", 0)
    return with_news(finish(draft, rake=rake, fee=sum(totals.values()), uncalled_in_win=True), draft)


def _start(header: str, table_line: str, play: str) -> Draft:
    about = _ABOUT.fullmatch(header)
    if about is None:
        raise BadHandError(f"cannot read the header {header[:120]!r}")
    game = _GAME.fullmatch(about["game"])
    if game is None:
        raise OtherGameError(f"not Texas Hold'em: {about['game'][:80]}")
    stakes = [units(amount) for amount in about["stakes"].split("/")]
    if len(stakes) not in (2, 3):
        raise BadHandError(f"cannot read the stakes {about['stakes'][:40]!r}")
    table = _TABLE.fullmatch(table_line)
    if table is None:
        raise BadHandError("the hand is cut off, or the line that names its table cannot be read", line=1)
    draft = Draft("winamax", about["id"])
    draft.structure = STRUCTURES[game[1].lower().title()]
    draft.ante, low, high = [0, *stakes][-3:]
    set_stakes(draft, low, high, play)
    draft.time = _time(draft, about)
    draft.table, draft.max_seats = table["name"], int(table["seats"])
    draft.button = int(table["button"]) if table["button"] else None
    currency = PLAY_MONEY if table["money"] == "play" else "EUR"
    if about["kind"].startswith("Tournament") or " buyIn: " in about["kind"]:
        draft.tournament = _tournament(about["kind"], draft.table, currency)
    else:
        draft.currency = currency if currency == PLAY_MONEY else currency_in(about["stakes"]) or currency
    return draft


def _time(draft: Draft, about: re.Match[str]) -> datetime:
    """Until 2012 Paris time was printed as UTC. The id ends in the true time, in Unix seconds."""
    time = moment(*re.findall(r"\d+", about["time"]), zone=about["zone"] or "")
    ahead = int(time.timestamp()) - int(about["seconds"]) if time.tzinfo else 0
    if ahead not in (3600, 7200):
        return time
    draft.notes.append("the printed time is Paris time, so the time is taken from the hand's id")
    return time - timedelta(seconds=ahead)


def _tournament(kind: str, table: str, currency: str) -> Tournament:
    number = _TOURNAMENT_ID.search(table)
    if number is None:
        raise BadHandError(f"the table's name {table[:80]!r} has no tournament number", line=1)
    price = kind.rpartition(" buyIn: ")[2].partition(" level: ")[0].strip()
    if price.lower() in ("gratuit", "free", "freeroll", "gratis"):
        return Tournament(number[1], decimal(0), decimal(0))
    try:
        *prizes, fee = map(units, re.split(r"[-+]", price))
    except BadHandError:  # paid with a ticket
        return Tournament(number[1])
    currency = currency_in(price) or currency
    if not prizes:
        return Tournament(number[1], decimal(fee), None, currency)
    return Tournament(number[1], decimal(sum(prizes)), decimal(fee), currency)


def _read_posts(draft: Draft, lines: list[tuple[int, str]]) -> None:
    """A "raise" among the blinds is missed blinds, paid on top of any blind that is due."""
    missed = {number: found for number, line in lines if (found := _MISSED_BLINDS.fullmatch(line))}
    read_play(draft, [line for line in lines if line[0] not in missed])
    for found in missed.values():
        name = found[1]
        draft.post_with_dead(name, units(found[2]), max(draft.big_blind - draft.find(name).bet, 0))
        draft.notes.append(f"{name}'s raise before the deal is read as missed blinds")


def _undo_rounding(draft: Draft) -> None:
    """Early tournaments had half chips, but printed each win as a whole number."""
    draft.close_street()
    seats = draft.seats.values()
    winners = [seat for seat in seats if seat.won]
    excess = sum([seat.won - seat.paid for seat in seats]) - draft.added
    if not 0 < abs(excess) <= len(winners) * UNIT // 2:
        return
    draft.notes.append("wins are printed in whole chips, and are corrected to match the pot")
    sharers = [seat for seat in winners if abs(seat.won - seat.returned) >= UNIT]
    for seat in winners:
        if seat not in sharers:  # all that they collect is their own uncalled bet
            excess -= seat.won - seat.returned
            seat.won = seat.returned
    for left, seat in zip(range(len(sharers), 0, -1), sharers, strict=True):
        part = excess // left // CENT * CENT
        seat.won -= part
        excess -= part


READER = Reader("winamax", parse, header=_HEADER)
