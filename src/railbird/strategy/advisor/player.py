"""The `railbird` strategy."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from railbird.cards.combos import Floats
from railbird.cards.range import RangeLike
from railbird.showdown.kernels.shuffle import new_state
from railbird.strategy.advisor.assumed import AssumedRange, live, ranges_assumed, ranges_given
from railbird.strategy.equilibrium.short_stacks import PushFoldDecision, push_fold_decision
from railbird.strategy.opponents.model import FORGETTING
from railbird.strategy.opponents.roster import Opponents
from railbird.strategy.search.edge import update_edge
from railbird.strategy.search.kernels.expectimax import EV, MARGIN
from railbird.strategy.search.pricing import Pricer
from railbird.strategy.search.searching import LATER_SIZE
from railbird.strategy.search.sizes import raise_totals
from railbird.table.moves import Kind
from railbird.table.record import Hand
from railbird.table.spot import Action, Spot

if TYPE_CHECKING:
    from railbird.tracker.tracker import Tracker

_KNOWN_WHEN_SHORT = 150
"""Short-stacked hands after which an opponent's own model replaces the equilibrium."""


class Analysis(NamedTuple):
    """What repeated searches of one spot found."""

    action: Action
    estimates: dict[Action, Floats]
    """For each option, a row for each search, in the columns of the search kernel."""
    equities: Floats
    ranges: tuple[AssumedRange, ...]
    closes_street: bool
    push_fold: PushFoldDecision | None
    """Set if the push/fold equilibrium decided."""


class Advisor:
    """Reads its opponents, and prices every action."""

    IS_ADVISOR = True
    PARAMETERS: ClassVar[dict[str, tuple[float, float, float]]] = {
        "learning": (1, 0, 2),
        "forgetting": (1, 0, 10),
        "preflop_caution": (0.06, 0, 0.5),
        "preflop_stranger_caution": (0.3, 0, 0.8),
        "postflop_caution": (0.05, 0, 0.5),
        "postflop_stranger_caution": (0.35, 0, 0.8),
        "sure_value": (0.65, 0.4, 1),
        "limp_caution": (0.6, 0, 1),
        "size_caution": (0.3, 0, 1),
        "later_size": (LATER_SIZE, 0.3, 1.5),
        "edge_trust": (0.8, 0, 2),
        "flop_edge": (-0.135, -0.4, 0.4),
        "suited": (0.09, -0.1, 0.3),
        "connected": (0.08, -0.1, 0.3),
        "paired": (0.1, -0.1, 0.4),
        "kicker": (0.1, -0.2, 0.4),
        "position": (0.14, 0, 0.5),
        "advantage": (0.4, 0, 2),
        "dominance": (4, 0, 15),
        "crowd": (0, -0.2, 0.2),
        "initiative": (0.04, -0.2, 0.2),
    }

    def __init__(self, seed: int = 0, parameters: Mapping[str, float] | None = None) -> None:
        self._parameters = {name: value for name, (value, _, _) in self.PARAMETERS.items()}
        self._parameters.update(parameters or {})
        self.opponents = Opponents(self._parameters["learning"], self._parameters["forgetting"] * FORGETTING)
        self._seed = abs(seed)
        self._random = new_state(self._seed, 0)

    def observe(self, hand: Hand) -> None:
        for opponent in self.opponents.observe(hand):
            update_edge(opponent)

    def study(self, tracker: "Tracker", names: Iterable[str]) -> None:
        """Learn from the latest hands of those among `names` whom the tracker knows."""
        from railbird.strategy.opponents.tracked import latest_hands
        from railbird.tracker.reports.selection import UnknownPlayerError

        for name in names:
            with suppress(UnknownPlayerError):
                self.opponents.study(name, latest_hands(tracker, name))
                update_edge(self.opponents[name])

    def act(self, spot: Spot) -> Action:
        if push_fold := self._push_fold(spot):
            return push_fold.action
        actions = [Action.call(), *map(Action.raise_to, raise_totals(spot))]
        pricer = Pricer(spot, self.opponents, self._parameters, {})
        return _best(spot, actions, pricer.price(actions, self._random).estimates[:, EV])

    def analyse(
        self,
        spot: Spot,
        ranges: Mapping[str, RangeLike] | None,
        also: Action | None,
        repeats: int,
        seed: int | None,
    ) -> Analysis:
        """The mean of `repeats` searches, where `act` makes one. `also` is one more action to price."""
        given = ranges_given(spot, ranges or {})
        push_fold = None if given else self._push_fold(spot)
        totals, assumed = set(), given
        if not push_fold:
            totals.update(raise_totals(spot))
        elif push_fold.pushing:
            totals.add(spot.max_raise_to)
        else:
            assumed = {push_fold.rival: live(spot, push_fold.solved.push)}
        if also is not None and also.kind is Kind.RAISE:
            totals.add(also.amount)
        actions = [Action.call(), *map(Action.raise_to, sorted(totals))]
        pricer = Pricer(spot, self.opponents, self._parameters, assumed)
        random = new_state(self._seed if seed is None else abs(seed), 1)
        searches = [pricer.price(actions, random) for _ in range(max(repeats, 2))]
        estimates, equities = (np.array(column) for column in zip(*searches, strict=True))
        if push_fold:
            estimates[:, actions.index(push_fold.all_in), [EV, MARGIN]] = push_fold.gain, 0
        action = push_fold.action if push_fold else _best(spot, actions, estimates[:, :, EV].mean(axis=0))
        by_action = dict(zip(actions, estimates.swapaxes(0, 1), strict=True))
        if spot.to_call or also == Action.fold():
            by_action = {Action.fold(): np.zeros_like(estimates[:, 0]), **by_action}
        if push_fold and push_fold.pushing and also != Action.call():
            del by_action[Action.call()]
        held = ranges_assumed(pricer.subgame, self.opponents, given)
        return Analysis(action, by_action, equities, held, pricer.closes_street, push_fold)

    def _push_fold(self, spot: Spot) -> PushFoldDecision | None:
        decision = push_fold_decision(spot)
        if decision and self.opponents[spot.names[decision.rival]].short_hands >= _KNOWN_WHEN_SHORT:
            return None
        return decision


def _best(spot: Spot, actions: list[Action], values: Floats) -> Action:
    best = int(values.argmax())
    return Action.fold() if spot.to_call and values[best] < 0 else actions[best]
