"""A table and a turn at it, as static/lib/table/scene.js and static/lib/table/action-bar.js show them."""

from pydantic import Field

from railbird.history.replay.steps import Step, steps, steps_to
from railbird.table.record import Hand
from railbird.table.spot import Action, Spot, hand_so_far, verb_and_total
from railbird.table.typed import usual_sizes
from railbird.web.models import Answer
from railbird.web.views.moments import Moment, Seat, moments_of, seats_of


class Size(Answer):
    name: str
    total: float


class Turn(Answer):
    """What the player to act may do."""

    player: int
    position: str
    pot: float = Field(description="With this street's bets")
    to_call: float
    call_is_all_in: bool
    verb: str | None = Field(description="`bet` or `raise`; none if neither is legal")
    least: float
    most: float
    chip: float
    sizes: list[Size]

    @classmethod
    def of(cls, spot: Spot) -> "Turn":
        scale = spot.game.scale
        return cls(
            player=spot.player,
            position=spot.position,
            pot=spot.pot / scale,
            to_call=spot.to_call / scale,
            call_is_all_in=spot.to_call == spot.stack,
            verb=verb_and_total(spot, Action.raise_to(spot.min_raise_to))[0] if spot.can_raise else None,
            least=spot.min_raise_to / scale,
            most=spot.max_raise_to / scale,
            chip=spot.game.chip / scale,
            sizes=[Size(name=name, total=total / scale) for name, total in usual_sizes(spot).items()],
        )


class Scene(Answer):
    """A hand so far. Players are numbered from the button's left."""

    seats: list[Seat]
    hero: int
    big_blind: float
    moments: list[Moment]
    turn: Turn | None

    @classmethod
    def at(cls, spot: Spot) -> "Scene":
        """Made from a `Spot` alone, and so with no cards but those of the player to act."""
        return cls._of(hand_so_far(spot), spot.player, steps_to(spot), Turn.of(spot))

    @classmethod
    def after(cls, hand: Hand, hero: int) -> "Scene":
        return cls._of(hand.seen_by(hero), hero, steps(hand), None)

    @classmethod
    def _of(cls, hand: Hand, hero: int, events: list[Step], turn: Turn | None) -> "Scene":
        return cls(
            seats=seats_of(hand),
            hero=hero,
            big_blind=hand.stakes.big_blind / hand.stakes.scale,
            moments=moments_of(hand, events, lambda step, player: player == hero or player in step.shown),
            turn=turn,
        )
