"""A 95% interval for a return on investment, where the results can bear one.

Most of a prize pool goes to the first few places. Results that include too few of those look steadier than they
are, and nothing in them shows it. So an interval is given only if both of these hold:

- An average player would have won ten first places in so many tournaments of these sizes.
- The number of results is above 28 + 25 g², where g is their skewness. This is Cochran's rule for trusting
  Student's interval, as refined by Sugden, Smith and Jones (2000).

The interval is that of a ratio of sums, by the delta method.
"""

import math
from collections.abc import Sequence

from railbird.intervals import student_95

_FIRST_PLACES = 10
_SHARE_IN_LARGER_FIELDS = 0.02


def roi_spread(profits: Sequence[int], costs: Sequence[int], fields: Sequence[int | None]) -> float | None:
    """Half of the interval's width, or None. `fields` has each tournament's entrants, if they are known."""
    count, profit, cost = len(costs), sum(profits), sum(costs)
    # A few cheap entries into larger fields can move the whole only a little.
    in_larger_fields = sum(
        paid for paid, field in zip(costs, fields, strict=True) if not field or field * _FIRST_PLACES > count
    )
    if not cost or in_larger_fields > _SHARE_IN_LARGER_FIELDS * cost:
        return None
    residuals = [(won * cost - profit * paid) / cost**2 for won, paid in zip(profits, costs, strict=True)]
    squares, cubes = (math.fsum(each**power for each in residuals) for power in (2, 3))
    if not squares or count <= 28 + 25 * count * cubes**2 / squares**3:
        return None
    return student_95(count - 1) * math.sqrt(squares * count / (count - 1))
