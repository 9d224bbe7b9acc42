from collections import defaultdict

import numpy as np
import pytest

from railbird.casino import Rules, simulate
from railbird.casino.analysis.estimates import Estimate
from railbird.errors import InputError, TooMuchWorkError

SETTINGS = {"bankroll": 2_000, "ante": 100, "goal": 3_500, "rounds": 40, "sessions": 40_000, "seed": 1}


@pytest.fixture(scope="module")
def sessions():
    return simulate(**SETTINGS, threads=3)


def near(estimate, truth):
    """Within four standard errors."""
    return abs(estimate.value - truth) <= estimate.high - estimate.low


def test_sessions_end_as_the_exact_distribution_says(sessions):
    chances = {2_000: 1.0}
    for _ in range(40):
        before, chances = chances, defaultdict(float)
        for balance, chance in before.items():
            steps = sessions.exact.distribution if 300 <= balance < 3_500 else {0: 1}
            for net, likelihood in steps.items():
                chances[balance + round(100 * net)] += chance * likelihood
    balances, weights = np.array(sorted(chances.items())).T
    assert near(sessions.risk_of_ruin, weights[balances < 300].sum())
    assert near(sessions.reached_goal, weights[balances >= 3_500].sum())
    assert near(sessions.ahead, weights[balances > 2_000].sum())
    assert near(sessions.mean_net, weights @ balances - 2_000)
    assert near(sessions.house_edge, 0.02157646)
    for percentile, net in sessions.percentiles.items():
        assert near(net, balances[weights.cumsum().searchsorted(percentile / 100)] - 2_000)


def test_a_session_stops_only_for_a_reason_and_never_owes(sessions):
    going = (sessions.balances >= 300) & (sessions.balances < 3_500)
    assert set(sessions.played[going]) == {40}
    assert (sessions.balances.min(), sessions.played.max()) == (0, 40)
    assert sessions.paths[:, -1].tolist() == sessions.balances[:20_000].tolist()


@pytest.mark.slow
def test_a_seed_gives_the_same_sessions_on_any_threads(sessions):
    assert simulate(**SETTINGS, threads=1).table() == sessions.table()


@pytest.mark.parametrize(
    "settings",
    [
        {"strategy": "points", "aa": 10, "razz": 30},
        {"strategy": "basic", "razz": 20, "rules": Rules(dealer_qualifies="AK", fold_forfeits_razz=False)},
        {"strategy": "blind", "rules": Rules(ante={"straight": 4})},
    ],
)
@pytest.mark.slow
def test_dealt_rounds_fall_as_the_solver_says(settings):
    dealt = simulate(ante=20, rounds=1, sessions=1_000_000, seed=2, **settings)
    assert near(dealt.house_edge, dealt.exact.house_edge)
    nets, counts = np.unique((dealt.balances - dealt.bankroll) / 20, return_counts=True)
    seen = dict(zip(nets.tolist(), counts.tolist(), strict=True))
    assert set(seen) <= set(dealt.exact.distribution)
    for net, chance in dealt.exact.distribution.items():
        assert abs(seen.get(net, 0) - 1e6 * chance) < 4.5 * (1e6 * chance) ** 0.5 + 2


@pytest.mark.slow
def test_ctrl_c_keeps_the_finished_sessions(sessions):
    def interrupt(done):
        if done > 0.95:
            raise KeyboardInterrupt

    stopped = simulate(**SETTINGS, progress=interrupt)
    assert stopped.interrupted
    assert 0 < len(stopped.balances) < 40_000
    assert stopped.balances.tolist() == sessions.balances[: len(stopped.balances)].tolist()


def test_intervals_hold_the_truth_about_19_times_in_20():
    samples = np.sort(np.random.default_rng(1).random((1_000, 400)))
    for estimate in (lambda row: Estimate.of_share(row < 0.05), lambda row: Estimate.of_quantile(row, 0.05)):
        held = np.mean([low <= 0.05 <= high for _, low, high in map(estimate, samples)])
        assert 0.93 < held < 0.98
    assert Estimate.of_share(np.zeros(100, bool)) == pytest.approx((0, 0, 0.037), abs=1e-3)


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"bankroll": 319, "aa": 20}, InputError, "with its Call, that is 320"),
        ({"ante": 0}, InputError, "ante must be"),
        ({"ante": 2.5}, InputError, "ante must be"),
        ({"goal": 5_000}, InputError, "goal.* from 5,001"),
        ({"sessions": 5}, InputError, "sessions must be a whole number from 100"),
        ({"strategy": "martingale"}, InputError, "expected best, points, basic, blind"),
        ({"seed": -1}, InputError, "seed"),
        ({"sessions": 10**6, "rounds": 10**6}, TooMuchWorkError, "at most 1,000,000,000"),
    ],
)
def test_bad_input(settings, error, message):
    with pytest.raises(error, match=message):
        simulate(**settings)
