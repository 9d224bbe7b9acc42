"""Opening the tracker's file. DuckDB admits one writer or many readers, so each holds it briefly and waits its turn."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from railbird.errors import InputError, RailbirdError
from railbird.tracker.store import schema
from railbird.tracker.store.schema import Connection

LOCK_WAIT_SECONDS = 120.0
_LOCK_SIGNS = ("set lock", "being used by another process", "already open in")
_SETTINGS = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
# File locks do not hold between the threads of one process.
_turn = threading.RLock()


class TrackerError(RailbirdError):
    """A tracker file that cannot be used now."""


def check_text(*texts: str | None) -> None:
    """A command line can hold bytes that are not text, which DuckDB cannot take."""
    for text in texts:
        try:
            (text or "").encode()
        except UnicodeError:
            raise InputError(f"{text!r} is not valid text") from None


class Database:
    def __init__(self, path: Path) -> None:
        check_text(str(path.absolute()))
        self.path = path
        self._checked = False

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        if not os.path.lexists(self.path):
            raise InputError(f"there is no tracker at {str(self.path)!r} yet: make one with railbird import")
        with _turn:
            with self._connected(read_only=True) as connection:
                if self._is_current(connection):
                    yield connection
                    return
            with self.writing():
                pass
            with self._connected(read_only=True) as connection:
                yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, on a file that is made or upgraded first if need be."""
        with _turn:
            if not os.path.lexists(self.path) or (self.path.is_file() and not self.path.stat().st_size):
                self._create()
            if not self._checked:  # read-only, so that a file that we refuse is not touched
                with self._connected(read_only=True) as connection:
                    self._is_current(connection)
            with self._connected(read_only=False) as connection:
                current = self._is_current(connection)
                connection.begin()
                if not current:
                    schema.upgrade(connection)
                yield connection
                connection.commit()

    def _create(self) -> None:
        """Build the file aside, so that it is never seen half made."""
        draft = self.path.with_name(f".{os.urandom(6).hex()}.duckdb")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with duckdb.connect(draft, config=dict(_SETTINGS)) as connection:
                schema.create(connection)
            with suppress(OSError):
                os.link(draft, self.path)  # unlike a rename, this cannot replace another process's file
            if not self.path.exists() or not self.path.stat().st_size:
                draft.replace(self.path)
        except (OSError, duckdb.IOException) as error:
            raise InputError(
                f"cannot make a tracker at {str(self.path)!r}: {getattr(error, 'strerror', error)}"
            ) from None
        finally:
            with suppress(OSError):
                draft.unlink()

    def _is_current(self, connection: Connection) -> bool:
        try:
            version, definitions = connection.execute(
                "SELECT format_version, definitions FROM store.meta"
            ).fetchall()[0]
        except (duckdb.CatalogException, duckdb.BinderException, IndexError):
            raise InputError(f"{str(self.path)!r} is a database, but not a Railbird tracker") from None
        if version > schema.FORMAT_VERSION:
            raise TrackerError(
                f"{str(self.path)!r} has format version {version}, and this Railbird knows only up to "
                f"{schema.FORMAT_VERSION}. The file is untouched; upgrade Railbird to use it"
            )
        self._checked = True
        return bool(version == schema.FORMAT_VERSION and definitions == schema.DEFINITIONS)

    @contextmanager
    def _connected(self, read_only: bool) -> Iterator[Connection]:
        """The file goes by a fixed name in the catalogue, since its own could be that of a schema."""
        if not self._checked:
            self._refuse_other_files()
        connection = duckdb.connect(config=dict(_SETTINGS))
        try:
            self._attach(connection, read_only)
            yield connection
        except (
            duckdb.IOException,
            duckdb.FatalException,
            duckdb.SerializationException,
            duckdb.OutOfMemoryException,
        ) as error:
            raise TrackerError(f"cannot use {str(self.path)!r}: {error}") from None
        except (duckdb.InterruptException, RuntimeError) as error:
            if "interrupt" in str(error).lower():
                raise KeyboardInterrupt from None
            raise
        finally:
            connection.close()

    def _attach(self, connection: Connection, read_only: bool) -> None:
        quoted, deadline = str(self.path.absolute()).replace("'", "''"), time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                connection.execute(f"ATTACH '{quoted}' AS railbird (TYPE duckdb, READ_ONLY {read_only})")
                break
            except duckdb.IOException as error:
                if not any(sign in str(error).replace(quoted, "").lower() for sign in _LOCK_SIGNS):
                    raise
                if time.monotonic() > deadline:
                    raise TrackerError(
                        f"another program has held {str(self.path)!r} for too long: {error}"
                    ) from None
                time.sleep(0.02)
        connection.execute("USE railbird; SET enable_progress_bar = false")

    def _refuse_other_files(self) -> None:
        if os.path.exists(self.path) and not self.path.is_file():  # noqa: PTH110 - a pipe would never open
            raise InputError(f"{str(self.path)!r} is not a file, and so not a Railbird tracker")
        try:
            with self.path.open("rb") as file:
                start = file.read(12)
        except OSError as error:
            if os.name == "nt" and self.path.is_file():  # Windows keeps everybody out while it is written
                return
            raise InputError(f"cannot open {str(self.path)!r}: {error.strerror}") from None
        if start[8:] != b"DUCK":
            raise InputError(f"{str(self.path)!r} is not a Railbird tracker")
