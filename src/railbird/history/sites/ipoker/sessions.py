"""iPoker's XML: cutting a session into games, and parsing one safely.

A file is never parsed whole. It may be cut off or still growing, and one bad game must not lose the others.
"""

import re
from collections.abc import Iterator
from itertools import chain
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from railbird.history import limits
from railbird.history.parsing.reader import Piece
from railbird.history.problems import BadFileError, BadHandError, UnknownFormatError

_XML = re.compile(r"\A\s*+<|^<(?:\?xml|session|root)\b", re.MULTILINE)
_SIGNS = re.compile(r"<session\s++sessioncode=|<game\s++gamecode=|<gametype>|<!DOCTYPE (?:session|root)\b")
_BOUNDARY = re.compile(r"<game[\s>]|</game>|<session[\s>]|<root[\s>]|<!DOCTYPE|<!ENTITY")
_LONGEST_BOUNDARY = len("<!DOCTYPE")
# Every piece repeats the header, so a huge one would multiply the work.
_LONGEST_HEADER = 1 << 14
_TAG = re.compile(r"<(/?)[^<>!?][^<>]*+(?<!/)>")
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d++|#x[0-9a-fA-F]++);)")
_NO_DTD = "XML with a DTD or entity declarations is refused"
_TOO_DEEP = f"XML elements are nested more than {limits.NESTING} deep"


def detect(start: str) -> bool:
    return bool(_SIGNS.search(start) and _XML.search(start, 0, 2000))


def split(blocks: Iterator[str]) -> Iterator[Piece]:
    """Each game as a session of its own, with the header on the line where the game starts."""
    header, found, in_long_game = "", False, False
    for text, line, end in _stretches(blocks):
        if text.startswith(("<!DOCTYPE", "<!ENTITY")):
            raise BadFileError(_NO_DTD, line)
        if re.match(r"<game[\s>]", text):
            closing = "</game></session>" if end == "</game>" else ""
            found, in_long_game = True, len(text) > limits.HAND_CHARACTERS
            yield Piece(f"<session>{header}{text}{closing}", line)
        elif not in_long_game or text.startswith(("</game>", "<session", "<root")):
            in_long_game = False
            header = _header_after(text, line, header)
            if end == "</game>":
                found = True
                yield Piece(text, line)
    if not found:
        raise UnknownFormatError("this iPoker session holds no games")


def _stretches(blocks: Iterator[str]) -> Iterator[tuple[str, int, str]]:
    """The text from each boundary to the next, its line, and that next boundary. Long ones come in parts."""
    text, line, searched = "", 1, 0
    for block in chain(blocks, [None]):
        text += block or ""
        start = 0
        for match in _BOUNDARY.finditer(text, searched):
            yield text[start : match.start()], line, match[0]
            line += text.count("\n", start, match.start())
            start, searched = match.span()
        searched = max(searched, len(text) - _LONGEST_BOUNDARY)
        if searched - start > limits.HAND_CHARACTERS:
            yield text[start:searched], line, ""
            line += text.count("\n", start, searched)
            start = searched
        text, searched = text[start:], searched - start
    yield text, line, ""


def _header_after(text: str, line: int, header: str) -> str:
    """The header in force after some text that lies outside any game."""
    depth = 0
    for tag in _TAG.finditer(text):
        depth = max(depth - 1, 0) if tag[1] else depth + 1
        if depth > limits.NESTING:
            raise BadFileError(_TOO_DEEP, line + text.count("\n", 0, tag.start()))
    if "<gametype" not in text:
        return "" if text.startswith(("<session", "<root")) else header
    fields = text.partition("<general>")[2].partition("</general>")[0]
    if len(fields) > _LONGEST_HEADER:
        raise BadFileError(f"the session's header is longer than {_LONGEST_HEADER:,} characters", line)
    return "<general>" + fields.replace("\n", " ") + "</general>"


def parse_xml(text: str) -> Element:
    if "<game" not in text.replace("<gametype", "").replace("<gamecount", ""):
        raise BadHandError("the hand is cut off: its start is missing")
    builder, parser, depth = TreeBuilder(), expat.ParserCreate("utf-8"), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > limits.NESTING:
            raise BadHandError(_TOO_DEEP, parser.CurrentLineNumber - 1)
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def refuse(*_: object) -> None:
        raise BadHandError(_NO_DTD)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, refuse
    try:
        # A name such as "Sit & Go" is not always escaped.
        parser.Parse(_BARE_AMPERSAND.sub("&amp;", text).encode("utf-8", "replace"), True)
    except expat.ExpatError as error:
        if "</game>" not in text:
            raise BadHandError("the hand is cut off: it has no </game>") from None
        raise BadHandError(f"bad XML: {expat.ErrorString(error.code)}", error.lineno - 1) from None
    return builder.close()
