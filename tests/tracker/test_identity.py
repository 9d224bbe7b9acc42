"""Two hands are never one, one hand is never two, and one player stays one player."""

import random
import shutil
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from railbird.errors import InputError
from railbird.history.problems import BadHandError
from railbird.history.writing import FORMATS, hand_text, write_hands, write_texts
from railbird.table.engine import Table
from railbird.table.game import Game
from railbird.tracker import Tracker
from tests.history.reading import FIXTURES, read
from tests.tracker.reports.test_reports import random_action
from tests.tracker.test_importing import hand, write

HISTORIES = Path(__file__).with_name("fixtures") / "histories"
START = datetime(2024, 5, 1, 12, 0, 7, tzinfo=UTC)
pytestmark = pytest.mark.slow


@pytest.fixture
def tracker(tmp_path):
    return Tracker(tmp_path / "t.duckdb")


def count(tracker):
    return tracker.sql("select count(*) from hands").rows[0][0]


def hands_by_player(tracker):
    return {row["player"]: row["hands"] for row in tracker.players().rows}


def dealt(source, number, **facts):
    """With equal stacks and few players, so that many hands are played alike."""
    names = source.sample(["Ann", "Bob", "Cy"], 3)
    table = Table(Game(1, 2), [100] * 3, names=names, seed=source.getrandbits(32))
    while not table.is_over:
        table.act(random_action(table.spot(), source))
    return table.hand(str(number))._replace(**facts)


@pytest.mark.parametrize("site", ["ipoker", "some club"])
@pytest.mark.parametrize("ids", [1, 7])
def test_every_hand_is_stored_once_whatever_its_ids_views_and_order(tracker, tmp_path, site, ids):
    source = random.Random(ids)
    hands = [dealt(source, n % ids, site=site, time=START + timedelta(seconds=47 * n)) for n in range(120)]
    copies = [each.seen_by(seat) for each in hands for seat in source.choices(range(3), k=3)]
    source.shuffle(copies)
    for part in range(4):
        write_hands(copies[part::4], tmp_path / "hands", ("ohh", "phh")[part % 2])
        counts = tracker.import_hands(tmp_path / "hands", workers=1)
        assert (counts.imported + counts.duplicates, counts.failed) == (90, 0)
    assert sorted(each.time for each in tracker.hands("Ann")) == [each.time for each in hands]
    assert tracker.sql("select count(distinct key) from store.hands").rows == ((120,),)
    assert (tracker.rebuild(workers=1).imported, count(tracker)) == (0, 120)


@pytest.mark.parametrize(
    ("old", "new", "hands"),
    [
        ("Hero ($100", "Hero ($99", 2),
        ("7d 2c", "7d 2h", 2),
        ("14:00:00", "14:03:20", 2),
        ("2024/07/01", "2024/07/09", 2),
        ("14:00:00 ET", "20:00:00 ET", 1),
        ("Heron", "Heron II", 1),
        ("Dealt to Hero [7d 2c]", "Dealt to owl1 [As Ad]", 1),
    ],
)
def test_what_makes_another_hand_of_one_id(tracker, tmp_path, old, new, hands):
    tracker.import_hands(write(tmp_path / "a.txt", hand(1)))
    tracker.annotate(hand="1", note="the first")
    tracker.import_hands(write(tmp_path / "b.txt", hand(1).replace(old, new)))
    assert tracker.hand_list("Hero", order="biggest_loss").column("note") == ["the first", None][:hands]


def test_a_new_export_over_the_old_one_replaces_no_hand(tracker, tmp_path):
    tracker.import_hands(write(tmp_path / "a.txt", hand(1)))
    tracker.import_hands(write(tmp_path / "a.txt", hand(1).replace("$100", "$1000")))
    assert count(tracker) == 2


def test_bots_logs_with_the_same_numbers_cards_and_play_but_other_names(tracker, tmp_path):
    lines = [f"STATE:0:f:AsKs|7d2c:50|-50:{names}\n" for names in ("a|b", "b|a", "a|c", "a|b")]
    for number, line in enumerate(lines):
        tracker.import_hands(write(tmp_path / f"{number}.log", f"# log {number}\n", line))
    assert hands_by_player(tracker) == {"a": 3, "b": 2, "c": 1}


@pytest.mark.parametrize("to", FORMATS)
@pytest.mark.parametrize("step", [1, -1])
def test_a_conversion_is_the_same_hand_and_gives_way_to_the_original(tracker, tmp_path, to, step):
    def texts():
        for each in read(FIXTURES)[0]:
            with suppress(BadHandError):
                yield hand_text(each, to)

    assert write_texts(texts(), tmp_path / "converted", to) > 30
    plain = Tracker(tmp_path / "plain.duckdb")
    plain.import_hands(FIXTURES, workers=1)
    for path in [FIXTURES, tmp_path / "converted"][::step]:
        tracker.import_hands(path, workers=1)
    # Between the two sites whose text is written, nothing tells which is the original.
    query = "select replace(site, 'partypoker', 'pokerstars'), id, time, pot from hands order by all"
    assert tracker.sql(query).rows == plain.sql(query).rows
    assert len(tracker.tournaments().entries.rows) == len(plain.tournaments().entries.rows)
    assert count(tracker) == count(plain)


def test_both_hands_of_a_game_code_that_ipoker_used_twice(tracker):
    assert tracker.import_hands(HISTORIES / "ipoker-two-hands-one-id.xml").imported == 2
    with pytest.raises(InputError, match="several hands"):
        tracker.annotate(hand="5100003000", note="which?")


@pytest.mark.parametrize("step", [1, -1])
def test_a_log_saved_before_a_login_and_again_after_it(tracker, tmp_path, step):
    whole = HISTORIES / "pokernow-id-change-splits-player.csv"
    header, *rows = whole.read_text("utf-8").splitlines(keepends=True)
    early = write(tmp_path / "early.csv", header, *rows[11:])
    other_game = write(tmp_path / "other.csv", early.read_text("utf-8").replace("2025-03-14", "2025-03-01"))
    for path in [other_game, early, whole][::step]:
        tracker.import_hands(path)
    assert hands_by_player(tracker) == dict.fromkeys(
        ["Marit @ Acc7nt00b2", "Osei @ Pq5wEr0003", "Tilde @ Hn8mKl0004"], 3
    )
    assert [each.players[seat].name for each, seat in tracker.seated_hands("Marit @ Gu3st00aa1")] == [
        "Marit @ Acc7nt00b2"
    ] * 3


def test_naming_the_encoding_mends_a_name_and_can_be_undone(tracker, tmp_path):
    said, file = [], shutil.copy(HISTORIES / "cp1251.txt", tmp_path)
    tracker.import_hands(file, on_note=said.append)
    assert "--encoding" in said[0]
    tracker.annotate(player="Èâàí", note="limps", alias="Ivan")
    for encoding, name in (("cp1251", "Иван"), ("cp1252", "Èâàí"), ("cp1251", "Иван")):
        assert tracker.import_hands(file, encoding=encoding).imported == 0
        assert set(tracker.sql("select player from player_hands").column("player")) == {"Wren", name}
        assert tracker.notes().column("player") == [name, name]
        assert name in next(tracker.hand_texts())
    tracker.import_hands(HISTORIES / "utf8.txt")
    assert hands_by_player(tracker) == {"Wren": 2, "Ivan": 2}


@pytest.mark.parametrize("step", [1, -1])
def test_a_copy_in_unicode_wins_over_a_guess(tracker, tmp_path, step):
    text = hand(1).replace("Hero", "Иван")
    (tmp_path / "guessed.txt").write_text(text, "cp1251")
    for path in [tmp_path / "guessed.txt", write(tmp_path / "unicode.txt", text)][::step]:
        assert tracker.import_hands(path, on_note=len).heroes_left_out == ()
    assert (hands_by_player(tracker), tracker.hero()) == ({"Иван": 1, "owl1": 1}, "Иван")


def test_both_ways_to_write_an_accent_are_one_name(tracker, tmp_path):
    names = [unicodedata.normalize(form, "José") for form in ("NFC", "NFD")]
    tracker.import_hands(write(tmp_path / "a.txt", *(hand(n).replace("Hero", names[n]) for n in (0, 1))))
    assert [tracker.stats(name).rows[0]["hands"] for name in names] == [2, 2]


def test_placeholders_at_an_anonymous_table_are_nobody(tracker, tmp_path):
    source = random.Random(1)
    hands = [dealt(source, n, site="some club", anonymous=n > 0).seen_by(0) for n in range(9)]
    write_hands(hands, tmp_path / "hands.ohh", "ohh")
    tracker.import_hands(tmp_path / "hands.ohh")
    own = sum(each.players[0].name == "Ann" for each in hands[1:])
    assert hands_by_player(tracker)["Ann"] == tracker.stats("Ann").rows[0]["hands"] == 1 + own
    assert tracker.stats().rows[0]["hands"] == 9
