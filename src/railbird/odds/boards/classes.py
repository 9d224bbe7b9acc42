"""What players call a hand on a board."""

from enum import IntEnum, IntFlag


class MadeHand(IntEnum):
    """What the hole cards add to the board, weakest first. A pair on the board is nobody's pair."""

    NO_PAIR = 0
    ACE_HIGH = 1
    UNDERPAIR = 2
    BOTTOM_PAIR = 3
    MIDDLE_PAIR = 4
    MIDDLE_POCKET_PAIR = 5
    TOP_PAIR_WEAK_KICKER = 6
    TOP_PAIR_GOOD_KICKER = 7
    TOP_PAIR_TOP_KICKER = 8
    OVERPAIR = 9
    TWO_PAIR = 10
    TOP_TWO_PAIR = 11
    TRIPS = 12
    SET = 13
    STRAIGHT = 14
    NUT_STRAIGHT = 15
    FLUSH = 16
    NUT_FLUSH = 17
    FULL_HOUSE = 18
    QUADS = 19
    STRAIGHT_FLUSH = 20

    @property
    def key(self) -> str:
        return self.name.lower()

    def __str__(self) -> str:
        return self.key.replace("top_pair_", "top pair, ").replace("_", " ")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class Draw(IntFlag):
    """What a hand could become, with a hole card. It has at most one flush, straight and overcard flag."""

    NUT_FLUSH_DRAW = 1
    FLUSH_DRAW = 2
    OPEN_ENDED = 4
    DOUBLE_GUTSHOT = 8
    GUTSHOT = 16
    TWO_OVERCARDS = 32
    ONE_OVERCARD = 64
    BACKDOOR_FLUSH_DRAW = 128
    BACKDOOR_STRAIGHT_DRAW = 256

    @property
    def keys(self) -> list[str]:
        return [str(draw.name).lower() for draw in self]

    def __str__(self) -> str:
        return ", ".join(self.keys).replace("open_ended", "open-ended").replace("_", " ")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)
