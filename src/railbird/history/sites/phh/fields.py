"""The fields of a PHH hand, checked for their types."""

import tomllib
from datetime import UTC, date, datetime, time
from decimal import Decimal
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from railbird.history.parsing.amounts import number_units
from railbird.history.parsing.clock import zone_named
from railbird.history.parsing.reader import check_nesting
from railbird.history.problems import BadHandError
from railbird.table.game import Post
from railbird.table.moves import Kind

Value = TypeVar("Value")


class Fields:
    def __init__(self, text: str) -> None:
        check_nesting(text)
        try:
            data: dict[str, Any] = tomllib.loads(text, parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            reason, _, place = str(error).partition(" (at line ")
            line = int(place.partition(",")[0]) - 1 if place[:1].isdigit() else 0
            raise BadHandError(f"not valid TOML: {reason[:200]}", line) from None
        self.section = ""
        if len(data) == 1 and isinstance(inner := next(iter(data.values())), dict):
            self.section, data = next(iter(data)), inner
        self.data = data

    def get(self, key: str, kind: type[Value]) -> Value | None:
        value = self.data.get(key)
        if value is not None and type(value) is not kind:
            raise BadHandError(f"{key} should be of type {kind.__name__}, not {repr(value)[:40]}", text=key)
        return value

    def text(self, key: str) -> str:
        """A label, which may be written as a number."""
        return str(self.data[key]) if type(self.data.get(key)) is int else self.get(key, str) or ""

    def items(self, key: str, kind: type[Value], count: int | None = None) -> list[Value] | None:
        values = self.get(key, list)
        if values is not None and count not in (None, len(values)):
            raise BadHandError(f"{key} has {len(values)} entries for {count} players", text=key)
        if values and kind is not object and any(type(value) is not kind for value in values):
            raise BadHandError(f"every entry of {key} should be of type {kind.__name__}", text=key)
        return values

    def amount(self, key: str) -> int:
        return self._units(key, self.data.get(key, 0))

    def amounts(self, key: str, count: int, signed: bool = False) -> list[int] | None:
        values = self.items(key, object, count)
        return None if values is None else [self._units(key, value, signed) for value in values]

    def required(self, key: str, value: Value | None) -> Value:
        if not value:
            raise BadHandError(f"the hand has no {key}")
        return value

    def moment(self) -> datetime | None:
        """None unless the day is given."""
        year, month, day = (self.get(key, int) for key in ("year", "month", "day"))
        if year is None or month is None or day is None:
            return None
        name = self.text("time_zone") or self.text("time_zone_abbreviation")
        try:
            naive = datetime.combine(date(year, month, day), self.get("time", time) or time())
            zone = zone_named(name) or (ZoneInfo(name) if "/" in name else None)
            return naive.replace(tzinfo=zone).astimezone(UTC) if zone else naive
        except (ValueError, OverflowError, LookupError, OSError):
            raise BadHandError(
                f"no such date or time zone: {year}-{month}-{day} {name[:40]}", text="year"
            ) from None

    def _units(self, key: str, value: Any, signed: bool = False) -> int:
        try:
            if signed and isinstance(value, int | Decimal) and str(value).startswith("-"):
                return -number_units(value.copy_negate() if isinstance(value, Decimal) else -value)
            return number_units(value)
        except BadHandError as error:
            raise BadHandError(f"{key}: {error}", text=key) from None


def posts_from(antes: list[int], blinds: list[int]) -> list[Post]:
    """The posts that PHH's two lists stand for. A negative blind is a newcomer's post."""
    order = [1, 0] if len(antes) == 2 else range(len(antes))  # heads-up, both lists start with the button
    live = [(player, blind) for player, blind in zip(order, blinds, strict=True) if blind > 0]
    has_small_blind = len(live) > 1 and blinds[0] > 0
    kinds = [Kind.SMALL_BLIND] * has_small_blind + [Kind.BIG_BLIND] + [Kind.STRADDLE] * len(live)
    posts = [Post(player, kind, blind) for (player, blind), kind in zip(live, kinds, strict=False)]
    posts += [
        Post(player, Kind.POST, -blind) for player, blind in zip(order, blinds, strict=True) if blind < 0
    ]
    ante_posts = sorted(
        Post(player, Kind.ANTE, ante) for player, ante in zip(order, antes, strict=True) if ante
    )
    if len(ante_posts) == 1:  # a big-blind ante comes after the blind
        posts.insert(has_small_blind + 1, ante_posts.pop())
    return ante_posts + posts


def stakes_from(posts: list[Post]) -> tuple[int, ...]:
    """The small blind, the big blind and the ante."""
    kinds = (Kind.SMALL_BLIND, Kind.BIG_BLIND, Kind.ANTE)
    return tuple(max((post.amount for post in posts if post.kind is kind), default=0) for kind in kinds)
