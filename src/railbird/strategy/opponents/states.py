"""A hand's betting so far, as the kernels want it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from railbird.cards.combos import Floats
from railbird.strategy.opponents.kernels import state as sketch
from railbird.strategy.opponents.kernels.reading import advance
from railbird.table.moves import DEAD_POSTS, POSTS, Kind, Move
from railbird.table.record import Hand, Stakes, Structure
from railbird.table.spot import Spot

_CODES = {
    **{kind: sketch.DEAD_POST if kind in DEAD_POSTS else sketch.LIVE_POST for kind in POSTS},
    Kind.FOLD: sketch.FOLD,
    Kind.CHECK: sketch.CALL,
    Kind.CALL: sketch.CALL,
    Kind.BET: sketch.RAISE,
    Kind.RAISE: sketch.RAISE,
}
_STRUCTURES = {
    Structure.NO_LIMIT: sketch.NO_LIMIT,
    Structure.POT_LIMIT: sketch.POT_LIMIT,
    Structure.FIXED_LIMIT: sketch.FIXED_LIMIT,
}
_USUAL_CAP, _NO_CAP = 4, 99


class Betting(NamedTuple):
    start: NDArray[Any]
    """One state: before the blinds."""
    moves: Floats

    def state_on(self, street: int) -> NDArray[Any]:
        state = self.start.copy()
        advance(state, self.moves, int(street))
        return state


def betting_of_hand(hand: Hand) -> Betting:
    cap = hand.stakes.cap
    stacks = [min(player.stack, cap or player.stack) for player in hand.players]
    return _betting(hand.stakes, stacks, hand.moves, _USUAL_CAP)


def betting_of_spot(spot: Spot) -> Betting:
    game, stacks, moves = spot.game, list(spot.stacks), _with_whole_pot(spot)
    for move in moves:
        stacks[move.player] += move.amount
    betting = _betting(game.stakes, stacks, moves, game.max_bets or _NO_CAP)
    if game.rake:
        betting.start["rake"] = game.rake.percent / 100
        betting.start["rake_cap"] = np.inf if game.rake.cap is None else game.rake.cap / game.big_blind
    return betting


def _with_whole_pot(spot: Spot) -> tuple[Move, ...]:
    """A spot that is set up from its pot alone has money that no move put in. Those still in share it."""
    missing = spot.pot - sum(move.amount for move in spot.moves)
    if missing <= 0:
        return spot.moves
    live = [seat for seat, out in enumerate(spot.folded) if not out]
    shares = ((missing + place) // len(live) for place in range(len(live)))
    posts = (
        Move(seat, spot.street, Kind.ANTE, share, 0, False) for seat, share in zip(live, shares, strict=True)
    )
    start = sum(move.street < spot.street for move in spot.moves)
    return (*spot.moves[:start], *posts, *spot.moves[start:])


def _betting(stakes: Stakes, stacks: Sequence[int], moves: tuple[Move, ...], max_bets: int) -> Betting:
    blind, seats, start = stakes.big_blind, len(stacks), np.zeros(1, sketch.STATE)
    state = start[0]
    state["seats"], state["structure"], state["max_bets"] = seats, _STRUCTURES[stakes.structure], max_bets
    state["live"] = state["able"] = state["waiting"] = (1 << seats) - 1
    state["leader"] = state["initiative"] = sketch.NOBODY
    state["big_blind"] = next((move.player for move in moves if move.kind is Kind.BIG_BLIND), sketch.NOBODY)
    state["top"] = 1
    state["least_raise"] = state["small_bet"] = (stakes.small_bet or blind) / blind
    state["stacks"][:seats] = [stack / blind for stack in stacks]
    rows = [(move.player, move.street, _CODES[move.kind], move.amount / blind) for move in moves]
    return Betting(start, np.array(rows, np.float64).reshape(-1, 4))
