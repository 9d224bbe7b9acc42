"""The files on a command line: which are read and which are written, with `~` and wildcards expanded.

A parameter is a path if its help calls it FILE, FOLDER, PATH, SCENARIO or STRATEGY. It is an output if it is
`--out` or `--plot`, or its type is a `Destination`.
"""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from railbird.cli.common.terminal import note
from railbird.errors import InputError, read_as
from railbird.export.files import check_destination, guarding
from railbird.export.protected import COMPANION_ENDINGS, Kind

_PATH_WORDS = {"FILE", "FOLDER", "PATH", "SCENARIO", "STRATEGY", "OPPONENTS", "SEATS"}
_OUTPUTS = {"--out", "--plot"}
_STORES = {"--db", "--checkpoint", "--ledger"}
_NOT_SAVED = 2


class PathText(click.ParamType[Any]):
    """Windows' shells leave `~` as it is, and so does any shell inside quotes or after `--db=`."""

    name = "FILE"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return _at_home(value) if isinstance(value, str) else value


class Destination(PathText):
    """A file that the command will save. With no `endings` any will do, and `kind` is for a store's own file."""

    def __init__(self, *endings: str, kind: Kind | None = None) -> None:
        self.endings, self.kind = endings, kind

    def check(self, path: str) -> None:
        check_destination(path, self.endings, kind=self.kind)


def typed_as_path(parameter: click.Parameter) -> click.ParamType[Any]:
    if parameter.type is not click.STRING:
        return parameter.type
    if _OUTPUTS & {*parameter.opts}:
        return Destination()
    return PathText() if _PATH_WORDS & _words(parameter) else parameter.type


def matches(text: str) -> list[str]:
    """The files that `*` and `?` stand for, which Windows' shells leave to the program; or else `text` itself."""
    if not re.search(r"[*?]", text) or os.path.lexists(text):
        return [text]
    return sorted(glob.glob(text.replace("[", "[[]"), recursive=True)) or [text]  # noqa: PTH207


class NamedFiles:
    def __init__(self, typed: Mapping[click.Parameter, list[str]]) -> None:
        self.outputs: list[tuple[str, str, Destination]] = []
        self._inputs: list[str] = []
        self._stores: list[str] = []
        self._scenarios: list[str] = []
        for parameter, texts in typed.items():
            for text in texts:
                self._add(parameter, max(parameter.opts, key=len), _at_home(text))

    def _add(self, parameter: click.Parameter, flag: str, text: str) -> None:
        if isinstance(parameter.type, Destination):
            self.outputs.append((flag, text, parameter.type))
        elif flag in _STORES:
            self._stores.append(text)
        elif isinstance(parameter.type, PathText):
            paths = matches(re.sub(r"(?i)(?<=\.py):\w+$", "", text))
            (self._scenarios if "SCENARIO" in _words(parameter) else self._inputs).extend(paths)
        elif os.path.isfile(text):  # noqa: PTH113 - unlike Path's, it never raises
            self._inputs.append(text)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Refuses a bad output before the work, and reports at the end what could not be saved."""
        if not self.outputs:
            yield
            return
        with guarding([*self._inputs, *_scenario_files(self._scenarios)]) as failures:
            self._check()
            try:
                yield
            except click.exceptions.Exit:
                if not failures:
                    raise
            finally:
                for failure in failures:
                    note(f"error: {failure}")
        if failures:
            raise click.exceptions.Exit(_NOT_SAVED)

    def _check(self) -> None:
        stores = [*self._stores, *(path for flag, path, _ in self.outputs if flag in _STORES)]
        taken = [_identity(store + ending) for store in stores for ending in ("", *COMPANION_ENDINGS)]
        for flag, path, destination in self.outputs:
            if flag not in _STORES:  # a store's own code opens it, and refuses any other file
                read_as(flag, destination.check, path)
                taken.append(_identity(path))
        for _, path, _ in self.outputs:
            if taken.count(_identity(path)) > 1:
                raise InputError(f"two results would be saved as {Path(path).name!r}: give each a name")


def _words(parameter: click.Parameter) -> set[str]:
    return {*re.findall(r"[A-Z]+", parameter.metavar or ""), str(parameter.name).upper()}


def _at_home(text: str) -> str:
    return os.path.expanduser(text) if re.match(r"~($|[/\\])", text) else text  # noqa: PTH111


def _identity(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))


def _scenario_files(paths: Iterable[str]) -> Iterator[str | Path]:
    """Only a folder's .txt files are read, so a report may be saved beside them again and again."""
    for path in paths:
        yield from Path(path).rglob("*.[tT][xX][tT]") if os.path.isdir(path) else [path]  # noqa: PTH112
