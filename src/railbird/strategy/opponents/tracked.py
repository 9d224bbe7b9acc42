"""A tracked player's hands, to learn from."""

from railbird.table.record import Hand
from railbird.tracker.tracker import Tracker

MOST_HANDS = 3_000


def latest_hands(tracker: Tracker, name: str) -> list[tuple[Hand, int]]:
    """Oldest first, each with the player's place in it. Of namesakes, it is the one with most hands."""
    seated = tracker.seated_hands(name, only=tracker.most_played(name), order="newest", limit=MOST_HANDS)
    return [(hand, seat) for hand, seat in seated if hand.stakes.big_blind > 0][::-1]
