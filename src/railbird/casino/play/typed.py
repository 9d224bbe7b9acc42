"""Bets as a player types them: `100 aa 20 deal`."""

import re
from typing import NamedTuple

from railbird.amounts import read_count
from railbird.casino.refusals import shown
from railbird.errors import InputError

_SPOTS = {"ante": "ante", "aa": "aa", "razz": "razz", "blind": "call_blind"}
_SHORT = {"r": "rebet", "u": "undo", "x": "double", "d": "deal", "b": "blind", "h": "help", "?": "help"}
_PLAIN_WORDS = ("rebet", "undo", "clear", "double", "deal", "rules", "help")


class Order(NamedTuple):
    """`verb` is bet, deposit, withdraw, rebet, undo, clear, double, deal, rules or help."""

    verb: str
    amount: int | None = None
    spot: str = ""
    """Of a bet."""


def read_orders(line: str) -> list[Order]:
    """A number alone is an Ante. Call Blind needs no amount."""
    typed = re.findall(r"\d(?:[\w.]|,\d)*|[a-z]+|[^\s,;]+", line.lower())
    words = [_SHORT.get(word, word) for word in typed]
    if "deal" in words[:-1]:
        raise InputError("deal comes last on its line")
    orders = []
    while words:
        word = "ante" if words[0][0].isdigit() else words.pop(0)
        if word in _PLAIN_WORDS:
            orders.append(Order(word))
            continue
        if word not in (*_SPOTS, "deposit", "withdraw"):
            raise InputError(f"cannot read {shown(word)}: type help for the words")
        amount = read_count(words.pop(0)) if words and words[0][0].isdigit() else None
        if amount is None and word != "blind":
            raise InputError(f"{word} needs an amount, as in {word} 100")
        orders.append(Order("bet", amount, _SPOTS[word]) if word in _SPOTS else Order(word, amount))
    return orders
