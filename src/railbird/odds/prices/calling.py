"""The price of a call, and the chances of a draw."""

import math
from dataclasses import dataclass
from typing import Literal

from railbird.errors import InputError
from railbird.export.table import Table
from railbird.odds import checks

Street = Literal["flop", "turn"]
UNSEEN = {"flop": 47, "turn": 46}
TABLE_OUTS = range(1, 21)


@dataclass(frozen=True)
class PotOdds:
    """A call weighed up. The figures from `equity` on are None when no equity was given."""

    pot: float
    call: float
    required_equity: float
    ratio: float | None
    """The pot to the call: 3 for 3:1. None when the call is free."""
    defence_frequency: float | None
    """How often a lone bet of this size must be called so that a pure bluff gains nothing."""
    equity: float | None = None
    call_ev: float | None = None
    """Against folding, with any implied winnings counted."""
    action: Literal["call", "fold"] | None = None
    pot_needed: float | None = None
    """The pot at which the call breaks even. None with no equity, when no pot would do."""
    implied_needed: float | None = None
    """What is missing from that pot, and must be won on later streets."""
    implied: float = 0.0


def pot_odds(pot: float, call: float, equity: float | None = None, *, implied: float = 0) -> PotOdds:
    """`pot` is everything in the middle, the opponent's bet included; `implied` is won later on a hit."""
    pot, call = checks.amount("pot", pot, above_zero=True), checks.amount("call", call)
    implied = checks.amount("implied", implied)
    price = (
        pot,
        call,
        call / (pot + call),
        pot / call if call else None,
        1 - call / pot if call < pot else None,
    )
    if equity is None:
        return PotOdds(*price, implied=implied)
    equity = checks.probability("equity", equity)
    winnings = equity * (pot + call + implied)
    call_ev = 0.0 if math.isclose(winnings, call, rel_tol=1e-12) else winnings - call
    needed = call * (1 - equity) / equity if equity > 1e-100 else None if call else 0.0
    missing = None if needed is None else 0.0 if math.isclose(needed, pot) else max(needed - pot, 0.0)
    return PotOdds(
        *price, equity, call_ev, "call" if call_ev > 0 or not call else "fold", needed, missing, implied
    )


def chance_of_any(outs: float, unseen: int, draws: int) -> float:
    """That at least one of `outs` comes in `draws` cards."""
    return 1 - math.prod((unseen - outs - drawn) / (unseen - drawn) for drawn in range(draws))


def hit_chance(outs: int, street: Street = "flop", *, by_river: bool = True) -> float:
    """The exact chance that an out comes by the river, or on the next card, with no other cards known."""
    if street not in UNSEEN:
        raise InputError(f"street is flop or turn, not {street!r}")
    checks.whole("outs", outs, 0, UNSEEN[street])
    return chance_of_any(outs, UNSEEN[street], 2 if by_river and street == "flop" else 1)


def rule_of_thumb(outs: int, cards_to_come: int) -> float:
    """The rule of 2 and 4."""
    return min(2 * cards_to_come * outs, 100) / 100


def outs_table() -> Table:
    """Exact chances beside the rule of 2 and 4, for 1 to 20 outs."""
    return Table.of(
        {
            "outs": outs,
            "flop_to_turn": hit_chance(outs, by_river=False),
            "turn_to_river": hit_chance(outs, "turn"),
            "rule_of_2": rule_of_thumb(outs, 1),
            "flop_to_river": hit_chance(outs),
            "rule_of_4": rule_of_thumb(outs, 2),
        }
        for outs in TABLE_OUTS
    )


def draw_price_table(pot: float, call: float, *, implied: float = 0) -> Table:
    """For 1 to 20 outs: the pot that this call needs, and its EV, by the cards that it buys."""
    rows = []
    for chances in outs_table().records():
        row = {"outs": chances["outs"]}
        for span in ("flop_to_turn", "turn_to_river", "flop_to_river"):
            odds = pot_odds(pot, call, chances[span], implied=implied)
            row |= {f"{span}_pot_needed": odds.pot_needed, f"{span}_ev": odds.call_ev}
        rows.append(row)
    return Table.of(rows)
