"""Adding up the statistics of groups of seats."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from railbird.tracker.reports.selection import Selection
from railbird.tracker.statistics import COLUMNS, STATISTICS, Rate

_ROWS_AT_ONCE = 1 << 12
_CHANCES_BITS = 32


def grouped_totals(
    selection: Selection, source: str, keys: str, sums: Mapping[str, str]
) -> list[tuple[dict[str, Any], dict[str, Rate]]]:
    """For each value of `keys` in `source`: the keys with `hands` and the other `sums`, and every statistic.

    Hands are first counted by line, and a line scores in few statistics, so little is left to add.
    """
    totals_sql = "".join(f", sum({sql}) AS {name}" for name, sql in sums.items())
    selection.run(f"""
        CREATE OR REPLACE TEMP TABLE by_group AS
        SELECT (row_number() OVER () - 1)::INTEGER AS place, *
        FROM (SELECT {keys}, count(*) AS hands {totals_sql} FROM {source} GROUP BY ALL)
    """)
    groups = selection.records("SELECT * EXCLUDE (place) FROM by_group ORDER BY place")
    same_group = " AND ".join(f"g.{key} IS NOT DISTINCT FROM s.{key}" for key in keys.split(", "))
    counted = selection.run(f"""
        SELECT place, line, count(*) AS hands FROM {source} s JOIN by_group g ON {same_group} GROUP BY ALL
    """).fetchnumpy()
    scores = selection.run("SELECT line, score, times FROM store.scores ORDER BY line").fetchnumpy()
    totals = _add_scores(len(groups), counted, scores).reshape(len(groups), len(STATISTICS), 2)
    rates = (dict(zip(STATISTICS, row, strict=True)) for row in _as_rates(totals))
    return list(zip(groups, rates, strict=True))


def _as_rates(totals: np.ndarray) -> list[list[Rate]]:
    """Many players have the same count and chances, so each pair is made only once."""
    pairs, places = np.unique(totals[..., 0] << _CHANCES_BITS | totals[..., 1], return_inverse=True)
    rates = np.fromiter((Rate(*divmod(pair, 1 << _CHANCES_BITS)) for pair in pairs.tolist()), object)
    return list(rates[places.reshape(totals.shape[:2])].tolist())


def _add_scores(groups: int, counted: dict[str, np.ndarray], scores: dict[str, np.ndarray]) -> np.ndarray:
    """The product of two sparse tables: hands by group and line, and scores by line and column."""
    lengths = np.bincount(scores["line"])
    ends, totals = lengths.cumsum(), np.zeros(groups * len(COLUMNS))
    for start in range(0, len(counted["line"]), _ROWS_AT_ONCE):
        place, line, hands = (
            counted[name][start : start + _ROWS_AT_ONCE] for name in ("place", "line", "hands")
        )
        sizes = lengths[line]
        entries = np.repeat(ends[line] - sizes.cumsum(), sizes) + np.arange(sizes.sum())
        cells = np.repeat(place.astype(np.int64) * len(COLUMNS), sizes) + scores["score"][entries]
        np.add.at(totals, cells, np.repeat(hands.astype(float), sizes) * scores["times"][entries])
    return totals.astype(np.int64)
