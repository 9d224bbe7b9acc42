"""`--out` and `--plot`. Every command checks their paths before any work."""

from collections.abc import Callable
from typing import Protocol

import click

from railbird.cli.common.paths import Destination
from railbird.cli.common.terminal import note, plain
from railbird.export.files import PLOT_ENDINGS, TABLE_ENDINGS, PathLike, deferring_failure, saved_as


class Saveable(Protocol):
    def save(self, path: str) -> None: ...


TABLE_FILE = Destination(*TABLE_ENDINGS)
out_option = click.option("--out", type=TABLE_FILE, help="Save the table as .csv, .xlsx or .parquet.")
plot_option = click.option(
    "--plot", type=Destination(*PLOT_ENDINGS), help="Save the picture as .png or .svg."
)


def save(path: str | None, make: Callable[[], Saveable]) -> None:
    """A failure is reported when the command ends, so that it costs neither the result nor the other files."""
    if path is not None:
        with deferring_failure():
            make().save(path)
        note_saved(path)


def note_saved(path: PathLike) -> None:
    if saved_as(path) == path:
        note(f"Saved {plain(str(path))}")
