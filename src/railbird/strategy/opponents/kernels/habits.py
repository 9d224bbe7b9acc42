"""How likely a player is to take each action with each kind of hand.

A decision is a chain of yes-or-no questions. First, do they bet or raise? Hands above their VALUE line do
with the chance PRESS, and hands below it with the chance BLUFF. If not, do they call? Hands above their CALL
line do. If they bet, is it large, and then is it huge or is it small? Each of the four capitals is linear in
the features of the situation. A player's habits are those weights and a few more, before the flop and after.
"""

import math

from railbird.jit import Array, Scalar, step, summing_step
from railbird.strategy.opponents.kernels.context import FEATURES
from railbird.strategy.opponents.kernels.kinds import KINDS, PROMISE, STRENGTH

LINES = ("value", "bluff", "press", "call")
VALUE, BLUFF, PRESS, CALL_LINE = range(len(LINES))
_SIZE_TERMS = ("first", "again", "first_strength", "again_strength")
SHAPES = (
    *(
        "value_sharpness",
        "value_promise",
        "bluff_promise",
        "bluff_strength",
        "call_sharpness",
        "call_promise",
    ),
    *(f"{size}_{term}" for size in ("large", "huge", "small") for term in _SIZE_TERMS),
)
_LINEAR = len(LINES) * FEATURES
HABITS = _LINEAR + len(SHAPES)
VALUE_SHARPNESS, VALUE_PROMISE, BLUFF_PROMISE, BLUFF_STRENGTH, CALL_SHARPNESS, CALL_PROMISE, _SIZES = range(
    _LINEAR, _LINEAR + 7
)
RAISES, CALLS, LARGE, HUGE, SMALL = range(5)
"""The questions."""
LARGE_BET, HUGE_BET, SMALL_BET = 0.85, 1.6, 0.45
TERMS = 7
"""The most numbers that one answer depends on."""
SLIP = 0.002
"""Anybody does anything this often, so that no hand is ever ruled out."""
BLUFFS_FADE = 2.0
"""The strength from which a hand's chance to be a bluff no longer depends on it."""


@summing_step
def line(habits: Array, which: Scalar, features: Array) -> float:
    total = 0.0
    for at in range(FEATURES):
        total += habits[which * FEATURES + at] * features[at]
    return total


@step
def logistic(x: float) -> float:
    return 1 / (1 + math.exp(-x))


@step
def answer(
    habits: Array, question: Scalar, features: Array, again: Scalar, traits: Array, yes: Array, slopes: Array
) -> None:
    """For each kind, the chance of a yes, and its slopes along the terms that `spread` knows.

    `again` says that somebody has already bet or raised on this street.
    """
    slopes[:] = 0
    if question == RAISES:
        value, bluff = line(habits, VALUE, features), line(habits, BLUFF, features)
        press, sharpness = logistic(line(habits, PRESS, features)), math.exp(habits[VALUE_SHARPNESS])
        for kind in range(KINDS):
            strength, promise = traits[STRENGTH, kind], traits[PROMISE, kind]
            margin = sharpness * (strength + habits[VALUE_PROMISE] * promise - value)
            faded = min(strength, BLUFFS_FADE)
            strong = logistic(margin)
            bluffing = logistic(bluff + habits[BLUFF_PROMISE] * promise + habits[BLUFF_STRENGTH] * faded)
            yes[kind] = bluffing + (press - bluffing) * strong
            by_margin = (press - bluffing) * strong * (1 - strong)
            by_bluff = (1 - strong) * bluffing * (1 - bluffing)
            slopes[0, kind], slopes[1, kind] = -sharpness * by_margin, by_bluff
            slopes[2, kind] = strong * press * (1 - press)
            slopes[3, kind], slopes[4, kind] = margin * by_margin, sharpness * promise * by_margin
            slopes[5, kind], slopes[6, kind] = promise * by_bluff, faded * by_bluff
    elif question == CALLS:
        needed, sharpness = line(habits, CALL_LINE, features), math.exp(habits[CALL_SHARPNESS])
        for kind in range(KINDS):
            promise = traits[PROMISE, kind]
            margin = sharpness * (traits[STRENGTH, kind] + habits[CALL_PROMISE] * promise - needed)
            yes[kind] = logistic(margin)
            by_margin = yes[kind] * (1 - yes[kind])
            slopes[0, kind], slopes[1, kind] = -sharpness * by_margin, margin * by_margin
            slopes[2, kind] = sharpness * promise * by_margin
    else:
        first = _SIZES + len(_SIZE_TERMS) * (question - LARGE) + again
        for kind in range(KINDS):
            strength = min(traits[STRENGTH, kind], 4.5) - 2
            yes[kind] = logistic(habits[first] + habits[first + 2] * strength)
            slopes[0, kind] = yes[kind] * (1 - yes[kind])
            slopes[1, kind] = strength * slopes[0, kind]
    for kind in range(KINDS):
        yes[kind] = SLIP + (1 - 2 * SLIP) * yes[kind]


@step
def spread(question: Scalar, features: Array, again: Scalar, terms: Array, out: Array) -> None:
    """Turn slopes along an answer's terms into slopes along every habit."""
    out[:] = 0
    if question == RAISES:
        for which in range(PRESS + 1):
            for at in range(FEATURES):
                out[which * FEATURES + at] = terms[which] * features[at]
        for at in range(4):
            out[VALUE_SHARPNESS + at] = terms[3 + at]
    elif question == CALLS:
        for at in range(FEATURES):
            out[CALL_LINE * FEATURES + at] = terms[0] * features[at]
        out[CALL_SHARPNESS], out[CALL_PROMISE] = terms[1], terms[2]
    else:
        first = _SIZES + len(_SIZE_TERMS) * (question - LARGE) + again
        out[first], out[first + 2] = terms[0], terms[1]
