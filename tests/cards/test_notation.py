import csv
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from railbird import InputError, Range
from railbird.cards.combos import CLASS_NAMES
from railbird.cards.notation import MAX_LENGTH
from railbird.errors import NotationError
from tests.outside import shared


@pytest.mark.parametrize(
    ("text", "combos", "weighted", "shortest"),
    [
        ("QQ", 6, 6, "QQ"),
        ("AKs", 4, 4, "AKs"),
        ("AKo", 12, 12, "AKo"),
        ("AK", 16, 16, "AK"),
        ("KhAh", 1, 1, "AhKh"),
        ("QQ+", 18, 18, "QQ+"),
        ("88-JJ", 24, 24, "JJ-88"),
        ("AA-KK", 12, 12, "KK+"),
        ("ATs+", 16, 16, "ATs+"),
        ("J9s+", 8, 8, "J9s+"),
        ("A5s - A2s", 16, 16, "A5s-A2s"),
        ("T9s–65s", 20, 20, "T9s-65s"),
        ("T9s+", 20, 20, "AKs-T9s"),
        ("AKs+", 4, 4, "AKs"),
        ("Random", 1326, 1326, "random"),
        ("100%", 1326, 1326, "random"),
        ("AKs:0.5", 4, 2, "AKs:0.5"),
        ("QQ+:.25", 18, 4.5, "QQ+:0.25"),
        ("AKs:50%", 4, 2, "AKs:0.5"),
        ("[50]AKs,AQs[/50]", 8, 4, "AQs+:0.5"),
        ("[50%]AA[/50%],KK", 12, 9, "KK, AA:0.5"),
        ("[12.5]AKs[/12.5]", 4, 0.5, "AKs:0.125"),
        ("AhKh: 0.35", 1, 0.35, "AhKh:0.35"),
        ("AhKh: 1,AsKs: 3e-05", 2, 1.00003, "AhKh, AsKs:0.00003"),
        ("0.5(AA,KK)", 12, 6, "KK+:0.5"),
        ("40%(ATs+), 22", 22, 12.4, "22, ATs+:0.4"),
        ("Axs", 48, 48, "A2s+"),
        ("Kxo", 132, 132, "K2o+"),
        ("aks", 4, 4, "AKs"),
        ("KAS", 4, 4, "AKs"),
        ("10h9h", 1, 1, "Th9h"),
        ("A10s", 4, 4, "ATs"),
        ("1010+", 30, 30, "TT+"),
        ("A♥K♥", 1, 1, "AhKh"),
        ("A♤\ufe0fK♧\ufe0f", 1, 1, "AsKc"),
        ("QQ+ AK", 34, 34, "QQ+, AK"),
        ("\ufeff,QQ+,,\r\n\r\nAK;\u00a0", 34, 34, "QQ+, AK"),
        ("QQ+, AA, AK, AKs", 34, 34, "QQ+, AK"),
        ("QQ+, AA:0.5", 18, 15, "KK-QQ, AA:0.5"),
        ("QQ+, KK:0", 12, 12, "AA, QQ"),
        ("22,33,44", 18, 18, "44-22"),
        ("AA:0.5,22", 12, 9, "22, AA:0.5"),
        ("AA:1,22+", 78, 78, "22+"),
        ("AA:1,22", 12, 12, "AA, 22"),
        ("AA:1,76s", 10, 10, "AA, 76s"),
        ("AA:1,22:0.5", 12, 9, "AA, 22:0.5"),
        ("AA:1,44-22", 24, 24, "AA, 44-22"),
        ("AA:0,22:0.5", 6, 3, "22:0.5"),
        ("AA:1,0.5(KK)", 12, 9, "AA, KK:0.5"),
        ("22,0.5(KK)", 12, 9, "22, KK:0.5"),
        ("AKs:0,5", 4, 2, "AKs:0.5"),
        ("[12,5]AKs[/12,5]", 4, 0.5, "AKs:0.125"),
        ("  ", 0, 0, ""),
        ("Ax+", 192, 192, "A2+"),
        ("Kxs+", 92, 92, "A2s+, K2s+"),
        ("Qxo-Kxo", 252, 252, "K2o+, Q2o+"),
        ("100.0%, Any two", 1326, 1326, "random"),
        ("100%, AA", 1326, 1326, "random"),
        ("KK+, AQs@40", 16, 13.6, "KK+, AQs:0.4"),
        ("AQs @ 12.5%,AJs@50,77+", 56, 50.5, "77+, AJs:0.5, AQs:0.125"),
        ("AK 76", 32, 32, "AK, 76"),
        ("AKs 33", 10, 10, "33, AKs"),
    ],
)
def test_notation(text, combos, weighted, shortest):
    hands = Range(text)
    assert (hands.combos, hands.weighted_combos, str(hands)) == (combos, pytest.approx(weighted), shortest)


@pytest.mark.parametrize(
    ("text", "token", "reason"),
    [
        ("QQ+, AKz, 77", "AKz", "expected AK, AKs or AKo"),
        ("AAs", "AAs", "neither suited nor offsuit"),
        ("AhAh", "AhAh", "same card twice"),
        ("AKs-QJo", "AKs-QJo", "both ends"),
        ("AKs-T8s", "AKs-T8s", "top card"),
        ("AA-AK", "AA-AK", "pair"),
        ("AKs-", "AKs-", "expected a hand"),
        ("120%", "120%", "at most 100%"),
        ("[50]AA[/60]", "[/60]", r"expected \[/50\]"),
        ("[150]AA[/150]", "[150]", "at most 100%"),
        ("[50]AA", "[50]", "never closed"),
        ("0.5(AA", "0.5(", "never closed"),
        ("0.5(AA[/50]", "[/50]", r"expected \)"),
        ("AA)", ")", "no group"),
        ("(AA)", "(AA)", "group such as"),
        ("[50]0.5(AA)[/50]", "0.5(", "nested"),
        ("[50]AA:0.5[/50]", "AA:0.5", "weight of its own"),
        ("AKs:50", "AKs:50", "write :0.5"),
        ("AKs:", "AKs:", "expected a weight"),
        ("AKs:nan", "AKs:nan", "expected a weight"),
        ("AKs:0.5x", "AKs:0.5x", "expected a weight"),
        ("AK♠", "AK♠", "expected AK"),
        ("Ah Kh", "Ah", "no space"),
        ("AhKh+", "AhKh+", "exact cards"),
        ("2xs", "2xs", "below a two"),
        ("AA, QQ:0,75", "QQ:0,75", "write 0.75"),
        ("AA:1,15%", "AA:1,15%", "space after"),
        ("22,5%", "22,5%", "write 22.5%"),
        ("AQs@140", "AQs@140", "at most 100%"),
        ("AQs@", "AQs@", "after the @"),
        ("AQs@40,22", "AQs@40,22", "decimal comma"),
        ("AKs 25%, AQs 75%", "25%", "write AKs:25%"),
        ("25% AKs, 75% AQs", "25%", "write AKs:25%"),
        ("AKs,25%\nAQs,75%", "25%", "write AKs:25%"),
        ("AKs\t25\nAQs\t75", "25", "write AKs:25%"),
        ("AKs,75\nAQs,25", "75", "write AKs:75%"),
        ("AKs 75", "75", "write AKs:75%"),
        ("AKs 0.25", "0.25", "AKs:0.25"),
        ("AKs (25%)", "(25%)", "expected a hand"),
        ("any Axs", "any", "every hand"),
        ("13.1% 22+ AKz", "AKz", "expected AK"),
    ],
)
def test_nonsense_rejects_the_whole_range(text, token, reason):
    with pytest.raises(NotationError, match=reason) as caught:
        Range(text)
    assert (caught.value.token, caught.value.offset) == (token, text.index(token))


def test_the_error_underlines_its_token():
    with pytest.raises(NotationError) as caught:
        Range("QQ+, AKz, 77")
    assert (
        caught.value.pointer()
        == "QQ+, AKz, 77\n     ^^^ cannot read 'AKz' at column 6: expected AK, AKs or AKo"
    )
    with pytest.raises(NotationError, match="line 3, column 4"):
        Range("AA\r\nKK\r\nQQ zz")


def test_top_per_cent_is_the_familiar_range():
    assert Range("15%") == Range("77+, A7s+, K9s+, QTs+, JTs, ATo+, KTo+, QJo")
    assert Range("5%-15%") == Range("5-15%") == Range("15%") - Range("5%")
    assert Range("12,5%") == Range("12.5 %")


@given(st.integers(0, 1000))
def test_top_per_cent_is_within_half_a_class(tenths):
    assert abs(Range(f"{tenths / 10}%").combos - 1.326 * tenths) <= 6


def test_notes_say_what_tools_disagree_on():
    assert Range("T9s+").notes == (
        "T9s+ read as T9s, JTs, QJs, KQs, AKs (20 combos); write T9s for that hand alone",
    )
    assert "AA:0.5 changes the weight of 6 combos" in Range("QQ+, AA:0.5").notes[0]
    assert "200 combos, 15.1% of all hands, ranked by equity against three" in Range("15%").notes[0]
    assert Range("QQ+, AA, J9s+").notes == ()


@pytest.mark.parametrize("form", ["{size}, {hands}", "{size} {hands}", "{size}: {hands}", "{hands} ({size})"])
@pytest.mark.parametrize("decimals", [0, 1, 2])
def test_a_ranges_own_size_adds_no_hands(form, decimals):
    source = random.Random(form)
    for _ in range(20):
        names = source.sample(CLASS_NAMES, source.choice([3, 10, 40, 160]))
        hands = " ".join(name + source.choice(["", "", ":0.5", "@40"]) for name in names)
        size = f"{Range(hands).weighted_combos / 1326:.{decimals}%}"
        labelled = Range(form.format(size=size, hands=hands))
        assert (labelled, "adds no hands" in labelled.notes[0]) == (Range(hands), True)


def test_a_share_that_is_not_the_size_still_adds_its_hands():
    assert Range("10%, 76s") == Range("76s, 10%") == Range("10%") | "76s"
    assert Range("5%, 22+") == Range("5%") | "22+"
    assert Range("15%:0.5 AA") == Range("15%:0.5, AA")


def test_the_listed_faults():
    with shared("faults/ranges.tsv").open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["expected"] == "refused":
                with pytest.raises(NotationError):
                    Range(row["text"])
            else:
                assert Range(row["text"]).weighted_combos == pytest.approx(float(row["expected"]))


def test_length_is_limited():
    assert Range("AA " + " " * (MAX_LENGTH - 3)).combos == 6
    with pytest.raises(InputError, match="at most 200,000 characters"):
        Range("AA," * MAX_LENGTH)


PIECES = [*"AKT92150shox+-:@.,%()[]/ \n♥e٣²", "AA", "AKs", "[50]", "[/50]", "0.5", "random", "10"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=8))
def test_any_text_is_read_or_pointed_at(text):
    try:
        hands = Range(text)
    except NotationError as error:
        assert error.token and text[error.offset :].startswith(error.token)
    else:
        assert Range(str(hands)) == hands
