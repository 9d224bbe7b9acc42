"""Regenerating the tables that ship as data: `python -m railbird.showdown.generate preflop|ranking`."""

import argparse
from itertools import pairwise
from math import hypot

import numpy as np
from numpy.typing import NDArray

from railbird.cards.combos import CLASS_NAMES, CLASSES, COMBO_CLASS, COMBO_HANDS, COMBO_MASKS, COMBOS
from railbird.cards.ranking import RANKING_FILE
from railbird.cards.symmetry import renamed_combos
from railbird.progress import ignore
from railbird.showdown.calculator import equity
from railbird.showdown.exact.methods import deal_plan
from railbird.showdown.exact.preflop import EXAMPLES, TABLE_FILE, save_table
from railbird.showdown.question import Question, layout_of
from railbird.showdown.result import PlayerEquity
from railbird.showdown.tally import COLUMNS, SUM, WIN
from railbird.workers import map_in_order, thread_count

# Neighbours in the ranking are sampled further until they are this many errors apart.
_CLEAR_GAP = 4
_RANKING_ERRORS = (1e-4, 3e-5)


def count_matchup(hero: int, villain: int) -> NDArray[np.int32]:
    """Both players' counts of boards, from WIN on, for two combinations."""
    plan = deal_plan(layout_of(Question([COMBO_HANDS[hero], COMBO_HANDS[villain]])))
    return plan.run(False, 1, ignore).players[SUM, :, WIN:].round().astype(np.int32)


def write_preflop_table() -> None:
    renamed = renamed_combos()
    pairs = [(int(hero), villain) for hero in EXAMPLES for villain in range(COMBOS)]
    smallest = {
        (hero, villain): divmod(int((renamed[:, hero] * COMBOS + renamed[:, villain]).min()), COMBOS)
        for hero, villain in pairs
        if not COMBO_MASKS[hero] & COMBO_MASKS[villain]
    }
    distinct = sorted(set(smallest.values()))
    played = map_in_order(lambda pair: count_matchup(*pair), distinct, thread_count(None))
    rows = {pair: counts[0] for pair, counts in zip(distinct, played, strict=True)}
    table = np.zeros((CLASSES, COMBOS, COLUMNS - WIN), np.int32)
    for (hero, villain), pair in smallest.items():
        table[COMBO_CLASS[hero], villain] = rows[pair]
    save_table(table, TABLE_FILE)


def against_random(hand_class: int, opponents: int, error: float) -> PlayerEquity:
    """One class against random hands, on a seed of its own."""
    hand = COMBO_HANDS[EXAMPLES[hand_class]]
    return equity(hand, *["random"] * opponents, error=error, seed=1000 * opponents + hand_class).players[0]


def write_ranking() -> None:
    results: dict[int, PlayerEquity] = {}
    unclear = set(range(CLASSES))
    for error in _RANKING_ERRORS:
        results |= {hand_class: against_random(hand_class, 3, error) for hand_class in unclear}
        order = sorted(results, key=lambda hand_class: -results[hand_class].equity)
        unclear = {
            hand_class
            for better, worse in pairwise(order)
            for hand_class in (better, worse)
            if results[better].equity - results[worse].equity
            < _CLEAR_GAP * hypot(results[better].std_error, results[worse].std_error)
        }
    rows = (f"{CLASS_NAMES[i]}\t{results[i].equity:.6f}\t{results[i].std_error:.6f}\n" for i in order)
    RANKING_FILE.write_text("hand\tequity\tstd_error\n" + "".join(rows), "ascii", newline="\n")


if __name__ == "__main__":
    writers = {"preflop": write_preflop_table, "ranking": write_ranking}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=writers)
    writers[parser.parse_args().table]()
