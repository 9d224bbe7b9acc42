"""ROI and ITM, from summaries and hands together."""

import csv
from itertools import count

import pytest

from railbird.errors import InputError
from railbird.tracker import Tracker
from tests.history.reading import FIXTURES
from tests.history.tournaments.test_results import STARS_HAND, large_field, summary
from tests.outside import shared
from tests.tracker.test_identity import HISTORIES

OUT = "Wren finished the tournament in {}th place"
BOUNTY = "Wren wins the $2.50 bounty for eliminating Rook"
UNFINISHED = summary("pokerstars").replace("$1,012.50 (20%)", "still playing").partition("You finished")[0]
UNFINISHED += "You are still playing in this tournament.\n"


@pytest.fixture
def tracked(tmp_path):
    """Imports texts, each as a file, into the test's tracker."""
    tracker, numbers = Tracker(tmp_path / "tracker.duckdb"), count()

    def add(*texts):
        for text in texts:
            path = tmp_path / f"{next(numbers)}.txt"
            path.write_text(text, "utf-8")
            tracker.import_hands(path, workers=1)
        assert tracker.problems() == []
        return tracker

    return add


def hands(*announcements):
    """A hand for each, a minute apart, of a tournament that costs $10."""
    return "\n\n".join(
        STARS_HAND.format(lines).replace("#900003", f"#{minute + 1}").replace("15:00:", f"15:{minute:02}:")
        for minute, lines in enumerate(announcements)
    )


def finish(number, buy_in, won=None, player="Wren"):
    head = f"***** Tournament Summary *****\nTournament ID: {number}\nBuy-In: {buy_in}\n"
    return f"{head}{player} finished 3/9{f' and won {won}' if won else ''}\n"


def figures(tracker, player=None):
    """Of the only tournament: place, cost, prize, bounties and profit."""
    (entry,) = tracker.tournaments(player).entries.records()
    return tuple(entry[name] for name in ("place", "cost", "prize", "bounties", "profit"))


@pytest.mark.parametrize(
    ("announcements", "expected"),
    [
        ([BOUNTY, "", BOUNTY, OUT.format(4) + " and received $30."], (4, 10, 30, 5, 25)),
        ([BOUNTY], (None, 10, None, 2.5, None)),
        (["Wren re-buys and receives 500 chips for $9", OUT.format(9)], (9, 19, 0, 0, -19)),
        ([OUT.format(40), "", OUT.format(5) + " and received $25."], (5, 20, 25, 0, 5)),
        (["Wren finished the tournament", "Wren finished the tournament", OUT.format(8)], (8, 30, 0, 0, -30)),
        ([OUT.format(40), ""], (None, 20, None, 0, None)),
    ],
)
@pytest.mark.slow
def test_hands_alone(tracked, announcements, expected):
    text = hands(*announcements)
    assert figures(tracked(text, text)) == expected


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.slow
def test_a_summary_wins_over_hands_and_nothing_counts_twice(tracked, step):
    texts = [hands(BOUNTY, OUT.format(4) + " and received $1,000."), summary("pokerstars"), UNFINISHED]
    tracker = tracked(*texts[::step], summary("pokerstars"))
    assert figures(tracker) == figures(tracker, "Wren") == (3, 47, 1012.5, 7.5, 973)
    (entry,) = tracker.tournaments().entries.records()
    assert (entry["time"], entry["hands"], entry["has_summary"]) == ("2024-03-02 19:00:00", 2, True)


@pytest.mark.slow
def test_hands_give_what_a_summary_does_not(tracked):
    tracker = tracked(UNFINISHED, hands(OUT.format(7), "Rook wins the $5 bounty for eliminating Stint"))
    assert figures(tracker, "Rook") == (4, 10, 6, 5, 1)
    assert figures(tracker)[2] is None
    tracked(hands("", "", OUT.format(4) + " and received $30."))
    assert figures(tracker) == (4, 20, 30, 0, 10)
    assert tracker.tournaments().entries.column("entrants") == [6]


def test_totals_are_ratios_of_totals_in_each_currency(tracked):
    text = (
        finish(1, "$10", "$0") + finish(2, "$10", "$40") + finish(3, "$80", "$90") + finish(4, "Free", "2€")
    )
    usd, eur = tracked(text, hands(BOUNTY)).tournaments().totals.records()
    assert list(usd.values()) == pytest.approx(
        ["USD", 4, 3, 100, 130, 0, 30, 0.3, None, 2 / 3, 2, 3, 130, None]
    )
    assert list(eur.values()) == ["EUR", 1, 1, 0, 2, 0, 2, None, None, 1, 1, 1, 2, None]


def test_a_bounty_alone_is_not_in_the_money(tracked):
    (total,) = tracked(hands(BOUNTY, OUT.format(9))).tournaments().totals.records()
    assert (total["roi"], total["roi_ci95"], total["itm_count"], total["itm_chances"]) == (-0.75, None, 0, 1)


def test_a_finish_that_every_hand_repeats_counts_once(tracked):
    text = (FIXTURES / "ipoker-tournament.xml").read_text("utf-8")
    text = text.replace("<buyin>", "<place>2</place><win>12€</win><buyin>")
    later = text.replace('gamecode="81', 'gamecode="91').replace(" 06:", " 07:")
    assert figures(tracked(text, later)) == (2, 5, 12, 0, 7)


@pytest.mark.slow
def test_aliases_join_names_and_an_unnamed_owner_is_the_hero(tracked):
    unnamed = summary("winamax").replace("Player : Wren\n", "")
    named = summary("winamax").replace("7004", "7014").replace("Wren", "Troglodyte")
    tracker = tracked(hands(""), finish(1, "$1"), unnamed, named)
    assert len(tracker.tournaments().entries.rows) == 4
    assert tracker.tournaments("Troglodyte").entries.column("tournament") == ["7004", "7014"]
    assert tracker.tournaments("Wren").entries.column("tournament") == ["1", "7001"]
    tracker.annotate(player="Wren", site="pokerstars", alias="Troglodyte")
    assert tracker.tournaments("Troglodyte").entries.column("tournament") == ["7001", "7004", "7014"]
    tracker.annotate(player="Rook", alias="crow")
    assert tracker.tournaments("Rook") == tracker.tournaments("crow")
    assert tracker.tournaments("crow").entries.column("tournament") == ["7001"]


@pytest.mark.slow
def test_a_large_field_is_imported(tracked):
    tracker = tracked(large_field(30_000))
    assert figures(tracker) == (30_000, 10, 0, 0, -10)
    assert figures(tracker, "player number 5")[0] == 5
    with pytest.raises(InputError, match="no player"):
        tracker.tournaments("x' OR true --")


@pytest.mark.slow
def test_the_command(tracked, cli, tmp_path):
    path = tracked(
        summary("pokerstars"), summary("888"), summary("winamax"), hands("").replace("7001", "8")
    ).path
    outcome = cli("tournaments", "--db", path, "--out", tmp_path / "out.csv")
    assert outcome.status == 0
    for part in ("In USD", "In EUR", "3/6", "+1,058.75", "too few results", "100.0% (2 of 2)", "1 left out"):
        assert part in outcome.out
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [row["tournament"] for row in csv.DictReader(file)] == ["7003", "7001", "8", "7004"]
    assert cli("tournaments", "Knot", "--db", path, "--json").json["totals"][0]["roi"] == -1
    assert cli("tournaments", "nobody", "--db", path).status == 2


@pytest.mark.parametrize("ending", ["csv", "xlsx", "parquet"])
@pytest.mark.slow
def test_the_command_with_no_tournaments(tracked, cli, tmp_path, ending):
    path = tracked(hands("").replace("Tournament #7001, $4+$5+$1 USD", "").replace("Rook", "R\x1b[2J")).path
    outcome = cli("tournaments", "R\x1b[2J", "--db", path, "--out", tmp_path / f"out.{ending}")
    assert (outcome.status, outcome.out) == (0, "There are no tournaments of R\\x1b[2J in this tracker.\n")


@pytest.mark.slow
def test_what_the_real_files_do_not_say_stays_unknown(tmp_path):
    tracker = Tracker(tmp_path / "t.duckdb")
    rebuys = shared("hand-histories/ignition").glob("*(Rebuy) - $3-$0.30 - 201211.txt")
    tracker.import_hands(*rebuys, shared("hand-histories/888"), workers=1, on_note=len)
    report = tracker.tournaments()
    (ignition,) = (each for each in report.entries.records() if each["site"] == "ignition")
    (satellite,) = (each for each in report.entries.records() if each["tournament"] == "78670600")
    assert (ignition["cost"], ignition["profit"], satellite["won"], satellite["in_the_money"]) == (None,) * 4
    assert set(report.totals.column("roi_ci95")) == {None}


def test_a_knockouts_one_sum_counts_without_being_split(tracked):
    text = (HISTORIES / "gg-small-bounty-counted-itm.txt").read_text("utf-8")
    report = tracked(text.replace("172nd", "1st").replace("$2.5", "$900.5")).tournaments()
    (entry,), (total,) = report.entries.records(), report.totals.records()
    assert [entry[name] for name in ("prize", "bounties", "won", "in_the_money")] == [None, None, 900.5, True]
    assert [total[name] for name in ("prizes", "bounties", "won", "profit")] == [None, None, 900.5, 889.7]


def test_a_friends_tournaments_are_not_the_heros(tracked):
    tracker = tracked(finish(1, "$1", "$0"), finish(2, "$1", "$50", player="Rook"))
    assert tracker.tournaments().entries.column("tournament") == ["1"]
    assert tracker.tournaments("Rook").totals.column("site") == ["888"]
