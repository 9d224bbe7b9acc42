"""Rewrites prior.tsv from hands in which everybody's cards are known.

python -m railbird.strategy.advisor.fit HISTORY...

All the players are treated as one. The opponent model's Kalman filter passes over their shuffled hands three times
without forgetting, and each pass starts from the weights that the last one ended with.
"""

import random
import sys
from collections.abc import Iterable

import numpy as np

from railbird.cards.combos import Floats
from railbird.history.stream import read_hands
from railbird.strategy.opponents.kernels.state import PREFLOP
from railbird.strategy.opponents.model import Opponent
from railbird.strategy.opponents.prior import PHASES, PRIOR_FILE, WEIGHT_NAMES
from railbird.strategy.opponents.states import history_of_hand
from railbird.table.record import Hand

# fmt: off
_FIRST_GUESS = (
    {
        "value_threshold.unopened": 1.35, "value_threshold.option": 1.7, "value_threshold.facing_raise": 2.7,
        "value_threshold.facing_3bet": 3.3, "value_threshold.facing_4bet": 3.8,
        "value_threshold.unopened_behind": 0.55, "value_threshold.limpers": 0.3,
        "value_threshold.price": 0.25, "value_threshold.heads_up": -0.4,
        "value_threshold.heads_up_unopened": -0.25, "value_threshold.short": -0.2,
        "bluff_logit.always": -3.5, "bluff_logit.heads_up": 0.5, "bluff_logit.committing": -3,
        "value_logit.always": 2.5,
        "call_threshold.unopened": 2.0, "call_threshold.facing_raise": 2.0, "call_threshold.facing_3bet": 2.4,
        "call_threshold.facing_4bet": 3.0, "call_threshold.price": 0.7,
        "call_threshold.defending_blind": -0.9, "call_threshold.heads_up": -0.3, "call_threshold.short": -0.3,
        "call_threshold.completing": -1.0, "call_threshold.limpers": -0.3,
        "call_threshold.heads_up_unopened": -0.4,
        "value_steepness": 1.3, "call_steepness": 1.3,
        "huge_bet": -3, "huge_raise": -2, "small_bet": -3, "small_raise": -3,
    },
    {
        "value_threshold.always": 1.8, "value_threshold.facing_bet": 1.3, "value_threshold.facing_raise": 2.0,
        "value_threshold.facing_reraise": 0.4, "value_threshold.price": 0.25, "value_threshold.overbet": 0.5,
        "bluff_logit.always": -1.5, "bluff_logit.facing_bet": -1.5, "bluff_logit.facing_raise": -2.5,
        "bluff_logit.committing": -2,
        "value_logit.always": 1.0,
        "call_threshold.always": 0.9, "call_threshold.facing_raise": 0.6,
        "call_threshold.facing_reraise": 0.5, "call_threshold.price": 0.5, "call_threshold.overbet": 0.8,
        "value_steepness": 1.0, "call_steepness": 1.3, "call_potential": 0.8, "bluff_potential": 0.7,
        "huge_bet_strength": 0.3, "large_bet": -1.5, "huge_bet": -1.5, "huge_raise": -1.5,
    },
)
"""Where the hands are silent, as six-handed ones are on heads-up play and short stacks, these stand."""
# fmt: on
_HUGE_OPENS = {"huge_bet": -5.5, "huge_bet_strength": 1.7}
"""Good players never open for many times the pot, so their hands would deny that it means anything."""
_PASSES, _PRIOR_SCALE = 3, 0.25


def first_guess() -> Floats:
    pairs = zip(_FIRST_GUESS, WEIGHT_NAMES, strict=True)
    return np.array([[guess.get(name, 0.0) for name in names] for guess, names in pairs])


def fit(hands: Iterable[Hand]) -> Floats:
    """The weights of all the players together."""
    played, weights = [(hand, history_of_hand(hand)) for hand in hands], first_guess()
    for number in range(_PASSES):
        random.Random(number).shuffle(played)
        everybody = Opponent(_PRIOR_SCALE, 0.0, weights)
        for hand, history in played:
            for seat in range(len(hand.players)):
                everybody.learn(hand, seat, history)
        weights = everybody.learnt_weights
    for name, value in _HUGE_OPENS.items():
        weights[PREFLOP, WEIGHT_NAMES[PREFLOP].index(name)] = value
    return weights


def main(paths: list[str]) -> None:
    weights = fit(hand for path in paths for hand in read_hands(path))
    rows = (
        f"{phase}\t{name}\t{value:z.3f}\n"
        for phase, names, values in zip(PHASES, WEIGHT_NAMES, weights, strict=True)
        for name, value in zip(names, values, strict=True)
    )
    PRIOR_FILE.write_text("phase\tweight\tvalue\n" + "".join(rows), "ascii", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
