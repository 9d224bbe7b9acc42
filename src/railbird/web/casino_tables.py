"""The tables that the lobby offers."""

from collections.abc import Callable
from dataclasses import dataclass, field

from railbird.cards.card import CardsLike
from railbird.casino import Limits, Rules, Timers


@dataclass(frozen=True)
class TablePlan:
    name: str
    about: str = ""
    limits: Limits = field(default_factory=Limits)
    timers: Timers = field(default_factory=Timers)
    rules: Rules = field(default_factory=Rules)
    test_decks: Callable[[], CardsLike] | None = None


def usual_tables(guests: bool) -> tuple[TablePlan, ...]:
    high = Limits(100, 100_000, 100_000, 50_000, (200, 500, 1_000, 5_000, 10_000))
    timed = (
        TablePlan("Main", "The classic table, at a steady pace."),
        TablePlan("Speed", "Less waiting between hands.", timers=Timers(7, 1.5, 7, 2, 3)),
        TablePlan("High stakes", "Larger chips and higher limits.", high),
    )
    # With no timer, one idle guest would hold up all the others.
    untimed = TablePlan(
        "Practice", "No clock: deal when you are ready.", timers=Timers(None, 1.5, None, 2.5, 6)
    )
    return timed if guests else (*timed, untimed)
