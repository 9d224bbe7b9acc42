"""Four players who never look at their cards."""

import random
from collections.abc import Callable

from railbird.cards.range import Range
from railbird.table.policy import as_ranges
from railbird.table.spot import Action, Spot, check_or_fold

_CALL, _FOLD, _raise_to = Action.call(), Action.fold(), Action.raise_to


class _Predictable:
    act: Callable[..., Action]

    def policy(self, spot: Spot) -> dict[Action, Range]:
        return as_ranges(spot, [(self.act(spot), 1)])


class Caller(_Predictable):
    """Always checks or calls."""

    def act(self, spot: Spot) -> Action:
        return _CALL


class Raiser(_Predictable):
    """Always makes the smallest raise."""

    def act(self, spot: Spot) -> Action:
        return _raise_to(spot.min_raise_to) if spot.can_raise else _CALL


class Folder(_Predictable):
    """Checks or folds."""

    def act(self, spot: Spot) -> Action:
        return check_or_fold(spot)


class Random:
    """Plays as caller, raiser or folder, picked afresh at each turn."""

    def __init__(self, seed: int = 0) -> None:
        self._roll = random.Random(seed).random

    def act(self, spot: Spot) -> Action:
        roll = self._roll()
        if roll < 1 / 3:
            return _FOLD if spot.to_call else _CALL
        return _raise_to(spot.min_raise_to) if roll > 2 / 3 and spot.can_raise else _CALL

    def policy(self, spot: Spot) -> dict[Action, Range]:
        return as_ranges(spot, [(player.act(spot), 1 / 3) for player in (Caller(), Raiser(), Folder())])
