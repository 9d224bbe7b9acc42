"""`--out` and `--plot`. Their paths are checked as the command line is read, before any work."""

from collections.abc import Callable
from typing import Protocol

import click

from railbird.cli.common.command import Destination
from railbird.cli.common.terminal import note
from railbird.export.files import PLOT_ENDINGS, TABLE_ENDINGS, check_destination


class Saveable(Protocol):
    def save(self, path: str) -> None: ...


def _destination(endings: tuple[str, ...]) -> Destination:
    def read(path: str) -> str:
        check_destination(path, endings)
        return path

    return Destination("FILE", read)


TABLE_FILE = _destination(TABLE_ENDINGS)
out_option = click.option("--out", type=TABLE_FILE, help="Save the table as .csv, .xlsx or .parquet.")
plot_option = click.option(
    "--plot", type=_destination(PLOT_ENDINGS), help="Save the picture as .png or .svg."
)


def save(path: str | None, make: Callable[[], Saveable]) -> None:
    if path is not None:
        make().save(path)
        note(f"Saved {path}")
