"""Numbers as people type them."""

import re
from decimal import Decimal

from railbird.errors import InputError


def read_probability(text: str) -> float:
    """`0.3` or `30%`, with a decimal point or comma, or a fraction such as `1/3`."""
    if (parts := re.fullmatch(r"\s*(\d{1,9})/(\d{1,9})\s*", text)) and 0 < int(parts[2]) >= int(parts[1]):
        return int(parts[1]) / int(parts[2])
    match = re.fullmatch(r"\s*([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e-?\d{1,2})?)\s*(%?)\s*", text, re.IGNORECASE)
    if match is None:
        raise InputError(f"cannot read {text!r}: expected a probability such as 0.3 or 30%")
    number = float(Decimal(match[1].replace(",", ".")) / (100 if match[2] else 1))
    if not 0 <= number <= 1:
        hint = f"; write {number / 100:g} or {number:g}%" if 1 < number <= 100 and not match[2] else ""
        raise InputError(f"{text.strip()} is not a probability, which runs from 0 to 1 (100%){hint}")
    return number


def read_odds(text: str) -> float:
    """A probability, or a ratio against: `3:1` is 25%."""
    if ":" not in text:
        return read_probability(text)
    against, stake = map(read_amount, text.split(":", 1))
    if against < 0 or stake <= 0:
        raise InputError(f"cannot read {text!r}: expected a ratio such as 3:1")
    return stake / (against + stake)


def read_amount(text: str) -> float:
    """Chips or money: `1500`, `1,500`, `1 500`, `$12.50`, `12,5`."""
    plain = text.strip().strip("$€£").strip()
    if re.fullmatch(r"-?[1-9]\d{0,2}([,_\s]\d{3})+(\.\d+)?", plain):
        return float(re.sub(r"[,_\s]", "", plain))
    if re.fullmatch(r"[1-9]\d{0,2}\.\d\d0", plain):
        raise InputError(
            f"{text!r} could be {float(plain):g} or {plain.replace('.', '')}: write one of those"
        )
    if re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE]-?\d{1,2})?", plain):
        return float(plain.replace(",", "."))
    raise InputError(f"cannot read {text!r}: expected an amount such as 150 or 12.5")


def read_count(text: str) -> int:
    """A whole number, as `1000000`, `1,000,000`, `1e6`, `250k` or `1.5M`."""
    plain = text.strip().lower()
    if re.fullmatch(r"\d{1,3}([,_ ]\d{3}){1,5}", plain):
        return int(re.sub(r"\D", "", plain))
    if match := re.fullmatch(r"(\d{1,18})(?:(?:\.(\d{1,9}))?(k|m|e\d{1,2}))?", plain):
        whole, decimals, scale = match[1], match[2] or "", match[3] or "e0"
        zeros = {"k": 3, "m": 6}.get(scale) or int(scale[1:])
        if zeros >= len(decimals):
            return int(whole + decimals.ljust(zeros, "0"))
    raise InputError(f"cannot read {text!r}: expected a whole number such as 250000, 250k or 1e6")
