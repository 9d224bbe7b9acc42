"""Dates as people type them, for the filters of every command and page."""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime, time

from railbird.errors import InputError

_DAYS = ("%Y %m %d", "%Y%m%d", "%d %b %Y", "%b %d %Y", "%Y %b %d")
_MONTHS = ("%Y %m", "%m %Y", "%b %Y", "%Y %b")
_CLOCK = re.compile(r"(?:t|,?\s+)(\d\d?)(:\d\d.*)$")
_MONTH_NAME = re.compile("|".join(["sept\\b", *(name.lower() for name in calendar.month_name[1:])]))


def first_moment(text: str) -> date:
    """The day on which `2025-08-10`, `10 Aug 2025`, `2025-08` or `2025` starts; or a time, as in `2025-8-10 20:00`."""
    return _span(text)[0]


def last_moment(text: str) -> date:
    """The same, but the last day of a month or a year."""
    return _span(text)[1]


def _span(text: str) -> tuple[date, date]:
    with suppress(ValueError):
        exact = text.strip()
        moment = date.fromisoformat(exact) if len(exact) <= 10 else datetime.fromisoformat(exact)
        return moment, moment
    plain = text.strip().lower()
    clock = _CLOCK.search(plain)
    plain = _MONTH_NAME.sub(lambda name: name[0][:3], plain[: clock.start()] if clock else plain)
    plain = " ".join(re.findall(r"\d+|[^\W\d_]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", plain)))
    days = _read(plain, _DAYS if not plain.isdecimal() or len(plain) == 8 else ())
    days = days or _read(plain, ("%d %m %Y", "%m %d %Y"))
    if len(days) > 1:
        raise InputError(f"{text!r} could be {' or '.join(map(str, sorted(days)))}: write one of those")
    for day in days:
        with suppress(ValueError):
            at = clock and time.fromisoformat(f"{clock[1]:0>2}{clock[2].upper()}")
            moment = datetime.combine(day, at) if at else day
            return moment, moment
    if not clock:
        for day in _read(plain, _MONTHS):
            return day, day.replace(day=calendar.monthrange(day.year, day.month)[1])
        for day in _read(plain, ("%Y",)):
            return day, day.replace(month=12, day=31)
    raise InputError(
        f"cannot read {text[:40]!r}: expected a date such as 2025-08-31, 31 Aug 2025, 2025-08 or 2025-08-31 20:00"
    )


def _read(plain: str, layouts: tuple[str, ...]) -> set[date]:
    found = set()
    for layout in layouts:
        with suppress(ValueError):
            found.add(datetime.strptime(plain, layout).date())
    return found
