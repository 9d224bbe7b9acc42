"""A round and a seat as JSON, for a screen or a history."""

from collections.abc import Iterable
from typing import Any

from railbird.cards.card import Card
from railbird.casino.play.controls import Controls
from railbird.casino.play.deck import Deal
from railbird.casino.play.round import Round
from railbird.casino.play.seats import Seat
from railbird.casino.settlement import aa_line, razz_line
from railbird.showdown.best_hand import rank

PROOF_VERSION = 1


def names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def deal_view(deal: Deal) -> dict[str, Any]:
    return {
        "player_cards": names(deal.player),
        "dealer_cards": names(deal.dealer),
        "board": names(deal.board),
        "player_hand": _hand(deal.player, deal.board),
        "dealer_hand": _hand(deal.dealer, deal.board),
    }


def round_view(round: Round) -> dict[str, Any]:
    """The cards that have been turned, and once the round is over the deck and salt."""
    face_up = round.face_up
    showdown = round.showdown() if face_up.dealer else None
    five = face_up.player + face_up.board[:3]
    deck = round.deck if round.finished else None
    return {
        "table": round.table,
        "round": round.number,
        "phase": round.phase,
        **deal_view(face_up),
        "dealer_qualifies": showdown and showdown.dealer_qualifies,
        "outcome": showdown and showdown.outcome,
        "aa_line": aa_line(five) if five else None,
        "razz_line": razz_line(five) if five else None,
        "void_reason": round.void_reason,
        "ended": round.ended,
        "proof_version": PROOF_VERSION,
        "hash": round.hash,
        "salt": deck and deck.salt,
        "deck": deck and deck.text,
    }


def seat_view(seat: Seat) -> dict[str, Any]:
    """A voided seat shows what was refunded as its stakes, with a net of 0."""
    lines = seat.settlement
    if seat.void_reason is not None:
        lines = [
            {"bet": bet, "stake": stake, "outcome": "void", "returned": stake, "net": 0}
            for bet, stake in seat.bets._asdict().items()
            if stake
        ]
    return {
        "account": seat.account,
        "stakes": seat.bets._asdict(),
        "staked": seat.bets.total,
        "decision": seat.decision,
        "void_reason": seat.void_reason,
        "settlement": lines,
        "net": sum(line["net"] for line in lines) if lines else None,
    }


def player_view(controls: Controls) -> dict[str, Any]:
    seat = controls.seat
    return {
        "round": seat.round,
        "balance": controls.balance,
        **seat_view(seat),
        "waiting": seat.void_reason is not None or (controls.phase != "betting" and not seat.playing),
        "to_call": seat.owed,
        "may": controls.allowed(),
    }


def _hand(hole: tuple[Card, ...], board: tuple[Card, ...]) -> dict[str, Any] | None:
    if not hole:
        return None
    best = rank(hole + board)
    return {
        "category": best.category.key,
        "description": best.description,
        "best_five": names(best.best_five),
    }
