"""Whose hands a report covers when nothing is said, and filters as people type them."""

import json
import random
import shutil
from datetime import date, datetime

import pytest

from railbird.arena import match
from railbird.errors import InputError
from railbird.history.writing import write_hands
from railbird.strategy.opponents.tracked import latest_hands
from railbird.table.engine import Table
from railbird.table.game import Game
from railbird.table.spot import Action
from railbird.tracker import Filter, Tracker
from railbird.tracker.reports import totals
from railbird.tracker.reports.dates import first_moment, last_moment
from railbird.tracker.reports.roi import roi_spread
from tests.history.reading import FIXTURES, read
from tests.tracker.test_importing import hand, write


@pytest.fixture
def tracker(tmp_path):
    return Tracker(tmp_path / "t.duckdb")


def on_gg(text):
    text = text.replace("PokerStars Hand #", "Poker Hand #HD").replace(":  ", ": ")
    return text.replace(" USD", "").replace(" ET", "")


def hands_of(tracker, player=None, **filters):
    return sum(row["hands"] for row in tracker.stats(player, only=Filter(**filters)).rows)


@pytest.mark.slow
def test_a_friends_histories_are_not_the_users_until_they_say_so(tracker, tmp_path, cli):
    mine = write(tmp_path / "mine.txt", hand(1).replace("Hero", "Wren"))
    friends = write(tmp_path / "friends.txt", *(hand(n).replace("Hero", "Rook") for n in (2, 3)))
    assert tracker.import_hands(mine).heroes_added == (("pokerstars", "Wren"),)
    assert "'Rook' on pokerstars" in cli("import", friends, "--db", tracker.path).err
    tracker.import_hands(write(tmp_path / "gg.txt", on_gg(hand(4))))
    assert (hands_of(tracker), hands_of(tracker, "Rook")) == (2, 2)
    listed = cli("hero", "--add", "Rook", "--remove", "Wren", "--db", tracker.path, "--json").json["names"]
    assert {row["player"]: row["is_hero"] for row in listed} == {"Hero": True, "Rook": True, "Wren": False}
    tracker.import_hands(mine)
    tracker.rebuild()
    assert (tracker.hero(), hands_of(tracker)) == ("Rook", 3)
    with pytest.raises(InputError, match="try 'Wren'"):
        tracker.change_heroes(add="wren")


@pytest.mark.slow
def test_the_users_view_of_a_hand_replaces_a_friends(tracker, tmp_path):
    tracker.import_hands(write(tmp_path / "first.txt", hand(1)))
    friends = write(
        tmp_path / "friends.txt", hand(2).replace("Dealt to Hero [7d 2c]", "Dealt to owl2 [As Ad]")
    )
    for file in (
        friends,
        write(tmp_path / "mine.txt", hand(2)),
        shutil.copy(friends, tmp_path / "again.txt"),
    ):
        tracker.import_hands(file)
    assert tracker.hand_list().column("cards") == ["7d2c", "7d2c"]


@pytest.mark.slow
def test_namesakes_are_two_players_until_they_share_an_alias(tracker, tmp_path):
    tracker.import_hands(write(tmp_path / "a.txt", hand(1), hand(8), on_gg(hand(15))))
    rows = tracker.stats("owl1").rows
    assert [(row["site"], row["hands"]) for row in rows] == [("pokerstars", 2), ("ggpoker", 1)]
    assert [each.site for each, _ in latest_hands(tracker, "owl1")] == ["pokerstars"] * 2
    for report in (lambda: tracker.winnings("owl1"), lambda: hands_of(tracker, "owl1", session=-1)):
        with pytest.raises(InputError, match="choose a site"):
            report()
    assert hands_of(tracker, "owl1", session=-1, site="stars") == 2
    assert tracker.winnings("Hero").records()[-1]["hands"] == 3
    tracker.annotate(player="owl1", alias="owl1")
    assert [(row["site"], row["hands"]) for row in tracker.stats("owl1").rows] == [(None, 3)]


@pytest.mark.slow
def test_practice_is_in_no_report_on_real_play(tracker, tmp_path):
    real, now = write(tmp_path / "real.txt", hand(1)), datetime.now()
    (played,) = read(real)[0]
    practice = [played._replace(site="railbird", id=str(n), time=now, table="play") for n in range(3)]
    practice += [each._replace(id=f"other {each.id}", hero=0) for each in practice * 2]
    write_hands(practice, tmp_path / "practice.phhs", "phh")
    tracker.import_hands(tmp_path / "practice.phhs")
    assert (hands_of(tracker), tracker.hud().table) == (6, "play")

    def reports(of):
        latest = Filter(session=-1)
        return of.hero(), of.hud(), of.players(), of.stats("Hero"), of.hand_list(only=latest), of.winnings()

    alone = Tracker(tmp_path / "alone.duckdb")
    for each in (alone, tracker):
        each.import_hands(real)
    tracker.import_hands(tmp_path / "practice.phhs", encoding="utf-8")
    assert reports(tracker) == reports(alone)
    assert [hands_of(tracker, **asked) for asked in ({"practice": True}, {"site": "railbird"})] == [6, 6]
    assert tracker.hud(practice=True).rows[0]["hands"] == 6


@pytest.mark.slow
def test_two_matches_on_one_seed_can_be_told_apart(tracker, tmp_path):
    tracker.import_hands(write(tmp_path / "real.txt", hand(1)))
    for opponent in ("folder", "caller", "folder"):
        match("raiser", opponent, hands=10, seed=1, db=tracker.path, out=tmp_path / "m.txt", workers=1)
    assert tracker.import_hands(tmp_path / "m.txt").imported == 0
    rows = tracker.stats("raiser", by="table").rows
    assert [hands_of(tracker, "raiser", table=row["table"]) for row in rows] == [10, 10]
    assert {row["player"] for row in tracker.players().rows} == {"Hero", "owl1"}


def test_depth_is_the_effective_stack(tracker, tmp_path):
    table = Table(Game(1, 2), [200, 14, 8], names=["deep", "short", "shorter"], seed=1)
    while not table.is_over:
        table.act(Action.fold())
    write_hands([table.hand("1")], tmp_path / "a.phh", "phh")
    tracker.import_hands(tmp_path / "a.phh")
    rows = tracker.sql("select stack_bb, effective_stack_bb from player_hands order by player").rows
    assert rows == ((100, 7), (7, 7), (4, 4))
    assert hands_of(tracker, "deep", max_stack=10) == 1


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")

    def small(number):
        text = hand(number).replace("$0.50", "$0.02").replace("$1 ", "$0.05 ").replace("$1\n", "$0.05\n")
        return (
            text.replace("$0.05 from", "$0.04 from")
            .replace("pot $0.05", "pot $0.04")
            .replace("($0.02) r", "($0.03) r")
        )

    euros = [small(n).replace("$", "€").replace("USD", "EUR") for n in (2, 3)]
    tracker = Tracker(folder / "t.duckdb")
    texts = small(1), *euros, *(on_gg(hand(n)) for n in range(4, 8))
    assert tracker.import_hands(write(folder / "a.txt", *texts)).imported == 7
    return tracker


@pytest.mark.parametrize(
    ("name", "typed", "hands"),
    [
        *(
            ("stakes", text, 3)
            for text in ("0.02/0.05", "NL5", "5NL", "nl 5", "2c/5c", "0,02/0,05 NL", ".05")
        ),
        *(("stakes", text, 2) for text in ("€0.02/€0.05", "0,02€/0,05€", "0.02/0.05 EUR", "€0.05")),
        *(("stakes", text, 4) for text in ("1", "1 NL", "NL100", "$0.50-$1", "50c/$1")),
        ("stakes", "$0.02/$0.05", 1),
        ("stakes", "PL5", 0),
        *(("site", text, 4) for text in ("GG", "GG Poker", "ggpoker.com")),
        ("site", "Poker Stars", 3),
        ("site", "Bovada", 0),
        ("currency", "$", 5),
        ("currency", "euros", 2),
        ("currency", "£", 0),
        ("until", "2024-07", 7),
        ("until", "June 2024", 0),
    ],
)
def test_filters_are_read_as_meant(mixed, name, typed, hands):
    assert hands_of(mixed, **{name: typed}) == hands


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("site", "Full Tilt", "try 'ggpoker' or 'pokerstars'"),
        ("currency", "bitcoin", "try 'USD' or 'EUR'"),
        ("stakes", "$1/€2", "two currencies"),
        ("stakes", "micro", "expected 0.05/0.10"),
        ("table", "Crane", "try 'Heron'"),
        ("since", "01/02/2025", "could be 2025-01-02 or 2025-02-01"),
        ("since", "2025-02-30", "cannot read"),
    ],
)
def test_or_are_refused_with_the_choices(mixed, name, typed, words):
    with pytest.raises(InputError, match=words):
        hands_of(mixed, **{name: typed})


@pytest.mark.parametrize(
    "text",
    [
        "2025-8-13",
        "2025/08/13",
        "20250813",
        "13 Aug 2025",
        "13-AUG-2025",
        "August 13th, 2025",
        "13.8.2025",
        "8/13/2025",
    ],
)
def test_a_day(text):
    assert first_moment(text) == last_moment(text) == date(2025, 8, 13)
    assert last_moment(f"{text} 9:30") == datetime(2025, 8, 13, 9, 30)


def test_a_month_or_a_year():
    for text in ("2024-02", "2024-2", "Feb 2024", "02/2024"):
        assert (first_moment(text), last_moment(text)) == (date(2024, 2, 1), date(2024, 2, 29))
    assert (first_moment("2024"), last_moment("2024")) == (date(2024, 1, 1), date(2024, 12, 31))


@pytest.mark.slow
@pytest.mark.parametrize("by", [None, "street"])
def test_streamed_statistics_equal_the_whole(tracker, cli, monkeypatch, tmp_path, by):
    tracker.import_hands(FIXTURES, workers=1)
    whole = tracker.players(by=by)
    monkeypatch.setattr(totals, "_GROUPS_AT_ONCE", 7)
    monkeypatch.setattr("railbird.tracker.reports.players._ROWS_AT_ONCE", 5)
    streamed = tracker.stream_players(by=by)
    streamed.save(tmp_path / "streamed.csv")
    whole.table().save(tmp_path / "whole.csv")
    assert (tmp_path / "streamed.csv").read_text("utf-8") == (tmp_path / "whole.csv").read_text("utf-8")
    if by is None:
        assert cli("stats", "--db", tracker.path, "--json").json == json.loads(json.dumps(whole.to_dict()))


@pytest.mark.parametrize(
    ("field", "played", "is_usual"), [(9, 18, False), (9, 400, True), (180, 300, False), (45, 1500, True)]
)
def test_an_roi_interval_is_right_or_absent(field, played, is_usual):
    """An average player, with prizes that fall off as 1/place over the top sixth, returns the buy-in."""
    source, shares = random.Random(field), [1 / place for place in range(1, max(field // 6, 3) + 1)]
    prizes = [round(1000 * field * share / sum(shares)) for share in shares] + [0] * (field - len(shares))
    given = missed = 0
    for _ in range(200):
        profits = [prize - 1000 for prize in source.choices(prizes, k=played)]
        if (spread := roi_spread(profits, [1000] * played, [field] * played)) is not None:
            given += 1
            missed += abs(sum(profits) / (1000 * played)) > spread
    assert given > 150 if is_usual else given == 0
    assert missed <= 0.09 * given
