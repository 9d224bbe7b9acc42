"""A statistic's rate, as the Tracker and the HUD in Play show it."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, Self

from pydantic import Field

from railbird.tracker.statistics import STATISTICS, Rate
from railbird.web.models import Answer


class RateView(Answer):
    count: int
    chances: int
    value: float | None = Field(description="Null with no chances")
    thin: bool = Field(description="Too few chances to be trusted")

    @classmethod
    def among(cls, row: Mapping[str, Any], names: Iterable[str]) -> dict[str, Self]:
        return {name: cls._of(name, row[name]) for name in names}

    @classmethod
    def _of(cls, name: str, rate: Rate) -> Self:
        statistic = STATISTICS.get(name) or STATISTICS.get(f"flop_{name}")  # a street's rows drop the prefix
        value = None if rate.value == math.inf else rate.value
        thin = rate.is_thin(bool(statistic and statistic.is_ratio))
        return cls(count=rate.count, chances=rate.chances, value=value, thin=thin)
