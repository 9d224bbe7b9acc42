"""The thirteen groups of starting hands."""

from functools import cache
from typing import NamedTuple

from railbird.cards.combos import CLASS_COMBOS
from railbird.cards.range import Range


class HandGroup(NamedTuple):
    number: int
    name: str
    hands: Range
    advice: str


# A hand belongs to the first that matches.
_GROUPS = (
    ("high pairs", "QQ+", "Raise or re-raise wherever you sit."),
    ("middle pairs", "JJ-77", "Raise. With no set, let go if overcards come and bets follow."),
    ("suited ace and picture", "AJs+", "Raise, minding your seat and the raises before you."),
    ("offsuit ace and picture", "AJo+", "Raise; any pair you make has the best kicker."),
    ("other suited aces", "ATs-A2s", "Enter cheaply, or attack the blinds."),
    ("two offsuit pictures", "KQo, KJo, QJo", "Enter cheaply, and respect higher cards on the board."),
    ("low pairs", "66-22", "Pay a little to look for a set, and quit without one."),
    ("suited kings", "K2s+", "Keep the pot small; after a miss, don't call raises."),
    ("offsuit ace, low kicker", "ATo-A2o", "Only from late seats: a better ace is often out."),
    ("suited connectors", "QJs-32s", "Draw when it is cheap; your straight or flush may be second best."),
    ("offsuit connectors", "JTo-32o", "Only when many are in and nobody has raised."),
    ("other suited hands", "Qxs, Jxs, Txs, 9xs, 8xs, 7xs, 6xs, 5xs, 4xs", "Seldom worth a chip."),
    ("the rest", "random", "Fold."),
)


@cache
def hand_groups() -> tuple[HandGroup, ...]:
    """The groups, best first. Every hand is in exactly one."""
    groups, taken = [], Range()
    for number, (name, text, advice) in enumerate(_GROUPS, 1):
        groups.append(HandGroup(number, name, Range(text) - taken, advice))
        taken |= text
    return tuple(groups)


@cache
def group_numbers() -> tuple[int, ...]:
    """The group of each of the 169 classes."""
    return tuple(
        next(group.number for group in hand_groups() if group.hands.weights[combos[0]])
        for combos in CLASS_COMBOS
    )
