from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from railbird.amounts import amount_text, grouped_text, in_units, read_amount, read_count
from railbird.errors import InputError

AS_MEANT = {
    "1500": (
        "1500",
        "1,500",
        "1 500",
        "1\u00a0500",
        "1'500",
        "1_500",
        "$1,500",
        "1.5k",
        "1,5k",
        "1.500,00",
        "15e2",
    ),
    "0.25": ("0.25", "0,25", ".25", ",25", "0,250", "0.250", "€0,25", "0,25 €"),
    "2.5": ("$2.50", "2,5", " 2.5 "),
    "2.125": ("2.125",),
    "1234567.8": ("1,234,567.80", "1.234.567,8", "1 234 567,80"),
    "-3": ("-3", "-$3"),
}


@pytest.mark.parametrize(("text", "value"), [(text, value) for value in AS_MEANT for text in AS_MEANT[value]])
def test_amounts_are_read_as_meant(text, value):
    assert read_amount(text) == Decimal(value)


@pytest.mark.parametrize("text", ["1.500", "$25.000", "100.250"])
def test_an_ambiguous_amount_is_refused_with_both_readings(text):
    with pytest.raises(InputError, match=text.strip("$").replace(".", "")):
        read_amount(text)


@pytest.mark.parametrize(
    "text", ["", "$", ".", "1,5,0", "1,500,5", "1 50", "12 dollars", "nan", "--1", "9" * 50, "²"]
)
def test_what_is_no_amount_is_refused(text):
    with pytest.raises(InputError, match="cannot read"):
        read_amount(text)


@given(st.integers(0, 10**11), st.sampled_from([1, 100, 1000, 10**6]))
def test_every_amount_that_is_shown_reads_back(amount, scale):
    for text in (
        amount_text(amount, scale),
        amount_text(amount, scale, cents=True),
        grouped_text(amount, scale),
    ):
        assert in_units(read_amount(text), scale) == amount


def test_counts_are_whole():
    assert [*map(read_count, ("1,000,000", "250k", "1.5M", "1e6"))] == [10**6, 250_000, 1_500_000, 10**6]
    for text in ("1.5", "1.000", "-1", "$5", "1.2345k"):
        with pytest.raises(InputError, match="whole number"):
            read_count(text)
