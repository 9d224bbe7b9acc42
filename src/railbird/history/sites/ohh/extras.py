"""What Open Hand History says and a `Hand` has no field for. It waits in `Hand.extras` to be written again."""

import json
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from railbird.history.outcomes import defeated_by
from railbird.history.parsing.amounts import decimal
from railbird.history.problems import BadHandError
from railbird.history.sites.ohh.objects import Fields
from railbird.history.sites.ohh.terms import plain
from railbird.table.record import Hand, Outcome
from railbird.text import MarkupError, load_json

Json = dict[str, Any]
Bounty = tuple[str, Decimal, str]
"""Who won it, how much it was, and whose it was."""

_FLAGS_THAT_A_HAND_SHOWS = ("runittwice", "observed", "cap", "anonymous")
_TOURNAMENT_AMOUNTS = ("bounty_fee_amount", "initial_stack")
_TOURNAMENT_STAND_INS: Json = {
    "initial_stack": 0,
    "type": "MTT",
    "flags": [],
    "speed": {"type": "Normal", "round_time": 0},
}
"""For fields that are required, and that no other format tells."""


def found_in(ohh: Fields, hand: Hand, bounties: list[Bounty]) -> str:
    """Only what the writer would not work out by itself, so that a hand reads back equal."""
    extras: Json = {key: ohh.text(key) for key in ("table_handle", "table_skin")}
    extras["flags"] = [
        flag for flag in ohh.texts("flags") if plain(flag) not in ("", *_FLAGS_THAT_A_HAND_SHOWS)
    ]
    if hand.tournament:
        given = _tournament_info(ohh)
        usual = {"name": hand.tournament.id, "start_date_utc": start_of(hand), **_TOURNAMENT_STAND_INS}
        extras["tournament_info"] = {key: value for key, value in given.items() if value != usual.get(key)}
        names = {player.name for player in hand.players}
        if bounties and bounties != _usual_bounties(hand) and all(each[2] in names for each in bounties):
            extras["tournament_bounties"] = [
                {"winner": winner, "won": f"{won:f}", "loser": loser} for winner, won, loser in bounties
            ]
    extras = {key: value for key, value in extras.items() if value}
    return json.dumps(extras) if extras else ""


def _tournament_info(fields: Fields) -> Json:
    """Those of its fields that are given. Amounts are text, so that they pass through no float."""
    info = fields.part("tournament_info")
    speed = info.part("speed") if isinstance(info.values.get("speed"), dict) else Fields({}, "speed")
    given = {
        "name": info.text("name"),
        "start_date_utc": info.text("start_date_utc"),
        **{key: f"{decimal(info.amount(key)):f}" for key in _TOURNAMENT_AMOUNTS if info.amount(key)},
        "type": info.text("type"),
        "flags": [flag for flag in info.texts("flags") if flag],
        "speed": {"type": speed.text("type") or "Normal", "round_time": speed.whole("round_time") or 0},
    }
    return {key: value for key, value in given.items() if value}


def kept_in(hand: Hand) -> Fields:
    try:
        return Fields(load_json(hand.extras, parse_float=Decimal) if hand.extras else {}, "extras")
    except MarkupError as error:
        raise BadHandError(f"the hand's extras: {error}") from None


def tournament_fields(extras: Fields) -> Json:
    """As the writer takes them."""
    given = _tournament_info(extras)
    return (
        _TOURNAMENT_STAND_INS
        | given
        | {key: Decimal(given[key]) for key in _TOURNAMENT_AMOUNTS if key in given}
    )


def start_of(hand: Hand) -> str:
    time = hand.time or datetime(1970, 1, 1)
    return (time.astimezone(UTC) if time.tzinfo else time).replace(tzinfo=None).isoformat() + "Z"


def bounties_of(hand: Hand, extras: Fields) -> list[Bounty]:
    names, kept = {player.name for player in hand.players}, extras.objects("tournament_bounties")
    found = [(each.text("winner"), decimal(each.amount("won")), each.text("loser")) for each in kept]
    is_current = found and all(winner in names and loser in names for winner, _, loser in found)
    return found if is_current else _usual_bounties(hand)


def _usual_bounties(hand: Hand) -> list[Bounty]:
    names = {player.name for player in hand.players}
    winners = (each for each in hand.outcomes if each.player in names)
    return [(each.player, each.bounties, defeated_by(hand, each.player)) for each in winners if each.bounties]


def outcomes_of(bounties: list[Bounty]) -> tuple[Outcome, ...]:
    totals: dict[str, Decimal] = {}
    for winner, won, _ in bounties:
        totals[winner] = totals.get(winner, Decimal(0)) + won
    return tuple(Outcome(winner, bounties=won) for winner, won in totals.items())
