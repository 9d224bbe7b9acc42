from math import comb

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import railbird as rb
from railbird.cards.card import FULL_DECK
from railbird.cards.combos import CLASS_NAMES, COMBO_CLASS, COMBO_MASKS
from railbird.cards.ranking import RANKING_FILE
from railbird.errors import ImpossibleDealError
from railbird.progress import ignore
from railbird.showdown.exact.methods import deal_plan, distinct_boards, sweep_plan
from railbird.showdown.exact.preflop import EXAMPLES, class_counts
from railbird.showdown.generate import against_random, count_matchup
from railbird.showdown.question import layout_of
from railbird.showdown.result import result_from
from railbird.showdown.tally import MASS, WIN
from tests import oracle
from tests.outside import reference

WIDE = "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"


def solve(plan, question):
    return result_from(question, plan(layout_of(question)).run(True, 2, ignore))


def figures(result):
    return [
        figure
        for player in result.players
        for figure in (
            player.equity,
            player.win,
            player.tie,
            *player.categories.values(),
            *(
                value
                for _, combo in sorted(player.by_combo.items())
                for value in (combo.equity, combo.frequency)
            ),
        )
    ]


def assert_matches(result, truth):
    for player, true in zip(result.players, truth, strict=True):
        assert [player.equity, player.win, player.tie] == pytest.approx(
            [true["equity"], true["win"], true["tie"]]
        )
        assert list(player.categories.values()) == pytest.approx([true[index] for index in range(10)])
        held = {f"{a}{b}": (a, b) for a, b in player.range if true["held", (a, b)]}
        assert set(player.by_combo) == set(held)
        for name, hand in held.items():
            assert player.by_combo[name].frequency == pytest.approx(true["held", hand])
            assert player.by_combo[name].equity == pytest.approx(true["won", hand] / true["held", hand])


def test_reference_cases():
    for case in reference("equity-cases.tsv"):
        result = rb.equity(*case["players"].split(" | "), board=case["board"], dead=case["dead"])
        expected = [float(share) for share in case["equities"].split(" | ")]
        assert result.method == "exact", case["note"]
        assert [player.equity for player in result.players] == pytest.approx(expected, abs=6e-9), case["note"]


@pytest.mark.parametrize("table", ["preflop-vs-random.tsv", "pairs-vs-broadways.tsv"])
def test_reference_counts(table):
    for row in reference(table):
        player = rb.equity(row.get("hero") or row["hand"], row.get("villain", "random")).players[0]
        counts = [round(share * int(row["total"])) for share in (player.win, player.tie)]
        assert counts == [int(row["wins"]), int(row["ties"])], row


TERMS = ["AA", "KK:0.5", "AKs", "AhKh", "AsQs:0.3", "76s", "7c6c", "2d2h", "KdQc", "5h4h", "JTs:0.25", "Td9s"]


@settings(max_examples=40)
@given(
    st.lists(st.lists(st.sampled_from(TERMS), min_size=1, max_size=2).map(",".join), min_size=2, max_size=3),
    st.permutations(range(52)),
    st.integers(4, 5),
    st.integers(0, 3),
)
def test_late_streets_against_brute_force(players, deck, on_board, dead_count):
    board, dead = deck[:on_board], deck[5 : 5 + dead_count]
    truth = oracle.brute_force([rb.Range(text) for text in players], board, dead)
    if truth is None:
        with pytest.raises(ImpossibleDealError):
            rb.Question(players, board, dead)
        return
    question = rb.Question(players, board, dead)
    for plan in (deal_plan, sweep_plan) if len(players) == 2 else (deal_plan,):
        assert_matches(solve(plan, question), truth)


@settings(max_examples=30)
@given(st.permutations(range(52)), st.integers(0, 3), st.integers(2, 4), st.integers(0, 3))
def test_early_streets_against_brute_force_on_a_short_deck(deck, on_board, players, long_suit):
    """Most of what is left is of one suit, so that flushes of every length come up."""
    deck = sorted(deck[:30], key=lambda card: card % 4 != long_suit)[: 2 * players + on_board + 11]
    dead = set(range(52)) - set(deck)
    deck = np.random.default_rng(deck).permutation(deck).tolist()
    hands = [rb.Range(deck[2 * seat : 2 * seat + 2]) for seat in range(players)]
    board = deck[2 * players :][:on_board]
    result = rb.equity(*hands, board=board, dead=dead, by_combo=True)
    assert_matches(result, oracle.brute_force(hands, board, dead))


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        ([WIDE, "TT+:0.5,98s"], "2h7hJh", ""),
        (["random", "AKs"], "7c7d7h", "7s"),
        (["random", "random"], "2h5h9hJhKc", ""),
        (["QQ+", "AK:0.5,JJ"], "Ks", "2c"),
        (["AA,KK", "AKs,QQ"], "", "2c2d"),
    ],
)
def test_the_sweep_and_the_walk_agree(players, board, dead):
    question = rb.Question(players, board, dead)
    assert figures(solve(sweep_plan, question)) == pytest.approx(
        figures(solve(deal_plan, question)), abs=1e-11
    )


@settings(max_examples=15)
@given(
    st.lists(st.lists(st.sampled_from(TERMS), min_size=1, max_size=3).map(",".join), min_size=2, max_size=2)
)
def test_the_table_and_the_walk_agree(players):
    assume(oracle.brute_force([rb.Range(text) for text in players], rb.parse_cards("3c3d3h3s8c")))
    from_table = rb.equity(*players, by_combo=True)
    assert figures(from_table) == pytest.approx(figures(solve(deal_plan, rb.Question(players))), abs=1e-11)


def test_a_sample_of_the_preflop_table_recomputes():
    random = np.random.default_rng(1)
    for hand_class, hero in enumerate(EXAMPLES):
        counts, free = class_counts(hand_class), COMBO_MASKS & COMBO_MASKS[hero] == 0
        assert np.array_equal(counts[:, MASS], free * comb(48, 5))
        villain = random.choice(np.flatnonzero(free))
        assert COMBO_CLASS[hero] == hand_class
        assert np.array_equal(counts[villain, WIN:], count_matchup(hero, villain)[0])


def test_a_sample_of_the_ranking_recomputes():
    rows = [line.split("\t") for line in RANKING_FILE.read_text().splitlines()[1:]]
    assert sorted(row[0] for row in rows) == sorted(CLASS_NAMES)
    assert [row[1] for row in rows] == sorted((row[1] for row in rows), reverse=True)
    for name, equity, _ in rows[::14]:
        again = against_random(CLASS_NAMES.index(name), 3, 0.0005)
        assert again.equity == pytest.approx(float(equity), abs=4 * again.std_error)


def test_suit_symmetry_leaves_134459_boards():
    boards, copies = distinct_boards(0, FULL_DECK, list(range(24)))
    assert (len(boards), copies.sum()) == (134_459, comb(52, 5))


def test_next_cards_of_a_flush_draw():
    result = rb.equity("AhKh", "QsQd", board="2h7hQc3s", by_next_card=True)
    winners = {str(card) for card, after in result.by_next_card.items() if after.players[0].equity == 1}
    assert len(result.by_next_card) == 44
    assert winners == {"4h", "5h", "6h", "8h", "9h", "Th", "Jh"}


def test_next_cards_average_to_the_equity_and_skip_cards_that_are_needed():
    result = rb.equity("AhKh", "QsQd", "7c6c", board="2h7hQc", by_next_card=True)
    assert np.mean([after.players[0].equity for after in result.by_next_card.values()]) == pytest.approx(
        result.players[0].equity
    )
    cards = rb.equity("AA", "AA", board="2h7hQc", by_next_card=True).by_next_card
    assert (len(cards), [card for card in cards if card.rank == 12]) == (45, [])


@pytest.mark.parametrize("players", [[WIDE + ",76s:0.3", "random"], ["QQ+:0.7,AK", "JJ-88", "AQ:0.1,KQs"]])
def test_exact_sums_do_not_depend_on_the_threads(players):
    one, three = (rb.equity(*players, board="2c7dJh", threads=threads, by_combo=True) for threads in (1, 3))
    assert one.method == "exact"
    assert one == three
