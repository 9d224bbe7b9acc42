"""A rough equity in a fraction of a millisecond, for strategies that ask at every turn."""

from functools import lru_cache

import numpy as np

from railbird.showdown.kernels.shuffle import new_state
from railbird.showdown.kernels.trials import play_trials
from railbird.showdown.sampled.sampling import deck_layout
from railbird.showdown.tally import COLUMNS, COMBO_COLUMNS, SHARE, SUM

TRIALS = 2048
"""The standard error is at most 0.011."""

_STATE = new_state(0, 0)
_NO_DEALS, _NO_WEIGHTS, _NOT_SHOWN = np.empty((0, 0), np.uint16), np.empty(0), np.empty((0, 0), np.uint8)


@lru_cache(maxsize=1 << 12)
def equity_against_random(hole: int, board: int, opponents: int) -> float:
    """For sets of cards as bits. The same question always gets the same answer."""
    players = opponents + 1
    totals, by_combo = np.zeros((3, players, COLUMNS)), np.zeros((3, players, 0, COMBO_COLUMNS))
    table = (np.array([hole]), board, *deck_layout(hole | board))
    play_trials(_STATE.copy(), TRIALS, _NO_DEALS, _NO_WEIGHTS, 1, *table, totals, by_combo, _NOT_SHOWN)
    return float(totals[SUM, -1, SHARE]) / TRIALS
