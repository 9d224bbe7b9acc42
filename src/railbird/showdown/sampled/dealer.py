"""Random hands for players whose ranges block each other, without bias.

Giving players their hands one after another favours whoever comes first. So a deal with a clash
is thrown away whole. Where that would be nearly every deal, narrow ranges are dealt from a tree of
all their deals. Wider ones are drawn in turn after all, and each deal carries the weight that undoes
the bias.
"""

import numpy as np

from railbird.cards.combos import COMBO_CARDS, Floats
from railbird.errors import TooMuchWorkError
from railbird.showdown.kernels.hands import draw_by_rejection, draw_in_turn
from railbird.showdown.kernels.shuffle import new_state
from railbird.showdown.question import Layout
from railbird.showdown.sampled.deal_tree import Level, deal_tree, draw_from_tree

_PILOT_DEALS = 200
_MOST_REJECTIONS = 25
_MOST_DEAD_ENDS = 2_000
_ROUNDS_OF_MESSAGES = 40
_ENDLESS = 2**62
# No weight is expected above twice the largest of this many. One that is comes up a little too seldom.
_CEILING_DEALS, _CEILING_MARGIN = 20_000, 2


class Dealer:
    """Draws hands for some of a question's players, in the order given.

    With `equal_weights` each deal must stand for itself, so a weighted one is kept with a chance in
    proportion to its weight.
    """

    def __init__(self, layout: Layout, players: list[int], equal_weights: bool = False) -> None:
        self._choices, self._sizes = layout.packed_choices(players)
        self.weighted = False
        self.attempts_per_deal = 1.0
        self._ceiling = 0.0
        self._tree: list[Level] | None = None
        if not players:
            return
        weights = [layout.weights[player, layout.choices[player]] for player in players]
        self._cumulative, self._guide = np.ones(self._choices.shape), np.zeros_like(self._choices)
        for seat, row in enumerate(weights):
            running = row.cumsum()
            self._cumulative[seat, : len(row)] = running = running / running[-1]
            self._guide[seat, : len(row)] = running.searchsorted(np.arange(len(row)) / len(row), "right")
        if self._pilot(_MOST_REJECTIONS):
            return
        self._tree = deal_tree([layout.choices[player] for player in players], weights)
        if self._tree:
            return

        self.weighted = True
        self._odds, self._corrections = np.zeros(self._choices.shape), np.zeros(self._choices.shape)
        cards = [COMBO_CARDS[layout.choices[player]] for player in players]
        for seat, spared in enumerate(_chances_of_being_spared(cards, weights)):
            odds = weights[seat] * spared
            self._odds[seat, : len(odds)] = odds / odds.sum()
            self._corrections[seat, : len(odds)] = 1 / spared
        if not self._pilot(_MOST_DEAD_ENDS):
            raise TooMuchWorkError(
                "these ranges fit together too rarely to be sampled; ask for an exact answer"
            )
        if equal_weights:
            _, seen, _ = self._attempt(new_state(0, 1), _CEILING_DEALS, _ENDLESS)
            self._ceiling = _CEILING_MARGIN * float(seen.max())
            self._tries_per_kept = self._ceiling / float(seen.mean())
            self.attempts_per_deal *= self._tries_per_kept

    def draw(self, state: np.ndarray, count: int) -> tuple[np.ndarray, Floats]:
        """`count` deals as rows of combinations, and their weights if they have any."""
        if self._tree:
            return draw_from_tree(self._tree, np.random.default_rng(state), count), np.empty(0)
        if not self._ceiling:
            return self._attempt(state, count, _ENDLESS)[:2]
        random, kept = np.random.default_rng(state), np.empty((0, len(self._sizes)), np.uint16)
        while len(kept) < count:
            tries = int((count - len(kept)) * self._tries_per_kept) + 1
            deals, weights, _ = self._attempt(state, tries, _ENDLESS)
            kept = np.concatenate((kept, deals[random.random(tries) * self._ceiling < weights]))
        return kept[:count], np.empty(0)

    def _attempt(self, state: np.ndarray, count: int, patience: int) -> tuple[np.ndarray, Floats, int]:
        deals, weights = np.empty((count, len(self._sizes)), np.uint16), np.empty(count * self.weighted)
        ranges = (state, self._choices, self._sizes)
        if self.weighted:
            drawn, attempts = draw_in_turn(*ranges, self._odds, self._corrections, patience, deals, weights)
        elif len(self._sizes):
            drawn, attempts = draw_by_rejection(*ranges, self._cumulative, self._guide, patience, deals)
        else:
            drawn = attempts = count
        return deals[:drawn], weights[:drawn], attempts

    def _pilot(self, most_attempts: int) -> bool:
        """Whether deals come often enough. Its own seed keeps the choice apart from the samples."""
        deals, weights, attempts = self._attempt(new_state(0, 0), _PILOT_DEALS, _PILOT_DEALS * most_attempts)
        if len(deals) < _PILOT_DEALS:
            return False
        self.attempts_per_deal = attempts / _PILOT_DEALS
        if self.weighted:
            self._corrections[0] /= weights.mean()  # near 1, so that their squares stay in range
        return True


def _chances_of_being_spared(cards: list[np.ndarray], weights: list[Floats]) -> list[Floats]:
    """For each hand, roughly how likely it is that no later player needs its cards.

    Leaning towards such hands keeps the deals' weights even. The estimate is belief propagation
    between players and cards; a poor one would cost precision, never correctness.
    """
    demand = np.ones((len(cards), 52))  # the odds that each player holds each card, were it free
    for _ in range(_ROUNDS_OF_MESSAGES):
        for seat, (pairs, weight) in enumerate(zip(cards, weights, strict=True)):
            free = 1 / (1 + np.delete(demand, seat, axis=0).sum(axis=0))
            likely = weight * free[pairs].prod(axis=1)
            holding = np.bincount(pairs.ravel(), np.repeat(likely / likely.sum(), 2), 52)
            odds = holding / free / np.maximum(1 - holding, 1e-9)
            demand[seat] = np.sqrt(demand[seat] * np.minimum(odds, 1e12))
    return [
        (1 / (1 + demand[seat + 1 :].sum(axis=0)))[pairs].prod(axis=1) for seat, pairs in enumerate(cards)
    ]
