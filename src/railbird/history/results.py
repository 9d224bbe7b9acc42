"""How a player did in a tournament, as a summary or a hand tells it."""

from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from railbird.history import limits
from railbird.table.record import Hand


class Result(NamedTuple):
    """Money is in the millionths of `amounts.units`, of `currency`. None is what the text does not say."""

    site: str
    tournament: str
    player: str | None
    """None for the owner of a summary that does not name them."""
    is_hero: bool = False
    place: int | None = None
    prize: int | None = None
    """For the place; 0 for a finish out of the money."""
    bounties: int | None = None
    cost: int | None = None
    """Buy-ins, fees, rebuys, add-ons and re-entries."""
    currency: str | None = None
    entrants: int | None = None
    time: datetime | None = None
    winnings: int | None = None
    """Prize and bounties together, where it is not known how much is which."""
    in_the_money: bool | None = None
    """Whether the place was paid, where that is known although `prize` is not."""
    has_unknown_cost: bool = False
    """Whether a rebuy or an add-on was bought at a price that is not stated."""


def results_of(hand: Hand) -> list[Result]:
    """What happened in this hand alone: a `cost` here is a rebuy, on top of the buy-in."""
    if hand.tournament is None:
        return []
    hero = None if hand.hero is None else hand.players[hand.hero].name
    is_ignition = hand.site == "ignition"  # its names are positions, and only the hero's outcomes are read
    return [
        Result(
            hand.site,
            hand.tournament.id,
            "Hero" if is_ignition else each.player,
            is_ignition or each.player == hero,
            each.place,
            _millionths(each.prize),
            _millionths(each.bounties),
            _millionths(each.cost),
            hand.tournament.currency,
            time=hand.time,
            has_unknown_cost=each.chips_bought > 0 and each.cost is None,
        )
        for each in hand.outcomes
        if each.player == hero or not hand.anonymous
    ]


def _millionths(money: Decimal | None) -> int | None:
    if money is None or (amount := round(money.scaleb(6))) > limits.RESULT_UNITS:
        return None
    return amount
