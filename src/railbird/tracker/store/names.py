"""Which names are the user's, and which have given way to another.

A history is written for one player, its *owner*. The hero is the owner, if that name is on the user's list.
"""

from collections.abc import Iterable, Mapping

from railbird.errors import InputError
from railbird.export.table import Table
from railbird.history.identity import composed
from railbird.table.engine import SITE as PRACTICE
from railbird.table.record import Hand
from railbird.tracker.store.schema import Connection

Name = tuple[str, str]
"""A site, and a player on it."""

_OWNERS = """
    SELECT site, player, count(*) AS hands FROM store.seats WHERE is_owner GROUP BY ALL
    UNION ALL SELECT DISTINCT site, player, 0 FROM store.results WHERE is_hero AND player IS NOT NULL
"""


class Owners:
    """The owners met in one import. Those on a site where the user has no name yet are taken to be the user."""

    def __init__(self) -> None:
        self.added: list[Name] = []
        self.left_out: list[Name] = []
        self._new_sites: set[str] = set()

    def meet(self, connection: Connection, owners: Iterable[tuple[str, str, bool]]) -> None:
        """Each is a site, a name, and whether the table was anonymous, so that the name tells nothing."""
        if not (owners := sorted(owners)):
            return
        listed = {row[:2]: row[2] for row in connection.execute("FROM store.heroes").fetchall()}
        yours = {(site, _account(site, name)) for (site, name), is_yours in listed.items() if is_yours}
        self._new_sites |= {site for site, _, _ in owners} - {site for site, _ in yours}
        renamed = renames(connection)
        for site, written, is_anonymous in owners:
            name = site, renamed.get((site, written), written)
            if listed.get(name):
                continue
            is_known = is_anonymous or site == PRACTICE or (site, _account(*name)) in yours
            if name not in listed and (is_known or site in self._new_sites):
                listed[name] = True
                _set(connection, name, True)
                self.added += [] if is_known else [name]
            elif name not in listed and name not in self.left_out:
                self.left_out.append(name)


def _account(site: str, name: str) -> str:
    """On PokerNow a player picks a nickname for each game, and keeps the id that follows it."""
    return name.rpartition(" @ ")[2] if site == "pokernow" else name


def _set(connection: Connection, name: Name, is_yours: bool) -> None:
    run = connection.execute
    run("DELETE FROM store.heroes WHERE site = $1 AND player = $2", name)
    run("INSERT INTO store.heroes VALUES (?, ?, ?)", [*name, is_yours])
    run(
        "UPDATE store.seats SET is_hero = $3 WHERE is_owner AND site = $1 AND player = $2 AND is_hero <> $3",
        [*name, is_yours],
    )


def list_heroes(connection: Connection, site: str | None) -> Table:
    """The user's names, and the other owners of histories."""
    rows = connection.execute(
        f"""
        SELECT site, player, coalesce(is_yours, false) AS is_hero, coalesce(sum(hands), 0)::BIGINT AS hands
        FROM ({_OWNERS}) FULL JOIN (FROM store.heroes WHERE is_yours) USING (site, player)
        WHERE site = coalesce(?, site) GROUP BY ALL ORDER BY is_hero DESC, site, hands DESC, player
    """,
        [site],
    )
    return Table(("site", "player", "is_hero", "hands"), tuple(rows.fetchall()))


def set_hero(connection: Connection, player: str, site: str | None, is_yours: bool) -> None:
    """With no site, wherever the name owns a history."""
    owners = list_heroes(connection, site).rows
    sites = [on for on, name, _, _ in owners if name == player]
    if not sites:
        choices = ", ".join(dict.fromkeys(repr(row[1]) for row in owners if row[2] != is_yours))
        raise InputError(
            f"no history{f' from {site}' if site else ''} in this tracker was written for {player!r}"
            + (f"; try {choices}" if choices else "")
        )
    for on in sites:
        _set(connection, (on, player), is_yours)
    if is_yours:  # a file may hold this player's view of a hand that was kept from another's
        connection.execute("DELETE FROM store.files")


def renames(connection: Connection) -> dict[Name, str]:
    return {(site, old): new for site, old, new in connection.execute("FROM store.renames").fetchall()}


def as_named_now(hand: Hand, renamed: Mapping[Name, str]) -> Hand:
    """A hand that was read from stored text, with the names that reports use."""

    def now(name: str) -> str:
        return renamed.get((hand.site, composed(name)), composed(name))

    names = [now(player.name) for player in hand.players]
    if names == [player.name for player in hand.players] or len(set(names)) < len(names):
        return hand
    return hand._replace(
        players=tuple(player._replace(name=name) for player, name in zip(hand.players, names, strict=True)),
        outcomes=tuple(each._replace(player=now(each.player)) for each in hand.outcomes),
    )


def current_name(connection: Connection, name: str) -> str:
    """A name as the tracker has it now."""
    name = composed(name)
    found = connection.execute(
        "SELECT DISTINCT new_name FROM store.renames WHERE player = ?", [name]
    ).fetchall()
    if len(found) != 1 or connection.execute("FROM store.seats WHERE player = ? LIMIT 1", [name]).fetchall():
        return name
    return str(found[0][0])


def rename(connection: Connection, site: str, old: str, new: str) -> None:
    """Count a player under a new name, in the hands stored and in those to come, with their notes and alias."""
    run, known = connection.execute, renames(connection)
    if known.get((site, new)) == old:  # the change is undone
        run("DELETE FROM store.renames WHERE site = ? AND player = ?", [site, new])
    else:
        old, new = known.get((site, old), old), known.get((site, new), new)
    if old == new:
        return
    values = {"site": site, "old": old, "new": new}
    run("UPDATE store.renames SET new_name = $new WHERE site = $site AND new_name = $old", values)
    run("INSERT INTO store.renames VALUES ($site, $old, $new)", values)
    for table in ("seats", "results", "notes", "aliases"):
        run(f"UPDATE store.{table} SET player = $new WHERE site = $site AND player = $old", values)
    # What is written of a name on every site follows it, and also stays if the name is still in use.
    for table, columns in (("notes", "hand, kind, text"), ("aliases", "alias")):
        run(
            f"INSERT INTO store.{table} BY NAME SELECT $new AS player, site, {columns} FROM store.{table} "
            "WHERE site IS NULL AND player = $old",
            {"old": old, "new": new},
        )
        run(
            f"DELETE FROM store.{table} WHERE site IS NULL AND player = $1 "
            "AND NOT EXISTS (FROM store.seats WHERE player = $1)",
            [old],
        )
    _join_notes(connection, new)
    both = run("SELECT is_yours FROM store.heroes WHERE site = $site AND player IN ($old, $new)", values)
    if marks := both.fetchall():
        run("DELETE FROM store.heroes WHERE site = ? AND player = ?", [site, old])
        _set(connection, (site, new), (True,) in marks)


def _join_notes(connection: Connection, player: str) -> None:
    """A player has one note, each tag once, and one alias."""
    run = connection.execute
    run(
        """
        CREATE OR REPLACE TEMP TABLE joined AS
        SELECT player, site, hand, kind, string_agg(DISTINCT text, chr(10) ORDER BY text) AS text
        FROM store.notes WHERE player = ? GROUP BY player, site, hand, kind, CASE kind WHEN 'tag' THEN text END
        """,
        [player],
    )
    run("DELETE FROM store.notes WHERE player = ?", [player])
    run("INSERT INTO store.notes FROM joined")
    run(
        "DELETE FROM store.aliases WHERE player = $1 AND rowid NOT IN "
        "(SELECT min(rowid) FROM store.aliases WHERE player = $1 GROUP BY site)",
        [player],
    )
