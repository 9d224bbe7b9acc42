"""Everybody whom one seat has seen play."""

from collections.abc import Iterable

from railbird.strategy.opponents.model import DRIFT, Opponent
from railbird.strategy.opponents.states import betting_of_hand
from railbird.table.record import Hand

MOST_KNOWN, MOST_IN_DETAIL = 20_000, 300
"""A covariance takes 180 kB. Those seen longest ago keep only its diagonal, and at last are forgotten."""


def _as_seen(hand: Hand) -> Hand:
    return hand.seen_by(-1 if hand.hero is None else hand.hero)._replace(hero=hand.hero)


class Opponents:
    """Everybody seen so far, by name."""

    def __init__(self, openness: float = 1, drift: float = DRIFT) -> None:
        self._openness, self._drift, self._stranger = openness, drift, Opponent()
        self._known: dict[str, Opponent] = {}
        self._in_detail: dict[str, Opponent] = {}

    def __getitem__(self, name: str) -> Opponent:
        return self._known.get(name, self._stranger)

    def observe(self, hand: Hand) -> list[Opponent]:
        """Learn from what the hand's hero saw, or with no hero from what the rail saw. Returns who was watched."""
        seen, watched = _as_seen(hand), []
        if self._openness and hand.stakes.big_blind > 0:
            betting = betting_of_hand(seen)
            for seat, player in enumerate(seen.players):
                if seat != seen.hero:
                    watched.append(self._recall(player.name))
                    watched[-1].learn(seen, seat, betting)
        return watched

    def study(self, name: str, played: Iterable[tuple[Hand, int]]) -> None:
        """Learn about one player, from hands and their place in each."""
        if self._openness:
            opponent = self._recall(name)
            for hand, seat in played:
                opponent.learn(_as_seen(hand), seat)

    def _recall(self, name: str) -> Opponent:
        # Both dictionaries are in the order of the last hand seen.
        self._known[name] = (
            self._known.pop(name) if name in self._known else Opponent(self._openness, self._drift)
        )
        if len(self._known) > MOST_KNOWN:
            del self._known[next(iter(self._known))]
        self._in_detail.pop(name, None)
        self._in_detail[name] = self._known[name]
        if len(self._in_detail) > MOST_IN_DETAIL:
            self._in_detail.pop(next(iter(self._in_detail))).shrink()
        return self._known[name]
