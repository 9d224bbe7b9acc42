"""What the user can tell the readers, where a file does not say."""

import logging
from collections.abc import Callable

from railbird.export.files import PathLike
from railbird.history.sites.acpc.definition import Definition, read_game
from railbird.text import encoding_named

OnNote = Callable[[str], None]
log_note: OnNote = logging.getLogger("railbird").warning
"""Unless a program sets up logging, this prints to standard error."""


class ReadOptions:
    """For one run of reading, over any number of files.

    `encoding` is that of the files that are not Unicode. `game` is the game definition, or its file, for
    ACPC logs that do not record theirs. `on_note` is told, once, if an encoding has to be assumed.
    """

    def __init__(
        self,
        encoding: str | None = None,
        game: Definition | PathLike | None = None,
        on_note: OnNote = log_note,
    ) -> None:
        self.encoding = None if encoding is None else encoding_named(encoding)
        self.game = game if game is None or isinstance(game, Definition) else read_game(game)
        self.on_note = on_note
        self.assumed: set[str] = set()
        """The files so far in which a hand was read with an assumed encoding."""
