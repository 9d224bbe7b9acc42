"""Amounts inside typed actions, blinds and stacks."""

import pytest

from railbird.errors import InputError
from railbird.strategy import set_up


def dollars(spot, amount):
    return amount / spot.game.scale


@pytest.mark.parametrize("amount", ["1,500", "1 500", "$1,500", "1.5k", "1.500,00"])
def test_thousands_in_actions_and_pots(amount):
    spot = set_up("AhKd", blinds="250/500", actions=f"raise to {amount}, call,fold").spot
    assert (spot.position, dollars(spot, spot.to_call)) == ("BTN", 1500)
    spot = set_up("AhKd", "2c7dJh", pot=amount).spot
    assert dollars(spot, spot.pot) == 1500


def test_decimal_commas():
    spot = set_up("AhKd", blinds="0,05/0,10", stack="0,95", actions="r 0,25,c, r 7,5bb").spot
    assert (spot.game.scale, spot.big_blind, spot.stack, spot.to_call, spot.position) == (
        100,
        10,
        95,
        75,
        "BTN",
    )


@pytest.mark.parametrize(
    ("stack", "players", "stacks"),
    [
        ("1,500", None, [1500] * 6),
        ("1,500", 2, [1500] * 2),
        ("1 500", None, [1500] * 6),
        ("10,000", None, [10_000] * 6),
        ("25,500", 6, [25_500] * 6),
        ("25,500", 2, [500, 25]),
        ("25, 500", None, [500, 25]),
        ("1,500, 2,000", None, [2000, 1500]),
        ("200,85,140", None, [85, 140, 200]),
        ("100,100,100", None, [100] * 3),
        ("200 85 140", None, [85, 140, 200]),
        ("12,5; 30", 2, [30, 12.5]),
    ],
)
def test_one_stack_or_several(stack, players, stacks):
    spot = set_up("AhKd", stack=stack, players=players).spot
    assert [dollars(spot, left + bet) for left, bet in zip(spot.stacks, spot.bets, strict=True)] == stacks


@pytest.mark.parametrize(
    "typed",
    [
        {"blinds": "10/20", "stack": "25,500"},
        {"blinds": "0.05/0.10", "stack": "12,50"},
        {"stack": "200, 85,140"},
        {"stack": "1.500"},
        {"actions": "raise 1.500", "stack": "9000"},
        {"actions": "6,18"},
    ],
)
def test_what_could_be_read_in_two_ways_is_refused(typed):
    with pytest.raises(InputError, match="could be"):
        set_up("AhKd", **typed)
