"""A hand's betting so far, as the kernels want it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from railbird.cards.combos import Floats
from railbird.strategy.opponents.kernels import state as codes
from railbird.strategy.opponents.kernels.reading import advance
from railbird.table.moves import DEAD_POSTS, POSTS, Kind, Move
from railbird.table.record import Hand, Stakes, Structure
from railbird.table.spot import Spot

_CODES = {
    **{kind: codes.DEAD_POST if kind in DEAD_POSTS else codes.LIVE_POST for kind in POSTS},
    Kind.FOLD: codes.FOLD,
    Kind.CHECK: codes.CALL,
    Kind.CALL: codes.CALL,
    Kind.BET: codes.RAISE,
    Kind.RAISE: codes.RAISE,
}
_STRUCTURES = {
    Structure.NO_LIMIT: codes.NO_LIMIT,
    Structure.POT_LIMIT: codes.POT_LIMIT,
    Structure.FIXED_LIMIT: codes.FIXED_LIMIT,
}
_USUAL_CAP, _NO_CAP = 4, 99


class ActionHistory(NamedTuple):
    start: NDArray[Any]
    """One state: before the blinds."""
    moves: Floats
    """A row for each move, with the columns `PLAYER`, `STREET`, `KIND` and `AMOUNT`."""

    def state_on(self, street: int) -> NDArray[Any]:
        state = self.start.copy()
        advance(state, self.moves, int(street))
        return state


def history_of_hand(hand: Hand) -> ActionHistory:
    cap = hand.stakes.cap
    stacks = [min(player.stack, cap or player.stack) for player in hand.players]
    return _history(hand.stakes, stacks, hand.moves, _USUAL_CAP)


def history_of_spot(spot: Spot) -> ActionHistory:
    game, stacks, moves = spot.game, list(spot.stacks), _with_whole_pot(spot)
    # The table's `hand_so_far` finds the same starting stacks, but building its record takes much longer.
    for move in moves:
        stacks[move.player] += move.amount
    history = _history(game.stakes, stacks, moves, game.max_bets or _NO_CAP)
    if game.rake:
        history.start["rake"] = game.rake.percent / 100
        history.start["rake_cap"] = np.inf if game.rake.cap is None else game.rake.cap / game.big_blind
    return history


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


def _history(stakes: Stakes, stacks: Sequence[int], moves: tuple[Move, ...], max_bets: int) -> ActionHistory:
    blind, seats, start = stakes.big_blind, len(stacks), np.zeros(1, codes.STATE)
    state = start[0]
    state["seats"], state["structure"], state["max_bets"] = seats, _STRUCTURES[stakes.structure], max_bets
    state["live"] = state["able"] = state["waiting"] = (1 << seats) - 1
    state["aggressor"] = state["initiative"] = codes.NOBODY
    state["big_blind"] = next((move.player for move in moves if move.kind is Kind.BIG_BLIND), codes.NOBODY)
    state["top"] = 1
    state["min_raise"] = state["small_bet"] = (stakes.small_bet or blind) / blind
    state["stacks"][:seats] = [stack / blind for stack in stacks]
    rows = [(move.player, move.street, _CODES[move.kind], move.amount / blind) for move in moves]
    return ActionHistory(start, np.array(rows, np.float64).reshape(-1, 4))
