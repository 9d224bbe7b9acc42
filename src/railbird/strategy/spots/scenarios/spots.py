"""A scenario file as a way to state one spot."""

import re
from collections.abc import Callable

from railbird.strategy.spots.scenarios.reader import parse_scenario
from railbird.strategy.spots.scenarios.replay import as_written
from railbird.strategy.spots.scenarios.script import ScenarioError
from railbird.table.spot import Spot

_PREFLOP = re.compile(r"^[ \t\ufeff]*+\[[ \t]*preflop[ \t]*\]", re.IGNORECASE | re.MULTILINE)


def is_scenario(text: str) -> bool:
    return _PREFLOP.search(text) is not None


def last_spot(
    text: str, file: str, *, raise_to: bool = False, on_warning: Callable[[str], None] | None = None
) -> Spot:
    """The hero's last decision in the file, with the earlier ones played as the file expects."""
    scenario = parse_scenario(text, file, raise_to=raise_to)
    spots, replay = as_written(scenario)
    if not spots:
        raise ScenarioError(file, *replay.faults[-1])
    if on_warning:
        for line, reason in sorted([*scenario.notes, *replay.faults]):
            on_warning(f"{file}:{line}: {reason}")
    return spots[-1]
