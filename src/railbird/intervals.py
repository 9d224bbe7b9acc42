"""95% intervals for a mean, from the count, sum and sum of squares of independent samples."""

import math

_Z = 1.959964
_T_OF_FEW = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}
_ALPHA = 0.05
# The sequential interval is valid for any value; this one makes it tightest at about 5,000 samples.
_MIXTURE = 8 / 5_000


def fixed_interval(count: int, total: float, squares: float) -> float | None:
    """Student's half-width, for a number of samples that was chosen beforehand."""
    if count < 2:
        return None
    free = count - 1
    series = _Z + (_Z**3 + _Z) / (4 * free) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * free**2)
    series += (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / (384 * free**3)
    return _T_OF_FEW.get(free, series) * _standard_error(count, total, squares)


def sequential_interval(count: int, total: float, squares: float) -> float | None:
    """A half-width that holds at every count at once, so it may be looked at as often as one likes.

    It is Robbins's normal-mixture boundary, with the variance estimated from the samples.
    """
    if count < 2:
        return None
    spread = count * _MIXTURE
    width = math.sqrt((1 + 1 / spread) * math.log((1 + spread) / _ALPHA**2))
    return width * _standard_error(count, total, squares)


def _standard_error(count: int, total: float, squares: float) -> float:
    return math.sqrt(max(squares - total * total / count, 0) / (count - 1) / count)
