"""A played hand as a scenario that expects what one player did."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from railbird.cards.card import cards_text
from railbird.errors import InputError
from railbird.export.files import replacing
from railbird.strategy.spots.scenarios.reader import STRUCTURES, parse_scenario
from railbird.strategy.spots.scenarios.replay import as_written
from railbird.strategy.spots.scenarios.script import ScenarioError
from railbird.strategy.spots.scenarios.syntax import did_you_mean
from railbird.table.moves import BOARD_SIZES, POSTS, STREETS, Kind, Move
from railbird.table.record import Hand, Structure
from railbird.table.spot import Action, Spot, hand_so_far

_LETTERS = {Kind.SMALL_BLIND: "S", Kind.BIG_BLIND: "B", Kind.FOLD: "F", Kind.CHECK: "K", Kind.CALL: "C"}
_GTYPES = {structure: name for name, structure in STRUCTURES.items()}
_WIDTH = 100


def scenario_text(hand: Hand, player: str | int | None = None) -> str:
    """`player` is a name or an index into `hand.players`; by default the hand's hero."""
    return _Writer(hand, _hero(hand, player)).plainest()


def spot_scenario(spot: Spot, expected: Action, title: str, *, any_size: bool = False) -> str:
    """A scenario with one decision, in this spot. The hero's earlier actions are played as they were."""
    if not spot.allows(expected):
        raise InputError(f"{expected!r} is not legal in this spot")
    bet = spot.bets[spot.player]
    kind = Kind.CHECK if expected.kind is Kind.CALL and not spot.to_call else expected.kind
    paid = {Kind.CALL: spot.to_call, Kind.RAISE: expected.amount - bet}.get(kind, 0)
    last = Move(spot.player, spot.street, kind, paid, bet + paid, paid == spot.stack)
    hand = hand_so_far(spot)._replace(moves=(*spot.moves, last))
    return _Writer(hand, spot.player, _Question(title, spot.can_raise, any_size)).plainest()


def save_scenario(hand: Hand, player: str | int | None, path: str | os.PathLike[str]) -> None:
    text = scenario_text(hand, player)
    with replacing(path) as draft:
        draft.write_text(text, "utf-8")


def only_hand(hands: Iterable[Hand], advice: str) -> Hand:
    """The one hand among `hands`, which may repeat it."""
    first = None
    for hand in hands:
        first = first or hand
        if (hand.site, hand.id) != (first.site, first.id):
            raise InputError(f"a scenario is one hand, but {first.id!r} and {hand.id!r} both match: {advice}")
    if first is None:
        raise InputError("no hand matches, so there is nothing to save")
    return first


def _hero(hand: Hand, player: str | int | None) -> int:
    names = [each.name for each in hand.players]
    hero = hand.hero if player is None else names.index(player) if player in names else player
    if not isinstance(hero, int) or hero not in range(len(names)):
        lack = "no hero" if player is None else f"no player {player!r}"
        hint = did_you_mean(str(player), names) or f"; name one of {', '.join(map(repr, names))}"
        raise InputError(f"hand {hand.id!r} has {lack}{hint}")
    if len(hand.players[hero].hole) != 2:
        raise InputError(f"hand {hand.id!r} does not show the cards of {names[hero]!r}")
    if all(move.kind in POSTS for move in hand.moves if move.player == hero):
        raise InputError(f"{names[hero]!r} makes no decision in hand {hand.id!r}")
    return hero


class _Question(NamedTuple):
    """For a scenario that asks only about the hand's last move."""

    title: str
    can_raise: bool
    any_size: bool


class _Writer:
    def __init__(self, hand: Hand, hero: int, question: _Question | None = None) -> None:
        self.hand, self.hero, self.stakes, self.question = hand, hero, hand.stakes, question
        self.stacks = [min(each.stack, hand.stakes.cap or each.stack) for each in hand.players]
        self.names: list[str] = []
        for each in hand.players:
            name = re.sub('["\u201c\u201d\u201e]', "'", _one_line(each.name))[:100] or "player"
            while name in self.names:
                name += "_"
            self.names.append(name)

    def plainest(self) -> str:
        plain = self.text(explicit=False)
        return plain if self.seats_and_posts_survive(plain) else self.text(explicit=True)

    def text(self, *, explicit: bool) -> str:
        """With `explicit`, the seats and the forced bets are spelt out, in keys that only Railbird reads."""
        hand, stakes, players = self.hand, self.stakes, range(len(self.names))
        played = f"{hand.site} hand {hand.id}, as {self.names[self.hero]} played it"
        lines = [
            _one_line(f"# {self.question.title if self.question else played}"),
            "[table]",
            f"sblind = {self.amount(min(stakes.small_blind, stakes.big_blind))}",
            f"bblind = {self.amount(stakes.big_blind)}",
            *[f"sbet = {self.amount(stakes.small_bet)}"] * (stakes.small_bet not in (0, stakes.big_blind)),
            *[f"ante = {self.amount(stakes.ante)}"] * bool(stakes.ante),
            f"gtype = {_GTYPES[stakes.structure]}",
            *["tournament = true"] * bool(hand.tournament),
            _listing("balances", [f"{self.name(p)} {self.amount(self.stacks[p])}" for p in players]),
        ]
        if explicit:
            posts = [
                f"{self.name(m.player)} {m.kind} {self.amount(m.amount)}" for m in self.posts(hand.moves)
            ]
            posts += [
                f"{self.name(p)} big_blind {self.amount(stakes.big_blind)}" for p in self.unpaid_blind()
            ]
            lines += [_listing("seats", map(self.name, players)), _listing("posts", posts)]
        for street, entries in zip(STREETS, self.entries(), strict=True):
            if street and (not entries or len(hand.board) < BOARD_SIZES[street]):
                break
            dealt = hand.board[BOARD_SIZES[street - 1] : BOARD_SIZES[street]]
            cards = cards_text(dealt if street else hand.players[self.hero].hole, ", ")
            key = ("Hand", "Cards", "Card", "Card")[street]
            lines += ["", f"[{street}]", f"{key} = {cards}", _listing("Actions", entries)]
        return "\n".join(lines) + "\n"

    def entries(self) -> list[list[str]]:
        streets: list[list[str]] = [[] for _ in STREETS]
        stacks, tops = list(self.stacks), [self.stakes.big_blind, 0, 0, 0]
        for move in self.hand.moves:
            stacks[move.player] -= move.amount
            top, raises = tops[move.street], move.kind in (Kind.BET, Kind.RAISE)
            tops[move.street] = max(top, move.total)
            action = (
                self.raise_text(move, top, not stacks[move.player]) if raises else _LETTERS.get(move.kind)
            )
            asked = self.question is None or move is self.hand.moves[-1]
            if asked and move.player == self.hero and move.kind not in POSTS:
                before = move.total - move.amount
                free = move.kind is Kind.CHECK or (move.kind is not Kind.CALL and before >= top)
                shove = "" if self.stakes.structure is Structure.FIXED_LIMIT and action != "A" else "A"
                raising = "" if self.question and not self.question.can_raise else f"R{shove}"
                action = "R" if raises and self.question and self.question.any_size else action
                action = f"can F{'K' if free else 'C'}{raising} do {action}"
            if action:
                streets[move.street].append(f"{self.name(move.player)} {action}")
        return streets

    def raise_text(self, move: Move, top: int, all_in: bool) -> str:
        step = (self.stakes.small_bet or self.stakes.big_blind) * (2 if move.street > 1 else 1)
        if self.stakes.structure is Structure.FIXED_LIMIT and move.total == top + step:
            return "R"
        return "A" if all_in else f"R {self.amount(move.amount)}"

    def unpaid_blind(self) -> list[int]:
        """A blind whom the ante left with nothing has no move, but the action still starts after them."""
        first = next(move.player for move in self.hand.moves if move.kind not in POSTS)
        before = (first - 1) % len(self.names)
        paid = [move for move in self.posts(self.hand.moves) if move.player == before]
        ante = sum(move.amount for move in paid if move.kind is Kind.ANTE)
        return [before] if ante == self.stacks[before] else []

    def seats_and_posts_survive(self, text: str) -> bool:
        if self.unpaid_blind():
            return False
        try:
            scenario = parse_scenario(text)
        except ScenarioError:
            return False
        read, scale = self.posts(as_written(scenario)[1].betting.moves), scenario.game.scale
        # Each side is multiplied by the other's scale, so that the units agree.
        return list(scenario.names) == self.names and sorted(
            (move.player, move.kind, move.amount * self.stakes.scale) for move in read
        ) == sorted((move.player, move.kind, move.amount * scale) for move in self.posts(self.hand.moves))

    @staticmethod
    def posts(moves: Iterable[Move]) -> list[Move]:
        return [move for move in moves if move.kind in POSTS and move.amount]

    def name(self, player: int) -> str:
        name = self.names[player]
        return name if re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name) else f'"{name}"'

    def amount(self, amount: int) -> str:
        """With all the game's decimals, from which a reader learns the smallest chip."""
        return f"{self.stakes.value(amount):.{len(str(self.stakes.scale)) - 1}f}"


def _one_line(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text)


def _listing(key: str, entries: Iterable[str]) -> str:
    lines = [f"{key} ="]
    for entry in entries:
        if len(lines[-1]) + len(entry) > _WIDTH and lines[-1].endswith(","):
            lines.append(" ")
        lines[-1] += f" {entry},"
    return "\n".join(lines).removesuffix(",")
