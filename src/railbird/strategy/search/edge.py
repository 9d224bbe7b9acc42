"""How much more a flop is worth against one player than against a stranger.

The same few flops are searched against their habits and against the prior's. That is why the advisor plays more
hands against somebody who folds too much or pays off too much.
"""

from functools import cache

import numpy as np

from railbird.cards.card import parse_cards
from railbird.cards.combos import Floats
from railbird.cards.range import Range
from railbird.showdown.kernels.shuffle import new_state
from railbird.strategy.opponents.hands import not_holding
from railbird.strategy.opponents.prior import USUAL_SIZES, prior_habits
from railbird.strategy.opponents.states import betting_of_spot
from railbird.strategy.search.kernels.search import EV
from railbird.strategy.search.searching import Position, search_once
from railbird.table.engine import Table
from railbird.table.game import Game
from railbird.table.spot import Action

# A hand and a flop: mostly misses, as in play, with a few pairs and a draw.
_FLOPS = (
    "8h6h Ks9d2c",
    "Qd4c Ts7s3h",
    "Jc9d As6h6d",
    "Kd5d Qh8c4s",
    "9s7d Kh7c3d",
    "Ah8d Ad9s5c",
    "Tc8c Jh9d2s",
)
_RIVAL = "35%"


@cache
def _positions() -> list[tuple[Position, Floats]]:
    """A raised pot, by turns in and out of position, with the costs of a check and of a bet."""
    positions = []
    for number, text in enumerate(_FLOPS):
        hole, board = map(parse_cards, text.split())
        table = Table(Game(1, 2), [200, 200], seed=0)
        for action in (Action.raise_to(6), Action.call(), *[Action.call()] * (number % 2)):
            table.act(action)
        spot = table.spot()._replace(hole=hole, board=board)
        ranges = (Range(_RIVAL).weights * not_holding(hole + board))[None]
        position = Position(spot, betting_of_spot(spot).state_on(1), [1 - spot.player], ranges)
        positions.append((position, np.array([0, 2 / 3]) * spot.pot / spot.big_blind))
    return positions


def _flop_value(habits: Floats, sizes: Floats) -> float:
    """In pots."""
    random, values = new_state(0, 0), []
    for position, costs in _positions():
        found = search_once(position, costs, habits[None], sizes[None], random).findings
        values.append(found[:, EV].max() / position.state["pot"][0])
    return float(np.mean(values))


@cache
def _against_a_stranger() -> float:
    return _flop_value(prior_habits()[1], USUAL_SIZES[1])


def edge_against(habits: Floats, sizes: Floats) -> float:
    """In pots, for a player's habits and sizes after the flop."""
    return _flop_value(habits, sizes) - _against_a_stranger()
