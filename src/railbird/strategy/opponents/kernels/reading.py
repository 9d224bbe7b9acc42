"""Hand reading by Bayes' rule: one player's range narrows with each of their moves.

A combination's reach is the probability that the player would have made all their moves so far with it. Each
choice multiplies it by the chance of that choice with the combination's bucket. Divided by their sum, the reaches
are the posterior over the player's cards. Once the hand is over, the same pass can update the player's weights.
"""

import math

import numpy as np

from railbird.cards.combos import COMBOS
from railbird.jit import Array, Record, Scalar, kernel, step
from railbird.strategy.opponents.kernels import choices, kalman
from railbird.strategy.opponents.kernels.buckets import BUCKETS
from railbird.strategy.opponents.kernels.choices import CHOICES, TERMS, WEIGHTS
from railbird.strategy.opponents.kernels.features import FEATURES, fill_features
from railbird.strategy.opponents.kernels.state import (
    AMOUNT,
    CALL,
    EPSILON,
    FIXED_LIMIT,
    FOLD,
    KIND,
    PLAYER,
    POSTFLOP,
    PREFLOP,
    RAISE,
    STATE,
    STREET,
    cost_of_call,
    may_raise,
    next_street,
    play,
)

BELIEF = np.dtype(
    [
        ("weights", np.float64, (2, WEIGHTS)),
        ("sizes", np.float64, (2, 2)),  # the mean logarithm of a first bet and of a raise, in pots
        ("sizes_seen", np.float64, (2, 2)),
        ("residuals", np.float64, (2, 2, 2)),  # of raising and of calling, for `kalman.detect_change`
    ]
)
"""All but the covariance. Each field has an entry for before the flop and one for after."""

_NO_CHOICE = -1
_SHOVING_STACK = 25
_SIZES_REMEMBERED, _SIZES_ASSUMED = 30, 3
# The rows of `read_hand`'s scratch space, by bucket and by term or weight.
_PRIOR, _POSTERIOR, _POSTERIOR_COPY = range(3)
_SCORE, _ROOT_INFORMATION, _GAIN = range(3)


@step
def _fill_choices(state: Record, player: Scalar, kind: Scalar, amount: float, chosen: Array) -> float:
    """Set the outcome of each choice that a move involves. Returns a raise's size, in pots."""
    call, size = cost_of_call(state, player), 0.0
    chosen[:] = _NO_CHOICE
    if kind == RAISE or may_raise(state, player):
        chosen[choices.RAISES] = kind == RAISE
    if kind != RAISE and call > EPSILON:
        chosen[choices.CALLS] = kind == CALL
    if kind == RAISE and state["structure"] != FIXED_LIMIT:
        size = (amount - call) / (state["pot"] + call)
        short = size < choices.HUGE_BET or (state["street"] == PREFLOP and amount <= _SHOVING_STACK)
        if short and state["stacks"][player] - amount < EPSILON:
            return 0.0  # the stack chose it, not the player
        chosen[choices.LARGE] = size >= choices.LARGE_BET
        if size >= choices.LARGE_BET:
            chosen[choices.HUGE] = size >= choices.HUGE_BET
        else:
            chosen[choices.SMALL] = size < choices.SMALL_BET
    return size


@step
def _by_bucket(reach: Array, bucket_of: Array, out: Array) -> None:
    out[:] = 0
    total = 0.0
    for combo in range(COMBOS):
        out[bucket_of[combo]] += reach[combo]
        total += reach[combo]
    for bucket in range(BUCKETS):
        out[bucket] /= total


@kernel
def read_hand(
    start: Array,
    moves: Array,
    bucket_of: Array,
    buckets: Array,
    player: int,
    beliefs: Array,
    reach: Array,
    final_reach: Array,
    covariances: Array,
    prior_variances: Array,
    forgetting: float,
) -> None:
    """Multiply `reach` by the chance of each of a player's moves.

    Given `final_reach`, which is their range at the end of the hand, also update the belief and `covariances`.
    `forgetting` is the share of what is known that is given up at each decision.
    """
    states, belief = np.empty(1, STATE), beliefs[0]
    states[0] = start[0]
    state, chosen = states[0], np.empty(CHOICES, np.int64)
    features, chances, jacobian = np.empty(FEATURES), np.empty(BUCKETS), np.empty((TERMS, BUCKETS))
    by_bucket, by_term, by_weight = np.empty((3, BUCKETS)), np.empty((2, TERMS)), np.empty((3, WEIGHTS))
    prior, posterior, posterior_copy = by_bucket[_PRIOR], by_bucket[_POSTERIOR], by_bucket[_POSTERIOR_COPY]
    term_score, term_information = by_term[_SCORE], by_term[_ROOT_INFORMATION]
    score, root_information, gain = by_weight[_SCORE], by_weight[_ROOT_INFORMATION], by_weight[_GAIN]
    for move in range(len(moves)):
        who, kind, amount = int(moves[move, PLAYER]), int(moves[move, KIND]), moves[move, AMOUNT]
        while state["street"] < moves[move, STREET]:
            next_street(state)
        if who == player and kind >= FOLD:
            phase, raised = min(state["street"], POSTFLOP), min(state["raises"], 1)
            weights, on_street = belief["weights"][phase], bucket_of[state["street"]]
            size = _fill_choices(state, who, kind, amount, chosen)
            fill_features(state, who, features)
            if len(final_reach):
                _by_bucket(final_reach, on_street, posterior)
                kalman.forget(covariances[phase], prior_variances[phase], forgetting)
                if size > 0:
                    seen = min(belief["sizes_seen"][phase, raised] + 1, _SIZES_REMEMBERED)
                    belief["sizes_seen"][phase, raised] = seen
                    usual = belief["sizes"][phase, raised]
                    belief["sizes"][phase, raised] += (math.log(size) - usual) / (seen + _SIZES_ASSUMED)
            for choice in range(CHOICES):
                outcome = chosen[choice]
                if outcome == _NO_CHOICE:
                    continue
                choices.fill_chances(weights, choice, features, raised, buckets[phase], chances, jacobian)
                if len(final_reach):
                    _by_bucket(reach, on_street, prior)
                    if choice <= choices.CALLS and forgetting > 0:
                        residuals = belief["residuals"][phase, choice]
                        kalman.detect_change(
                            residuals, prior, chances, outcome, covariances[phase], prior_variances[phase]
                        )
                    # Known cards tell more than an action alone does.
                    informed = posterior if posterior.max() > 1 - EPSILON else prior
                    for bucket in range(BUCKETS):
                        posterior_copy[bucket] = posterior[bucket]
                    kalman.score_and_information(
                        informed, posterior_copy, chances, jacobian, outcome, term_score, term_information
                    )
                    choices.chain_rule(choice, features, raised, term_score, score)
                    choices.chain_rule(choice, features, raised, term_information, root_information)
                    kalman.update(weights, covariances[phase], score, root_information, gain)
                for combo in range(COMBOS):
                    chance = chances[on_street[combo]]
                    reach[combo] *= chance if outcome else 1 - chance
        play(state, who, kind, amount)


@kernel
def advance(states: Array, moves: Array, street: int) -> None:
    """Play the moves, and go on to `street`."""
    state = states[0]
    for move in range(len(moves)):
        while state["street"] < moves[move, STREET]:
            next_street(state)
        play(state, int(moves[move, PLAYER]), int(moves[move, KIND]), moves[move, AMOUNT])
    while state["street"] < street:
        next_street(state)
