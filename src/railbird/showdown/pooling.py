"""A result's figures by combination, gathered into groups of them."""

from collections.abc import Iterable
from math import hypot
from statistics import median

import numpy as np

from railbird.cards.combos import CLASS_COMBOS, COMBOS, combo_name
from railbird.showdown.result import ComboEquity, EquityResult

_NAMES = tuple(combo_name(combo) for combo in range(COMBOS))


def pooled(result: EquityResult, seat: int, combos: Iterable[int]) -> ComboEquity | None:
    """How some of a player's combinations do together; None if none was dealt. It needs `by_combo`."""
    known = result.players[seat].by_combo or {}
    parts = [known[_NAMES[combo]] for combo in combos if _NAMES[combo] in known]
    if not parts:
        return None
    held = sum(part.frequency for part in parts)
    equity = sum(part.frequency * part.equity for part in parts) / held
    error = 0.0
    if result.trials:
        # Chance moves each combination's equity, and also how often each was dealt.
        within = hypot(*(part.frequency * part.std_error for part in parts))
        between = sum(part.frequency * (part.equity - equity) ** 2 for part in parts) / result.trials
        error = hypot(within, between**0.5) / held
    return ComboEquity(equity, error, held)


def by_class(result: EquityResult, seat: int) -> list[ComboEquity | None]:
    """A player's equity in each cell of the 13x13 grid."""
    return [pooled(result, seat, combos.tolist()) for combos in CLASS_COMBOS]


def equity_curve(result: EquityResult, seat: int, steps: int) -> list[float]:
    """The equity at each of `steps` + 1 even places through a range, from its best hand to its worst."""
    combos = list((result.players[seat].by_combo or {}).values())
    reached = np.cumsum([combo.frequency for combo in combos])
    places = np.searchsorted(reached, np.linspace(0, 1, steps + 1)).clip(max=len(combos) - 1)
    return [combos[place].equity for place in places]


def typical_error(result: EquityResult, seat: int) -> float:
    """The standard error of a player's median combination."""
    return median(combo.std_error for combo in (result.players[seat].by_combo or {}).values())
