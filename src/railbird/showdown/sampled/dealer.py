"""Random hands for players whose ranges block each other, without bias.

Giving players their hands one after another favours whoever comes first. So a deal with a clash
is thrown away whole. Where that would be nearly every deal, narrow ranges are dealt from a tree of
all their deals. Wider ones are drawn in turn after all, and each deal carries the weight that undoes
the bias.
"""

import numpy as np

from railbird.cards.combos import Floats
from railbird.showdown.kernels.hands import draw_by_rejection
from railbird.showdown.kernels.shuffle import new_state
from railbird.showdown.question import Layout
from railbird.showdown.sampled.deal_tree import Level, deal_tree, draw_from_tree
from railbird.showdown.sampled.in_turn import InTurn

_PILOT_DEALS = 200
_MOST_REJECTIONS = 25
_ENDLESS = 2**62


class Dealer:
    """Draws hands for some of a question's players, in the order given.

    With `equal_weights` each deal must stand for itself, so a weighted one is kept with its weight as its chance.
    """

    def __init__(self, layout: Layout, players: list[int], equal_weights: bool = False) -> None:
        self._choices, self._sizes = layout.packed_choices(players)
        self.weighted = False
        self.attempts_per_deal = 1.0
        self._tries_per_kept = 0.0
        self._tree: list[Level] | None = None
        if not players:
            return
        weights = [layout.weights[player, layout.choices[player]] for player in players]
        self._cumulative, self._guide = np.ones(self._choices.shape), np.zeros_like(self._choices)
        for seat, row in enumerate(weights):
            running = row.cumsum()
            self._cumulative[seat, : len(row)] = running = running / running[-1]
            self._guide[seat, : len(row)] = running.searchsorted(np.arange(len(row)) / len(row), "right")
        if self._rejection_will_do():
            return
        self._tree = deal_tree([layout.choices[player] for player in players], weights)
        if self._tree:
            return

        self.weighted = True
        self._in_turn = InTurn(self._choices, self._sizes, weights)
        self.attempts_per_deal = self._in_turn.attempts_per_deal
        if equal_weights:
            self._tries_per_kept = 1 / (self._in_turn.mean_weight * self.attempts_per_deal)
            self.attempts_per_deal *= self._tries_per_kept

    def draw(self, state: np.ndarray, count: int) -> tuple[np.ndarray, Floats]:
        """`count` deals as rows of combinations, and their weights if they have any."""
        if self._tree:
            return draw_from_tree(self._tree, np.random.default_rng(state), count), np.empty(0)
        if not self._tries_per_kept:
            return self._attempt(state, count, _ENDLESS)[:2]
        random, kept = np.random.default_rng(state), np.empty((0, len(self._sizes)), np.uint16)
        while len(kept) < count:
            tries = int((count - len(kept)) * self._tries_per_kept) + 1
            deals, weights, _ = self._attempt(state, tries, _ENDLESS)
            kept = np.concatenate((kept, deals[random.random(tries) < weights]))
        return kept[:count], np.empty(0)

    def _attempt(self, state: np.ndarray, count: int, patience: int) -> tuple[np.ndarray, Floats, int]:
        if self.weighted:
            return self._in_turn.draw(state, count, patience)
        deals, drawn, attempts = np.empty((count, len(self._sizes)), np.uint16), count, count
        if len(self._sizes):
            ranges = (self._choices, self._sizes, self._cumulative, self._guide)
            drawn, attempts = draw_by_rejection(state, *ranges, patience, deals)
        return deals[:drawn], np.empty(0), attempts

    def _rejection_will_do(self) -> bool:
        """Whether deals come often enough. Its own seed keeps the choice apart from the samples."""
        deals, _, attempts = self._attempt(new_state(0, 0), _PILOT_DEALS, _PILOT_DEALS * _MOST_REJECTIONS)
        if len(deals) < _PILOT_DEALS:
            return False
        self.attempts_per_deal = attempts / _PILOT_DEALS
        return True
