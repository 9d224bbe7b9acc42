"""Options that the casino's commands share."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from railbird.casino.rules import Rules


def _read(_context: click.Context, _option: click.Parameter, path: str | None) -> "Rules":
    from railbird.casino.rules import STANDARD, read_rules

    return STANDARD if path is None else read_rules(path)


rules_option = click.option(
    "--rules", metavar="FILE", callback=_read, help="A TOML file of other pay tables and rule options."
)
