import csv
from collections import Counter

import openpyxl
import pyarrow.parquet
import pytest

import railbird as rb
from railbird.odds import simulate
from tests import oracle
from tests.showdown.sampled.test_sampling import BLOCKING, CROWDED, tree  # noqa: F401


def logged(tmp_path, *players, **options):
    simulation = simulate(*players, out=tmp_path / "games.parquet", **options)
    return simulation, pyarrow.parquet.read_table(tmp_path / "games.parquet").to_pylist()


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        (["random", "AhKh", "QQ+, 76s:0.5"], "", "2c"),
        (["random"] * 10, "5s4s3s", ""),
        (["AsAd", "random"], "2c7d7h7sKc", ""),
    ],
)
@pytest.mark.slow
def test_every_logged_game_is_right_and_the_summary_is_of_those_games(tmp_path, players, board, dead):
    simulation, games = logged(tmp_path, *players, games=1500, board=board, dead=dead, seed=1)
    assert [game["game"] for game in games] == list(range(1, 1501))
    seats = [f"p{number}" for number in range(1, len(players) + 1)]
    for game in games:
        rb.parse_cards(dead + game["board"] + "".join(game[f"{seat}_cards"] for seat in seats))  # none twice
        assert game["board"].startswith(board)
        scores = {}
        for seat, text in zip(seats, players, strict=True):
            seven = rb.parse_cards(game[f"{seat}_cards"] + game["board"])
            scores[seat] = oracle.treys_score(seven)
            assert seven[:2] in rb.Range(text)
            assert game[f"{seat}_category"] == rb.Category(scores[seat][1]).key
            assert rb.parse_cards(game[f"{seat}_best_five"]) == rb.rank(seven).best_five
        winners = [seat for seat in seats if scores[seat] == max(scores.values())]
        assert (game["winners"].split(), game["split"]) == (winners, len(winners) > 1)
    for seat, player in zip(seats, simulation.to_dict()["players"], strict=True):
        won = [game["winners"].split() for game in games if seat in game["winners"].split()]
        made = Counter(game[f"{seat}_category"] for game in games)
        assert (player["wins"], player["wins"] + player["ties"]) == (won.count([seat]), len(won))
        assert player["equity"] == pytest.approx(sum(1 / len(winners) for winners in won) / 1500)
        assert player["categories"] == pytest.approx({key: made[key] / 1500 for key in player["categories"]})


def test_a_seed_deals_the_same_games_in_every_format_and_with_no_log(tmp_path):
    simulation, games = logged(tmp_path, "AA", "random", games=400, seed=3, threads=1)
    for out in (None, tmp_path / "games.csv", tmp_path / "games.xlsx"):
        assert simulate("AA", "random", games=400, seed=3, threads=3, out=out) == simulation
    header, *rows = openpyxl.load_workbook(tmp_path / "games.xlsx").active.values
    assert [dict(zip(header, row, strict=True)) for row in rows] == games
    with (tmp_path / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [{key: value.lower() for key, value in row.items()} for row in csv.DictReader(file)] == [
            {key: str(value).lower() for key, value in game.items()} for game in games
        ]


@pytest.mark.parametrize("players", [BLOCKING, CROWDED])
@pytest.mark.usefixtures("tree")
def test_games_are_dealt_without_bias(players):
    for row in simulate(*players, games=400_000, seed=2).summary().records():
        assert row["equity"] == pytest.approx(row["exact_equity"], abs=2 * row["ci95"])


def test_the_interval_covers_the_exact_answer_19_times_in_20():
    rows = [
        simulate("AKs", "QQ", games=2000, seed=seed, threads=1).summary().records()[0] for seed in range(300)
    ]
    assert 0.91 < sum(abs(row["equity"] - row["exact_equity"]) < row["ci95"] for row in rows) / 300 < 0.985


def test_convergence_ends_at_the_result():
    simulation = simulate("AA", "random", "random", games=100_000, seed=1)
    first = [row for row in simulation.convergence.records() if row["player"] == 1]
    assert simulation.exact is None
    assert (first[0]["games"], first[-1]["games"]) == (10, 100_000)
    assert first[-1]["equity"] == simulation.result.players[0].equity


def test_ctrl_c_keeps_the_games_played(tmp_path):
    def interrupt(done):
        if done > 0.001:
            raise KeyboardInterrupt

    simulation, games = logged(tmp_path, "AA", "KK", games=1_000_000, progress=interrupt)
    assert simulation.interrupted
    assert 1000 < len(games) == simulation.games < 2000
