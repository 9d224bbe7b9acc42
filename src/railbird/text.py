"""Reading text files."""

import codecs
import io
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import IO

from railbird.errors import InputError

_BLOCK_BYTES, _OVERLAP = 1 << 18, 1 << 10
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
"""Among more than these, a name of a few letters in a page of ASCII cannot be told."""


def encoding_of(data: bytes) -> str:
    import chardet  # slow to load, and most files are plain ASCII

    return chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def text_blocks(file: IO[bytes]) -> Iterator[str]:
    """A file's text in large pieces, with every line end as a newline and no byte-order marks."""
    data, decoder, held = file.read(_BLOCK_BYTES), None, ""
    while data:
        following = file.read(_BLOCK_BYTES)
        if decoder is None and not (data.isascii() and 0 not in data):
            decoder = codecs.getincrementaldecoder(encoding_of(data + following[:_OVERLAP]))("replace")
        text, data = held + (decoder.decode(data) if decoder else data.decode()), following
        # A line end may be cut in two by the end of the block.
        held = text[len(text.rstrip("\r")) :][-2:] if data else ""
        text = text[: len(text) - len(held)]
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        yield text.replace("\ufeff", "").replace("\0", "")


def decode(data: bytes) -> str:
    return "".join(text_blocks(io.BytesIO(data)))


def read_text(path: str | PathLike[str], most: int, what: str) -> str:
    """The text of a file that is `what`, such as "a rule file", and has at most `most` characters."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(4 * most + 5)  # a character takes at most four bytes, and so does a leading mark
    except OSError as error:
        raise InputError(f"cannot read {str(path)!r}: {error.strerror}") from None
    text = decode(data)
    if len(text) > most or len(data) > 4 * most + 4:
        raise InputError(f"{Path(path).name}: {what} has at most {most:,} characters")
    return text
