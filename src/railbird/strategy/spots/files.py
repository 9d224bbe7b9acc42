"""The decision at which a file stops."""

from collections.abc import Callable

from railbird.errors import InputError
from railbird.history import limits
from railbird.history.files.stretches import unwrapped
from railbird.history.sites.phh.hands import READER
from railbird.history.sites.phh.unfinished import pending_spot
from railbird.table.spot import Spot
from railbird.text import read_text


def read_spot(
    file: str,
    raise_to: bool = False,
    *,
    encoding: str | None = None,
    on_warning: Callable[[str], None] | None = None,
) -> Spot:
    """From a PHH hand, or from a scenario, whose raises are totals if `raise_to`.

    `on_warning` is told of each part of a scenario that is ignored, or that breaks the rules, and of an
    encoding that is assumed.
    """
    text = unwrapped(read_text(file, limits.HAND_CHARACTERS, "one hand", encoding, on_warning))
    if READER.detect and READER.detect(text):
        return pending_spot(text, file)
    from railbird.strategy.spots.scenarios.spots import is_scenario, last_spot

    if not is_scenario(text):
        raise InputError(f"{file} is neither a PHH hand nor a scenario")
    return last_spot(text, file, raise_to=raise_to, on_warning=on_warning)
