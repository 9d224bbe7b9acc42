import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import railbird as rb
from railbird.casino import Rules, read_rules
from railbird.errors import InputError
from tests.outside import PROJECT

FILE = '[ante]\nroyal_flush = 25\n\n[options]\ndealer_qualifies = "AK"\nfold_forfeits_aa = false\n'
RULES = Rules(ante={"royal_flush": 25}, dealer_qualifies="AK", fold_forfeits_aa=False)


@pytest.fixture
def read(tmp_path):
    def written(content):
        path = tmp_path / "rules.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_rules(path)

    return written


@pytest.mark.parametrize(
    "content",
    [
        FILE,
        FILE.replace("\n", "\r\n"),
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        ("# Café\n" + FILE).encode("cp1252"),
        FILE.replace("[ante]", "[Ante]").replace("royal_flush", '"Royal flush"').replace("AK", "k-a"),
    ],
)
def test_a_file_as_people_save_it(read, content):
    assert read(content) == RULES


def test_what_is_left_out_keeps_its_default(read):
    assert read("[ante]") == Rules()
    assert read(FILE).ante == Rules().ante._replace(royal_flush=25)
    assert Rules.from_dict(RULES.to_dict()) == RULES


def test_the_manual_lists_every_default():
    listed = re.search(r"```toml\n(.*?)```", (PROJECT / "docs/casino.md").read_text("utf-8"), re.DOTALL)
    assert tomllib.loads(listed[1]) == Rules().to_dict()


@pytest.mark.parametrize(
    ("text", "words", "least", "below"),
    [
        ("44", "a pair of fours or better", "4c4d5h3s2c", "3c3dAhKsQc"),
        ("AK", "ace-king high or better", "AcKd4h3s2c", "AcQdJhTs9c"),
        ("2233", "two pair, threes and twos or better", "3c3d2h2s4c", "AcAdKhQsJc"),
        ("K44", "a pair of fours with king or better", "4c4dKh3s2c", "4c4dQhJsTc"),
        ("222", "three twos or better", "2c2d2h3s4c", "AcAdKhKsQc"),
    ],
)
def test_the_least_hand_that_qualifies(text, words, least, below):
    rules = Rules(dealer_qualifies=text)
    assert rules.qualifying_hand == words
    assert rb.evaluate(below) < rules.qualifying_strength <= rb.evaluate(least)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[ante]\nflsh = 3", "did you mean flush"),
        ("flush = 3", r"goes under the line \[ante\] or \[aa\]"),
        ("[ante]\nflush = 2.5", r"\[ante\] flush: expected whole odds"),
        ("[ante]\nflush = -1", "from 0 to 100,000"),
        ("[ante]\nflush = 3:1", "not valid TOML.*line 2"),
        ("[ante]\nflush = 3\nFlush = 4", "given twice"),
        ("\n", "is empty"),
        ("ante = 3", "must be a table"),
        ('[options]\nfold_forfeits_aa = "no"', "true or false"),
        ('[options]\ndealer_qualifies = "pair"', "dealer_qualifies: expected up to four ranks"),
        ("format = 2", "format 1, not 2"),
        pytest.param("#" * 20_001, "at most 20,000 characters", id="long"),
        pytest.param("a = " + "[" * 5000 + "]" * 5000, "nested more than 32 deep", id="deep"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(read, content, message):
    with pytest.raises(InputError, match=f"rules.toml.*{message}"):
        read(content)


names = st.sampled_from(["ante", "aa", "options", "format", "flush", "dealer_qualifies", "fold_forfeits_aa"])
values = st.integers() | st.booleans() | st.floats() | st.text("AK234 any", max_size=5) | st.lists(st.none())


@given(st.dictionaries(names, values | st.dictionaries(names, values, max_size=1), max_size=2))
def test_any_data_gives_rules_or_an_input_error(data):
    try:
        rules = Rules.from_dict(data)
    except InputError:
        return
    assert Rules.from_dict(rules.to_dict()) == rules
