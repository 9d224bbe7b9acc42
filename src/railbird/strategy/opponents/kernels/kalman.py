"""An extended Kalman filter that learns a player's weights from one binary choice at a time.

The belief is a normal distribution with the mean w, which is the weights, and the covariance P. Let p be the
chance of the choice, averaged over the hands that the player may hold. The score g is the gradient of the
log-likelihood of what they did, averaged over the hands that they may have held given the rest of the hand.
With h = gradient(p) / sqrt(p * (1 - p)), the Fisher information of the choice is h h'. One step is:

    P <- P - (P h)(P h)' / (1 + h' P h)
    w <- w + P g

The step in w is cut to at most 1.5 standard deviations. Because the likelihood is averaged over the hidden
cards, hands that are never shown teach too, and those that are shown bring no bias. Before each decision the
filter forgets at a rate r, by moving P towards the prior's covariance: P <- (1 - r) P + r P0.

See Fahrmeir, "Posterior mode estimation by extended Kalman filtering for multivariate dynamic generalized linear
models", Journal of the American Statistical Association 87 (1992). The averaging over hidden cards and the
forgetting are additions to that filter.
"""

import math

from railbird.jit import Array, Scalar, step, summing_step
from railbird.strategy.opponents.kernels.buckets import BUCKETS
from railbird.strategy.opponents.kernels.choices import CALL_STEEPNESS, TERMS, VALUE_STEEPNESS, WEIGHTS

RESIDUAL_SUM, RESIDUAL_VARIANCE = range(2)

_LONGEST_STEP = 1.5  # standard deviations
_FLATTEST, _STEEPEST = 0.0, 2.2
_RESIDUAL_DECAY, _CONTROL_LIMIT, _FORGETTING_AT_CHANGE = 0.97, 3.0, 0.15


@summing_step
def _dot(first: Array, second: Array) -> float:
    total = 0.0
    for at in range(len(first)):
        total += first[at] * second[at]
    return total


@step
def score_and_information(
    prior: Array,
    posterior: Array,
    chances: Array,
    jacobian: Array,
    chosen: Scalar,
    score: Array,
    root_information: Array,
) -> None:
    """Fill in g and h, with an entry for each of the choice's terms.

    `prior` and `posterior` are the probabilities of the buckets at the decision and at the end of the hand.
    `posterior` is overwritten.
    """
    chance = _dot(prior, chances)
    for bucket in range(BUCKETS):
        posterior[bucket] /= chances[bucket] if chosen else chances[bucket] - 1
    for term in range(TERMS):
        score[term] = _dot(posterior, jacobian[term])
        root_information[term] = _dot(prior, jacobian[term]) / math.sqrt(chance * (1 - chance))


@step
def update(weights: Array, covariance: Array, score: Array, root_information: Array, gain: Array) -> None:
    """One step of the filter. `gain` is scratch space, and `root_information` is overwritten."""
    for row in range(WEIGHTS):
        gain[row] = _dot(covariance[row], root_information)
    scale = 1 / (1 + _dot(gain, root_information))
    change = root_information
    for row in range(WEIGHTS):
        entries, part = covariance[row], gain[row] * scale
        for column in range(WEIGHTS):
            entries[column] -= part * gain[column]
        change[row] = _dot(entries, score)
    shortened = min(1.0, _LONGEST_STEP / math.sqrt(max(_dot(change, score), 1e-12)))
    for row in range(WEIGHTS):
        weights[row] += shortened * change[row]
    for steepness in (VALUE_STEEPNESS, CALL_STEEPNESS):
        weights[steepness] = min(max(weights[steepness], _FLATTEST), _STEEPEST)


@step
def forget(covariance: Array, prior_variances: Array, rate: float) -> None:
    for row in range(WEIGHTS):
        entries = covariance[row]
        for column in range(WEIGHTS):
            entries[column] *= 1 - rate
        entries[row] += rate * prior_variances[row]


@step
def detect_change(
    residuals: Array, prior: Array, chances: Array, chosen: Scalar, covariance: Array, prior_variances: Array
) -> None:
    """Forget faster when a player's recent choices keep missing the model on one side.

    This is a control chart of the exponentially weighted sum of the residuals, with a limit of three standard
    deviations.
    """
    chance = _dot(prior, chances)
    residuals[RESIDUAL_SUM] = _RESIDUAL_DECAY * residuals[RESIDUAL_SUM] + chosen - chance
    residuals[RESIDUAL_VARIANCE] = _RESIDUAL_DECAY**2 * residuals[RESIDUAL_VARIANCE] + chance * (1 - chance)
    if residuals[RESIDUAL_SUM] ** 2 > _CONTROL_LIMIT**2 * (residuals[RESIDUAL_VARIANCE] + 0.3):
        residuals[RESIDUAL_SUM] /= 2
        forget(covariance, prior_variances, _FORGETTING_AT_CHANGE)
