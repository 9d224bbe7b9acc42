"""What is assumed of a stranger, and how firmly."""

from functools import cache
from pathlib import Path

import numpy as np

from railbird.cards.combos import Floats
from railbird.strategy.opponents.kernels.context import (
    FEATURES,
    POSTFLOP_FEATURES,
    PREFLOP_FEATURES,
    SITUATIONS,
)
from railbird.strategy.opponents.kernels.habits import LINES, SHAPES

PRIOR_FILE = Path(__file__).with_name("prior.tsv")
PHASES = ("preflop", "postflop")
HABIT_NAMES = tuple(
    (*(f"{line}.{feature}" for line in LINES for feature in features), *SHAPES)
    for features in (PREFLOP_FEATURES, POSTFLOP_FEATURES)
)
USUAL_SIZES = np.log([[0.7, 0.95], [0.6, 0.8]])
"""In pots: an opening raise and a re-raise, then a bet and a raise."""

# How much players differ: in a line as a whole, in each kind of spot, and in each detail.
_LINE_SPREADS = {
    "value": (0.5, 0.35, 0.15),
    "bluff": (1.2, 0.9, 0.5),
    "press": (1.2, 0.9, 0.5),
    "call": (0.4, 0.3, 0.15),
}
_SHAPE_SPREADS = (0.3, 0.15, 0.6, 0.5, 0.3, 0.15, *(2.0, 2.0, 0.5, 0.5) * 3)


@cache
def prior_habits() -> Floats:
    rows = (line.split("\t") for line in PRIOR_FILE.read_text("ascii").splitlines()[1:])
    values = {(phase, name): float(value) for phase, name, value in rows}
    return np.array(
        [[values[phase, name] for name in names] for phase, names in zip(PHASES, HABIT_NAMES, strict=True)]
    )


@cache
def prior_doubts() -> Floats:
    """The variance of each habit among players."""
    counts = (1, SITUATIONS - 1, FEATURES - SITUATIONS)
    spreads = np.concatenate([*(np.repeat(_LINE_SPREADS[line], counts) for line in LINES), _SHAPE_SPREADS])
    return np.tile(spreads**2, (len(PHASES), 1))
