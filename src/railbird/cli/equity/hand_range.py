"""`railbird range`."""

import click

from railbird.cli.common.command import board_option, command, dead_option, json_option
from railbird.cli.common.terminal import note, print_json, print_wrapped
from railbird.errors import read_as


@command
@click.argument("terms", nargs=-1, required=True, metavar="RANGE")
@click.option("--plus", default="", metavar="RANGE", help="First add this range (union).")
@click.option("--within", default="random", metavar="RANGE", help="Then keep only this (intersection).")
@click.option("--minus", default="", metavar="RANGE", help="Then take this away (difference).")
@board_option
@dead_option
@json_option
def run(
    terms: tuple[str, ...], plus: str, within: str, minus: str, board: str, dead: str, as_json: bool
) -> None:
    """Show how a range is read: its shortest form, size and grid.

    Examples:
      railbird range "QQ+, AK, A5s-A2s:0.5"
      railbird range 20% --minus 5%
      railbird range AA,AK --board Ah7c2d
    """
    from railbird.cards.card import cards_text, parse_cards
    from railbird.cards.combos import COMBOS
    from railbird.cards.range import Range
    from railbird.cli.common.grids import print_range_grid

    given = Range(" ".join(terms))
    options = {"--plus": plus, "--within": within, "--minus": minus}
    added, kept, taken = (read_as(option, Range, text) for option, text in options.items())
    hands = ((given | added) & kept) - taken
    notes = [*given.notes, *added.notes, *kept.notes, *taken.notes]
    seen = parse_cards(read_as("board", parse_cards, board) + read_as("dead cards", parse_cards, dead))
    live = hands.without(seen)
    if as_json:
        print_json(
            {
                "range": str(hands),
                "combos": hands.combos,
                "weighted_combos": hands.weighted_combos,
                "live_combos": live.combos,
                "notes": notes,
                "weights": {cards_text(hand): live.weight(hand) for hand in live},
            }
        )
        return
    for text in notes:
        note(f"note: {text}")
    weighted = f" ({hands.weighted_combos:,.6g} weighted)" if hands.weighted_combos != hands.combos else ""
    left = f"; {live.combos:,} left after {cards_text(seen, ' ')}" if seen else ""
    print_wrapped(str(hands) or "(empty)", "Range   ")
    print_wrapped(
        f"{hands.combos:,}{weighted}, {hands.weighted_combos / COMBOS:.1%} of all hands{left}", "Combos  "
    )
    print()
    print_range_grid(live)
