"""The bets and raises that the advisor considers."""

from railbird.table.sizes import of_pot, raise_about
from railbird.table.spot import Spot

# Shares of the pot after calling. Before the flop, the first is the usual one.
_OPENS, _AFTER_LIMPS, _3BETS, _4BETS = (0.6, 0.4, 1.2), (1.1, 0.6, 1.8), (1.1, 0.65, 1.6), (0.6, 1.0)
_BETS, _RAISES = (1 / 3, 2 / 3, 1.0, 1.5), (0.55, 1.0)
_DEEPEST_SHOVE = (9, 5)
"""In pots, before the flop and after it."""
_NEARLY_ALL = 0.7


def most_matched(spot: Spot) -> int:
    """The largest total for the street that an opponent can call."""
    return max(spot.stacks[seat] + spot.bets[seat] for seat in spot.rivals)


def raise_totals(spot: Spot) -> list[int]:
    """Distinct legal totals for the street, smallest first."""
    if not spot.can_raise:
        return []
    most = min(most_matched(spot), spot.all_in_total)
    totals = [total for share in _shares(spot) if (total := of_pot(share).total(spot)) < _NEARLY_ALL * most]
    if not totals or most <= of_pot(_DEEPEST_SHOVE[spot.street > 0]).total(spot):
        totals.append(most)
    return sorted({raise_about(spot, total).amount for total in totals})


def usual_total(spot: Spot) -> int:
    """What a raise before the flop is usually to."""
    return of_pot(_shares(spot)[0]).action(spot).amount


def _shares(spot: Spot) -> tuple[float, ...]:
    if spot.street:
        return _RAISES if spot.to_call else _BETS
    action = spot.summary()
    if action.raises:
        return _3BETS if action.raises == 1 else _4BETS
    return _AFTER_LIMPS if action.callers else _OPENS
