"""PokerStars tournament summaries, which list the whole field."""

import re
from collections import Counter
from typing import NamedTuple

from railbird.history.parsing.leftovers import summary_lines
from railbird.history.problems import BadHandError, OtherGameError
from railbird.history.results import Result
from railbird.history.tournaments.prizes import (
    COUNT,
    Money,
    award,
    count,
    currency_of,
    line_after,
    paid_in,
    price,
    start_time,
    summary_reader,
)

_HEADER = re.compile(r"PokerStars(?: Home Game)? Tournament #\d++,")
_HOLDEM = re.compile(r"(?<!6\+ )Hold ?'?em", re.IGNORECASE)
_ENTRANTS = re.compile(rf"^[ \t]*+({COUNT}) players", re.MULTILINE)
_NUMBERED = re.compile(rf"^[ \t]*+({COUNT}): (.*)", re.MULTILINE)
# A name, the entry's number if it is a re-entry, the player's home, and the prize.
_ROW = re.compile(r"(.{1,100}?)(?: \[(\d{1,4})\])? \((?:[^()]|\([^()]*+\))*+\),(?: (.*))?")
_OWN_PLACE = re.compile(rf"^[ \t]*+You finished in ({COUNT})(?:st|nd|rd|th) place", re.MULTILINE)
_TOTAL = re.compile(r"^[ \t]*+You (made|collected) (.{1,80}?) for a total of (.*)", re.MULTILINE)
_KNOWN = summary_lines(
    rf"{COUNT}(?:: | players| tickets? to )|Buy-In:|Total Prize Pool:|Target Tournament #|Dear "
    r"|Tournament (?:started|finished)|\S++(?: [A-Z]{3})? added to the prize pool|[\d/]{10} [\d:]{7,8} "
    r"|You (?:finished|are still|earned \S++ (?:tournament )?leader|(?:made|collected) .* for a total of )"
    r"|.* award has been credited"
)


class _Row(NamedTuple):
    place: int | None
    name: str
    entry: int
    prize: Money | None


def _results(text: str, _file: str) -> list[Result]:
    number, _, game = text.partition("\n")[0].partition("#")[2].partition(",")
    field = _ENTRANTS.search(text)
    if field is None:
        raise BadHandError("the summary is cut off: it does not say how many played")
    if not _HOLDEM.search(game):
        raise OtherGameError(f"not Texas Hold'em: {game.strip()[:80]}")
    # A satellite gives its target's buy-in as well, further down.
    buy_in = price(line_after("Buy-In:", text[: field.start()]) or "Free")
    seat = price(line_after(r"Target Tournament #\d++\s++Buy-In:", text) or "")
    rows = [_row(found, seat) for found in _NUMBERED.finditer(text)]
    entrants, has_owner = count(field[1]), line_after("You (?:finished|are still)", text) is not None
    if not has_owner and len(rows) < entrants:
        raise BadHandError(f"the summary is cut off: it lists {len(rows):,} of {entrants:,} players")

    pool = award(line_after("Total Prize Pool:", text) or "")
    currency = currency_of(buy_in, pool, *(row.prize for row in rows))
    blank = Result("pokerstars", number, None, currency=currency, entrants=entrants, time=start_time(text))
    results = _by_player(blank, rows, buy_in)
    if has_owner:
        owner = _owner(text, rows, results, blank._replace(cost=paid_in(currency, buy_in)))
        results[owner.player] = _with_totals(owner, text, buy_in)
    return list(results.values())


def _row(found: re.Match[str], seat: Money | None) -> _Row:
    row = _ROW.fullmatch(found[2].rstrip())
    if row is None:
        raise BadHandError(f"cannot read the player {found[0].strip()[:80]!r}", text=found[0])
    name, entry, outcome = row[1], int(row[2] or 1), (row[3] or "").strip()
    if outcome == "still playing":
        return _Row(None, name, entry, None)
    prize = seat if outcome.startswith("(qualified") else award(outcome or "0")
    return _Row(count(found[1]), name, entry, prize)


def _by_player(blank: Result, rows: list[_Row], buy_in: Money | None) -> dict[str | None, Result]:
    """A player may have a row for each entry, or only one for the last."""
    listed = Counter(row.name for row in rows)
    results: dict[str | None, Result] = {}
    earlier: dict[str, int] = {}
    for row in sorted(rows, key=lambda row: (row.entry, -(row.place or 0))):
        prize = paid_in(blank.currency, row.prize)
        if prize is not None:
            prize = earlier[row.name] = earlier.get(row.name, 0) + prize
        cost = buy_in.amount * max(row.entry, listed[row.name]) if buy_in else None
        results[row.name] = blank._replace(player=row.name, place=row.place, prize=prize, cost=cost)
    return results


def _owner(text: str, rows: list[_Row], results: dict[str | None, Result], unnamed: Result) -> Result:
    """Only the place tells which row is the owner's."""
    own = _OWN_PLACE.search(text)
    place = count(own[1]) if own else None
    there = [row for row in rows if own and row.place == place]
    if len(there) == 1:
        return results[there[0].name]._replace(is_hero=True)
    prizes = {paid_in(unnamed.currency, row.prize) for row in there}
    return unnamed._replace(is_hero=True, place=place, prize=prizes.pop() if len(prizes) == 1 else None)


def _with_totals(owner: Result, text: str, buy_in: Money | None) -> Result:
    cost, bounties = owner.cost, None
    for verb, what, total in _TOTAL.findall(text):
        amount = paid_in(owner.currency, award(total))
        if verb == "collected":
            bounties = bounties if amount is None else (bounties or 0) + amount
        elif amount is None:
            return owner._replace(cost=None, bounties=bounties, has_unknown_cost=True)
        elif cost is not None and buy_in:
            listed = (owner.cost or 0) - buy_in.amount if "entr" in what else 0  # counted from the rows
            cost += max(amount - listed, 0)
    return owner._replace(cost=cost, bounties=bounties)


READER = summary_reader("pokerstars", _HEADER, _results, _KNOWN)
