"""What a player with known weights does with known cards."""

import numpy as np

from railbird.jit import Array, kernel
from railbird.strategy.opponents.kernels.buckets import BUCKETS
from railbird.strategy.opponents.kernels.choices import CHOICES, TERMS, TREMBLE, fill_chances
from railbird.strategy.opponents.kernels.features import FEATURES, fill_features


@kernel
def choice_chances(states: Array, player: int, weights: Array, buckets: Array) -> Array:
    """The chance of each choice with each bucket of hands, for a player who never trembles."""
    state, exact = states[0], np.empty((CHOICES, BUCKETS))
    features, chances, jacobian = np.empty(FEATURES), np.empty(BUCKETS), np.empty((TERMS, BUCKETS))
    fill_features(state, player, features)
    for choice in range(CHOICES):
        fill_chances(weights, choice, features, min(state["raises"], 1), buckets, chances, jacobian)
        for bucket in range(BUCKETS):
            exact[choice, bucket] = (chances[bucket] - TREMBLE) / (1 - 2 * TREMBLE)
    return exact
