import random
from itertools import pairwise

import numba
import numpy as np
import pytest

import railbird as rb
from railbird.showdown.kernels.shuffle import fill_with_cards, new_state, next_bits
from railbird.showdown.question import layout_of
from railbird.showdown.sampled import deal_tree
from railbird.showdown.sampled.sampling import Sampler
from tests.outside import reference

# In the last, nearly every deal clashes, so deals come from a tree, or else are weighted.
BLOCKING = ["AA,KK:0.5,AKs", "AK,QQ", "AQs,KQs,KK"]
CROWDED = ["AA,76s:0.001", "AA,KK:0.002,AKs", "AKs,AQs,JTs:0.003", "AA,99:0.001"]


@pytest.fixture(params=[True, False], ids=["tree", "no tree"])
def tree(request, monkeypatch):
    if not request.param:
        monkeypatch.setattr(deal_tree, "MOST_BRANCHES", 0)
    return request.param


def is_weighted(players, board=""):
    return Sampler(layout_of(rb.Question(players, board))).dealer.weighted


def test_the_generator_is_numpys_sfc64():
    state, theirs = new_state(7, 3), np.random.SFC64()
    theirs.state = theirs.state | {"state": {"state": state[5::64].copy()}}
    draw = numba.njit(lambda state: next_bits(state, 5))
    assert [draw(state) for _ in range(50)] == theirs.random_raw(50).tolist()


@pytest.mark.slow
def test_every_order_of_the_cards_left_is_equally_likely():
    deal = numba.njit(lambda state, places, noise: fill_with_cards(state, places, 2, 7, noise))
    state, dealt = new_state(1, 0), []
    for _ in range(200):
        places = np.zeros((5, 512), np.uint8)
        places[0], places[1] = 4, 1
        deal(state, places, np.empty(256, np.uint64))
        dealt.append(places.T)
    orders, counts = np.unique(np.concatenate(dealt), axis=0, return_counts=True)
    assert len(orders) == 5 * 4 * 3
    assert all(order[:2] == [4, 1] and len(set(order)) == 5 and max(order) < 7 for order in orders.tolist())
    assert ((counts - counts.mean()) ** 2 / counts.mean()).sum() < 99  # chi-square, 59 degrees, p = 0.001


def test_reference_cases():
    for seed, case in enumerate(reference("equity-cases.tsv")):
        players, expected = case["players"].split(" | "), case["equities"].split(" | ")
        result = rb.equity(*players, board=case["board"], dead=case["dead"], exact=False, seed=seed)
        assert (result.method, result.std_error <= 0.0005) == ("sampled", True)
        for player, share in zip(result.players, expected, strict=True):
            assert player.equity == pytest.approx(float(share), abs=4 * player.std_error), case["note"]


@pytest.mark.parametrize(
    ("players", "board", "weighted"),
    [
        (BLOCKING, "", False),
        (["random", "AhKh", "AA,72o:0.5"], "Kd7c2s9h", False),
        (CROWDED, "", True),
        (["AA,72o:0.000001"] * 2 + ["AA,KQs:0.000003"], "", True),
        ([*CROWDED, "random"], "Js7h3d2c", True),
    ],
)
@pytest.mark.slow
def test_every_figure_is_unbiased_when_ranges_block_each_other(players, board, weighted, tree):
    assert is_weighted(players, board) == (weighted and not tree)
    exact = rb.equity(*players, board=board, exact=True, by_combo=True)
    sampled = rb.equity(*players, board=board, trials=3_000_001, seed=1, by_combo=True)
    for true, found in zip(exact.players, sampled.players, strict=True):
        assert found.equity == pytest.approx(true.equity, abs=4 * found.std_error)
        assert found.win == pytest.approx(true.win, abs=4 * found.win_error)
        assert found.tie == pytest.approx(true.tie, abs=4 * found.tie_error)
        for category, share in true.categories.items():
            assert found.categories[category] == pytest.approx(share, abs=5 * found.category_errors[category])
        for name, combo in found.by_combo.items():
            assert combo.equity == pytest.approx(true.by_combo[name].equity, abs=6 * combo.std_error)


@pytest.mark.parametrize(
    ("players", "stop"),
    [
        (["AhAd", "random"], {"trials": 5000}),
        (["AcKd", "AdKh", "AhKs"], {"trials": 5000}),
        (BLOCKING, {"error": 0.002}),
        (CROWDED, {"error": 0.002}),
    ],
)
@pytest.mark.slow
def test_the_error_is_honest(players, stop, tree):
    if not tree and players != CROWDED:
        return
    truth = rb.equity(*players, exact=True).players[0].equity
    runs = [result.players[0] for result in rb.equity_many([players] * 400, seed=0, **stop)]
    misses = np.array([(run.equity - truth) / run.std_error for run in runs])
    assert 0.915 < np.mean(np.abs(misses) < 1.96) < 0.98
    assert 0.89 < misses.std() < 1.11
    assert abs(misses.mean()) < 0.16


@pytest.mark.slow
def test_the_error_is_honest_when_a_few_heavy_hands_clash_among_tiny_weights(tree):
    source, wide, misses = random.Random(1), rb.Range("22-55, 86s").weights, []
    for seed in range(60):
        cards, players = ["As", "Ah", "Ks", "Kh", "Qs", "Qh"][: source.randint(4, 6)], []
        for _ in range(3):
            heavy = rb.Range(",".join("".join(source.sample(cards, 2)) for _ in range(source.randint(1, 3))))
            players.append(
                rb.Range.from_weights(np.maximum(heavy.weights, wide / 10 ** source.randint(4, 9)))
            )
        exact, sampled = (
            rb.equity(*players, board="2c7d9cTd3d", **how).players
            for how in ({"exact": True}, {"trials": 16_384, "seed": seed})
        )
        misses += [
            (one.equity - true.equity) / one.std_error for true, one in zip(exact, sampled, strict=True)
        ]
    assert np.abs(misses).max() < 4
    assert np.mean(np.abs(misses) < 1.96) > 0.9


@pytest.mark.parametrize("players", [["TT+"] * 10, ["Ax,Kx"] * 8, ["5%"] * 9, ["random"] * 10])
@pytest.mark.slow
def test_like_players_share_equally_however_crowded(players):
    result = rb.equity(*players, seed=2)
    assert result.method == "sampled"
    assert result.trials < 30_000_000
    for player in result.players:
        assert player.equity == pytest.approx(1 / len(players), abs=4 * player.std_error)


@pytest.mark.parametrize("players", [["AKs", "random", "random"], BLOCKING, CROWDED])
@pytest.mark.parametrize("stop", [{"trials": 300_007}, {"error": 0.001}])
@pytest.mark.slow
def test_a_seed_gives_one_answer_on_any_number_of_threads(players, stop, tree):
    one, *others = (
        rb.equity(*players, seed=5, threads=threads, by_combo=True, **stop) for threads in (1, 2, 7)
    )
    assert others == [one, one]
    assert one.trials == stop.get("trials", one.trials)
    assert rb.equity(*players, seed=6, **stop).players[0].equity != one.players[0].equity


@pytest.mark.parametrize(
    ("players", "board"),
    [
        (["AKs", "AQ,KQ,JJ"], "AhKdKc"),
        (["AA", "AA", "AK,KK,AsQs,QQ"], "7h2c3d"),
        (["AsKs,2c3c", "AsQs,AhQh", "AhJh,JJ", "random"], "2c7d8s"),
    ],
)
def test_a_range_with_one_hand_left_blocks_the_others(players, board):
    exact = rb.equity(*players, board=board, exact=True)
    sampled = rb.equity(*players, board=board, trials=400_000, seed=1)
    for true, found in zip(exact.players, sampled.players, strict=True):
        assert found.equity == pytest.approx(true.equity, abs=4 * found.std_error)


def test_nobody_else_holds_an_ace_against_two_pairs_of_aces():
    third = rb.equity("AA", "AA", "Ax,KK", trials=100_000, seed=1).players[2]
    assert third.live_combos == 198
    assert third.equity == pytest.approx(
        rb.equity("AA", "AA", "KK", exact=True).players[2].equity, abs=4 * third.std_error
    )


@pytest.mark.parametrize("light", ["1e-3", "1e-6", "1e-9"])
def test_either_player_gives_way_equally_often(light):
    result = rb.equity(f"AsAh,KK:{light}", f"AsAh,KK:{light}", board="2c7d9h3s4d", trials=50_000, seed=1)
    assert result.players[0].equity == pytest.approx(0.5, abs=0.01)


def test_a_deal_that_rests_on_a_weight_lost_in_rounding_is_refused():
    with pytest.raises(
        rb.InputError, match="players 1, 2 can be dealt together only with a hand that weighs"
    ):
        rb.equity("AsAh,AsAd", "AsKs,QQ:1e-20", board="2c7d9h")
    assert rb.equity("AA", "KK,QQ:1e-20").players[0].equity == pytest.approx(0.81946, abs=1e-5)


def test_a_result_says_how_to_repeat_it():
    first = rb.equity("AKs", "random", "random", "random")
    assert rb.equity("AKs", "random", "random", "random", seed=first.seed, trials=first.trials) == first


def test_streamed_results_sharpen_until_every_player_is_within_the_target():
    players = ("72o", "AA", "KK")
    results = list(rb.equity_stream(*players, error=0.0005, seed=3))
    assert all(a.trials < b.trials and a.std_error > b.std_error for a, b in pairwise(results))
    assert results[-1].std_error <= 0.0005 < results[-2].std_error
    assert results[-1] == rb.equity(*players, error=0.0005, seed=3)
    assert [result.method for result in rb.equity_stream(*players)] == ["exact"]


def test_a_sample_never_claims_to_be_certain():
    assert rb.equity("AsKs", "2c2d", board="QsJsTs", trials=100).std_error == pytest.approx(0.01)
    assert rb.equity("AA", "KK", trials=1).std_error == 0.5
