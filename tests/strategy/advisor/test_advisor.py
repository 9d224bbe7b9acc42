"""The advisor's prices, its decisions and what it learns. `test_search.py` checks the search line by line."""

import random
import re

import numpy as np
import pytest

import railbird as rb
from railbird.arena import match
from railbird.cards.combos import COMBO_HANDS
from railbird.strategy import Variant, advise, load_strategy, push_fold, set_up
from railbird.strategy.advisor import fit
from railbird.strategy.advisor.player import Advisor
from railbird.strategy.coaching.advising import advice_of
from railbird.strategy.opponents import roster as opponents
from railbird.strategy.opponents.hands import bucket_features
from railbird.strategy.opponents.kernels import choices as model
from railbird.strategy.opponents.kernels.buckets import BUCKETS
from railbird.strategy.opponents.kernels.features import FEATURES
from railbird.strategy.opponents.kernels.state import POSTFLOP
from railbird.strategy.opponents.prior import prior_weights
from railbird.strategy.opponents.states import history_of_spot
from railbird.table import Action, Game, Rake, Table
from railbird.table.sizes import raise_about
from railbird.table.spot import check_or_fold
from tests.outside import shared

RIVER = "r 6, c, x, x, x, x"


def chances(weights, choice, features, raised=0, phase=POSTFLOP):
    """`fill_chances` as plain Python."""
    by_bucket, jacobian = np.empty(BUCKETS), np.empty((model.TERMS, BUCKETS))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(model, "predictor", model.predictor.py_func)
        patch.setattr(model, "logistic", model.logistic.py_func)
        model.fill_chances.py_func(
            weights, choice, features, raised, bucket_features()[phase], by_bucket, jacobian
        )
    return by_bucket, jacobian


def option(advice, verb):
    return next(each for each in reversed(advice.options) if each.action == verb)


def trained(opponent, hands=300, advisor=None, name="BTN", seed=1):
    """An advisor that has played heads-up against a strategy."""
    advisor, bot, cards = advisor or Advisor(), load_strategy(opponent), random.Random(seed)
    for number in range(hands):
        seat = number % 2
        table = Table(Game(1, 2), [200, 200], names=("me", name) if seat == 0 else (name, "me"), seed=cards)
        while not table.is_over:
            spot = table.spot()
            table.act((advisor if spot.player == seat else bot).act(spot))
        advisor.observe(table.hand().seen_by(seat))
    return advisor


class Shover:
    def act(self, spot):
        return raise_about(spot, spot.max_raise_to)


class GivesUp:
    """Sees every flop, and folds to any bet."""

    def act(self, spot):
        return check_or_fold(spot) if spot.street else Action.call()


@pytest.mark.parametrize(
    ("hole", "board", "before", "against"),
    [
        ("JhJd", "", "", "TT+, AK, A5s:0.5"),
        ("9h8h", "Th7c2h", "r 6, c, x,", "TT, 77, AT, AhKh, J9s"),
        ("AhQd", "Qs8c3d9h", "r 6, c, x, x, x,", "JT, KQ, 88, A9s"),
        ("Kd9d", "Ks8c3d9h4s", RIVER + ", x,", "random"),
    ],
)
def test_calling_an_all_in_is_priced_as_by_exact_equity(hole, board, before, against):
    spot = set_up(hole, board, players=2, actions=before + " all-in").spot
    advice = advice_of(Advisor(), spot, ranges={"BTN": against}, repeats=64)
    share = rb.equity(hole, against, board=board, exact=True).players[0].equity
    call = option(advice, "call")
    assert abs(advice.equity - share) < 4 * advice.equity_error + 0.002 < 0.016
    # On the same deals, so that sampling error cannot hide a wrong pot.
    assert call.ev == pytest.approx(400 * advice.equity - spot.to_call, abs=1e-3)
    assert call.std_error == pytest.approx(400 * advice.equity_error, abs=1e-3)


@pytest.mark.parametrize(
    ("deep", "short", "winnings"),
    [
        ("22", "33", 90 + 340),
        ("22", "KK", 340),
        ("KK", "22", 0),
        ("22", "AhQs", 90 / 2 + 340),
        ("AhQs", "22", 90 / 2 + 340 / 2),
        ("AhQs", "KK", 340 / 2),
    ],
)
def test_side_pots_are_won_apart(deep, short, winnings):
    """The main pot is 90, and the side pot with the deep player is 340."""
    play = "c, c, x, x, x, x, x, x, x, x, all-in, all-in"
    spot = set_up("AdQd", "KhQc4d9s6h", stack="200,200,30", actions=play, position="SB").spot
    assert spot.to_call == 198
    call = option(advise(spot, ranges={"BB": short, "BTN": deep}), "call")
    assert call.ev == pytest.approx(winnings - 198, abs=1e-3)


@pytest.mark.parametrize(("cap", "rake"), [(100, 40 * 0.05), (1, 1)])
def test_rake_comes_off_the_pot(cap, rake):
    spot = set_up("AsKs", "QsJsTs2d3c", players=2, actions=RIVER + ", bet 14").spot
    raked = spot._replace(game=Game(1, 2, rake=Rake(5, cap=cap)))
    assert option(advise(raked), "call").ev == pytest.approx(40 - rake - 14)


@pytest.mark.parametrize("choice", range(model.CHOICES))
def test_gradients_are_those_of_the_chances(choice):
    source = np.random.default_rng(choice)
    weights, features = (
        prior_weights()[POSTFLOP] + source.normal(0, 0.1, model.WEIGHTS),
        source.normal(0, 0.4, FEATURES),
    )
    direction, gradient = source.normal(0, 1e-6, model.WEIGHTS), np.empty(model.WEIGHTS)
    by_bucket, jacobian = chances(weights, choice, features, 1)
    moved = chances(weights + direction, choice, features, 1)[0]
    for bucket in (40, 90, 141, 202):
        model.chain_rule.py_func(choice, features, 1, jacobian[:, bucket], gradient)
        assert moved[bucket] - by_bucket[bucket] == pytest.approx(gradient @ direction, rel=0.01, abs=1e-11)


@pytest.mark.parametrize("structure", ["no-limit", "pot-limit", "fixed-limit"])
@pytest.mark.slow
def test_any_table_gets_legal_play_and_a_true_state(structure):
    source, advisor = random.Random(structure), Advisor()
    for _ in range(40):
        seats, extras = (
            source.randint(2, 10),
            source.choice([{}, {"ante": 1}, {"ante": 10, "big_blind_ante": True}]),
        )
        game = Game(5, 10, structure, straddles=(20,) * (seats > 2 and source.random() < 0.2), **extras)
        table = Table(
            game, [source.choice([3, 12, 80, 250, 1000, 90_000]) for _ in range(seats)], seed=source
        )
        while not table.is_over:
            spot = table.spot()
            state = history_of_spot(spot).state_on(spot.street)[0]
            assert state["pot"] * 10 == pytest.approx(spot.pot)
            assert state["stacks"][:seats] * 10 == pytest.approx(spot.stacks)
            assert state["waiting"] >> spot.player & 1
            assert state["live"] == sum(1 << seat for seat in range(seats) if not spot.folded[seat])
            advice = advice_of(advisor, spot, repeats=2)
            assert all(np.isfinite(each.ev) for each in advice.options) and advice.reasons
            assert spot.allows(advice.action) and spot.allows(advisor.act(spot))
            assert spot.to_call or advice.verb != "fold"
            table.act(source.choice([advice.action, Action.call(), raise_about(spot, 0)]))
        advisor.observe(table.hand().seen_by(0))


@pytest.mark.parametrize(
    ("hole", "flags", "verbs"),
    [
        ("AsAd", {"position": "UTG"}, {"raise"}),
        ("7s2d", {"position": "BTN"}, {"fold"}),
        ("Kd9c", {"position": "UTG"}, {"fold"}),
        ("Kd9c", {"position": "BTN"}, {"raise"}),
        ("KsKd", {"position": "BTN", "actions": "CO raises 5"}, {"raise"}),
        ("9h8h", {"position": "BB", "actions": "BTN raises 5"}, {"call", "raise"}),
        ("Qd7c", {"players": 2, "actions": "all-in"}, {"fold"}),
        ("9h8h", {"board": "Th7c2h", "pot": "30", "to_call": "10"}, {"call", "raise"}),
        ("5c4d", {"board": "KhQsTd", "pot": "40", "to_call": "20"}, {"fold"}),
        ("7h7d", {"board": "7sKd2c9h3s", "players": 2, "actions": RIVER + ", x"}, {"bet"}),
    ],
)
def test_against_strangers_it_plays_as_any_good_player_would(hole, flags, verbs):
    assert advise(set_up(hole, **flags).spot).verb in verbs


def test_short_stacks_play_the_equilibrium():
    solved = push_fold(10)
    for hand in COMBO_HANDS[::37]:
        hole = "".join(map(str, hand))
        pushes = advise(set_up(hole, players=2, stack="20").spot).verb == "raise"
        calls = advise(set_up(hole, players=2, stack="20", actions="all-in").spot).verb == "call"
        assert abs(pushes - solved.push.weight(hole)) < 1 and abs(calls - solved.call.weight(hole)) < 1


def test_each_bet_narrows_a_range_and_a_larger_one_more():
    def equity(actions):
        return advise(set_up("QhQd", "Ks8c3d", players=2, actions=actions).spot).equity

    assert equity("r 6, c") > equity("r 6, c, x, bet 6") > equity("r 6, c, x, bet 6, r 24, r 60")
    opened = [advise(set_up("Ah9d", players=2, actions=size).spot).equity for size in ("r 5", "all-in")]
    assert opened[0] > opened[1] + 0.05


def test_it_bluffs_those_who_fold_and_not_those_who_call():
    spot = set_up("6d5c", "KsQc2d9hJs", players=2, actions=RIVER).spot
    assert advice_of(trained(GivesUp), spot).verb == "bet"
    assert advice_of(trained("caller"), spot).verb == "check"


def test_it_calls_a_player_who_always_shoves_and_notices_when_they_stop():
    spot = set_up("Kh9d", players=2, actions="all-in").spot
    advisor = trained(Shover, 60)
    assert (advise(spot).verb, advice_of(advisor, spot).verb) == ("fold", "call")

    def opens():
        histories = (history_of_spot(set_up("Kh9d", players=2, actions=size).spot) for size in ("r 5", "r 7"))
        return [advisor.opponents["BTN"].range_after(history, 1, (), ()).mean() for history in histories]

    # Counted over 1,000 deals: maniac opens 58% of hands, to 7, and rock 39%, to 5.
    trained("maniac", 400, advisor)
    small, large = opens()
    assert small < 0.05 and 0.3 < large < 0.7
    trained("rock", 150, advisor)
    assert opens() == pytest.approx([0.39, 0], abs=0.1)


def test_no_ev_is_below_what_the_action_risks():
    spot = set_up("AsQd", actions="r 5, r 16").spot
    options = advise(spot, ranges={"HJ": "AA", "UTG": "KK"}).options
    assert min(each.ev + each.amount for each in options[1:]) == pytest.approx(0, abs=1e-6)


def test_calling_all_in_is_no_limp():
    advice = advise(set_up("5s5d", stack="1").spot)
    assert (advice.verb, option(advice, "call").margin) == ("call", 0)


def test_the_answers_to_a_raise_add_up():
    said = " ".join(advise(set_up("AsQd", players=10).spot).reasons)
    shares = re.findall(r"(?:folds|called|raised) (\d+)%", said)
    assert len(shares) == 3 and abs(sum(map(int, shares)) - 100) <= 1


SIDE_POT = {"stack": "200,200,30", "actions": "c, c, x, x, x, x, x, x, x, x, all-in, all-in"}


@pytest.mark.parametrize(
    ("hole", "flags", "ranges", "phrases"),
    [
        ("2s3d", {"board": "AsKdQhJcTc", "pot": "30"}, {}, ["playing the board", "nothing beyond the board"]),
        ("KsKd", {"actions": "r 5, r 16, r 40", "stack": "2000"}, {}, ["together, if none folds"]),
        ("Qs9d", {"position": "BTN", "actions": "CO r 5"}, {}, ["equity against those who stay in"]),
        ("QsQd", {"actions": "r 5"}, {"UTG": "KK+"}, ["UTG, by your range, has KK+."]),
        ("7s7d", {"board": "Kh7c2d9s3h", **SIDE_POT}, {}, ["in a side pot"]),
        ("AsAd", {"stack": "6,200,200,200,200,200", "actions": "all-in, c"}, {}, ["only a side pot"]),
    ],
)
def test_reasons_fit_the_spot(hole, flags, ranges, phrases):
    said = " ".join(advise(set_up(hole, **flags).spot, ranges=ranges).reasons)
    assert all(phrase in said for phrase in phrases), said


def test_it_learns_a_frequency_from_hands_that_are_never_shown():
    advisor, bot, cards, raised = Advisor(), load_strategy("rock"), random.Random(2), 0
    for _ in range(600):
        table = Table(Game(1, 2), [200] * 6, names=("SB", "BB", "UTG", "HJ", "CO", "BTN"), seed=cards)
        action = bot.act(table.spot())
        raised += action.amount > 0
        table.act(action)
        while not table.is_over:
            table.act(check_or_fold(table.spot()))
        advisor.observe(table.hand().seen_by(0))
    spot = set_up("7s2d", position="HJ", actions="r 5").spot
    held = advisor.opponents["UTG"].range_after(history_of_spot(spot), 2, (), ())
    assert held.mean() == pytest.approx(raised / 600, abs=0.02)


def test_names_and_hidden_cards_teach_nothing():
    hands = []
    table_cards, bots = random.Random(3), [load_strategy("lag"), load_strategy("fish")]
    for _ in range(80):
        table = Table(Game(1, 2), [200, 200], names=("BB", "BTN"), seed=table_cards)
        while not table.is_over:
            table.act(bots[table.spot().player].act(table.spot()))
        hands.append(table.hand())
    open_cards, hidden = Advisor(), Advisor()
    for hand in hands:
        open_cards.observe(hand._replace(hero=0))
        first, second = hand.seen_by(0).players
        hidden.observe(hand._replace(hero=0, players=(first, second._replace(name="rock"))))
    assert np.array_equal(open_cards.opponents["BTN"].weights, hidden.opponents["rock"].weights)
    assert not np.array_equal(open_cards.opponents["BTN"].weights, prior_weights())


def test_memory_is_bounded_where_every_hand_brings_new_names(monkeypatch):
    monkeypatch.setattr(opponents, "MOST_KNOWN", 4)
    monkeypatch.setattr(opponents, "MOST_IN_DETAIL", 2)
    advisor = Advisor()
    for name in "abcdefd":
        trained("caller", 2, advisor, name)
    assert [advisor.opponents[name].hands for name in "abcdef"] == [0, 0, 2, 4, 2, 2]


@pytest.mark.slow
def test_it_beats_a_good_rule_bot_and_more_so_for_learning():
    learning, blind = (
        match(Variant("railbird", {"learning": value}), "tag", hands=2_000, seed=7, workers=1).players[0]
        for value in (1, 0)
    )
    assert learning.faults == 0
    assert learning.bb_per_100 - learning.ci95 > max(blind.bb_per_100, 20)


@pytest.mark.slow
def test_the_prior_is_what_its_hands_give():
    files = [shared(f"hand-histories/phh/pluribus-{part}.phhs") for part in ("030-045", "050-065", "070-089")]
    assert fit.fit(hand for file in files for hand in rb.read_hands(file)) == pytest.approx(
        prior_weights(), abs=0.01
    )
