"""Dealt games as rows of a table."""

from functools import cache
from typing import Any

import numpy as np
import pyarrow

from railbird.cards.card import DECK, cards_text
from railbird.odds.games.kernels import best_fives
from railbird.showdown.strength import CATEGORY_SHIFT, Category

_NAMES = np.frombuffer(cards_text(DECK).encode(), np.uint16)


def log_batch(first_game: int, cards: np.ndarray) -> Any:
    """An Arrow record batch from rows of cards: two for each player, then the board's five."""
    games, players = len(cards), (cards.shape[1] - 5) // 2
    columns = {"game": np.arange(first_game, first_game + games), "board": _text(cards[:, -5:])}
    values = np.empty((players, games), np.int32)
    sevens, fives = np.empty((games, 7), np.uint8), np.empty((games, 5), np.uint8)
    sevens[:, 2:] = cards[:, -5:]
    for player in range(players):
        one, other = cards[:, 2 * player], cards[:, 2 * player + 1]
        sevens[:, 0], sevens[:, 1] = np.maximum(one, other), np.minimum(one, other)
        best_fives(sevens, values[player], fives)
        made = (values[player] >> CATEGORY_SHIFT).astype(np.int8)
        columns[f"p{player + 1}_cards"] = _text(sevens[:, :2])
        columns[f"p{player + 1}_best_five"] = _text(fives)
        columns[f"p{player + 1}_category"] = pyarrow.DictionaryArray.from_arrays(
            made, [c.key for c in Category]
        )
    winners = np.zeros(games, np.int16)
    for player, won in enumerate(values == values.max(axis=0)):
        winners |= won.astype(np.int16) << player
    columns["winners"] = _winner_names(players).take(winners)
    columns["split"] = np.bitwise_count(winners) > 1
    return pyarrow.record_batch(columns)


def _text(cards: np.ndarray) -> Any:
    """Each row of cards as one string, built without making a Python object for it."""
    width = 2 * cards.shape[1]
    offsets = np.arange(0, width * len(cards) + 1, width, dtype=np.int32)
    letters = np.ascontiguousarray(_NAMES[cards])
    return pyarrow.StringArray.from_buffers(
        len(cards), pyarrow.py_buffer(offsets), pyarrow.py_buffer(letters)
    )


@cache
def _winner_names(players: int) -> Any:
    """For each set of players, as bits: `p1`, `p1 p3`."""
    seats = range(players)
    return pyarrow.array(
        [" ".join(f"p{seat + 1}" for seat in seats if bits >> seat & 1) for bits in range(1 << players)]
    )
