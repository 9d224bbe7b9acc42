"""Amounts as sites write them. While a hand is read they are whole millionths, and so exact."""

import re
from decimal import Decimal
from functools import lru_cache

from railbird.history import limits
from railbird.history.problems import BadHandError

UNIT = 1_000_000
CENT = UNIT // 100

CURRENCY_OF_SIGN = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "Rs.": "INR", "¥": "CNY", "₮": "USDT"}
_SIGN = "|".join(map(re.escape, CURRENCY_OF_SIGN))
_AMOUNT = re.compile(
    rf"\s*+(?:{_SIGN}|[A-Z]{{3}})?\s*+"
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,.'\s])\d{3}(?:(?P=mark)\d{3})*+(?!\d)|[1-9]\d?(?:,\d\d(?!\d))++,\d{3}|\d++)"
    r"(?:(?P<point>[.,])(?P<part>\d{1,6}))?"
    rf"\s*+(?:{_SIGN})?\s*+(?:[A-Z]{{3}})?\s*+"
)


@lru_cache(maxsize=1 << 14)
def units(text: str) -> int:
    """`$1,480.50`, `1 480`, `368,55 €` or `0.25 USD`. A mark before exactly three digits groups thousands."""
    match = _AMOUNT.fullmatch(text)
    if match is None or (match["point"] and match["point"] == match["mark"]):
        raise BadHandError(f"cannot read the amount {text[:40]!r}")
    whole = re.sub(r"\D", "", match["whole"])
    if len(whole) > limits.AMOUNT_DIGITS:
        raise BadHandError(f"the amount {text[:40]!r} has more than {limits.AMOUNT_DIGITS} digits")
    return int(whole + (match["part"] or "").ljust(6, "0"))


def number_units(value: object) -> int:
    """A number from JSON or TOML, read as `int` or `Decimal`. Floating-point dust is rounded away."""
    if type(value) is int or (isinstance(value, Decimal) and value.is_finite()):
        if 0 <= value < 10**limits.AMOUNT_DIGITS:
            return round(value * UNIT)
        raise BadHandError(f"an amount is from 0 to {limits.AMOUNT_DIGITS} digits long, and this one is not")
    raise BadHandError(f"expected an amount, not {repr(value)[:40]}")


def decimal(amount: int) -> Decimal:
    return Decimal(amount) / UNIT


def currency_in(text: str) -> str | None:
    """The currency whose sign stands in some text."""
    return next((code for sign, code in CURRENCY_OF_SIGN.items() if sign in text), None)
