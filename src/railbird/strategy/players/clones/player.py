"""A clone at the table: the opponent model, with proportional-integral control of VPIP, PFR and AFq.

The model alone would show other statistics at another table, so a controller for each statistic shifts the
model's intercepts. Its error is the number of actions by which the clone is behind its target so far:

    proportional = gain * (target * chances - count)
    integral    <- integral + 0.06 * gain * (the chances in the last hand) * proportional
    shift        = proportional + integral

Both terms are bounded as they are added up, which prevents integral windup.
"""

import random
from collections.abc import Sequence

import numpy as np

from railbird.cards.combos import Floats, combo_index
from railbird.cards.range import Range
from railbird.strategy.opponents.hands import bucket_features, bucketed
from railbird.strategy.opponents.kernels.acting import choice_chances
from railbird.strategy.opponents.kernels.choices import (
    BLUFF_LOGIT,
    CALL_THRESHOLD,
    CALLS,
    RAISES,
    VALUE_LOGIT,
    VALUE_THRESHOLD,
)
from railbird.strategy.opponents.kernels.features import FEATURES, INTERCEPT
from railbird.strategy.opponents.kernels.state import POSTFLOP
from railbird.strategy.opponents.states import history_of_spot
from railbird.strategy.players.clones.sizes import Sizes, size_groups
from railbird.table.moves import Kind
from railbird.table.policy import as_ranges
from railbird.table.record import Hand
from railbird.table.spot import Action, Spot, check_or_fold
from railbird.tracker.lines import Line, lines_in
from railbird.tracker.statistics import STATISTICS

_PREFLOP_GAIN, _POSTFLOP_GAIN = 0.08, 0.15
"""The shift for each action of error. There are fewer chances after the flop, so each counts for more."""
_INTEGRAL_GAIN = 0.06
"""With a rate that moves by about a quarter for a shift of 1, this settles without swinging."""
_MOST_SHIFT = 6.0


class RateController:
    """A shift of the intercepts that holds one statistic at its target."""

    def __init__(self, target: float, gain: float) -> None:
        self._target, self._gain = target, gain
        self._proportional = self._integral = 0.0

    @property
    def shift(self) -> float:
        return self._proportional + self._integral

    def add(self, count: int, chances: int) -> None:
        self._proportional = _bounded(self._proportional + self._gain * (self._target * chances - count))
        self._integral = _bounded(self._integral + _INTEGRAL_GAIN * self._gain * chances * self._proportional)


def _bounded(shift: float) -> float:
    """So that a target which a table puts out of reach is not made up for ever after."""
    return min(max(shift, -_MOST_SHIFT), _MOST_SHIFT)


class ClonePlayer:
    """Plays its cards as its original tends to."""

    def __init__(
        self,
        weights: Sequence[Sequence[float]],
        sizes: Sequence[Sizes],
        vpip: float,
        pfr: float,
        afq: float,
        seed: int,
    ) -> None:
        self._weights, self._sizes, self._random = np.array(weights), sizes, random.Random(seed)
        self._controllers = {
            "vpip": RateController(vpip, _PREFLOP_GAIN),
            "pfr": RateController(pfr, _PREFLOP_GAIN),
            "afq": RateController(afq, _POSTFLOP_GAIN),
        }

    def observe(self, hand: Hand) -> None:
        if hand.hero is not None:
            line = Line.of(lines_in(hand, hand.positions)[hand.hero])
            for name, controller in self._controllers.items():
                controller.add(*STATISTICS[name].measure(line))

    def act(self, spot: Spot) -> Action:
        raises, goes_on, *size_chances = self._chances(spot)[:, combo_index(*spot.hole)].tolist()
        if spot.can_raise and self._random.random() < raises:
            groups, shares = size_groups(spot, self._sizes, size_chances)
            return self._random.choice(self._random.choices(groups, shares)[0]).action(spot)
        return Action.call() if not spot.to_call or self._random.random() < goes_on else Action.fold()

    def policy(self, spot: Spot) -> dict[Action, Range]:
        raises, goes_on, *size_chances = self._chances(spot)
        raises = raises * spot.can_raise
        chances = [
            (Action.call(), (1 - raises) * goes_on),
            (check_or_fold(spot), (1 - raises) * (1 - goes_on)),
        ]
        groups, shares = size_groups(spot, self._sizes, size_chances)
        for group, share in zip(groups, shares, strict=True):
            chances += [(size.action(spot), raises * share / sum(shares) / len(group)) for size in group]
        return as_ranges(spot, chances)

    def _chances(self, spot: Spot) -> Floats:
        """By combination: of raising, of going on otherwise, and of a large, a huge and a small size."""
        phase, state = min(int(spot.street), POSTFLOP), history_of_spot(spot).state_on(spot.street)
        chances = choice_chances(
            state, spot.player, self._shifted_weights(spot, phase), bucket_features()[phase]
        )
        if not spot.can_raise:  # a hand that would have raised does not fold because it may not
            chances[CALLS] = chances[RAISES] + (1 - chances[RAISES]) * chances[CALLS]
        return np.asarray(chances[:, bucketed(spot.board).bucket_of[spot.street]])

    def _shifted_weights(self, spot: Spot, phase: int) -> Floats:
        """Only decisions that can still change a statistic are shifted for it."""
        if phase == POSTFLOP:
            raising, calling = self._controllers["afq"].shift, 0.0
        else:
            done = {move.kind for move in spot.moves if move.player == spot.player}
            raising = 0.0 if Kind.RAISE in done else self._controllers["pfr"].shift
            calling = 0.0 if done & {Kind.CALL, Kind.RAISE} else self._controllers["vpip"].shift
        weights: Floats = self._weights[phase].copy()
        for predictor, shift in (
            (VALUE_THRESHOLD, -raising),
            (BLUFF_LOGIT, raising),
            (VALUE_LOGIT, raising),
            (CALL_THRESHOLD, -calling),
        ):
            weights[predictor * FEATURES + INTERCEPT] += shift
        return weights
