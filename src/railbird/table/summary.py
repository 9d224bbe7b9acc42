"""A hand's action, summed up street by street: who opened, who re-raised, who may c-bet, and for how much."""

from collections.abc import Sequence
from typing import NamedTuple

from railbird.table.moves import Kind, Move

_CALL, _CHECK, _BET, _RAISE = Kind.CALL, Kind.CHECK, Kind.BET, Kind.RAISE
_ACTS = frozenset((_CALL, _CHECK, _BET, _RAISE))


class Bet(NamedTuple):
    """A bet or a raise. Blinds and straddles are neither."""

    move: Move
    faced: int
    """The bet to match before it."""
    pot: int
    """The pot once that bet was called."""

    @property
    def share(self) -> float:
        """What it adds, as a share of the pot."""
        return (self.move.total - self.faced) / max(self.pot, 1)


class StreetAction:
    """One street's action, as far as it was added. `before` is that of the street before.

    `moves` are the hand's, and may go further: only `bets` reads them, so that an arena does not pay for sizes.
    """

    __slots__ = ("_big_blind", "_moves", "before", "bettors", "callers", "checkers", "street")

    def __init__(self, moves: Sequence[Move], big_blind: int, before: "StreetAction | None" = None) -> None:
        self._moves, self._big_blind, self.before = moves, big_blind, before
        self.street: int = before.street + 1 if before else 0
        self.bettors: list[int] = []
        """Who made each bet or raise: before the flop the opener, the 3-bettor, the 4-bettor and so on."""
        self.callers: list[int] = []
        """Of the last bet; before any, the limpers."""
        self.checkers: list[int] = []

    def add(self, player: int, kind: Kind) -> None:
        if kind is _CALL:
            self.callers.append(player)
        elif kind is _CHECK:
            self.checkers.append(player)
        elif kind is _RAISE or kind is _BET:
            self.bettors.append(player)
            self.callers = []

    @property
    def bets(self) -> list[Bet]:
        bets, pot, top = [], 0, 0 if self.street else self._big_blind
        for move in self._moves:
            pot += move.amount
            if move.street == self.street:
                if move.kind is _RAISE or move.kind is _BET:
                    bets.append(Bet(move, top, pot - move.total + top))
                top = max(top, move.total)
        return bets[: self.raises]

    def on(self, street: int) -> "StreetAction":
        """This street, an earlier one, or a later one that is still empty."""
        action = self
        while action.street < street:
            action = StreetAction(self._moves, self._big_blind, action)
        while action.street > street and action.before:
            action = action.before
        return action

    @property
    def raises(self) -> int:
        return len(self.bettors)

    @property
    def aggressor(self) -> int | None:
        """Who made the last bet or raise."""
        return self.bettors[-1] if self.bettors else None

    @property
    def initiative(self) -> int | None:
        """The aggressor of the street before."""
        return self.before.aggressor if self.before else None

    @property
    def cbettor(self) -> int | None:
        """Whose first bet is a continuation bet: the pre-flop raiser's, as long as they bet and nobody raises."""
        before = self.before
        if before is None or (before.street and before.bettors != [before.cbettor]):
            return None
        return before.aggressor


def summarise(moves: Sequence[Move], street: int, big_blind: int) -> StreetAction:
    """The action on `street`, from which the earlier streets are reached."""
    action, now = StreetAction(moves, big_blind), 0
    for player, on_street, kind, _, _, _ in moves:
        if kind in _ACTS:
            if on_street != now:
                action = action.on(now := on_street)
            action.add(player, kind)
    return action if street == now else action.on(street)
