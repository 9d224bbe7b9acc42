"""Why a tracker's file cannot be used, in words that give the cause and a way on."""

import re
import shlex
from pathlib import Path

import duckdb

from railbird.errors import RailbirdError

# DuckDB gives these one type, and quotes the system's own words for the cause.
_NO_ROOM = re.compile(
    r"No space left|quota exceeded|File too large|not enough space|disk is full", re.IGNORECASE
)
_NO_RIGHT = re.compile(
    r"Permission denied|Read-only file system|Access is denied|not permitted", re.IGNORECASE
)
_DAMAGE = re.compile(
    r"Corrupt|checksum|not a valid DuckDB|Could not read (?:enough|all|from)|deserialize|replaying WAL",
    re.IGNORECASE,
)
_NOT_OF_THE_FILE = (
    duckdb.ProgrammingError,
    duckdb.DataError,
    duckdb.NotSupportedError,
    duckdb.InterruptException,
)


class TrackerError(RailbirdError):
    """A tracker file that cannot be used now."""


class UnavailableError(TrackerError):
    """The file is whole, and trying again later may work."""


class DamagedError(TrackerError):
    """Part of the file is not as it was written."""


def damaged(path: Path, sign: str) -> DamagedError:
    new = path.with_name(f"{path.stem}-rescued.duckdb")
    return DamagedError(
        f"cannot use the tracker {str(path)!r}: it is damaged ({sign}). "
        "To save what can still be read in a new one, run: "
        f"railbird rescue --db {_typed(path)} --out {_typed(new)}"
    )


def _typed(path: Path) -> str:
    """Windows' shells know only double quotes."""
    return f'"{path}"' if path.drive else shlex.quote(str(path))


def explained(path: Path, error: duckdb.Error | OSError) -> TrackerError | None:
    """None if it is the query that is at fault."""
    if isinstance(error, _NOT_OF_THE_FILE):
        return None
    name, words = repr(str(path)), str(error).replace(str(path.absolute()), "")
    first_line = str(error).partition("\n")[0]
    if isinstance(error, duckdb.ResourceInUseException):
        return UnavailableError(f"{name} is already open in this program: close that DuckDB connection first")
    if isinstance(error, duckdb.OutOfMemoryException):
        return UnavailableError(f"there is not enough memory for this work on {name}: close other programs")
    if cause := _NO_ROOM.search(words):
        return UnavailableError(
            f"cannot write to the tracker {name}: the disk is full ({cause[0].lower()}). "
            "What it held is safe; free some space and try again"
        )
    if cause := _NO_RIGHT.search(words):
        return UnavailableError(
            f"cannot use the tracker {name}: {cause[0].lower()}. "
            "Allow reading and writing of it and its folder, or use a copy"
        )
    if _DAMAGE.search(words) or isinstance(error, duckdb.SerializationException):
        return damaged(path, "a checksum is wrong" if "checksum" in words else "part of it cannot be read")
    if isinstance(error, duckdb.IOException | duckdb.TransactionException | OSError):
        return UnavailableError(f"cannot use the tracker {name}: {first_line}. Check the disk and try again")
    return TrackerError(f"cannot use the tracker {name}: {first_line}. If this lasts, try railbird rescue")
