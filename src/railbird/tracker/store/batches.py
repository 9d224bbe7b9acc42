"""From hands' text to the rows that the store takes. This is the part of an import that runs on every core."""

import json
import re
import zlib
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

import pyarrow

from railbird.amounts import amount_text
from railbird.cards.card import Card, cards_text
from railbird.history.formats import readers
from railbird.history.identity import composed, digest, exported_id, hand_key, play_digest
from railbird.history.parsing.amounts import UNIT
from railbird.history.problems import BadHandError, OtherGameError, Problem
from railbird.history.results import results_of
from railbird.history.sites.pokernow.ids import renamed
from railbird.history.stream import RawHand, read_raw
from railbird.table.engine import SITE as PRACTICE
from railbird.table.moves import POSTS, Kind
from railbird.table.record import Hand, Stakes, Structure
from railbird.tracker.lines import lines_in
from railbird.tracker.store.luck import expected_winnings
from railbird.workers import few_collections

TOURNAMENT_CHIPS = "tournament chips"
_SITE_WITHOUT_NAMES = "ignition"
_MATCH_TABLE = re.compile(rf"{PRACTICE} [0-9a-f]{{12}}")
_LARGEST_AMOUNT = 2**62 // UNIT
_UNKNOWN_STACK = 10**12 * UNIT
_RAISE = Kind.RAISE
_CARD_NAMES = [str(Card(index)) for index in range(52)]

_TYPES = {
    "i": pyarrow.int64(),
    "f": pyarrow.float64(),
    "s": pyarrow.string(),
    "b": pyarrow.bool_(),
    "t": pyarrow.timestamp("us"),
}
# The columns of each kind of row, each with the letter of its type.
RESULT_COLUMNS = (
    "site:s tournament:s player:s is_hero:b place:i prize:i bounties:i cost:i currency:s entrants:i time:t "
    "winnings:i in_the_money:b has_unknown_cost:b"
)
_COLUMNS = {
    "hands": "key:i site:s id:s time:t table_name:s tournament:s buy_in:i buy_in_currency:s structure:s currency:s "
    "stakes:s big_blind:i big_bet:i players:i board:s pot:i rake:i fee:i preflop_raises:i play:i "
    "exported_id:s holes:s pack:i slot:i file:s line:i size:i reader:s checksum:i",
    "seats": "pack:i slot:i player:s is_owner:b is_anonymous:b position:s from_button:i stack:i "
    "effective_stack:i cards:s combo:i line:i net:i adjusted:i posted:i part:f all_in:b showdown:b",
    "problems": "file:s start:i line:i reason:s skipped:b pack:i slot:i",
    "results": f"{RESULT_COLUMNS} pack:i slot:i",
}


class Batch(NamedTuple):
    """The rows for a few hundred hands, and their text as one compressed pack."""

    tables: dict[str, Any]
    lines: dict[int, str]
    pack: int
    text: bytes
    summaries: int
    new_names: list[tuple[str, str, str]]
    """The site, old name and new name of each player whose id a log says has changed."""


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
    new_names: list[tuple[str, str, str]] = []
    summaries = 0
    for slot, raw in enumerate(raws):
        found = read_raw(raw)
        if isinstance(found, Hand) and _is_too_large(found):
            found = Problem(raw.file, raw.line, "the stacks are too large to store")
        if isinstance(found, Hand):
            source = pack, slot, raw.file, raw.line, len(raw.text.strip()), raw.reader, checksum(raw)
            _add_hand(found, source, rows, lines)
            if found.tournament:
                rows["results"] += [(*row, pack, slot) for row in result_rows(raw, found)]
            if raw.reader == "pokernow":
                new_names += [
                    (found.site, composed(old), composed(new)) for old, new in renamed(raw.text).items()
                ]
            continue
        if raw.reader.endswith("-summary"):
            try:
                rows["results"] += [(*row, pack, None) for row in result_rows(raw, found)]
                summaries += 1
                continue
            except BadHandError as error:
                found = Problem(
                    raw.file, raw.line + error.line, str(error), isinstance(error, OtherGameError)
                )
        rows["problems"].append((raw.file, raw.line, found.line, found.reason, found.skipped, pack, slot))
    tables = {name: table_of(_COLUMNS[name], rows[name]) for name in rows}
    return Batch(tables, lines, pack, text, summaries, new_names)


def _is_too_large(hand: Hand) -> bool:
    most, stacks = _LARGEST_AMOUNT * hand.stakes.scale, [player.stack for player in hand.players]
    return sum(stacks) > most and max(*stacks, sum(player.paid for player in hand.players)) > most


def table_of(columns: str, rows: list[tuple[Any, ...]]) -> Any:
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


def checksum(raw: RawHand) -> int:
    return digest(raw.text.strip())


def result_rows(raw: RawHand, found: Hand | Problem) -> list[tuple[Any, ...]]:
    """The tournament results in a summary or a hand, as `RESULT_COLUMNS`. `found` is what `raw` reads as."""
    if read := readers()[raw.reader].results:
        results = read(raw.text, raw.file)
    else:
        results = results_of(found) if isinstance(found, Hand) else []
    return [
        each._replace(player=each.player and composed(each.player), time=_plain_time(each.time))
        for each in results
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


def _big_bet(stakes: Stakes) -> int:
    if stakes.structure is Structure.FIXED_LIMIT:
        return stakes.big_bet or 2 * (stakes.small_bet or stakes.big_blind)
    return 2 * stakes.big_blind


@lru_cache(maxsize=1 << 10)
def _stakes_label(stakes: Stakes) -> str:
    fixed = stakes.structure is Structure.FIXED_LIMIT
    sizes = (stakes.small_bet, _big_bet(stakes)) if fixed else (stakes.small_blind, stakes.big_blind)
    label = "/".join(amount_text(size, stakes.scale, cents=True) for size in sizes)
    return f"{label} {'FL' if fixed else 'PL' if stakes.structure is Structure.POT_LIMIT else 'NL'}"


def _stacks(hand: Hand, unit: int) -> list[tuple[int | None, int | None]]:
    """Each player's stack, and their effective stack: the most that they can win from or lose to one opponent."""
    stacks, cap = [player.stack * unit for player in hand.players], hand.stakes.cap * unit or 2**63
    if _UNKNOWN_STACK not in stacks:
        most = min(sorted(stacks)[-2], cap)
        return [(stack, stack if stack < most else most) for stack in stacks]
    covered = [0, 0, *sorted(stack for stack in stacks if stack != _UNKNOWN_STACK)][-2]
    return [
        (None if stack == _UNKNOWN_STACK else stack, min(stack, cap) if stack <= covered else None)
        for stack in stacks
    ]


def _add_hand(
    hand: Hand,
    source: tuple[Any, ...],
    rows: dict[str, list[tuple[Any, ...]]],
    lines: dict[int, str],
) -> None:
    """Add a hand's rows, with amounts in millionths."""
    key, stakes, tournament = hand_key(hand), hand.stakes, hand.tournament
    site = PRACTICE if _MATCH_TABLE.fullmatch(hand.table) else hand.site  # a match saved as a site's text
    cards, combos = zip(*[_hole(player.hole) for player in hand.players], strict=True)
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
            digest(hand.site, key),
            site,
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
            _big_bet(stakes) * unit,
            count,
            "/".join(["".join([_CARD_NAMES[card] for card in board]) for board in hand.boards]),
            hand.pot * unit,
            (hand.rake - hand.fee) * unit,
            hand.fee * unit,
            raises,
            play_digest(hand),
            exported_id(hand.site, key),
            None if None in combos else "".join(cards),
            *source,
        )
    )
    staked = (hand.pot - hand.added) * unit or 1
    expected, seats = expected_winnings(hand), rows["seats"]
    anonymous = hand.anonymous or site == _SITE_WITHOUT_NAMES
    stacks = _stacks(hand, unit)
    for index, line in enumerate(lines_in(hand, positions)):
        each, (stack, effective_stack) = hand.players[index], stacks[index]
        line_id, lines[line_id] = _line_id(line)
        is_owner, put_in, showdown = index == hand.hero, (each.paid - each.returned) * unit, line[2]
        net = (each.won + each.cash_out) * unit - put_in
        name = "Hero" if is_owner and site == _SITE_WITHOUT_NAMES else composed(each.name)
        seats.append(
            (
                source[0],
                source[1],
                name,
                is_owner,
                anonymous and not is_owner,
                positions[index],
                count - 1 - index,
                stack,
                effective_stack,
                cards[index],
                combos[index],
                line_id,
                net,
                round(expected[index] * unit) - put_in if expected and showdown else net,
                posted[index] * unit,
                put_in / staked,
                all_in[index],
                showdown,
            )
        )
