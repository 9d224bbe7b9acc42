"""A clone at the table."""

import random
from collections.abc import Sequence

import numpy as np

from railbird.cards.combos import Floats, combo_index
from railbird.cards.range import Range
from railbird.strategy.opponents.hands import read, traits
from railbird.strategy.opponents.kernels.acting import chances_of_yes
from railbird.strategy.opponents.kernels.context import FEATURES
from railbird.strategy.opponents.kernels.habits import BLUFF, CALL_LINE, CALLS, PRESS, RAISES, VALUE
from railbird.strategy.opponents.states import betting_of_spot
from railbird.strategy.players.clones.sizes import Sizes, size_groups
from railbird.table.moves import Kind
from railbird.table.policy import as_ranges
from railbird.table.record import Hand
from railbird.table.spot import Action, Spot, check_or_fold
from railbird.tracker.lines import Line, lines_in
from railbird.tracker.statistics import STATISTICS

_PREFLOP_GAIN, _POSTFLOP_GAIN = 0.08, 0.15
"""The shift for each action that is owed. There are fewer chances after the flop, so each counts for more."""
_SETTLING = 0.06
"""With a rate that moves by about a quarter for a shift of 1, this settles without swinging."""
_MOST_SHIFT = 6.0


class Steering:
    """A shift of thresholds that holds one statistic at its target: a proportional-integral controller."""

    def __init__(self, target: float, gain: float) -> None:
        self._target, self._gain = target, gain
        self._owed = self._lasting = 0.0

    @property
    def shift(self) -> float:
        return self._owed + self._lasting

    def add(self, count: int, chances: int) -> None:
        self._owed = _bounded(self._owed + self._gain * (self._target * chances - count))
        self._lasting = _bounded(self._lasting + _SETTLING * self._gain * chances * self._owed)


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
        self._habits, self._sizes, self._random = np.array(weights), sizes, random.Random(seed)
        self._steering = {
            "vpip": Steering(vpip, _PREFLOP_GAIN),
            "pfr": Steering(pfr, _PREFLOP_GAIN),
            "afq": Steering(afq, _POSTFLOP_GAIN),
        }

    def observe(self, hand: Hand) -> None:
        if hand.hero is not None:
            line = Line.of(lines_in(hand, hand.positions)[hand.hero])
            for name, steering in self._steering.items():
                steering.add(*STATISTICS[name].measure(line))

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
        phase, state = min(int(spot.street), 1), betting_of_spot(spot).state_on(spot.street)
        chances = chances_of_yes(state, spot.player, self._steered(spot, phase), traits()[phase])
        if not spot.can_raise:  # a hand that would have raised does not fold because it may not
            chances[CALLS] = chances[RAISES] + (1 - chances[RAISES]) * chances[CALLS]
        return np.asarray(chances[:, read(spot.board).kinds[spot.street]])

    def _steered(self, spot: Spot, phase: int) -> Floats:
        """Only decisions that can still change a statistic are shifted for it."""
        if phase:
            raising, calling = self._steering["afq"].shift, 0.0
        else:
            done = {move.kind for move in spot.moves if move.player == spot.player}
            raising = 0.0 if Kind.RAISE in done else self._steering["pfr"].shift
            calling = 0.0 if done & {Kind.CALL, Kind.RAISE} else self._steering["vpip"].shift
        habits: Floats = self._habits[phase].copy()
        # A line's first feature is the constant one.
        for line, shift in ((VALUE, -raising), (BLUFF, raising), (PRESS, raising), (CALL_LINE, -calling)):
            habits[line * FEATURES] += shift
        return habits
