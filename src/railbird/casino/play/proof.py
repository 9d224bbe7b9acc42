"""Checking a round from what the table published, with no ledger."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from railbird.cards.card import cards_text, parse_cards
from railbird.casino.play.deck import HASH_DIGITS, Deck, read_hex
from railbird.casino.play.views import PROOF_VERSION, deal_view
from railbird.casino.refusals import shown
from railbird.errors import InputError, read_as
from railbird.pasted import plain_markup
from railbird.text import load_json, read_text

MAX_PROOF_CHARACTERS = 100_000
_CLAIMS = {"player_cards": "the player's cards", "dealer_cards": "the dealer's cards", "board": "the board"}


def verify_proof(proof: Mapping[str, Any]) -> dict[str, Any]:
    """Check that `salt` and `deck` give `hash`, and deal the deck again.

    A finished round's view is such a proof. The cards that it shows are then checked against the deal too.
    """
    version = proof.get("proof_version", PROOF_VERSION)
    if version not in (PROOF_VERSION, str(PROOF_VERSION)):
        raise InputError(f"the proof has version {shown(version)}, and this Railbird reads {PROOF_VERSION}")
    if missing := [key for key in ("hash", "salt", "deck") if not proof.get(key)]:
        raise InputError(
            f"the proof has no {' or '.join(missing)}; a finished round shows its hash, salt and deck"
        )
    published, deck = read_hex("hash", proof["hash"], HASH_DIGITS), Deck.read(proof["deck"], proof["salt"])
    problems = [] if deck.hash == published else [f"the salt and deck give another hash: {deck.hash}"]
    for (key, label), dealt in zip(_CLAIMS.items(), deck.deal, strict=True):
        claimed = read_as(key, parse_cards, proof.get(key) or ())
        if claimed != dealt[: len(claimed)]:  # a voided round may have stopped at the flop
            problems.append(
                f"{label}: the deck deals {cards_text(dealt, ' ')}, not {cards_text(claimed, ' ')}"
            )
    return {
        "verified": not problems,
        "problems": problems,
        **deal_view(deck.deal),
        "proof_version": PROOF_VERSION,
        "hash": published,
        "salt": deck.salt,
        "deck": deck.text,
    }


def read_proof(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_PROOF_CHARACTERS, "a round's proof")
    found = read_as(str(path), lambda text: load_json(text, object_pairs_hook=_object), plain_markup(text))
    if not isinstance(found, dict):
        raise InputError(f"{path}: expected one JSON object with hash, salt and deck")
    return found


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key.strip().lower(), value) not in [
            value
        ]:  # with != a NaN would differ from itself
            raise InputError(f"{shown(key)} is given twice")
    return found
