"""What a board lets anybody hold."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import RANKS, Card, plural_rank
from railbird.cards.combos import COMBO_HANDS
from railbird.cards.range import Range
from railbird.showdown.best_hand import BestHand, rank
from railbird.showdown.strength import straights_in

Pairing = Literal["unpaired", "paired", "two pair", "trips", "full house", "quads"]
_PAIRINGS: dict[tuple[int, ...], Pairing] = {
    (): "unpaired",
    (2,): "paired",
    (2, 2): "two pair",
    (3,): "trips",
    (3, 2): "full house",
    (4,): "quads",
}


@dataclass(frozen=True)
class Texture:
    pairing: Pairing
    most_of_a_suit: int
    cards_to_straight: int | None
    """The fewest hole cards that make a straight: 0, 1 or 2. None if none can."""
    description: str
    threats: tuple[str, ...]
    nuts: BestHand
    nut_hands: Range
    """Every combination that makes the best possible hand."""


def texture_of(board: tuple[Card, ...], values: NDArray[np.int32]) -> Texture:
    repeated = [
        (rank, copies) for rank, copies in Counter(card.rank for card in board).most_common() if copies > 1
    ]
    pairing = _PAIRINGS[tuple(copies for _, copies in repeated)]
    suited = max(Counter(card.suit for card in board).values())
    ranks = sum({1 << card.rank for card in board})
    to_straight = cards_to_straight(ranks)
    more_to_come = len(board) < 5

    threats = []
    if repeated:
        opened = {"paired": "trips, a full house or quads", "trips": "a full house with any pair, or quads"}
        named = " and ".join(plural_rank(rank) for rank, _ in repeated)
        threat = "everyone has it, and kickers decide" if pairing == "quads" else "a full house or quads"
        threats.append(f"{pairing} board ({named}): {opened.get(pairing, threat)}")
    if suited >= 3:
        threats.append(("flush with two cards", "flush with one card", "flush on the board")[suited - 3])
    elif suited == 2 and more_to_come:
        threats.append("flush draws")
    if to_straight in (1, 2):
        cards = "one card" if to_straight == 1 else "two cards"
        threats.append(f"straight with {cards}: {', '.join(_completing(ranks, to_straight))}")
    elif to_straight == 0:
        threats.append("straight on the board")
    elif to_straight == 3 and more_to_come:
        threats.append("straight draws")

    suits = ("rainbow", "two-tone", "three of a suit", "four of a suit", "monotone")[suited - 1]
    if suited == len(board):
        suits = "monotone"
    elif suited == 2 and not more_to_come:
        suits = "no flush possible"
    possible = to_straight is not None and to_straight <= 2
    connection = "connected" if possible else "disconnected"
    best = values == values.max()
    return Texture(
        pairing=pairing,
        most_of_a_suit=suited,
        cards_to_straight=to_straight if possible else None,
        description=f"{RANKS[max(board).rank]}-high, {pairing}, {suits}, {connection}",
        threats=tuple(threats),
        nuts=rank((*COMBO_HANDS[int(best.argmax())], *board)),
        nut_hands=Range.from_weights(best),
    )


@cache
def cards_to_straight(ranks: int) -> int | None:
    """The fewest further ranks, up to three, that make a straight with these."""
    return next((cards for cards in range(4) if _completing(ranks, cards)), None)


def _completing(ranks: int, cards: int) -> list[str]:
    """The sets of that many further ranks that make a straight, highest first."""
    absent = [rank for rank in reversed(range(13)) if not ranks >> rank & 1]
    return [
        "".join(RANKS[rank] for rank in added)
        for added in combinations(absent, cards)
        if straights_in(ranks | sum(1 << rank for rank in added))
    ]
