"""The EV of each action in a spot, against what is believed of the opponents, less a margin for model error.

A best response leans on its model's errors, and more so with a weak hand or against a stranger. So:

    weakness = (sure_value - the equity when called) / 0.3, kept between 0 and 1
    margin   = caution * weakness * (what the action risks beyond a call)

Before the flop, an open limp or an unusual size also gives up a share of the EV that is left. No margin takes an
EV below the loss of what the action puts in. These rules are heuristics, which the advisor's parameters adjust.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from railbird.cards.combos import COMBO_CLASS, Floats, combo_index
from railbird.strategy.opponents import hands
from railbird.strategy.opponents.kernels.state import POSTFLOP
from railbird.strategy.opponents.roster import Opponents
from railbird.strategy.opponents.states import history_of_spot
from railbird.strategy.search.kernels.expectimax import EQUITY_CALLED, EV, MARGIN
from railbird.strategy.search.kernels.payoffs import FLOP_TERMS, PLAYABILITY
from railbird.strategy.search.searching import SearchResult, Subgame, search_once
from railbird.strategy.search.sizes import most_matched, usual_total
from railbird.table.spot import Action, Spot

_TELL = 0.2  # big blinds


class Pricer:
    """One spot, with a range for each opponent who is still in. `given` replaces some, by seat."""

    def __init__(
        self, spot: Spot, opponents: Opponents, parameters: Mapping[str, float], given: Mapping[int, Floats]
    ) -> None:
        seats = spot.rivals
        self._players = [opponents[spot.names[seat]] for seat in seats]
        self._parameters, history = parameters, history_of_spot(spot)
        ranges = [
            given[seat] if seat in given else player.range_after(history, seat, spot.board, spot.hole)
            for seat, player in zip(seats, self._players, strict=True)
        ]
        self.subgame = Subgame(spot, history.state_on(spot.street), seats, np.array(ranges))
        self._closeness_to_prior = 1 - sum(player.divergence for player in self._players) / len(seats)
        phase = "postflop" if spot.street else "preflop"
        self._caution = (
            parameters[f"{phase}_caution"]
            + parameters[f"{phase}_stranger_caution"] * self._closeness_to_prior
        )

    @property
    def closes_street(self) -> bool:
        """Nobody acts on this street after a call."""
        return bool(self.subgame.state["waiting"][0] == 1 << self.subgame.spot.player)

    def price(self, actions: Sequence[Action], random: NDArray[np.uint64]) -> SearchResult:
        """One search for a call and some raises, on deals drawn from the generators `random`."""
        spot, players, parameters = self.subgame.spot, self._players, self._parameters
        phase, own = min(spot.street, POSTFLOP), spot.bets[spot.player]
        costs = np.array([max(total - own, spot.to_call) for _, total in actions])
        result = search_once(
            self.subgame,
            costs / spot.big_blind,
            np.array([player.weights[phase] for player in players]),
            np.array([player.sizes[phase] for player in players]),
            random,
            self._flop_weights(),
            np.array([player.edge * parameters["edge_trust"] for player in players]),
            parameters["later_size"],
            self._caution,
        )
        result.estimates[:, MARGIN] = self._margins(result.estimates.tolist(), (own + costs).tolist())
        result.estimates[:, EV] -= result.estimates[:, MARGIN]
        return result

    def _margins(self, estimates: list[list[float]], totals: list[int]) -> list[float]:
        spot, parameters, state = self.subgame.spot, self._parameters, self.subgame.state[0]
        most, usual = min(most_matched(spot), spot.all_in_total), usual_total(spot)
        limps = (
            0 < spot.to_call < spot.stack and spot.opponents > 1 and not (state["raises"] or state["callers"])
        )
        margins, called = [], spot.call_total
        for estimate, total in zip(estimates, totals, strict=True):
            weakness = min(max((parameters["sure_value"] - estimate[EQUITY_CALLED]) / 0.3, 0), 1)
            margin = self._caution * weakness * max(min(total, most) - called, 0) / spot.big_blind
            # The model's players read nothing into an open limp or an unusual size. Real ones may.
            if spot.street:
                tell = 0.0
            elif total == called:
                tell = parameters["limp_caution"] * limps
            else:
                tell = (
                    parameters["size_caution"] * self._closeness_to_prior * (total != usual and total < most)
                )
            margin += tell * (_TELL + max(estimate[EV] - margin, 0))
            # However wrong the model is, giving up afterwards loses no more than was put in.
            risk = (min(total, max(most, called)) - spot.bets[spot.player]) / spot.big_blind
            margins.append(min(margin, max(estimate[EV] + risk, 0)))
        return margins

    def _flop_weights(self) -> Floats:
        parameters, hand_class = self._parameters, COMBO_CLASS[combo_index(*self.subgame.spot.hole)]
        playability = (
            parameters["flop_edge"]
            + parameters["suited"] * hands.SUITED[hand_class]
            + parameters["connected"] * hands.CONNECTED[hand_class]
            + parameters["paired"] * hands.PAIRED[hand_class]
            + parameters["kicker"] * hands.LOW_CARD[hand_class]
        )
        return np.array([playability, *(parameters[term] for term in FLOP_TERMS[PLAYABILITY + 1 :])])
