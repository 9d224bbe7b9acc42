"""What is believed about one player, and the range that follows from it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Card
from railbird.cards.combos import COMBOS, Floats, combo_index
from railbird.strategy.opponents.hands import not_holding, read, traits
from railbird.strategy.opponents.kernels.reading import BELIEF, follow
from railbird.strategy.opponents.prior import USUAL_SIZES, prior_doubts, prior_habits
from railbird.strategy.opponents.states import Betting, betting_of_hand
from railbird.table.moves import BOARD_SIZES, POSTS
from railbird.table.record import Hand

DRIFT = 1e-4

_TRUSTS = np.array([0, 0.4, 1])
"""Ways of going from the prior towards what was learnt. Each is scored on every hand before it is learnt from."""
_FURTHEST_BEHIND = 8.0
"""In log-likelihood, so that any of them can catch up when a player changes."""
_ODD_GAIN = 0.07
"""What learning gains in log-likelihood for each decision: about 0.04 on professionals, and over 0.1 on the field."""
_DECISIONS_WEIGHED = (30, 600)
_SHORT_STACK = 15  # big blinds
_NOT_LEARNING = (np.empty(0), np.empty((0, 0, 0)), np.empty((0, 0)), 0.0)


class Opponent:
    """One player. `openness` scales how far evidence moves their habits, and `drift` how soon it fades."""

    def __init__(self, openness: float = 1, drift: float = DRIFT, prior: Floats | None = None) -> None:
        self.hands = self.short_hands = 0
        self.edge = 0.0
        """What a flop against them is worth beyond one against a stranger, in pots."""
        self.oddness = 0.0
        """From 0 for a stranger or a sound player, to 1 for one who clearly plays another game."""
        self._gain, self._decisions = 0.0, _DECISIONS_WEIGHED[0]
        self._prior = prior_habits() if prior is None else prior
        self._first_doubts, self._drift = prior_doubts() * openness**2, drift
        self._doubts = self._first_doubts
        self._learnt, self._scores = _beliefs(self._prior), np.zeros(len(_TRUSTS))
        self._learnt["sizes"] = USUAL_SIZES
        self.flops = self.flops_at_edge = 0
        self.habits = self._prior
        """What was learnt, as far as it has predicted their play better than the prior."""

    @property
    def learnt_habits(self) -> Floats:
        return np.asarray(self._learnt["habits"][0])

    @property
    def sizes(self) -> Floats:
        return np.asarray(self._learnt["sizes"][0])

    def range_after(
        self, betting: Betting, seat: int, board: tuple[Card, ...], dead: tuple[Card, ...]
    ) -> Floats:
        """Each combination's chance of having played this way; 0 for those with a card of the board or `dead`."""
        weights = not_holding(board + dead)
        start, moves = betting
        follow(
            start, moves, read(board).kinds, traits(), seat, _beliefs(self.habits), weights, *_NOT_LEARNING
        )
        return weights

    def learn(self, hand: Hand, seat: int, betting: Betting | None = None) -> None:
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
        seen = (*(betting or betting_of_hand(hand)), read(board).kinds, traits(), seat)
        possible, news = not_holding(board + dead), self.learnt_habits - self._prior
        ranges = np.tile(possible * _revealed(hand, seat), (len(_TRUSTS), 1))
        for trust, weights in zip(_TRUSTS, ranges, strict=True):
            follow(*seen, _beliefs(self._prior + trust * news), weights, *_NOT_LEARNING)
        if self._doubts.ndim == 2:
            self._doubts = self._doubts[:, :, None] * np.eye(self._doubts.shape[1])
        follow(*seen, self._learnt, possible, ranges[-1], self._doubts, self._first_doubts, self._drift)
        self._weigh(np.log(ranges.sum(axis=1)), len(own))

    def _weigh(self, fits: Floats, decisions: int) -> None:
        """`fits` is the hand's log-likelihood under each of `_TRUSTS`."""
        scores = self._scores + fits
        self._scores = np.maximum(scores - scores.max(), -_FURTHEST_BEHIND)
        self._decisions = min(self._decisions + decisions, _DECISIONS_WEIGHED[1])
        self._gain += (fits[-1] - fits[0] - self._gain * decisions) / self._decisions
        self.oddness = 1 - 1 / (1 + (max(self._gain, 0) / _ODD_GAIN) ** 4)
        odds = np.exp(self._scores)
        trust = odds @ _TRUSTS / odds.sum() * (1 + self.oddness) / 2
        self.habits = self._prior + trust * (self.learnt_habits - self._prior)

    def shrink(self) -> None:
        if self._doubts.ndim == 3:
            self._doubts = self._doubts.diagonal(axis1=1, axis2=2).copy()


def _beliefs(habits: Floats) -> NDArray[Any]:
    beliefs = np.zeros(1, BELIEF)
    beliefs["habits"] = habits
    return beliefs


def _revealed(hand: Hand, seat: int) -> Floats | float:
    """What a player can have held: their cards if known; if they mucked, what loses to a hand that was shown."""
    if len(hole := hand.players[seat].hole) == 2:
        return np.asarray(np.arange(COMBOS) == combo_index(*hole), np.float64)
    shown = [combo_index(*hole) for other in hand.shown if len(hole := hand.players[other].hole) == 2]
    if seat not in hand.showdown or hand.players[seat].won or len(hand.board) < 5 or not shown:
        return 1.0
    board = read(hand.board).board
    assert board is not None
    return np.where(board.values < board.values[shown].max(), 1.0, 1e-9)
