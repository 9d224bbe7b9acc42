"""Telling one hand from another."""

import hashlib
import unicodedata
from datetime import UTC

from railbird.table.moves import Kind
from railbird.table.record import Hand

EXPORTED_IDS = range(10**14, 10**15)
_MILLION = 10**6
_CHIPS_IN = frozenset((Kind.CALL, Kind.BET, Kind.RAISE))
_SITES_WITH_UNIQUE_IDS = frozenset(
    ("pokerstars", "ggpoker", "partypoker", "888", "ipoker", "winamax", "wpn", "ignition")
)


def site_named(name: str) -> str:
    """Our name for a site that we read, however it is spelt; any other name as it is."""
    plain = name.lower().replace(" ", "")
    return plain if plain in _SITES_WITH_UNIQUE_IDS else name


def composed(name: str) -> str:
    """Unicode has two ways to write `é`, and a player's name must have one."""
    return name if name.isascii() else unicodedata.normalize("NFC", name)


def digest(*parts: object) -> int:
    """A number below 2**63 that is the same on every machine and in every version."""
    text = "\x1f".join(map(str, parts)).encode("utf-8", "replace")
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest()) >> 1


def hand_key(hand: Hand) -> str:
    """A hand's id, and its content too where ids start again in each file. Stored and exported ids rest on it."""
    if hand.site in _SITES_WITH_UNIQUE_IDS:
        return hand.id
    value = hand.stakes.value
    parts: list[object] = [hand.time and int(hand.time.replace(tzinfo=hand.time.tzinfo or UTC).timestamp())]
    parts += [f"{player.name}:{value(player.stack)}:{value(player.net)}" for player in hand.players]
    parts += [f"{move.player}:{value(move.amount)}" for move in hand.moves]
    parts += hand.board
    if hand.time is None:  # with a time, two players' logs of one hand are rightly the same hand
        parts += [card for player in hand.players for card in player.hole]
    return f"{hand.id}~{digest(*parts):016x}"


def exported_id(site: str, key: str) -> str:
    """The number under which a hand with this `hand_key` is written in formats that take only digits."""
    if key.isascii() and key.isdigit():
        return key
    return str(EXPORTED_IDS[digest(site, key) % len(EXPORTED_IDS)])


def play_digest(hand: Hand) -> int:
    """Of the calls, bets and raises, which are the same in every player's view and in every format."""
    unit = _MILLION // hand.stakes.scale
    return digest(
        [
            (player, int(street), total * unit)
            for player, street, kind, _, total, _ in hand.moves
            if kind in _CHIPS_IN
        ]
    )


def has_unique_ids(site: str) -> bool:
    """Whether the site numbers its hands once and for all. Even then, an id is sometimes used twice."""
    return site in _SITES_WITH_UNIQUE_IDS
