from itertools import islice

import pytest

from railbird import Question, equity
from railbird.showdown.effort import BUDGETS, equity_within, next_cards_within, sharpened

WIDE = ["40%"] * 4


@pytest.mark.parametrize("effort", BUDGETS)
def test_a_small_question_is_exact_at_any_effort(effort):
    result = equity_within(Question(["AhKh", "QsQd"], "2h7hQc3s"), effort)
    assert (result.method, result.players[0].equity) == ("exact", pytest.approx(7 / 44))


def test_less_effort_stops_sampling_sooner():
    glance, usual = (equity_within(Question(WIDE), effort) for effort in ("glance", "usual"))
    assert usual.std_error <= BUDGETS["usual"].error < glance.std_error <= BUDGETS["glance"].error


def test_next_cards_are_all_exact_or_all_sampled():
    small = next_cards_within(Question(["AhKh", "QsQd"], "2h7hQc3s"), "usual")
    assert {each.method for each in small.by_next_card.values()} == {"exact"}
    wide = next_cards_within(Question(WIDE, "2h7hQc"), "glance")
    assert {each.trials for each in wide.by_next_card.values()} == {BUDGETS["glance"].trials_a_card}


def test_sharpening_counts_what_it_can_and_samples_the_rest():
    (counted,) = sharpened(Question(["AhKh", "QsQd"]))
    assert counted.players[0].equity == equity("AhKh", "QsQd").players[0].equity
    first, second = islice(sharpened(Question(["40%"] * 6)), 2)
    assert first.std_error > second.std_error > 0
