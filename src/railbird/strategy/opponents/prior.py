"""The prior over a stranger's weights: independent normal distributions, whose means are in prior.tsv."""

from functools import cache
from pathlib import Path

import numpy as np

from railbird.cards.combos import Floats
from railbird.strategy.opponents.kernels.choices import PREDICTORS, SINGLE_WEIGHTS
from railbird.strategy.opponents.kernels.features import FEATURES, SITUATIONS, Postflop, Preflop

PRIOR_FILE = Path(__file__).with_name("prior.tsv")
PHASES = ("preflop", "postflop")
WEIGHT_NAMES = tuple(
    (*(f"{name}.{feature.lower()}" for name in PREDICTORS for feature in features), *SINGLE_WEIGHTS)
    for features in (Preflop._fields, Postflop._fields)
)
USUAL_SIZES = np.log([[0.7, 0.95], [0.6, 0.8]])
"""In pots: an opening raise and a re-raise, then a bet and a raise."""

# Standard deviations among players: of a predictor's intercept, of each type of spot, and of each detail.
_PREDICTOR_DEVIATIONS = {
    "value_threshold": (0.5, 0.35, 0.15),
    "bluff_logit": (1.2, 0.9, 0.5),
    "value_logit": (1.2, 0.9, 0.5),
    "call_threshold": (0.4, 0.3, 0.15),
}
_SINGLE_DEVIATIONS = (0.3, 0.15, 0.6, 0.5, 0.3, 0.15, *(2.0, 2.0, 0.5, 0.5) * 3)


@cache
def prior_weights() -> Floats:
    rows = (line.split("\t") for line in PRIOR_FILE.read_text("ascii").splitlines()[1:])
    values = {(phase, name): float(value) for phase, name, value in rows}
    return np.array(
        [[values[phase, name] for name in names] for phase, names in zip(PHASES, WEIGHT_NAMES, strict=True)]
    )


@cache
def prior_variances() -> Floats:
    """The variance of each weight among players."""
    counts = (1, SITUATIONS - 1, FEATURES - SITUATIONS)
    linear = (np.repeat(_PREDICTOR_DEVIATIONS[name], counts) for name in PREDICTORS)
    return np.tile(np.concatenate([*linear, _SINGLE_DEVIATIONS]) ** 2, (len(PHASES), 1))
