"""What a player has seen of the others, by the tracker's own statistics."""

from functools import lru_cache
from operator import add
from typing import Any

from railbird.table.record import Hand
from railbird.tracker.lines import Line, lines_in
from railbird.tracker.statistics import STATISTICS

# What is assumed of a stranger, as a count out of so many chances.
PRIORS = {
    "vpip": (2.5, 10),
    "pfr": (1.7, 10),
    "three_bet": (0.7, 10),
    "fold_to_three_bet": (5.5, 10),
    "fold_to_steal": (6.5, 10),
    "af": (10, 5),
    "flop_cbet": (6, 10),
    "flop_fold_to_cbet": (4.5, 10),
    "wtsd": (2.8, 10),
}
_PLACES = {name: 1 + 2 * place for place, name in enumerate(PRIORS)}
_STRANGER = (0.0, *(float(value) for prior in PRIORS.values() for value in prior))


@lru_cache(maxsize=1 << 14)
def _scores(line: tuple[Any, ...]) -> tuple[int, ...]:
    whole = Line.of(line)
    return (1, *(value for name in PRIORS for value in STATISTICS[name].measure(whole)))


class Tendencies:
    def __init__(self) -> None:
        self._sums: dict[str, tuple[float, ...]] = {}

    def observe(self, hand: Hand) -> None:
        for player, line in zip(hand.players, lines_in(hand, hand.positions), strict=True):
            self._sums[player.name] = tuple(map(add, self._sums.get(player.name, _STRANGER), _scores(line)))

    def hands(self, name: str) -> float:
        return self._sums.get(name, _STRANGER)[0]

    def rate(self, name: str, statistic: str) -> float:
        sums, place = self._sums.get(name, _STRANGER), _PLACES[statistic]
        return sums[place] / sums[place + 1]
