"""Sampled equity: a fixed series of tasks, each with its own random numbers."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import count
from math import comb

import numpy as np

from railbird.cards.card import CARD_BITS, FULL_DECK
from railbird.cards.combos import COMBO_CARDS, COMBO_MASKS
from railbird.showdown.kernels.shuffle import new_state
from railbird.showdown.kernels.trials import play_trials
from railbird.showdown.question import Layout
from railbird.showdown.sampled.dealer import Dealer
from railbird.showdown.tally import COMBO_COLUMNS, Tally
from railbird.workers import map_in_order

_FIRST_TASK, _LARGEST_TASK = 1 << 14, 1 << 18
# A weighted deal is dear, so it serves many boards, once there are enough deals to judge the error.
_MOST_REPEATS = 32
_BITS = np.array(CARD_BITS, np.int64)


def deck_layout(gone: int) -> tuple[np.ndarray, np.ndarray, int]:
    """What is left without some cards, as `play_trials` takes it: each card's place, the gaps, and the size."""
    deck = FULL_DECK & ~gone
    gaps: dict[int, int] = {}
    absent = ~deck & (1 << deck.bit_length()) - 1
    while absent:
        place = (deck & (absent & -absent) - 1).bit_count()
        gaps[place] = gaps.get(place, 0) + 1
        absent &= absent - 1
    return (
        np.bitwise_count(_BITS - 1 & deck),
        np.array(list(gaps.items()), np.uint8).reshape(-1, 2),
        deck.bit_count(),
    )


class Sampler:
    """Plays out one question at random."""

    def __init__(self, layout: Layout, equal_weights: bool = False) -> None:
        self.layout = layout
        known = [player for player, size in enumerate(layout.sizes) if size == 1]
        self.known = COMBO_MASKS[[layout.choices[player][0] for player in known]]
        deck = layout.deck & ~int(self.known.sum())
        # Any two cards can be dealt last without bias: every deal leaves as many of them.
        anything = np.flatnonzero((layout.weights == 1).sum(axis=1) == comb(deck.bit_count(), 2)).tolist()
        ranged = sorted(set(range(layout.players)) - {*known, *anything}, key=lambda p: (layout.sizes[p], p))
        self.seating = ranged + anything + known
        self.dealer = Dealer(layout, ranged, equal_weights)
        self.largest_task = max(_LARGEST_TASK >> int(np.log2(self.dealer.attempts_per_deal)), 1)
        self.place_of_card, self.gaps, self.deck_size = deck_layout(FULL_DECK ^ deck)

    def tallies(self, seed: int, trials: int | None, by_combo: bool, threads: int) -> Generator[Tally]:
        """The running total after each task, until `trials` are played or for ever."""
        total = Tally.empty(self.layout.players, by_combo, sampled=True)
        parts = map_in_order(lambda task: self.play(seed, *task, by_combo), self._tasks(trials), threads)
        with closing(parts):
            for part in parts:
                total += part
                yield total

    def _tasks(self, trials: int | None) -> Iterator[tuple[int, int, int]]:
        """Each task's number, trials and trials per deal. They start small, for an early first answer."""
        played = 0
        for number in count():
            size = min(_FIRST_TASK << min(number // 2, 8), self.largest_task)
            repeats = min(1 << min(number, 8), _MOST_REPEATS) if self.dealer.weighted else 1
            if trials is not None:
                size = min(size, trials - played)
            if size == 0:
                return
            played += size
            yield number, size, repeats

    def play(self, seed: int, number: int, trials: int, repeats: int = 1, by_combo: bool = False) -> Tally:
        """One task."""
        return self._play(seed, number, trials, repeats, by_combo, np.empty((0, 0), np.uint8))

    def play_and_show(self, seed: int, number: int, trials: int) -> tuple[Tally, np.ndarray]:
        """One task, and a row for each trial: two cards for each player, then the board's five."""
        layout, unknown = self.layout, self.layout.players - len(self.known)
        shown = np.empty((trials, 2 * unknown + layout.missing), np.uint8)
        tally = self._play(seed, number, trials, 1, False, shown)
        cards = np.empty((trials, 2 * layout.players + 5), np.uint8)
        for seat, player in enumerate(self.seating):
            hand = (
                shown[:, 2 * seat : 2 * seat + 2] if seat < unknown else COMBO_CARDS[layout.choices[player]]
            )
            cards[:, 2 * player : 2 * player + 2] = hand
        to_come = cards.shape[1] - layout.missing
        cards[:, 2 * layout.players : to_come], cards[:, to_come:] = (
            layout.board_cards,
            shown[:, 2 * unknown :],
        )
        return tally, cards

    def _play(
        self, seed: int, number: int, trials: int, repeats: int, by_combo: bool, shown: np.ndarray
    ) -> Tally:
        layout, state = self.layout, new_state(seed, number)
        deals, weights = self.dealer.draw(state, -(-trials // repeats))
        tally = Tally.empty(layout.players, by_combo, sampled=True)
        table = (self.known, layout.board, self.place_of_card, self.gaps, self.deck_size)
        play_trials(state, trials, deals, weights, repeats, *table, tally.players, tally.combos, shown)
        seats = np.argsort(self.seating)
        tally = Tally(tally.players[:, seats], tally.combos[:, seats], trials)
        if by_combo:
            for player in self.seating[layout.players - len(self.known) :]:
                tally.combos[:, player, layout.choices[player][0]] = tally.players[:, player, :COMBO_COLUMNS]
        return tally
