"""Bytes to text, whatever saved them."""

import codecs
from collections.abc import Iterable, Iterator
from typing import IO

from railbird.history import limits
from railbird.history.problems import BadFileError

_BLOCK_BYTES = 1 << 18
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are cp1252. Deciding there and then also reads files that mix the two."""
    assert isinstance(error, UnicodeDecodeError)
    byte = error.object[error.start : error.start + 1]
    return byte.decode("cp1252", "ignore") or byte.decode("latin-1"), error.start + 1


codecs.register_error("railbird-cp1252", _as_windows_text)


def _decoder(start: bytes) -> codecs.IncrementalDecoder:
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), None)
    sample = start[:512]
    if encoding is None and max(sample[0::2].count(0), sample[1::2].count(0)) > len(sample) // 4:
        encoding = "utf-16-le" if sample[1::2].count(0) > sample[0::2].count(0) else "utf-16-be"
    return codecs.getincrementaldecoder(encoding or "utf-8")("replace" if encoding else "railbird-cp1252")


def text_blocks(file: IO[bytes]) -> Iterator[str]:
    """A file's text in large pieces, with every line end as a newline and no byte-order marks."""
    data = file.read(_BLOCK_BYTES)
    decoder, held = _decoder(data), ""
    while data:
        text = held + decoder.decode(data)
        data = file.read(_BLOCK_BYTES)
        if not data:
            text += decoder.decode(b"", True).replace("\ufffd", "")  # UTF-16 files can end in a stray byte
        # A line end may be cut in two by the end of the block.
        held = text[len(text.rstrip("\r")) :][-2:] if data else ""
        text = text[: len(text) - len(held)]
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        yield text.replace("\ufeff", "").replace("\0", "")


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
