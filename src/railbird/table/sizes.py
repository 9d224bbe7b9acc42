"""`BetSize`: the size of a bet or raise, in the terms that players think in."""

import re
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from railbird.amounts import read_amount
from railbird.errors import InputError
from railbird.table.spot import Action, Spot


class Unit(StrEnum):
    POT = "pot"
    """A call, and then this share of the pot."""
    MULTIPLE = "x"
    """Of the bet that is faced, or with none of the big blind."""
    BIG_BLINDS = "bb"
    MINIMUM = "min"
    ALL_IN = "all-in"


_WORDS = {"min": Unit.MINIMUM, **dict.fromkeys(("a", "all-in", "allin", "all in"), Unit.ALL_IN)}
_RATIO = re.compile(r"(\d{1,3})/([1-9]\d?)(?: ?pot)?")
_NUMBER_AND_UNIT = re.compile(r"(?P<number>[\d.][\d., ]*?) ?(?P<unit>%(?: ?pot)?|pot|x|bb)")


class BetSize(NamedTuple):
    unit: Unit
    value: float | Fraction = 1

    @classmethod
    def parse(cls, text: str) -> "BetSize":
        """`75%`, `2/3`, `pot`, `2 pot`, `2.5x`, `3bb`, `min`, or `a` for all-in."""
        words = " ".join(text.lower().split())
        if words == "pot" or words in _WORDS:
            return cls(_WORDS.get(words, Unit.POT))
        if ratio := _RATIO.fullmatch(words):
            return cls(Unit.POT, Fraction(int(ratio[1]), int(ratio[2])))
        if sized := _NUMBER_AND_UNIT.fullmatch(words):
            number = Fraction(read_amount(sized["number"]))
            return cls(Unit.POT, number / 100) if "%" in words else cls(Unit(sized["unit"]), number)
        raise InputError(
            f"cannot read {text.strip()[:40]!r}: expected a size such as 75%, 2/3, 2.5x, 3bb or a"
        )

    def total(self, spot: Spot) -> float:
        """The player's whole bet on the street, before it is rounded or made legal."""
        unit, value = self
        if unit is Unit.POT:
            return float(spot.call_total + value * (spot.pot + spot.to_call))
        if unit is Unit.MULTIPLE:
            return float(value * (spot.call_total or spot.big_blind))
        if unit is Unit.BIG_BLINDS:
            return float(value * spot.big_blind)
        return spot.min_raise_to if unit is Unit.MINIMUM else spot.all_in_total

    def action(self, spot: Spot) -> Action:
        """The nearest legal bet or raise; a call if there can be none."""
        return raise_about(spot, self.total(spot))

    def __str__(self) -> str:
        if self.unit is Unit.POT:
            return f"{100 * float(self.value):g}%"
        return str(self.unit) if self.unit in _WORDS.values() else f"{float(self.value):g}{self.unit}"


MINIMUM, ALL_IN = BetSize(Unit.MINIMUM), BetSize(Unit.ALL_IN)


def of_pot(share: float) -> BetSize:
    return BetSize(Unit.POT, share)


def raise_about(spot: Spot, total: float) -> Action:
    """The legal raise nearest to `total` for the street; a call if there can be none."""
    if not spot.can_raise:
        return Action.call()
    within = min(total, spot.max_raise_to) if total > spot.min_raise_to else spot.min_raise_to
    return Action.raise_to(round(within / spot.game.chip) * spot.game.chip)
