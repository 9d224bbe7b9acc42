"""A sequential logit model of how a player acts with each bucket of hands.

A decision is a sequence of binary choices. First the player raises (or bets) or does not. If not, they call or
fold. If they raise, the size is large or not; then a large size is huge or not, and any other is small or not.
For a hand of strength s and potential d, with f(x) = 1 / (1 + exp(-x)):

    strong   = f(exp(value_steepness) * (s + value_potential * d - value_threshold))
    bluff    = f(bluff_logit + bluff_potential * d + bluff_strength * min(s, 2))
    P(raise) = strong * f(value_logit) + (1 - strong) * bluff
    P(call)  = f(exp(call_steepness) * (s + call_potential * d - call_threshold))
    P(large) = f(large_bet + large_bet_strength * (min(s, 4.5) - 2))

Huge and small sizes have the same form as large ones, and a raise over an earlier bet has weights of its own.
The two thresholds and the two logits are linear predictors: each is the dot product of some of the player's
weights with the features of the situation. Every other name is a single weight. A player has one vector of
weights for before the flop and one for after it.

The sequence of choices follows Tutz, "Sequential models in categorical regression", Computational Statistics &
Data Analysis 11 (1991). The formulas for the choices are Railbird's own.
"""

import math

from railbird.jit import Array, Scalar, step, summing_step
from railbird.strategy.opponents.kernels.buckets import BUCKETS, POTENTIAL, STRENGTH
from railbird.strategy.opponents.kernels.features import FEATURES

CHOICES = 5
RAISES, CALLS, LARGE, HUGE, SMALL = range(CHOICES)
LARGE_BET, HUGE_BET, SMALL_BET = 0.85, 1.6, 0.45
"""The bounds between the sizes, in pots."""

# A vector of weights has one for each feature of each predictor, and then the single weights.
PREDICTORS = ("value_threshold", "bluff_logit", "value_logit", "call_threshold")
VALUE_THRESHOLD, BLUFF_LOGIT, VALUE_LOGIT, CALL_THRESHOLD = range(len(PREDICTORS))
_SIZE_WEIGHTS = ("bet", "raise", "bet_strength", "raise_strength")
_TO_STRENGTH = _SIZE_WEIGHTS.index("bet_strength")
SINGLE_WEIGHTS = (
    *("value_steepness", "value_potential", "bluff_potential", "bluff_strength"),
    *("call_steepness", "call_potential"),
    *(f"{size}_{weight}" for size in ("large", "huge", "small") for weight in _SIZE_WEIGHTS),
)
_LINEAR = len(PREDICTORS) * FEATURES
WEIGHTS = _LINEAR + len(SINGLE_WEIGHTS)
VALUE_STEEPNESS, VALUE_POTENTIAL, BLUFF_POTENTIAL, BLUFF_STRENGTH, CALL_STEEPNESS, CALL_POTENTIAL, _SIZES = (
    range(_LINEAR, _LINEAR + 7)
)

TERMS = 7
"""The most predictors and single weights that one choice depends on. A Jacobian has a row for each."""
_BY_THRESHOLD, _BY_STEEPNESS, _BY_POTENTIAL = range(3)
"""The terms of a raise and of a call. A raise has the next four too."""
_BY_VALUE_LOGIT, _BY_BLUFF_LOGIT, _BY_BLUFF_POTENTIAL, _BY_BLUFF_STRENGTH = range(3, TERMS)
_BY_INTERCEPT, _BY_STRENGTH = range(2)
"""The terms of a size."""

TREMBLE = 0.002
"""Every player takes each side of each choice at least this often, so that no hand is ever ruled out."""
BLUFFS_FADE = 2.0
"""The strength from which a hand's chance to be a bluff no longer depends on it."""


@summing_step
def predictor(weights: Array, which: Scalar, features: Array) -> float:
    total = 0.0
    for at in range(FEATURES):
        total += weights[which * FEATURES + at] * features[at]
    return total


@step
def logistic(x: float) -> float:
    return 1 / (1 + math.exp(-x))


@step
def fill_chances(
    weights: Array,
    choice: Scalar,
    features: Array,
    raised: Scalar,
    buckets: Array,
    chances: Array,
    jacobian: Array,
) -> None:
    """For each bucket, the chance that the player makes the choice, and its derivative by each term.

    `buckets` holds their strengths and potentials. `raised` is 1 after a bet or raise on this street, or else 0.
    """
    jacobian[:] = 0
    if choice == RAISES:
        threshold = predictor(weights, VALUE_THRESHOLD, features)
        bluff_logit = predictor(weights, BLUFF_LOGIT, features)
        value_rate = logistic(predictor(weights, VALUE_LOGIT, features))
        steepness = math.exp(weights[VALUE_STEEPNESS])
        for bucket in range(BUCKETS):
            strength, potential = buckets[STRENGTH, bucket], buckets[POTENTIAL, bucket]
            margin = steepness * (strength + weights[VALUE_POTENTIAL] * potential - threshold)
            faded = min(strength, BLUFFS_FADE)
            strong = logistic(margin)
            bluff_rate = logistic(
                bluff_logit + weights[BLUFF_POTENTIAL] * potential + weights[BLUFF_STRENGTH] * faded
            )
            chances[bucket] = bluff_rate + (value_rate - bluff_rate) * strong
            by_margin = (value_rate - bluff_rate) * strong * (1 - strong)
            by_bluff = (1 - strong) * bluff_rate * (1 - bluff_rate)
            jacobian[_BY_THRESHOLD, bucket] = -steepness * by_margin
            jacobian[_BY_STEEPNESS, bucket] = margin * by_margin
            jacobian[_BY_POTENTIAL, bucket] = steepness * potential * by_margin
            jacobian[_BY_VALUE_LOGIT, bucket] = strong * value_rate * (1 - value_rate)
            jacobian[_BY_BLUFF_LOGIT, bucket] = by_bluff
            jacobian[_BY_BLUFF_POTENTIAL, bucket] = potential * by_bluff
            jacobian[_BY_BLUFF_STRENGTH, bucket] = faded * by_bluff
    elif choice == CALLS:
        threshold, steepness = predictor(weights, CALL_THRESHOLD, features), math.exp(weights[CALL_STEEPNESS])
        for bucket in range(BUCKETS):
            potential = buckets[POTENTIAL, bucket]
            margin = steepness * (buckets[STRENGTH, bucket] + weights[CALL_POTENTIAL] * potential - threshold)
            chances[bucket] = logistic(margin)
            by_margin = chances[bucket] * (1 - chances[bucket])
            jacobian[_BY_THRESHOLD, bucket] = -steepness * by_margin
            jacobian[_BY_STEEPNESS, bucket] = margin * by_margin
            jacobian[_BY_POTENTIAL, bucket] = steepness * potential * by_margin
    else:
        intercept = _SIZES + len(_SIZE_WEIGHTS) * (choice - LARGE) + raised
        for bucket in range(BUCKETS):
            strength = min(buckets[STRENGTH, bucket], 4.5) - 2
            chances[bucket] = logistic(weights[intercept] + weights[intercept + _TO_STRENGTH] * strength)
            jacobian[_BY_INTERCEPT, bucket] = chances[bucket] * (1 - chances[bucket])
            jacobian[_BY_STRENGTH, bucket] = strength * jacobian[_BY_INTERCEPT, bucket]
    for bucket in range(BUCKETS):
        chances[bucket] = TREMBLE + (1 - 2 * TREMBLE) * chances[bucket]


@step
def chain_rule(choice: Scalar, features: Array, raised: Scalar, by_term: Array, gradient: Array) -> None:
    """Turn the derivatives by a choice's terms into a gradient over all the weights."""
    gradient[:] = 0
    if choice == RAISES:
        for at in range(FEATURES):
            gradient[VALUE_THRESHOLD * FEATURES + at] = by_term[_BY_THRESHOLD] * features[at]
            gradient[BLUFF_LOGIT * FEATURES + at] = by_term[_BY_BLUFF_LOGIT] * features[at]
            gradient[VALUE_LOGIT * FEATURES + at] = by_term[_BY_VALUE_LOGIT] * features[at]
        gradient[VALUE_STEEPNESS] = by_term[_BY_STEEPNESS]
        gradient[VALUE_POTENTIAL] = by_term[_BY_POTENTIAL]
        gradient[BLUFF_POTENTIAL] = by_term[_BY_BLUFF_POTENTIAL]
        gradient[BLUFF_STRENGTH] = by_term[_BY_BLUFF_STRENGTH]
    elif choice == CALLS:
        for at in range(FEATURES):
            gradient[CALL_THRESHOLD * FEATURES + at] = by_term[_BY_THRESHOLD] * features[at]
        gradient[CALL_STEEPNESS] = by_term[_BY_STEEPNESS]
        gradient[CALL_POTENTIAL] = by_term[_BY_POTENTIAL]
    else:
        intercept = _SIZES + len(_SIZE_WEIGHTS) * (choice - LARGE) + raised
        gradient[intercept] = by_term[_BY_INTERCEPT]
        gradient[intercept + _TO_STRENGTH] = by_term[_BY_STRENGTH]
