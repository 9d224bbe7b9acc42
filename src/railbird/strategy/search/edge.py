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
from railbird.strategy.opponents.model import Opponent
from railbird.strategy.opponents.prior import USUAL_SIZES, prior_habits
from railbird.strategy.opponents.states import betting_of_spot
from railbird.strategy.search.kernels.search import EV
from railbird.strategy.search.searching import Position, search_once
from railbird.table.betting import Betting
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
_MOST_FLOPS_BETWEEN = 50


@cache
def _positions() -> list[tuple[Position, Floats]]:
    """A raised pot, by turns in and out of position, with the costs of a check and of a bet."""
    positions = []
    for number, text in enumerate(_FLOPS):
        hole, board = map(parse_cards, text.split())
        betting = Betting(Game(1, 2), [200, 200])
        for action in (Action.raise_to(6), Action.call(), *[Action.call()] * (number % 2)):
            betting.act(action)
        spot = betting.spot(hole, board)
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


def update_edge(opponent: Opponent) -> None:
    """Work out their `edge` again, if they have played enough flops since it last was."""
    if opponent.flops - opponent.flops_at_edge >= min(3 + opponent.flops_at_edge // 2, _MOST_FLOPS_BETWEEN):
        opponent.flops_at_edge = opponent.flops
        opponent.edge = _flop_value(opponent.habits[1], opponent.sizes[1]) - _against_a_stranger()
