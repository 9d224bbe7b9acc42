"""Tournament results, from summaries and from hands."""

import io
import random
import re
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

import pytest

from railbird.history import limits
from railbird.history.formats import readers, split_file
from railbird.history.problems import BadHandError, OtherGameError
from railbird.history.results import results_of
from railbird.table.record import Outcome
from railbird.text import Text
from tests.history.reading import FIXTURES, parse
from tests.outside import shared

SUMMARIES = Path(__file__).with_name("summaries")
STARS_HAND = """\
PokerStars Hand #900003: Tournament #7001, $4+$5+$1 USD Hold'em No Limit - Level I (10/20) - 2024/03/02 15:00:00 ET
Table '7001 1' 6-max Seat #1 is the button
Seat 1: Wren (500 in chips)
Seat 2: Rook (500 in chips)
Wren: posts small blind 10
Rook: posts big blind 20
*** HOLE CARDS ***
Dealt to Wren [7c 2d]
Wren: folds
Uncalled bet (10) returned to Rook
Rook collected 20 from pot
{}
*** SUMMARY ***
Total pot 20 | Rake 0
"""


def summary(name):
    return (SUMMARIES / f"{name}.txt").read_text("utf-8")


def results(text, file="file.txt"):
    pieces = split_file(iter(Text(io.BytesIO(text.encode()))))
    return [
        result
        for reader, (piece, _) in pieces
        for result in (
            reader.results(piece, file) if reader.results else results_of(reader.parse(piece, file))
        )
    ]


def figures(text, file="file.txt"):
    """By player: place, prize, bounties and cost."""

    def amount(units):
        return None if units is None else float(Decimal(units) / 10**6)

    found = results(text, file)
    assert len({result.player for result in found}) == len(found)
    return {r.player: (r.place, amount(r.prize), amount(r.bounties), amount(r.cost)) for r in found}


def test_a_pokerstars_summary_gives_the_whole_field():
    assert figures(summary("pokerstars")) == {
        "Avocet": (None, None, None, 10),
        "Dun (lin): 2": (None, None, None, 10),
        "Wren": (3, 1012.5, 7.5, 47),
        "Rook": (4, 6, None, 10),
        "Stint": (5, 0, None, 10),
        "Knot": (6, 0, None, 10),
    }


@pytest.mark.parametrize(
    ("site", "number", "player", "currency", "entrants", "time"),
    [
        ("pokerstars", "7001", "Wren", "USD", 6, datetime(2024, 3, 2, 19, tzinfo=UTC)),
        ("888", "7003", "Wren", "USD", 1210, None),
        ("winamax", "7004", "Wren", "EUR", 260, datetime(2024, 3, 4, 21, tzinfo=UTC)),
        ("ggpoker", "7005", "Hero", "USD", 310, datetime(2024, 3, 5, 6, 30)),
    ],
)
def test_a_summary_marks_its_owner_and_is_not_a_hand(site, number, player, currency, entrants, time):
    (own,) = [result for result in results(summary(site)) if result.is_hero]
    assert (*own[:3], own.currency, own.entrants, own.time) == (
        site,
        number,
        player,
        currency,
        entrants,
        time,
    )
    hands, (problem,) = parse(summary(site))
    assert (hands, problem.skipped, problem.reason) == ([], True, "a tournament summary, not a hand")


def test_tickets_count_at_their_value_where_it_is_stated():
    assert figures(summary("pokerstars-satellite")) == {
        "Wren": (1, 22, None, 10),
        "Rook": (2, None, None, 10),
        "Stint": (3, 5, None, 10),
    }


def test_an_owner_who_is_still_playing_cannot_be_named():
    text = summary("pokerstars").partition("You finished")[0] + "You are still playing in this tournament.\n"
    assert [(r.player, r.prize) for r in results(text) if r.is_hero] == [(None, None)]


def test_a_freeroll_is_in_the_currency_of_its_prizes():
    (result,) = results(
        "***** Tournament Summary *****\nTournament ID: 1\nBuy-In: Free\nWren finished 9/50 and won 1,50 €"
    )
    assert (result.cost, result.prize, result.currency) == (0, 1_500_000, "EUR")


def test_rebuys_add_ons_and_re_entries_are_part_of_the_cost():
    assert figures(summary("888")) == {"Wren": (4, 96.15, None, 10.4)}
    assert figures(summary("winamax")) == {"Wren": (9, 16.4, 7.25, 14.4)}
    assert figures(summary("ggpoker")) == {"Hero": (2, 1040.5, None, 60)}


def test_winamax_blocks_are_entries_only_of_the_same_tournament_and_only_once():
    text = summary("winamax")
    assert results(text + text) == results(text)
    assert [r.cost for r in results(text + text.replace("7004", "7014"))] == [14_400_000] * 2


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"$18.4+": "$9.4+$9+"}, (2, None, None, 60)),
        ({"$18.4+": "$9.4+$9+", "2nd": "200th"}, (200, 0, 1040.5, 60)),
        ({"$1,040.5": "$50 Entry"}, (2, 50, None, 60)),
        ({"$1,040.5": "0 chips"}, (2, 0, None, 60)),
        ({"$1,040.5": "¥900"}, (2, None, None, 60)),
        ({"received a total of $1,040.5": "have advanced to Day2 with 9,100 chips"}, (None, None, None, 60)),
    ],
)
def test_what_ggpoker_calls_a_total(changes, expected):
    text = summary("ggpoker")
    for old, new in changes.items():
        text = text.replace(old, new)
    assert figures(text) == {"Hero": expected}


@pytest.mark.parametrize(
    ("site", "old", "new", "file"),
    [
        ("pokerstars", "Hold'em", "Omaha", ""),
        ("pokerstars", "Hold'em", "6+ Hold'em", ""),
        ("ggpoker", "Hold'em No Limit", "Omaha Pot Limit", ""),
        ("winamax", "holdem-no-limit", "omaha-pot-limit", ""),
        ("winamax", "Levels : [", "[x", "20240304_Night Owl(7004)_real_omaha_pot-limit_summary.txt"),
        ("888", "", "", "888poker Tournament (7003) Pot Limit Omaha - Summary.txt"),
    ],
)
def test_other_games_are_passed_over(site, old, new, file):
    with pytest.raises(OtherGameError):
        results(summary(site).replace(old, new), file)


@pytest.mark.parametrize(
    ("site", "end"),
    [("pokerstars", "  4:"), ("888", "Wren fin"), ("winamax", "You fin"), ("ggpoker", "40.5.")],
)
def test_a_summary_that_is_cut_off_is_refused(site, end):
    with pytest.raises(BadHandError, match="cut off"):
        results(summary(site).partition(end)[0])


def large_field(players):
    head = summary("pokerstars").partition("\n\n")[0].replace("6 players", f"{players} players")
    rows = "".join(f"  {place}: player number {place} (United Kingdom),\n" for place in range(1, players + 1))
    return f"{head}\n\n{rows}\nYou finished in {players}th place.\n"


@pytest.mark.slow
def test_a_large_field_is_read_up_to_the_limit(monkeypatch):
    text = large_field(40_000)
    assert len(text) > 5 * limits.HAND_CHARACTERS
    found = results(text + summary("888"))
    assert len(found) == 40_001
    assert [result.player for result in found if result.is_hero] == ["player number 40000", "Wren"]
    monkeypatch.setattr(limits, "SUMMARY_CHARACTERS", limits.HAND_CHARACTERS)
    with pytest.raises(BadHandError, match="longer than"):
        results(text)


@pytest.mark.parametrize("path", sorted(SUMMARIES.iterdir()), ids=lambda path: path.name)
def test_a_damaged_summary_raises_nothing_else(path):
    rng, text = random.Random(1), path.read_text("utf-8")
    reader = readers()[f"{path.stem.partition('-')[0]}-summary"]
    for _ in range(500):
        at = rng.randrange(len(text))
        with suppress(BadHandError):
            filler = rng.choice(["", "\n", "9" * 14, "²", "٣", ",", ".", "+", "("])
            reader.results(text[:at] + filler + text[at + rng.choice([0, 1, 9, 999]) :], "")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("", {}),
        ("Wren finished the tournament in 53rd place", {"Wren": (53, 0, None, None)}),
        ("Wren finished the tournament", {"Wren": (None, 0, None, None)}),
        (
            "Wren finished the tournament in 2nd place and received $1,200.50.",
            {"Wren": (2, 1200.5, None, None)},
        ),
        ("Rook wins the tournament and receives $9.00 - congratulations!", {"Rook": (1, 9, None, None)}),
        ("Rook wins the tournament - congratulations!", {"Rook": (1, None, None, None)}),
        ("Rook wins the $2.50 bounty for eliminating Wren\n" * 2, {"Rook": (None, None, 5, None)}),
        (
            "Rook wins $1.25 for eliminating Wren and their own bounty increases by $1.25 to $6",
            {"Rook": (None, None, 1.25, None)},
        ),
        (
            "Rook, Wren split the $5 bounty for eliminating Knot",
            {"Rook": (None, None, 2.5, None), "Wren": (None, None, 2.5, None)},
        ),
        ("Wren re-buys and receives 3000 chips for $9.00", {"Wren": (None, None, None, 9)}),
        ('Rook said, "Wren finished the tournament in 2nd place and received $5."', {}),
    ],
)
def test_what_a_pokerstars_hand_announces(lines, expected):
    text = STARS_HAND.format(lines)
    assert figures(text) == expected
    assert all((r.tournament, r.is_hero) == ("7001", r.player == "Wren") for r in results(text))


def test_finishes_in_partypoker_hands():
    text = (FIXTURES / "partypoker-tournament.txt").read_text("utf-8").partition("\n\n")[0]
    text += "\nPlayer gannet finished in 2 138.\nPlayer hobby finished in 1 place and received $70 USD\n"
    assert figures(text) == {"gannet": (2138, 0, None, None), "hobby": (1, 70, None, None)}


def test_ignition_gives_only_the_hero():
    text = (FIXTURES / "ignition-tournament.txt").read_text("utf-8").partition("\n\n")[0]
    assert figures(text) == {"Hero": (None, None, 3, None)}
    lines = "Dealer [ME] : Ranking 1\n" + "Dealer [ME] : Prize Cash [$45]\n" * 2
    assert figures(text.replace("*** SUMMARY", lines + "*** SUMMARY")) == {"Hero": (1, 45, 3, None)}


def test_an_ipoker_session_gives_the_finish_in_its_header():
    text = (FIXTURES / "ipoker-tournament.xml").read_text("utf-8")
    assert results(text) == []
    assert results(text.replace("<buyin>", "<place>N/A</place><win>N/A</win><buyin>")) == []
    (result,) = set(results(text.replace("<buyin>", "<place>2</place><win>12,50€</win><buyin>")))
    assert result[:9] == ("ipoker", "5520", "Wren", True, 2, 12_500_000, None, None, "EUR")


@pytest.mark.parametrize("site", ["888", "pokerstars", "winamax"])
def test_every_real_summary_has_one_owner_with_a_result(site):
    for path in shared(f"hand-histories/{site}/summaries").iterdir():
        with path.open("rb") as file:
            (own,) = [result for result in results("".join(Text(file)), path.name) if result.is_hero]
        assert None not in (own.place, own.cost, own.currency, own.entrants), path.name
        assert (own.prize is None) == ("78670600" in path.name), path.name  # second in a satellite


def knockout(place, total, buy_in="$5+$0.8+$5", entrants=900):
    (result,) = results(
        f"Tournament #7006, Kestrel Bounty $10.80, Hold'em No Limit\nBuy-in: {buy_in}\n{entrants} Players\n"
        f"{place}th : Hero, {total}\nYou received a total of {total}.\n"
    )
    amounts = (
        None if each is None else each / 10**6 for each in (result.prize, result.bounties, result.winnings)
    )
    return (*amounts, result.in_the_money)


def test_a_knockouts_total_is_split_only_where_the_split_is_known():
    assert knockout(1, "$812.40") == (None, None, 812.4, True)
    assert knockout(150, "$14") == (None, None, 14, None)
    assert knockout(150, "$4.99") == (0, 4.99, None, None)
    assert knockout(150, "$2.50", buy_in="$10+$0.8") == (0, 2.5, None, None)
    assert knockout(700, "$14") == (0, 14, None, None)
    assert knockout(700, "$0") == (0, None, None, None)


@pytest.mark.parametrize(
    ("finish", "name", "prize"),
    [
        ("2/156", "summary.txt", None),
        ("1/3", "summary.txt", None),
        ("30/156", "888poker Tournament $1 Satellite (7003).txt", None),
        ("30/156", "888poker Tournament $1 Saturday Special (7003).txt", 0),
        ("120/156", "888poker Tournament $1 Step 1 (7003).txt", 0),
        ("3/6", "summary.txt", 0),
    ],
)
def test_an_888_finish_with_no_prize_may_have_won_a_ticket(finish, name, prize):
    text = f"***** Tournament Summary *****\nTournament ID: 7003\nBuy-In: $1\nWren finished {finish}\n"
    assert results(text, name)[0].prize == prize


@pytest.mark.parametrize("purchase", ["Rebuyin 1500", "Addon 6000", "Double rebuys 3000"])
def test_an_ignition_rebuy_makes_the_cost_unknown(purchase):
    text = (FIXTURES / "ignition-tournament.txt").read_text("utf-8").partition("\n\n")[0]
    for player, is_unknown in ("Dealer [ME]", True), ("Big Blind", False):
        (result,) = results(text.replace("*** SUMMARY", f"{player} : {purchase}\n*** SUMMARY"))
        assert (result.cost, result.has_unknown_cost) == (None, is_unknown)


def test_a_rebuy_with_no_price_makes_a_summarys_cost_unknown():
    (result,) = results(re.sub("Rebuy: .*", "", summary("888")))
    assert (result.cost, result.has_unknown_cost) == (None, True)


def test_an_ipoker_total_buy_in_gives_the_rebuys():
    text = (FIXTURES / "ipoker-tournament.xml").read_text("utf-8")
    text = re.sub("<totalbuyin>.*</totalbuyin>|<buyin>.*</buyin>", "", text)
    price = "<place>2</place><win>0</win><buyin>€5+€0.50</buyin><totalbuyin>€15.50</totalbuyin>"
    assert {result.cost for result in results(text.replace("<nickname>", f"{price}<nickname>"))} == {10**7}


def test_a_hand_holds_its_bounties_and_finishes():
    lines = "Rook wins the $2.50 bounty for eliminating Wren\nWren finished the tournament in 9th place"
    (hand,), _ = parse(
        STARS_HAND.format(lines).replace("Wren (500 in chips", "Wren (500 in chips, $2.50 bounty")
    )
    assert {player.name: player.bounty for player in hand.players} == {"Wren": Decimal("2.5"), "Rook": None}
    assert hand.outcomes == (Outcome("Rook", bounties=Decimal("2.5")), Outcome("Wren", True, 9, Decimal(0)))


def test_a_prize_that_cannot_be_read_is_reported():
    hands, (problem,) = parse(
        STARS_HAND.format("Wren finished the tournament in 2nd place and received $1,2,3.")
    )
    assert (hands, problem.reason) == ([], "cannot read the amount '1,2,3'")


@pytest.mark.parametrize("path", sorted(SUMMARIES.iterdir()), ids=lambda path: path.name)
def test_every_line_of_a_summary_is_accounted_for(path):
    text = path.read_text("utf-8").rstrip()
    lines, expected = text.split("\n"), results(text)
    for at in range(next(at for at, line in enumerate(lines) if "Buy-" in line) + 1, len(lines) + 1):
        with pytest.raises(BadHandError, match="cannot read the line"):
            results("\n".join([*lines[:at], "You were charged $7.", *lines[at:]]))
        assert results("\n".join([*lines[:at], "Good luck!", *lines[at:]])) == expected
    assert results(f"{text}\n\nCopyright 2024, 12 Heron Street\n") == expected
