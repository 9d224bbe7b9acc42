"""The times that sites print."""

from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo

from railbird.history.problems import BadHandError

# Sites use these for a place's clock all year round, summer time or not.
_PLACES = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
}
_PLACES |= {"CET": "Europe/Paris", "WET": "Europe/Lisbon", "EET": "Europe/Helsinki", "MSK": "Europe/Moscow"}
_HOURS = {"UTC": 0, "GMT": 0, "BST": 1, "WEST": 1, "CEST": 2, "EEST": 3, "MSD": 4, "MSKS": 4, "ICT": 7}
_HOURS |= {"EST": -5, "EDT": -4, "CDT": -5, "PST": -8, "PDT": -7, "BRT": -3, "ART": -3, "JST": 9}


@cache
def zone_named(name: str) -> tzinfo | None:
    if name in _PLACES:
        return ZoneInfo(_PLACES[name])
    return timezone(timedelta(hours=_HOURS[name])) if name in _HOURS else None


def moment(*fields: str | int, zone: str = "") -> datetime:
    """Year, month, day, hour, minute and second, in UTC; or with no zone, if `zone` is not one we know."""
    try:
        known = zone_named(zone) if zone in _PLACES or zone in _HOURS else None
        time = datetime(*map(int, fields), tzinfo=known)  # type: ignore[misc, arg-type]
        return time.astimezone(UTC) if known else time
    except (ValueError, OverflowError):
        raise BadHandError(f"there is no such date or time as {' '.join(map(str, fields))}") from None
