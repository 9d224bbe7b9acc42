"""`Policy`: how a player acts with every hand that they could hold."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Protocol, runtime_checkable

import numpy as np

from railbird.cards.card import mask_of
from railbird.cards.combos import COMBO_HANDS, COMBO_MASKS, COMBOS, Floats
from railbird.cards.range import Range
from railbird.table.moves import Kind
from railbird.table.spot import Action, Spot


@runtime_checkable
class Policy(Protocol):
    """For each action, the `Range` whose weights are the chance of taking it with each combination.

    It ignores `spot.hole`. A combination's chances add up to 1, or to 0 if the board holds one of its cards.
    """

    def policy(self, spot: Spot) -> dict[Action, Range]: ...


def as_ranges(spot: Spot, chances: Iterable[tuple[Action, Floats | float]]) -> dict[Action, Range]:
    """A policy's answer, from actions that may repeat, each with its chance for all hands or for each.

    A fold comes first, then a call, then raises by size. An action that no hand takes is left out.
    """
    possible = COMBO_MASKS & mask_of(spot.board) == 0
    sums: dict[Action, Floats] = defaultdict(lambda: np.zeros(COMBOS))
    for action, chance in chances:
        sums[action] += chance * possible
    ordered = sorted(sums, key=lambda action: (action.kind is not Kind.FOLD, action.amount))
    return {action: Range.from_weights(sums[action].clip(0, 1)) for action in ordered if sums[action].any()}


def hand_by_hand(spot: Spot, mix: Callable[[Spot], Mapping[Action, float]]) -> dict[Action, Range]:
    """A policy's answer, from the chance of each action in a spot with known cards."""
    chances: dict[Action, Floats] = defaultdict(lambda: np.zeros(COMBOS))
    for combo in np.flatnonzero(COMBO_MASKS & mask_of(spot.board) == 0).tolist():
        for action, chance in mix(spot._replace(hole=COMBO_HANDS[combo])).items():
            chances[action][combo] = chance
    return as_ranges(spot, chances.items())
