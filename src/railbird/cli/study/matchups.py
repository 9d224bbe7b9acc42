"""`railbird matchups`."""

import click

from railbird.cli.common.activity import progress_bar
from railbird.cli.common.command import board_option, command, json_option, threads_option
from railbird.cli.common.saving import out_option, plot_option, save
from railbird.cli.common.terminal import note, percent, print_json, print_notes, print_table


@command
@click.argument("heroes")
@click.argument("villains")
@board_option
@threads_option
@out_option
@plot_option
@json_option
def run(
    heroes: str,
    villains: str,
    board: str,
    threads: int | None,
    out: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """Exact results of one list of hands against another.

    A list is written like a range, and is taken apart into classes and exact hands.

    Examples:
      railbird matchups AA,KK AKs,AQo,Th9h
      railbird matchups JJ+ "AT+, KT+, QT+, JT" --plot pairs.png
    """
    from railbird.cards.card import cards_text, parse_cards
    from railbird.cards.range import Range
    from railbird.odds.charts.matchups import listed_hands, matchups
    from railbird.odds.pictures.tables import matchups_plot

    with progress_bar("Matchups") as progress:
        table = matchups(heroes, villains, board=board, threads=threads, progress=progress)
    print_notes("heroes", Range(heroes).notes)
    print_notes("villains", Range(villains).notes)
    if left_out := len(listed_hands(heroes)) * len(listed_hands(villains)) - len(table.rows):
        note(f"note: matchups left out because they use a card twice: {left_out:,}")
    cards = parse_cards(board)
    if as_json:
        print_json({"board": [str(card) for card in cards], "rows": table.records()})
    else:
        rows = [
            [hero, villain, *(percent(share, 3) for share in shares)] for hero, villain, *shares in table.rows
        ]
        print_table(["Hero", "Villain", "Win %", "Tie %", "Lose %", "Equity %"], rows, [0, 1])
        print(f"\nExact, {'on ' + cards_text(cards, ' ') if cards else 'before the flop'}.")
    save(out, lambda: table)
    save(plot, lambda: matchups_plot(table, cards_text(cards, " ")))
