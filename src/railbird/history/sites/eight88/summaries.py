"""888 tournament summaries, which give only their owner's finish."""

import re
from pathlib import PureWindowsPath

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
    summary_reader,
)

_HEADER = re.compile(r"\*\*\*\*\* (?:Cassava )?Tournament Summary \*\*\*\*\*")
_OTHER_GAME = re.compile(r"Limit (Omaha|(?:7 Card )?Stud)")
_FINISH = re.compile(rf"^(.{{1,100}}) finished ({COUNT})/({COUNT})(?: and won (.+))?[ \t]*+$", re.MULTILINE)
_PURCHASE = re.compile(r" performed (\d{1,4}) (rebuy|add-on)s?[ \t]*+$", re.MULTILINE | re.IGNORECASE)


def _results(text: str, file: str) -> list[Result]:
    if other := _OTHER_GAME.search(PureWindowsPath(file).name):  # the text does not name the game
        raise OtherGameError(f"not Texas Hold'em: {other[1]}")
    number, finish = line_after("Tournament ID:", text) or "", _FINISH.search(text)
    if not number.isdecimal() or finish is None:
        raise BadHandError("the summary is cut off: it has no tournament number or no finish")
    buy_in, prize = price(line_after("Buy-In:", text) or ""), award(finish[4] or "0")
    bought = [
        (int(times), price(line_after(f"{what.lower()}:", text) or ""))
        for times, what in _PURCHASE.findall(text)
    ]
    currency = currency_of(buy_in, *(each for _, each in bought), prize)
    cost = buy_in.amount + sum(times * each.amount for times, each in bought if each) if buy_in else None
    result = Result("888", number, finish[1].strip(), True, count(finish[2]), paid_in(currency, prize))
    return [result._replace(cost=cost, currency=currency, entrants=count(finish[3]))]


READER = summary_reader("888", _HEADER, _results)
