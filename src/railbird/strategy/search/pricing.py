"""The value of each action in a spot, against what is believed of the opponents."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from railbird.cards.combos import COMBO_CLASS, Floats, combo_index
from railbird.strategy.opponents import hands
from railbird.strategy.opponents.roster import Opponents
from railbird.strategy.opponents.states import betting_of_spot
from railbird.strategy.search.kernels.payoffs import FLOP_TERMS
from railbird.strategy.search.kernels.search import EQUITY_CALLED, EV, MARGIN
from railbird.strategy.search.searching import Position, Searched, search_once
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
        self._parameters, betting = parameters, betting_of_spot(spot)
        ranges = [
            given[seat] if seat in given else player.range_after(betting, seat, spot.board, spot.hole)
            for seat, player in zip(seats, self._players, strict=True)
        ]
        self.position = Position(spot, betting.state_on(spot.street), seats, np.array(ranges))
        self._strangeness = 1 - sum(player.oddness for player in self._players) / len(seats)
        phase = "postflop" if spot.street else "preflop"
        self._caution = (
            parameters[f"{phase}_caution"] + parameters[f"{phase}_stranger_caution"] * self._strangeness
        )

    @property
    def closes_street(self) -> bool:
        """Nobody acts on this street after a call."""
        return bool(self.position.state["waiting"][0] == 1 << self.position.spot.player)

    def price(self, actions: Sequence[Action], random: NDArray[np.uint64]) -> Searched:
        """One search for a call and some raises, on deals drawn from the generators `random`."""
        spot, players, worth = self.position.spot, self._players, self._parameters
        phase, own = min(spot.street, 1), spot.bets[spot.player]
        costs = np.array([max(total - own, spot.to_call) for _, total in actions])
        searched = search_once(
            self.position,
            costs / spot.big_blind,
            np.array([player.habits[phase] for player in players]),
            np.array([player.sizes[phase] for player in players]),
            random,
            self._flop_terms(),
            np.array([player.edge * worth["edge_trust"] for player in players]),
            worth["later_size"],
            self._caution,
        )
        searched.findings[:, MARGIN] = self._margins(searched.findings.tolist(), (own + costs).tolist())
        searched.findings[:, EV] -= searched.findings[:, MARGIN]
        return searched

    def _margins(self, findings: list[list[float]], totals: list[int]) -> list[float]:
        """Best play against a model leans on its errors: the more so with a weak hand, and against strangers."""
        spot, worth, state = self.position.spot, self._parameters, self.position.state[0]
        most, usual = min(most_matched(spot), spot.all_in_total), usual_total(spot)
        limps = (
            0 < spot.to_call < spot.stack and spot.opponents > 1 and not (state["raises"] or state["callers"])
        )
        margins = []
        for found, total in zip(findings, totals, strict=True):
            weakness = min(max((worth["sure_value"] - found[EQUITY_CALLED]) / 0.3, 0), 1)
            margin = self._caution * weakness * max(min(total, most) - totals[0], 0) / spot.big_blind
            # The model's players read nothing into an open limp or an unusual size. Real ones may.
            if spot.street:
                tell = 0.0
            elif total == totals[0]:
                tell = worth["limp_caution"] * limps
            else:
                tell = worth["size_caution"] * self._strangeness * (total != usual and total < most)
            margin += tell * (_TELL + max(found[EV] - margin, 0))
            # However wrong the model is, giving up afterwards loses no more than was put in.
            risk = (min(total, max(most, totals[0])) - spot.bets[spot.player]) / spot.big_blind
            margins.append(min(margin, max(found[EV] + risk, 0)))
        return margins

    def _flop_terms(self) -> Floats:
        worth, hand_class = self._parameters, COMBO_CLASS[combo_index(*self.position.spot.hole)]
        playability = (
            worth["flop_edge"]
            + worth["suited"] * hands.SUITED[hand_class]
            + worth["connected"] * hands.CONNECTED[hand_class]
            + worth["paired"] * hands.PAIRED[hand_class]
            + worth["kicker"] * hands.LOW_CARD[hand_class]
        )
        return np.array([playability, *(worth[term] for term in FLOP_TERMS[1:])])
