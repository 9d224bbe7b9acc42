"""What each seat won, and what it did wrong."""

from dataclasses import dataclass, field
from typing import Any

from railbird.intervals import per_100

_FAULTS_KEPT = 5


@dataclass
class Score:
    name: str
    big_blind: int
    hands: int = 0
    net: int = 0
    squares: int = 0
    faults: int = 0
    first_faults: list[tuple[str, str]] = field(default_factory=list)
    """For the first few, the state and what went wrong."""

    def add(self, net: int) -> None:
        self.hands += 1
        self.net += net
        self.squares += net * net

    def add_fault(self, state: str, reason: str) -> None:
        self.faults += 1
        if len(self.first_faults) < _FAULTS_KEPT:
            self.first_faults.append((state, reason))

    @property
    def bb_per_100(self) -> float:
        return 100 * self.net / (self.big_blind * max(self.hands, 1))

    @property
    def ci95(self) -> float | None:
        """The half-width, with each hand as a sample."""
        return per_100(self.hands, self.net / self.big_blind, self.squares / self.big_blind**2)[1]

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "net": self.net,
            "bb_per_100": self.bb_per_100,
            "ci95": self.ci95,
            "faults": self.faults,
            "first_faults": [{"state": state, "reason": reason} for state, reason in self.first_faults],
        }


@dataclass
class Outcome:
    players: list[Score]
    seed: int
    interrupted: bool = False
    cut_short: bool = False
    """The dealer went away in the middle of a hand, or before the first."""

    @property
    def hands(self) -> int:
        return self.players[0].hands

    def to_dict(self) -> dict[str, Any]:
        return {"hands": self.hands, "seed": self.seed, "players": [each.to_dict() for each in self.players]}
