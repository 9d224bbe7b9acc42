"""`railbird casino history`."""

import click

from railbird.cli.casino.rounds import ledger_option, signed
from railbird.cli.common.command import COUNT, command, json_option
from railbird.cli.common.terminal import plain, print_json, print_table


@command
@click.option("--name", default="Player", metavar="NAME", help="Whose rounds (Player).")
@click.option("--all", "everybody", is_flag=True, help="Every table's rounds, whoever played.")
@click.option("--last", type=COUNT, default=20, help="How many rounds (20); at most 1,000.")
@click.option("--before", type=COUNT, help="Only rounds before this one.")
@ledger_option
@json_option
def run(name: str, everybody: bool, last: int, before: int | None, file: str | None, as_json: bool) -> None:
    """List finished rounds, newest first.

    Examples:
      railbird casino history
      railbird casino history --name Ada --last 100 --json
      railbird casino history --all --ledger club.sqlite
    """
    from railbird.casino.ledger.accounts import Ledger

    with Ledger(file, create=False) as ledger:
        account = None if everybody else ledger.local_account(name, create=False).id
        rounds = ledger.history(account, limit=last, before=before)
    if as_json:
        print_json({"rounds": rounds})
        return
    if not rounds:
        print("No finished rounds.")
        return
    rows = []
    for each in rounds:
        cards = [" ".join(each[key]) or "-" for key in ("player_cards", "board", "dealer_cards")]
        void = "void" if each["void_reason"] else ""
        if everybody:
            rest = [plain(each["table"]), void or f"{each['players']:,}"]
        else:
            rest = [void or each["decision"], f"{each['staked']:,}", signed(each["net"])]
        rows.append([str(each["round"]), *cards, *rest])
    more = ("Table", "Players") if everybody else ("Decision", "Staked", "Net")
    print_table(("Round", "Player", "Board", "Dealer", *more), rows, left=(1, 2, 3, 4))
