import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import railbird as rb
from railbird.cards.card import DECK
from railbird.casino import Rules, advise
from railbird.casino.settlement import Showdown
from railbird.errors import InputError
from tests.casino.plain_rules import ANTE, aa_net, call_net, razz_net
from tests.outside import reference

OUTCOMES = 1_070_190
decks = st.permutations(DECK)


def test_every_reference_spot():
    rows = reference("casino-spots.tsv")
    assert len(rows) == 200
    for row in rows:
        advice, calling = advise(row["hole"], row["flop"]), Fraction(int(row["call_ev_numerator"]), OUTCOMES)
        assert (advice.exact_call_ev, advice.fold_ev, advice.action) == (calling, -1, row["best_action"])

        five = advice.hole + advice.flop
        calling += aa_net(five) + Fraction(razz_net(five), 4)
        advice = advise(row["hole"], row["flop"], aa=1, razz=0.25)
        assert (advice.exact_call_ev, advice.fold_ev) == (calling, -2.25)
        assert advice.action == ("call" if calling >= -2.25 else "fold")


@pytest.mark.parametrize(
    ("hole", "flop", "qualifies", "least"),
    [
        ("AhKh", "QhJh2h", "44", "4c4d5h3s2c"),
        ("7c2d", "3s3h9s", "44", "4c4d5h3s2c"),
        ("5d4d", "6d6s6c", "AK", "AcKd4h3s2c"),
        ("Ts9c", "Kd8h2c", "3322", "3c3d2h2s4c"),
        ("2c2d", "Ac5c9h", "any", "7c5d4h3s2c"),
    ],
)
def test_against_dealing_every_outcome(hole, flop, qualifies, least):
    advice = advise(hole, flop, rules=Rules(dealer_qualifies=qualifies))
    pairs = np.array(list(combinations(set(DECK) - {*advice.hole, *advice.flop}, 2)), np.uint8)
    runouts, dealers = np.nonzero((pairs[:, None, :, None] != pairs[None, :, None, :]).all(axis=(2, 3)))
    boards = np.hstack([np.tile(np.uint8(advice.flop), (OUTCOMES, 1)), pairs[runouts]])
    ours = rb.evaluate_many(np.hstack([boards, np.tile(np.uint8(advice.hole), (OUTCOMES, 1))]))
    theirs = rb.evaluate_many(np.hstack([boards, pairs[dealers]]))
    qualified, paid = theirs >= rb.evaluate(least), np.array(ANTE)[ours >> 26]
    nets = np.select([~qualified, ours > theirs, ours == theirs], [paid, paid + 2, 0], -3)

    assert advice.exact_call_ev == Fraction(int(nets.sum()), OUTCOMES)
    endings = (qualified, qualified & (ours > theirs), qualified & (ours == theirs), nets == -3)
    chances = (advice.dealer_qualifies, advice.win, advice.tie, advice.loss)
    assert chances == pytest.approx([ending.mean() for ending in endings], abs=1e-12)


def test_settlement_pays_by_the_printed_rules():
    source = random.Random(1)
    # Short decks make the rare lines common: low cards, high cards, and one suit or two.
    for deck in (DECK, DECK[:28] + DECK[48:], DECK[28:], DECK[::4], DECK[::2]):
        for _ in range(300):
            cards = source.sample(deck, 9)
            hole, board, dealer = cards[:2], cards[2:7], cards[7:]
            showdown = Showdown.of(hole, dealer, board)
            back = showdown.returns(1, 2, 1, 1)
            expected = (call_net(hole, dealer, board), aa_net(cards[:5]), razz_net(cards[:5]))
            assert (back.ante + back.call - 3, back.aa - 1, back.razz - 1) == expected
            assert showdown.returns(1, 0, 1, 1).total == 0


@given(decks, st.permutations(range(4)))
def test_the_names_of_suits_and_the_order_of_cards_do_not_matter(deck, suits):
    renamed = [DECK[4 * card.rank + suits[card.suit]] for card in deck[:5]]
    one, other = advise(deck[:2], deck[2:5], aa=1), advise(renamed[1::-1], renamed[:1:-1], aa=1)
    assert (one.exact_call_ev, one.win, one.tie) == (other.exact_call_ev, other.win, other.tie)
    assert one.win + one.tie + one.loss == pytest.approx(one.dealer_qualifies)


@given(decks)
def test_side_bets_that_survive_a_fold_do_not_change_the_choice(deck):
    kept = Rules(fold_forfeits_aa=False, fold_forfeits_razz=False)
    plain, sided = advise(deck[:2], deck[2:5]), advise(deck[:2], deck[2:5], aa=2, razz=3, rules=kept)
    assert sided.action == plain.action
    assert sided.fold_ev == -1 + 2 * aa_net(deck[:5]) + 3 * razz_net(deck[:5])


def test_a_winning_side_bet_is_worth_a_call_unless_it_is_tiny():
    actions = [advise("3c2d", "9hTh7h", razz=stake).action for stake in (0, 0.01, 1)]
    assert actions == ["fold", "fold", "call"]


@pytest.mark.parametrize(
    ("hole", "flop", "sides", "message"),
    [
        ("As", "2c3c4c", {}, "hole: expected 2 cards, not 1"),
        ("AsKs", "2c3c4c5c", {}, "flop: expected 3 cards, not 4"),
        ("AsKs", "As3c4c", {}, "hole and flop: .*As"),
        ("AsKs", "2c3c4c", {"aa": -1}, "aa: a side bet is from 0 to 1,000"),
        ("AsKs", "2c3c4c", {"razz": float("nan")}, "razz: a side bet"),
    ],
)
def test_bad_input(hole, flop, sides, message):
    with pytest.raises(InputError, match=message):
        advise(hole, flop, **sides)
