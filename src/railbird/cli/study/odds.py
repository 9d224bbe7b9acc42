"""`railbird odds`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from railbird.cli.common.command import AMOUNT, PROBABILITY, command, json_option
from railbird.cli.common.saving import out_option, plot_option, save
from railbird.cli.common.terminal import (
    amount,
    decimals_of,
    note,
    percent,
    print_facts,
    print_heading,
    print_json,
    print_table,
)
from railbird.errors import InputError

if TYPE_CHECKING:
    from railbird.export.table import Table
    from railbird.odds.prices.calling import PotOdds


@command
@click.option(
    "--pot", type=AMOUNT, required=True, help="All that is in the middle, the opponent's bet included."
)
@click.option("--call", type=AMOUNT, required=True, help="What it costs to call.")
@click.option("--equity", type=PROBABILITY, help="Your chance to win: 0.3 or 30%.")
@click.option("--outs", type=int, metavar="N", help="Take the chance from this many outs instead.")
@click.option(
    "--street", type=click.Choice(["flop", "turn"], False), default="flop", help="Where the outs are counted."
)
@click.option("--all-in", is_flag=True, help="On the flop, the call buys both cards and not only the next.")
@click.option("--implied", type=AMOUNT, default=0.0, help="What you expect to win later, when you hit.")
@click.option("--table", "show_table", is_flag=True, help="Price this call for 1 to 20 outs.")
@out_option
@plot_option
@json_option
def run(
    pot: float,
    call: float,
    equity: float | None,
    outs: int | None,
    street: Any,
    all_in: bool,
    implied: float,
    show_table: bool,
    out: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """Pot odds, and whether to call.

    Examples:
      railbird odds --pot 300 --call 100
      railbird odds --pot 300 --call 100 --equity 35%
      railbird odds --pot 300 --call 100 --outs 9 --implied 200
    """
    from railbird.export.table import Table
    from railbird.odds.pictures.tables import call_plot
    from railbird.odds.prices.calling import draw_price_table, hit_chance, pot_odds

    source = ""
    if outs is not None:
        if equity is not None:
            raise InputError("give --equity or --outs, not both")
        equity = hit_chance(outs, street, by_river=all_in)
        source = f" ({outs} outs, {street} to {'turn' if street == 'flop' and not all_in else 'river'})"
    elif all_in or street != "flop":
        note("note: --street and --all-in make a difference only with --outs")
    odds = pot_odds(pot, call, equity, implied=implied)
    if call > pot:
        note("note: the call is larger than the pot; --pot should include the opponent's bet")
    table = draw_price_table(pot, call, implied=implied) if show_table else Table.of([asdict(odds)])
    if as_json:
        print_json(asdict(odds) | ({"rows": table.records()} if show_table else {}))
    else:
        _print_odds(odds, source)
        if show_table:
            _print_draws(table, decimals_of(pot))
    save(out, lambda: table)
    save(plot, lambda: call_plot(odds))


def _print_odds(odds: "PotOdds", source: str) -> None:
    pot, call = amount(odds.pot), amount(odds.call)
    ratio = "the call is free" if odds.ratio is None else f"pot odds of {amount(round(odds.ratio, 2))}:1"
    facts = [
        ("Call", f"{call} into a pot of {pot}, the bet included"),
        ("Equity needed", f"{percent(odds.required_equity)}%: {ratio}"),
    ]
    if odds.implied and odds.equity is None:
        needed = percent(odds.call / (odds.pot + odds.call + odds.implied))
        facts.append(("", f"{needed}% if {amount(odds.implied)} more is won later"))
    if odds.defence_frequency is not None:
        facts.append(
            ("Defence", f"go on {percent(odds.defence_frequency)}% of the time, or any bluff profits")
        )
    if odds.equity is not None:
        later = f" + {amount(odds.implied)}" if odds.implied else ""
        formula = f"{odds.equity:.4g} x ({pot} + {call}{later}) - {call}"
        facts += [
            ("Your equity", f"{percent(odds.equity)}%{source}"),
            ("Pot needed", "no pot would do" if odds.pot_needed is None else amount(odds.pot_needed)),
        ]
        if odds.implied_needed:
            facts.append(("Implied odds", f"{amount(odds.implied_needed)} more must be won later"))
        even = " (it breaks even, so either will do)" if odds.call_ev == 0 and odds.call else ""
        facts += [
            ("EV of a call", f"{amount(odds.call_ev, '+')} = {formula}"),
            ("Action", f"{odds.action}{even}"),
        ]
    print_facts(facts)


def _print_draws(table: "Table", places: int) -> None:
    print_heading("The pot that each draw needs, and the EV of this call")
    rows = [
        [
            str(outs),
            *(f"{value:{'+' if place % 2 else ''},.{places}f}" for place, value in enumerate(figures)),
        ]
        for outs, *figures in table.rows
    ]
    print_table(["Outs", "Flop-turn", "EV", "Turn-river", "EV", "Flop-river", "EV"], rows, [])
