"""Saving hands in another format."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from typing import Literal, get_args

from railbird.errors import InputError
from railbird.export.files import PathLike, replacing
from railbird.history.files.sources import files_among
from railbird.history.options import ReadOptions
from railbird.history.problems import BadHandError, Problem
from railbird.history.stream import OnProblem, located_hands
from railbird.progress import Progress
from railbird.table.record import Hand

Format = Literal["phh", "ohh", "pokerstars", "partypoker"]
FORMATS: tuple[Format, ...] = get_args(Format)
_PLAIN_TEXT = ("pokerstars", "partypoker")


def hand_text(hand: Hand, to: Format) -> str:
    """One hand in a format. Raises an `InputError` if the format cannot hold it."""
    if to not in FORMATS:
        raise InputError(f"the format is one of {', '.join(FORMATS)}, not {to!r}")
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
    if Path(out).exists() and any(Path(out).samefile(file) for file in files_among(paths)):
        raise InputError(f"{str(out)!r} is one of the files to be read; write to another, outside them")
    found = located_hands(paths, on_problem, progress, options)
    disguise = _Disguise() if anonymise else lambda hand: hand

    def texts() -> Iterator[str]:
        for raw, hand in found:
            try:
                yield hand_text(disguise(hand), to)
            except BadHandError as error:
                on_problem(Problem(raw.file, raw.line, str(error)))

    return write_texts(texts(), out, to)


def write_texts(texts: Iterator[str], path: PathLike, to: Format) -> int:
    first = list(islice(texts, 2))
    if not first:
        return 0
    numbered = to == "phh" and (len(first) > 1 or str(path).lower().endswith(".phhs"))
    written, interrupted = 0, False
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        try:
            for written, text in enumerate(chain(first, texts), 1):
                file.write(f"[{written}]\n" * numbered + text + "\n" * (3 if to in _PLAIN_TEXT else 1))
        except KeyboardInterrupt:
            interrupted = True
    if interrupted:
        raise KeyboardInterrupt
    return written


def anonymised(hands: Iterable[Hand]) -> Iterator[Hand]:
    """The hands with heroes called Hero, others Player1, Player2 and so on, and tables numbered."""
    return map(_Disguise(), hands)


class _Disguise:
    def __init__(self) -> None:
        self.names: dict[tuple[str, str], str] = {}
        self.tables: dict[str, str] = {}

    def __call__(self, hand: Hand) -> Hand:
        players = list(hand.players)
        for index, player in enumerate(players):
            new = f"Player{len(self.names) + 1}"
            name = "Hero" if index == hand.hero else self.names.setdefault((hand.site, player.name), new)
            players[index] = player._replace(name=name)
        table = hand.table and self.tables.setdefault(hand.table, f"Table{len(self.tables) + 1}")
        return hand._replace(players=tuple(players), table=table, notes=())
