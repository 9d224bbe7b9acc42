"""Spots and mistakes in a player's words."""

from railbird.table.moves import POSTS, Kind, Move, Street
from railbird.table.positions import positions_from
from railbird.table.spot import Spot

AGGRESSIVE = ("bet", "raise")
_VERBS = {Kind.FOLD: "folds", Kind.CHECK: "checks", Kind.CALL: "calls", Kind.BET: "bets"}


def situation(spot: Spot) -> str:
    """The kind of spot: `first in`, `facing a c-bet`."""
    now = spot.summary()
    if not spot.street:
        if not now.raises:
            return "facing limpers" if now.callers else "first in"
        if now.raises == 1:
            return "facing a raise and callers" if now.callers else "facing a raise"
        return "facing a 3-bet" if now.raises == 2 else "facing a 4-bet or more"
    if now.raises > 1:
        return (
            "facing a check-raise" if now.raises == 2 and now.aggressor in now.checkers else "facing a raise"
        )
    leader = now.initiative
    continuation = "c-bet" if spot.street is Street.FLOP else "barrel"
    if not now.raises:
        if leader == spot.player:
            return f"able to {continuation}"
        return "checked to" if now.checkers else "first to act"
    if now.aggressor == leader:
        return f"facing a {continuation}"
    return "facing a donk bet" if leader == spot.player and leader not in now.checkers else "facing a bet"


def position(spot: Spot) -> str:
    """The seat before the flop; after it, what matters is who acts last."""
    if not spot.street:
        return spot.position
    behind = range(spot.player + 1, len(spot.names))
    return "out of position" if any(spot.stacks[p] and not spot.folded[p] for p in behind) else "in position"


def fault(done: tuple[str, int], advised: tuple[str, int]) -> str:
    """The kind of mistake, from two different (verb, total) pairs."""
    if done[0] == "fold":
        return "folds too much"
    if done[0] not in AGGRESSIVE:
        return "too passive" if advised[0] in AGGRESSIVE else "calls too much"
    if advised[0] not in AGGRESSIVE:
        return "too aggressive"
    return "sizes too big" if done[1] > advised[1] else "sizes too small"


def action_so_far(spot: Spot) -> tuple[str, ...]:
    """A line for each street with any, in big blinds. Folds before the flop with nothing in are left out."""
    seats = positions_from(len(spot.names), spot.moves)
    streets: dict[Street, list[str]] = {}
    for move in spot.moves:
        if move.kind is Kind.STRADDLE or not (move.kind in POSTS or _folds_unplayed(move)):
            streets.setdefault(move.street, []).append(f"{seats[move.player]} {_said(move, spot.big_blind)}")
    return tuple(f"{street}: {', '.join(moves)}" for street, moves in streets.items())


def _folds_unplayed(move: Move) -> bool:
    return move.kind is Kind.FOLD and not move.street and not move.total


def _said(move: Move, big_blind: int) -> str:
    verb = _VERBS.get(move.kind) or f"{move.kind}s to"
    size = "" if move.kind in (Kind.FOLD, Kind.CHECK, Kind.CALL) else f" {round(move.total / big_blind, 1):g}"
    return verb + size + " all-in" * move.all_in
