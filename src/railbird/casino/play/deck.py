"""A round's deck: the shuffle, the hash that binds the house to it, and the order of the deal."""

import hashlib
import re
import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from railbird.cards.card import DECK, Card, CardsLike, cards_text, parse_cards
from railbird.errors import InputError, read_as

SALT_DIGITS, HASH_DIGITS = 32, 64


class Deal(NamedTuple):
    player: tuple[Card, ...]
    dealer: tuple[Card, ...]
    board: tuple[Card, ...]


def shuffled() -> list[Card]:
    """Every order is equally likely, by the operating system's randomness."""
    cards = list(DECK)
    secrets.SystemRandom().shuffle(cards)
    return cards


@dataclass(frozen=True)
class Deck:
    """All 52 cards from the top, and the salt that hides them in the hash. Its repr shows neither."""

    cards: tuple[Card, ...] = field(repr=False)
    salt: str = field(repr=False)

    @classmethod
    def read(cls, cards: CardsLike, salt: str) -> "Deck":
        found = read_as("deck", parse_cards, cards)
        if len(found) != len(DECK):
            raise InputError(f"deck: expected all 52 cards, not {len(found)}")
        return cls(found, read_hex("salt", salt, SALT_DIGITS))

    @classmethod
    def salted(cls, cards: CardsLike) -> "Deck":
        return cls.read(cards, secrets.token_hex(SALT_DIGITS // 2))

    @property
    def text(self) -> str:
        return cards_text(self.cards)

    @property
    def hash(self) -> str:
        return hashlib.sha256(f"{self.salt}:{self.text}".encode("ascii")).hexdigest()

    @property
    def deal(self) -> Deal:
        """One card is burned; then player, dealer, player, dealer and the board."""
        return Deal(self.cards[1:5:2], self.cards[2:5:2], self.cards[5:10])


def read_hex(subject: str, text: object, digits: int) -> str:
    if not isinstance(text, str) or not re.fullmatch(rf"[0-9a-fA-F]{{{digits}}}", text.strip()):
        raise InputError(f"{subject}: expected {digits} hexadecimal digits, not {str(text)[:70]!r}")
    return text.strip().lower()
