"""A hand move by move: the table as it stands after each thing that happens."""

from collections.abc import Iterator
from typing import NamedTuple

from railbird.cards.card import Card
from railbird.history.replay.streets import StreetView, streets
from railbird.table.moves import DEAD_POSTS, POSTS, Kind, Move, Street
from railbird.table.pots import build_pots
from railbird.table.record import Hand
from railbird.table.spot import Spot, hand_so_far


class Step(NamedTuple):
    event: str
    """A move's kind, or `deal`, `return`, `show`, `muck`, `win` or `cash_out`."""
    player: int | None
    amount: int
    """Of a raise, the total."""
    all_in: bool
    street: Street
    boards: tuple[tuple[Card, ...], ...]
    pots: tuple[int, ...]
    """In the middle, without the bets in front of the players."""
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    live: tuple[int, ...]
    shown: tuple[int, ...]


def steps(hand: Hand) -> list[Step]:
    """From the deal, with the forced bets in, to the last payment."""
    felt = _Felt(hand)
    found = [step for view in streets(hand) for step in felt.play(view)]
    return [*found, *felt.settle()]


def steps_to(spot: Spot) -> list[Step]:
    """From the deal up to a decision, where a bet that nobody has called yet is still out."""
    hand = hand_so_far(spot)
    felt = _Felt(hand)
    return [step for view in streets(hand) for step in felt.play(view._replace(returned=None))]


class _Felt:
    def __init__(self, hand: Hand) -> None:
        count = len(hand.players)
        self._hand, self._street = hand, Street.PREFLOP
        self._boards: tuple[tuple[Card, ...], ...] = ()
        self._stacks = [player.stack for player in hand.players]
        self._bets, self._gathered, self._antes = [0] * count, [0] * count, [0] * count
        self._dead, self._pots = hand.added, [hand.added]
        self._live = list(range(count))
        self._shown: list[int] = []

    def play(self, view: StreetView) -> Iterator[Step]:
        self._street, self._boards = view.street, view.boards
        forced = next((at for at, move in enumerate(view.moves) if move.kind not in POSTS), len(view.moves))
        for move in view.moves[:forced]:
            self._make(move)
        yield self._step("deal")
        for move in view.moves[forced:]:
            self._make(move)
            amount = move.total if move.kind is Kind.RAISE else move.amount
            yield self._step(str(move.kind), move.player, amount, move.all_in)
        if view.returned:
            self._give_back(*view.returned)
            yield self._step("return", *view.returned)
        self._gather()
        if view.street == self._hand.moves[-1].street:
            yield from self._show()

    def settle(self) -> Iterator[Step]:
        hand = self._hand
        for index in hand.showdown:
            if index not in hand.shown and not hand.players[index].won:
                yield self._step("muck", index)
        middle = hand.pot - hand.rake
        for index, player in enumerate(hand.players):
            if player.won:
                self._stacks[index] += player.won
                middle -= player.won
                self._pots = [middle]
                yield self._step("win", index, player.won)
        for index, player in enumerate(hand.players):
            if player.cash_out:
                self._stacks[index] += player.cash_out
                yield self._step("cash_out", index, player.cash_out)

    def _make(self, move: Move) -> None:
        self._stacks[move.player] -= move.amount
        if move.kind is Kind.FOLD:
            self._live.remove(move.player)
        elif move.kind not in DEAD_POSTS:
            self._bets[move.player] += move.amount
        else:
            self._pots[0] += move.amount
            if move.kind is Kind.ANTE:
                self._antes[move.player] += move.amount
            else:
                self._dead += move.amount

    def _give_back(self, player: int, amount: int) -> None:
        of_ante = max(amount - self._bets[player], 0)
        self._stacks[player] += amount
        self._bets[player] -= amount - of_ante
        self._antes[player] -= of_ante
        self._pots[0] -= of_ante

    def _gather(self) -> None:
        self._gathered = [before + bet for before, bet in zip(self._gathered, self._bets, strict=True)]
        self._bets = [0] * len(self._bets)
        self._pots = [pot.amount for pot in build_pots(self._gathered, self._antes, self._dead, self._live)]

    def _show(self) -> Iterator[Step]:
        for player in self._hand.shown:
            self._shown.append(player)
            yield self._step("show", player)

    def _step(self, event: str, player: int | None = None, amount: int = 0, all_in: bool = False) -> Step:
        table = (self._pots, self._stacks, self._bets, self._live, self._shown)
        return Step(event, player, amount, all_in, self._street, self._boards, *map(tuple, table))
