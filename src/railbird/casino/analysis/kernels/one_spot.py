"""Every way that one hand and flop can end, dealt out."""

import numpy as np

from railbird.casino.analysis.kernels.columns import DEALER_HANDS, LOSS, NO_QUALIFY, TIE, WIN
from railbird.jit import Array, Scalar, kernel
from railbird.showdown.kernels.evaluator import evaluate_masks
from railbird.showdown.strength import CATEGORY_SHIFT


@kernel
def count_showdowns(
    hole: Scalar, flop: Scalar, pairs: Array, runouts: Array, copies: Array, qualifying: Scalar, out: Array
) -> None:
    """`pairs` are all two cards still unseen, and `runouts[i]` stands for `copies[i]` turns and rivers."""
    ours, theirs = np.empty(len(runouts), np.int32), np.empty(len(pairs), np.int32)
    evaluate_masks(runouts, hole | flop, np.int64(7), np.bool_(True), ours)
    for index in range(len(runouts)):
        runout, strength = runouts[index], ours[index]
        evaluate_masks(pairs, flop | runout, np.int64(7), np.bool_(True), theirs)
        qualified = higher = level = 0
        for hand in range(len(pairs)):
            counts = (pairs[hand] & runout == 0) & (theirs[hand] >= qualifying)
            qualified += counts
            higher += counts & (theirs[hand] > strength)
            level += counts & (theirs[hand] == strength)
        category = strength >> CATEGORY_SHIFT
        out[NO_QUALIFY + category] += copies[index] * (DEALER_HANDS - qualified)
        out[WIN + category] += copies[index] * (qualified - higher - level)
        out[TIE] += copies[index] * level
        out[LOSS] += copies[index] * higher
