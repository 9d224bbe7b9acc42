"""An equity question, read and checked."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from railbird.cards.card import FULL_DECK, Card, CardsLike, cards_in, cards_text, mask_of, parse_cards
from railbird.cards.combos import COMBO_HANDS, COMBO_MASKS, Floats, Ints
from railbird.cards.range import Range, RangeLike
from railbird.cards.symmetry import renamed_combos, symmetries
from railbird.errors import ImpossibleDealError, InputError, read_as
from railbird.showdown.conflicts import players_in_conflict

MAX_PLAYERS = 10
# Beside a range's heaviest hand, a lighter weight than this is lost in rounding.
_FAINTEST = 1e-10


class Question:
    """Who holds what, on which board, with which cards out of the deck.

    Making one checks it: an `InputError` says why it cannot be dealt.
    """

    def __init__(self, players: Iterable[RangeLike], board: CardsLike = (), dead: CardsLike = ()) -> None:
        if isinstance(players, str | Range) or not isinstance(players, Iterable):
            raise InputError(f"expected a list with a hand or range for each player, not {players!r}")
        given = list(players)
        if not 2 <= len(given) <= MAX_PLAYERS:
            raise InputError(f"equity needs 2 to {MAX_PLAYERS} players, not {len(given)}")
        self.players = tuple(read_as(f"player {n}", Range, hands) for n, hands in enumerate(given, 1))
        self.board = read_as("board", parse_cards, board)
        self.dead = read_as("dead cards", parse_cards, dead)
        if len(self.board) > 5:
            raise InputError(
                f"a board has at most five cards, not {len(self.board)}: "
                f"{cards_text(self.board[5:], ' ')} would come after {cards_text(self.board[:5], ' ')}"
            )
        self._layout = Layout(self.players, self.board, self.dead)

    def __repr__(self) -> str:
        players = [str(hands) for hands in self.players]
        return f"Question({players}, board={cards_text(self.board)!r}, dead={cards_text(self.dead)!r})"


def layout_of(question: Question) -> "Layout":
    return question._layout


class Layout:
    """A question as arrays, after card removal."""

    def __init__(self, ranges: tuple[Range, ...], board: tuple[Card, ...], dead: tuple[Card, ...]) -> None:
        self.board_cards, self.board = board, mask_of(board)
        self.deck = FULL_DECK & ~self.board & ~mask_of(dead)
        """What the hands and the rest of the board are dealt from."""
        self.missing = 5 - len(board)
        self.players = len(ranges)
        known = _known_hands(ranges, self.board, mask_of(dead))
        if self.deck.bit_count() < 2 * self.players + self.missing:
            raise ImpossibleDealError(
                f"{len(dead)} dead cards leave too few to deal {self.players} hands and the board"
            )
        seen = FULL_DECK & ~self.deck | sum(known)
        live = COMBO_MASKS & seen == 0
        self.choices: list[Ints] = []
        """Each player's possible combinations."""
        self._ranges = ranges
        for player, hands in enumerate(ranges):
            held = hands.weights > 0
            self.choices.append((held if known[player] else held & live).nonzero()[0])
            if not len(self.choices[-1]):
                raise no_combos_left(f"player {player + 1}", hands, seen)
        if not all(known) and (culprits := players_in_conflict(self.choices)):
            names = [f"player {player + 1} ({_brief(ranges[player])})" for player in culprits]
            raise ImpossibleDealError(
                f"{', '.join(names[:-1])} and {names[-1]} cannot be dealt together: "
                "every way of giving each a hand uses some card twice or one that is gone"
            )
        if not all(known):
            self._remove_forced_hands()
            self._refuse_faint_deals()

    def _remove_forced_hands(self) -> None:
        """A range with one combination left is as good as known, so nobody else can hold its cards."""
        taken = 0
        while forced := sum(int(COMBO_MASKS[held[0]]) for held in self.choices if len(held) == 1) & ~taken:
            taken |= forced
            self.choices = [
                held if len(held) == 1 else held[COMBO_MASKS[held] & forced == 0] for held in self.choices
            ]

    def _refuse_faint_deals(self) -> None:
        solid = [(row >= _FAINTEST).nonzero()[0] for row in self.weights]
        if list(map(len, solid)) != self.sizes and (culprits := players_in_conflict(solid)):
            raise ImpossibleDealError(
                f"players {', '.join(str(player + 1) for player in culprits)} can be dealt together only "
                f"with a hand that weighs less than {_FAINTEST:g} of its range's heaviest: raise that weight"
            )

    @cached_property
    def sizes(self) -> list[int]:
        return [len(choices) for choices in self.choices]

    @cached_property
    def weights(self) -> Floats:
        """By player and combination, scaled so that each player's largest is 1."""
        weights = np.zeros((self.players, len(COMBO_MASKS)))
        for row, hands, choices in zip(weights, self._ranges, self.choices, strict=True):
            row[choices] = hands.weights[choices]
        return np.asarray(weights / weights.max(axis=1, keepdims=True))

    @cached_property
    def symmetries(self) -> list[int]:
        """The renamings of suits, as places in `SUIT_ORDERS`, that leave the question as it is."""
        return symmetries((self.board, self.deck), self.weights)

    def simplified(self) -> "Layout":
        """The same totals with less to deal: a range of hands that are all alike here is any one of them."""
        for player, choices in enumerate(self.choices):
            if 1 < len(choices) == len(set(renamed_combos()[self.symmetries, choices[0]])):
                ranges = list(self._ranges)
                ranges[player] = Range(COMBO_HANDS[choices[0]])
                return Layout(tuple(ranges), self.board_cards, cards_in(FULL_DECK ^ self.deck ^ self.board))
        return self

    def packed_choices(self, players: list[int]) -> tuple[np.ndarray, Ints]:
        """Some players' choices as rows of one array, and the length of each row."""
        sizes = np.array([self.sizes[player] for player in players], np.int64)
        packed = np.zeros((len(players), sizes.max(initial=0)), np.uint16)
        for row, player in zip(packed, players, strict=True):
            row[: self.sizes[player]] = self.choices[player]
        return packed, sizes


def _known_hands(ranges: tuple[Range, ...], board: int, dead: int) -> list[int]:
    """Each player's cards, or 0 for a wider range, once it is sure that no card is in two places."""
    places = [("on the board", board), ("among the dead cards", dead)]
    for number, hands in enumerate(ranges, 1):
        cards = int(COMBO_MASKS[hands.weights.argmax()]) if hands.combos == 1 else 0
        places.append((f"in player {number}'s hand", cards))
    taken = 0
    for place, cards in places:
        if cards & taken:
            card = cards_in(cards & taken)[0]
            first = next(other for other, held in places if held & mask_of([card]))
            raise ImpossibleDealError(f"{card} is used twice: {first} and {place}")
        taken |= cards
    return [cards for _, cards in places[2:]]


def no_combos_left(whose: str, hands: Range, seen: int) -> InputError:
    if not hands.combos:
        return InputError(f"{whose}: the range is empty; write random for any two cards")
    blockers = cards_in(seen & int(np.bitwise_or.reduce(COMBO_MASKS[hands.weights > 0])))
    return ImpossibleDealError(
        f"{whose}: {_brief(hands)} has no combos left after {cards_text(blockers, ', ')}"
    )


def _brief(hands: Range) -> str:
    text = str(hands)
    return text if len(text) <= 40 else text[:40].rpartition(",")[0] + ", ..."
