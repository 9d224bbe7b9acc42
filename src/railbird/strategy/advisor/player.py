"""The `railbird` strategy."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from railbird.cards.combos import Floats
from railbird.cards.range import RangeLike
from railbird.showdown.kernels.shuffle import new_state
from railbird.strategy.advisor.assumed import AssumedRange, live, ranges_assumed, ranges_given
from railbird.strategy.equilibrium.short_stacks import Jam, jam_in
from railbird.strategy.opponents.model import DRIFT
from railbird.strategy.opponents.roster import Opponents
from railbird.strategy.search.edge import update_edge
from railbird.strategy.search.kernels.search import EV, MARGIN
from railbird.strategy.search.pricing import Pricer
from railbird.strategy.search.searching import LATER_SIZE
from railbird.strategy.search.sizes import raise_totals
from railbird.table.moves import Kind
from railbird.table.record import Hand
from railbird.table.spot import Action, Spot

if TYPE_CHECKING:
    from railbird.tracker.tracker import Tracker

_KNOWN_WHEN_SHORT = 150
"""Short-stacked hands after which an opponent's own habits replace the equilibrium."""


class Analysis(NamedTuple):
    """What repeated searches of one spot found."""

    action: Action
    findings: dict[Action, Floats]
    """For each option, a row for each search, in the columns of the search kernel."""
    equities: Floats
    ranges: tuple[AssumedRange, ...]
    closes_street: bool
    jam: Jam | None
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
        self.opponents = Opponents(self._parameters["learning"], self._parameters["forgetting"] * DRIFT)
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
        if jam := self._jam(spot):
            return jam.action
        actions = [Action.call(), *map(Action.raise_to, raise_totals(spot))]
        pricer = Pricer(spot, self.opponents, self._parameters, {})
        return _best(spot, actions, pricer.price(actions, self._random).findings[:, EV])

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
        jam = None if given else self._jam(spot)
        totals = {spot.max_raise_to} if jam and jam.pushing else set() if jam else {*raise_totals(spot)}
        if also is not None and also.kind is Kind.RAISE:
            totals.add(also.amount)
        actions = [Action.call(), *map(Action.raise_to, sorted(totals))]
        assumed = {jam.rival: live(spot, jam.solved.push)} if jam and not jam.pushing else given
        pricer = Pricer(spot, self.opponents, self._parameters, assumed)
        random = new_state(self._seed if seed is None else abs(seed), 1)
        searches = [pricer.price(actions, random) for _ in range(max(repeats, 2))]
        findings, equities = (np.array(column) for column in zip(*searches, strict=True))
        if jam:
            findings[:, actions.index(jam.all_in), [EV, MARGIN]] = jam.gain, 0
        action = jam.action if jam else _best(spot, actions, findings[:, :, EV].mean(axis=0))
        found = dict(zip(actions, findings.swapaxes(0, 1), strict=True))
        if spot.to_call or also == Action.fold():
            found = {Action.fold(): np.zeros_like(findings[:, 0]), **found}
        if jam and jam.pushing and also != Action.call():
            del found[Action.call()]
        held = ranges_assumed(pricer.position, self.opponents, given)
        return Analysis(action, found, equities, held, pricer.closes_street, jam)

    def _jam(self, spot: Spot) -> Jam | None:
        jam = jam_in(spot)
        return jam if jam and self.opponents[spot.names[jam.rival]].short_hands < _KNOWN_WHEN_SHORT else None


def _best(spot: Spot, actions: list[Action], values: Floats) -> Action:
    best = int(values.argmax())
    return Action.fold() if spot.to_call and values[best] < 0 else actions[best]
