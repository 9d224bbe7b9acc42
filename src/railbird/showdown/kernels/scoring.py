"""From the strengths of several players' hands on many boards to who won what."""

import numpy as np

from railbird.jit import Array, step, summing_step
from railbird.showdown.strength import CATEGORY_SHIFT
from railbird.showdown.tally import CATEGORY, MASS, SHARE, TIE, WIN

POT = 2520
"""Divides evenly among any number of players up to ten."""


@step
def split_pots(strengths: Array, count: int, best: Array, prizes: Array) -> None:
    """For each of `count` boards, the winning strength and each winner's part of `POT`."""
    for lane in range(count):
        best[lane] = 0
        prizes[lane] = 0
    for player in range(len(strengths)):
        for lane in range(count):
            best[lane] = max(best[lane], strengths[player, lane])
    for player in range(len(strengths)):
        for lane in range(count):
            prizes[lane] += np.float32(strengths[player, lane] == best[lane])
    for lane in range(count):
        prizes[lane] = np.float32(POT) / prizes[lane]


@summing_step
def add_outcomes(
    strengths: Array, best: Array, prizes: Array, weights: Array, scale: float, totals: Array
) -> tuple[float, float]:
    """Add one player's boards to a row of a tally, and return the MASS and SHARE added.

    Weights are whole numbers that add up to less than 2**24, so single precision loses nothing.
    """
    zero = np.float32(0)
    mass = wins = ties = zero
    split = 0.0
    for lane in range(len(weights)):
        won = weights[lane] * np.float32(strengths[lane] == best[lane])
        tied = won * np.float32(prizes[lane] < np.float32(POT))
        mass += weights[lane]
        wins += won - tied
        ties += tied
        split += np.float64(tied * prizes[lane])
    share = scale * (wins + split / POT)
    added = scale * np.float64(mass)
    totals[MASS] += added
    totals[SHARE] += share
    totals[WIN] += scale * wins
    totals[TIE] += scale * ties

    # Three categories a pass, so that the sums stay in registers.
    for category in (1, 4, 7):
        first = second = third = zero
        for lane in range(len(weights)):
            made, weight = np.int32(strengths[lane] >> CATEGORY_SHIFT), weights[lane]
            first += weight if made == np.int32(category) else zero
            second += weight if made == np.int32(category + 1) else zero
            third += weight if made == np.int32(category + 2) else zero
        totals[CATEGORY + category] += scale * first
        totals[CATEGORY + category + 1] += scale * second
        totals[CATEGORY + category + 2] += scale * third
        mass -= first + second + third
    totals[CATEGORY] += scale * mass
    return float(added), float(share)
