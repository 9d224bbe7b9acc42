"""Fold, call or raise: the three answers to one bet, with the stacks taken into account."""

from dataclasses import dataclass
from typing import Literal

from railbird.errors import InputError
from railbird.odds import checks
from railbird.odds.prices.betting import bet_value
from railbird.odds.prices.calling import PotOdds, pot_odds

Option = Literal["fold", "call", "raise"]


@dataclass(frozen=True)
class RaiseValue:
    """A raise that is folded to or called, and never raised again. EVs are against folding."""

    to: float
    equity: float
    fold: float
    ev: float
    ev_called: float


@dataclass(frozen=True)
class Facing:
    pot_before: float
    stack: float
    price: PotOdds
    """Of the part of the bet that the stack covers, with no more implied winnings than are left."""
    bluff_break_even: float
    """How often a pure bluff of this size must work."""
    raising: RaiseValue | None
    """None when the call is all-in."""
    best: Option
    """The highest EV; the cheapest of equals."""


def pot_before(pot: float, bet: float) -> float:
    """What a pot that includes the bet held before it."""
    if bet >= pot:
        raise InputError(f"a pot that includes the bet of {bet:,.10g} is more than that, not {pot:,.10g}")
    return pot - bet


def covered_price(pot: float, bet: float, stack: float, equity: float, implied: float) -> PotOdds:
    """`pot` is from before the bet. What the stack cannot match goes back to the bettor."""
    call = min(bet, stack)
    return pot_odds(pot + call, call, equity, implied=min(implied, stack - call))


def raise_value(price: PotOdds, to: float, equity: float, fold: float) -> RaiseValue:
    """A raise is a call, and then a bet of the rest."""
    rest = bet_value(equity, to - price.call, price.pot + price.call, fold=fold)
    return RaiseValue(to, equity, fold, rest.ev - price.call, rest.ev_called - price.call)


def facing(
    pot: float,
    bet: float,
    stack: float,
    equity: float,
    *,
    implied: float = 0,
    raise_to: float = 0,
    raise_equity: float | None = None,
    fold: float = 0,
) -> Facing:
    """A bet into `pot`, where `stack` is the smaller one from before the bet.

    `raise_to` is brought within the minimum raise and all-in. It is folded to with probability `fold`, and
    otherwise has `raise_equity`, by default `equity`.
    """
    for name, amount in (("pot", pot), ("bet", bet), ("stack", stack)):
        checks.amount(name, amount, above_zero=True)
    price = covered_price(pot, bet, stack, equity, implied)
    evs: dict[Option, float] = {"fold": 0.0, "call": price.call_ev or 0.0}
    raising = None
    if stack > bet:
        to = min(max(checks.amount("raise", raise_to), 2 * bet), stack)
        raising = raise_value(price, to, equity if raise_equity is None else raise_equity, fold)
        evs["raise"] = raising.ev
    best = max(evs, key=lambda option: round(evs[option] / price.pot, 12))
    return Facing(pot, stack, price, bet_value(0, price.call, pot).break_even_fold, raising, best)
