"""`railbird size`."""

import click

from railbird.cli.common.command import AMOUNT, ODDS, command, json_option
from railbird.cli.common.saving import out_option, plot_option, save
from railbird.cli.common.terminal import amount, percent, print_facts, print_json, print_table


@command
@click.option("--pot", type=AMOUNT, required=True, help="The pot before the bet.")
@click.option(
    "--odds", type=ODDS, multiple=True, help="The equity that a caller should need: 0.3, 30% or 7:3."
)
@click.option(
    "--callers", type=int, multiple=True, metavar="N", help="1 to 9; by default one, or in a table all."
)
@click.option("--table", "show_table", is_flag=True, help="Fill what is not given with a span of values.")
@out_option
@plot_option
@json_option
def run(
    pot: float,
    odds: tuple[float, ...],
    callers: tuple[int, ...],
    show_table: bool,
    out: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """The bet that offers callers given odds.

    Repeat --odds or --callers, or leave --odds out, to get a table. With your own equity as the odds,
    this is the largest bet that does not lose when called.

    Examples:
      railbird size --pot 1000 --odds 30%
      railbird size --pot 100 --odds 4:1 --callers 2
      railbird size --pot 100 --table --plot sizes.png
    """
    from railbird.odds.pictures.tables import size_plot
    from railbird.odds.prices.betting import TABLE_CALLERS, TABLE_ODDS, bet_size, size_table
    from railbird.wording import plural

    show_table = show_table or len(odds) != 1 or len(callers) > 1
    counts = callers or (TABLE_CALLERS if show_table else (1,))
    bet = None if show_table else bet_size(pot, odds[0], counts[0])
    table = size_table(pot, odds or TABLE_ODDS, counts)
    if as_json:
        print_json({"pot": pot, "bet": bet, "rows": table.records()})
    elif bet is not None:
        print_facts(
            [
                ("Bet", f"{amount(bet)} into {amount(pot)}, which is {100 * bet / pot:,.1f}% of the pot"),
                ("Offers", f"{percent(odds[0])}% to {plural(counts[0], 'caller')}"),
                (
                    "Check",
                    f"{amount(bet)} / ({amount(pot)} + {counts[0] + 1} x {amount(bet)}) = {odds[0]:.4g}",
                ),
            ]
        )
    else:
        print(f"The bet into {amount(pot)} that offers these odds, by callers. A dash: no bet can.\n")
        bets = [amount(bet if bet is None or pot < 500 else round(bet)) for bet in table.column("bet")]
        rows = [
            [f"{100 * table.rows[start][0]:.4g}", *bets[start : start + len(counts)]]
            for start in range(0, len(bets), len(counts))
        ]
        print_table(["Odds %", *map(str, counts)], rows, [])
    save(out, lambda: table)
    save(plot, lambda: size_plot(pot, counts, odds))
