"""Bet sizes: noting an original's, and choosing among them."""

import random
from bisect import bisect_right
from collections.abc import Iterator, Sequence

import numpy as np

from railbird.strategy.opponents.kernels.habits import HUGE_BET, LARGE_BET, SMALL_BET
from railbird.strategy.opponents.prior import USUAL_SIZES
from railbird.strategy.players.clones.clone import Sizes
from railbird.table.record import Hand, Kind, Move, Structure
from railbird.table.spot import Spot

_SITUATIONS = _OPEN, _OVER_LIMPERS, _RERAISE, _BET, _RAISE = range(5)
"""What an opening raise adds is measured in big blinds, as players think of it, and any other in pots."""
_USUAL = (1.5, *np.exp(USUAL_SIZES).ravel().tolist())
_BOUNDS = (SMALL_BET, LARGE_BET, HUGE_BET)
_KEPT = 16
_AGGRESSIVE = {Kind.BET, Kind.RAISE}


def sizes_of(played: Sequence[tuple[Hand, int]]) -> tuple[Sizes, ...]:
    """For each situation, from hands and the player's seat in each."""
    seen: list[list[list[float]]] = [[[] for _ in range(len(_BOUNDS) + 1)] for _ in _SITUATIONS]
    for hand, seat in played:
        for situation, in_pots, size in _bets_in(hand, seat):
            seen[situation][bisect_right(_BOUNDS, in_pots)].append(size)
    for groups, usual in zip(seen, _USUAL, strict=True):
        if not any(groups):
            groups[0].append(usual)
    return tuple(tuple(map(_sample, groups)) for groups in seen)


def total_for(spot: Spot, sizes: Sequence[Sizes], chances: Sequence[float], dice: random.Random) -> float:
    """A total for the street. `chances` are the habits' answers: large, huge and small."""
    situation, (large, huge, small) = _situation(spot.street, spot.moves), chances
    shares = ((1 - large) * small, (1 - large) * (1 - small), large * (1 - huge), large * huge)
    weights = [max(share, 1e-9) * bool(group) for share, group in zip(shares, sizes[situation], strict=True)]
    size = dice.choice(dice.choices(sizes[situation], weights)[0])
    top = spot.bets[spot.player] + spot.to_call
    return top + size * (top if situation == _OPEN else spot.pot + spot.to_call)


def _situation(street: int, earlier: Sequence[Move]) -> int:
    kinds = {move.kind for move in earlier if move.street == street}
    if kinds & _AGGRESSIVE:
        return _RAISE if street else _RERAISE
    return _BET if street else _OVER_LIMPERS if Kind.CALL in kinds else _OPEN


def _bets_in(hand: Hand, seat: int) -> Iterator[tuple[int, float, float]]:
    """Each size that the player chose, and neither the rules nor their stack."""
    if hand.stakes.structure is Structure.FIXED_LIMIT:
        return
    pot, street, top = 0, 0, hand.stakes.big_blind
    for at, move in enumerate(hand.moves):
        if move.street != street:
            street, top = move.street, 0
        pot += move.amount
        if move.player == seat and move.kind in _AGGRESSIVE:
            situation, added = _situation(street, hand.moves[:at]), move.total - top
            in_pots = added / max(pot - added, 1)
            if in_pots >= HUGE_BET or not move.all_in:
                yield situation, in_pots, added / top if situation == _OPEN else in_pots
        top = max(top, move.total)


def _sample(sizes: list[float]) -> tuple[float, ...]:
    """Evenly spaced in rank."""
    ranked = sorted(sizes)
    return tuple(round(ranked[int((at + 0.5) * len(ranked) / _KEPT)], 4) for at in range(_KEPT) if ranked)
