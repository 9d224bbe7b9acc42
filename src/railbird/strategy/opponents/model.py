"""What is believed about one player, and the range that follows from it.

A Kalman filter (`kernels/kalman.py`) learns the player's weights, starting from the prior's. The advisor uses
them with shrinkage towards the prior, which it chooses by Bayesian model averaging. Three models take the
fractions t = 0, 0.4 and 1 of the way from the prior to the learnt weights. Each is scored by its log-likelihood
L on every hand, before the filter learns from that hand. Then:

    fraction = sum(t * exp(L)) / sum(exp(L)) * (1 + divergence) / 2
    weights  = prior + fraction * (learnt - prior)

Here divergence = G^4 / (G^4 + 0.07^4), where G is the mean log-likelihood that the learnt weights have recently
gained over the prior's for each decision, or 0 if they have lost. G estimates a Kullback-Leibler divergence.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Card
from railbird.cards.combos import COMBOS, Floats, combo_index
from railbird.strategy.opponents.hands import bucket_features, bucketed, not_holding
from railbird.strategy.opponents.kernels.reading import BELIEF, read_hand
from railbird.strategy.opponents.prior import USUAL_SIZES, prior_variances, prior_weights
from railbird.strategy.opponents.states import ActionHistory, history_of_hand
from railbird.table.moves import BOARD_SIZES, POSTS
from railbird.table.record import Hand

FORGETTING = 1e-4

_FRACTIONS = np.array([0, 0.4, 1])
_PRIOR, _LEARNT = 0, len(_FRACTIONS) - 1
_FURTHEST_BEHIND = 8.0
"""In log-likelihood, so that any of the three models can catch up when a player changes."""
_DIVERGENT_GAIN = 0.07
"""What learning gains in log-likelihood for each decision: about 0.04 on professionals, and over 0.1 on the field."""
_FEWEST_DECISIONS, _MOST_DECISIONS = 30, 600
"""How many decisions the mean of that gain is taken over."""
_SHORT_STACK = 15  # big blinds
_NOT_LEARNING = (np.empty(0), np.empty((0, 0, 0)), np.empty((0, 0)), 0.0)


class Opponent:
    """One player.

    `prior_scale` multiplies the prior's standard deviations, and so sets how far evidence moves the weights.
    `forgetting` sets how soon the evidence fades.
    """

    def __init__(
        self, prior_scale: float = 1, forgetting: float = FORGETTING, prior: Floats | None = None
    ) -> None:
        self.hands = self.short_hands = 0
        self.edge = 0.0
        """What a flop against them is worth beyond one against a stranger, in pots."""
        self.divergence = 0.0
        """From 0 for a stranger or a sound player, to 1 for one who clearly plays another game."""
        self._gain, self._decisions = 0.0, _FEWEST_DECISIONS
        self._prior = prior_weights() if prior is None else prior
        self._prior_variances, self._forgetting = prior_variances() * prior_scale**2, forgetting
        self._covariances = self._prior_variances
        """Before the flop and after it: a matrix, or only its diagonal while the player is not being watched."""
        self._learnt, self._log_likelihoods = _beliefs(self._prior), np.zeros(len(_FRACTIONS))
        self._learnt["sizes"] = USUAL_SIZES
        self.flops = self.flops_at_edge = 0
        self.weights = self._prior
        """What was learnt, as far as it has predicted their play better than the prior."""

    @property
    def learnt_weights(self) -> Floats:
        return np.asarray(self._learnt["weights"][0])

    @property
    def sizes(self) -> Floats:
        return np.asarray(self._learnt["sizes"][0])

    def range_after(
        self, history: ActionHistory, seat: int, board: tuple[Card, ...], dead: tuple[Card, ...]
    ) -> Floats:
        """Each combination's chance of having played this way; 0 for those with a card of the board or `dead`."""
        reach, beliefs = not_holding(board + dead), _beliefs(self.weights)
        start, moves = history
        read_hand(
            start, moves, bucketed(board).bucket_of, bucket_features(), seat, beliefs, reach, *_NOT_LEARNING
        )
        return reach

    def learn(self, hand: Hand, seat: int, history: ActionHistory | None = None) -> None:
        """From one hand, in which their cards count if the hand holds them."""
        stacks = [player.stack for player in hand.players]
        self.hands += 1
        self.short_hands += min(stacks[seat], sorted(stacks)[-2]) <= _SHORT_STACK * hand.stakes.big_blind
        own = [move.street for move in hand.moves if move.player == seat and move.kind not in POSTS]
        if not own or len(hand.board) < BOARD_SIZES[own[-1]]:
            return
        self.flops += own[-1] > 0
        board = hand.board[: BOARD_SIZES[own[-1]]]
        dead = hand.players[hand.hero].hole if hand.hero is not None and hand.hero != seat else ()
        seen = (*(history or history_of_hand(hand)), bucketed(board).bucket_of, bucket_features(), seat)
        possible, deviation = not_holding(board + dead), self.learnt_weights - self._prior
        reaches = np.tile(possible * _revealed(hand, seat), (len(_FRACTIONS), 1))
        for fraction, reach in zip(_FRACTIONS, reaches, strict=True):
            read_hand(*seen, _beliefs(self._prior + fraction * deviation), reach, *_NOT_LEARNING)
        if self._covariances.ndim == 2:
            self._covariances = self._covariances[:, :, None] * np.eye(self._covariances.shape[1])
        learning = (reaches[_LEARNT], self._covariances, self._prior_variances, self._forgetting)
        read_hand(*seen, self._learnt, possible, *learning)
        self._average_models(np.log(reaches.sum(axis=1)), len(own))

    def _average_models(self, fits: Floats, decisions: int) -> None:
        """`fits` is the hand's log-likelihood under each of `_FRACTIONS`."""
        totals = self._log_likelihoods + fits
        self._log_likelihoods = np.maximum(totals - totals.max(), -_FURTHEST_BEHIND)
        self._decisions = min(self._decisions + decisions, _MOST_DECISIONS)
        self._gain += (fits[_LEARNT] - fits[_PRIOR] - self._gain * decisions) / self._decisions
        self.divergence = 1 - 1 / (1 + (max(self._gain, 0) / _DIVERGENT_GAIN) ** 4)
        odds = np.exp(self._log_likelihoods)
        fraction = odds @ _FRACTIONS / odds.sum() * (1 + self.divergence) / 2
        self.weights = self._prior + fraction * (self.learnt_weights - self._prior)

    def keep_only_variances(self) -> None:
        """Drop all of the covariance but its diagonal, to save memory."""
        if self._covariances.ndim == 3:
            self._covariances = self._covariances.diagonal(axis1=1, axis2=2).copy()


def _beliefs(weights: Floats) -> NDArray[Any]:
    beliefs = np.zeros(1, BELIEF)
    beliefs["weights"] = weights
    return beliefs


def _revealed(hand: Hand, seat: int) -> Floats | float:
    """What a player can have held: their cards if known; if they mucked, what loses to a hand that was shown."""
    if len(hole := hand.players[seat].hole) == 2:
        return np.asarray(np.arange(COMBOS) == combo_index(*hole), np.float64)
    shown = [combo_index(*hole) for other in hand.shown if len(hole := hand.players[other].hole) == 2]
    if seat not in hand.showdown or hand.players[seat].won or len(hand.board) < 5 or not shown:
        return 1.0
    board = bucketed(hand.board).board
    assert board is not None
    return np.where(board.values < board.values[shown].max(), 1.0, 1e-9)
