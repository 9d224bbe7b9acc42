"""Every reader, and cutting a file into hands with the right one."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import chain
from pkgutil import walk_packages

from railbird.history import limits, sites
from railbird.history.parsing.reader import Piece, Reader
from railbird.history.problems import UnknownFormatError

# A header that the end of a block cuts in two is found again with the next.
_LONGEST_HEADER = 400
_TRACES_OF_A_HAND = re.compile(r"^(?:Seat \d+: |\*\*\* SUMMARY)", re.MULTILINE)
# These repeat their header for each re-entry, and the blocks only make sense together.
_A_BLOCK_FOR_EACH_ENTRY = ("winamax-summary",)


@cache
def readers() -> dict[str, Reader]:
    """By name: the `READER` of each module under `sites/`."""
    modules = (import_module(module.name) for module in walk_packages(sites.__path__, f"{sites.__name__}."))
    return {module.READER.name: module.READER for module in modules if hasattr(module, "READER")}


@cache
def _any_header() -> re.Pattern[str]:
    return re.compile("|".join(reader.header.pattern for reader in readers().values() if reader.header))


def longest_piece(reader_name: str) -> int:
    return limits.SUMMARY_CHARACTERS if reader_name.endswith("-summary") else limits.HAND_CHARACTERS


def split_file(blocks: Iterator[str]) -> Iterator[tuple[Reader | None, Piece]]:
    """Each hand's text with its reader; with None, part of a hand whose start is missing."""
    start = next(blocks, "")
    blocks = chain([start], blocks)
    for reader in readers().values():
        if reader.detect and reader.split and reader.detect(start):
            return ((reader, piece) for piece in reader.split(blocks))
    return _split_at_headers(blocks)


def _split_at_headers(blocks: Iterator[str]) -> Iterator[tuple[Reader | None, Piece]]:
    """Plain text, in which sites may be mixed and a cut-off hand may end in the middle of a line."""
    with_headers = [(reader.header, reader) for reader in readers().values() if reader.header]
    reader: Reader | None = None
    text, line, searched, found, opening = "", 1, 0, False, ""
    for block in chain(blocks, [None]):
        text += block or ""
        start, limit = 0, len(text) if block is None else len(text) - _LONGEST_HEADER
        for match in _any_header().finditer(text, searched):
            at = match.start()
            if at >= limit:
                break
            searched = match.end()
            if '"' in text[max(text.rfind("\n", start, at), start) : at]:  # somebody pasted it into the chat
                continue
            if match[0] == opening and reader and reader.name in _A_BLOCK_FOR_EACH_ENTRY:
                continue
            if reader or _TRACES_OF_A_HAND.search(text, start, at):
                yield reader, Piece(text[start:at], line)
            line += text.count("\n", start, at)
            found, opening = True, match[0]
            start = at
            if not (reader and reader.header and reader.header.match(text, at)):
                reader = next(each for header, each in with_headers if header.match(text, at))
        text, searched = text[start:], max(searched, limit, start) - start
        longest = longest_piece(reader.name if reader else "")
        if len(text) > longest + 3 * limits.HAND_CHARACTERS:
            if not found:
                break
            if reader:  # it will be refused for its length; the search goes on in bounded memory
                yield reader, Piece(text[: longest + 1], line)
            line += text.count("\n", 0, searched)
            text, searched, reader = text[searched:], 0, None
    if reader:
        yield reader, Piece(text, line)
    elif not found:
        raise UnknownFormatError("no hand history of a known site was found in this file")
