"""GGPoker tournament summaries, which give only their owner's finish."""

import re

from railbird.history.parsing.leftovers import summary_lines
from railbird.history.problems import BadHandError, OtherGameError
from railbird.history.results import Result
from railbird.history.tournaments.prizes import (
    COUNT,
    award,
    count,
    currency_of,
    is_always_paid,
    line_after,
    paid_in,
    price,
    start_time,
    summary_reader,
)

# Other sites have the first line inside their hands' headers.
_HEADER = re.compile(r"Tournament #\d{1,20}, [^\n]{1,300}+\n{1,2}[ \t]{0,20}+Buy-in: ")
_HOLDEM = re.compile(r"(?<!6\+ )(?<!Deck )Hold'?em", re.IGNORECASE)
_ENTRANTS = re.compile(rf"^({COUNT}) Players", re.MULTILINE)
_FINISH = re.compile(rf"^({COUNT})(?:st|nd|rd|th) : (.{{1,100}}?), (.*)", re.MULTILINE)
_RECEIVED = re.compile(r"^You .{0,80}?received a total of (.*)\.[ \t]*+$", re.MULTILINE)
_ADVANCED = re.compile(r"^You .{0,80}?advanced to ", re.MULTILINE)
_RE_ENTRIES = re.compile(r"^You (?:made (\d{1,4})(?: re)?-entr|have re-entered (\d{1,4}))", re.MULTILINE)
_KNOWN = summary_lines(
    rf"Buy-in:|{COUNT} Players|Total Prize Pool:|Tournament started|{COUNT}(?:st|nd|rd|th) : "
    r"|You (?:finished (?:the tournament )?in |made \d++(?: re)?-entr|have re-entered )"
    r"|You .{0,80}?(?:received a total of|advanced to) "
)
_REBUYS = re.compile(r"^You .{0,80}?(?:re-?buy|add-?on)", re.MULTILINE | re.IGNORECASE)
_KNOCKOUT = re.compile(r"(?i:Bounty|Knock-?out)|\bP?KO\b")
# A ticket's value, then any cash, with nothing between them: `$50 Entry$18.40`.
_CASH_AFTER_TICKET = re.compile(r"(.*\bEntry)[ +,]*+([^\w\s]\d[\d.,]*+)\s*+")


def _results(text: str, _file: str) -> list[Result]:
    number, _, title = text.partition("\n")[0].partition("#")[2].partition(", ")
    if not _HOLDEM.search(game := title.rpartition(", ")[2]):
        raise OtherGameError(f"not Texas Hold'em: {game[:80]}")
    field, finish, received = _ENTRANTS.search(text), _FINISH.search(text), _RECEIVED.search(text)
    advanced = _ADVANCED.search(text)
    if field is None or finish is None or not (received or advanced):
        raise BadHandError("the summary is cut off: it does not say how the tournament ended")
    parts = (line_after("Buy-in:", text) or "").split("+")
    buy_in, total = price("+".join(parts)), award(received[1]) if received and not advanced else None
    both = _CASH_AFTER_TICKET.fullmatch(finish[3])
    cash = award(both[2] if both else finish[3] if advanced and "Entry" not in finish[3] else "")
    again = _RE_ENTRIES.search(text)
    entries = 1 + (int(again[1] or again[2]) if again else 0)
    currency, cost = currency_of(buy_in, total, cash), buy_in.amount * entries if buy_in else None
    result = Result("ggpoker", number, finish[2], True, cost=cost, currency=currency)
    result = result._replace(entrants=count(field[1]), time=start_time(text))
    if _REBUYS.search(text):  # their price is not given
        result = result._replace(cost=None, has_unknown_cost=True)
    is_knockout = len(parts) == 3 or bool(_KNOCKOUT.search(title))
    if advanced:  # the prize is yet to come, so any cash is bounties
        return [result._replace(bounties=paid_in(currency, cash) if is_knockout else None)]
    result = result._replace(place=count(finish[1]), prize=paid_in(currency, total))
    if both and (ticket := paid_in(currency, award(both[1]))) is not None:
        extra = paid_in(currency, cash)
        result = result._replace(prize=None if extra is None else ticket + extra)
    if not is_knockout or not result.prize:
        return [result]
    # Where the buy-in does not give the bounty's part, that is at most half.
    for_prizes = paid_in(currency, price(parts[0])) or 0
    return [_knockout(result, result.prize, for_prizes if len(parts) == 3 else for_prizes // 2)]


def _knockout(result: Result, total: int, least_prize: int) -> Result:
    """The site prints one total for prize and bounties, and not how many places it paid.

    No prize is less than what an entry gives to the prize pool, and none goes below the top fifth of a
    large field.
    """
    place, entrants = result.place or 0, result.entrants or 0
    if total < least_prize or place > max(entrants // 5, min(entrants // 3, 9), 3):
        return result._replace(prize=0, bounties=total)
    return result._replace(prize=None, winnings=total, in_the_money=is_always_paid(place, entrants) or None)


READER = summary_reader("ggpoker", _HEADER, _results, _KNOWN)
