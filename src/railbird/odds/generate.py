"""Regenerating the starting-hand chart: `python -m railbird.odds.generate`."""

from railbird.cards.combos import CLASS_NAMES
from railbird.odds.charts.starting_hands import CHART_FIGURES, CHART_FILE
from railbird.odds.checks import MAX_OPPONENTS
from railbird.showdown.generate import against_random

# A little under 0.0001, because winning varies a little more than equity does.
_ERROR = 0.000095


def write_chart() -> None:
    lines = ["\t".join(("opponents", "hand", *CHART_FIGURES))]
    for opponents in range(2, MAX_OPPONENTS + 1):
        for hand_class, name in enumerate(CLASS_NAMES):
            player = against_random(hand_class, opponents, _ERROR)
            figures = (f"{getattr(player, figure):.6f}" for figure in CHART_FIGURES)
            lines.append("\t".join((str(opponents), name, *figures)))
    CHART_FILE.write_text("\n".join(lines) + "\n", "ascii", newline="\n")


if __name__ == "__main__":
    write_chart()
