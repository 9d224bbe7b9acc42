"""The option of every command that runs a user's bot."""

import click

from railbird.amounts import read_amount
from railbird.cli.common.command import Reader

time_limit_option = click.option(
    "--time-limit",
    type=Reader("S", lambda text: float(read_amount(text.strip().removesuffix("s")))),
    default=10.0,
    help="Seconds for a Python bot's decision (10); 0 for no limit.",
)
