"""The bets and raises that the advisor considers."""

from railbird.strategy.protocol import raise_about
from railbird.table.record import Kind
from railbird.table.spot import Spot

# Shares of the pot after calling. Before the flop, the first is the usual one.
_OPENS, _AFTER_LIMPS, _3BETS, _4BETS = (0.6, 0.4, 1.2), (1.1, 0.6, 1.8), (1.1, 0.65, 1.6), (0.6, 1.0)
_BETS, _RAISES = (1 / 3, 2 / 3, 1.0, 1.5), (0.55, 1.0)
_DEEPEST_SHOVE = (9, 5)
"""In pots, before the flop and after it."""
_NEARLY_ALL = 0.7


def most_matched(spot: Spot) -> int:
    """The largest total for the street that an opponent can call."""
    rivals = zip(spot.stacks, spot.bets, spot.folded, strict=True)
    return max(
        stack + bet for seat, (stack, bet, out) in enumerate(rivals) if not out and seat != spot.player
    )


def raise_totals(spot: Spot) -> list[int]:
    """Distinct legal totals for the street, smallest first."""
    if not spot.can_raise:
        return []
    top, pot = spot.bets[spot.player] + spot.to_call, spot.pot + spot.to_call
    most = min(most_matched(spot), spot.bets[spot.player] + spot.stack)
    totals = [total for share in _shares(spot) if (total := top + share * pot) < _NEARLY_ALL * most]
    if not totals or most - top <= _DEEPEST_SHOVE[spot.street > 0] * pot:
        totals.append(most)
    return sorted({raise_about(spot, total).amount for total in totals})


def usual_total(spot: Spot) -> int:
    """What a raise before the flop is usually to."""
    top, pot = spot.bets[spot.player] + spot.to_call, spot.pot + spot.to_call
    return raise_about(spot, top + _shares(spot)[0] * pot).amount


def _shares(spot: Spot) -> tuple[float, ...]:
    if spot.street:
        return _RAISES if spot.to_call else _BETS
    kinds = [move.kind for move in spot.moves]
    if raises := kinds.count(Kind.RAISE):
        return _3BETS if raises == 1 else _4BETS
    return _AFTER_LIMPS if Kind.CALL in kinds else _OPENS
