"""A strategy's decision in one spot, with its reasons."""

from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from railbird.amounts import json_amount
from railbird.table.spot import Action, Spot, verb_and_total
from railbird.table.typed import money

if TYPE_CHECKING:
    from railbird.strategy.advisor.assumed import AssumedRange


class Option(NamedTuple):
    """`amount` is the street's total after it, and `ev` is against folding; both in the spot's units."""

    action: str
    amount: int
    ev: float
    std_error: float = 0.0
    """From sampling the deals. It does not cover faults in the model."""
    margin: float = 0.0
    """What was taken off `ev` because the model may be wrong."""


class Advice(NamedTuple):
    spot: Spot
    action: Action
    options: tuple[Option, ...]
    reasons: tuple[str, ...]
    equity: float
    """Against `ranges`, with no more betting."""
    equity_error: float = 0.0
    ranges: tuple["AssumedRange", ...] = ()

    @property
    def verb(self) -> str:
        """fold, check, call, bet or raise."""
        return verb_and_total(self.spot, self.action)[0]

    @property
    def amount(self) -> int:
        """The player's whole bet on the street afterwards; 0 for a fold."""
        return verb_and_total(self.spot, self.action)[1]

    def to_dict(self) -> dict[str, Any]:
        """What `railbird advise --json` prints, in dollars or chips."""
        spot, scale = self.spot, self.spot.game.scale
        in_money = partial(json_amount, scale=scale)
        return {
            "action": self.verb,
            "amount": in_money(self.amount),
            "options": [
                {
                    "action": verb,
                    "amount": in_money(total),
                    "ev": ev / scale,
                    "std_error": error / scale,
                    "margin": margin / scale,
                }
                for verb, total, ev, error, margin in self.options
            ],
            "reasons": list(self.reasons),
            "equity": self.equity,
            "equity_error": self.equity_error,
            "ranges": [assumed.to_dict() for assumed in self.ranges],
            "spot": {
                "hole": [*map(str, spot.hole)],
                "board": [*map(str, spot.board)],
                "street": str(spot.street),
                "position": spot.position,
                "opponents": spot.opponents,
                **{key: in_money(getattr(spot, key)) for key in ("pot", "to_call", "stack", "big_blind")},
            },
        }


def option_text(spot: Spot, verb: str, total: int) -> str:
    if verb in ("fold", "check"):
        return verb
    size = money(spot.game, spot.to_call if verb == "call" else total)
    all_in = total == spot.all_in_total
    return f"{verb}{' to' * (verb == 'raise')} {size}{' (all-in)' * all_in}"
