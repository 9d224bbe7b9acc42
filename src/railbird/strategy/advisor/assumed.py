"""The ranges that a user gives, and those that an answer reports."""

from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from railbird.cards.combos import COMBOS, Floats
from railbird.cards.range import Range, RangeLike
from railbird.errors import InputError
from railbird.odds.boards.reading import live_weights
from railbird.strategy.opponents.roster import Opponents
from railbird.strategy.search.searching import Subgame
from railbird.table.positions import positions_from
from railbird.table.spot import Spot


class AssumedRange(NamedTuple):
    """An opponent's hands, weighted by how likely each is to have been played this way."""

    position: str
    name: str
    range: Range
    hands_seen: int
    given: bool
    """The user chose it."""

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "range": str(self.range), "share": self.range.weighted_combos / COMBOS}


def live(spot: Spot, hands: RangeLike, whose: str = "the opponent") -> Floats:
    return live_weights(whose, hands, spot.hole + spot.board, ())


def ranges_given(spot: Spot, ranges: Mapping[str, RangeLike]) -> dict[int, Floats]:
    given = {
        spot.rival_named(who): live(spot, hands, f"the range for {who}") for who, hands in ranges.items()
    }
    if len(given) < len(ranges):
        raise InputError("one opponent is given two ranges")
    return given


def ranges_assumed(subgame: Subgame, opponents: Opponents, given: Container[int]) -> tuple[AssumedRange, ...]:
    names = subgame.spot.names
    seats = positions_from(len(names), subgame.spot.moves)
    return tuple(
        AssumedRange(
            seats[seat],
            names[seat],
            Range.from_weights(reach if seat in given else (reach / reach.max()).round(2)),
            opponents[names[seat]].hands,
            seat in given,
        )
        for seat, reach in zip(subgame.seats, subgame.ranges, strict=True)
    )
