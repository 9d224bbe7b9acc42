"""Scoring a hand by equity, when its betting ended before the river."""

from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from railbird.showdown.batch import evaluate_many
from railbird.table.game import Game
from railbird.table.moves import BOARD_SIZES
from railbird.table.record import Hand
from railbird.tracker.store.luck import expected_winnings

RUN_OUTS = 256
"""Boards sampled before the flop. Their noise has 1/256 of the variance of the one board that was dealt."""


def expected_nets(hand: Hand, game: Game, seed: int) -> list[float]:
    """Each player's net over the boards that could have come: all of them, or a sample where that is slow."""
    street = hand.moves[-1].street
    won = expected_winnings(hand) if len(hand.players) == 2 and not street else None
    if won is None:
        won = _winnings(hand, game, _boards(hand, BOARD_SIZES[street], seed))
    return [share + player.returned - player.paid for share, player in zip(won, hand.players, strict=True)]


def _boards(hand: Hand, dealt: int, seed: int) -> NDArray[np.uint8]:
    # Folded cards are out of the deck too: players fold low cards, so leaving them in would be a bias.
    gone = {*hand.board[:dealt], *(card for player in hand.players for card in player.hole)}
    deck = np.array([card for card in range(52) if card not in gone], np.uint8)
    if dealt:
        picks = _choices(len(deck), 5 - dealt)
    else:
        picks = np.random.default_rng(seed).random((RUN_OUTS, len(deck))).argpartition(5)[:, :5]
    boards = np.empty((len(picks), 5), np.uint8)
    boards[:, :dealt], boards[:, dealt:] = hand.board[:dealt], deck[picks]
    return boards


@cache
def _choices(cards: int, taken: int) -> NDArray[np.intp]:
    return np.array(list(combinations(range(cards), taken)))


def _winnings(hand: Hand, game: Game, boards: NDArray[np.uint8]) -> list[float]:
    live = hand.showdown
    rows = np.empty((len(live), len(boards), 7), np.uint8)
    rows[:, :, :5] = boards
    rows[:, :, 5:] = np.array([hand.players[player].hole for player in live])[:, None]
    strengths = evaluate_many(rows.reshape(-1, 7), threads=1).reshape(len(live), -1)
    amounts = [pot.amount for pot in hand.pots]
    rakes = game.rake.from_each(amounts, True, game.chip) if game.rake else [0] * len(amounts)
    won = [0.0] * len(hand.players)
    for (amount, contenders), rake in zip(hand.pots, rakes, strict=True):
        theirs = strengths[[live.index(player) for player in contenders]]
        best = theirs == theirs.max(axis=0)
        for player, share in zip(contenders, (best / best.sum(axis=0)).mean(axis=1).tolist(), strict=True):
            won[player] += share * (amount - rake)
    return won
