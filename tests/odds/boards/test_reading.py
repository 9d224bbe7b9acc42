from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import railbird as rb
from railbird.cards.combos import COMBO_HANDS
from railbird.odds import Board, Draw, MadeHand
from tests import oracle

boards = st.lists(st.integers(0, 51), min_size=3, max_size=5, unique=True)


@pytest.mark.parametrize(
    ("hole", "board", "made", "draws"),
    [
        ("AsAd", "Kh9c4d", "overpair", ""),
        ("AsKd", "Kh9c4s", "top pair, top kicker", ""),
        ("AsQd", "AhKc4h", "top pair, top kicker", "backdoor straight draw"),
        ("KsTd", "Kh7c2c", "top pair, good kicker", ""),
        ("Ks9d", "Kh7c2c", "top pair, weak kicker", ""),
        ("JsJd", "Kh7c2c", "middle pocket pair", ""),
        ("As7d", "Kh7c2c", "middle pair", ""),
        ("Qs2d", "Kh7c2c", "bottom pair", ""),
        ("2s2d", "Kh8c7c", "underpair", ""),
        ("Ks7d", "Kh7c2c", "top two pair", ""),
        ("Ks2d", "Kh7c2c", "two pair", ""),
        ("7s7d", "Kh7c2c", "set", ""),
        ("As7d", "Kh7c7h", "trips", ""),
        ("AsAd", "Kh7c7h", "overpair", ""),
        ("AsQd", "7s7c7h", "ace high", "two overcards"),
        ("2s2d", "KhKc8s8d3h", "no pair", ""),
        ("Ks3d", "Kh8c8s3h2d", "top pair, weak kicker", ""),
        ("AsAd", "5c6d7h8s9c", "no pair", ""),
        ("As2d", "9c9d9h9s4c", "ace high", ""),
        ("5h2d", "6c7d8h9s", "straight", ""),
        ("JhTd", "6c7d8h9s", "nut straight", ""),
        ("5s4d", "Ac2d3h", "nut straight", ""),
        ("Kh2h", "Ah9h4h", "nut flush", ""),
        ("Qh2h", "Ah9h4h", "flush", ""),
        ("6h5h", "AhKhJh9h7h", "no pair", ""),
        ("6s6d", "8c8d8h5s5c", "full house", ""),
        ("8s2d", "8c8d8h", "quads", ""),
        ("5h4h", "6h7h8h", "straight flush", ""),
        ("5h4d", "7c8sKd", "no pair", "gutshot"),
        ("5h4d", "6c7sKd", "no pair", "open-ended"),
        ("9h7d", "Jc8s5s", "no pair", "double gutshot"),
        ("AhKd", "QcJs2s", "ace high", "gutshot, two overcards"),
        ("3h2d", "4c5sKs", "no pair", "open-ended"),
        ("Ah2d", "3c4sKs", "ace high", "gutshot, one overcard"),
        ("6h2d", "7c8s9sJd", "no pair", "gutshot"),
        ("2h2d", "7c8s9sTd", "underpair", ""),
        ("7h2h", "Kh9h4c", "no pair", "flush draw"),
        ("Kh2c", "Ah9h8h", "no pair", "nut flush draw"),
        ("Ac2c", "Kh9h7h8h", "ace high", "one overcard"),
        ("AhKh", "Qh7c2d", "ace high", "two overcards, backdoor flush draw, backdoor straight draw"),
    ],
)
def test_hands_as_players_name_them(hole, board, made, draws):
    reading = Board(board).read(hole)
    assert (str(reading.made), str(reading.draws)) == (made, draws)


def top_straight(cards):
    ranks = {card // 4 for card in cards}
    ranks |= {-1} if 12 in ranks else set()
    return max((top for top in range(3, 13) if ranks >= set(range(top - 4, top + 1))), default=0)


@settings(max_examples=25)
@given(boards.filter(lambda cards: len(cards) < 5))
def test_draws_against_trying_every_card(cards):
    board = Board(cards)
    for combo in range(0, 1326, 7):
        hole, draws = COMBO_HANDS[combo], Draw(int(board.draws[combo]))
        if set(hole) & set(cards):
            assert (board.made[combo], board.values[combo], draws) == (-1, 0, 0)
            continue
        held, category = [*hole, *cards], oracle.best_key([*hole, *cards])[0]
        filling = [
            card for card in range(0, 52, 4) if top_straight([*held, card]) > top_straight([*cards, card])
        ]
        expected = min(len(filling), 2) if category < 4 else 0
        assert expected == (2 if draws & (Draw.OPEN_ENDED | Draw.DOUBLE_GUTSHOT) else Draw.GUTSHOT in draws)
        four_flush = any(sum(card % 4 == own % 4 for card in held) == 4 for own in hole)
        assert bool(draws & (Draw.FLUSH_DRAW | Draw.NUT_FLUSH_DRAW)) == (four_flush and category < 5)


@settings(max_examples=15)
@given(boards)
def test_strength_against_comparing_every_pair(cards):
    board, villain = Board(cards), rb.Range("TT+:0.5, AKs, 76s:0.2, 5h4h")
    strengths = board.strengths(villain)
    for combo in range(0, 1326, 31):
        hole = COMBO_HANDS[combo]
        if set(hole) & set(cards):
            assert np.isnan(strengths[combo])
            continue
        own, opposing = oracle.treys_score((*hole, *cards)), villain.without([*hole, *cards])
        scores = [(opposing.weight(hand), oracle.treys_score((*hand, *cards))) for hand in opposing]
        expected = sum(weight * ((own > other) + (own == other) / 2) for weight, other in scores)
        assert strengths[combo] == pytest.approx(expected / opposing.weighted_combos)
        assert board.read(hole, villain).strength == pytest.approx(strengths[combo])


def test_the_bottom_end_of_a_four_card_straight_is_weak():
    assert Board("6c7d8h9s").read("5h2d", "TT+, JTs, AT").strength == pytest.approx(24 / 50)
    assert Board("6c7d8h9s").read("JhTd").is_nuts
    assert Board("AhKc9d").read("9s8s").overcards_to_pair == 2


@given(boards)
def test_a_range_is_shared_out_among_the_classes(cards):
    board, hands = Board(cards), rb.Range("22+, A2s+:0.5, KQ, 76s")
    made = [row for row in board.hits(hands).records() if row["kind"] == "made"]
    assert sum(row["share"] for row in made) == pytest.approx(1)
    assert sum(row["combos"] for row in made) == pytest.approx(hands.without(cards).weighted_combos)
    for row in made:
        assert board.hands_with(MadeHand[row["name"].upper()], hands).weighted_combos == row["combos"]


def test_how_a_range_hits():
    board = Board("Kh9h4c")
    hits = {row["name"]: row["combos"] for row in board.hits("99+, AK, AQs:0.5").records() if row["combos"]}
    made = {"set": 6, "overpair": 6, "top_pair_top_kicker": 12, "middle_pocket_pair": 18, "ace_high": 2}
    assert hits.items() >= (made | {"nut_flush_draw": 0.5}).items()
    assert str(board.hands_with(Draw.NUT_FLUSH_DRAW | Draw.GUTSHOT, "AQs, QJs")) == "QJs, AhQh"


@pytest.mark.parametrize(
    ("board", "description", "threats", "nuts"),
    [
        ("Kh7c2d", "K-high, unpaired, rainbow, disconnected", [], "three of a kind, kings"),
        (
            "Kh9h4c",
            "K-high, unpaired, two-tone, disconnected",
            ["flush draws", "straight draws"],
            "three of a kind",
        ),
        (
            "9h8h7h",
            "9-high, unpaired, monotone, connected",
            ["flush with two", "two cards: JT, T6, 65"],
            "straight flush",
        ),
        ("6c7d8h9s", "9-high, unpaired, rainbow, connected", ["one card: T, 5"], "straight, jack high"),
        (
            "KhKc7h2h3h",
            "K-high, paired, four of a suit, disconnected",
            ["(kings)", "flush with one"],
            "four of a kind",
        ),
        (
            "AcKdQhJsTc",
            "A-high, unpaired, no flush possible, connected",
            ["straight on the board"],
            "straight, ace",
        ),
    ],
)
def test_texture(board, description, threats, nuts):
    texture = Board(board).texture
    assert texture.description == description
    assert all(part in threat for part, threat in zip(threats, texture.threats, strict=True))
    assert texture.nuts.description.startswith(nuts)


@settings(max_examples=5)
@given(boards)
def test_the_nuts_against_an_independent_evaluator(cards):
    scores = {
        hand: oracle.treys_score((*hand, *cards)) for hand in combinations(set(range(52)) - set(cards), 2)
    }
    best = max(scores.values())
    assert set(map(frozenset, Board(cards).texture.nut_hands)) == {
        frozenset(h) for h, s in scores.items() if s == best
    }
