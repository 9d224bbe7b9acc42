import random
from fractions import Fraction

import numpy as np
import pytest

from railbird.cards.card import DECK, mask_of
from railbird.casino import strategy_costs
from railbird.casino.analysis.learning import count_points
from railbird.casino.analysis.shapes import Shapes
from railbird.casino.analysis.strategies import always_calls, calls_by_points, item_points
from railbird.showdown.strength import strength_of
from tests.casino.plain_rules import points


@pytest.mark.slow
def test_the_count_gives_up_under_a_thousandth_of_the_ante():
    costs = strategy_costs()
    assert 0 == costs.cost("best") < costs.cost("points") < 0.001 < costs.cost("basic") < 0.01
    assert costs.cost("blind") == Fraction(27464897003, 347672625300) - Fraction(1363917077, 63213204600)


def test_the_strategy_that_is_priced_is_the_one_that_is_printed():
    source = random.Random(1)
    fives = [source.sample(DECK, 5) for _ in range(20_000)]
    holes, flops = (np.array([mask_of(five[part]) for five in fives]) for part in (slice(2), slice(2, 5)))
    shapes = Shapes(holes, flops, np.array([strength_of(mask_of(five)) for five in fives]))
    expected = [points(five[:2], five[2:]) for five in fives]
    assert np.where(always_calls(shapes), None, item_points(shapes).sum(axis=0)).tolist() == expected
    assert calls_by_points(shapes).tolist() == [count is None or count >= 25 for count in expected]


@pytest.mark.parametrize(
    ("hole", "flop", "total", "action"),
    [("Jc5d", "3h8hQs", 29, "call"), ("7c2d", "9hTh4s", 10, "fold"), ("2c2d", "9hTh4s", None, "call")],
)
def test_counting_one_hand(hole, flop, total, action):
    count = count_points(hole, flop)
    assert (count.points, count.action, count.cost) == (total, action, 0)
