"""A file's text, line by line."""

from collections.abc import Iterable, Iterator

from railbird.history import limits
from railbird.history.problems import BadFileError


def lines_of(blocks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number, from 1, and without its end."""
    number, unfinished = 1, ""
    for block in blocks:
        *lines, unfinished = (unfinished + block).split("\n")
        yield from enumerate(lines, number)
        number += len(lines)
        if len(unfinished) > limits.LINE_CHARACTERS:
            raise BadFileError(f"a line is longer than {limits.LINE_CHARACTERS:,} characters", number)
    if unfinished:
        yield number, unfinished
