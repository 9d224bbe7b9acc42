"""All 169 starting hands against random opponents."""

from functools import cache
from pathlib import Path

import numpy as np

from railbird.cards.combos import CLASS_NAMES, CLASS_SIZES, COMBOS, Floats
from railbird.errors import InputError
from railbird.export.table import Table
from railbird.odds import checks
from railbird.odds.charts.groups import group_numbers
from railbird.showdown.exact.preflop import EXAMPLES, hands_against
from railbird.showdown.tally import MASS, SHARE, TIE, WIN

CHART_FILE = Path(__file__).with_name("chart.tsv")
CHART_FIGURES = ("equity", "win", "tie", "std_error", "win_error", "tie_error")


@cache
def class_figures(opponents: int) -> Floats:
    """A row of `CHART_FIGURES` for each class."""
    if opponents == 1:
        sums = hands_against(EXAMPLES, np.ones(COMBOS))
        return np.pad(sums[:, [SHARE, WIN, TIE]] / sums[:, [MASS]], ((0, 0), (0, 3)))
    rows = (line.split("\t") for line in CHART_FILE.read_text("ascii").splitlines())
    figures = {row[1]: row[2:] for row in rows if row[0] == str(opponents)}
    return np.array([figures[name] for name in CLASS_NAMES], float)


@cache
def class_ranks(opponents: int = 1) -> tuple[int, ...]:
    """Each class's place by equity, from 1 to 169."""
    return tuple(((-class_figures(opponents)[:, 0]).argsort(kind="stable").argsort() + 1).tolist())


def chart(opponents: int = 1) -> Table:
    """The starting hands against 1 to 9 random hands, best first: exact heads-up, otherwise sampled."""
    opponents = checks.whole("opponents", opponents, 1, checks.MAX_OPPONENTS)
    rows = []
    for index, figures in enumerate(class_figures(opponents).tolist()):
        equity, win, tie, *errors = figures
        rows.append(
            {
                "rank": class_ranks(opponents)[index],
                "hand": CLASS_NAMES[index],
                "group": group_numbers()[index],
                "combos": int(CLASS_SIZES[index]),
                "equity": equity,
                "win": win,
                "tie": tie,
                "lose": 1 - win - tie,
                **dict(zip(CHART_FIGURES[3:], errors, strict=True)),
                "heads_up_rank": class_ranks()[index],
            }
        )
    return Table.of(sorted(rows, key=lambda row: row["rank"]))


def hand_chart(hand: str) -> Table:
    """One class's row of each chart, beside the equity that an average hand has there."""
    if hand not in CLASS_NAMES:
        raise InputError(f"a starting hand is one of the 169 such as AKs, T9o or 77, not {hand!r}")
    return Table.of(
        {"opponents": opponents, **row, "fair_share": 1 / (opponents + 1)}
        for opponents in range(1, checks.MAX_OPPONENTS + 1)
        for row in chart(opponents).records()
        if row["hand"] == hand
    )


def largest_error(table: Table) -> float:
    """Of any equity, win or tie in a chart; 0 if it is exact."""
    return float(max(max(table.column(name)) for name in CHART_FIGURES[3:]))
