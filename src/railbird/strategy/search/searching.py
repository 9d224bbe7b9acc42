"""Running the kernels: one set of deals, and one search on them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import mask_of
from railbird.cards.combos import COMBO_CLASS, Floats, combo_index
from railbird.strategy.equilibrium.push_fold import class_matchups
from railbird.strategy.opponents import hands
from railbird.strategy.opponents.kernels.state import SEATS
from railbird.strategy.search.kernels.deals import DEALS, RUN_OUTS, deal
from railbird.strategy.search.kernels.search import FINDINGS, search
from railbird.table.moves import STREETS
from railbird.table.spot import Spot

LATER_SIZE = 0.75
"""The advisor's own later bets and raises, in pots."""

_RAREST = (0.0015, 0.004)
"""Before the flop and after it, the chance of the rarest line that is searched against one opponent."""
_NOTHING = np.empty(0)


class Position(NamedTuple):
    spot: Spot
    state: NDArray[Any]
    seats: list[int]
    """The opponents who are still in."""
    ranges: Floats


class Searched(NamedTuple):
    findings: Floats
    """By cost, the columns of `kernels.search`. EVs are in big blinds."""
    equity: float


def search_once(
    position: Position,
    costs: Floats,
    habits: Floats,
    sizes: Floats,
    random: NDArray[np.uint64],
    flop_terms: Floats = _NOTHING,
    edges: Floats = _NOTHING,
    later_size: float = LATER_SIZE,
    caution: float = 0.1,
) -> Searched:
    """`habits`, `sizes` and `edges` have a row for each opponent. `flop_terms` and `edges` count before the flop."""
    spot, state, seats, ranges = position
    count, phase, reading = len(seats), min(spot.street, 1), hands.read(spot.board)
    combo, rows = combo_index(*spot.hole), np.zeros(SEATS, np.int64)
    rows[seats] = range(count)
    possible, odds = np.empty(DEALS, np.float32), np.empty((count, DEALS), np.float32)
    parts = np.empty((count, len(STREETS), 3, DEALS), np.float32)
    deals = (possible, odds, parts, np.empty((len(STREETS), RUN_OUTS), np.int64))
    cards = (
        mask_of(spot.hole),
        int(reading.kinds[spot.street, combo]),
        mask_of(spot.board),
        int(spot.street),
    )
    kinds = (reading.order, reading.kinds[spot.street], hands.traits()[phase])
    equities = class_matchups()[0][COMBO_CLASS[combo]]
    deal(*cards, ranges, habits, *kinds, equities, random, *deals)
    rarest, findings = _RAREST[phase] * (count if phase else 1 + count / 5), np.empty((len(costs), FINDINGS))
    search(
        state,
        spot.player,
        costs,
        rows,
        habits,
        sizes,
        *deals,
        flop_terms,
        edges,
        float(later_size),
        float(caution),
        rarest,
        findings,
    )
    return Searched(findings, float((possible / (1 + odds.sum(axis=0))).sum() / possible.sum()))
