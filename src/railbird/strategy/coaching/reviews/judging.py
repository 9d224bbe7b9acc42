"""Pricing one player's decisions, a hand at a time."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from railbird.errors import InputError
from railbird.history.identity import digest
from railbird.strategy.coaching.advice import Advice
from railbird.strategy.coaching.advising import advice_of
from railbird.strategy.coaching.reviews import wording
from railbird.strategy.spots.decisions import decisions_in
from railbird.table.record import Hand
from railbird.table.spot import Action, Spot, verb_and_total

if TYPE_CHECKING:
    from railbird.strategy.advisor.player import Advisor

_SCREENING_REPEATS, _PRICING_REPEATS = 8, 48
_LEAST_STD_ERRORS = 3
_LEAST_COST_BB = 0.05
_SAME_SIZE = 1.25


class SpotType(NamedTuple):
    """What decisions are grouped by."""

    street: str
    position: str
    situation: str

    @classmethod
    def of(cls, spot: Spot) -> "SpotType":
        return cls(str(spot.street), wording.position(spot), wording.situation(spot))


class Mistake(NamedTuple):
    """`done` and `advised` are each a verb and the street's total after it, in the spot's units."""

    site: str
    hand: str
    spot: Spot
    done: tuple[str, int]
    advised: tuple[str, int]
    cost_bb: float
    std_error_bb: float
    reasons: tuple[str, ...]

    @property
    def fault(self) -> str:
        return wording.fault(self.done, self.advised)

    def to_dict(self) -> dict[str, Any]:
        spot, blind = self.spot, self.spot.big_blind
        return {
            "site": self.site,
            "id": self.hand,
            "hole": [*map(str, spot.hole)],
            "board": [*map(str, spot.board)],
            "seat": spot.position,
            **SpotType.of(spot)._asdict(),
            "action_so_far": list(wording.action_so_far(spot)),
            **{f"{key}_bb": getattr(spot, key) / blind for key in ("pot", "to_call", "stack")},
            "done": {"action": self.done[0], "amount_bb": self.done[1] / blind},
            "advised": {"action": self.advised[0], "amount_bb": self.advised[1] / blind},
            "mistake": self.fault,
            "cost_bb": self.cost_bb,
            "std_error_bb": self.std_error_bb,
            "reasons": list(self.reasons),
        }


class Loss(NamedTuple):
    cost_bb: float
    std_error_bb: float
    reasons: tuple[str, ...]

    @property
    def is_mistake(self) -> bool:
        """Too large to be noise."""
        return self.cost_bb >= max(_LEAST_STD_ERRORS * self.std_error_bb, _LEAST_COST_BB)


class HandReview(NamedTuple):
    """`spot_types` has an entry for every decision, good or bad."""

    spot_types: tuple[SpotType, ...]
    mistakes: tuple[Mistake, ...]


class Unreplayed(NamedTuple):
    site: str
    id: str
    reason: str


def new_advisor(seed: int) -> "Advisor":
    from railbird.strategy.advisor.player import Advisor

    return Advisor(seed=seed)


class Reviewer:
    """Keeps an advisor for each site, because a name means one player only within a site."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._advisors: dict[str, Advisor] = {}

    def observe(self, hand: Hand, player: int) -> None:
        """To be called after `review`, which must not know how the hand ended."""
        self._advisor(hand.site).observe(hand.seen_by(player))

    def review(self, hand: Hand, player: int) -> HandReview | Unreplayed:
        try:
            decisions = list(decisions_in(hand, player))
        except InputError as error:
            return Unreplayed(hand.site, hand.id, str(error))
        found = (self._mistake(hand.site, hand.id, spot, action) for spot, action in decisions)
        return HandReview(tuple(SpotType.of(spot) for spot, _ in decisions), tuple(filter(None, found)))

    def _mistake(self, site: str, hand_id: str, spot: Spot, action: Action) -> Mistake | None:
        def advice(repeats: int) -> Advice:
            seed = digest(self._seed, site, hand_id, len(spot.moves), repeats)
            return advice_of(self._advisor(site), spot, also=action, repeats=repeats, seed=seed)

        screening = advice(_SCREENING_REPEATS)
        loss = loss_of(action, screening, advice)
        if loss is None or not loss.is_mistake:
            return None
        done, advised = verb_and_total(spot, action), (screening.verb, screening.amount)
        return Mistake(site, hand_id, spot, done, advised, loss.cost_bb, loss.std_error_bb, loss.reasons)

    def _advisor(self, site: str) -> "Advisor":
        if site not in self._advisors:
            self._advisors[site] = new_advisor(self._seed)
        return self._advisors[site]


def loss_of(action: Action, screening: Advice, price: Callable[[int], Advice]) -> Loss | None:
    """What `action` gives up against the choice of `screening`, which priced it; None if it is as good.

    `price(repeats)` prices both afresh.
    """
    done, advised = verb_and_total(screening.spot, action), (screening.verb, screening.amount)
    if _alike(done, advised) or _gap(screening, done, advised)[0] <= 0:
        return None
    # The best of several noisy values is too high, so the choice is priced on samples that did not pick it.
    pricing = price(_PRICING_REPEATS)
    reasons = (pricing if pricing.action == screening.action else screening).reasons
    return Loss(*_gap(pricing, done, advised), reasons)


def _alike(done: tuple[str, int], advised: tuple[str, int]) -> bool:
    small, large = sorted((done[1], advised[1]))
    return done[0] == advised[0] and large <= _SAME_SIZE * small


def _gap(advice: Advice, done: tuple[str, int], advised: tuple[str, int]) -> tuple[float, float]:
    """What `advised` gains over `done`, and the standard error of that, in big blinds."""
    priced = {("fold", 0): (0.0, 0.0)} | {(o.action, o.amount): (o.ev, o.std_error) for o in advice.options}
    (ours, our_error), (theirs, their_error) = priced[advised], priced[done]
    blind = advice.spot.big_blind
    return (ours - theirs) / blind, math.hypot(our_error, their_error) / blind
