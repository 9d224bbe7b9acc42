from math import comb, hypot

import pytest

import railbird as rb
from railbird import odds
from tests.outside import reference
from tests.showdown.test_evaluator import FIVE_CARD_COUNTS, SEVEN_CARD_COUNTS


def test_the_heads_up_chart_equals_the_reference():
    for rank, (ours, true) in enumerate(
        zip(odds.chart().records(), reference("preflop-vs-random.tsv"), strict=True), 1
    ):
        assert (ours["rank"], ours["hand"], ours["std_error"]) == (rank, true["hand"], 0)
        assert [round(ours[key] * int(true["total"])) for key in ("win", "tie")] == [
            int(true["wins"]),
            int(true["ties"]),
        ]


@pytest.mark.parametrize("opponents", range(1, 10))
def test_a_sample_of_each_chart_recomputes_and_all_hands_average_an_even_share(opponents):
    hands = odds.chart(opponents).records()
    assert [hand["equity"] for hand in hands] == sorted((hand["equity"] for hand in hands), reverse=True)
    assert max(hand[key] for hand in hands for key in ("std_error", "win_error", "tie_error")) <= 0.0001
    average = sum(hand["combos"] * hand["equity"] for hand in hands) / 1326
    assert average == pytest.approx(1 / (opponents + 1), abs=4e-5)
    for hand in hands[opponents::40]:
        again = rb.equity(hand["hand"], *["random"] * opponents, trials=1_000_000, seed=7).players[0]
        for key, error in (("equity", "std_error"), ("win", "win_error"), ("tie", "tie_error")):
            assert getattr(again, key) == pytest.approx(
                hand[key], abs=4 * hypot(getattr(again, error), hand[error])
            )


def test_groups():
    groups = {hand["hand"]: hand["group"] for hand in odds.chart().records()}
    examples = ["QQ", "77", "AJs", "AKo", "ATs", "QJo", "66", "KQs", "A2o", "QJs", "JTo", "42s", "KTo"]
    assert [groups[hand] for hand in examples] == list(range(1, 14))
    assert odds.group_table().column("combos") == [18, 30, 12, 36, 36, 36, 30, 44, 108, 40, 108, 180, 648]


def test_category_counts():
    table = odds.category_table()
    assert (table.column("count_5")[::-1], table.column("count_7")[::-1]) == (
        FIVE_CARD_COUNTS,
        SEVEN_CARD_COUNTS,
    )
    assert sum(table.column("chance_7")) == pytest.approx(1)


def test_the_chance_of_being_dealt():
    combos = dict(row[:2] for row in odds.dealt_table().rows)
    assert combos["any pair"] + combos["two suited cards"] + combos["unpaired and offsuit"] == 1326
    assert combos["two suited cards"] == 4 * comb(13, 2)
    assert combos["at least one ace"] == 1326 - comb(48, 2)
    assert combos["two cards ten or higher"] == comb(20, 2)


def test_matchups_equal_the_reference():
    expected = {(row["hero"], row["villain"]): row for row in reference("pairs-vs-broadways.tsv")}
    rows = odds.matchups("JJ+", "AT+, KT+, QT+, JT").records()
    assert {(row["hero"], row["villain"]) for row in rows} == set(expected)
    for row in rows:
        wins, ties, total = (
            int(expected[row["hero"], row["villain"]][key]) for key in ("wins", "ties", "total")
        )
        assert [round(row[key] * total) for key in ("win", "tie", "lose")] == [
            wins,
            ties,
            total - wins - ties,
        ]


@pytest.mark.parametrize("board", ["", "2c7dJh"])
def test_matchups_keep_the_order_written_and_skip_the_impossible(board):
    rows = odds.matchups(["22", "AhKh"], "AhQd, KK+, 76", board=board).records()
    villains = ["AhQd", "AA", "KK", "76s", "76o"]
    assert [(row["hero"], row["villain"]) for row in rows] == [
        *(("22", villain) for villain in villains),
        *(("AhKh", villain) for villain in villains[1:]),
    ]
    for row in rows:
        hero = rb.equity(row["hero"], row["villain"], board=board).players[0]
        assert [row["win"], row["tie"], row["equity"]] == pytest.approx([hero.win, hero.tie, hero.equity])
