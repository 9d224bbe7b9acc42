import random

import pytest

from railbird.arena.acpc.scores import Score
from railbird.intervals import fixed_interval, per_100, student_95


@pytest.mark.parametrize(
    ("degrees", "point"), [(1, 12.706), (2, 4.303), (9, 2.262), (30, 2.042), (10**6, 1.96)]
)
def test_students_points_are_those_of_the_printed_tables(degrees, point):
    assert student_95(degrees) == pytest.approx(point, abs=5e-4)


def test_the_interval_of_three_samples_holds_the_mean_95_times_in_100():
    dice, held = random.Random(1), 0
    for _ in range(20_000):
        samples = [dice.gauss(0, 1) for _ in range(3)]
        held += abs(sum(samples) / 3) <= fixed_interval(3, sum(samples), sum(x * x for x in samples))
    assert held / 20_000 == pytest.approx(0.95, abs=0.005)


def test_one_sample_has_no_interval():
    assert per_100(1, 2, 4) == (200, None)


def test_a_short_acpc_match_has_students_interval():
    score = Score("bot", 2)
    for net in (2, 4, 6):
        score.add(net)
    assert score.ci95 == pytest.approx(100 * 4.303 / 3**0.5, rel=1e-3)
