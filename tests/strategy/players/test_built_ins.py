import hashlib
import random
from collections import Counter

import pytest

import railbird as rb
from railbird.cards.card import mask_of
from railbird.history import write_hands
from railbird.odds import Board
from railbird.showdown.sampled.quick import equity_against_random
from railbird.strategy import load_strategy
from railbird.strategy.players.sources import BASELINES, FIELD
from railbird.tracker import Tracker
from tests.table.playing import play, random_action, random_table

GAME = rb.Game(50, 100)
BANDS = {
    "rock": ((10, 16), (6, 12), (1, 2.5)),
    "tag": ((19, 26), (15, 22), (2, 3.5)),
    "lag": ((28, 36), (22, 30), (2.5, 4.5)),
    "station": ((40, 55), (3, 10), (0, 0.8)),
    "fish": ((33, 48), (8, 15), (1, 1.8)),
    "maniac": ((55, 75), (40, 60), (4, 99)),
}
# These ten are the yardstick for every other strategy, so their play must never change.
FROZEN = {
    "rock": "f54e869dc40b",
    "tag": "9eb14e8999f1",
    "lag": "5b79c67e8187",
    "station": "575d88e9de9e",
    "fish": "3ff5efb2958f",
    "maniac": "29f5a95d8abf",
    "caller": "0fc6c70aa23f",
    "raiser": "6211f003b1ab",
    "folder": "fc4ef2bbeb3f",
    "random": "b2f26666e11a",
}


def hands_among(names, count, seed):
    source = random.Random(seed)
    players = {name: load_strategy(name, seed=number) for number, name in enumerate(names)}
    for number in range(count):
        seated = source.sample(names, len(names))
        table = rb.Table(GAME, [10_000] * len(names), names=seated, seed=source)
        while not table.is_over:
            spot = table.spot()
            table.act(players[seated[spot.player]].act(spot))
        yield table.hand(str(number))


@pytest.mark.slow
def test_the_tracker_shows_each_of_the_field_as_its_type(tmp_path):
    write_hands(hands_among(FIELD, 6000, 1), tmp_path / "field.txt", "pokerstars")
    tracker = Tracker(tmp_path / "field.duckdb")
    tracker.import_hands(tmp_path / "field.txt", workers=1)
    rows = tracker.players().rows
    assert {row["player"] for row in rows} == set(BANDS)
    for row in rows:
        figures = (100 * row["vpip"].value, 100 * row["pfr"].value, row["af"].value)
        for figure, (low, high) in zip(figures, BANDS[row["player"]], strict=True):
            assert low <= figure <= high, (row["player"], figures)


def fixed_spots():
    """From ordinary six-handed play, and from tables of every kind."""
    source, dealer = random.Random(7), load_strategy("random", seed=7)
    for seed in range(400):
        table = rb.Table(GAME, [10_000] * 6, seed=source)
        while not table.is_over:
            yield (spot := table.spot())
            table.act(dealer.act(spot) if source.random() < 0.6 else rb.Action.call())
        table, other = random_table(seed)
        while not table.is_over:
            yield (spot := table.spot())
            table.act(random_action(spot, other))


def signatures():
    spots, found = list(fixed_spots()), {}
    for name in (*FIELD, *BASELINES):
        player = load_strategy(name, seed=1)
        found[name] = hashlib.sha256(repr([player.act(spot) for spot in spots]).encode()).hexdigest()[:12]
    return found


@pytest.mark.slow
def test_the_yardsticks_are_frozen():
    assert signatures() == FROZEN


def test_classic_plays_a_big_draw_at_a_fair_price():
    spot = play("c c / 20", stacks=[1000] * 2, holes=["AsKd", "9h8h"], board="Th7c2h").spot()
    assert load_strategy("classic").act(spot) != rb.Action.fold()


def test_the_baselines():
    spot = rb.Table(GAME, [10_000] * 6, seed=1).spot()
    fold, call, least = rb.Action.fold(), rb.Action.call(), rb.Action.raise_to(200)
    assert [load_strategy(name).act(spot) for name in ("caller", "raiser", "folder")] == [call, least, fold]
    player = load_strategy("random")
    assert Counter(player.act(spot) for _ in range(3000)) == pytest.approx(
        dict.fromkeys((fold, call, least), 1000), abs=90
    )


@pytest.mark.parametrize("opponents", [1, 4])
def test_the_quick_figures_agree_with_the_exact_ones(opponents):
    source = random.Random(opponents)
    for size in (3, 4, 5) * 5:
        *board, first, second = source.sample(range(52), size + 2)
        true = rb.equity(
            (first, second), *["random"] * opponents, board=board, trials=100_000, seed=1
        ).players[0]
        assert equity_against_random(mask_of((first, second)), mask_of(board), opponents) == pytest.approx(
            true.equity, abs=0.04
        )
        combo = int(rb.Range((first, second)).weights.argmax())
        assert Board(board).strength_against_random(combo) == pytest.approx(Board(board).strengths()[combo])


@pytest.mark.parametrize(
    ("code", "spec", "message"),
    [
        ("", "tagg", "did you mean tag"),
        ("", "{}", "name the class too"),
        ("class Bot: pass", "{}:Other", "no class 'Other'"),
        ("class Bot: pass", "{}:Bot", "no act"),
        ("x = 1\n1 / 0", "{}:Bot", r"ZeroDivisionError.*bots.py, line 2"),
    ],
)
def test_strategies_that_cannot_be_loaded(tmp_path, code, spec, message):
    (tmp_path / "bots.py").write_text(code)
    with pytest.raises(rb.InputError, match=message):
        load_strategy(spec.format(tmp_path / "bots.py"))


def test_a_python_class_is_given_its_seed(tmp_path):
    (tmp_path / "bots.py").write_text(
        "class Bot:\n def __init__(self, seed): self.seed = seed\n def act(self, spot): ..."
    )
    assert load_strategy(f"{tmp_path / 'bots.py'}:Bot", seed=5).seed == 5


def test_a_built_ins_text_is_a_rule_file(cli, tmp_path):
    (tmp_path / "mine.rules").write_text(cli("strategy", "tag", "--text").out)
    assert cli("strategy", tmp_path / "mine.rules", "--json").json == cli("strategy", "tag", "--json").json
    assert "pot_odds" in cli("strategy", "--symbols").out
    assert "maniac" in cli("strategy").out
