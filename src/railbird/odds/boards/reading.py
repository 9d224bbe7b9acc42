"""Reading hands on a board: one hand, a range, or all 1,326 combinations at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Card, CardsLike, cards_text, mask_of, parse_cards
from railbird.cards.combos import COMBO_MASKS, COMBOS, Floats, combo_index
from railbird.cards.range import Range, RangeLike
from railbird.errors import ImpossibleDealError, InputError, read_as
from railbird.export.table import Table
from railbird.odds.boards.classes import Draw, MadeHand
from railbird.odds.boards.kernels import BLOCKED, read_combos
from railbird.odds.boards.texture import Texture, texture_of
from railbird.showdown.kernels.sweep import sweep_boards
from railbird.showdown.question import no_combos_left
from railbird.showdown.strength import Category
from railbird.showdown.tally import COLUMNS, MASS, TIE, WIN

_NOTHING_THEN_COMBOS = np.concatenate(([0], COMBO_MASKS))
_EVERY_COMBO = np.arange(COMBOS)


@dataclass(frozen=True)
class HandReading:
    hole: tuple[Card, ...]
    category: Category
    made: MadeHand
    draws: Draw
    ahead: float
    """The share of the opposing range that the hand beats now; `tied` is the share that it ties."""
    tied: float
    is_nuts: bool
    overcards_to_pair: int
    """How many ranks on the board are above the hand's own pair; 0 for any other hand."""

    @property
    def strength(self) -> float:
        """The share of the opposing range that the hand beats now, with ties as half."""
        return self.ahead + self.tied / 2


class Board:
    """A flop, turn or river, with every combination read on it.

    `values`, `made` and `draws` are read-only arrays in the order of `Range.weights`: each combination's
    `evaluate`, `MadeHand` and `Draw`. Where the board holds one of its cards they are 0, -1 and 0.
    """

    def __init__(self, cards: CardsLike) -> None:
        self.cards = read_as("board", parse_cards, cards)
        if not 3 <= len(self.cards) <= 5:
            raise InputError(f"a board to read has 3 to 5 cards, not {len(self.cards)}")
        self._mask = mask_of(self.cards)
        self.values: NDArray[np.int32] = np.empty(COMBOS, np.int32)
        self.made: NDArray[np.int8] = np.empty(COMBOS, np.int8)
        self.draws: NDArray[np.uint16] = np.empty(COMBOS, np.uint16)
        read_combos(self._mask, _NOTHING_THEN_COMBOS, self.values, self.made, self.draws)
        for array in (self.values, self.made, self.draws):
            array.setflags(write=False)

    def __repr__(self) -> str:
        return f"Board({cards_text(self.cards)!r})"

    @cached_property
    def texture(self) -> Texture:
        return texture_of(self.cards, self.values)

    def strengths(self, against: RangeLike = "random") -> Floats:
        """Each combination's `HandReading.strength`; NaN where it cannot meet the range on this board."""
        weights = Range(against).weights
        held = weights.nonzero()[0]
        sums = np.zeros((COMBOS, COLUMNS))
        combos, own = np.concatenate((_EVERY_COMBO, held)), np.concatenate((weights, weights[held]))
        boards, once = np.array([self._mask]), np.ones(1, np.uint8)
        sweep_boards(boards, once, combos, own, own[:COMBOS], sums, np.zeros(len(Category)))
        with np.errstate(invalid="ignore"):
            return np.asarray(((sums[:, WIN] + sums[:, TIE] / 2) / sums[:, MASS]).clip(0, 1))

    def strength_against_random(self, combo: int) -> float:
        """One entry of `strengths()`, much more quickly."""
        opposing = self.values[COMBO_MASKS & (COMBO_MASKS[combo] | self._mask) == 0]
        own = self.values[combo]
        return (int(np.count_nonzero(opposing < own)) + int(np.count_nonzero(opposing <= own))) / (
            2 * len(opposing)
        )

    def read(self, hole: CardsLike, against: RangeLike = "random", *, dead: CardsLike = ()) -> HandReading:
        """One hand as a player would describe it, and how it stands against a range right now."""
        cards = hole_cards(hole, self.cards)
        combo, weights = (
            combo_index(*cards),
            live_weights("the opponent", against, (*cards, *self.cards), dead),
        )
        value, made = self.values[combo], MadeHand(self.made[combo])
        above = 0
        if MadeHand.UNDERPAIR <= made <= MadeHand.MIDDLE_POCKET_PAIR:
            on_board = {card.rank for card in self.cards}
            pair = max(card.rank for card in cards if card.rank in on_board or cards[0].rank == cards[1].rank)
            above = sum(rank > pair for rank in on_board)
        total = float(weights.sum())
        return HandReading(
            hole=cards,
            category=Category.of(value),
            made=made,
            draws=Draw(int(self.draws[combo])),
            ahead=float((weights * (self.values < value)).sum()) / total,
            tied=float((weights * (self.values == value)).sum()) / total,
            is_nuts=not (self.values[COMBO_MASKS & COMBO_MASKS[combo] == 0] > value).any(),
            overcards_to_pair=above,
        )

    def hands_with(self, kind: MadeHand | Draw, among: RangeLike = "random") -> Range:
        """The part of a range that has this made hand, or any of these draws."""
        return Range.from_weights(Range(among).weights * self._has(kind))

    def hits(self, hands: RangeLike = "random", *, dead: CardsLike = ()) -> Table:
        """How a range hits the board: its weight in each made hand, best first, and in each draw."""
        weights = live_weights("the range", hands, self.cards, dead)
        total = float(weights.sum())
        made = np.bincount(self.made - BLOCKED, weights, len(MadeHand) + 1)[1:].tolist()
        rows = [("made", kind.key, str(kind), made[kind]) for kind in reversed(MadeHand)]
        rows += [("draw", draw.keys[0], str(draw), float(weights @ self._has(draw))) for draw in Draw]
        return Table(
            ("kind", "name", "label", "combos", "share"), tuple((*row, row[-1] / total) for row in rows)
        )

    def _has(self, kind: MadeHand | Draw) -> NDArray[np.bool_]:
        return np.asarray(self.draws & int(kind) != 0 if isinstance(kind, Draw) else self.made == int(kind))


def hole_cards(hole: CardsLike, board: tuple[Card, ...]) -> tuple[Card, ...]:
    cards = read_as("hole cards", parse_cards, hole)
    if len(cards) != 2:
        raise InputError(f"hole cards are two exact cards such as AhKh, not {cards_text(cards) or 'none'}")
    for card in cards:
        if card in board:
            raise ImpossibleDealError(f"{card} is used twice: on the board and in the hand")
    return cards


def live_weights(whose: str, hands: RangeLike, seen: tuple[Card, ...], dead: CardsLike) -> Floats:
    """A range's weights once some cards are out, of which some must be left."""
    given, gone = read_as(whose, Range, hands), read_as("dead cards", parse_cards, dead)
    for card in gone:
        if card in seen:
            raise ImpossibleDealError(f"{card} is used twice: in play and among the dead cards")
    weights = given.weights * (COMBO_MASKS & mask_of(seen + gone) == 0)
    if not weights.any():
        raise no_combos_left(whose, given, mask_of(seen + gone))
    return np.asarray(weights)
