"""Real files from every site, where they are at hand."""

import csv
import json
from collections import Counter
from decimal import Decimal
from functools import cache

import pytest

from railbird.table import Action, Game, Kind, Table
from railbird.table.moves import POSTS
from tests.history.reading import nets, read
from tests.history.writers.test_writers import read_back
from tests.outside import shared

SITES = [
    "888",
    "acpc",
    "ggpoker",
    "ignition",
    "ipoker",
    "ohh",
    "partypoker",
    "phh",
    "pokernow",
    "pokerstars",
    "winamax",
    "wpn",
]
# Files with a hand that contradicts itself.
WRITTEN_WRONGLY = (
    "blank.player.names",
    "8-16-201204.old.format",
    "tourno.missing",
    "hhs-AnteTable",
    "201601.unknown.player.acts",
)


@cache
def pack(relative):
    return read(shared(f"hand-histories/{relative}"))


def manifest(folder):
    with shared("hand-histories/manifest.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [
            row for row in rows if row["path"].startswith(f"{folder}/") and "/summaries/" not in row["path"]
        ]


@pytest.mark.parametrize("site", SITES)
@pytest.mark.slow
def test_every_holdem_hand_is_read_but_those_that_the_site_wrote_wrongly(site):
    rows = manifest(site)
    assert rows
    for row in rows:
        hands, problems = pack(row["path"])
        failed = [problem for problem in problems if not problem.skipped]
        assert len(hands) + len(failed) == int(row["holdem_hands"]), row["path"]
        assert len(failed) == any(part in row["path"] for part in WRITTEN_WRONGLY), (row["path"], failed)


def test_the_worked_hands():
    for line in shared("hand-histories/expected.jsonl").read_text("utf-8").splitlines():
        expected = json.loads(line)
        (hand,) = [hand for hand in pack(expected["file"])[0] if hand.id == expected["hand_id"]]
        assert nets(hand) == {name: Decimal(net) for name, net in expected["net"].items()}, expected["file"]
        found = [hand.stakes.value(amount) for amount in (hand.pot, hand.rake, hand.fee, hand.added)]
        keys = ("total_pot", "rake", "jackpot_fee", "added_by_site")
        assert found == [Decimal(expected.get(key, 0)) for key in keys], expected["file"]


def test_other_games_are_skipped_and_broken_hands_are_reported():
    for row in manifest("not-holdem"):
        hands, problems = pack(row["path"])
        assert (hands, {problem.skipped for problem in problems}) == ([], {True}), row["path"]
    for row in manifest("broken"):
        hands, problems = pack(row["path"])
        assert any(not problem.skipped for problem in problems), row["path"]
        assert len(hands) == int(row["holdem_hands"]) - sum(not problem.skipped for problem in problems)


def pluribus():
    return [hand for row in manifest("phh") if row["path"].endswith(".phhs") for hand in pack(row["path"])[0]]


@pytest.mark.slow
def test_our_table_plays_all_pluribus_hands_to_their_recorded_stacks():
    hands, totals = pluribus(), Counter()
    for hand in hands:
        scale = 100 // hand.stakes.scale  # in hundredths, with half a chip the smallest
        game = Game(5000, 10_000, chip=50)
        table = Table(
            game,
            [p.stack * scale for p in hand.players],
            holes=[p.hole for p in hand.players],
            board=hand.board,
        )
        for move in hand.moves:
            if move.kind in (Kind.BET, Kind.RAISE):
                table.act(Action.raise_to(move.total * scale))
            elif move.kind not in POSTS:
                table.act(Action.fold() if move.kind is Kind.FOLD else Action.call())
        assert [p.net for p in table.hand().players] == [p.net * scale for p in hand.players]
        totals.update(nets(hand))
    expected = json.loads(shared("hand-histories/pluribus-totals.json").read_text(), parse_float=Decimal)
    assert (len(hands), totals) == (
        10_000,
        {name: player["net"] for name, player in expected["players"].items()},
    )


@pytest.mark.slow
def test_the_acpc_logs_give_the_same_play_as_phh():
    logs = [hand for row in manifest("acpc/pluribus") for hand in pack(row["path"])[0]]
    assert Counter((h.players, h.moves, h.boards) for h in logs) == Counter(
        (h.players, h.moves, h.boards) for h in pluribus()
    )


@pytest.mark.parametrize("site", sorted(set(SITES) - {"acpc", "phh"}))
@pytest.mark.slow
def test_real_hands_read_back_from_the_open_formats(site):
    for row in manifest(site):
        for hand in pack(row["path"])[0][:25]:
            assert read_back(hand, "phh") == read_back(hand, "ohh") == hand, row["path"]
