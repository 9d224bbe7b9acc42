"""`railbird casino`."""

import click

from railbird.cli.common.command import Commands

MODULE_OF_COMMAND = {
    "advise": "casino.advise",
    "edge": "casino.edge",
    "strategy": "casino.strategy",
    "simulate": "casino.simulate",
    "play": "casino.play",
    "table": "casino.table",
    "history": "casino.history",
    "verify": "casino.verify",
}


@click.group(cls=Commands, modules=MODULE_OF_COMMAND)
def run() -> None:
    """Casino Hold'em for play money: solved exactly, and dealt.

    Examples:
      railbird casino advise Js8d --flop 9dQcQd
      railbird casino edge --side aa
      railbird casino play
    """
