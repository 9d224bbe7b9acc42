"""One player under several ids. Logging in changes a player's id, and the log says from what to what."""

import re
from bisect import bisect_left
from urllib.parse import quote, unquote

from railbird.history.sites.pokernow.rows import STACKS

SEAT = re.compile(r'\s{0,20}+#(\d\d?) "(.{0,200}? @ [\w-]++)" \(([^()]++)\)(?: \||$)')
_CHANGE = re.compile(r'The player ".*" changed the ID from ([\w-]{1,40}) to ([\w-]{1,40})')
_HEADING = re.compile(r"[^\n]*?\bids=(\S++)")
_MOST_CHANGES = 100_000


def id_of(name: str) -> str:
    return name.rpartition(" @ ")[2]


def seated_names(stacks: str) -> list[str]:
    return [seat[1] for seat in SEAT.findall(stacks, len(STACKS))]


class IdChanges:
    """A log's changes of id. A `moment` is the number of them that came before."""

    def __init__(self) -> None:
        self.pairs: list[tuple[str, str]] = []
        self._moments: dict[str, list[int]] = {}
        """When each id was given up."""
        self._last_ids: list[str] = []
        self._names: dict[str, str] = {}

    def note(self, entry: str) -> None:
        if len(self.pairs) < _MOST_CHANGES and (change := changed(entry)):
            self._moments.setdefault(change[0], []).append(len(self.pairs))
            self.pairs.append(change)

    def last_id(self, player_id: str, moment: int) -> str:
        """What an id becomes. One that comes back after its last change is still that player's."""
        if not self._last_ids:
            self._last_ids = [new for _, new in self.pairs]
            for at, (_, new) in reversed(list(enumerate(self.pairs))):
                moments = self._moments.get(new, [])
                if (later := bisect_left(moments, at + 1)) < len(moments):
                    self._last_ids[at] = self._last_ids[moments[later]]
            self._names = dict.fromkeys(self._last_ids, "")
        moments = self._moments.get(player_id, [])
        if not moments:
            return player_id
        return self._last_ids[moments[min(bisect_left(moments, moment), len(moments) - 1)]]

    def note_seats(self, names: list[str], moment: int) -> None:
        """The row of the change often says "Guest", so a player goes by the name on their last seat."""
        for name in names:
            if (last := self.last_id(id_of(name), moment)) in self._names:
                self._names[last] = f"{name.rpartition(' @ ')[0]} @ {last}"

    def heading(self, names: list[str], moment: int, entries: list[str]) -> str | None:
        """For a hand with these seats: each id that it may use for such a player, with the player's name."""
        last_ids = {id_of(name): self.last_id(id_of(name), moment) for name in names}
        if len(set(last_ids.values())) < len(last_ids):  # two people have used one browser
            last_ids = {each: each for each in last_ids}
        players = {each: self._names[last] for each, last in last_ids.items() if self._names.get(last)}
        for old, new in filter(None, map(changed, entries)):
            if old in last_ids and new not in last_ids:
                players[new] = players.setdefault(old, names[list(last_ids).index(old)])
        return ",".join(f"{each}>{quote(name, safe='')}" for each, name in players.items()) or None


def changed(entry: str) -> tuple[str, str] | None:
    """The old id and the new, if a row is a change."""
    change = _CHANGE.match(entry) if " changed the ID " in entry else None
    return change and (change[1], change[2])


def _players(text: str) -> dict[str, str]:
    found = _HEADING.match(text)
    pairs = (pair.partition(">") for pair in found[1].split(",")[:100]) if found else ()
    return {player_id: unquote(name).replace("\n", " ") for player_id, _, name in pairs}


def renamed(text: str) -> dict[str, str]:
    """From a hand's text: the name in the log and the name in the `Hand`, for each seat where they differ."""
    players = _players(text)
    stacks = next((line for line in text.split("\n") if line.startswith(STACKS)), "") if players else ""
    return {name: new for name in seated_names(stacks) if (new := players.get(id_of(name), name)) != name}


def with_one_name_each(text: str) -> str:
    """A hand's text, with each player under the name that its heading gives for their id."""
    players = _players(text)
    if not players:
        return text
    # A name may hold quotes, so those on the seats are looked for whole.
    whole = [re.escape(name.rpartition(" @ ")[0]) for name in (*renamed(text), *players.values())]
    nicknames, ids = "|".join([*whole, r'[^"\n]{0,200}']), "|".join(map(re.escape, players))
    return re.sub(f'"(?:{nicknames}) @ ({ids})"', lambda found: f'"{players[found[1]]}"', text)
