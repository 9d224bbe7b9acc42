"""The decision at which a file stops."""

from pathlib import Path

from railbird.errors import InputError
from railbird.history import limits
from railbird.history.files.decoding import text_blocks
from railbird.history.sites.phh.hands import READER
from railbird.history.sites.phh.unfinished import pending_spot
from railbird.table.spot import Spot


def read_spot(file: str, raise_to: bool = False) -> Spot:
    """From a PHH hand, or from a scenario, whose raises are totals if `raise_to`."""
    text = ""
    try:
        with Path(file).open("rb") as stream:
            for block in text_blocks(stream):
                text += block
                if max(len(text), stream.tell() if stream.seekable() else 0) > 4 * limits.HAND_CHARACTERS:
                    raise InputError(f"{file} is too long to be one hand")
    except OSError as error:
        raise InputError(f"cannot read {file!r}: {error.strerror}") from None
    if READER.detect and READER.detect(text):
        return pending_spot(text, file)
    from railbird.strategy.spots.scenarios.spots import is_scenario, last_spot

    if not is_scenario(text):
        raise InputError(f"{file} is neither a PHH hand nor a scenario")
    return last_spot(text, file, raise_to=raise_to)
