"""A name for a match that no other match in a tracker has."""

from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import TYPE_CHECKING

from railbird.arena.matches.plan import Plan, table_of
from railbird.history.identity import digest
from railbird.history.stream import parse_hands
from railbird.table.record import Hand

if TYPE_CHECKING:
    from railbird.tracker.tracker import Tracker

_HANDS_COMPARED = 2_000


def identity_in(tracker: "Tracker", plan: Plan, texts: Callable[[], Iterator[str]]) -> str:
    """The plan's own, unless the tracker has other play under it.

    A bot may read a file of weights, or the clock, and so play differently with the same code and seed.
    """
    from railbird.tracker.reports.filters import Filter

    taken = {name for (name,) in tracker.sql("SELECT DISTINCT table_name FROM hands").rows}
    if table_of(plan.identity) not in taken:
        return plan.identity
    ours = dict(_play(hand) for text in islice(texts(), _HANDS_COMPARED) for hand in parse_hands(text))
    identities = (f"{digest(plan.identity, n) >> 15:012x}" if n else plan.identity for n in count())
    for identity in identities:
        if (table := table_of(identity)) not in taken:
            break
        theirs = tracker.hands(plan.names[0], only=Filter(table=table, practice=True), limit=_HANDS_COMPARED)
        if all(ours.get(number, moves) == moves for number, moves in map(_play, theirs)):
            break
    return identity


def _play(hand: Hand) -> tuple[str, object]:
    return hand.id.partition("-")[2], hand.moves
