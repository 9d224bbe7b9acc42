"""How often each kind of hand is dealt, or made."""

from itertools import combinations_with_replacement
from math import comb

import numpy as np

from railbird.cards.card import ALL_RANKS
from railbird.cards.combos import COMBOS
from railbird.cards.range import Range
from railbird.export.table import Table
from railbird.odds import checks
from railbird.odds.charts.groups import hand_groups
from railbird.showdown.strength import Category, rank_suits

_SUITED = "Axs, Kxs, Qxs, Jxs, Txs, 9xs, 8xs, 7xs, 6xs, 5xs, 4xs, 3xs"
_KINDS = {
    "one exact hand": "AsKs",
    "a given suited hand": "AKs",
    "a given pair": "AA",
    "a given offsuit hand": "AKo",
    "two given ranks": "AK",
    "jacks or better": "JJ+",
    "any pair": "22+",
    "a suited ace": "Axs",
    "suited connectors": "AKs-32s",
    "any connectors": "AK-32",
    "two cards ten or higher": "TT+, AT+, KT+, QT+, JT",
    "at least one ace": "AA, Ax",
    "two suited cards": _SUITED,
    "unpaired and offsuit": _SUITED.replace("s", "o"),
}


def category_counts(cards: int) -> dict[Category, int]:
    """How many of all the hands of 5, 6 or 7 cards are of each category, best first."""
    cards = checks.whole("cards", cards, 5, 7)

    def categories(suits: list[np.ndarray], flushable: int) -> np.ndarray:
        four = (suits[0], suits[1], suits[2], suits[3])
        return np.asarray(rank_suits(four, int(cards > 5), int(cards > 6), flushable, np.where)[0])

    # Hands with no flush, by their ranks: all ways to give those suits, less the ways with five alike.
    picks = np.array(list(combinations_with_replacement(range(13), cards)))
    copies = (picks[:, :, None] == np.arange(13)).sum(axis=1)
    copies = copies[copies.max(axis=1) <= 4]
    in_spades = np.zeros((cards + 1, len(copies)), np.int64)
    in_spades[0] = 1
    for held in copies.T:
        without, with_spade = np.array([[1, 3, 3, 1, 0], [0, 1, 3, 3, 1]])[:, held]
        in_spades = in_spades * without + np.roll(in_spades, 1, axis=0) * with_spade
    ways = in_spades.sum(axis=0) - 4 * in_spades[5:].sum(axis=0)
    layers = [(copies > layer) @ (1 << np.arange(13)) for layer in range(4)]
    counts = np.bincount(categories(layers, 0), ways, len(Category))

    # A flush is the best that its hand can hold, whatever the other cards are.
    suit = np.arange(ALL_RANKS + 1)
    for length in range(5, cards + 1):
        flushes = suit[np.bitwise_count(suit) == length]
        made = categories([flushes, *[np.zeros_like(flushes)] * 3], ALL_RANKS)
        counts += 4 * comb(39, cards - length) * np.bincount(made, minlength=len(Category))
    return {category: int(counts[category]) for category in reversed(Category)}


def category_table() -> Table:
    """The count and the chance of each category, in five cards and in seven."""
    five, seven = category_counts(5), category_counts(7)
    return Table.of(
        {
            "category": category.key,
            "count_5": five[category],
            "chance_5": five[category] / comb(52, 5),
            "count_7": seven[category],
            "chance_7": seven[category] / comb(52, 7),
        }
        for category in five
    )


def _dealt(hands: Range) -> dict[str, float]:
    return {"combos": hands.combos, "chance": hands.combos / COMBOS, "one_in": COMBOS / hands.combos}


def dealt_table() -> Table:
    """The chance of being dealt each kind of hand."""
    return Table.of({"kind": kind, **_dealt(Range(text))} for kind, text in _KINDS.items())


def group_table() -> Table:
    """The thirteen groups, with the chance of being dealt each."""
    return Table.of(
        {"group": number, "name": name, "hands": str(hands), **_dealt(hands), "advice": advice}
        for number, name, hands, advice in hand_groups()
    )
