"""How long each phase of a round lasts, and a countdown that can be paused."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

from railbird.casino.refusals import shown
from railbird.errors import InputError

Clock = Callable[[], float]
MAX_SECONDS = 86_400


@dataclass(frozen=True)
class Timers:
    """Seconds for each phase. With None it lasts until `advance`, or until everybody has decided."""

    betting: float | None = 15
    deal: float | None = 2
    decision: float | None = 15
    showdown: float | None = 3
    settlement: float | None = 5

    def __post_init__(self) -> None:
        for phase, seconds in asdict(self).items():
            if seconds is None:
                continue
            if type(seconds) not in (int, float) or not 0 <= seconds <= MAX_SECONDS:
                raise InputError(
                    f"the {phase} timer is None or up to {MAX_SECONDS:,} seconds, not {shown(seconds)}"
                )
            if seconds == 0 and phase in ("betting", "decision"):
                raise InputError(f"the {phase} timer cannot be 0: players need time to act")

    @classmethod
    def untimed(cls) -> "Timers":
        """`advance` closes the betting, and clears the table after the settlement."""
        return cls(None, 0, None, 0, None)


class Countdown:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._paused = clock, False
        self._left: float | None = None
        self._since = clock()

    @property
    def deadline(self) -> float | None:
        return None if self._paused or self._left is None else self._since + self._left

    @property
    def left(self) -> float | None:
        deadline = self.deadline
        return self._left if deadline is None else max(0.0, deadline - self._clock())

    @property
    def expired(self) -> bool:
        return not self._paused and self.left == 0

    def start(self, seconds: float | None) -> None:
        self._left, self._since = seconds, self._clock()

    def set_paused(self, paused: bool) -> None:
        self.start(self.left)
        self._paused = paused
