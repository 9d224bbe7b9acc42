"""A tracked player's hands, to learn from."""

from railbird.table.record import Hand
from railbird.tracker.tracker import Tracker

MOST_HANDS = 3_000


def latest_hands(tracker: Tracker, name: str) -> list[tuple[Hand, int]]:
    """Oldest first, each with the player's place in it. `name` may be an alias."""
    listed = tracker.hand_list(name, limit=MOST_HANDS)
    names = set(zip(listed.column("site"), listed.column("player"), strict=True))
    played = [
        (hand, seat)
        for hand in tracker.hands(name, order="newest", limit=MOST_HANDS)
        for seat, player in enumerate(hand.players)
        if (hand.site, player.name) in names and hand.stakes.big_blind > 0
    ]
    return played[::-1]
