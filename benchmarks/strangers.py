"""Reasonable opponents that share no logic with the built-in rule files. Never tune against them.

railbird match railbird benchmarks/strangers.py:Trapper --hands 20000
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import numpy as np

from railbird.cards.card import mask_of
from railbird.cards.combos import COMBO_MASKS, Floats
from railbird.cards.range import Range
from railbird.odds.boards.classes import Draw, MadeHand
from railbird.odds.boards.reading import Board
from railbird.showdown.exact.preflop import hands_against
from railbird.showdown.tally import MASS, SHARE
from railbird.strategy.players.loading import load_strategy
from railbird.strategy.rules.facts import SYMBOLS, Facts
from railbird.table.moves import BOARD_SIZES, Kind, Move
from railbird.table.record import Hand
from railbird.table.sizes import ALL_IN, BetSize, Unit, of_pot
from railbird.table.spot import Action, Spot, check_or_fold

CALL = Action.call()
AGGRESSIVE = (Kind.BET, Kind.RAISE)
GOOD_DRAWS = int(Draw.NUT_FLUSH_DRAW | Draw.FLUSH_DRAW | Draw.OPEN_ENDED | Draw.DOUBLE_GUTSHOT)

# A chart for each kind of seat: heads-up, a steal, the middle of the table, and early.
OPENS = (
    "22+, A2+, K2+, Q2+, J2s+, T2s+, 92s+, 84s+, 73s+, 63s+, 52s+, 42s+, J4o+, T6o+, 96o+, 86o+, 75o+, 65o",
    "22+, A2s+, K2s+, Q4s+, J6s+, T6s+, 96s+, 86s+, 75s+, 64s+, 54s, A4o+, K8o+, Q9o+, J9o+, T9o, 98o",
    "33+, A2s+, K7s+, Q9s+, J9s+, T8s+, 98s, 87s, 76s, ATo+, KJo+, QJo",
    "66+, A9s+, A5s, KTs+, QTs+, JTs, AJo+, KQo",
)
THREE_BETS = (
    "77+, A9s+, KTs+, QJs, ATo+, KJo+, A5s-A2s, K6s, J8s, T8s, 97s, 87s, 76s, 65s, 54s",
    "99+, AJs+, KQs, AQo+, A5s-A3s, K9s, 87s, 76s",
    "JJ+, AQs+, AKo, A5s, A4s, 76s",
    "QQ+, AK, A5s",
)
FLATS = "22+, ATs+, KTs+, QTs+, JTs, T9s, 98s, AQo+"
CALLS_OF_THREE_BETS = (
    "22+, A2s+, K4s+, Q7s+, J7s+, T7s+, 97s+, 86s+, 76s, 65s, 54s, A7o+, K9o+, QTo+, JTo",
    "55+, A8s+, KTs+, QTs+, JTs, T9s, AJo+, KQo",
    "88+, AJs+, KQs, AQo+",
    "TT+, AQs+, AKo",
)
FOUR_BETS = ("99+, AJs+, AQo+, A5s, A4s", "JJ+, AK, A5s", "QQ+, AK", "KK+, AKs")


@cache
def _chart(text: str) -> Floats:
    return Range(text).weights


@lru_cache(maxsize=1 << 14)
def _preflop_equity(combo: int, against: str) -> float:
    (sums,) = hands_against(np.array([combo]), _chart(against))
    return float(sums[SHARE] / sums[MASS])


_board = lru_cache(maxsize=1 << 10)(Board)


def _with_sizes(moves: tuple[Move, ...]) -> Iterator[tuple[Move, float]]:
    """Each move, with what it put in as a share of the pot before it."""
    pot = 0
    for move in moves:
        yield move, move.amount / max(pot, 1)
        pot += move.amount


class View(Facts):
    """A decision, with the symbols of the rule language as attributes."""

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = SYMBOLS[name].compute(self)
        return value

    def holds(self, chart: str) -> bool:
        return bool(_chart(chart)[self.combo])

    def seat_kind(self, player: int) -> int:
        """Which of the four charts a player uses."""
        from_button = self.players - 1 - player
        if self.players == 2:
            return 0
        return 1 if player < 2 or from_button == 0 else 2 if from_button <= 2 else 3

    def preflop_range(self, player: int) -> str:
        """What the charts would hold after this player's moves before the flop."""
        chart, raises, kind = "random", 0, self.seat_kind(player)
        for move in self.spot.moves:
            if move.player == player and not move.street:
                if move.kind is Kind.RAISE:
                    chart = (OPENS, THREE_BETS, FOUR_BETS)[min(raises, 2)][kind]
                elif move.kind is Kind.CALL:
                    chart = CALLS_OF_THREE_BETS[kind] if raises > 1 else OPENS[min(kind, 1)]
            raises += move.kind is Kind.RAISE
        return chart

    def share_beaten(self, weights: Floats) -> float:
        """How much of a range the hand beats on this board, with ties as half."""
        live = weights * (COMBO_MASKS & mask_of(self.spot.hole + self.spot.board) == 0)
        values = self.board.values
        return float(1 + live @ np.sign(values[self.combo] - values) / max(live.sum(), 1e-12)) / 2

    def draw_chance(self) -> float:
        cards = 2 if self.street == 1 and self.to_call >= self.effective_stack else 1.25
        return float(0.021 * self.outs * cards)

    def bet(self, pots: float) -> Action:
        """Bets or raises by a share of the pot, or all-in if little would be left."""
        size, spot = of_pot(pots), self.spot
        return (ALL_IN if size.total(spot) > 0.6 * spot.all_in_total else size).action(spot)


class _Stranger:
    """Plays the charts before the flop; what comes after is each player's own."""

    opening_size = 2.3

    def __init__(self, seed: int = 0) -> None:
        self.roll = random.Random(seed).random

    def act(self, spot: Spot) -> Action:
        view = View(spot)
        if not spot.board:
            return self.before_flop(view)
        return self.facing_bet(view) if spot.to_call else self.unopened(view)

    def unopened(self, view: View) -> Action:
        raise NotImplementedError

    def facing_bet(self, view: View) -> Action:
        raise NotImplementedError

    def shoving_range(self, view: View) -> str:
        """What a raise for most of the stack is taken for."""
        if view.current_bet <= 15:
            return OPENS[1]
        return ("15%", "10%", "6%", "4%")[min(view.raises - 1 + (view.players > 2), 3)]

    def before_flop(self, view: View) -> Action:
        spot, raiser = view.spot, view.now.aggressor
        if raiser is None:
            if view.holds(OPENS[min(view.seat_kind(spot.player) + (view.callers > 0), 3)]):
                size = self.opening_size + 1.5 * view.callers if view.effective_stack > 11 else view.stack + 1
                return BetSize(Unit.BIG_BLINDS, size).action(spot)
            return CALL if view.callers and view.to_call <= 0.5 and view.suited else check_or_fold(spot)
        if view.to_call > min(25, 0.3 * view.effective_stack):
            priced = (
                _preflop_equity(view.combo, self.shoving_range(view)) >= view.pot_odds + 0.03 * view.callers
            )
            return ALL_IN.action(spot) if priced else Action.fold()
        kind = view.seat_kind(raiser if view.raises == 1 else spot.player)
        if view.holds((THREE_BETS if view.raises == 1 else FOUR_BETS)[kind]):
            return view.bet((0.9 if view.in_position else 1.2) if view.raises == 1 else 0.6)
        if view.raises > 1 or view.current_bet > 5:
            calls = CALLS_OF_THREE_BETS[min(kind + 2 * (view.raises > 2), 3)]
            return CALL if view.holds(calls) or view.pot_odds < 0.22 else Action.fold()
        defence = OPENS[min(kind + (view.current_bet > 3.1), 2)] if view.position == "BB" else FLATS
        return CALL if view.holds(defence) else Action.fold()


class ChartRegular(_Stranger):
    """Small c-bets with its whole range, big later bets with its best hands and draws, minimum defence."""

    def standing(self, view: View) -> float:
        """The hand's place in its own range, once that has shed its worst hands at each earlier call."""
        kept, me = 1.0, view.spot.player
        for move, size in _with_sizes(view.spot.moves):
            if move.player == me and move.street and move.amount:
                kept *= 1 - size if move.kind is Kind.CALL else 0.75
        return 1 - (1 - view.share_beaten(_chart(view.preflop_range(me)))) / max(kept, 0.05)

    def unopened(self, view: View) -> Action:
        if view.street == 1 and view.preflop_raiser and view.opponents == 1:
            wet = view.flush_possible or view.straight_possible
            if not wet or view.outs or view.made >= MadeHand.TOP_PAIR_WEAK_KICKER:
                return view.bet(0.6 if wet else 0.33)
        if view.street == 1 and view.preflop_raises and not view.preflop_raiser and not view.in_position:
            return CALL
        standing = self.standing(view)
        if standing > 1 - 0.08 / view.opponents:
            return view.bet(1.25 if view.street > 1 else 0.75)
        if standing > 1 - 0.3 / view.opponents:
            return view.bet(0.66)
        if view.outs >= (4 if view.opponents == 1 else 8) and self.roll() < 0.7:
            return view.bet(1.25 if view.street == 2 and self.roll() < 0.25 else 0.66)
        bluffs = view.street == 3 and view.opponents == 1 and view.made == MadeHand.NO_PAIR
        return view.bet(1.25 if self.roll() < 0.4 else 0.66) if bluffs and self.roll() < 0.3 else CALL

    def facing_bet(self, view: View) -> Action:
        standing = self.standing(view)
        if standing > 1 - 0.07 / (view.raises * view.opponents):
            return view.bet(0.8)
        if view.outs >= 8 and view.raises == view.opponents == 1 and view.spr > 3 and self.roll() < 0.3:
            return view.bet(0.8)
        # Short of the minimum by what a bluff keeps when called, and shared with the other defenders.
        defence = (0.85 if view.players == 2 else 0.7) / (1 + view.bet_faced) / view.opponents**0.5
        return CALL if standing > 1 - defence or view.draw_chance() > view.pot_odds else Action.fold()


class Trapper(_Stranger):
    """Slow-plays and check-raises, floats to bluff later, and calls big bets only with bluff-catchers."""

    opening_size = 2.2

    def before_flop(self, view: View) -> Action:
        traps = view.raises in (1, 2) and view.holds("KK+") and not view.callers and view.spr > 3
        return CALL if traps and self.roll() < 0.5 else super().before_flop(view)

    def monster(self, view: View) -> bool:
        return bool(view.made >= MadeHand.OVERPAIR and view.strength > 0.93 + 0.012 * view.street)

    def unopened(self, view: View) -> Action:
        if self.monster(view):
            waits = (0, 0.7, 0.15, 0)[view.street] if view.in_position else (0, 0.9, 0.5, 0.15)[view.street]
            return CALL if self.roll() < waits else view.bet(0.7 + 0.2 * view.street * self.roll())
        if view.made >= MadeHand.MIDDLE_PAIR and view.strength > 0.71 + 0.05 * view.opponents:
            return CALL if view.street == 1 and self.roll() < 0.3 else view.bet(0.6)
        if view.opponents == 1 and view.made <= (MadeHand.NO_PAIR if view.street == 3 else MadeHand.ACE_HIGH):
            chance = (0, 0.5 * view.preflop_raiser, 0.35, 0.25)[view.street] + 0.25 * view.in_position
            if self.roll() < chance + 0.03 * view.outs:
                return view.bet((0, 0.45, 0.6, 0.85)[view.street])
        return CALL

    def facing_bet(self, view: View) -> Action:
        if self.monster(view):
            waits = view.street == 1 and view.in_position and view.board_suited < 2
            return CALL if waits or (view.raises > 1 and view.strength < 0.985) else view.bet(0.9)
        alone = view.raises == view.opponents == 1
        if alone and view.checked and view.outs >= 8 and view.spr > 2 and self.roll() < 0.4:
            return view.bet(0.9)
        if view.draw_chance() > view.pot_odds:
            return CALL
        if alone and view.bet_faced > 1:
            catches = view.made >= MadeHand.MIDDLE_PAIR and view.strength > 0.75 + 0.03 * min(
                view.bet_faced, 5
            )
            return CALL if catches and self.roll() < 0.4 + 4 * (view.strength - 0.75) else Action.fold()
        floats = alone and view.street == 1 and view.in_position and view.bet_faced <= 0.7 and view.draws
        needed = (
            0.24 + 0.09 * view.street + 0.75 * view.pot_odds + 0.16 * (not alone) + 0.04 * (view.players > 2)
        )
        return CALL if floats or view.strength > min(needed, 0.91) else Action.fold()


# How often each made hand is supposed to bet or to call, from no pair up; better hands always do.
_BETS = np.array([0.2, 0.16, 0.2, 0.28, 0.4, 0.45, 0.7, 0.8, 0.85, 0.85] + [0.9] * 11)
_CALLS = np.array([0.12, 0.35, 0.6, 0.75, 0.9, 0.9] + [1.0] * 15)


class EquityPlayer(_Stranger):
    """Guesses each range from the action, sets a rough equity against the price, and sizes by strength."""

    opening_size = 2.6

    def bluffing(self, name: str) -> float:
        """How often a player bets weak hands, as a multiple of the usual."""
        return 1.0

    def folding(self, name: str) -> float:
        """How often a player folds to a bet."""
        return 0.42

    def guess(self, view: View, player: int) -> Floats:
        spot = view.spot
        loose = self.bluffing(spot.names[player])
        weights = _chart(view.preflop_range(player)) + 0.04 * loose**2
        for move, size in _with_sizes(spot.moves):
            if move.player == player and move.street:
                board = _board(spot.board[: BOARD_SIZES[move.street]])
                drawing = board.draws & GOOD_DRAWS != 0
                bets = np.maximum(_BETS[board.made], 0.55 * drawing)
                if move.kind in AGGRESSIVE:
                    weights = weights * bets ** (
                        (0.4 + 0.7 * min(size, 1.5) + 0.6 * (move.kind is Kind.RAISE)) / loose
                    )
                elif move.kind is Kind.CALL:
                    weights = weights * np.maximum(_CALLS[board.made], drawing)
                else:
                    weights = weights * (1 - 0.7 * bets)
        return weights

    def rough_equity(self, view: View) -> float:
        """The chance of being ahead of all and staying there, or else of drawing out."""
        ahead = float(np.prod([view.share_beaten(self.guess(view, player)) for player in view.live]))
        to_come = 3 - view.street
        outs = view.outs + 2 * (view.made < MadeHand.STRAIGHT) + 2 * view.two_overcards
        return float(ahead * (1 - 0.06 * to_come) + (1 - ahead) * min(0.02 * outs * to_come, 0.55))

    def unopened(self, view: View) -> Action:
        equity = self.rough_equity(view)
        folds = float(np.prod([self.folding(view.spot.names[player]) for player in view.live]))
        if equity > 0.5 + 0.05 * view.street + 0.3 * (folds - 0.42) * (view.opponents == 1):
            return view.bet(0.3 + 1.6 * (equity - 0.5) + 0.2 * self.roll())
        urge = 2.5 * (folds - 0.33) + 0.04 * view.outs + 0.25 * (view.initiative and view.street == 1)
        return (
            view.bet(0.4 + 0.35 * self.roll())
            if equity < 0.5 - 0.1 * view.street and self.roll() < urge
            else CALL
        )

    def facing_bet(self, view: View) -> Action:
        equity = self.rough_equity(view)
        if equity > 0.7 + 0.05 * view.street + 0.03 * view.raises:
            return view.bet(equity)
        more_bets = view.street < 3 and view.to_call < view.effective_stack
        realised = (0.95 if view.in_position else 0.85) if more_bets else 1
        return CALL if equity * realised >= view.pot_odds else Action.fold()


class Adapter(EquityPlayer):
    """Counts each opponent's bets and folds, then calls down the aggressive and bluffs the timid."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._seen: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def observe(self, hand: Hand) -> None:
        for move in hand.moves:
            if move.kind in (*AGGRESSIVE, Kind.CHECK, Kind.CALL, Kind.FOLD):
                seen, bet = self._seen[hand.players[move.player].name], move.kind in AGGRESSIVE
                if not move.street:
                    seen.update(preflop=1, huge_raises=int(bet and move.total > 20 * hand.stakes.big_blind))
                else:
                    faced = move.kind not in (Kind.BET, Kind.CHECK)
                    seen.update(moves=1, bets=int(bet), faced=int(faced), folds=int(move.kind is Kind.FOLD))

    def bluffing(self, name: str) -> float:
        seen = self._seen[name]
        return float(min(max(((seen["bets"] + 6) / (seen["moves"] + 20) / 0.3) ** 1.5, 0.4), 6))

    def folding(self, name: str) -> float:
        seen = self._seen[name]
        return (seen["folds"] + 15 * super().folding(name)) / (seen["faced"] + 15)

    def shoving_range(self, view: View) -> str:
        seen = self._seen[view.villain]
        share = seen["huge_raises"] / (seen["preflop"] + 10)
        return f"{10 * round(10 * share)}%" if share > 0.15 else super().shoving_range(view)


class Chameleon:
    """Plays as `rock`, `maniac`, `station` and `tag` in turn, for 250 hands each; the seed picks the first."""

    STYLES = ("rock", "maniac", "station", "tag")
    SPELL = 250

    def __init__(self, seed: int = 0) -> None:
        self._players = [load_strategy(style, seed=seed) for style in self.STYLES]
        self._hands = self.SPELL * random.Random(seed).randrange(len(self.STYLES))

    def observe(self, hand: Hand) -> None:
        self._hands += 1

    def act(self, spot: Spot) -> Action:
        return self._players[self._hands // self.SPELL % len(self.STYLES)].act(spot)
