"""How much to bet, and what a bet is worth."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import product
from typing import Literal

from railbird.errors import InputError
from railbird.export.table import Table
from railbird.odds import checks
from railbird.odds.prices.calling import pot_odds
from railbird.wording import plural

TABLE_ODDS = tuple(percent / 100 for percent in range(5, 50, 5))
USUAL_BETS_IN_POTS = (1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1, 1.5, 2)
TABLE_CALLERS = tuple(range(1, checks.MAX_OPPONENTS + 1))


def _shortfall(share: float, callers: int) -> float:
    """How far a share is below an even split with the callers: 0 at 1/(callers + 1), 1 at nothing."""
    even = share * (checks.whole("callers", callers, 1, checks.MAX_OPPONENTS) + 1)
    return 0.0 if math.isclose(even, 1, rel_tol=1e-12) else 1 - even


def can_offer(odds: float, callers: int) -> bool:
    return _shortfall(odds, callers) > 0


def bet_size(pot: float, odds: float, callers: int = 1) -> float:
    """The bet at which each of `callers` needs `odds` equity to call."""
    pot, odds = checks.amount("pot", pot, above_zero=True), checks.probability("odds", odds)
    if not can_offer(odds, callers):
        raise InputError(
            f"no bet offers odds of {100 * odds:g}% to {plural(callers, 'caller')}: "
            f"however large, it offers less than 1/{callers + 1}, "
            f"so choose odds below {100 / (callers + 1):.4g}%"
        )
    return pot * odds / _shortfall(odds, callers)


def odds_offered(pot: float, bet: float, callers: int = 1) -> float:
    """The inverse of `bet_size`. Each caller pays the bet into a pot that holds it and the other calls."""
    return pot_odds(pot + callers * bet, bet).required_equity


def size_table(
    pot: float, odds: Iterable[float] = TABLE_ODDS, callers: Iterable[int] = TABLE_CALLERS
) -> Table:
    """`bet_size` for each of the odds and numbers of callers; None where no bet offers them."""
    checks.amount("pot", pot, above_zero=True)
    return Table.of(
        {
            "odds": offer,
            "callers": count,
            "bet": bet_size(pot, offer, count) if can_offer(offer, count) else None,
        }
        for offer, count in product([checks.probability("odds", offer) for offer in odds], callers)
    )


@dataclass(frozen=True)
class BetValue:
    """A bet weighed up, against giving up the pot."""

    equity: float
    bet: float
    pot: float
    callers: int
    fold: float
    ev: float
    ev_called: float
    """Without fold equity."""
    regime: Literal["falling", "flat", "rising"]
    """What EV does as the bet grows: equity is below, at or above 1/(callers + 1)."""
    break_even_bet: float | None
    """The bet at which `ev` is 0; None when no bet loses."""
    break_even_fold: float
    """How often all must fold for this bet not to lose."""


def bet_value(equity: float, bet: float, pot: float = 1, callers: int = 1, *, fold: float = 0) -> BetValue:
    """The EV of a bet that all fold to with probability `fold`, and that is otherwise called by `callers`."""
    equity, fold = checks.probability("equity", equity), checks.probability("fold", fold)
    bet, pot = checks.amount("bet", bet), checks.amount("pot", pot)
    loss_per_chip = _shortfall(equity, callers)
    called = equity * pot - loss_per_chip * bet
    ev_of_no_bet, slope = fold * pot + (1 - fold) * equity * pot, (1 - fold) * loss_per_chip
    return BetValue(
        equity,
        bet,
        pot,
        callers,
        fold,
        ev=fold * pot + (1 - fold) * called,
        ev_called=called,
        regime="falling" if loss_per_chip > 0 else "rising" if loss_per_chip < 0 else "flat",
        break_even_bet=ev_of_no_bet / slope if slope > 0 else None,
        break_even_fold=called / (called - pot) if called < 0 else 0.0,
    )


def ev_table(
    equities: Iterable[float],
    bets: Iterable[float],
    pot: float = 1,
    callers: Iterable[int] = (1,),
    *,
    fold: float = 0,
) -> Table:
    """`bet_value` for each number of callers, equity and bet."""
    return Table.of(
        asdict(bet_value(equity, bet, pot, count, fold=fold))
        for count, equity, bet in product(callers, equities, bets)
    )


def usual_bets_table(pot: float) -> Table:
    """For the usual sizes against one player: their price, and how often they must defend and a bluff work."""
    rows = []
    for pots in USUAL_BETS_IN_POTS:
        bet = pots * pot
        price, bluff = pot_odds(pot + bet, bet), bet_value(0, bet, pot)
        rows.append((float(pots), bet, price.required_equity, price.defence_frequency, bluff.break_even_fold))
    return Table(("pots", "bet", "required_equity", "defence_frequency", "bluff_break_even"), tuple(rows))
