"""Two checks of the advisor on hands in which everybody's cards are known.

python -m benchmarks.pluribus HISTORY...

It sits in Pluribus's seat, and sees each hand only after it has been tested on it, as Pluribus saw it.
"""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from benchmarks.measure import header, row
from railbird import Hand, read_hands
from railbird.cards.combos import combo_index
from railbird.intervals import NORMAL_95
from railbird.strategy.advisor.player import Advisor
from railbird.strategy.opponents.states import history_of_hand
from railbird.strategy.spots.decisions import decisions_in
from railbird.table.moves import BOARD_SIZES, POSTS, Kind

_HERO = "Pluribus"
_PHASES = ("Before the flop", "After it")


def compare(
    hands: Iterable[Hand],
) -> tuple[dict[str, list[tuple[bool, Kind, Kind]]], dict[str, list[tuple[float, float]]]]:
    """By phase: (facing a bet, Pluribus's action, the advisor's); and (log-loss, that of a random hand)."""
    advisor, actions, losses = Advisor(), defaultdict(list), defaultdict(list)
    for hand in hands:
        hero, history = [player.name for player in hand.players].index(_HERO), history_of_hand(hand)
        for spot, action in decisions_in(hand, hero):
            actions[_PHASES[spot.street > 0]].append((spot.to_call > 0, action.kind, advisor.act(spot).kind))
        for seat, player in enumerate(hand.players):
            moves = [move for move in hand.moves if move.player == seat and move.kind not in POSTS]
            if seat != hero and any(move.kind is not Kind.FOLD for move in moves):
                street, opponent = moves[-1].street, advisor.opponents[player.name]
                reach = opponent.range_after(
                    history, seat, hand.board[: BOARD_SIZES[street]], hand.players[hero].hole
                )
                loss = -math.log2(reach[combo_index(*player.hole)] / reach.sum())
                losses[_PHASES[street > 0]].append((loss, math.log2(np.count_nonzero(reach))))
        advisor.observe(hand.seen_by(hero))
    return actions, losses


def _mean(values: Sequence[float], scale: float = 1, decimals: int = 2) -> str:
    error = NORMAL_95 * np.std(values, ddof=1) / math.sqrt(len(values))
    return f"{scale * np.mean(values):.{decimals}f} ± {scale * error:.{decimals}f}"


def main(paths: list[str]) -> None:
    actions, losses = compare(hand for path in paths for hand in read_hands(path))
    header("Pluribus's kind of action", "Decisions", "Count", "The advisor, %", "The commonest action, %")
    for phase in _PHASES:
        made = actions[phase]
        usual = {
            facing: Counter(k for f, k, _ in made if f == facing).most_common(1)[0][0]
            for facing, _, _ in made[:500]
        }
        same, trivial = [a is b for _, a, b in made], [kind is usual.get(facing) for facing, kind, _ in made]
        row(phase, f"{len(made):,}", _mean(same, 100, 1), _mean(trivial, 100, 1))
    header("Log-loss of the real cards", "Last action", "Players", "The advisor, bits", "Any two cards, bits")
    for phase in _PHASES:
        own, trivial = zip(*losses[phase], strict=True)
        row(phase, f"{len(own):,}", _mean(own), _mean(trivial))


if __name__ == "__main__":
    main(sys.argv[1:])
