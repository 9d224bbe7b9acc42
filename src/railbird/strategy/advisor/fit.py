"""Rewrites prior.tsv from hands in which everybody's cards are known.

python -m railbird.strategy.advisor.fit HISTORY...
"""

import random
import sys
from collections.abc import Iterable

import numpy as np

from railbird.cards.combos import Floats
from railbird.history.stream import read_hands
from railbird.strategy.opponents.model import Opponent
from railbird.strategy.opponents.prior import HABIT_NAMES, PHASES, PRIOR_FILE
from railbird.strategy.opponents.states import betting_of_hand
from railbird.table.record import Hand

# fmt: off
_FIRST_GUESS = (
    {
        "value.unopened": 1.35, "value.option": 1.7, "value.facing_raise": 2.7, "value.facing_3bet": 3.3,
        "value.facing_4bet": 3.8, "value.unopened_behind": 0.55, "value.limpers": 0.3, "value.price": 0.25,
        "value.heads_up": -0.4, "value.heads_up_unopened": -0.25, "value.short": -0.2,
        "bluff.always": -3.5, "bluff.heads_up": 0.5, "bluff.committing": -3, "press.always": 2.5,
        "call.unopened": 2.0, "call.facing_raise": 2.0, "call.facing_3bet": 2.4, "call.facing_4bet": 3.0,
        "call.price": 0.7, "call.defending_blind": -0.9, "call.heads_up": -0.3, "call.short": -0.3,
        "call.completing": -1.0, "call.limpers": -0.3, "call.heads_up_unopened": -0.4,
        "value_sharpness": 1.3, "call_sharpness": 1.3, "huge_first": -3, "huge_again": -2, "small_first": -3,
        "small_again": -3,
    },
    {
        "value.always": 1.8, "value.facing_bet": 1.3, "value.facing_raise": 2.0, "value.facing_reraise": 0.4,
        "value.price": 0.25, "value.overbet": 0.5, "bluff.always": -1.5, "bluff.facing_bet": -1.5,
        "bluff.facing_raise": -2.5, "bluff.committing": -2, "press.always": 1.0,
        "call.always": 0.9, "call.facing_raise": 0.6, "call.facing_reraise": 0.5, "call.price": 0.5,
        "huge_first_strength": 0.3,
        "call.overbet": 0.8, "value_sharpness": 1.0, "call_sharpness": 1.3, "call_promise": 0.8,
        "bluff_promise": 0.7, "large_first": -1.5, "huge_first": -1.5, "huge_again": -1.5,
    },
)
"""Where the hands are silent, as six-handed ones are on heads-up play and short stacks, these stand."""
# fmt: on
_HUGE_OPENS = {"huge_first": -5.5, "huge_first_strength": 1.7}
"""Good players never open for many times the pot, so their hands would deny that it means anything."""
_PASSES, _OPENNESS = 3, 0.25


def first_guess() -> Floats:
    pairs = zip(_FIRST_GUESS, HABIT_NAMES, strict=True)
    return np.array([[guess.get(name, 0.0) for name in names] for guess, names in pairs])


def fit(hands: Iterable[Hand]) -> Floats:
    """The habits of all the players together."""
    played, habits = [(hand, betting_of_hand(hand)) for hand in hands], first_guess()
    for number in range(_PASSES):
        random.Random(number).shuffle(played)
        everybody = Opponent(_OPENNESS, 0.0, habits)
        for hand, betting in played:
            for seat in range(len(hand.players)):
                everybody.learn(hand, seat, betting)
        habits = everybody.learnt_habits
    for name, value in _HUGE_OPENS.items():
        habits[0, HABIT_NAMES[0].index(name)] = value
    return habits


def main(paths: list[str]) -> None:
    habits = fit(hand for path in paths for hand in read_hands(path))
    rows = (
        f"{phase}\t{name}\t{value:z.3f}\n"
        for phase, names, values in zip(PHASES, HABIT_NAMES, habits, strict=True)
        for name, value in zip(names, values, strict=True)
    )
    PRIOR_FILE.write_text("phase\thabit\tvalue\n" + "".join(rows), "ascii", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
