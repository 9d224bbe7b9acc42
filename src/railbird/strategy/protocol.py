"""What a strategy is."""

from typing import Protocol, runtime_checkable

from railbird.table.spot import Action, Spot


@runtime_checkable
class Strategy(Protocol):
    """A function from a `Spot` to an `Action`.

    It may also have `observe(hand)`, which gets each finished hand as its seat saw it, and
    `explain(spot)`, which returns an action together with a list of reasons. A class whose constructor
    takes `seed` is given one.
    """

    def act(self, spot: Spot) -> Action: ...
