"""Keeping the app's files from the computer's other accounts."""

import stat
from contextlib import suppress
from pathlib import Path


def make_private(path: Path) -> None:
    """If it is there. Windows has no such modes, and keeps a user's data folder private itself."""
    with suppress(OSError):
        path.chmod(stat.S_IMODE(path.stat().st_mode) & ~(stat.S_IRWXG | stat.S_IRWXO))


def make_private_folder(path: Path) -> None:
    path.mkdir(0o700, parents=True, exist_ok=True)
    make_private(path)
