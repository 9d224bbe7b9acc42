"""The symbols of the rule language: what can be asked about a spot. To add one, add a `_symbol` here.

Each is a function of `Facts`, computed only when a rule asks for it. Amounts are in big blinds.
"""

import math
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from railbird.cards.card import Card, mask_of
from railbird.cards.combos import CLASS_SIZES, COMBO_CLASS, COMBOS, combo_index
from railbird.cards.ranking import ranked_classes
from railbird.odds.boards.classes import Draw, MadeHand
from railbird.odds.charts.groups import group_numbers
from railbird.odds.charts.starting_hands import class_figures, class_ranks
from railbird.strategy.rules.tendencies import PRIORS, Tendencies
from railbird.table.moves import Kind
from railbird.table.positions import GROUP_OF
from railbird.table.spot import Spot
from railbird.table.summary import StreetAction

if TYPE_CHECKING:
    from railbird.odds.boards.reading import Board

Type = Literal["number", "truth", "position", "made hand"]

_CLASS_OF_COMBO = COMBO_CLASS.tolist()
_ACTS = (Kind.CHECK, Kind.CALL, Kind.BET, Kind.RAISE)


@lru_cache(maxsize=1 << 12)  # duplicate deals meet each board again
def _board(cards: tuple[Card, ...]) -> "Board":
    from railbird.odds.boards.reading import Board

    return Board(cards)


class Facts:
    """One decision. `known` holds each symbol and formula once it has been asked for."""

    def __init__(self, spot: Spot, tendencies: Tendencies | None = None) -> None:
        self.spot, self.tendencies, self.blind = spot, tendencies, spot.game.big_blind
        self.combo = combo_index(*spot.hole)
        self.hand_class: int = _CLASS_OF_COMBO[self.combo]
        self.known: dict[str, Any] = {}
        self._now: StreetAction | None = None

    # Nearly every decision asks for this, and `cached_property` takes a lock.
    @property
    def now(self) -> StreetAction:
        if self._now is None:
            self._now = self.spot.summary()
        return self._now

    @property
    def preflop(self) -> StreetAction:
        return self.now.on(0)

    @cached_property
    def acted(self) -> set[int]:
        """Those who have checked, called, bet or raised on this street."""
        street = self.spot.street
        return {move.player for move in self.spot.moves if move.street == street and move.kind in _ACTS}

    @cached_property
    def live(self) -> list[int]:
        return self.spot.rivals

    @property
    def board(self) -> "Board":
        return _board(self.spot.board)

    @cached_property
    def draws(self) -> int:
        return int(self.board.draws[self.combo]) if self.spot.board else 0

    @cached_property
    def villain(self) -> str:
        """The last opponent to bet or raise who is still in; else the next to act."""
        spot = self.spot
        streets = map(self.now.on, range(spot.street, -1, -1))
        bettors = (player for street in streets for player in street.bettors[::-1] if player in self.live)
        following = min(self.live, key=lambda player: (player - spot.player) % len(spot.names))
        return spot.names[next(bettors, following)]


class Symbol(NamedTuple):
    topic: str
    type: Type
    meaning: str
    compute: Callable[[Facts], Any]


SYMBOLS: dict[str, Symbol] = {}
CONSTANTS: dict[str, tuple[Type, Any]] = {
    **{name.lower().replace("+", ""): ("position", name) for name in GROUP_OF},
    **{made.key: ("made hand", int(made)) for made in MadeHand},
    "true": ("truth", True),
    "false": ("truth", False),
}


def _topic(topic: str) -> Callable[[str, Type, str, Callable[[Facts], Any]], None]:
    def add(name: str, kind: Type, meaning: str, compute: Callable[[Facts], Any]) -> None:
        SYMBOLS[name] = Symbol(topic, kind, meaning, compute)

    return add


def equity(facts: Facts) -> float:
    spot = facts.spot
    if not spot.board:
        return float(class_figures(spot.opponents)[facts.hand_class, 0])
    from railbird.showdown.sampled.quick import equity_against_random

    return equity_against_random(mask_of(spot.hole), mask_of(spot.board), spot.opponents)


def _strength(facts: Facts) -> float:
    if not facts.spot.board:
        return 1 - _top_shares()[facts.hand_class]
    return _strength_on(facts.spot.board, facts.combo)


@lru_cache(maxsize=1 << 14)
def _strength_on(board: tuple[Card, ...], combo: int) -> float:
    return _board(board).strength_against_random(combo)


@cache
def _top_shares() -> dict[int, float]:
    order = list(ranked_classes())
    return dict(zip(order, (CLASS_SIZES[order].cumsum() / COMBOS).tolist(), strict=True))


def _outs(facts: Facts) -> int:
    flush = facts.draws & _FLUSH_DRAWS
    ranks = 2 if facts.draws & _TWO_WAY else 1 if facts.draws & _GUTSHOT else 0
    return 9 + 3 * ranks if flush else 4 * ranks


def _behind(facts: Facts) -> int:
    return sum(bool(facts.spot.stacks[player]) and player not in facts.acted for player in facts.live)


def _effective_stack(facts: Facts) -> float:
    spot = facts.spot
    deepest = max(spot.stacks[player] + spot.bets[player] for player in facts.live)
    return max(min(spot.stack, deepest - spot.bets[spot.player]), 0) / facts.blind


def _pot_odds(facts: Facts) -> float:
    spot = facts.spot
    total = spot.call_total
    return spot.to_call / (spot.pot + spot.to_call - sum(bet - total for bet in spot.bets if bet > total))


def _bet_faced(facts: Facts) -> float:
    spot = facts.spot
    step = max(spot.bets) - spot.bets[spot.player]
    return step / max(spot.pot - step * (1 + len(facts.now.callers)), 1) if facts.now.raises else 0.0


def _board_ranks(facts: Facts) -> set[int]:
    return {card >> 2 for card in facts.spot.board}


def _most_of_a_suit(facts: Facts) -> int:
    suits = [card & 3 for card in facts.spot.board]
    return max(map(suits.count, range(4)))


def _cards_to_straight(facts: Facts) -> float:
    from railbird.odds.boards.texture import cards_to_straight

    cards = cards_to_straight(sum(1 << rank for rank in _board_ranks(facts))) if facts.spot.board else None
    return math.inf if cards is None else cards


def _draw(flags: int) -> Callable[[Facts], bool]:
    return lambda facts: bool(facts.draws & flags)


def _in_group(group: str) -> Callable[[Facts], bool]:
    return lambda facts: GROUP_OF[facts.spot.position] == group


def _seen(statistic: str) -> Callable[[Facts], float]:
    return lambda facts: (facts.tendencies or Tendencies()).rate(facts.villain, statistic)


_FLUSH_DRAWS, _GUTSHOT = int(Draw.FLUSH_DRAW | Draw.NUT_FLUSH_DRAW), int(Draw.GUTSHOT)
_TWO_WAY = int(Draw.OPEN_ENDED | Draw.DOUBLE_GUTSHOT)

# fmt: off
_symbol = _topic("Position")
_symbol("position", "position", "UTG, UTG1, UTG2, UTG3, LJ, HJ, CO, BTN, SB or BB", lambda f: f.spot.position)
_symbol("early", "truth", "in a UTG seat", _in_group("early"))
_symbol("middle", "truth", "in LJ or HJ", _in_group("middle"))
_symbol("late", "truth", "in CO or BTN", _in_group("late"))
_symbol("in_blinds", "truth", "in SB or BB", _in_group("blinds"))
_symbol("in_position", "truth", "last to act after the flop", lambda f: f.spot.player > f.live[-1])
_symbol("players", "number", "players dealt in", lambda f: len(f.spot.names))
_symbol("opponents", "number", "opponents still in", lambda f: f.spot.opponents)
_symbol("behind", "number", "opponents yet to act for the first time on this street", _behind)
_symbol("street", "number", "0 before the flop, up to 3 on the river", lambda f: int(f.spot.street))

_symbol = _topic("Stacks and pot, in big blinds")
_symbol("stack", "number", "your chips behind", lambda f: f.spot.stack / f.blind)
_symbol("effective_stack", "number", "as much of that as an opponent can match", _effective_stack)
_symbol("pot", "number", "everything in the middle", lambda f: f.spot.pot / f.blind)
_symbol("to_call", "number", "what a call costs", lambda f: f.spot.to_call / f.blind)
_symbol("current_bet", "number", "the largest bet on this street", lambda f: max(f.spot.bets) / f.blind)
_symbol("spr", "number", "effective_stack / pot", lambda f: _effective_stack(f) * f.blind / f.spot.pot)
_symbol("pot_odds", "number", "the equity that a call needs", _pot_odds)
_symbol("bet_faced", "number", "the bet that you face, as a share of the pot before it", _bet_faced)

_symbol = _topic("The action so far")
_symbol("raises", "number", "bets and raises on this street; blinds are none", lambda f: f.now.raises)
_symbol("callers", "number", "calls of the last raise, or with no raise the limps", lambda f: len(f.now.callers))
_symbol("facing_bet", "truth", "staying in costs something", lambda f: f.spot.to_call > 0)
_symbol("can_raise", "truth", "a bet or raise is legal", lambda f: f.spot.can_raise)
_symbol("acted", "truth", "you have acted on this street", lambda f: f.spot.player in f.acted)
_symbol("checked", "truth", "you have checked on this street", lambda f: f.spot.player in f.now.checkers)
_symbol("preflop_raises", "number", "raises before the flop", lambda f: f.preflop.raises)
_symbol("preflop_raiser", "truth", "you made the last raise before the flop",
        lambda f: f.preflop.aggressor == f.spot.player)
_symbol("initiative", "truth", "you made the last bet or raise of the street before",
        lambda f: f.now.initiative == f.spot.player)
_symbol("opponent_all_in", "truth", "an opponent is all-in", lambda f: not all(f.spot.stacks[p] for p in f.live))

_symbol = _topic("Hole cards")
_symbol("group", "number", "the hand's group, 1 to 13", lambda f: group_numbers()[f.hand_class])
_symbol("rank", "number", "its place by heads-up equity, 1 to 169", lambda f: class_ranks()[f.hand_class])
_symbol("top", "number", "the share of hands at least as good, in the order of `15%`",
        lambda f: _top_shares()[f.hand_class])
_symbol("pocket_pair", "truth", "both cards have one rank", lambda f: f.spot.hole[0] >> 2 == f.spot.hole[1] >> 2)
_symbol("suited", "truth", "both cards have one suit", lambda f: f.spot.hole[0] & 3 == f.spot.hole[1] & 3)
_symbol("high_card", "number", "the higher rank, from 2 to 14 for an ace", lambda f: max(f.spot.hole) // 4 + 2)
_symbol("low_card", "number", "the lower rank", lambda f: min(f.spot.hole) // 4 + 2)

_symbol = _topic("Made hand and draws")
_symbol("made", "made hand", "from no_pair up to straight_flush; compare with >=",
        lambda f: int(f.board.made[f.combo]) if f.spot.board else 0)
_symbol("strength", "number", "the share of random hands that you beat now, ties as half", _strength)
_symbol("equity", "number", "your share of the pot against that many random hands, to about 0.01", equity)
_symbol("flush_draw", "truth", "any flush draw", _draw(_FLUSH_DRAWS))
_symbol("straight_draw", "truth", "open-ended, or a double gutshot", _draw(_TWO_WAY))
for _flag in Draw:
    if _flag is not Draw.FLUSH_DRAW:
        _symbol(_flag.keys[0], "truth", f"you hold this: {_flag}", _draw(int(_flag)))
_symbol("outs", "number", "cards that complete your flush and straight draws", _outs)

_symbol = _topic("Board threats")
_symbol("board_paired", "truth", "the board repeats a rank", lambda f: len(_board_ranks(f)) < len(f.spot.board))
_symbol("board_suited", "number", "the most cards of one suit on the board", _most_of_a_suit)
_symbol("flush_possible", "truth", "three or more of a suit", lambda f: _most_of_a_suit(f) >= 3)
_symbol("straight_possible", "truth", "two hole cards can make a straight", lambda f: _cards_to_straight(f) <= 2)
_symbol("one_card_straight", "truth", "one hole card can", lambda f: _cards_to_straight(f) <= 1)
_symbol("board_high", "number", "the board's highest rank, from 2 to 14",
        lambda f: max(_board_ranks(f), default=-2) + 2)
_symbol("board_overcards", "number", "ranks on the board above your higher card",
        lambda f: sum(rank > max(f.spot.hole) >> 2 for rank in _board_ranks(f)))

OPPONENT_TOPIC = "The opponent who bet or raised last, or else is next to act"
_symbol = _topic(OPPONENT_TOPIC)
_symbol("opponent_hands", "number", "hands in which you have seen them",
        lambda f: f.tendencies.hands(f.villain) if f.tendencies else 0)
for _name, (_count, _chances) in PRIORS.items():
    _symbol(f"opponent_{_name}", "number", f"the tracker's {_name}, starting at {_count / _chances:g}", _seen(_name))
# fmt: on

SHARES = frozenset(
    ("equity", "strength", "top", "pot_odds", *(f"opponent_{name}" for name in PRIORS if name != "af"))
)
"""The symbols that run from 0 to 1."""
