"""Hands with nothing left by which a player, the hand or its game could be found again."""

from collections.abc import Iterable, Iterator

from railbird.history.identity import digest
from railbird.history.sites.ohh.terms import SITE_NAMES
from railbird.table.record import Hand

_PUBLIC_SITES = (*SITE_NAMES, "acpc", "ohh", "phh", "railbird")
"""Any other may be a private club, or somebody's home."""
_LEAST_NUMBER = 10**14


def anonymised(hands: Iterable[Hand]) -> Iterator[Hand]:
    """The hands with heroes called Hero, others Player1, Player2 and so on, and nothing but the play.

    Hands, tables and tournaments get new numbers. Times, finishes, prizes and notes are left out.
    """
    return map(Disguise(), hands)


class Disguise:
    """Whatever comes twice gets the same new name or number."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, str], str] = {}
        self._tables: dict[str, str] = {}
        self._serials: dict[int, int] = {}
        self._first_number = 0

    def __call__(self, hand: Hand) -> Hand:
        players = list(hand.players)
        for index, player in enumerate(players):
            new = f"Player{len(self._names) + 1}"
            name = "Hero" if index == hand.hero else self._names.setdefault((hand.site, player.name), new)
            players[index] = player._replace(name=name)
        # Numbers start from what stays in sight. A hash of the true number could be undone by trying them all.
        self._first_number = self._first_number or _LEAST_NUMBER + digest(players, hand.moves) % (
            8 * _LEAST_NUMBER
        )
        tournament = hand.tournament
        return Hand(
            site=hand.site if hand.site in _PUBLIC_SITES else "anonymous",
            id=self._number(hand.site, hand.id, hand.time, hand.table, hand.players, hand.boards),
            stakes=hand.stakes,
            players=tuple(players),
            moves=hand.moves,
            boards=hand.boards,
            pots=hand.pots,
            shown=hand.shown,
            button=hand.button,
            rake=hand.rake,
            fee=hand.fee,
            added=hand.added,
            table=hand.table and self._tables.setdefault(hand.table, f"Table{len(self._tables) + 1}"),
            max_seats=hand.max_seats,
            hero=hand.hero,
            tournament=tournament and tournament._replace(id=self._number(hand.site, tournament.id)),
            anonymous=hand.anonymous,
        )

    def _number(self, *identity: object) -> str:
        return str(self._first_number + self._serials.setdefault(digest(*identity), len(self._serials)))
