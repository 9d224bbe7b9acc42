"""For someone who is learning a strategy: what each one costs, and the count for a hand."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from railbird.cards.card import CardsLike, mask_of
from railbird.cards.combos import Ints
from railbird.casino.analysis import strategies
from railbird.casino.analysis.advice import Advice, advise
from railbird.casino.analysis.games import Game, tally
from railbird.casino.analysis.payoffs import Stakes
from railbird.casino.analysis.shapes import Shapes
from railbird.casino.analysis.solver import Spots, solve
from railbird.casino.analysis.strategies import ITEMS, POINTS_TO_CALL, STRATEGIES, chooser
from railbird.casino.rules import STANDARD, Rules
from railbird.progress import Progress, ignore
from railbird.showdown.strength import strength_of
from railbird.workers import thread_count


@dataclass(frozen=True)
class StrategyCosts:
    games: dict[str, Game]
    """By strategy, with no side bet."""

    def cost(self, strategy: str) -> Fraction:
        """The Antes a round that a strategy gives up against best play."""
        return self.games[strategy].exact_house_edge - self.games["best"].exact_house_edge

    def to_dict(self) -> dict[str, Any]:
        """What `railbird casino strategy --json` prints."""
        return {
            "steps": [strategies.ALWAYS, strategies.SIDE_BETS, strategies.POINTS],
            "items": [{"points": item.points, "text": item.text} for item in ITEMS],
            "points_to_call": POINTS_TO_CALL,
            "cost": float(self.cost("points")),
            "strategies": [
                {
                    "strategy": name,
                    "house_edge": game.house_edge,
                    "call_rate": game.call_rate,
                    "cost": float(self.cost(name)),
                    "exact_cost": str(self.cost(name)),
                }
                for name, game in self.games.items()
            ],
        }


def strategy_costs(
    rules: Rules = STANDARD, *, threads: int | None = None, progress: Progress = ignore
) -> StrategyCosts:
    """Play every strategy in every spot."""
    stakes = Stakes(1)
    choosers = [chooser(name, rules, stakes) for name in STRATEGIES]

    def tallies(spots: Spots) -> Ints:
        return np.array([tally(spots, choose(spots)) for choose in choosers])

    totals = np.sum(list(solve(rules.qualifying_strength, tallies, thread_count(threads), progress)), 0)
    return StrategyCosts(
        {name: Game.of(name, rules, stakes, deals) for name, deals in zip(STRATEGIES, totals, strict=True)}
    )


@dataclass(frozen=True)
class Count:
    """The points strategy at work on one hand, beside the best choice."""

    action: Literal["call", "fold"]
    items: dict[str, int]
    """The lines that score. Empty for a hand that is always called."""
    best: Advice

    @property
    def points(self) -> int | None:
        return sum(self.items.values()) if self.items else None

    @property
    def cost(self) -> float:
        return 0.0 if self.action == self.best.action else abs(self.best.call_ev - self.best.fold_ev)

    def to_dict(self) -> dict[str, Any]:
        return {
            "action": self.action,
            "points": self.points,
            "points_to_call": POINTS_TO_CALL,
            "items": [{"points": points, "text": text} for text, points in self.items.items()],
            "best_action": self.best.action,
            "cost": self.cost,
        }


def count_points(hole: CardsLike, flop: CardsLike, rules: Rules = STANDARD) -> Count:
    best = advise(hole, flop, rules=rules)
    ours, theirs = mask_of(best.hole), mask_of(best.flop)
    shapes = Shapes(np.array([ours]), np.array([theirs]), np.array([strength_of(ours | theirs)]))
    scored = zip(ITEMS, strategies.item_points(shapes)[:, 0].tolist(), strict=True)
    items = {} if strategies.always_calls(shapes)[0] else {item.text: each for item, each in scored if each}
    return Count("call" if strategies.calls_by_points(shapes)[0] else "fold", items, best)
