import random

import pytest

from railbird.strategy.players.loading import load_strategy
from railbird.table import Action, Game, Kind, Structure, Table
from tests.outside import PROJECT

PACKAGES = {"HonestPlayer": "pypokerengine", "RLCardRules": "rlcard"}


def bot(name):
    pytest.importorskip(PACKAGES[name], reason=f"{PACKAGES[name]}, of the bench extra, is not installed")
    return load_strategy(f"{PROJECT / 'benchmarks' / 'outside_bots.py'}:{name}", seed=1)


@pytest.mark.parametrize("structure", [Structure.NO_LIMIT, Structure.FIXED_LIMIT])
@pytest.mark.parametrize("name", PACKAGES)
@pytest.mark.slow
def test_it_plays_legal_hands(name, structure):
    players, state, streets = [bot(name), load_strategy("caller")], random.getstate(), set()
    for seed in range(3):
        table = Table(Game(1, 2, structure), [200, 200], seed=seed)
        while not table.is_over:
            spot = table.spot()
            action = players[(spot.player + seed) % 2].act(spot)
            assert spot.allows(action) and (spot.to_call or action.kind is not Kind.FOLD)
            streets.add(spot.street)
            table.act(action)
    assert len(streets) == 4 and random.getstate() == state


@pytest.mark.parametrize(
    ("name", "with_aces"), [("HonestPlayer", Action.call()), ("RLCardRules", Action.raise_to(6))]
)
def test_it_sees_its_cards(name, with_aces):
    def decision(hole):
        return bot(name).act(Table(Game(1, 2), [200, 200], holes=["", hole], seed=1).spot())

    assert (decision("AsAh"), decision("3c2d")) == (with_aces, Action.fold())
