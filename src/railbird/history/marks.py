"""The one line that an export of original text adds to a hand, for what its own file told of it.

Some readers take facts from the file's name, and PokerNow's also from the rest of its log.
"""

import json
import re

from railbird.text import MarkupError, load_json

MARK = "Railbird export: "
_LINE = re.compile(rf"\n{MARK}(\{{.*\}}) *+(?=\n|$)")


def mark(file: str, heading: str | None = None) -> str:
    facts = {"file": re.split(r"[/\\]", file)[-1], **({} if heading is None else {"heading": heading})}
    return MARK + json.dumps(facts)


def unmarked(text: str, file: str) -> tuple[str, str]:
    """A hand's text as it was first read, and its first file's name as if that were inside `file`."""
    found = _LINE.search(text)
    try:
        facts = load_json(found[1]) if found else {}
    except MarkupError:
        facts = {}
    if not found or not isinstance(facts.get("file"), str):
        return text, file
    text = text[: found.start()] + text[found.end() :]
    if isinstance(heading := facts.get("heading"), str):
        text = heading + text[text.find("\n") :]
    return text, f"{file}/{facts['file']}"
