import json
import math
from fractions import Fraction

import numpy as np
import pytest

from railbird.casino import Rules, edge
from railbird.casino.analysis.advice import showdown_counts
from railbird.casino.analysis.games import call_gains
from railbird.casino.analysis.solver import solve
from railbird.casino.rules import STANDARD
from railbird.errors import InputError
from railbird.progress import ignore


@pytest.fixture(scope="module")
def standard():
    return edge(threads=3)


@pytest.mark.slow
def test_best_play(standard):
    game = standard.game()
    assert game.exact_house_edge == Fraction(1363917077, 63213204600)
    assert game.exact_call_rate == Fraction(355151, 433160)
    assert round(100 * game.element_of_risk, 6) == 0.817348
    assert (round(game.mean_stake, 6), round(game.std_dev, 6)) == (2.639814, 2.612863)


def test_call_blind(standard):
    game = standard.game(blind=True)
    assert (game.exact_house_edge, game.call_rate) == (Fraction(27464897003, 347672625300), 1)
    everything = game.exact_house_edge + standard.aa.exact_house_edge + standard.razz.exact_house_edge
    assert standard.game(aa=True, razz=True, blind=True).exact_house_edge == everything


def test_side_bets(standard):
    aa, razz = standard.aa, standard.razz
    assert (aa.exact_house_edge, razz.exact_house_edge) == (Fraction(5809, 92820), Fraction(16187, 324870))
    assert (round(100 * aa.added_loss, 4), round(100 * razz.added_loss, 4)) == (6.3934, 6.8201)
    assert list(aa.hits.values()) == [4, 36, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 84_480]
    assert list(razz.hits.values()) == [4, 1_020, 5_120, 15_360, 35_840, 71_680, 129_024, 215_040]
    games = standard.game(aa=True), standard.game(razz=True), standard.game(aa=True, razz=True)
    assert [round(100 * game.house_edge, 4) for game in games] == [8.5510, 8.9777, 15.3711]


def test_each_distribution_has_its_games_mean_and_spread(standard):
    for game in standard.games:
        nets, chances = np.array(list(game.distribution.items())).T
        assert (chances.sum(), sum(game.outcomes.values())) == pytest.approx((1, 1))
        assert chances @ nets == pytest.approx(-game.house_edge)
        assert math.sqrt(chances @ (nets + game.house_edge) ** 2) == pytest.approx(game.std_dev)
        assert game.outcomes["fold"] == pytest.approx(1 - game.call_rate)
        assert sum(game.ante_lines.values()) == pytest.approx(
            game.outcomes["win"] + game.outcomes["no_qualify"]
        )
    assert max(standard.game(aa=True, razz=True).distribution) == 20 + 2 + 50 + 200


@pytest.mark.parametrize(("pays", "percent"), [((20, 20, 10), 2.4039), ((25, 25, 12), 1.9566)])
@pytest.mark.slow
def test_other_pay_tables_with_side_bets_that_survive_a_fold(pays, percent):
    ante = dict(zip(("royal_flush", "straight_flush", "four_of_a_kind"), pays, strict=True))
    solved = edge(Rules(ante=ante, fold_forfeits_aa=False, fold_forfeits_razz=False), aa=0.5, razz=3)
    assert round(100 * solved.game().house_edge, 4) == percent
    added = solved.game(aa=True, razz=True).exact_house_edge - solved.game().exact_house_edge
    assert added == Fraction(5809, 92820) / 2 + 3 * Fraction(16187, 324870)
    assert {game.call_rate for game in solved.games} == {solved.game().call_rate, 1}


@pytest.mark.slow
def test_threads_change_nothing_and_progress_climbs_to_one(standard):
    shares = []
    alone = edge(threads=1, progress=shares.append)
    assert json.dumps(alone.to_dict()) == json.dumps(standard.to_dict())
    assert (shares == sorted(shares), len(shares) > 100, shares[-1]) == (True, True, 1)


def test_raising_from_progress_stops_the_solve():
    shares = []

    def cancel(done):
        shares.append(done)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        edge(progress=cancel)
    assert shares == [0]


@pytest.mark.parametrize("qualifies", ["44", "AK", "any", "222"])
@pytest.mark.slow
def test_the_solver_counts_what_dealing_each_spot_counts(qualifies):
    rules, source = Rules(dealer_qualifies=qualifies), np.random.default_rng(1)
    copies = ties = 0
    for spots in solve(rules.qualifying_strength, lambda spots: spots, 2, ignore):
        copies += spots.copies.sum()
        ties += spots.copies[call_gains(spots, rules) == 0].sum()
        assert spots.counts.min() >= 0
        for at in source.choice(len(spots.copies), 3):
            assert spots.counts[at].tolist() == showdown_counts(
                int(spots.hole[at]), int(spots.flop[at]), rules
            )
    assert copies == 25_989_600
    assert rules != STANDARD or ties == 36


@pytest.mark.parametrize("settings", [{"aa": 0}, {"razz": 1e-9}, {"aa": 1001}, {"threads": 0}])
def test_bad_input(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        edge(**settings)
