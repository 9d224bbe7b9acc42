"""The fields of a PHH hand, checked for their types."""

from datetime import UTC, date, datetime, time, tzinfo
from decimal import Decimal
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from railbird.history.parsing.amounts import UNIT, number_units
from railbird.history.parsing.clock import zone_named
from railbird.history.problems import BadHandError
from railbird.text import MarkupError, load_toml

Value = TypeVar("Value")

DEEP_STACK = 10**12
"""What stands in a `Hand` for a stack that is not known, which PHH writes as `inf`."""

_UNKNOWN = Decimal("inf")


class Fields:
    def __init__(self, text: str) -> None:
        try:
            data = load_toml(text, parse_float=Decimal)
        except MarkupError as error:
            raise BadHandError(error.reason, (error.line or 1) - 1) from None
        while len(data) == 1 and isinstance(inner := next(iter(data.values())), dict | list):
            if isinstance(inner, list):  # under a heading such as [[hands]]
                inner = inner[0] if len(inner) == 1 else None
            if not isinstance(inner, dict):
                break
            data = inner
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

    def stacks(self, key: str, count: int) -> list[int | None]:
        """None for one that is not known."""
        values = self.items(key, object, count) or ()
        return [
            None if type(value) is Decimal and value == _UNKNOWN else self._units(key, value)
            for value in values
        ]

    def required(self, key: str, value: Value | None) -> Value:
        if not value:
            raise BadHandError(f"the hand has no {key}")
        return value

    def moment(self, notes: list[str]) -> datetime | None:
        """None unless the day is given. With no zone it is in UTC, unless a place's own clock is meant."""
        year, month, day = (self.get(key, int) for key in ("year", "month", "day"))
        if year is None or month is None or day is None:
            return None
        abbreviation = self.text("time_zone_abbreviation")
        name = self.text("time_zone") or abbreviation
        is_local = self.get("_local_time", bool) or all(map(self.data.get, ("city", "region", "country")))
        try:
            naive = datetime.combine(date(year, month, day), self.get("time", time) or time())
            zone = _zone(name) if name else None if is_local else UTC
            if zone is None:
                notes += [f"the time zone {name[:40]!r} is not known, so the time is as printed"] * bool(name)
                return naive
            first, second = (naive.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
            return (second if second.tzname() == abbreviation else first).astimezone(UTC)
        except (ValueError, OverflowError):
            raise BadHandError(f"there is no such date as {year}-{month}-{day}", text="year") from None

    def _units(self, key: str, value: Any, signed: bool = False) -> int:
        if type(value) is int and 0 <= value < DEEP_STACK:
            return value * UNIT
        try:
            if signed and isinstance(value, int | Decimal) and str(value).startswith("-"):
                return -number_units(value.copy_negate() if isinstance(value, Decimal) else -value)
            return number_units(value)
        except BadHandError as error:
            raise BadHandError(f"{key}: {error}", text=key) from None


def _zone(name: str) -> tzinfo | None:
    try:
        return zone_named(name) or ZoneInfo(name)
    except (ValueError, LookupError, OSError):
        if "/" in name:
            raise BadHandError(f"there is no time zone {name[:40]!r}", text="time_zone") from None
        return None
