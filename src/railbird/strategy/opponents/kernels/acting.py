"""What a player with known habits does with known cards."""

import numpy as np

from railbird.jit import Array, kernel
from railbird.strategy.opponents.kernels.context import FEATURES, describe
from railbird.strategy.opponents.kernels.habits import SLIP, SMALL, TERMS, answer
from railbird.strategy.opponents.kernels.kinds import KINDS


@kernel
def chances_of_yes(states: Array, player: int, habits: Array, traits: Array) -> Array:
    """By question and kind of hand. The allowance for slips is left out."""
    state, chances = states[0], np.empty((SMALL + 1, KINDS))
    features, yes, slopes = np.empty(FEATURES), np.empty(KINDS), np.empty((TERMS, KINDS))
    describe(state, player, features)
    for question in range(len(chances)):
        answer(habits, question, features, min(state["raises"], 1), traits, yes, slopes)
        for kind in range(KINDS):
            chances[question, kind] = (yes[kind] - SLIP) / (1 - 2 * SLIP)
    return chances
