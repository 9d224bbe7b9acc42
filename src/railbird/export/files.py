"""The one way to write a file. It spares inputs and stores, and a failure leaves what was there before."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from railbird.errors import SaveError
from railbird.export.protected import DESCRIPTIONS, Kind, kind_of

PathLike = str | os.PathLike[str]
TABLE_ENDINGS = (".csv", ".xlsx", ".parquet")
PLOT_ENDINGS = (".png", ".svg")


@dataclass
class _Guard:
    inputs: tuple[PathLike, ...]
    failures: dict[str, SaveError] = field(default_factory=dict)


_GUARD: ContextVar[_Guard | None] = ContextVar("guard", default=None)


@contextmanager
def guarding(inputs: Iterable[PathLike]) -> Iterator[Collection[SaveError]]:
    """Around a whole command. No file among `inputs`, or in a folder among them, is replaced inside it.

    A finished file that cannot be put in place does not stop the command. Its error is added to the
    collection that this gives, which the caller must report.
    """
    guard = _Guard(tuple(inputs))
    token = _GUARD.set(guard)
    try:
        yield guard.failures.values()
    finally:
        _GUARD.reset(token)


@contextmanager
def deferring_failure() -> Iterator[None]:
    """Around saving that comes before a result is shown. Inside `guarding`, a failure waits for the end."""
    try:
        yield
    except SaveError as error:
        if (guard := _GUARD.get()) is None:
            raise
        _forget_failure(error.path)
        guard.failures[error.path] = error


def saved_as(path: PathLike) -> PathLike | None:
    """Where the file for `path` went. After a deferred failure that is the kept draft, or nowhere."""
    guard = _GUARD.get()
    failure = guard.failures.get(os.fspath(path)) if guard else None
    return failure.draft if failure else path


def check_destination(
    path: PathLike,
    endings: Collection[str] = (),
    *,
    inputs: Iterable[PathLike] = (),
    kind: Kind | None = None,
) -> str:
    """The path's ending in lower case, once it is known that such a file could be saved there.

    With no `endings`, any will do. A store's own code names its `kind`, and may then replace a file of that
    kind, even one that it has read.
    """
    ending = Path(path).suffix.lower()
    if endings and ending not in endings:
        *others, last = endings
        raise SaveError(path, f"the name must end in {', '.join(others)}{' or ' * bool(others)}{last}")
    with _explained(path):
        if not _is_stream(_replaceable(path, inputs, kind)):
            _new_draft(Path(path).resolve().parent).unlink()  # only trying tells whether a folder is writable
    return ending


@contextmanager
def replacing(path: PathLike, *, inputs: Iterable[PathLike] = (), kind: Kind | None = None) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` only if all goes well, and is then on the disk.

    It refuses what `check_destination` does. The file keeps its mode, and a pipe or a device is written to.
    If only the last step fails, the draft is kept, and the `SaveError` names it.
    """
    with _explained(path):
        old, target = _replaceable(path, inputs, kind), Path(path).resolve()  # through a link, not over it
        draft = _new_draft(
            Path(tempfile.gettempdir()) if _is_stream(old) else target.parent, private=bool(old)
        )
        try:
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
    with deferring_failure():
        try:
            with _explained(path):
                _deliver(draft, path, kind)
        except SaveError as error:
            raise SaveError(path, error.reason, _kept(draft, Path(path))) from error
        _forget_failure(os.fspath(path))


def free_name(path: PathLike) -> Path:
    """`path` if nothing is there, and otherwise the first of NAME-2, NAME-3 and so on that is free."""
    first = Path(path)
    names = (first.with_stem(f"{first.stem}-{number}") if number > 1 else first for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _replaceable(path: PathLike, inputs: Iterable[PathLike], kind: Kind | None) -> os.stat_result | None:
    """What is at `path` now, unless that must stay."""
    target = Path(path)
    if "\0" in str(target):
        raise SaveError(path, "a name cannot hold a null character")
    if target.is_dir() or os.fspath(path).endswith(("/", os.sep)):
        raise SaveError(path, "that is a folder")
    if not target.parent.is_dir():
        raise SaveError(path, f"there is no folder {str(target.parent)!r}")
    try:
        old = target.stat()
    except FileNotFoundError:
        return None
    if not os.access(target, os.W_OK):
        raise SaveError(path, "the file is read-only")
    if not stat.S_ISREG(old.st_mode) or not old.st_size:
        return old
    real = target.resolve()
    found = kind_of(real) if real.exists() else None  # standard output may be a file that has no name
    if found is None:
        guard = _GUARD.get()
        if any(_is_same(old, file) for file in _files_in([*inputs, *(guard.inputs if guard else ())])):
            raise SaveError(path, "it is one of the files to be read; choose another name")
    elif found != kind:
        raise SaveError(path, f"it holds {DESCRIPTIONS[found]}, which would be lost; choose another name")
    return old


def _files_in(inputs: Iterable[PathLike]) -> Iterator[PathLike]:
    for path in inputs:
        yield path
        for folder, _, names in os.walk(path):
            yield from (Path(folder, name) for name in names)


def _is_same(status: os.stat_result, file: PathLike | int) -> bool:
    try:
        return os.path.samestat(status, os.stat(file))  # noqa: PTH116 - it may be a descriptor
    except (OSError, ValueError):
        return False


def _is_stream(old: os.stat_result | None) -> bool:
    return old is not None and (not stat.S_ISREG(old.st_mode) or _standard_stream(old) is not None)


def _standard_stream(old: os.stat_result) -> int | None:
    """`--out /dev/stdout >> log` names an ordinary file, which the shell has open."""
    return next((number for number in (1, 2) if old.st_ino and _is_same(old, number)), None)


def _new_draft(folder: Path, private: bool = True) -> Path:
    draft = folder / f".{os.urandom(6).hex()}.part"
    draft.touch(0o600 if private else 0o666, exist_ok=False)
    return draft


def _deliver(draft: Path, path: PathLike, kind: Kind | None) -> None:
    old = _replaceable(path, (), kind)  # again, since the work may have taken hours
    if old and _is_stream(old):
        _pour(draft, path, _standard_stream(old))
        draft.unlink()
        return
    if old:
        if sys.platform != "win32":
            with suppress(OSError):  # only root may give a file away, and only a member may choose its group
                os.chown(draft, -1, old.st_gid)
                os.chown(draft, old.st_uid, -1)
        with suppress(OSError):  # some file systems have no modes
            draft.chmod(stat.S_IMODE(old.st_mode))
    target = Path(path).resolve()
    draft.replace(target)
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot flush one
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _pour(draft: Path, path: PathLike, descriptor: int | None) -> None:
    if descriptor:
        sys.stdout.flush()
    with (
        suppress(BrokenPipeError),  # the reader has had all that it wants
        draft.open("rb") as source,
        open(descriptor or path, "wb", closefd=not descriptor) as stream,
    ):
        shutil.copyfileobj(source, stream)


def _kept(draft: Path, target: Path) -> Path:
    """The draft, under a name that shows in its folder and opens in the right program."""
    name = free_name(draft.with_name(f"{target.stem}-unsaved{target.suffix}"))
    try:
        return draft.rename(name)
    except OSError:
        return draft


def _forget_failure(path: str) -> None:
    """A checkpoint is saved again and again, and only its latest draft is worth keeping."""
    guard = _GUARD.get()
    if guard and (earlier := guard.failures.pop(path, None)) and earlier.draft:
        earlier.draft.unlink(missing_ok=True)


@contextmanager
def _explained(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(path, str(error.strerror or error)) from error
