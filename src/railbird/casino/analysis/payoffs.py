"""The net result of every way that a round can end, in whole numbers."""

import math
from fractions import Fraction
from numbers import Real
from typing import NamedTuple

from railbird.casino.rules import Rules
from railbird.casino.settlement import CALL_ANTES, Outcome, unit_returns
from railbird.errors import InputError
from railbird.showdown.strength import Category

MAX_SIDE_ANTES = 1000
_FINEST_SHARE = 1_000_000

ENDINGS: tuple[tuple[Outcome, str | None], ...] = (
    *(("no_qualify", category.key) for category in Category),
    *(("win", category.key) for category in Category),
    ("tie", None),
    ("loss", None),
    ("fold", None),
)
"""The outcome and the Ante's line for each of `kernels.columns`."""


class Stakes(NamedTuple):
    """Chips on the Ante and the side bets."""

    ante: int
    aa: int = 0
    razz: int = 0

    @classmethod
    def of_shares(cls, aa: float | Fraction, razz: float | Fraction) -> "Stakes":
        """The least whole stakes that put these shares of the Ante on the side bets."""
        shares = [_share("aa", aa), _share("razz", razz)]
        ante = math.lcm(*(share.denominator for share in shares))
        return cls(ante, *(int(share * ante) for share in shares))

    def nets(self, rules: Rules, aa_line: str | None, razz_line: str | None) -> list[int]:
        """The chips won or lost in each of `ENDINGS`."""
        nets = []
        for outcome, ante_line in ENDINGS:
            staked = (self.ante, 0 if outcome == "fold" else CALL_ANTES * self.ante, self.aa, self.razz)
            back = unit_returns(rules, outcome, ante_line, aa_line, razz_line)
            nets.append(sum(stake * (each - 1) for stake, each in zip(staked, back, strict=True)))
        return nets


def _share(name: str, value: float | Fraction) -> Fraction:
    if not isinstance(value, Real) or not 0 <= value <= MAX_SIDE_ANTES:
        raise InputError(f"{name}: a side bet is from 0 to {MAX_SIDE_ANTES:,} Antes, not {value!r}")
    return (value if isinstance(value, Fraction) else Fraction(float(value))).limit_denominator(_FINEST_SHARE)
