"""Saving hands in another format."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from typing import Literal, get_args

from railbird.errors import InputError, SaveError
from railbird.export.files import PLOT_ENDINGS, PathLike, check_destination, replacing
from railbird.history.anonymising import Disguise
from railbird.history.options import ReadOptions
from railbird.history.problems import BadHandError, Problem
from railbird.history.replay.streets import last_street
from railbird.history.stream import OnProblem, located_hands
from railbird.progress import Progress
from railbird.table.moves import BOARD_SIZES
from railbird.table.record import Hand

Format = Literal["phh", "ohh", "pokerstars", "partypoker"]
FORMATS: tuple[Format, ...] = get_args(Format)
_PLAIN_TEXT = ("pokerstars", "partypoker")
_FORMAT_OF_ENDING = {
    ".phh": "phh", ".phhs": "phh", ".toml": "phh", ".ohh": "ohh", ".json": "ohh", ".jsonl": "ohh",
    ".xml": "ipoker", ".csv": "pokernow",
}  # fmt: skip
_OTHER_ENDINGS = (
    ".xlsx", ".xls", ".ods", ".tsv", ".parquet", ".feather", ".arrow", ".npz", ".pkl", *PLOT_ENDINGS, ".jpg",
    ".pdf", ".docx", ".html", ".yaml", ".duckdb", ".db", ".sqlite", ".zip", ".gz", ".bz2", ".xz", ".7z", ".tar",
)  # fmt: skip


def hand_text(hand: Hand, to: Format) -> str:
    """One hand in a format. Raises an `InputError` if the format cannot hold it."""
    if to not in FORMATS:
        raise InputError(f"the format is one of {', '.join(FORMATS)}, not {to!r}")
    if to != "phh" and len(hand.board) < BOARD_SIZES[last_street(hand)]:
        raise BadHandError("only PHH can hold a hand whose board is not known")
    text: str = import_module(f"railbird.history.writers.{to}").write(hand)
    return text


def write_hands(hands: Iterable[Hand], path: PathLike, to: Format) -> int:
    """Write hands to one file, and return how many. A hand that the format cannot hold raises.

    An existing file is replaced once the new one is whole; with no hands it is left alone. Ctrl-C keeps
    the hands so far. PHH numbers its hands `[1]`, `[2]`, except a lone one in a .phh file.
    """
    return write_texts((hand_text(hand, to) for hand in hands), path, to)


def convert(
    paths: Sequence[PathLike],
    out: PathLike,
    to: Format,
    *,
    anonymise: bool,
    on_problem: OnProblem,
    progress: Progress,
    options: ReadOptions | None = None,
) -> int:
    """`write_hands` for the hands in some files, with each that cannot be read or written as a problem."""
    check_destination(out, inputs=paths)
    found = located_hands(paths, on_problem, progress, options)
    disguise = Disguise() if anonymise else lambda hand: hand

    def texts() -> Iterator[str]:
        for raw, hand in found:
            try:
                yield hand_text(disguise(hand), to)
            except BadHandError as error:
                on_problem(Problem(raw.file, raw.line, str(error)))

    return write_texts(texts(), out, to)


def write_texts(texts: Iterator[str], path: PathLike, to: Format) -> int:
    check_name(path, to)
    first = list(islice(texts, 2))
    numbered = to == "phh" and (len(first) > 1 or str(path).lower().endswith(".phhs"))
    gap = "\n" * (3 if to in _PLAIN_TEXT else 1)
    return save_texts(
        (f"[{n}]\n" * numbered + text + gap for n, text in enumerate(chain(first, texts), 1)), path
    )


def check_name(path: PathLike, to: str) -> None:
    """Refuse a name that promises something other than hands in the format, or of the reader, `to`."""
    ending = Path(path).suffix.lower()
    if _FORMAT_OF_ENDING.get(ending, to) != to or ending in _OTHER_ENDINGS:
        usual = {"phh": ".phhs", "ohh": ".ohh"}.get(to, ".txt")
        raise SaveError(path, f"hands in {to} format are not saved as {ending}; end the name in {usual}")


def save_texts(texts: Iterator[str], path: PathLike) -> int:
    """One after another, as `write_hands` describes."""
    if (first := next(texts, None)) is None:
        return 0
    written, interrupted = 0, False
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        try:
            for text in chain([first], texts):
                file.write(text)
                written += 1
        except KeyboardInterrupt:
            interrupted = True
    if interrupted:
        raise KeyboardInterrupt
    return written
