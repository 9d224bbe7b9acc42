"""Dealing to crowded ranges one after another, with weights that undo the bias.

This is sequential importance sampling with an exact look-ahead on the cards that are most fought over. For each
set S of those *watched* cards, a backward pass finds the weight of all the ways to deal the later players without S,

    ahead[p][S] = sum over p's hands h that avoid S of weight(h) * ahead[p + 1][S + h],

as if the other cards could be dealt twice. Hands are drawn by `weight(h) * ahead[p + 1][S + h]` from those that
really are free, so a deal's weight is at most 1, and the weights' mean is the chance that the other cards do not
clash. No deal can therefore outweigh the mean by more than a known factor, however uneven the ranges' weights are.
That is what makes the standard error honest.
"""

import numpy as np

from railbird.cards.card import CARD_BITS, FULL_DECK
from railbird.cards.combos import COMBO_CARDS, Floats, Ints
from railbird.errors import TooMuchWorkError
from railbird.showdown.kernels.hands import draw_in_turn, weigh_deals_ahead
from railbird.showdown.kernels.shuffle import new_state

_PILOT_DEALS, _PILOT_ATTEMPTS = 400, 2_000
_CARDS_AT_A_TIME = 2
# Each further card doubles the time and memory, so the more there are, the lower the mean that will do.
_ENOUGH_MEAN = {0: 1 / 4, 12: 1 / 10, 16: 1 / 50, 18: 1 / 500, 20: 1 / 10_000}


class InTurn:
    """`mean_weight` and `attempts_per_deal` come from a pilot, whose own seed keeps it apart from the samples."""

    def __init__(self, choices: np.ndarray, sizes: Ints, weights: list[Floats]) -> None:
        self._choices, self._sizes = choices, sizes
        self._odds = np.zeros(choices.shape)
        for row, own in zip(self._odds, weights, strict=True):
            row[: len(own)] = own
        watched: list[int] = []
        while True:
            self._watch(watched)
            _, seen, attempts = self.draw(new_state(0, 0), _PILOT_DEALS, _PILOT_ATTEMPTS)
            self.mean_weight = float(seen.sum()) / attempts
            self.attempts_per_deal = attempts / max(len(seen), 1)
            if self.mean_weight >= min(mean for cards, mean in _ENOUGH_MEAN.items() if cards <= len(watched)):
                return
            if len(watched) == max(_ENOUGH_MEAN):
                raise TooMuchWorkError(
                    "these ranges fit together too rarely to be sampled; ask for an exact answer"
                )
            watched += self._most_fought_over(watched)

    def draw(
        self, state: np.ndarray, count: int, patience: int, barred: int = FULL_DECK
    ) -> tuple[np.ndarray, Floats, int]:
        """Up to `count` deals, their weights, and the attempts that they took."""
        deals, weights = np.empty((count, len(self._sizes)), np.uint16), np.empty(count)
        ranges = (self._choices, self._sizes, self._odds, self._patterns, self._ahead)
        drawn, attempts = draw_in_turn(state, *ranges, barred, patience, deals, weights)
        return deals[:drawn], weights[:drawn], attempts

    def _watch(self, cards: list[int]) -> None:
        bit_of_card = np.zeros(52, np.int64)
        bit_of_card[cards] = 1 << np.arange(len(cards))
        self._patterns = bit_of_card[COMBO_CARDS[self._choices]].sum(axis=2)
        self._ahead = np.zeros((len(self._sizes) + 1, 1 << len(cards)))
        self._ahead[-1] = 1
        for seat, size in reversed(list(enumerate(self._sizes))):
            patterns, groups = np.unique(self._patterns[seat, :size], return_inverse=True)
            sums = np.bincount(groups, self._odds[seat, :size])
            weigh_deals_ahead(patterns, sums, self._ahead[seat + 1], self._ahead[seat])

    def _most_fought_over(self, watched: list[int]) -> list[int]:
        """The cards that are most often dealt twice when only the watched ones may not be."""
        barred = sum(CARD_BITS[card] for card in watched)
        deals, _, _ = self.draw(new_state(0, 1), _PILOT_DEALS, _PILOT_DEALS, barred)
        held = np.zeros((len(deals), 52))
        np.add.at(held, (np.arange(len(deals))[:, None, None], COMBO_CARDS[deals]), 1)
        clashes = (held - 1).clip(0).sum(axis=0)
        clashes[watched] = -1
        return [int(card) for card in np.argsort(-clashes, kind="stable")[:_CARDS_AT_A_TIME]]
