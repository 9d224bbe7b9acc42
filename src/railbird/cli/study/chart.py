"""`railbird chart`."""

import click

from railbird.cli.common.command import command, json_option
from railbird.cli.common.saving import out_option, plot_option, save
from railbird.cli.common.terminal import error_percent, percent, print_json, print_table, print_wrapped
from railbird.errors import InputError


@command
@click.option("--opponents", type=int, default=1, metavar="N", help="1 to 9 random hands; one by default.")
@click.option("--list", "as_list", is_flag=True, help="The ranked list, with win, tie, lose and group.")
@click.option("--categories", is_flag=True, help="Instead: how often each category comes in 5 and 7 cards.")
@click.option("--dealt", is_flag=True, help="Instead: the chance of being dealt each kind of hand.")
@click.option("--groups", is_flag=True, help="Instead: the thirteen groups of starting hands.")
@click.option("--positions", is_flag=True, help="Instead: the seats at a table with that many opponents.")
@out_option
@plot_option
@json_option
def run(
    opponents: int, as_list: bool, out: str | None, plot: str | None, as_json: bool, **views: bool
) -> None:
    """All 169 starting hands against random opponents.

    Heads-up figures are exact; the others have a standard error of at most 0.01 percentage points.

    Examples:
      railbird chart
      railbird chart --opponents 5 --list --out chart.xlsx --plot chart.png
      railbird chart --categories
    """
    chosen = [view for view, wanted in views.items() if wanted]
    if len(chosen) + as_list > 1:
        raise InputError("choose one of --list, --categories, --dealt, --groups and --positions")
    if chosen:
        from railbird.cli.study.chart_facts import show

        show(chosen[0], opponents, out, plot, as_json)
        return

    from railbird.cards.combos import CLASS_NAMES
    from railbird.cli.common.grids import print_value_grid
    from railbird.odds.charts.starting_hands import chart, largest_error
    from railbird.odds.pictures.tables import chart_plot
    from railbird.wording import plural

    table = chart(opponents)
    hands = table.records()
    error = largest_error(table)
    if as_json:
        print_json({"opponents": opponents, "method": "sampled" if error else "exact", "hands": hands})
    else:
        method = f"sampled, standard error at most {error_percent(error, 2)}" if error else "exact"
        print_wrapped(f"Equity in % against {plural(opponents, 'random hand')} ({method})")
        print()
        if as_list:
            figures = ("equity", "win", "tie", "lose")
            rows = [
                [
                    str(hand["rank"]),
                    hand["hand"],
                    str(hand["group"]),
                    *(percent(hand[key], 2 if error else 3) for key in figures),
                ]
                for hand in hands
            ]
            print_table(["Rank", "Hand", "Group", *(f"{key.title()} %" for key in figures)], rows, [1])
        else:
            equity = {hand["hand"]: hand["equity"] for hand in hands}
            best, worst = hands[0]["equity"], hands[-1]["equity"]
            levels = [(equity[name] - worst) / (best - worst) for name in CLASS_NAMES]
            print_value_grid([percent(equity[name], 1) for name in CLASS_NAMES], levels)
    save(out, lambda: table)
    save(plot, lambda: chart_plot(table, opponents))
