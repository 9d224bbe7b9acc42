"""The INI layer of a scenario file. Unlike `configparser`, it knows the line of every item of a list."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from railbird.strategy.spots.scenarios.script import Remark, ScenarioError

MAX_CHARACTERS, MAX_ITEMS, MAX_ITEM_CHARACTERS = 100_000, 500, 200
SECTIONS = ("table", "preflop", "flop", "turn", "river")

_HEADER = re.compile(r"\[([^\]]*)\]\s*(?:[#;].*)?")
_ITEM = re.compile(r'(?:"[^"\n]*+"|\([^()]*+\)|[^,])++')
_TYPED_QUOTES = str.maketrans("\u201c\u201d\u201e", '"""')


class Text(NamedTuple):
    """A value or an item of one, with a newline for each line of the file that it passes."""

    line: int
    text: str


class Section(NamedTuple):
    line: int
    values: dict[str, Text]


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:60] + "...")


def did_you_mean(word: str, known: Collection[str], likeness: float = 0.7) -> str:
    close = get_close_matches(word[:60], known, 1, likeness)
    return f"; did you mean {close[0]}?" if close else ""


def read_sections(text: str, file: str) -> tuple[dict[str, Section], str, list[Remark]]:
    """The sections by name, the description that the `#` lines above them make, and what was ignored."""
    if len(text) > MAX_CHARACTERS:
        raise ScenarioError(file, 1, f"a scenario has at most {MAX_CHARACTERS:,} characters")
    sections: dict[str, Section] = {}
    description: list[str] = []
    values: dict[str, Text] | None = None
    unknown: list[Text] = []
    name, key, key_indent = "", "", 0
    lines = re.split(r"\r\n?|\n", text.replace("\ufeff", "").translate(_TYPED_QUOTES))
    for number, raw in enumerate(lines, 1):
        line, indent = raw.strip(" \x1a").strip(), len(raw) - len(raw.lstrip())
        if not line or line[0] in "#;":
            description += line[1:].split() if line.startswith("#") and values is None else []
        elif header := _HEADER.fullmatch(line):
            name, values, key = header[1].strip().lower(), {}, ""
            if name in sections:
                raise ScenarioError(file, number, f"[{name}] is there twice, but a file is one hand")
            if name in SECTIONS:
                sections[name] = Section(number, values)
            else:
                unknown.append(Text(number, name))
        elif values is None:
            reason = f"a scenario starts with [table] or [preflop], or a # comment, not {quoted(line)}"
            raise ScenarioError(file, number, reason)
        elif name not in SECTIONS:
            continue
        elif key and indent > key_indent:
            first, before = values[key]
            values[key] = Text(first, before + "\n" * (number - first - before.count("\n")) + line)
        else:
            written, *value = re.split("[=:]", line, maxsplit=1)
            key, key_indent = written.strip().lower(), indent
            if not value or not key:
                reason = f"expected `key = value`, not {quoted(line)}; indent a line that continues a value"
                raise ScenarioError(file, number, reason)
            if key in values:
                raise ScenarioError(file, number, f"{quoted(key)} is given twice")
            values[key] = Text(number, value[0].strip())
    for number, name in unknown:  # TestSuite ignores them all, but a misspelt one would change the hand
        if hint := did_you_mean(name, [each for each in SECTIONS if each not in sections]):
            raise ScenarioError(file, number, f"there is no section {quoted(name)}{hint}")
    ignored = [Remark(number, f"the section {quoted(name)} is ignored") for number, name in unknown]
    return sections, " ".join(description), ignored


def items(value: Text | None, file: str) -> Iterator[Text]:
    """What stands between the commas outside quotes and parentheses."""
    if value is None:
        return
    for count, match in enumerate(_ITEM.finditer(value.text)):
        item = match[0].strip()
        line = value.line + value.text.count("\n", 0, match.end() - len(match[0].lstrip()))
        if count == MAX_ITEMS:
            raise ScenarioError(file, line, f"a list has at most {MAX_ITEMS} entries")
        if len(item) > MAX_ITEM_CHARACTERS:
            reason = f"an entry has at most {MAX_ITEM_CHARACTERS} characters, unlike {quoted(item)}"
            raise ScenarioError(file, line, reason)
        if item:
            yield Text(line, item)
