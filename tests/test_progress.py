"""How long things take, in words."""

import pytest

from railbird.wording import duration_in_words


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (0.5, "0.5 seconds"),
        (1.02, "1 second"),
        (1.5, "1.5 seconds"),
        (40.2, "40 seconds"),
        (180, "3 minutes"),
    ],
)
def test_durations(seconds, words):
    assert duration_in_words(seconds) == words
