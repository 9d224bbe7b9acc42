"""What a site's module offers: how to find its hands in a file, and how to read one."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from railbird.history.results import Result
from railbird.table.record import Hand


class Piece(NamedTuple):
    """One hand's text, and the line of the file where it starts.

    The text is all that `parse` gets, so it repeats whatever the hand needs from the file's header.
    """

    text: str
    line: int


class Reader(NamedTuple):
    """A reader has either a `header`, or `detect` and `split`."""

    name: str
    parse: Callable[[str, str], Hand]
    """From a piece's text and its file's name. Raises `BadHandError` or `OtherGameError`."""
    header: re.Pattern[str] | None = None
    """For plain text: what starts each hand. It has no flags or groups, and starts with a literal."""
    detect: Callable[[str], bool] | None = None
    """Whether a file is of this format, from its first block of text."""
    split: Callable[[Iterator[str]], Iterator[Piece]] | None = None
    """From a file's blocks of text, in bounded memory. May raise `BadFileError`."""
    results: Callable[[str, str], list[Result]] | None = None
    """What a piece says of tournament results: a hand's finishes and bounties, or a whole summary."""
