import random

import chances

from railbird import Action


class Loose:
    PARAMETERS = {"nerve": (0.5, 0, 1)}  # noqa: RUF012

    def __init__(self, seed, parameters):
        self.dice, self.nerve = random.Random(seed), parameters["nerve"]

    def act(self, spot):
        return Action.call() if self.dice.random() < chances.CALL * self.nerve else Action.fold()
