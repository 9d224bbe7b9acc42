"""Who won a PHH hand: as its record says, and where that is silent, by the cards."""

import math

from railbird.history.parsing.amounts import decimal
from railbird.history.parsing.draft import Draft, Seat
from railbird.history.parsing.settle import finish, largest_unit, pay_by_cards
from railbird.history.problems import BadHandError
from railbird.history.sites.phh.fields import Fields
from railbird.table.record import CHIPS, Hand

_WITHOUT_CENTS = frozenset(
    "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF ¥ ￥ 円 ₩ ₫".split()  # noqa: SIM905
)


def settled(fields: Fields, draft: Draft, mucked: set[str], knows_board: bool) -> Hand:
    seats, count = list(draft.seats.values()), len(draft.seats)
    draft.close_street()
    for seat, amount in zip(seats, fields.amounts("_cash_outs", count, signed=True) or (), strict=False):
        seat.cash_out = amount
    finishing = fields.stacks("finishing_stacks", count) or [None] * count
    recorded = {
        seat: end - seat.stack + seat.paid - seat.returned - seat.cash_out
        for seat, start, end in zip(seats, fields.data["starting_stacks"], finishing, strict=True)
        if end is not None and math.isfinite(start)
    }
    for seat, amount in recorded.items():
        if amount < 0:
            reason = f"{seat.name} finishes with {decimal(-amount)} less than the actions leave"
            raise BadHandError(f"the hand does not balance: {reason}", text="finishing_stacks")
    winnings = (len(recorded) < count and fields.amounts("winnings", count)) or []
    if any(winnings):
        for seat, amount in zip(seats, winnings, strict=True):
            seat.won = amount
    elif len(recorded) < count:
        _pay_the_rest(fields, draft, recorded, mucked, knows_board)
    for seat, amount in recorded.items():
        seat.won = amount
    fee = fields.amount("_fee")
    rake = fields.amount("_rake") - fee if "_rake" in fields.data else None
    if any(winnings) and rake is None:
        too_much = sum(seat.won - seat.paid + seat.returned for seat in seats) > draft.added
        # PartyPoker's wins hold the uncalled bet, even where it is less than the rake and so does not show.
        if too_much or draft.site == "partypoker":
            for seat in seats:
                seat.won -= 0 if seat in recorded else min(seat.won, seat.returned)
    return finish(draft, rake=rake, fee=fee)


def _pay_the_rest(
    fields: Fields, draft: Draft, recorded: dict[Seat, int], mucked: set[str], knows_board: bool
) -> None:
    """Those whose stacks do not tell what they won."""
    seats = draft.seats.values()
    claiming = [seat for seat in seats if not seat.folded and seat.name not in mucked]
    unknown = [seat for seat in claiming if seat not in recorded]
    all_known = knows_board and all(len(seat.hole) == 2 for seat in claiming)
    if recorded and (not unknown or (any(recorded.values()) and not all_known)):
        return  # if the others' wins leave more than rake, the hand will not balance
    if len(unknown) == 1 and (bool(recorded) or not draft.shown) and not any(recorded.values()):
        unknown[0].won = draft.added + sum(seat.paid - seat.returned for seat in seats)
    elif not knows_board:
        raise BadHandError("the hand has no results, and its board is not known")
    else:
        pay_by_cards(draft, _smallest_chip(fields, draft))
        if len(claiming) > 1 and not all_known:
            draft.notes.append("the hand has no results, so cards that are not known are taken to lose")
    if draft.currency != CHIPS and any(seat.won for seat in unknown):
        draft.notes.append("the hand has no results, so any rake is left out")


def _smallest_chip(fields: Fields, draft: Draft) -> int:
    has_cents = (fields.text("currency") or fields.text("currency_symbol")).upper() not in _WITHOUT_CENTS
    amounts = [draft.small_blind, draft.big_blind, *(move[3] for move in draft.moves)]
    return largest_unit(
        draft.currency if has_cents else CHIPS, *amounts, *(seat.stack for seat in draft.seats.values())
    )
