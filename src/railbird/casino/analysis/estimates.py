"""Sampled figures, each with its 95% interval."""

import math
from typing import NamedTuple

import numpy as np

from railbird.intervals import NORMAL_95


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def of_mean(cls, mean: float, std_error: float) -> "Estimate":
        return cls(mean, mean - NORMAL_95 * std_error, mean + NORMAL_95 * std_error)

    @classmethod
    def of_share(cls, happened: np.ndarray) -> "Estimate":
        """Wilson's interval, which stays honest when something never happened."""
        count, trials, square = int(happened.sum()), len(happened), NORMAL_95**2
        middle = (count + square / 2) / (trials + square)
        reach = NORMAL_95 * math.sqrt(count * (trials - count) / trials + square / 4) / (trials + square)
        return cls(
            count / trials, middle - reach if count else 0.0, middle + reach if count < trials else 1.0
        )

    @classmethod
    def of_quantile(cls, ordered: np.ndarray, share: float) -> "Estimate":
        """The interval is between two of the sorted values, so it assumes nothing of their distribution."""
        middle, reach = share * len(ordered), NORMAL_95 * math.sqrt(len(ordered) * share * (1 - share))
        places = math.ceil(middle) - 1, math.floor(middle - reach) - 1, math.ceil(middle + reach)
        return cls(*ordered.take(places, mode="clip").tolist())
