"""Why a hand or a file gave no `Hand`."""

from typing import NamedTuple

from railbird.errors import InputError


class BadHandError(InputError):
    """A hand that is cut off, cancelled, unreadable or wrong.

    `line` counts from 0 within the hand's text; `text` is a line of it to point at instead.
    """

    def __init__(self, reason: str, line: int = 0, text: str = "") -> None:
        super().__init__(reason)
        self.line, self.text = line, text


class OtherGameError(BadHandError):
    """Not a Texas Hold'em hand, and so passed over."""


class BadFileError(InputError):
    """A file that cannot be read any further than `line`."""

    def __init__(self, reason: str, line: int = 1) -> None:
        super().__init__(reason)
        self.line = line


class UnknownFormatError(BadFileError):
    """A file with no hands of any known site."""


class Problem(NamedTuple):
    """A hand or a file that was not read. If `skipped`, nothing is wrong with it: it is not Hold'em."""

    file: str
    line: int
    reason: str
    skipped: bool = False

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {'skipped: ' if self.skipped else ''}{self.reason}"


class HandWarning(UserWarning):
    """A `Problem` that nobody asked to be told of."""
