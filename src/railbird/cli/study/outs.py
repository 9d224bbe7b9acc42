"""`railbird outs`."""

from typing import TYPE_CHECKING, Any

import click

from railbird.cli.common.command import board_option, command, dead_option, json_option
from railbird.cli.common.saving import out_option, plot_option, save
from railbird.cli.common.terminal import (
    percent,
    print_facts,
    print_heading,
    print_json,
    print_notes,
    print_table,
    print_wrapped,
)
from railbird.cli.study.board import reading_as_dict, reading_facts
from railbird.errors import InputError, read_as

if TYPE_CHECKING:
    from railbird.odds.boards.outs import Kind, Outs

_OTHER_KINDS: dict["Kind", str] = {
    "tainted": "Tainted: they help the opponent more",
    "split": "Split the pot",
    "lesser": "Improve the hand, but by too little to count",
}


@command
@click.argument("hole", nargs=-1)
@board_option
@click.option("--against", metavar="RANGE", help="Count only cards that put you ahead of this hand or range.")
@dead_option
@click.option("--table", "show_table", is_flag=True, help="Instead: the chances for 1 to 20 outs.")
@out_option
@plot_option
@json_option
def run(
    hole: tuple[str, ...],
    board: str,
    against: str | None,
    dead: str,
    show_table: bool,
    out: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """A hand's outs, and the chance that one comes.

    With no opponent, an out makes a straight or better with a hole card. Against a range, it leaves you
    beating more than half of that range.

    Examples:
      railbird outs 5h4h --board 6h7hKd
      railbird outs AhKh --board 2h7hQc3s --against QQ
      railbird outs --table
    """
    from railbird.odds.pictures.tables import outs_plot

    if show_table and (hole or board or against or dead):
        raise InputError("--table is the same for every hand: give it alone, or leave it out")
    if show_table:
        _show_table(out, as_json)
        save(plot, outs_plot)
        return
    if not hole or not board:
        raise InputError("give hole cards and a board, as in: railbird outs 5h4h --board 6h7hKd; or --table")

    from railbird.cards.range import Range
    from railbird.odds.boards.outs import outs

    opponent = None if against is None else read_as("--against", Range, against)
    found = outs(" ".join(hole), board, opponent, dead=dead)
    if opponent:
        print_notes("--against", opponent.notes)
    if as_json:
        print_json(_as_dict(found) | {"against": opponent and str(opponent)})
    else:
        print_facts(reading_facts(found.board, found.hand, opponent or Range("random"), dead))
        _print_outs(found, clean=opponent is not None)
    save(out, found.table)
    save(plot, lambda: outs_plot((len(found.outs), found.by_river)))


def _show_table(out: str | None, as_json: bool) -> None:
    from railbird.odds.prices.calling import outs_table

    table = outs_table()
    if as_json:
        print_json({"rows": table.records()})
    else:
        rows = [
            [
                str(count),
                percent(turn),
                percent(river),
                f"{100 * two:.0f}",
                percent(both),
                f"{100 * four:.0f}",
            ]
            for count, turn, river, two, both, four in table.rows
        ]
        print_table(
            ["Outs", "Flop-turn %", "Turn-river %", "Rule of 2", "Flop-river %", "Rule of 4"], rows, []
        )
    save(out, lambda: table)


def _as_dict(found: "Outs") -> dict[str, Any]:
    return {
        "outs": [str(card) for card in found.outs],
        "next_card": found.next_card,
        "by_river": found.by_river,
        "rule_of_thumb": found.rule_of_thumb,
        **{kind: [str(card) for card in found.of_kind(kind)] for kind in _OTHER_KINDS},
        "cards": found.table().records(),
        **reading_as_dict(found.board, found.hand),
    }


def _print_outs(found: "Outs", clean: bool) -> None:
    from railbird.cards.card import cards_text
    from railbird.odds.prices.calling import rule_of_thumb
    from railbird.wording import plural

    def print_cards(kind: "Kind") -> None:
        for category, cards in found.grouped(kind).items():
            print_wrapped(cards_text(cards, " "), f"  {category:<16}{len(cards):>2}  ")

    count = len(found.outs)
    ahead = " (the hand is already ahead)" if clean and round(found.hand.strength, 12) > 0.5 else ""
    print_heading(plural(count, "clean out" if clean else "out") + ahead)
    print_cards("out")
    rows = [["Next card", percent(found.next_card), f"{100 * rule_of_thumb(count, 1):.0f}"]]
    if len(found.board.cards) == 3:
        rows.append(["By the river", percent(found.by_river), f"{100 * found.rule_of_thumb:.0f}"])
    print()
    print_table(["", "Exact %", "Rule of 2 and 4"], rows)
    for kind, title in _OTHER_KINDS.items():
        if found.of_kind(kind):
            print_heading(title)
            print_cards(kind)
