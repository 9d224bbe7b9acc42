"""`railbird casino play`."""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from railbird.cli.casino.options import rules_option
from railbird.cli.casino.rounds import ledger_option, signed
from railbird.cli.common.command import COUNT, INTERRUPTED, command, json_option
from railbird.cli.common.terminal import note, plain, print_json, print_wrapped
from railbird.errors import InputError
from railbird.wording import plural

if TYPE_CHECKING:
    from railbird.casino.rules import Rules


@command
@click.option("--name", default="Player", metavar="NAME", help="Your account (Player).")
@click.option("--rounds", type=COUNT, help="Stop after this many rounds.")
@rules_option
@click.option("--timer", type=COUNT, metavar="SECONDS", help="A decision that takes longer is a fold.")
@click.option("--no-hints", is_flag=True, help="Keep the cost of mistakes until the end.")
@ledger_option
@json_option
def run(
    name: str,
    rounds: int | None,
    rules: "Rules",
    timer: int | None,
    no_hints: bool,
    file: str | None,
    as_json: bool,
) -> None:
    """Play Casino Hold'em for play money, with advice on request.

    A new account gets 10,000 chips. The balance and an unfinished round are kept for next time. With --json
    the table is shown on standard error.

    Examples:
      railbird casino play
      railbird casino play --name Ada --rounds 20 --no-hints
      railbird casino play --rules house.toml --ledger practice.sqlite
    """
    from railbird.casino.ledger.accounts import FIRST_CHIPS, Ledger
    from railbird.casino.play.timers import Timers
    from railbird.casino.table import CasinoTable
    from railbird.cli.casino.session import Session

    if rounds == 0:
        raise InputError("--rounds is at least 1")
    timers = replace(Timers.untimed(), decision=timer)
    with Ledger(file) as ledger:
        player = ledger.local_account(name, chips=FIRST_CHIPS).id
        with (
            CasinoTable(ledger, f"Terminal {player}", rules=rules, timers=timers) as table,
            redirect_stdout(sys.stderr if as_json else sys.stdout),
        ):
            session, status = Session(ledger, table, player, hints=not no_hints), 0
            try:
                session.play(rounds)
            except (EOFError, KeyboardInterrupt) as stop:
                print()
                status = INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
            unfinished = session.leave()
        balance = ledger.account(player).balance
    played, mistakes, cost = len(session.nets), len(session.costs), sum(session.costs)
    if as_json:
        totals = {"rounds": played, "net": sum(session.nets), "balance": balance}
        print_json({**totals, "mistakes": mistakes, "mistake_cost": cost, "unfinished_round": unfinished})
    else:
        print_wrapped(
            f"{plural(played, 'round')} played, net {signed(sum(session.nets))}. Balance {balance:,}."
        )
        if played:
            print(
                f"{plural(mistakes, 'mistake')}, costing {cost:,.2f} on average."
                if mistakes
                else "No mistakes."
            )
    if unfinished:
        note(f"Round {unfinished} is unfinished, and waits for you in {plain(str(ledger.path))}")
    if status:
        raise click.exceptions.Exit(status)
