"""Statistics of players, whole or broken down."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from railbird.cards.combos import CLASS_NAMES, COMBO_CLASS
from railbird.errors import InputError
from railbird.export.table import Table
from railbird.history.parsing.amounts import UNIT
from railbird.intervals import per_100
from railbird.table.positions import POSITIONS
from railbird.tracker.reports.filters import one_of
from railbird.tracker.reports.selection import Selection
from railbird.tracker.reports.totals import grouped_totals
from railbird.tracker.statistics import STREETS, Rate

Row = dict[str, Any]

_DEPTHS = (10, 20, 40, 70, 100, 150, 250)
_DEPTH_NAMES = [f"{low}-{high}" for low, high in zip((0, *_DEPTHS), _DEPTHS, strict=False)] + [
    f"{_DEPTHS[-1]}+"
]
# For each breakdown, what to group by in SQL. Its order is the rows' order.
BREAKDOWNS = {
    "position": f"list_position({list(POSITIONS)}, position)",
    "street": "NULL",
    "stakes": "stakes",
    "site": "site",
    "session": "session",
    "date": "time::DATE",
    "month": "date_trunc('month', time)::DATE",
    "stack": " + ".join(f"(stack / big_blind >= {depth})::INTEGER" for depth in _DEPTHS),
    "players": "players",
    "hand": f"{COMBO_CLASS.tolist()}[combo + 1]",
}
_LABELS: dict[str, Callable[[Any], str]] = {
    "position": lambda part: POSITIONS[part - 1],
    "date": str,
    "month": lambda part: f"{part:%Y-%m}",
    "stack": _DEPTH_NAMES.__getitem__,
    "hand": CLASS_NAMES.__getitem__,
}
_KEYS = "who, who_site, currency, part"
_SUMS = {
    "as_hero": "is_hero::INTEGER",
    "net": "net",
    "all_in_adjusted": "adjusted",
    "showdown_net": "net * showdown::INTEGER",
    "blinds_paid": "posted",
    "rake": "rake",
    "fees": "fee",
    "bb": "net / big_blind",
    "bb_squared": "(net / big_blind) * (net / big_blind)",
    "adjusted_bb": "adjusted / big_blind",
    "adjusted_bb_squared": "(adjusted / big_blind) * (adjusted / big_blind)",
    "big_bets": "net / big_bet",
}
_MONEY = ("net", "all_in_adjusted", "showdown_net", "blinds_paid", "rake", "fees")


@dataclass(frozen=True)
class Stats:
    """A row for each player, currency and part of the breakdown. A statistic is a `Rate` in it."""

    rows: list[Row]
    by: str | None
    players: int
    """How many players match, of whom `rows` may hold only those with most hands."""

    def table(self) -> Table:
        """With three columns for each statistic: its value, `_count` and `_chances`."""

        def flat(row: Row) -> Row:
            cells: Row = {}
            for name, cell in row.items():
                if isinstance(cell, Rate):
                    cells |= {name: cell.value, f"{name}_count": cell.count, f"{name}_chances": cell.chances}
                else:
                    cells[name] = cell
            return cells

        return Table.of(map(flat, self.rows))

    def to_dict(self) -> Row:
        """What `railbird stats --json` prints."""
        rows = [{k: v._asdict() if isinstance(v, Rate) else v for k, v in row.items()} for row in self.rows]
        return {"by": self.by, "players": self.players, "rows": rows}


def player_stats(selection: Selection, by: str | None, limit: int | None, min_hands: int) -> Stats:
    by = by and one_of("breakdown", by, BREAKDOWNS)
    players, kept = 1, None
    if selection.name is None:
        if by == "session":
            raise InputError("sessions are one player's: name the player")
        players, kept = _keep_most_played(selection, limit, min_hands)
    source = selection.source
    if by == "session":
        sessions = f"(SELECT bucket, session FROM ({selection.session_buckets()}))"
        source = f"(SELECT * FROM {source} JOIN {sessions} ON bucket = {selection.bucket})"
    parts = f"(SELECT *, {BREAKDOWNS[by] if by else 'NULL'} AS part FROM {source})"

    rows: list[Row] = [
        sums | {"rates": rates} for sums, rates in grouped_totals(selection, parts, _KEYS, _SUMS)
    ]
    rows = [row for row in rows if kept is None or (row["who"], row["who_site"]) in kept]
    sittings = {tuple(row[:4]): row[4:] for row in selection.run(_sittings_sql(selection, parts)).fetchall()}
    hands: dict[tuple[Any, ...], int] = {}
    for row in rows:
        owner = (row["who"], row["who_site"], row["currency"])
        hands[owner] = hands.get(owner, 0) + row["hands"]

    def order(row: Row) -> tuple[Any, ...]:
        owner, part = (row["who"], row["who_site"], row["currency"]), row["part"]
        size = [float(size) for size in part.split()[0].split("/")[::-1]] if by == "stakes" else 0
        return -hands[owner], str(owner), part is None, size, part

    finished = [
        _finish(row, by, sittings.get((row["who"], row["who_site"], row["currency"], row["part"])))
        for row in sorted(rows, key=order)
    ]
    if by == "street":
        finished = [on_street(row, street) for row in finished for street in STREETS]
    return Stats(finished, by, players if rows else 0)


def _keep_most_played(
    selection: Selection, limit: int | None, min_hands: int
) -> tuple[int, set[tuple[str, str | None]]]:
    """Narrow a selection of everybody to those with most hands. Returns how many there were, and those."""
    ranked = selection.run(f"""
        SELECT who, who_site, count(*) OVER () FROM {selection.source} GROUP BY who, who_site
        HAVING count(*) >= {int(min_hands)} ORDER BY count(*) DESC, who, who_site
        {f"LIMIT {int(limit)}" if limit else ""}
    """).fetchall()
    players = ranked[0][2] if ranked else 0
    kept = [(who, site) for who, site, _ in ranked]
    if min_hands > 1 or len(kept) < players:
        selection.keep_only(kept)
    return players, set(kept)


def _sittings_sql(selection: Selection, parts: str) -> str:
    """Sessions, those won, hours, the first start, and the winnings of those hands that have a time."""
    return f"""
        SELECT
            {_KEYS}, count(*), count(*) FILTER (net > 0), sum(last - first) / 3.6e9, min(first),
            sum(net) / {UNIT}, sum(bb), sum(big_bets)
        FROM (
            SELECT
                a.who, a.who_site, currency, part, session, min(first) AS first, max(last) AS last,
                sum(net) AS net, sum(bb) AS bb, sum(big_bets) AS big_bets
            FROM (
                SELECT
                    {_KEYS}, {selection.bucket_columns},
                    sum(net) AS net, sum(net / big_blind) AS bb, sum(net / big_bet) AS big_bets
                FROM {parts} WHERE time IS NOT NULL GROUP BY ALL
            ) a
            JOIN ({selection.session_buckets()}) b
            ON a.who = b.who AND a.who_site IS NOT DISTINCT FROM b.who_site AND a.bucket = b.bucket
            GROUP BY ALL
        ) GROUP BY ALL
    """


def _finish(sums: Row, by: str | None, sittings: tuple[Any, ...] | None) -> Row:
    hands, part = sums["hands"], sums["part"]
    sessions, sessions_won, hours, start, *timed = sittings or (0, 0, 0.0, 0, 0, 0, 0)
    money = {name: sums[name] / UNIT for name in _MONEY}
    row: Row = {
        "player": sums["who"],
        "site": sums["who_site"],
        "currency": sums["currency"],
        "is_hero": sums["as_hero"] > 0,
    }
    if by and by != "street":
        row[by] = part if part is None or by not in _LABELS else _LABELS[by](part)
    if by == "session":
        row["start"] = f"{datetime(1970, 1, 1) + timedelta(microseconds=start):%Y-%m-%d %H:%M}"
    row |= {"hands": hands, "net": money.pop("net")}
    row["bb_per_100"], row["ci95"] = per_100(hands, sums["bb"], sums["bb_squared"])
    row["adjusted_bb_per_100"], row["adjusted_ci95"] = per_100(
        hands, sums["adjusted_bb"], sums["adjusted_bb_squared"]
    )
    row |= money | {
        "non_showdown_net": (sums["net"] - sums["showdown_net"]) / UNIT,
        "net_without_blinds": (sums["net"] + sums["blinds_paid"]) / UNIT,
        "big_bets_per_100": 100 * sums["big_bets"] / hands,
        "net_per_100": 100 * row["net"] / hands,
        "sessions": sessions,
        "sessions_won": Rate(sessions_won, sessions),
        "hours": hours,
    }
    for name, total in zip(("net", "bb", "big_bets"), timed, strict=True):
        row[f"{name}_per_hour"] = total / hours if hours else None
    row.update(sums["rates"])
    return row


def on_street(row: Row, street: str) -> Row:
    """A player's row as it concerns one street."""
    own = {
        name.removeprefix(f"{street}_"): rate for name, rate in row.items() if name.startswith(f"{street}_")
    }
    identity = {name: row[name] for name in ("player", "site", "currency", "is_hero")}
    return identity | {"street": street, "hands": own["folded"].chances} | own
