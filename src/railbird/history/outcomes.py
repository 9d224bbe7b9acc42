"""A hand's `Outcome`s as plain values, for the formats that have no fields for them."""

from collections.abc import Iterable
from typing import Any

from railbird.history.parsing.amounts import decimal, number_units
from railbird.history.problems import BadHandError
from railbird.table.record import Hand, Outcome

_TYPES = {"player": str, "finished": bool, "place": int, "chips_bought": int}


def as_tables(outcomes: Iterable[Outcome]) -> list[dict[str, Any]]:
    """Without the fields that have their defaults."""
    defaults: dict[str, object] = Outcome._field_defaults
    return [
        {key: value for key, value in each._asdict().items() if key == "player" or value != defaults[key]}
        for each in outcomes
    ]


def from_tables(tables: Iterable[dict[str, Any]]) -> tuple[Outcome, ...]:
    outcomes = []
    for table in tables:
        known = {key: value for key, value in table.items() if key in Outcome._fields}
        if "player" not in known or any(type(known[key]) is not _TYPES[key] for key in known.keys() & _TYPES):
            raise BadHandError(f"cannot read the outcome {repr(table)[:80]}")
        money: dict[str, Any] = {key: decimal(number_units(known[key])) for key in known.keys() - _TYPES}
        outcomes.append(Outcome(**known | money))
    return tuple(outcomes)


def defeated_by(hand: Hand, winner: str) -> str:
    """Whose bounty a player won. A hand does not record it, but it is somebody who was left with least."""
    others = (player for player in hand.players if player.name != winner)
    return min(others, key=lambda player: player.stack + player.net).name
