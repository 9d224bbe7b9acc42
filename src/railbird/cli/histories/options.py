"""The options of every command that reads hand histories."""

import click

from railbird.cli.common.command import Reader
from railbird.cli.common.terminal import note, plain
from railbird.text import encoding_named

encoding_option = click.option(
    "--encoding",
    type=Reader("NAME", encoding_named),
    help="Of files that are not Unicode, such as cp1251 or gbk; by default cp1252.",
)
game_option = click.option("--game", metavar="FILE", help="The .game file of ACPC logs that record no game.")


def show_note(message: str) -> None:
    note(plain(message))
