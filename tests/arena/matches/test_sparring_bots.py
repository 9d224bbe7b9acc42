import random

import pytest

from railbird.odds.boards.reading import Board
from railbird.strategy.players.loading import load_strategy
from railbird.table import Action, Game, Kind, Structure, Table
from tests.outside import PROJECT

PROBES = ("MinBettor", "PotBettor", "Shover", "ThreeBettor", "CheckRaiser", "NutsOnly")
STRANGERS = ("ChartRegular", "Trapper", "EquityPlayer", "Adapter", "Chameleon")


def bot(name):
    file = "probes.py" if name in PROBES else "strangers.py"
    return load_strategy(f"{PROJECT / 'benchmarks' / file}:{name}", seed=1)


def play(player, against, stacks, hands, structure=Structure.NO_LIMIT):
    """The player's spots and actions, as it moves round a table of another strategy."""
    other, decisions = load_strategy(against, seed=2), []
    for seed in range(hands):
        seat = seed % len(stacks)
        names = [
            "hero" if each == seat else f"{against}{(each - seat) % len(stacks)}"
            for each in range(len(stacks))
        ]
        table = Table(Game(5, 10, structure), stacks, names=names, seed=seed)
        while not table.is_over:
            spot = table.spot()
            action = (player if spot.player == seat else other).act(spot)
            if spot.player == seat:
                decisions.append((spot, action))
            table.act(action)
        if hasattr(player, "observe"):
            player.observe(table.hand(str(seed)).seen_by(seat))
    return decisions


def free_choices(name, against="tag", hands=300):
    return [(spot, action) for spot, action in play(bot(name), against, [1000] * 2, hands) if spot.can_raise]


def raises(spot):
    return sum(move.street == spot.street and move.kind in (Kind.BET, Kind.RAISE) for move in spot.moves)


@pytest.mark.parametrize("name", PROBES + STRANGERS)
@pytest.mark.slow
def test_it_plays_legally_at_any_table(name):
    player, pick = bot(name), random.Random(0).choice
    for structure in Structure:
        for seats in range(2, 11):
            stacks = [pick((7, 45, 200, 1000, 1000, 4000)) for _ in range(seats)]
            for against in ("random", "station"):
                for spot, action in play(player, against, stacks, 10, structure):
                    assert spot.allows(action) and (spot.to_call or action.kind is not Kind.FOLD)


@pytest.mark.parametrize(
    ("name", "total"),
    [
        ("MinBettor", lambda spot: spot.min_raise_to),
        (
            "PotBettor",
            lambda spot: min(spot.bets[spot.player] + 2 * spot.to_call + spot.pot, spot.max_raise_to),
        ),
        ("Shover", lambda spot: spot.bets[spot.player] + spot.stack),
    ],
)
def test_the_blind_probes_always_raise_by_their_size(name, total):
    assert {action == Action.raise_to(total(spot)) for spot, action in free_choices(name)} == {True}


def test_three_bettor_reraises_every_open():
    choices = free_choices("ThreeBettor")
    assert {action.kind for spot, action in choices if not spot.board and raises(spot) == 1} == {Kind.RAISE}


def test_check_raiser_checks_first_and_raises_any_flop_bet():
    flops = [(spot, action) for spot, action in free_choices("CheckRaiser") if len(spot.board) == 3]
    assert {action.kind for spot, action in flops if spot.player == 0 and not spot.to_call} == {Kind.CALL}
    assert {action.kind for spot, action in flops if raises(spot) == 1} == {Kind.RAISE}


def test_nuts_only_raises_the_nuts_and_nothing_else():
    seen = set()
    for spot, action in free_choices("NutsOnly", hands=1000):
        if spot.board:
            reading = Board(spot.board).read(spot.hole)
            nuts = reading.ahead + reading.tied > 1 - 1e-9
        else:
            nuts = all(str(card)[0] == "A" for card in spot.hole)
        seen.add((nuts, action.kind))
    assert seen == {(True, Kind.RAISE), (False, Kind.CALL), (False, Kind.FOLD)}


def test_adapter_learns_who_bluffs_and_who_folds():
    adapter = bot("Adapter")
    for style in ("maniac", "rock", "station"):
        play(adapter, style, [1000] * 2, 300)
    assert adapter.bluffing("maniac1") > adapter.bluffing("unseen") > adapter.bluffing("station1")
    assert adapter.folding("rock1") > adapter.folding("unseen") > adapter.folding("station1")


def test_chameleon_changes_style_every_250_hands():
    chameleon, shares = bot("Chameleon"), []
    for _ in range(4):
        decisions = play(chameleon, "caller", [1000] * 2, 250)
        shares.append(sum(action.kind is Kind.RAISE for _, action in decisions) / len(decisions))
    assert max(shares) > 3 * min(shares)
