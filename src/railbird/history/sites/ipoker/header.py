"""What an iPoker session's header says: the game, the stakes, the table and the tournament."""

import re

from railbird.history.parsing.amounts import currency_in, decimal, units
from railbird.history.parsing.clock import moment
from railbird.history.parsing.draft import Draft
from railbird.history.problems import BadHandError, OtherGameError
from railbird.table.record import PLAY_MONEY, Structure, Tournament

Fields = dict[str, str]

# The client translates the abbreviations.
_STRUCTURES = (
    dict.fromkeys(("nl", "no limit", "sl", "lz", "бл"), Structure.NO_LIMIT)
    | dict.fromkeys(("pl", "pot limit", "lp", "пл"), Structure.POT_LIMIT)
    | dict.fromkeys(("l", "fl", "limit", "fixed limit", "lh", "л"), Structure.FIXED_LIMIT)
)
_GAME = re.compile(
    rf"(?:(?:Texas )?Hold'?em |(?=LH\b))(?P<structure>{'|'.join(_STRUCTURES)})"
    r"(?: (?P<low>[^/]+)/(?P<high>[^/]+?))?(?: Ante (?P<ante>.+))?",
    re.IGNORECASE,
)
_HOLDEM = re.compile(r"(?:Texas )?Hold'?em(?!.*(?:6\+|Six Plus|Short))", re.IGNORECASE)
_TABLE_NUMBER = re.compile(r"(?:, *+|\(#)(\d++)\)?$")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(
    rf"(\d{{1,4}})([-/.])(\d\d?|{'|'.join(_MONTHS)})\2(\d{{1,4}})[ t](\d\d?):(\d\d)(?::(\d\d))?(?: ([ap])m)?"
)


def read_header(draft: Draft, fields: Fields) -> None:
    """`fields` are the session's, overlaid with the game's own."""
    about = fields.get("gametype", "")[:100]
    game = _GAME.fullmatch(about)
    if game is None:
        if not about:
            raise BadHandError("the session's header, which names the game, is missing")
        if _HOLDEM.match(about):
            raise BadHandError(f"cannot read the game type {about!r}")
        raise OtherGameError(f"not Texas Hold'em: {about}")
    draft.structure = _STRUCTURES.get(game["structure"].lower(), Structure.NO_LIMIT)
    draft.table, draft.hero = fields.get("tablename", ""), fields.get("nickname")
    if re.fullmatch(r"[2-9]|10", seats := fields.get("tablesize") or fields.get("maxplayers", "")):
        draft.max_seats = int(seats)
    _read_time(draft, fields.get("startdate", ""))

    low, high = (
        units(fields.get(field) or game[group] or "0")
        for field, group in (("smallblind", "low"), ("bigblind", "high"))
    )
    if draft.structure is Structure.FIXED_LIMIT and game["low"]:
        draft.big_blind = units(game["low"])  # the game type gives the bets, and the small one is the blind
    else:
        draft.small_blind, draft.big_blind = low, high
    draft.ante = units(fields.get("ante") or game["ante"] or "0")

    if fields.keys() & {"tournamentcode", "tournamentname", "buyin", "totalbuyin"}:
        draft.tournament = _tournament(draft, fields)
    elif currency := _currency(fields, "tablecurrency", about):
        draft.currency = currency


def _currency(fields: Fields, field: str, amounts: str) -> str | None:
    """`<currency>` comes last because it is the account's, which need not be the table's."""
    if fields.get("mode", "real").lower() in ("fun", "play") or fields.get("currency") == "fun":
        return PLAY_MONEY
    codes = (fields.get(field), currency_in(amounts), fields.get("currency"))
    return next((code for code in codes if code and re.fullmatch(r"[A-Z]{3,4}", code)), None)


def _tournament(draft: Draft, fields: Fields) -> Tournament:
    table = _TABLE_NUMBER.search(draft.table)
    number = fields.get("tournamentcode") or fields.get("tourcode") or (table[1] if table else draft.table)
    # An entry paid in points or with a token has its price in the total alone.
    for field in ("buyin", "totalbuyin"):
        text = fields.get(field, "")
        try:
            parts = sorted(filter(None, map(units, text.split("+"))))
        except BadHandError:
            continue
        if len(parts) > 2:
            draft.notes.append("the smallest of the buy-in's parts is taken to be the fee")
        fee = parts.pop(0) if len(parts) > 1 else 0
        currency = _currency(fields, "tournamentcurrency", text)
        return Tournament(number, decimal(sum(parts)), decimal(fee) if field == "buyin" else None, currency)
    return Tournament(number)


def _read_time(draft: Draft, text: str) -> None:
    time = _TIME.fullmatch(text.lower())
    if time is None or 4 not in (len(time[1]), len(time[4])):
        if text:
            draft.notes.append(f"the time {text[:40]!r} could not be read")
        return
    year, day = int(time[1]), int(time[4])
    month = int(time[3]) if time[3].isdigit() else _MONTHS.index(time[3]) + 1
    if len(time[4]) == 4:
        year, day = day, year
        if month > 12:
            day, month = month, day
        elif time[3].isdigit() and time[2] != "." and month != day <= 12:
            draft.notes.append(f"the date {text[:10]} is taken to give the day first")
    hour = int(time[5]) % 12 + 12 * (time[8] == "p") if time[8] else int(time[5])
    draft.time = moment(year, month, day, hour, time[6], time[7] or 0)
