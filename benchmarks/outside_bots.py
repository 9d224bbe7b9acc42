"""Other people's bots as strategies. They only decide: our table deals and referees.

pip install PyPokerEngine rlcard
railbird match classic benchmarks/outside_bots.py:HonestPlayer --hands 1000
"""

import random
from collections.abc import Iterable

from railbird.cards.card import Card
from railbird.table.sizes import raise_about
from railbird.table.spot import Action, Spot, check_or_fold


def _suit_first(cards: Iterable[Card]) -> list[str]:
    """Both libraries write Ah as HA."""
    return [str(card)[::-1].upper() for card in cards]


class HonestPlayer:
    """PyPokerEngine's HonestPlayer: calls if it wins its share of 1,000 deals, and never raises."""

    def __init__(self, seed: int = 0) -> None:
        from examples.players import honest_player  # PyPokerEngine installs it under this name

        self._bot, self._seeds = honest_player.HonestPlayer(), random.Random(seed)

    def act(self, spot: Spot) -> Action:
        raises = {"min": spot.min_raise_to or -1, "max": spot.max_raise_to or -1}
        valid = [
            {"action": "fold", "amount": 0},
            {"action": "call", "amount": spot.bets[spot.player] + spot.to_call},
            {"action": "raise", "amount": raises},
        ]
        self._bot.receive_game_start_message({"player_num": len(spot.names)})
        # It samples from the global generator, which is lent to it and then put back.
        state = random.getstate()
        random.seed(self._seeds.getrandbits(64))
        try:
            word, _ = self._bot.declare_action(
                valid, _suit_first(spot.hole), {"community_card": _suit_first(spot.board)}
            )
        finally:
            random.setstate(state)
        return Action.call() if word == "call" else check_or_fold(spot)


class RLCardRules:
    """RLCard's limit-holdem-rule-v1, which looks only at its cards. Outside limit it raises by the pot."""

    def __init__(self, seed: int = 0) -> None:
        """The rules use no chance, so `seed` changes nothing."""
        import rlcard.models

        self._bot = rlcard.models.load("limit-holdem-rule-v1").agents[0]

    def act(self, spot: Spot) -> Action:
        legal = ["call" if spot.to_call else "check", "fold", *["raise"] * spot.can_raise]
        cards = {"hand": _suit_first(spot.hole), "public_cards": _suit_first(spot.board)}
        word = self._bot.step({"raw_legal_actions": legal, "raw_obs": cards})
        if word == "raise":
            return raise_about(spot, spot.bets[spot.player] + 2 * spot.to_call + spot.pot)
        return Action.call() if word == "call" else check_or_fold(spot)
