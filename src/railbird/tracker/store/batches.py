"""From hands' text to the rows that the store takes. This is the part of an import that runs on every core."""

import json
import zlib
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

import pyarrow

from railbird.amounts import amount_text
from railbird.cards.card import Card, cards_text
from railbird.history.formats import readers
from railbird.history.identity import digest, hand_key
from railbird.history.parsing.amounts import UNIT
from railbird.history.problems import BadHandError, OtherGameError, Problem
from railbird.history.stream import RawHand, read_raw
from railbird.table.moves import POSTS, Kind
from railbird.table.record import Hand, Stakes, Structure
from railbird.tracker.lines import lines_in
from railbird.tracker.store.luck import expected_winnings
from railbird.workers import few_collections

TOURNAMENT_CHIPS = "tournament chips"
_SITE_WITHOUT_NAMES = "ignition"
_LARGEST_AMOUNT = 2**62 // UNIT
_RAISE = Kind.RAISE

_TYPES = {
    "i": pyarrow.int64(),
    "f": pyarrow.float64(),
    "s": pyarrow.string(),
    "b": pyarrow.bool_(),
    "t": pyarrow.timestamp("us"),
}
# The columns of each kind of row, each with the letter of its type.
_COLUMNS = {
    "hands": "key:i site:s id:s time:t table_name:s tournament:s buy_in:i buy_in_currency:s structure:s currency:s "
    "stakes:s big_blind:i big_bet:i players:i board:s pot:i rake:i fee:i preflop_raises:i pack:i slot:i file:s "
    "line:i size:i",
    "seats": "key:i pack:i slot:i player:s is_hero:b is_anonymous:b position:s "
    "from_button:i stack:i cards:s combo:i line:i net:i adjusted:i posted:i part:f all_in:b showdown:b",
    "problems": "file:s start:i line:i reason:s skipped:b pack:i slot:i",
    "results": "site:s tournament:s player:s is_hero:b place:i prize:i bounties:i cost:i currency:s entrants:i "
    "time:t source:i pack:i",
}


class Batch(NamedTuple):
    """The rows for a few hundred hands, and their text as one compressed pack."""

    tables: dict[str, Any]
    lines: dict[int, str]
    pack: int
    text: bytes
    summaries: int


def pack_text(raws: Sequence[RawHand]) -> bytes:
    return zlib.compress(json.dumps(raws).encode("ascii"), 2)


def unpack_text(text: bytes) -> list[RawHand]:
    return [RawHand(*raw) for raw in json.loads(zlib.decompress(text))]


@few_collections()
def build_batch(items: Sequence[RawHand | Problem]) -> Batch:
    raws = [item for item in items if isinstance(item, RawHand)]
    text = pack_text(raws)
    pack = digest(zlib.crc32(text), zlib.adler32(text), len(text), raws[0] if raws else "")
    rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in _COLUMNS}
    rows["problems"] = [
        (p.file, p.line, p.line, p.reason, p.skipped, None, None) for p in items if isinstance(p, Problem)
    ]
    lines: dict[int, str] = {}
    summaries = 0
    for slot, raw in enumerate(raws):
        found = read_raw(raw)
        if (
            isinstance(found, Hand)
            and sum(player.stack for player in found.players) > _LARGEST_AMOUNT * found.stakes.scale
        ):
            found = Problem(raw.file, raw.line, "the stacks are too large to store")
        if isinstance(found, Hand):
            key = _add_hand(found, (pack, slot, raw.file, raw.line, len(raw.text.strip())), rows, lines)
            if found.tournament:
                rows["results"] += _results(raw, key, pack)
            continue
        if raw.reader.endswith("-summary"):
            try:
                rows["results"] += _results(raw, 0, pack)
                summaries += 1
                continue
            except BadHandError as error:
                found = Problem(
                    raw.file, raw.line + error.line, str(error), isinstance(error, OtherGameError)
                )
        rows["problems"].append((raw.file, raw.line, found.line, found.reason, found.skipped, pack, slot))
    return Batch({name: _table(_COLUMNS[name], rows[name]) for name in rows}, lines, pack, text, summaries)


def _table(columns: str, rows: list[tuple[Any, ...]]) -> Any:
    fields = [column.split(":") for column in columns.split()]
    values: Iterable[Sequence[Any]] = zip(*rows, strict=True) if rows else [()] * len(fields)
    return pyarrow.table(
        {name: _array(column, kind) for (name, kind), column in zip(fields, values, strict=True)}
    )


def _array(values: Sequence[Any], kind: str) -> Any:
    try:
        return pyarrow.array(values, _TYPES[kind])
    except UnicodeError:  # a file's name need not be valid text
        return pyarrow.array([value and storable(value) for value in values], _TYPES[kind])
    except OverflowError:  # an absurd buy-in or place is stored as unknown
        return pyarrow.array(
            [value if value is None or abs(value) < 2**63 else None for value in values], _TYPES[kind]
        )


def storable(text: str) -> str:
    return text.encode("utf-8", "replace").decode()


def _results(raw: RawHand, source: int, pack: int) -> list[tuple[Any, ...]]:
    read = readers()[raw.reader].results
    return [
        (*result[:10], _plain_time(result.time), source, pack)
        for result in (read(raw.text, raw.file) if read else ())
    ]


def _plain_time(time: datetime | None) -> datetime | None:
    return time.astimezone(UTC).replace(tzinfo=None) if time and time.tzinfo else time


@lru_cache(maxsize=1 << 16)
def _line_id(line: tuple[Any, ...]) -> tuple[int, str]:
    text = json.dumps(line, separators=(",", ":"))
    return digest(text), text


@lru_cache(maxsize=1 << 12)
def _hole(cards: tuple[Card, ...]) -> tuple[str | None, int | None]:
    from railbird.cards.combos import combo_index

    return cards_text(sorted(cards, reverse=True)) or None, combo_index(*cards) if len(cards) == 2 else None


@lru_cache(maxsize=1 << 10)
def _stakes_label(stakes: Stakes) -> str:
    fixed = stakes.structure is Structure.FIXED_LIMIT
    sizes = (stakes.small_bet, 2 * stakes.small_bet) if fixed else (stakes.small_blind, stakes.big_blind)
    label = "/".join(amount_text(size, stakes.scale, cents=True) for size in sizes)
    return f"{label} {'FL' if fixed else 'PL' if stakes.structure is Structure.POT_LIMIT else 'NL'}"


def _add_hand(
    hand: Hand, source: tuple[Any, ...], rows: dict[str, list[tuple[Any, ...]]], lines: dict[int, str]
) -> int:
    """Add a hand's rows, with amounts in millionths, and return its key."""
    key, stakes, tournament = digest(hand.site, hand_key(hand)), hand.stakes, hand.tournament
    unit, count, positions = UNIT // stakes.scale, len(hand.players), hand.positions
    posted, all_in, raises = [0] * count, [False] * count, 0
    for player, street, kind, amount, _, is_all_in in hand.moves:
        if kind in POSTS:
            posted[player] += amount
        elif kind is _RAISE and not street:
            raises += 1
        if is_all_in:
            all_in[player] = True
    cost = (
        tournament
        and tournament.buy_in is not None
        and round((tournament.buy_in + (tournament.fee or 0)) * UNIT)
    )
    rows["hands"].append(
        (
            key,
            hand.site,
            hand.id,
            _plain_time(hand.time),
            hand.table,
            tournament and tournament.id,
            cost if type(cost) is int else None,
            tournament and tournament.currency,
            str(stakes.structure),
            TOURNAMENT_CHIPS if tournament else stakes.currency,
            _stakes_label(stakes),
            stakes.big_blind * unit,
            2 * (stakes.small_bet or stakes.big_blind) * unit,
            count,
            "/".join(map(cards_text, hand.boards)),
            hand.pot * unit,
            (hand.rake - hand.fee) * unit,
            hand.fee * unit,
            raises,
            *source,
        )
    )
    staked = (hand.pot - hand.added) * unit or 1
    expected, nameless, seats = expected_winnings(hand), hand.site == _SITE_WITHOUT_NAMES, rows["seats"]
    for index, line in enumerate(lines_in(hand, positions)):
        name, _, stack, hole, paid, returned, won, cash_out = hand.players[index]
        line_id, lines[line_id] = _line_id(line)
        is_hero, put_in, showdown = index == hand.hero, (paid - returned) * unit, line[2]
        net = (won + cash_out) * unit - put_in
        seats.append(
            (
                key,
                source[0],
                source[1],
                "Hero" if nameless and is_hero else name,
                is_hero,
                nameless and not is_hero,
                positions[index],
                count - 1 - index,
                stack * unit,
                *_hole(hole),
                line_id,
                net,
                round(expected[index] * unit) - put_in if expected and showdown else net,
                posted[index] * unit,
                put_in / staked,
                all_in[index],
                showdown,
            )
        )
    return key
