"""Reading hands from files, one at a time."""

import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from railbird.export.files import PathLike
from railbird.history.files.sources import READ_ERRORS, files_among, reason_for, sources_in
from railbird.history.formats import longest_piece, readers, split_file
from railbird.history.marks import MARK, unmarked
from railbird.history.options import OnNote, ReadOptions, log_note
from railbird.history.problems import (
    BadFileError,
    BadHandError,
    HandWarning,
    OtherGameError,
    Problem,
    UnknownFormatError,
)
from railbird.progress import Progress, ignore
from railbird.table.record import Hand
from railbird.text import MISFIT, Text

OnProblem = Callable[[Problem], None]


class RawHand(NamedTuple):
    """A hand's text as found, with all that is needed to read it."""

    reader: str
    text: str
    file: str
    line: int


def _warn(problem: Problem) -> None:
    warnings.warn(str(problem), HandWarning, stacklevel=3)


def read_hands(
    *paths: PathLike,
    encoding: str | None = None,
    game: PathLike | None = None,
    on_problem: OnProblem = _warn,
    on_note: OnNote = log_note,
    progress: Progress = ignore,
) -> Iterator[Hand]:
    """Every Hold'em hand in files, folders and zip archives, of any site, in bounded memory.

    A hand or file that cannot be read is passed to `on_problem`, by default a warning, and reading goes
    on. A hand that the files repeat comes again. `progress` is told of each finished file.

    `encoding` is that of the files that are not Unicode; without it, `on_note` is told once that cp1252 is
    assumed. `game` is the .game file of ACPC logs that do not record their game.
    """
    options = ReadOptions(encoding, game, on_note)
    return (hand for _, hand in located_hands(paths, on_problem, progress, options))


def located_hands(
    paths: Sequence[PathLike], on_problem: OnProblem, progress: Progress, options: ReadOptions | None = None
) -> Iterator[tuple[RawHand, Hand]]:
    return _sift(raw_hands_among(paths, progress, options), on_problem)


def raw_hands_among(
    paths: Sequence[PathLike], progress: Progress = ignore, options: ReadOptions | None = None
) -> Iterator[RawHand | Problem]:
    """A path that does not exist is refused at once, before any hand."""
    files, named = files_among(paths), set(map(Path, paths))
    options = options or ReadOptions()

    def found() -> Iterator[RawHand | Problem]:
        for done, file in enumerate(files, 1):
            yield from raw_hands(file, file in named, options)
            progress(done / len(files))

    return found()


def parse_hands(text: str, *, on_problem: OnProblem = _warn) -> Iterator[Hand]:
    """`read_hands` for text that is already at hand, such as a pasted hand."""
    source = Text(io.BytesIO(text.encode("utf-8", "replace")))
    return (hand for _, hand in _sift(_raw_hands_in("<text>", source, True, ReadOptions()), on_problem))


def _sift(found: Iterator[RawHand | Problem], on_problem: OnProblem) -> Iterator[tuple[RawHand, Hand]]:
    for item in found:
        if isinstance(item, Problem):
            on_problem(item)
        elif isinstance(result := read_raw(item), Problem):
            on_problem(result)
        else:
            yield item, result


def raw_hands(path: Path, named: bool, options: ReadOptions | None = None) -> Iterator[RawHand | Problem]:
    """The hands of one file or archive. A file with none has failed if it was `named`, else is skipped."""
    options = options or ReadOptions()
    for source in sources_in(path):
        if isinstance(source, Problem):
            yield source
            continue
        try:
            with source.open() as file:
                text = Text(file, options.encoding)
                yield from _raw_hands_in(source.name, text, named and source.name == str(path), options)
        except READ_ERRORS as error:
            yield Problem(source.name, 1, reason_for(error))


def _raw_hands_in(file: str, text: Text, named: bool, options: ReadOptions) -> Iterator[RawHand | Problem]:
    for found in split_file(iter(text), options.game):
        if isinstance(found, BadFileError):
            yield Problem(file, found.line, str(found), isinstance(found, UnknownFormatError) and not named)
            continue
        reader, piece = found
        if not piece.text.isascii():
            if MISFIT in piece.text:
                yield Problem(file, piece.line, f"{text.misfit()}; name this hand's encoding with --encoding")
                continue
            if text.is_assumed:
                if not options.assumed:
                    options.on_note(text.assumption(file, piece.text))
                options.assumed.add(file)
        own_text, own_file = unmarked(piece.text, file) if MARK in piece.text else (piece.text, file)
        yield RawHand(reader.name, own_text, own_file, piece.line)


def read_raw(raw: RawHand) -> Hand | Problem:
    if len(raw.text) > (longest := longest_piece(raw.reader)):
        return Problem(raw.file, raw.line, f"the hand is longer than {longest:,} characters")
    try:
        return readers()[raw.reader].parse(raw.text, raw.file)
    except BadHandError as error:
        within = raw.text.count("\n", 0, max(raw.text.find(error.text), 0)) if error.text else error.line
        return Problem(raw.file, raw.line + within, str(error), isinstance(error, OtherGameError))
