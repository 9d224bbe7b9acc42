"""What the readers of tournament results share: prices, prizes and places as sites write them."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple, NoReturn

from railbird.history import limits
from railbird.history.parsing.amounts import currency_in, units
from railbird.history.parsing.clock import header_time
from railbird.history.parsing.leftovers import check_summary
from railbird.history.parsing.pasting import as_written
from railbird.history.parsing.reader import Reader
from railbird.history.problems import BadHandError, OtherGameError
from railbird.history.results import Result
from railbird.table.record import PLAY_MONEY

FREE = frozenset(("free", "freeroll", "gratis", "grátis", "gratuit", "gratuito", "kostenlos", "бесплатно"))
COUNT = r"\d(?:\d|[,. \xa0](?=\d{3})){0,10}+"
"""A place or a number of players, whose thousands may be grouped."""

_CODE = r"(?:USDT?|EUR|GBP|CAD|INR|CNY|FPP|SC|StarsCoin)\b"
_SIGN = r"(?:[$€£₹¥₮]|Rs\.)"
_MONEY = re.compile(
    rf"(?:(?P<before>{_CODE}) ?|[TC](?=\$))?(?P<sign>{_SIGN})? ?"
    r"(?P<number>\d(?:\d|[,.](?=\d)|[\s'](?=\d{3}(?!\d))| (?=\.\d))*+)"
    rf"\s?(?P<trailing>{_SIGN})? ?(?P<after>{_CODE})?"
)


class Money(NamedTuple):
    amount: int
    currency: str | None


def count(text: str) -> int:
    return int(re.sub(r"\D", "", text))


def _money(found: re.Match[str]) -> Money:
    code = found["before"] or found["after"]
    currency = "SC" if code == "StarsCoin" else code or currency_in(found[0])
    return Money(units(found["number"].replace(" .", ".")), currency)


def price(text: str) -> Money | None:
    """The sum of a buy-in's parts; None if it was paid with a ticket. Bare numbers are play money."""
    if text.strip().lower() in FREE:
        return Money(0, None)
    if not any(map(str.isdigit, text)) or "ticket" in text.lower():
        return None
    parts = []
    for part in re.split(r"[+/]", text):
        found = _MONEY.fullmatch(part.strip())
        if found is None:
            raise BadHandError(f"cannot read the price {text[:60]!r}", text=text)
        parts.append(_money(found))
    total = sum(part.amount for part in parts)
    # A code after the last part settles which kind of dollar the signs mean.
    currency = next((part.currency for part in reversed(parts) if part.currency), None)
    return Money(total, currency or (PLAY_MONEY if total else None))


@lru_cache(maxsize=1 << 10)
def award(text: str) -> Money | None:
    """Money, or a ticket at the value that it starts with; None for a prize with no stated value."""
    text = text.strip().removesuffix(".")
    found = _MONEY.match(text)
    if found is None:
        return None
    money, rest = _money(found), text[found.end() :].strip()
    is_a_name = rest[:1].isalpha() and (money.currency is None or not text[: -len(rest)].endswith(" "))
    return None if money.amount and is_a_name else money


def paid_in(currency: str | None, money: Money | None) -> int | None:
    """Currencies are never added up, so an amount in another one is unknown."""
    if money is None:
        return None
    same = money.currency in (None, currency) or (money.currency, currency) == ("USD", "CAD")  # both are "$"
    return money.amount if same or not money.amount else None


def currency_of(cost: Money | None, *winnings: Money | None) -> str | None:
    """That of the buy-in; for a freeroll, that of the prizes."""
    paid = [money for money in (cost, *winnings) if money and money.amount]
    named = (money.currency for money in (*paid, cost, *winnings) if money)
    return next(filter(None, named), None)


def is_always_paid(place: int, entrants: int) -> bool:
    """Tournaments pay at least the top tenth, and a single table its top third."""
    return place <= max(entrants // 10, min(entrants // 3, 3), 1)


def line_after(label: str, text: str) -> str | None:
    """The rest of the first line that starts with a pattern."""
    found = re.search(rf"^[ \t]*+(?:{label})(.*)", text, re.MULTILINE | re.IGNORECASE)
    return found[1].strip() if found else None


def start_time(text: str) -> datetime | None:
    return header_time(line_after("Tournament started", text) or "")[0]


def _not_a_hand(_text: str, _file: str) -> NoReturn:
    raise OtherGameError("a tournament summary, not a hand")


def summary_reader(
    site: str, header: re.Pattern[str], read: Callable[[str, str], list[Result]], known: re.Pattern[str]
) -> Reader:
    """`known` is from `leftovers.summary_lines`."""

    def results(text: str, file: str) -> list[Result]:
        if len(text) > limits.SUMMARY_CHARACTERS:
            raise BadHandError(f"the summary is longer than {limits.SUMMARY_CHARACTERS:,} characters")
        text = as_written(text.replace("\xa0", " "))
        found = read(text, file)
        check_summary(text, known)
        amounts = (amount for each in found for amount in (each.prize, each.bounties, each.cost))
        if max(filter(None, amounts), default=0) > limits.RESULT_UNITS:
            raise BadHandError("a prize or a cost is too large to be true")
        return found

    return Reader(f"{site}-summary", _not_a_hand, header=header, results=results)
