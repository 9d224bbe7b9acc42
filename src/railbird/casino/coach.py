"""Advice for a seat, from what its player can see."""

from fractions import Fraction
from typing import Any

from railbird.casino.analysis.advice import Advice, advise
from railbird.casino.rules import Rules


def advice_at(view: dict[str, Any], seat: dict[str, Any]) -> Advice:
    """For a table's view from the deal on, and the view of a player who has an Ante."""
    stakes = seat["stakes"]
    aa, razz = (Fraction(stakes[bet], stakes["ante"]) for bet in ("aa", "razz"))
    return advise(
        view["player_cards"], view["board"][:3], aa=aa, razz=razz, rules=Rules.from_dict(view["rules"])
    )


def cost_of(view: dict[str, Any], seat: dict[str, Any]) -> float:
    """The chips that the player's decision gave up on average. A time-out is a fold."""
    if seat["decision"] in (None, "blind"):
        return 0.0
    advice = advice_at(view, seat)
    chosen = advice.call_ev if seat["decision"] == "call" else advice.fold_ev
    return float((max(advice.call_ev, advice.fold_ev) - chosen) * seat["stakes"]["ante"])
