import platform
from itertools import chain, combinations
from math import comb

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import railbird as rb
from railbird.showdown.kernels.evaluator import evaluate_rows
from tests import oracle

FIVE_CARD_COUNTS = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4]
SEVEN_CARD_COUNTS = [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324]


@pytest.fixture(scope="module")
def fives():
    """All five-card hands, those among the highest n cards last."""
    return np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8).reshape(-1, 5)


def random_hands(count, size, deck=range(52)):
    decks = np.tile(np.array(deck, np.uint8), (count, 1))
    return np.random.default_rng(size).permuted(decks, axis=1)[:, :size]


def test_all_five_card_hands(fives):
    strengths = rb.evaluate_many(fives)
    assert np.bincount(strengths >> 26).tolist() == FIVE_CARD_COUNTS
    distinct, examples = np.unique(strengths, return_index=True)
    assert len(distinct) == 7462
    assert [oracle.treys_score(tuple(fives[row]))[0] for row in examples] == list(range(-7462, 0))


@pytest.mark.slow
def test_all_seven_card_hands(fives):
    counts, distinct = np.zeros(10, np.int64), set()
    for second in range(1, 47):
        hands = np.empty((comb(51 - second, 5), 7), np.uint8)
        hands[:, 1], hands[:, 2:] = second, fives[-len(hands) :]
        for first in range(second):
            hands[:, 0] = first
            strengths = rb.evaluate_many(hands)
            counts += np.bincount(strengths >> 26, minlength=10)
            if second < 8 or len(hands) < 400_000:
                distinct.update(np.unique(strengths).tolist())
    assert counts.tolist() == SEVEN_CARD_COUNTS
    assert len(distinct) == 4824


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize(
    "deck",
    [range(52), range(32, 52), range(0, 52, 2), [*range(1, 52, 4), 0, 4, 48]],
    ids=["all", "pairs", "two suits", "flushes"],
)
def test_order_agrees_with_an_independent_evaluator(size, deck):
    hands = random_hands(4000, size, deck)
    ours = rb.evaluate_many(hands)
    theirs, categories = zip(*(oracle.treys_score(tuple(hand)) for hand in hands.tolist()), strict=True)
    assert np.array_equal(np.unique(ours, return_inverse=True)[1], np.unique(theirs, return_inverse=True)[1])
    assert [rb.Category.of(strength) for strength in ours] == list(categories)
    assert [rb.evaluate(hand) for hand in hands.tolist()] == ours.tolist()


@given(st.lists(st.integers(0, 51), min_size=5, max_size=7, unique=True))
def test_the_best_five_are_best_and_in_order(cards):
    hand = rb.rank(cards)
    category, ranks = oracle.best_key(cards)
    assert set(hand.best_five) <= set(cards)
    assert hand.category == category
    assert list(dict.fromkeys(card.rank for card in hand.best_five)) == [rank % 13 for rank in ranks]
    assert hand.strength == rb.evaluate(hand.best_five)


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("2c4d7hJsAc9d", "ace high, jack-nine-seven-four kickers (Ac Js 9d 7h 4d)"),
        ("6c6d2h9sKc", "pair of sixes, king-nine-two kickers (6c 6d Kc 9s 2h)"),
        ("KhKd8c8s7c7d3h", "two pair, kings and eights, seven kicker (Kh Kd 8c 8s 7c)"),
        ("2c2d2hAsKc", "three of a kind, twos, ace-king kickers (2c 2d 2h As Kc)"),
        ("As2c3d4h5sKc", "straight, five high (5s 4h 3d 2c As)"),
        ("As2c3d4h5s6c", "straight, six high (6c 5s 4h 3d 2c)"),
        ("AhJh8h4h2h9hTc", "flush, ace-jack-nine-eight-four (Ah Jh 9h 8h 4h)"),
        ("5s5c5d8c8d8hAc", "full house, eights full of fives (8c 8d 8h 5s 5c)"),
        ("9c9d9h9sKcKdAs", "four of a kind, nines, ace kicker (9c 9d 9h 9s As)"),
        ("Ad2d3d4d5d6c7c", "straight flush, five high (5d 4d 3d 2d Ad)"),
        ("9sTsJsQsKsAs", "royal flush (As Ks Qs Js Ts)"),
    ],
)
def test_names(cards, expected):
    assert str(rb.rank(cards)) == expected


@pytest.mark.parametrize("rows", [0, 1, 2, 15, 16, 17, 511, 513])
def test_any_length_type_and_layout(rows):
    hands = random_hands(rows, 7)
    expected = [rb.evaluate(hand) for hand in hands.tolist()]
    for array in (hands, hands.astype(np.int64), np.asfortranarray(hands), hands.astype(np.int8)[:, ::-1]):
        assert rb.evaluate_many(array).tolist() == expected


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize("value", [52, 63, 64, 244, 255, 256, -1, "twice"])
@pytest.mark.parametrize("row", [0, 700, 999])
def test_a_bad_row_is_named(size, value, row):
    hands = random_hands(1000, size).astype(np.int16 if value in (256, -1) else np.uint8)
    hands[row, -1] = hands[row, 0] if value == "twice" else value
    with pytest.raises(rb.InputError, match=f"row {row}: .*{value}"):
        rb.evaluate_many(hands)


@pytest.mark.parametrize(
    "cards", [np.zeros((3, 4), np.uint8), np.zeros((3, 7)), [1, 2, 3, 4, 5], [[1], [1, 2]]]
)
def test_a_bad_shape_is_refused(cards):
    with pytest.raises(rb.InputError, match="5 to 7 cards"):
        rb.evaluate_many(cards)


@pytest.mark.skipif(
    platform.machine().lower() not in ("x86_64", "amd64"), reason="looks for x86 instructions"
)
@pytest.mark.slow
def test_the_machine_code_compares_whole_vectors_of_hands():
    fresh = numba.njit(evaluate_rows.py_func)
    fresh(np.arange(7, dtype=np.uint8), 7, np.empty(1, np.int32))
    code = fresh.inspect_asm(fresh.signatures[0])
    assert code.count("pcmpeqw") + code.count("ptestnmw") + code.count("ptestmw") >= 10
