"""Moving a belief about a player's habits, by one answer at a time.

The belief is a normal distribution: `habits` and their covariance, `doubt`. The step is a Kalman filter's, on
the likelihood of the action averaged over the cards that the player may have held. So hands that are never
shown teach too, and those that are shown bring no bias.
"""

import math

from railbird.jit import Array, Scalar, step, summing_step
from railbird.strategy.opponents.kernels.habits import CALL_SHARPNESS, HABITS, TERMS, VALUE_SHARPNESS
from railbird.strategy.opponents.kernels.kinds import KINDS

MISS, EXPECTED_MISS = range(2)

_LONGEST_STEP = 1.5  # standard deviations
_BLUNTEST, _SHARPEST = 0.0, 2.2
_MEMORY, _ALARM, _REOPENED = 0.97, 3.0, 0.15


@summing_step
def _dot(first: Array, second: Array) -> float:
    total = 0.0
    for at in range(len(first)):
        total += first[at] * second[at]
    return total


@step
def weigh_evidence(
    before: Array, after: Array, yes: Array, slopes: Array, said_yes: Scalar, score: Array, news: Array
) -> None:
    """The slope of the log-likelihood, and the root of the information, along an answer's terms.

    `before` and `after` are the chances of each kind of hand, at the decision and with hindsight.
    `after` is used up.
    """
    chance = _dot(before, yes)
    for kind in range(KINDS):
        after[kind] /= yes[kind] if said_yes else yes[kind] - 1
    for term in range(TERMS):
        score[term] = _dot(after, slopes[term])
        news[term] = _dot(before, slopes[term]) / math.sqrt(chance * (1 - chance))


@step
def update(habits: Array, doubt: Array, score: Array, news: Array, gain: Array) -> None:
    for row in range(HABITS):
        gain[row] = _dot(doubt[row], news)
    scale = 1 / (1 + _dot(gain, news))
    for row in range(HABITS):
        entries, part = doubt[row], gain[row] * scale
        for column in range(HABITS):
            entries[column] -= part * gain[column]
        news[row] = _dot(entries, score)
    shortened = min(1.0, _LONGEST_STEP / math.sqrt(max(_dot(news, score), 1e-12)))
    for row in range(HABITS):
        habits[row] += shortened * news[row]
    for sharpness in (VALUE_SHARPNESS, CALL_SHARPNESS):
        habits[sharpness] = min(max(habits[sharpness], _BLUNTEST), _SHARPEST)


@step
def forget(doubt: Array, first_doubt: Array, share: float) -> None:
    for row in range(HABITS):
        entries = doubt[row]
        for column in range(HABITS):
            entries[column] *= 1 - share
        entries[row] += share * first_doubt[row]


@step
def watch_for_change(
    misses: Array, before: Array, yes: Array, said_yes: Scalar, doubt: Array, first_doubt: Array
) -> None:
    """If recent answers keep missing on one side, the player has changed: bring some doubt back."""
    chance = _dot(before, yes)
    misses[MISS] = _MEMORY * misses[MISS] + said_yes - chance
    misses[EXPECTED_MISS] = _MEMORY**2 * misses[EXPECTED_MISS] + chance * (1 - chance)
    if misses[MISS] ** 2 > _ALARM**2 * (misses[EXPECTED_MISS] + 0.3):
        misses[MISS] /= 2
        forget(doubt, first_doubt, _REOPENED)
