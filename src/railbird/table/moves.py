"""Streets, and the moves that are made on them."""

from enum import IntEnum, StrEnum
from typing import NamedTuple


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    def __str__(self) -> str:
        return self.name.lower()


STREETS = tuple(Street)
BOARD_SIZES = (0, 3, 4, 5)


class Kind(StrEnum):
    ANTE = "ante"
    DEAD_BLIND = "dead_blind"
    SMALL_BLIND = "small_blind"
    BIG_BLIND = "big_blind"
    POST = "post"
    """A live blind out of position, as a newcomer pays."""
    STRADDLE = "straddle"
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


DEAD_POSTS = frozenset((Kind.ANTE, Kind.DEAD_BLIND))
POSTS = DEAD_POSTS | {Kind.SMALL_BLIND, Kind.BIG_BLIND, Kind.POST, Kind.STRADDLE}


class Move(NamedTuple):
    player: int
    street: Street
    kind: Kind
    amount: int
    """What leaves the stack with this move."""
    total: int
    """The player's whole bet on the street after it. Antes and dead blinds are no part of a bet."""
    all_in: bool
