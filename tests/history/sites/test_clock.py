import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from railbird.history.parsing.clock import header_time

CLOCKS = {
    "CET": "Europe/Paris",
    "PT": "America/Los_Angeles",
    "CT": "America/Chicago",
    "UTC": "UTC",
    "AET": "Australia/Sydney",
    "BRT": "America/Sao_Paulo",
}


def shown(time, zone):
    return f"{time.astimezone(ZoneInfo(zone)):%Y/%m/%d %H:%M:%S}"


@pytest.mark.parametrize("clock", CLOCKS)
def test_two_clocks_give_the_true_time_as_summer_time_ends(clock):
    rng = random.Random(1)
    for night in datetime(2023, 11, 5, tzinfo=UTC), datetime(2015, 11, 1, tzinfo=UTC):
        for _ in range(100):
            time = night + timedelta(seconds=rng.randrange(12 * 3600))
            header = f"{shown(time, CLOCKS[clock])} {clock} [{shown(time, 'America/New_York')} ET]"
            assert header_time(header) == (time, False), header


@pytest.mark.parametrize("other", ["", "2023/11/05 9:24:10 CUST "])
def test_with_one_known_clock_the_repeated_hour_is_unsure(other):
    assert header_time(f"{other}[2023/11/05 1:24:10 ET]") == (
        datetime(2023, 11, 5, 5, 24, 10, tzinfo=UTC),
        True,
    )
