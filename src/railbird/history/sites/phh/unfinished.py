"""A PHH hand that stops where a player must act."""

from collections import Counter
from dataclasses import replace

from railbird.errors import InputError
from railbird.history import limits
from railbird.history.files.stretches import unwrapped
from railbird.history.problems import BadHandError
from railbird.history.sites.phh import hands as phh
from railbird.history.sites.phh.fields import Fields
from railbird.history.sites.phh.tables import split
from railbird.table.spot import Spot


def pending_spot(text: str, file: str) -> Spot:
    """What the player to act knows. Only their own cards need be given, and no others are passed on."""
    pieces = list(split(iter([unwrapped(text)])))
    if len(pieces) != 1:
        raise InputError(f"{file}: expected one hand, and there are {len(pieces)}")
    try:
        return _spot(pieces[0].text)
    except BadHandError as error:
        line = f":{pieces[0].line + error.line}" if error.line else ""
        raise InputError(f"{file}{line}: {error}") from None


def _spot(text: str) -> Spot:
    if len(text) > limits.HAND_CHARACTERS:
        raise BadHandError(f"the hand is longer than {limits.HAND_CHARACTERS:,} characters")
    fields = Fields(text)
    fields.data.pop("_moves", None)  # they bypass the rules, and only the rules can say whose turn it is
    reader = phh.play_actions(fields, text)
    draft = reader.draft
    assert reader.referee is not None
    betting, seats, board = reader.referee.betting, list(draft.seats.values()), draft.boards[0]
    player = betting.actor
    if player is None:
        raise BadHandError("the betting is over; end the actions where a player must act")
    if betting.street != draft.street:
        raise BadHandError(f"the {draft.street} betting is over; deal the {betting.street} with 'd db'")
    if reader.known_board is not None:
        raise BadHandError("the board's cards are not given")
    if len(seats[player].hole) != 2:
        raise BadHandError(f"p{player + 1} is to act, and their two cards are not given")
    card, times = Counter([*board, *(card for seat in seats for card in seat.hole)]).most_common(1)[0]
    if times > 1:
        raise BadHandError(f"{card} is dealt twice")
    spot = betting.spot(seats[player].hole, board, tuple(draft.seats))
    return spot._replace(game=replace(betting.game, ante=draft.ante // reader.unit, currency=draft.currency))
