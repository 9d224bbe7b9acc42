"""All that a clone knows of its original."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from railbird.strategy.protocol import Strategy

if TYPE_CHECKING:
    from railbird.strategy.players.clones.sizes import Sizes

PREFIX = "clone:"
ENOUGH_HANDS = 200


@dataclass(frozen=True)
class Clone:
    """Plain values, which go wherever a strategy does, workers included.

    The fields' order and values are hashed into checkpoints.
    """

    original: str
    hands: int
    """How many of the original's hands the tracker had."""
    vpip: float
    pfr: float
    afq: float
    weights: tuple[tuple[float, ...], ...] = field(repr=False)
    """The opponent model's, before the flop and after it."""
    sizes: tuple["Sizes", ...] = field(repr=False)
    """For each situation that `sizes.py` tells apart."""

    @property
    def is_thin(self) -> bool:
        """Built from so few hands that it is partly an average player."""
        return self.hands < ENOUGH_HANDS

    def __call__(self, seed: int = 0) -> Strategy:
        from railbird.strategy.players.clones.player import ClonePlayer

        return ClonePlayer(self.weights, self.sizes, self.vpip, self.pfr, self.afq, seed)
