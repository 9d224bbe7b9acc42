"""A hand in another unit, with the stakes that `finish` does not know of."""

from typing import Any, TypeVar

from railbird.history.parsing.amounts import UNIT
from railbird.history.problems import BadHandError
from railbird.table.moves import Move
from railbird.table.record import Hand, Player, Pot, Stakes, Structure

Record = TypeVar("Record", Hand, Stakes, Player, Move, Pot)


def with_bet_sizes(hand: Hand, small_bet: int, big_bet: int) -> Hand:
    """The sizes are in millionths, or 0. Only those that are not the usual ones are recorded."""
    stakes = hand.stakes
    unit = UNIT // stakes.scale
    if stakes.structure is Structure.FIXED_LIMIT:
        field, size, usual = "big_bet", big_bet, 2 * stakes.small_bet * unit
    else:
        field, size, usual = "small_bet", small_bet, stakes.big_blind * unit
    if size in (0, usual):
        return hand
    while size % unit:
        unit //= 100 if unit == UNIT else 10
    hand = rescaled(hand, UNIT // unit)
    change: dict[str, Any] = {field: size // unit}
    return hand._replace(stakes=hand.stakes._replace(**change))


def rescaled(hand: Hand, scale: int) -> Hand:
    if scale == hand.stakes.scale:
        return hand
    if str(scale).rstrip("0") != "1":
        raise BadHandError(f"the scale {scale} is not a power of ten")

    def scaled(record: Record, fields: str) -> Record:
        amounts = {
            field: divmod(getattr(record, field) * scale, hand.stakes.scale) for field in fields.split()
        }
        if any(rest for _, rest in amounts.values()):
            raise BadHandError(f"the amounts are too fine for the scale {scale}")
        changes: dict[str, Any] = {field: amount for field, (amount, _) in amounts.items()}
        return record._replace(**changes)

    return scaled(hand, "rake fee added")._replace(
        stakes=scaled(hand.stakes, "small_blind big_blind ante scale small_bet cap big_bet"),
        players=tuple(scaled(player, "stack paid returned won cash_out") for player in hand.players),
        moves=tuple(scaled(move, "amount total") for move in hand.moves),
        pots=tuple(scaled(pot, "amount") for pot in hand.pots),
    )
