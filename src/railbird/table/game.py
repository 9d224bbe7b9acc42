"""The stakes and house rules of a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from numbers import Integral, Real
from typing import NamedTuple

from railbird.errors import InputError
from railbird.table.moves import Kind
from railbird.table.record import CHIPS, Stakes, Structure


class Post(NamedTuple):
    """A forced bet. A player with too few chips posts what they have."""

    player: int
    kind: Kind
    amount: int


def chips(name: str, amount: object, least: int = 0, chip: int = 1) -> int:
    if not isinstance(amount, Integral) or int(amount) < least or int(amount) % chip:
        unit = "a whole number" if chip == 1 else f"a multiple of the smallest chip, {chip},"
        raise InputError(f"{name} must be {unit} of at least {least}, not {amount!r}")
    return int(amount)


@dataclass(frozen=True)
class Rake:
    """`percent` of all the pots together, rounded down to a chip, up to `cap` a hand."""

    percent: float
    cap: int | None = None
    no_flop_no_drop: bool = True

    def __post_init__(self) -> None:
        if not (isinstance(self.percent, Real) and 0 <= self.percent < 100):
            raise InputError(f"rake is a per cent from 0 to below 100, not {self.percent!r}")
        chips("the rake's cap", self.cap or 0)

    @cached_property
    def _share(self) -> tuple[int, int]:
        return (Fraction(str(self.percent)) / 100).as_integer_ratio()

    def from_each(self, pots: Sequence[int], saw_flop: bool, chip: int) -> list[int]:
        """What comes out of each pot: the main pot pays first."""
        (top, bottom), taken, so_far = self._share, [0], 0
        for pot in pots:
            so_far += pot if saw_flop or not self.no_flop_no_drop else 0
            due = so_far * top // bottom
            taken.append((due if self.cap is None else min(due, self.cap)) // chip * chip)
        return [after - before for before, after in pairwise(taken)]


@dataclass(frozen=True)
class Game:
    """Amounts are integers, of which `scale` make one unit of `currency`; all are multiples of `chip`."""

    small_blind: int
    big_blind: int
    structure: Structure = Structure.NO_LIMIT
    ante: int = 0
    big_blind_ante: bool = False
    """The big blind alone pays `ante`."""
    straddles: tuple[int, ...] = ()
    """Live raises in the dark, from the big blind's left on. Each acts as a new big blind."""
    small_bet: int = 0
    """The least bet, and in fixed-limit the only one before the turn. The big blind by default."""
    max_bets: int | None = 4
    """In fixed-limit, the bets and raises allowed on a street; the big blind is the first."""
    rake: Rake | None = None
    tournament: bool = False
    """Every hand is shown once a player is all-in."""
    chip: int = 1
    currency: str = CHIPS
    scale: int = 1

    def __post_init__(self) -> None:
        if self.structure not in list(Structure):
            raise InputError(f"the structure is one of {', '.join(Structure)}, not {self.structure!r}")
        chip = chips("the smallest chip", self.chip, 1)
        checked = {
            "structure": Structure(self.structure),
            "big_blind": chips("the big blind", self.big_blind, 1, chip),
            "small_blind": chips("the small blind", self.small_blind, 0, chip),
            "ante": chips("the ante", self.ante, 0, chip),
            "small_bet": chips("the small bet", self.small_bet or self.big_blind, 1, chip),
            "straddles": tuple(
                chips("a straddle", size, self.big_blind + 1, chip) for size in self.straddles
            ),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if self.small_blind > self.big_blind:
            raise InputError(f"the small blind, {self.small_blind}, is above the big blind, {self.big_blind}")
        if sorted(set(self.straddles)) != list(self.straddles):
            raise InputError(f"each straddle must be larger than the last, unlike {self.straddles}")
        if self.max_bets is not None:
            chips("max_bets", self.max_bets, 1)
        if str(chips("scale", self.scale, 1)).rstrip("0") != "1":
            raise InputError(f"scale is a power of ten, such as 100 for cents, not {self.scale}")

    @cached_property
    def stakes(self) -> Stakes:
        has_its_own = self.structure is Structure.FIXED_LIMIT or self.small_bet != self.big_blind
        small_bet = self.small_bet if has_its_own else 0
        return Stakes(
            self.structure, self.small_blind, self.big_blind, self.ante, self.currency, self.scale, small_bet
        )

    def posts(self, players: int) -> list[Post]:
        """The usual forced bets, in order. Drop the small blind or add a newcomer's post to vary them."""
        if players not in self._posts_by_players:
            self._posts_by_players[players] = self._usual_posts(players)
        return self._posts_by_players[players].copy()

    @cached_property
    def _posts_by_players(self) -> dict[int, list[Post]]:
        return {}

    def _usual_posts(self, players: int) -> list[Post]:
        small, big = (1, 0) if players == 2 else (0, 1)
        if len(self.straddles) > players - 2:
            raise InputError(f"{players} players leave too few seats for {len(self.straddles)} straddles")
        blinds = [Post(small, Kind.SMALL_BLIND, self.small_blind)] if self.small_blind else []
        blinds.append(Post(big, Kind.BIG_BLIND, self.big_blind))
        if self.ante and self.big_blind_ante:  # a short big blind pays the blind first
            blinds.append(Post(big, Kind.ANTE, self.ante))
        elif self.ante:
            blinds[:0] = [Post(player, Kind.ANTE, self.ante) for player in range(players)]
        return blinds + [Post(player, Kind.STRADDLE, size) for player, size in enumerate(self.straddles, 2)]
