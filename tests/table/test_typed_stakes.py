from decimal import Decimal

import pytest

from railbird.errors import InputError
from railbird.table.typed_stakes import read_blinds, read_game, read_stacks, read_units


@pytest.mark.parametrize(
    ("text", "small", "big"),
    [("NL2", 1, 2), ("NL5", 2, 5), ("NL10", 5, 10), ("NL25", 10, 25), ("NL50", 25, 50), ("NL200", 100, 200)],
)
def test_a_buy_in_stands_for_its_usual_blinds_in_cents(text, small, big):
    assert [100 * blind for blind in read_blinds(text)] == [small, big]


@pytest.mark.parametrize(
    ("text", "stacks"),
    [
        ("40bb", [80]),
        ("40 bb", [80]),
        ("40bb,60bb", [80, 120]),
        ("40, 60, 100 BB", [80, 120, 200]),
        ("10 k", [10_000]),
    ],
)
def test_stacks_may_be_in_big_blinds(text, stacks):
    assert read_stacks(text, Decimal(2)) == stacks


@pytest.mark.parametrize(("text", "message"), [("40bb, 200", "after every stack"), ("40,60bb", "could be")])
def test_stacks_that_could_be_in_either_unit_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_stacks(text, Decimal(2))


def test_an_amount_at_a_table():
    game = read_game("0,05/0,10", "no-limit")
    assert [read_units(text, game) for text in ("6bb", "2,5 bb", "0,60", "60c")] == [60, 25, 60, 60]
