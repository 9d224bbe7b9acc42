"""The house edge of every bet, from one solve of the whole game."""

import math
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from railbird.cards.combos import Ints
from railbird.casino.analysis.games import Game, call_gains, least_gains, tally
from railbird.casino.analysis.payoffs import Stakes
from railbird.casino.analysis.solver import SIDE_LINES, Spots, solve
from railbird.casino.rules import STANDARD, Rules
from railbird.casino.settlement import unit_returns
from railbird.errors import InputError
from railbird.progress import Progress, ignore
from railbird.workers import thread_count

_SIDE_BETS = ("aa", "razz")
_WITH_AA_AND_RAZZ = ((False, False), (True, False), (False, True), (True, True))
_FIVE_CARD_SETS = math.comb(52, 5)


@dataclass(frozen=True)
class SideBet:
    """A side bet by itself. Amounts are for each chip on it."""

    stake: float
    """In Antes."""
    exact_house_edge: Fraction
    """If it is paid whatever the player decides."""
    added_loss: float
    """What it adds to the loss under best play, which is more if a fold forfeits it."""
    std_dev: float
    hit_rate: float
    hits: dict[str, int] = field(repr=False)
    """The five-card sets, out of 2,598,960, that make each line."""

    @property
    def house_edge(self) -> float:
        return float(self.exact_house_edge)

    def to_dict(self) -> dict[str, Any]:
        return {"house_edge": self.house_edge} | vars(self) | {"exact_house_edge": str(self.exact_house_edge)}


@dataclass(frozen=True)
class Edge:
    """Best play and then Call Blind, each with no side bet, AA, Razz and both; and the side bets alone."""

    rules: Rules = field(repr=False)
    games: tuple[Game, ...] = field(repr=False)
    aa: SideBet
    razz: SideBet

    def game(self, *, aa: bool = False, razz: bool = False, blind: bool = False) -> Game:
        return self.games[len(_WITH_AA_AND_RAZZ) * blind + _WITH_AA_AND_RAZZ.index((aa, razz))]

    def to_dict(self) -> dict[str, Any]:
        """The keys of the plain game under best play, then `games`, `side_bets` and `rules`."""
        return self.game().to_dict() | {
            "games": [game.to_dict() for game in self.games],
            "side_bets": {"aa": self.aa.to_dict(), "razz": self.razz.to_dict()},
            "rules": self.rules.to_dict(),
        }


def edge(
    rules: Rules = STANDARD,
    *,
    aa: float | Fraction = 1,
    razz: float | Fraction = 1,
    threads: int | None = None,
    progress: Progress = ignore,
) -> Edge:
    """Solve the game exactly. `aa` and `razz` are the side stakes, in Antes, of the games that have them."""
    stakes = Stakes.of_shares(aa, razz)
    if not (stakes.aa and stakes.razz):
        raise InputError(
            f"{'razz' if stakes.aa else 'aa'}: the stake to price is at least a millionth of an Ante"
        )
    mixes = [Stakes(stakes.ante, stakes.aa * one, stakes.razz * other) for one, other in _WITH_AA_AND_RAZZ]
    thresholds = [least_gains(rules, mix) for mix in mixes]

    def tallies(spots: Spots) -> Ints:
        gains = call_gains(spots, rules)
        choices = [gains >= least[spots.side] for least in thresholds]
        return np.array([tally(spots, calls) for calls in (*choices, np.ones(len(gains), np.bool_))])

    *best, blind = np.sum(list(solve(rules.qualifying_strength, tallies, thread_count(threads), progress)), 0)
    games = [Game.of("best", rules, mix, deals) for mix, deals in zip(mixes, best, strict=True)]
    games += [Game.of("blind", rules, mix, blind) for mix in mixes]
    sides = []
    for name, game in zip(_SIDE_BETS, games[1:3], strict=True):
        stake = Fraction(getattr(stakes, name), stakes.ante)
        sides.append(_side_bet(name, rules, stake, game.exact_house_edge - games[0].exact_house_edge, blind))
    return Edge(rules, tuple(games), *sides)


def _side_bet(name: str, rules: Rules, stake: Fraction, added_loss: Fraction, deals: Ints) -> SideBet:
    deals_per_set = int(deals.sum()) // _FIVE_CARD_SETS
    hits: Counter[str | None] = Counter()
    nets: Counter[int] = Counter()
    for lines, count in zip(SIDE_LINES, (deals.sum(axis=1) // deals_per_set).tolist(), strict=True):
        hits[lines[_SIDE_BETS.index(name)]] += count
        nets[getattr(unit_returns(rules, "loss", None, *lines), name) - 1] += count
    mean, square = (
        Fraction(sum(net**power * count for net, count in nets.items()), _FIVE_CARD_SETS) for power in (1, 2)
    )
    return SideBet(
        float(stake),
        -mean,
        float(added_loss / stake),
        math.sqrt(square - mean**2),
        sum(count for net, count in nets.items() if net > 0) / _FIVE_CARD_SETS,
        {line: hits[line] for line in getattr(rules, name)._fields},
    )
