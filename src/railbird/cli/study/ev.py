"""`railbird ev`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from railbird.cli.common.command import AMOUNT, PROBABILITY, command, json_option
from railbird.cli.common.saving import out_option, plot_option, save
from railbird.cli.common.terminal import (
    amount,
    decimals_of,
    percent,
    print_facts,
    print_heading,
    print_json,
    print_table,
)

if TYPE_CHECKING:
    from railbird.odds.prices.betting import BetValue

_EQUITIES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8)
_BETS_IN_POTS = (0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3)
_REGIMES = {
    "falling": "equity is below 1/{}, so EV falls as the bet grows",
    "flat": "equity is exactly 1/{}, so the size makes no difference",
    "rising": "equity is above 1/{}, so bet as much as will be called",
}


@command
@click.option("--equity", type=PROBABILITY, multiple=True, help="Your chance to win when called: 0.3 or 30%.")
@click.option("--bet", type=AMOUNT, multiple=True, help="The size of the bet.")
@click.option("--pot", type=AMOUNT, default=1.0, help="The pot before the bet; 1 by default.")
@click.option("--callers", type=int, multiple=True, default=[1], metavar="N", help="1 to 9; one by default.")
@click.option("--fold", type=PROBABILITY, default=0.0, help="How often all fold; never by default.")
@out_option
@plot_option
@json_option
def run(
    equity: tuple[float, ...],
    bet: tuple[float, ...],
    pot: float,
    callers: tuple[int, ...],
    fold: float,
    out: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """The expected value of a bet.

    Repeat --equity, --bet or --callers, or leave --equity or --bet out, to get a table.

    Examples:
      railbird ev --equity 30% --bet 50 --pot 100 --fold 40%
      railbird ev --equity 0.2 --equity 0.4 --callers 1 --callers 3
      railbird ev --pot 100 --plot ev.png --out ev.xlsx
    """
    from railbird.odds.pictures.tables import ev_plot
    from railbird.odds.prices.betting import bet_value, ev_table
    from railbird.wording import plural

    equities, bets = equity or _EQUITIES, bet or tuple(pots * (pot or 1) for pots in _BETS_IN_POTS)
    table = ev_table(equities, bets, pot, callers, fold=fold)
    single = bet_value(equity[0], bet[0], pot, callers[0], fold=fold) if len(table.rows) == 1 else None
    if as_json:
        print_json(asdict(single) if single else {"ev": None, "rows": table.records()})
    elif single:
        _print_bet(single, plural(single.callers, "caller"))
    else:
        print(
            f"The EV of a bet into {amount(pot)}"
            + (f", if all fold {percent(fold)}% of the time" if fold else "")
        )
        for count in callers:
            print_heading(plural(count, "caller"))
            _print_grid(
                [[bet_value(share, size, pot, count, fold=fold) for share in equities] for size in bets]
            )
    save(out, lambda: table)
    save(plot, lambda: ev_plot(equities, bets, pot, callers, fold))


def _print_bet(value: "BetValue", callers: str) -> None:
    pot, bet, called = amount(value.pot), amount(value.bet), amount(value.ev_called, "+")
    formula = (
        f"{called} = {value.equity:.4g} x ({pot} + {value.callers} x {bet}) - {1 - value.equity:.4g} x {bet}"
    )
    facts = [("Bet", f"{bet} into {pot}, with {percent(value.equity)}% equity and {callers}")]
    if value.fold:
        both = f"{value.fold:.4g} x {pot} + {1 - value.fold:.4g} x {amount(value.ev_called)}"
        facts += [("EV if called", formula), ("EV", f"{amount(value.ev, '+')} = {both}")]
    else:
        facts.append(("EV", formula))
    facts.append(("Regime", f"{value.regime}: {_REGIMES[value.regime].format(value.callers + 1)}"))
    facts.append(
        ("Break-even bet", "no bet loses" if value.break_even_bet is None else amount(value.break_even_bet))
    )
    if value.break_even_fold:
        facts.append(("Folds needed", f"{percent(value.break_even_fold)}% for this bet to break even"))
    print_facts(facts)


def _print_grid(by_bet: Sequence[Sequence["BetValue"]]) -> None:
    places = decimals_of(by_bet[0][0].pot)
    rows = [
        [amount(values[0].bet), *(f"{round(value.ev, places) + 0:+,.{places}f}" for value in values)]
        for values in by_bet
    ]
    rows.append(["regime", *(value.regime for value in by_bet[0])])
    rows.append(["break-even", *(amount(value.break_even_bet) for value in by_bet[0])])
    print_table(["Bet, equity", *(f"{100 * value.equity:.4g}%" for value in by_bet[0])], rows, [])
