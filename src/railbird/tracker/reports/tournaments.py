"""A player's tournaments, from summaries and hands together, with ROI and ITM."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from railbird.errors import InputError
from railbird.export.table import Table
from railbird.history.parsing.amounts import UNIT
from railbird.tracker.reports.roi import roi_spread
from railbird.tracker.store.names import current_name
from railbird.tracker.store.schema import Connection

_Key = tuple[str, str]
_ENTRY_COLUMNS = (
    "site tournament time currency place entrants cost prize bounties profit hands has_summary "
    "won in_the_money"
)
_TOTAL_COLUMNS = (
    "currency tournaments counted cost prizes bounties profit roi roi_ci95 itm itm_count itm_chances won site"
)

_IS_NAMED = """(player = $name OR EXISTS (
    FROM store.aliases a WHERE a.alias = $name AND a.player = r.player AND coalesce(a.site, r.site) = r.site
))"""
_PLAYED = """
    SELECT site, hands.tournament, count(DISTINCT number), min(hands.time), max(hands.time), max(buy_in),
        max(buy_in_currency)
    FROM (SELECT number FROM store.seats r WHERE NOT is_anonymous AND {}) JOIN store.hands USING (number)
    WHERE hands.tournament IS NOT NULL GROUP BY ALL
"""
_RESULTS = """
    SELECT r.site, r.tournament, source = 0, coalesce(hands.time, r.time), place, prize, bounties, cost,
        r.currency, entrants, winnings, in_the_money, has_unknown_cost
    FROM (FROM store.results r WHERE {}) r LEFT JOIN store.hands ON source <> 0 AND hands.key = source
    ORDER BY coalesce(hands.time, r.time), hands.number, r.player
"""
# A summary cannot always tell which of the players that it lists is its owner, but the hands can.
_HEROS_RESULT = """
    (is_hero AND (site, player) IN (SELECT (site, player) FROM store.heroes WHERE is_yours))
    OR (site, tournament, player) IN (
        SELECT (hands.site, tournament, player) FROM store.seats JOIN store.hands USING (number)
        WHERE is_hero AND tournament IS NOT NULL
    )
    OR (player IS NULL AND (site, tournament) NOT IN (
        SELECT (hands.site, tournament) FROM store.seats JOIN store.hands USING (number)
        WHERE is_owner AND tournament IS NOT NULL GROUP BY hands.site, tournament HAVING NOT bool_or(is_hero)
    ))
"""
_IS_ALIAS = "FROM store.aliases WHERE alias = $name"
_NAMED_RESULT = f"""{_IS_NAMED} OR (player IS NULL AND site IN (
    SELECT site FROM store.heroes r WHERE is_yours AND {_IS_NAMED}
))"""


@dataclass(frozen=True)
class TournamentReport:
    """Money is in each row's `currency`, rates are fractions, and None is unknown."""

    player: str | None
    """None for the hero."""
    entries: Table
    """A row for each tournament, oldest first."""
    totals: Table
    """A row for each currency, and for each site if the player is a name that no alias joins. Its money and ROI
    cover the `counted` tournaments, whose cost and winnings are both known. `roi_ci95` is half the width of the
    95% interval, and None until there are enough results for one."""

    def to_dict(self) -> dict[str, Any]:
        return {"player": self.player, "totals": self.totals.records(), "entries": self.entries.records()}


class _Played(NamedTuple):
    hands: int = 0
    first: datetime | None = None
    last: datetime | None = None
    buy_in: int | None = None
    currency: str | None = None


class _Outcome(NamedTuple):
    time: datetime | None = None
    place: int | None = None
    prize: int | None = None
    bounties: int | None = None
    cost: int | None = None
    currency: str | None = None
    entrants: int | None = None
    winnings: int | None = None
    """Prize and bounties together, where the split is not known."""
    in_the_money: bool | None = None
    has_unknown_cost: bool | None = None

    @property
    def is_finish(self) -> bool:
        return bool(self.place) or self.prize is not None

    @property
    def won(self) -> int | None:
        return self.winnings if self.prize is None else self.prize + (self.bounties or 0)

    @property
    def profit(self) -> int | None:
        return None if self.won is None or self.cost is None else self.won - self.cost

    @property
    def is_paid(self) -> bool | None:
        return self.in_the_money if self.prize is None else self.prize > 0


def tournament_report(connection: Connection, player: str | None) -> TournamentReport:
    """`player` is a name or an alias, and None is the hero."""
    name = None if player is None else _known_as(connection, player)
    seats, rows = ("is_hero", _HEROS_RESULT) if name is None else (_IS_NAMED, _NAMED_RESULT)
    values = {} if name is None else {"name": name}
    played = {
        row[:2]: _Played(*row[2:]) for row in connection.execute(_PLAYED.format(seats), values).fetchall()
    }
    summaries: dict[_Key, list[_Outcome]] = defaultdict(list)
    in_hands: dict[_Key, list[_Outcome]] = defaultdict(list)
    for row in connection.execute(_RESULTS.format(rows), values).fetchall():
        (summaries if row[2] else in_hands)[row[:2]].append(_Outcome(*row[3:]))

    outcomes = {
        key: _merged(summaries.get(key, []), _from_hands(played.get(key, _Played()), in_hands.get(key, [])))
        for key in {*played, *summaries, *in_hands}
    }
    entries = tuple(
        _entry(key, outcomes[key], played.get(key, _Played()).hands, key in summaries)
        for key in sorted(outcomes, key=lambda key: (outcomes[key].time or datetime.min, key))
    )
    groups: dict[tuple[str | None, str | None], list[_Outcome]] = defaultdict(list)
    is_one_player = name is None or connection.execute(_IS_ALIAS, values).fetchall()
    for (site, _), outcome in outcomes.items():
        groups[None if is_one_player else site, outcome.currency].append(outcome)
    order = sorted(groups, key=lambda group: (group[0], group[1] is None, -len(groups[group]), group[1]))
    totals = tuple(_total(*group, groups[group]) for group in order)
    return TournamentReport(
        name, Table(tuple(_ENTRY_COLUMNS.split()), entries), Table(tuple(_TOTAL_COLUMNS.split()), totals)
    )


def _known_as(connection: Connection, player: str) -> str:
    """A name that has the same alias on every site stands for that alias."""
    query = "SELECT coalesce(min(alias), $1) FROM store.aliases WHERE player = $1 AND site IS NULL"
    (name,) = connection.execute(query, [current_name(connection, player)]).fetchone()
    for table in ("seats", "results"):
        if connection.execute(f"FROM store.{table} r WHERE {_IS_NAMED} LIMIT 1", {"name": name}).fetchone():
            return str(name)
    raise InputError(f"there is no player {player!r} in this tracker")


def _from_hands(played: _Played, news: list[_Outcome]) -> _Outcome:
    """Each finish ends an entry, so another finish or a later hand means a re-entry."""
    paid = (each.currency for each in news if each.prize or each.bounties or each.cost)
    named = [played.currency if played.buy_in else None, *paid, played.currency]
    currency = next(filter(None, [*named, *(each.currency for each in news)]), None)
    # iPoker repeats the finish, with the cost of all rebuys, in every hand.
    finishes = list({each.place or (each.time,): each for each in news if each.is_finish}.values())
    last = finishes[-1] if finishes else _Outcome()
    is_over = bool(finishes) and not (played.last and last.time and played.last > last.time)
    is_known = is_over and all(each.prize is not None for each in finishes)
    rebuys = sum(each.cost or 0 for each in (*finishes, *(each for each in news if not each.is_finish)))
    buy_in = None if any(each.has_unknown_cost for each in news) else played.buy_in
    return _Outcome(
        played.first or last.time,
        last.place if is_over else None,
        sum(each.prize or 0 for each in finishes) if is_known else None,
        sum(each.bounties or 0 for each in news),
        None if buy_in is None else buy_in * (len(finishes) + (not is_over)) + rebuys,
        currency,
    )


def _merged(summaries: list[_Outcome], hands: _Outcome) -> _Outcome:
    """Each figure comes from one source. A summary wins, unless only the hands have the finish."""
    sources = [
        *(each for each in summaries if each.won is not None),
        *([hands] if hands.won is not None else []),
        *summaries,
        hands,
    ]
    currency = next((each.currency for each in sources if each.currency), None)
    # Money in another currency than the tournament's would spoil its totals.
    usable = [
        each
        if each.currency in (currency, None)
        else each._replace(prize=None, bounties=None, cost=None, winnings=None)
        for each in sources
    ]
    first = (next((cell for cell in cells if cell is not None), None) for cells in zip(*usable, strict=True))
    merged = _Outcome(*first)
    if usable[0].winnings is not None:
        return merged._replace(prize=None, bounties=None)
    return merged._replace(winnings=None) if merged.prize is not None else merged


def _money(units: int | None) -> float | None:
    return None if units is None else units / UNIT


def _entry(key: _Key, outcome: _Outcome, hands: int, has_summary: bool) -> tuple[Any, ...]:
    time = outcome.time and outcome.time.isoformat(" ")
    amounts = map(_money, (outcome.cost, outcome.prize, outcome.bounties, outcome.profit))
    about = (*key, time, outcome.currency, outcome.place, outcome.entrants)
    return (*about, *amounts, hands, has_summary, _money(outcome.won), outcome.is_paid)


def _total(site: str | None, currency: str | None, outcomes: list[_Outcome]) -> tuple[Any, ...]:
    counted = [each for each in outcomes if each.profit is not None]
    costs, profits = [each.cost or 0 for each in counted], [each.profit or 0 for each in counted]
    prizes, bounties = sum(each.prize or 0 for each in counted), sum(each.bounties or 0 for each in counted)
    is_split = all(each.winnings is None for each in counted)
    cashes = [each.is_paid for each in outcomes if each.is_paid is not None]
    # Where the field is not stated, it is at least the worst place in any such tournament.
    least_field = max((each.place or 0 for each in counted if not each.entrants), default=0) or None
    return (
        currency,
        len(outcomes),
        len(counted),
        *map(_money, (sum(costs), *((prizes, bounties) if is_split else (None, None)), sum(profits))),
        sum(profits) / sum(costs) if sum(costs) else None,
        roi_spread(profits, costs, [each.entrants or least_field for each in counted]),
        sum(cashes) / len(cashes) if cashes else None,
        sum(cashes),
        len(cashes),
        _money(sum(costs) + sum(profits)),
        site,
    )
