"""One way to play for given stakes: the choice in every spot, and what the rounds then come to."""

import math
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from railbird.cards.combos import Ints
from railbird.casino.analysis.kernels.columns import COMPLETIONS, FOLD, LOSS
from railbird.casino.analysis.kernels.flops import tally_rounds
from railbird.casino.analysis.payoffs import ENDINGS, Stakes
from railbird.casino.analysis.solver import SIDE_LINES, Spots
from railbird.casino.rules import AntePays, Rules
from railbird.casino.settlement import CALL_ANTES, Outcome

Flags = NDArray[np.bool_]
_BELOW_ANY_GAIN = -(1 << 62)


def call_gains(spots: Spots, rules: Rules) -> Ints:
    """What calling gains over folding without side bets, in Antes, summed over the completions."""
    nets = np.array(Stakes(1).nets(rules, None, None), np.int64)
    gains: Ints = spots.counts @ (nets[:FOLD] - nets[FOLD])
    return gains


def least_gains(rules: Rules, stakes: Stakes) -> Ints:
    """For each of `SIDE_LINES`, the `call_gains` from which a call is best. Below 0 if it saves a side bet."""
    sides = stakes._replace(ante=0)
    saved = (nets[LOSS] - nets[FOLD] for nets in (sides.nets(rules, *lines) for lines in SIDE_LINES))
    return np.array(
        [max(-(chips * COMPLETIONS // stakes.ante), _BELOW_ANY_GAIN) for chips in saved], np.int64
    )


def tally(spots: Spots, calls: Flags) -> Ints:
    """The deals that end each way: a row for each of `SIDE_LINES`, and a column for each of `ENDINGS`."""
    deals = np.zeros((len(SIDE_LINES), len(ENDINGS)), np.int64)
    tally_rounds(spots.counts, spots.copies, spots.side, calls, deals)
    return deals


@dataclass(frozen=True)
class Game:
    """Exact figures for a round. Amounts are in Antes, side bets included."""

    strategy: str
    aa: float
    razz: float
    exact_house_edge: Fraction
    exact_call_rate: Fraction
    std_dev: float
    mean_stake: float
    outcomes: dict[str, float] = field(repr=False)
    """The chance of `no_qualify`, `win`, `tie`, `loss` and `fold`."""
    ante_lines: dict[str, float] = field(repr=False)
    """The chance that the Ante is paid by each line of its table."""
    distribution: dict[float, float] = field(repr=False)
    """The chance of each net result, highest first."""

    @classmethod
    def of(cls, strategy: str, rules: Rules, stakes: Stakes, deals: Ints) -> "Game":
        """From the sum of `tally` over all spots."""
        nets: Counter[int] = Counter()
        for lines, row in zip(SIDE_LINES, deals.tolist(), strict=True):
            for net, count in zip(stakes.nets(rules, *lines), row, strict=True):
                nets[net] += count
        total, endings = nets.total(), list(zip(ENDINGS, deals.sum(axis=0).tolist(), strict=True))
        mean, square = (
            Fraction(sum(net**power * count for net, count in nets.items()), total * stakes.ante**power)
            for power in (1, 2)
        )
        call_rate = 1 - Fraction(endings[FOLD][1], total)

        def chance(name: str) -> float:
            return float(sum(count for ending, count in endings if name in ending) / total)

        return cls(
            strategy,
            stakes.aa / stakes.ante,
            stakes.razz / stakes.ante,
            -mean,
            call_rate,
            math.sqrt(square - mean**2),
            float(Fraction(sum(stakes), stakes.ante) + CALL_ANTES * call_rate),
            {outcome: chance(outcome) for outcome in get_args(Outcome)},
            {line: chance(line) for line in AntePays._fields},
            {net / stakes.ante: nets[net] / total for net in sorted(+nets, reverse=True)},
        )

    @property
    def house_edge(self) -> float:
        """The mean loss a round."""
        return float(self.exact_house_edge)

    @property
    def call_rate(self) -> float:
        return float(self.exact_call_rate)

    @property
    def element_of_risk(self) -> float:
        """The mean loss for each chip staked."""
        return self.house_edge / self.mean_stake

    def to_dict(self) -> dict[str, Any]:
        figures = {name: getattr(self, name) for name in ("house_edge", "call_rate", "element_of_risk")}
        return (figures | vars(self)) | {
            "exact_house_edge": str(self.exact_house_edge),
            "exact_call_rate": str(self.exact_call_rate),
            "distribution": [{"net": net, "chance": chance} for net, chance in self.distribution.items()],
        }
