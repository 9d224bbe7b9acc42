"""Four players who never look at their cards."""

import random

from railbird.strategy.protocol import check_or_fold
from railbird.table.spot import Action, Spot

_CALL, _FOLD, _raise_to = Action.call(), Action.fold(), Action.raise_to


class Caller:
    """Always checks or calls."""

    def act(self, spot: Spot) -> Action:
        return _CALL


class Raiser:
    """Always makes the smallest raise."""

    def act(self, spot: Spot) -> Action:
        return _raise_to(spot.min_raise_to) if spot.can_raise else _CALL


class Folder:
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
