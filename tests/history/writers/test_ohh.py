import json
from datetime import datetime
from decimal import Decimal
from random import Random

import pytest

from railbird.history.writers.ohh import write
from railbird.table.engine import Table
from railbird.table.game import Game, Rake
from railbird.table.record import CHIPS, PLAY_MONEY, Structure, Tournament
from railbird.table.spot import Action
from tests.history.reading import FIXTURES, parse, read

CASH, TWO_RUNS, TOURNAMENT = read(FIXTURES / "ohh.ohh")[0]
REQUIRED = {
    "spec_version", "site_name", "network_name", "internal_version", "game_number", "start_date_utc",
    "table_name", "game_type", "bet_limit", "table_size", "currency", "dealer_seat", "players", "rounds",
    "pots",
}  # fmt: skip


def written(hand):
    return json.loads(write(hand), parse_float=Decimal)["ohh"]


def check(hand):
    assert parse(write(hand)) == ([hand], [])
    ohh = written(hand)
    assert ohh.keys() >= REQUIRED
    assert sum(pot["amount"] for pot in ohh["pots"]) == hand.stakes.value(hand.pot)
    for pot in ohh["pots"]:
        parts = [pot["rake"], pot.get("jackpot", 0), *(win["win_amount"] for win in pot["player_wins"])]
        assert min(parts) >= 0
        assert sum(parts) == pot["amount"]


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("*.*")), ids=lambda file: file.name)
def test_every_fixture_reads_back(file):
    hands, problems = read(file)
    assert (bool(hands), problems) == (True, [])
    for hand in hands:
        check(hand)


@pytest.mark.parametrize(
    "change",
    [
        {"time": None, "max_seats": None, "hero": None},
        {"time": datetime(2020, 1, 2, 3, 4, 5, 600), "notes": ("a guess",)},
        {"site": "PokerStars", "id": "3", "table": '"ohh": {\n\ufeff雀'},
        {"tournament": Tournament("5")},
        {"tournament": Tournament("5", Decimal(70), Decimal(0), "FPP")},
        {"stakes": CASH.stakes._replace(currency=CHIPS, scale=10)},
        {"stakes": CASH.stakes._replace(currency=PLAY_MONEY)},
        {"stakes": CASH.stakes._replace(currency="USDT", scale=1)},
        {"stakes": CASH.stakes._replace(structure=Structure.FIXED_LIMIT, small_bet=20)},
        {"players": tuple(player._replace(cash_out=-7) for player in CASH.players)},
    ],
)
def test_what_the_format_has_no_field_for(change):
    check(CASH._replace(**change))


def test_an_ordinary_hand_needs_no_key_of_our_own():
    assert "railbird" not in written(CASH)
    assert "railbird" not in written(TOURNAMENT)
    assert write(CASH).endswith("}\n")


def test_amounts_are_chips_added_and_a_cash_out_replaces_the_win():
    ohh = written(TWO_RUNS)
    raises = [each["amount"] for each in ohh["rounds"][0]["actions"] if each["action"] == "Raise"]
    assert raises == [3, Decimal("19.5")]
    assert [each["street"] for each in ohh["rounds"]][2:] == ["Turn", "River", "Turn", "River", "Showdown"]
    assert {"player_id": 0, "win_amount": 29, "cashout_amount": Decimal("41.1")} in ohh["pots"][0][
        "player_wins"
    ]


def test_hands_that_share_a_serial_number_get_different_game_numbers():
    one, other = (hand._replace(site="pokernow", id="1") for hand in (CASH, TWO_RUNS))
    assert written(one)["game_number"] != written(other)["game_number"]


@pytest.mark.parametrize(
    "game",
    [
        Game(5, 10),
        Game(0, 10, ante=3),
        Game(5, 10, ante=10, big_blind_ante=True, tournament=True),
        Game(5, 10, Structure.POT_LIMIT, straddles=(20,), rake=Rake(5, 9), currency="USD", scale=100),
        Game(5, 10, Structure.FIXED_LIMIT, ante=4, small_bet=20, currency="EUR"),
    ],
)
def test_simulated_hands_read_back(game):
    rng = Random(7)
    for _ in range(60):
        stacks = [rng.choice((2, 7, 15, 60, 200)) for _ in range(rng.randint(2 + len(game.straddles), 10))]
        table = Table(game, stacks, seed=rng)
        while not table.is_over:
            actions = (Action.fold(), Action.call(), Action.raise_to(table.spot().min_raise_to))
            table.act(rng.choice([action for action in actions if table.is_legal(action)]))
        check(table.hand())
        check(table.hand().seen_by(0))
