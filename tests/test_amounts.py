from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from railbird.amounts import (
    amount_text,
    grouped_text,
    in_units,
    read_amount,
    read_big_blinds,
    read_blinds,
    read_chips,
    read_count,
)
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
    "0.05": ("5c", "5¢"),
    "10000": ("10k", "10 K", "¥10,000", "1e+4"),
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


@pytest.mark.parametrize(
    ("text", "blinds"),
    [
        *((text, "0.05 0.10") for text in ("0,05/0,10", "$0.05/$0.10", "0,05 € / 0,10 €", "5c/10c", "5/10¢")),
        *((text, "1 2") for text in ("1/2", "1-2", "$1 - $2")),
        *((text, "1000 2000") for text in ("1k/2k", "1/2K", "1,000/2,000")),
        ("500/1k", "500 1000"),
        ("0.02/5c", "0.02 0.05"),
        ("50c/$1", "0.5 1"),
        *((text, "0.05") for text in ("NL5", "nl 5", "5NL", "$5nl")),
        ("NL1k", "10"),
    ],
)
def test_blinds_are_read_as_meant(text, blinds):
    assert read_blinds(text) == tuple(map(Decimal, blinds.split()))


@pytest.mark.parametrize("text", ["", "2", "2/1", "0/0", "-1/2", "1/", "1/2/4", "NL", "NL0", "a/b"])
def test_what_is_no_blinds_is_refused(text):
    with pytest.raises(InputError):
        read_blinds(text)


def test_big_blinds_may_say_so_and_are_never_money():
    assert {read_big_blinds(text) for text in ("40", "40bb", "40 BB", "40,0bb", "40 big blinds")} == {40}
    assert [read_chips(text, Decimal("0.1")) for text in ("40bb", "2,5bb", "40")] == [4, Decimal("0.25"), 40]
    for text in ("$40", "40c"):
        with pytest.raises(InputError, match="is money"):
            read_big_blinds(text)
