"""GGPoker tournament summaries, which give only their owner's finish."""

import re

from railbird.history.problems import BadHandError, OtherGameError
from railbird.history.results import Result
from railbird.history.tournaments.prizes import (
    COUNT,
    award,
    count,
    currency_of,
    line_after,
    paid_in,
    price,
    start_time,
    summary_reader,
)

# Other sites have the first line inside their hands' headers.
_HEADER = re.compile(r"Tournament #\d{1,20}, [^\n]{1,300}+\n{1,2}Buy-in: ")
_HOLDEM = re.compile(r"(?<!6\+ )(?<!Deck )Hold'?em", re.IGNORECASE)
_ENTRANTS = re.compile(rf"^({COUNT}) Players", re.MULTILINE)
_FINISH = re.compile(rf"^({COUNT})(?:st|nd|rd|th) : (.{{1,100}}?), ", re.MULTILINE)
_RECEIVED = re.compile(r"^You .{0,80}?received a total of (.*)\.[ \t]*+$", re.MULTILINE)
_ADVANCED = re.compile(r"^You .{0,80}?advanced to ", re.MULTILINE)
_RE_ENTRIES = re.compile(r"^You (?:made (\d{1,4})(?: re)?-entr|have re-entered (\d{1,4}))", re.MULTILINE)
_KNOCKOUT = re.compile(r"Bounty|\bP?KO\b")


def _results(text: str, _file: str) -> list[Result]:
    number, _, title = text.partition("\n")[0].partition("#")[2].partition(", ")
    if not _HOLDEM.search(game := title.rpartition(", ")[2]):
        raise OtherGameError(f"not Texas Hold'em: {game[:80]}")
    field, finish, received = _ENTRANTS.search(text), _FINISH.search(text), _RECEIVED.search(text)
    advanced = _ADVANCED.search(text)
    if field is None or finish is None or not (received or advanced):
        raise BadHandError("the summary is cut off: it does not say how the tournament ended")
    parts = line_after("Buy-in:", text) or ""
    buy_in, total = price(parts), award(received[1]) if received and not advanced else None
    again = _RE_ENTRIES.search(text)
    entries = 1 + (int(again[1] or again[2]) if again else 0)
    currency, entrants, place = currency_of(buy_in, total), count(field[1]), count(finish[1])
    prize, bounties = paid_in(currency, total), None
    if prize and (parts.count("+") == 2 or _KNOCKOUT.search(title)) and not _may_be_paid(place, entrants):
        prize, bounties = 0, prize
    result = Result("ggpoker", number, finish[2], True, None if advanced else place, prize, bounties)
    cost = buy_in.amount * entries if buy_in else None
    return [result._replace(cost=cost, currency=currency, entrants=entrants, time=start_time(text))]


def _may_be_paid(place: int, entrants: int) -> bool:
    """The site prints one total for prize and bounties, and not how many places it paid."""
    return place <= max(entrants // 5, 3)


READER = summary_reader("ggpoker", _HEADER, _results)
