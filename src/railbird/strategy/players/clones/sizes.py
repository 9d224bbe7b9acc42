"""Bet sizes: noting an original's, and choosing among them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from railbird.strategy.opponents.kernels.choices import HUGE_BET, LARGE_BET, SMALL_BET
from railbird.strategy.opponents.prior import USUAL_SIZES
from railbird.table.record import Hand, Structure
from railbird.table.sizes import BetSize, Unit, of_pot
from railbird.table.spot import Spot
from railbird.table.summary import StreetAction

_SITUATIONS = _OPEN, _OVER_LIMPERS, _RERAISE, _BET, _RAISE = range(5)
"""What an opening raise adds is measured in big blinds, as players think of it, and any other in pots."""
_USUAL = (1.5, *np.exp(USUAL_SIZES).ravel().tolist())
_BOUNDS = (SMALL_BET, LARGE_BET, HUGE_BET)
_KEPT = 16

Sizes = tuple[tuple[float, ...], ...]
"""A sample of bets for each of small, medium, large and huge."""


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


def size_groups(
    spot: Spot, sizes: Sequence[Sizes], chances: Sequence[Any]
) -> tuple[list[list[BetSize]], list[Any]]:
    """The samples of sizes that the original used here, and the chance of each sample.

    `chances` are the model's of a large, a huge and a small size: numbers, or arrays by combination.
    """
    action, (large, huge, small) = spot.summary(), chances
    situation = _situation(action)
    shares = ((1 - large) * small, (1 - large) * (1 - small), large * (1 - huge), large * huge)
    used = [(group, share) for group, share in zip(sizes[situation], shares, strict=True) if group]
    groups = [
        [BetSize(Unit.MULTIPLE, 1 + size) if situation == _OPEN else of_pot(size) for size in group]
        for group, _ in used
    ]
    return groups, [np.maximum(share, 1e-9) for _, share in used]


def _situation(action: StreetAction) -> int:
    if action.raises:
        return _RAISE if action.street else _RERAISE
    return _BET if action.street else _OVER_LIMPERS if action.callers else _OPEN


def _bets_in(hand: Hand, seat: int) -> Iterator[tuple[int, float, float]]:
    """Each size that the player chose, and neither the rules nor their stack."""
    if hand.stakes.structure is Structure.FIXED_LIMIT:
        return
    action = StreetAction(hand.moves, hand.stakes.big_blind)
    for move in hand.moves:
        action = action.on(move.street)
        situation, earlier = _situation(action), action.raises
        action.add(move.player, move.kind)
        if move.player == seat and action.raises > earlier:
            bet = action.bets[-1]
            if bet.share >= HUGE_BET or not move.all_in:
                yield (
                    situation,
                    bet.share,
                    (move.total - bet.faced) / bet.faced if situation == _OPEN else bet.share,
                )


def _sample(sizes: list[float]) -> tuple[float, ...]:
    """Evenly spaced in rank."""
    ranked = sorted(sizes)
    return tuple(round(ranked[int((at + 0.5) * len(ranked) / _KEPT)], 4) for at in range(_KEPT) if ranked)
