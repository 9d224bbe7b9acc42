"""A hand as static/lib/table/replayer.js shows it."""

from functools import cache

from pydantic import Field

from railbird.history.replay.steps import steps
from railbird.history.replay.streets import equities, streets
from railbird.table.moves import Street
from railbird.table.record import Hand
from railbird.web.models import Answer
from railbird.web.views.moments import Moment, Seat, moments_of, seats_of


class Replay(Answer):
    site: str
    id: str
    time: str | None
    table: str
    structure: str
    currency: str
    small_blind: float
    big_blind: float
    ante: float
    pot: float
    rake: float
    hero: int | None
    seats: list[Seat]
    nets: list[float]
    moments: list[Moment]
    equities: list[dict[int, float]] = Field(
        description="At each moment, the exact shares of the main pot, if all live cards are known"
    )
    notes: list[str]


def replay_of(hand: Hand) -> Replay:
    """It holds every card that `hand` does: pass `hand.seen_by(player)` to keep the others' hidden."""
    views, events, scale = streets(hand), steps(hand), hand.stakes.scale

    @cache
    def shares(street: Street, live: tuple[int, ...]) -> dict[int, float]:
        return equities(hand, views[street]._replace(live=live, moves=()))

    return Replay(
        site=hand.site,
        id=hand.id,
        time=f"{hand.time:%Y-%m-%d %H:%M %Z}".strip() if hand.time else None,
        table=hand.table,
        structure=hand.stakes.structure,
        currency=hand.stakes.currency,
        small_blind=hand.stakes.small_blind / scale,
        big_blind=hand.stakes.big_blind / scale,
        ante=hand.stakes.ante / scale,
        pot=hand.pot / scale,
        rake=hand.rake / scale,
        hero=hand.hero,
        seats=seats_of(hand),
        nets=[player.net / scale for player in hand.players],
        moments=moments_of(hand, events, lambda _step, _player: True),
        equities=[shares(step.street, step.live) for step in events],
        notes=list(hand.notes),
    )
