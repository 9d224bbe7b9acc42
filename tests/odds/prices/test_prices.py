from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from railbird import InputError, odds

pots = st.floats(0.01, 1e6)
shares = st.floats(0.001, 0.999)
callers = st.integers(1, 9)


@pytest.mark.parametrize(
    ("outs", "flop", "turn"), [(4, 16.47, 8.70), (8, 31.45, 17.39), (9, 34.97, 19.57), (15, 54.12, 32.61)]
)
def test_the_familiar_draws(outs, flop, turn):
    assert [round(100 * odds.hit_chance(outs, street), 2) for street in ("flop", "turn")] == [flop, turn]


def test_the_outs_table_against_counting_cards():
    rows = odds.outs_table().records()
    assert [row["outs"] for row in rows] == list(range(1, 21))
    for row in rows:
        hits = sum(min(pair) < row["outs"] for pair in combinations(range(47), 2))
        expected = [row["outs"] / 47, row["outs"] / 46, 0.02 * row["outs"], hits / 1081, 0.04 * row["outs"]]
        assert list(row.values())[1:] == pytest.approx(expected)


def test_a_call_of_100_into_300():
    price = odds.pot_odds(300, 100, 0.2)
    assert (price.required_equity, price.ratio, price.action) == (0.25, 3, "fold")
    assert [price.call_ev, price.pot_needed, price.implied_needed] == pytest.approx([-20, 400, 100])
    assert price.defence_frequency == pytest.approx(2 / 3)
    assert odds.pot_odds(300, 100, 0.2, implied=150).action == "call"
    assert (odds.pot_odds(300, 100, 0).pot_needed, odds.pot_odds(300, 0, 0).action) == (None, "call")


@given(pots, pots, shares)
def test_a_call_breaks_even_at_the_equity_and_at_the_pot_it_needs(pot, call, equity):
    price = odds.pot_odds(pot, call, equity)
    assert price.call_ev == pytest.approx(equity * pot - (1 - equity) * call, abs=1e-6)
    assert odds.pot_odds(pot, call, price.required_equity).call_ev == 0
    assert odds.pot_odds(price.pot_needed, call, equity).call_ev == 0


def test_worked_bets():
    assert [odds.bet_size(1000, 0.3), odds.bet_size(100, 0.15)] == pytest.approx([750, 21.43], abs=0.002)
    assert [odds.bet_value(0.8, 1).ev, odds.bet_value(0.3, 2, callers=3).ev] == pytest.approx([1.4, 0.7])
    assert [row[2] for row in odds.size_table(100, [0.25], [1, 2, 3]).rows] == [50, 100, None]


@given(pots, shares, callers)
def test_a_sized_bet_offers_its_odds_and_breaks_even_at_them(pot, part, count):
    offer = part / (count + 1)
    bet = odds.bet_size(pot, offer, count)
    assert bet / (pot + (count + 1) * bet) == pytest.approx(offer)
    assert odds.bet_value(offer, bet, pot, count).break_even_bet == pytest.approx(bet)


@given(shares, pots, pots, callers, shares)
def test_the_value_of_a_bet(equity, bet, pot, count, fold):
    value, near_zero = odds.bet_value(equity, bet, pot, count, fold=fold), pytest.approx(0, abs=1e-5)
    called = equity * (pot + count * bet) - (1 - equity) * bet
    assert [value.ev_called, value.ev] == pytest.approx([called, fold * pot + (1 - fold) * called], abs=1e-5)
    if value.break_even_bet is not None and value.break_even_bet < 1e9:
        assert odds.bet_value(equity, value.break_even_bet, pot, count, fold=fold).ev == near_zero
    if value.break_even_fold:
        assert odds.bet_value(equity, bet, pot, count, fold=value.break_even_fold).ev == near_zero


@pytest.mark.parametrize("count", range(1, 10))
def test_the_three_regimes(count):
    values = [odds.bet_value(1 / (count + 1) + step, 5, callers=count) for step in (-0.01, 0, 0.01)]
    assert [(value.regime, value.break_even_bet is None) for value in values] == [
        ("falling", False),
        ("flat", True),
        ("rising", True),
    ]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (odds.bet_size, (100, 0.5), "below 50%"),
        (odds.bet_size, (100, 1 / 3, 2), "below 33.33%"),
        (odds.bet_size, (100, 0.1, 10), "callers must be a whole number from 1 to 9"),
        (odds.pot_odds, (-5, 1), "pot must be above 0"),
        (odds.pot_odds, (5, float("nan")), "call must be 0 or more"),
        (odds.pot_odds, (float("inf"), 1), "at most"),
        (odds.pot_odds, (5, 1, 30), "for 30% write 0.3"),
        (odds.bet_value, ("0.3", 1), "probability from 0 to 1"),
        (odds.hit_chance, (48,), "from 0 to 47"),
        (odds.hit_chance, (4, "river"), "flop or turn"),
    ],
)
def test_impossible_input_says_what_is_valid(function, arguments, message):
    with pytest.raises(InputError, match=message):
        function(*arguments)


def test_positions():
    assert [" ".join(odds.positions(players)) for players in range(2, 11)] == [
        "BTN BB",
        "BTN SB BB",
        "CO BTN SB BB",
        "HJ CO BTN SB BB",
        "UTG HJ CO BTN SB BB",
        "UTG LJ HJ CO BTN SB BB",
        "UTG UTG+1 LJ HJ CO BTN SB BB",
        "UTG UTG+1 UTG+2 LJ HJ CO BTN SB BB",
        "UTG UTG+1 UTG+2 UTG+3 LJ HJ CO BTN SB BB",
    ]
    assert list(odds.positions(7).values()) == [
        "early",
        "middle",
        "middle",
        "late",
        "late",
        "blinds",
        "blinds",
    ]
