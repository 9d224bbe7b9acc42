"""Printing into a pipe whose reader may go away, as `head` does."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, TextIO, cast

_CLOSED = (errno.EPIPE, errno.EINVAL)  # Windows reports a closed pipe as an invalid argument


class _Stream:
    def __init__(self, stream: TextIO, go_on: bool) -> None:
        self._stream, self._go_on = stream, go_on

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
            if self._go_on:  # so that results and notes about files keep their order
                self._stream.flush()
        except OSError as error:
            self._failed(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._failed(error)

    def _failed(self, error: OSError) -> None:
        if error.errno not in _CLOSED:
            raise error
        with Path(os.devnull).open("wb") as nowhere:  # or Python would complain as it flushes at exit
            os.dup2(nowhere.fileno(), self._stream.fileno())
        if not self._go_on:
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))  # which Click takes quietly


@contextmanager
def minding_pipes(go_on: bool) -> Iterator[None]:
    """A closed pipe ends the command quietly, or with `go_on` only loses what is printed after it."""
    out, err = (cast(TextIO, _Stream(stream or io.StringIO(), go_on)) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(err):
        yield
        out.flush()
