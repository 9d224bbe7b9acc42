"""888 tournament summaries, which give only their owner's finish."""

import re
from pathlib import PureWindowsPath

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
    summary_reader,
)

_HEADER = re.compile(r"\*\*\*\*\* (?:Cassava )?Tournament Summary \*\*\*\*\*")
_OTHER_GAME = re.compile(r"Limit (Omaha|(?:7 Card )?Stud)")
_FINISH = re.compile(rf"^(.{{1,100}}) finished ({COUNT})/({COUNT})(?: and won (.+))?[ \t]*+$", re.MULTILINE)
_KNOWN = summary_lines(
    r"Tournament ID:|Buy-In:|Rebuy:|Add-On:|.* (?:finished \d|performed \d++ (?:rebuy|add-on)s?[ \t]*+$)"
)
_SATELLITE = re.compile(r"(?i)\b(?:sat|satellite|step|qualifier|feeder|ticket|seat|package)s?\b")
_PURCHASE = re.compile(r" performed (\d{1,4}) (rebuy|add-on)s?[ \t]*+$", re.MULTILINE | re.IGNORECASE)


def _results(text: str, file: str) -> list[Result]:
    if other := _OTHER_GAME.search(PureWindowsPath(file).name):  # the text does not name the game
        raise OtherGameError(f"not Texas Hold'em: {other[1]}")
    number, finish = line_after("Tournament ID:", text) or "", _FINISH.search(text)
    if not number.isdecimal() or finish is None:
        raise BadHandError("the summary is cut off: it has no tournament number or no finish")
    buy_in, prize = price(line_after("Buy-In:", text) or ""), award(finish[4] or "0")
    if not finish[4] and _may_have_won_a_ticket(count(finish[2]), count(finish[3]), file):
        prize = None
    bought = [
        (int(times), price(line_after(f"{what.lower()}:", text) or ""))
        for times, what in _PURCHASE.findall(text)
    ]
    currency = currency_of(buy_in, *(each for _, each in bought), prize)
    cost = buy_in.amount + sum(times * each.amount for times, each in bought if each) if buy_in else None
    unpriced = any(times and each is None for times, each in bought)
    result = Result("888", number, finish[1].strip(), True, count(finish[2]), paid_in(currency, prize))
    result = result._replace(cost=None if unpriced else cost, has_unknown_cost=unpriced)
    return [result._replace(currency=currency, entrants=count(finish[3]))]


def _may_have_won_a_ticket(place: int, entrants: int, file: str) -> bool:
    """The site prints only prizes in cash, and only the file's name says that a tournament is a satellite."""
    is_satellite = _SATELLITE.search(PureWindowsPath(file).name)
    return is_always_paid(place, entrants) or bool(is_satellite and 2 * place <= entrants)


READER = summary_reader("888", _HEADER, _results, _KNOWN)
