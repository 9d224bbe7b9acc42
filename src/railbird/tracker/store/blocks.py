"""The outline of a DuckDB file, which is all that a rescue needs to know of it.

There are three headers and then blocks. Each starts with a checksum of the rest of it. The first header names the
format. The other two take turns to say where the tables are, and the one with the higher count is in force.
The layout is that of DuckDB's `single_file_block_manager.cpp` and `checksum.cpp`.
"""

from collections.abc import Iterator
from pathlib import Path

HEADER, BLOCK, WORD = 1 << 12, 1 << 18, 8
FIRST_BLOCK = 3 * HEADER
_SEED, _MULTIPLIER = 5381, 0xBF58476D1CE4E5B9


def has_duckdb_shape(path: Path) -> bool:
    return path.stat().st_size % BLOCK == FIRST_BLOCK


def sealed(block: bytes) -> bytes:
    """A header or block, with the checksum that its contents have now."""
    import numpy as np

    words = np.frombuffer(block, "<u8", offset=WORD)
    checksum = _SEED ^ int(np.bitwise_xor.reduce(words * np.uint64(_MULTIPLIER)))
    return checksum.to_bytes(WORD, "little") + block[WORD:]


def blocks_of(path: Path) -> Iterator[bytes]:
    """The three headers and then the blocks, filled up with zeros where the file is cut short."""
    with path.open("rb") as file:
        for _ in range(3):
            yield file.read(HEADER).ljust(HEADER, b"\0")
        while block := file.read(BLOCK):
            yield block.ljust(BLOCK, b"\0")
