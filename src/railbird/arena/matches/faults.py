"""A bot's exception or illegal action, and where it happened."""

from typing import NamedTuple

from railbird.cards.card import cards_text
from railbird.table.moves import POSTS, Kind
from railbird.table.spot import Spot

EXAMPLES = 5
"""How many of each player's faults are kept; the rest are only counted."""


class Fault(NamedTuple):
    hand: str
    """The hand's id."""
    reason: str
    spot: str


def describe_spot(spot: Spot) -> str:
    board = f" on {cards_text(spot.board)}" if spot.board else ""
    streets: dict[int, list[str]] = {}
    for move in spot.moves:
        if move.kind not in POSTS:
            size = f" {move.total}" if move.kind in (Kind.BET, Kind.RAISE) else ""
            streets.setdefault(move.street, []).append(f"{spot.names[move.player]} {move.kind}s{size}")
    action = " / ".join(map(", ".join, streets.values()))
    return (
        f"{spot.street}, {spot.position} with {cards_text(spot.hole)}{board}, pot {spot.pot}, "
        f"{spot.to_call} to call, stack {spot.stack}{f', after {action}' if action else ''}"
    )
