"""Every kind of strategy has a policy, which says how often it really takes each action."""

import copy
import random
import threading
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

import railbird as rb
from railbird.arena import match
from railbird.strategy import clone_of, load_strategy, set_up
from railbird.table import BetSize, policy_of
from tests.table.playing import random_action, random_table

CALL, FOLD = rb.Action.call(), rb.Action.fold()
OPENED = set_up("AhKd", "Ks7d2c", players=2, actions="r 6, c, b 4").spot
MIXED_RULES = """railbird rules 1
hands some = 22+:0.4, Axs:0.7, Kx:0.2
preflop, postflop:
  when hand in some then raise 60% pot with chance 80%
  when high_card > 9 then all in with chance 25%
  otherwise call with chance 50%
"""


class Aces:
    def act(self, spot):
        return BetSize.parse("pot").action(spot) if max(spot.hole) >= 48 else CALL


class Mixer:
    def __init__(self, seed=0):
        self.roll = random.Random(seed).random

    def act(self, spot):
        return CALL if self.roll() < max(spot.hole) / 60 else FOLD


class NumPyMixer(Mixer):
    def __init__(self, seed=0):
        self.dice = {"deep": [np.random.default_rng(seed)]}

    def roll(self):
        return self.dice["deep"][0].random()


class GlobalMixer(Mixer):
    def __init__(self):
        pass

    def roll(self):
        return random.random()


class Tiring:
    """Calls once, and folds ever after."""

    __slots__ = ("turns",)

    def __init__(self):
        self.turns = []

    def act(self, spot):
        self.turns.append(spot)
        return CALL if len(self.turns) == 1 else FOLD


@pytest.fixture(scope="module")
def specs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("policies")
    (folder / "mixed.rules").write_text(MIXED_RULES)
    match("lag", "fish", hands=300, seed=1, db=folder / "hands.duckdb")
    return {"rules": folder / "mixed.rules", "clone": clone_of("lag", folder / "hands.duckdb"), "class": Aces}


def random_spot(seed):
    (table, source), spots = random_table(seed), [OPENED]
    while not table.is_over:
        spots.append(table.spot())
        table.act(random_action(spots[-1], source))
    return source.choice(spots), source


@pytest.mark.parametrize(
    "name", ["rules", "classic", "maniac", "caller", "raiser", "folder", "random", "clone", "class"]
)
@settings(max_examples=8)
@given(seed=st.integers(0, 10**6))
@pytest.mark.slow
def test_a_policy_agrees_with_how_often_the_player_acts(specs, name, seed):
    (spot, source), player = random_spot(seed), load_strategy(specs.get(name, name), seed=seed)
    policy, possible = player.policy(spot._replace(hole=())), rb.Range("random").without(spot.board)
    assert all(map(spot.allows, policy))
    assert sum(hands.weights for hands in policy.values()) == pytest.approx(possible.weights)
    for hole in source.sample(list(possible), 3):
        played = Counter(
            player.act(spot._replace(hole=source.choice([hole, hole[::-1]]))) for _ in range(200)
        )
        assert played.keys() <= policy.keys()
        for action, hands in policy.items():
            assert binomtest(played[action], 200, hands.weight(hole)).pvalue > 1e-6


@pytest.mark.parametrize("bot", [Mixer, NumPyMixer, GlobalMixer])
def test_a_class_that_mixes_is_sampled_and_its_dice_are_left_alone(bot):
    def play(player):
        return [player.act(OPENED._replace(hole=(30, 2))) for _ in range(60)]

    random.seed(1)
    unasked = play(bot())
    random.seed(1)
    player = bot()
    calls = policy_of(player, samples=8).policy(OPENED)[CALL]
    assert play(player) == unasked
    misses = np.array(
        [calls.weight(hole) - max(hole) / 60 for hole in rb.Range("random").without(OPENED.board)]
    )
    assert abs(misses.mean()) < 4 * 0.5 / (8 * len(misses)) ** 0.5
    assert misses.std() < 0.5 / 8**0.5


def test_a_class_learns_nothing_from_the_questions():
    player = load_strategy(Tiring)
    assert player.policy(OPENED) == {CALL: rb.Range("random").without(OPENED.board)}
    assert (player.turns, player.act(OPENED), [*player.policy(OPENED)]) == ([OPENED], CALL, [FOLD])


def test_a_loaded_class_stays_itself_and_keeps_an_attribute_called_policy():
    class Network(Aces):
        def __init__(self):
            self.policy = "weights"

    player = load_strategy(Aces)
    assert type(player) is Aces
    assert copy.deepcopy(player).policy(OPENED) == policy_of(Network()).policy(OPENED)
    assert load_strategy(Network).policy == "weights"


def test_a_policy_narrows_a_range():
    raises = load_strategy(Aces).policy(OPENED)[rb.Action.raise_to(24)]
    assert rb.Range("AA:0.5, QQ") * raises == rb.Range("AA:0.5")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"lock": threading.Lock()}, "cannot be copied"),
        ({"act": lambda spot: rb.Action.raise_to(1)}, "not legal here"),
        ({"act": lambda spot: 1 / 0}, "failed with .*ZeroDivisionError"),
    ],
)
def test_a_class_that_cannot_be_asked(change, message):
    player = Aces()
    vars(player).update(change)
    with pytest.raises(rb.InputError, match=message):
        policy_of(player).policy(OPENED)
