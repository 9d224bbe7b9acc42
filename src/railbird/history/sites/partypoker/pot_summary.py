"""The summary that ends partypoker's second layout: the rake, and each player's balance and cards."""

import re

from railbird.history.parsing.amounts import decimal, units
from railbird.history.parsing.draft import Draft, read_cards
from railbird.history.parsing.party_layout import CASHED_OUT, Script, pot_of
from railbird.history.problems import BadHandError

_NUMBER = r"[^\d\s]?\d(?:[.,]?\d)*+"
_COLLECTED = re.compile(rf"collected ({_NUMBER})")
_RAKE = re.compile(rf"Rake: *({_NUMBER})")
_CARDS = re.compile(r"\[([^\[\]]*)\]( *\[)?")
# The site rounds large numbers of chips, by up to one in this many.
_EXACT_CHIPS = 1_000_000


def read_summary(draft: Draft, script: Script) -> int | None:
    """Take the wins and cards, and return any printed rake."""
    listed = set()
    for event in script.events:
        seat = draft.seats.get(event.name)
        if event.verb not in ("balance", CASHED_OUT) or seat is None or not seat.dealt_in:
            continue
        listed.add(event.name)
        if collected := _COLLECTED.search(event.text):
            if event.verb == CASHED_OUT and not seat.cash_out:
                seat.cash_out = max(units(collected[1]) - seat.returned, 0)
            seat.won = units(collected[1]) - seat.cash_out
            if seat.won < 0:
                raise BadHandError(f"{seat.name} collects less than they cashed out for", event.line)
        if cards := _CARDS.search(event.text):
            named_at_showdown = cards[2] and not seat.folded
            (draft.show if named_at_showdown else draft.hole)(event.name, read_cards(cards[1]))
    for seat in draft.seats.values():
        if seat.dealt_in and seat.name not in listed:
            raise BadHandError(f"the hand is cut off: the summary has no balance for {seat.name}")
    _mend_rounding(draft)
    totals = [
        found for line in script.others if line.startswith("Main Pot") and (found := _RAKE.search(line))
    ]
    return units(totals[0][1]) if totals else None


def _mend_rounding(draft: Draft) -> None:
    pot = pot_of(draft)
    wins = {seat: seat.won - min(seat.won, seat.returned) for seat in draft.seats.values()}
    error = sum(wins.values()) - pot
    if draft.tournament and 0 < abs(error) <= pot // _EXACT_CHIPS:
        winner = max(wins, key=wins.__getitem__)
        winner.won -= error
        draft.notes.append(f"the site rounds large amounts; {winner.name}'s win is off by {decimal(error)}")
