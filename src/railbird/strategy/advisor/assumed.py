"""The ranges that a user gives, and those that an answer reports."""

from collections.abc import Container, Mapping

from railbird.cards.combos import Floats
from railbird.cards.range import Range, RangeLike
from railbird.errors import InputError
from railbird.odds.boards.reading import live_weights
from railbird.strategy.coaching.advice import AssumedRange
from railbird.strategy.opponents.roster import Opponents
from railbird.strategy.search.searching import Position
from railbird.strategy.spots.setups import opponent_seat
from railbird.table.record import positions_from
from railbird.table.spot import Spot


def live(spot: Spot, hands: RangeLike, whose: str = "the opponent") -> Floats:
    return live_weights(whose, hands, spot.hole + spot.board, ())


def ranges_given(spot: Spot, ranges: Mapping[str, RangeLike]) -> dict[int, Floats]:
    given = {
        opponent_seat(spot, who): live(spot, hands, f"the range for {who}") for who, hands in ranges.items()
    }
    if len(given) < len(ranges):
        raise InputError("one opponent is given two ranges")
    return given


def ranges_assumed(
    position: Position, opponents: Opponents, given: Container[int]
) -> tuple[AssumedRange, ...]:
    names = position.spot.names
    seats = positions_from(len(names), position.spot.moves)
    return tuple(
        AssumedRange(
            seats[seat],
            names[seat],
            Range.from_weights(weights if seat in given else (weights / weights.max()).round(2)),
            opponents[names[seat]].hands,
            seat in given,
        )
        for seat, weights in zip(position.seats, position.ranges, strict=True)
    )
