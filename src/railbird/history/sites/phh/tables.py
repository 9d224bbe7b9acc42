"""Cutting a PHH file into hands. It is never parsed whole, so that one bad hand spoils no other."""

import re
from collections import deque
from collections.abc import Iterator

from railbird.history import limits
from railbird.history.files.lines import lines_of
from railbird.history.parsing.reader import Piece
from railbird.text import TOML_STRING_OR_COMMENT

HEADING = re.compile(r"[ \t]*+\[\[?(?P<name>[^\[\]=,]++)\]\]?[ \t]*+(?:#.*)?")
_OWN_KEY = re.compile(r"""^[ \t]*+["']?(?:variant|blinds_or_straddles)["']?[ \t]*+=""", re.MULTILINE)
_REQUIRED = frozenset(("variant", "antes", "blinds_or_straddles", "starting_stacks", "actions"))
Lines = Iterator[tuple[int, str]]


def detect(start: str) -> bool:
    return bool(_OWN_KEY.search(start))


class _Table:
    def __init__(self, line: int, name: str | None, is_joined: bool = False) -> None:
        self.line, self.name, self.is_joined = line, name, is_joined
        self.lines: list[str] = []
        self.keys: set[str] = set()
        self.size = 0

    def is_hand(self) -> bool:
        """Or was meant to be one. The rest is the user's own, such as `[_meta]`."""
        if self.name is None:
            return not self.keys or not all(key.startswith("_") for key in self.keys)
        is_private = self.name.startswith("_") or "._" in self.name
        return self.name.isdigit() or len(self.keys & _REQUIRED) > is_private


def split(blocks: Iterator[str]) -> Iterator[Piece]:
    held = None
    for table in _tables(_with_whole_strings(lines_of(blocks))):
        if held and table.is_joined and not table.keys & _REQUIRED:  # no second hand, but a key given twice
            held.lines += table.lines[: max(limits.HAND_CHARACTERS - len(held.lines), 0)]
        elif table.is_hand():
            if held:
                yield Piece("\n".join(held.lines), held.line)
            held = table
    if held:
        yield Piece("\n".join(held.lines), held.line)


def _tables(lines: Lines) -> Iterator[_Table]:
    """A table starts at a heading; or, where .phh files were joined, at a key that comes again."""
    table = None
    for number, line in lines:
        key, equals, _ = line.partition("=")
        key = key.strip(" \t\"'")
        is_key = equals and key.isidentifier()
        if key.startswith("[") and (heading := HEADING.fullmatch(line)) and not _is_in_array(line, table):
            if table:
                yield table
            table = _Table(number, heading["name"].strip(" \t\"'"))
        elif table is None:
            if line.lstrip()[:1] in ("", "#"):
                continue
            table = _Table(number, None)
        elif is_key and key in table.keys and (key == "variant" or table.keys >= _REQUIRED):
            yield table
            table = _Table(number, None, is_joined=True)
        if table.size <= limits.HAND_CHARACTERS + 1:
            table.lines.append(line)
            table.size += len(line) + 1
            if is_key:
                table.keys.add(key)
    if table:
        yield table


def _is_in_array(line: str, table: _Table | None) -> bool:
    return line[0] != "[" and table is not None and table.lines[-1].rstrip().endswith((",", "["))


def _with_whole_strings(lines: Lines) -> Lines:
    """A string of several lines counts as one. One that is never closed spoils only its own hand."""
    again: deque[tuple[int, str]] = deque()
    for number, line in lines:
        if ('"""' in line or "'''" in line) and (quotes := _left_open(line)):
            size = 0
            for following in lines:
                again.append(following)
                size += len(following[1]) + 1
                if quotes in following[1] or size > limits.HAND_CHARACTERS:
                    whole = "\n".join([line, *(text for _, text in again)])
                    if not _left_open(whole):
                        line = whole
                        again.clear()
                    if not again or size > limits.HAND_CHARACTERS or len(again) > 1000:
                        break
        yield number, line
        while again:
            yield again.popleft()


def _left_open(text: str) -> str | None:
    for token in TOML_STRING_OR_COMMENT.finditer(text):
        if token[0] in ('""', "''") and text.startswith(token[0][0], token.end()):
            return token[0][0] * 3
    return None
