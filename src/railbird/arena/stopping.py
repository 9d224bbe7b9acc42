"""A run that could not go on."""

from typing import Any

from railbird.errors import RailbirdError


class StoppedError(RailbirdError):
    """A match, league or tuning run lost its workers or its disk. `result` is that of what it had finished."""

    def __init__(self, reason: str, result: Any = None) -> None:
        super().__init__(reason)
        self.result = result
