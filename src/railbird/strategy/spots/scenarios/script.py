"""`Scenario`: what a file says, before any rule of poker is applied. Amounts are in the game's units."""

from typing import NamedTuple

from railbird.amounts import amount_text
from railbird.cards.card import Card
from railbird.errors import InputError
from railbird.table.game import Game, Post


class Remark(NamedTuple):
    line: int
    reason: str


class ScenarioError(InputError):
    """A file that is refused."""

    def __init__(self, file: str, line: int, reason: str) -> None:
        super().__init__(file, line, reason)
        self.file, self.line, self.reason = file, line, reason

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.reason}"


class Choice(NamedTuple):
    """One of F, K, C, R and A. A raise may have a size."""

    letter: str
    size: int | None = None

    def text(self, scale: int) -> str:
        return self.letter if self.size is None else f"{self.letter} {amount_text(self.size, scale)}"


class Entry(NamedTuple):
    """A player's action; or with `buttons` the hero's turn, and the choices that would pass."""

    line: int
    player: int
    choices: tuple[Choice, ...]
    buttons: str = ""


class Round(NamedTuple):
    line: int
    board: tuple[Card, ...]
    entries: tuple[Entry, ...]


class Scenario(NamedTuple):
    """Players are numbered from the button's left, as at a `Table`."""

    file: str
    description: str
    game: Game
    names: tuple[str, ...]
    stacks: tuple[int, ...]
    posts: tuple[Post, ...]
    hole: tuple[Card, ...]
    rounds: tuple[Round, ...]
    compares_sizes: bool
    raise_to: bool
    """`R n` is a total for the street, not what is added."""
    notes: tuple[Remark, ...]
    """Irregular text, and how it was read."""
    faults: tuple[Remark, ...]
    """Illegal poker that shows without playing the hand."""


def listed(choices: tuple[Choice, ...], scale: int) -> str:
    """Choices as a file writes them."""
    text = ", ".join(choice.text(scale) for choice in choices)
    return f"({text})" if len(choices) > 1 else text
