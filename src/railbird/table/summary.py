"""A hand's action, summed up street by street: who opened, who re-raised, who may c-bet, and for how much."""

from collections.abc import Iterable
from typing import NamedTuple

from railbird.table.moves import Kind, Move

_FOLD, _CALL, _CHECK, _BET, _RAISE = Kind.FOLD, Kind.CALL, Kind.CHECK, Kind.BET, Kind.RAISE
_new = tuple.__new__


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
    """One street's action so far. `before` is that of the street before, and `pot` what the moves put in."""

    __slots__ = ("before", "bets", "bettors", "callers", "checkers", "pot", "street", "top")

    def __init__(self, big_blind: int = 0, before: "StreetAction | None" = None) -> None:
        self.before, self.top = before, big_blind
        self.street: int = before.street + 1 if before else 0
        self.pot: int = before.pot if before else 0
        self.bets: list[Bet] = []
        self.bettors: list[int] = []
        """Who made each of `bets`: before the flop the opener, the 3-bettor, the 4-bettor and so on."""
        self.callers: list[int] = []
        """Of the last bet; before any, the limpers."""
        self.checkers: list[int] = []

    def add(self, move: Move) -> None:
        player, _, kind, amount, total, _ = move
        self.pot += amount
        if kind is _CALL:
            self.callers.append(player)
        elif kind is _CHECK:
            self.checkers.append(player)
        elif kind is _RAISE or kind is _BET:
            self.bets.append(_new(Bet, (move, self.top, self.pot - total + self.top)))
            self.bettors.append(player)
            self.callers = []
        if total > self.top:
            self.top = total

    def on(self, street: int) -> "StreetAction":
        """This street, an earlier one, or a later one that is still empty."""
        action = self
        while action.street < street:
            action = StreetAction(0, action)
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


def summarise(moves: Iterable[Move], street: int, big_blind: int) -> StreetAction:
    """The action on `street`, from which the earlier streets are reached."""
    action, now = StreetAction(big_blind), 0
    for move in moves:
        if move[2] is not _FOLD:
            if move[1] != now:
                action = action.on(now := move[1])
            action.add(move)
    return action.on(street)
