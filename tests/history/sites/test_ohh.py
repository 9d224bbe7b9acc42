import json
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from railbird.cards.card import cards_text
from railbird.history import hand_text
from railbird.history.results import results_of
from railbird.history.sites.ohh.hands import READER
from railbird.table.record import CHIPS, Stakes, Structure, Tournament
from tests.history.reading import FIXTURES, money, nets, parse

TEXT = (FIXTURES / "ohh.ohh").read_text(encoding="utf-8")
FIRST, SECOND, THIRD = TEXT.split("\n\n")


@pytest.fixture
def hands():
    hands, problems = parse(TEXT)
    assert not problems
    return hands


def test_cash_hand(hands):
    hand = hands[0]
    assert (hand.site, hand.id, hand.table, hand.max_seats, hand.hero) == ("888", "7001", "Heath", 6, 2)
    assert hand.time == datetime(2024, 2, 9, 21, 4, 5, tzinfo=UTC)
    assert hand.stakes == Stakes(Structure.NO_LIMIT, 5, 10, 0, "EUR", 100)
    assert ([player.net for player in hand.players], hand.pot, hand.rake) == ([-5, -30, 32], 65, 3)


def test_two_runs_with_a_cash_out_and_money_from_the_site(hands):
    hand = hands[1]
    assert (hand.site, hand.added, hand.rake, hand.fee) == ("Moor Club", 200, 400, 100)
    assert [cards_text(board) for board in hand.boards] == ["2c7d9h3s4d", "2c7d9hQh5c"]
    assert nets(hand) == money(Pipit="21.10", Stint="9", Wren="-20")


def test_tournament(hands):
    hand = hands[2]
    assert hand.tournament == Tournament("88123", Decimal("9.1"), Decimal("0.9"), "USD")
    assert (hand.stakes.currency, hand.stakes.ante, hand.time.hour) == (CHIPS, 10, 21)
    assert nets(hand) == money(Pipit=60, Wren=-60)


@pytest.mark.parametrize(
    "text",
    [
        f"[{FIRST},{SECOND},{THIRD}]",
        FIRST + SECOND + THIRD,
        json.dumps([json.loads(each) for each in (FIRST, SECOND, THIRD)], indent="\t", sort_keys=True),
        TEXT.replace('"win_amount": 0.62', '"win_amount": 1.02'),
        TEXT.replace('"rake": 3,', '"rake": 4,'),
        TEXT.replace(": 0.3\n", ": 0.30000000000000004\n").replace(": 8.3\n", ': "8.30"\n'),
        TEXT.replace('_id": 2,', '_id": 2.0,'),
    ],
    ids=[
        "array",
        "no gaps",
        "sorted keys",
        "uncalled bet in win",
        "jackpot in rake",
        "numbers",
        "ids with a point",
    ],
)
def test_as_others_write_it(hands, text):
    assert parse(text) == (hands, [])


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_blocks_may_end_anywhere(size):
    blocks = (TEXT[at : at + size] for at in range(0, len(TEXT), size))
    assert list(READER.split(blocks)) == list(READER.split(iter([TEXT])))


@pytest.mark.parametrize(
    ("second", "reason"),
    [
        (SECOND[:900], "JSON"),
        (SECOND.replace('"ohh"', '"oh"'), "start"),
        (SECOND.replace('"Heath"', "[" * 5000), "nested"),
        (SECOND.replace('"Heath"', '"' + "x" * 3_000_000 + '"').replace('"pots"', '"x"'), "longer"),
        (SECOND.replace(": 19.5", ": NaN"), "should be a number"),
        (SECOND.replace(": 19.5", ": 1e400"), "digits"),
        (SECOND.replace(": 19.5", ": " + "9" * 5000), "too long"),
        (SECOND.replace('"rake": 3', '"rake": 2'), "does not balance"),
        (SECOND.replace('"player_id": 2', '"player_id": 9'), "no player has the id"),
        (SECOND.replace('"Holdem"', '"Omaha"'), "not Texas Hold'em"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_object_spoils_no_other(hands, second, reason):
    found, (problem,) = parse(f"{FIRST}\n\n{second}\n\n{THIRD}")
    assert found == [hands[0], hands[2]]
    assert reason in problem.reason
    assert problem.line == FIRST.count("\n") + 3


def changed(text, change):
    hand = json.loads(text)
    change(hand["ohh"])
    return json.dumps(hand)


@pytest.mark.parametrize("key", ["id", "seat", "name", "starting_stack"])
def test_a_player_without_a_required_key(key):
    hands, (problem,) = parse(changed(FIRST, lambda ohh: ohh["players"][1].pop(key)))
    assert (hands, f"has no {key}" in problem.reason) == ([], True)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"Fold"', '"Folds"', "no action 'Folds'; did you mean Fold?"),
        ('"action": "Fold"', '"act": "Fold"', "an action has no action"),
        ('"amount": 0.05', '"size": 0.05', "'Post SB' of Pipit has no amount"),
    ],
)
def test_no_action_is_passed_over(old, new, reason):
    hands, (problem,) = parse(FIRST.replace(old, new, 1))
    assert (hands, reason in problem.reason) == ([], True)


def test_anonymous_players_are_marked_and_may_share_a_name():
    def hide(ohh):
        ohh["flags"] = ["Anonymous", "Fast"]
        for player in ohh["players"][1:]:
            player["name"] = "Unknown"

    (hand,), _ = parse(changed(FIRST, hide))
    assert (hand.anonymous, len(nets(hand))) == (True, 3)
    assert json.loads(hand_text(hand, "ohh"))["ohh"]["flags"] == ["Anonymous", "Fast"]
    assert parse(hand_text(hand, "phh")) == ([hand], [])


def test_bounties_reach_the_results_and_a_conversion_keeps_the_tournament():
    def knock_out(ohh):
        ohh["tournament_info"] |= {
            "type": "STT",
            "flags": ["SNG", "Bounty"],
            "speed": {"type": "Turbo", "round_time": 180},
        }
        ids = {player["name"]: player["id"] for player in ohh["players"]}
        ohh["players"][0]["player_bounty"] = 2.5
        ohh["tournament_bounties"] = [
            {"player_id": ids["Pipit"], "bounty_won": won, "defeated_player_id": ids["Wren"]}
            for won in (2.5, 1.25)
        ]

    text = changed(THIRD, knock_out)
    (hand,), _ = parse(text)
    assert [(each.player, each.bounties) for each in results_of(hand)] == [("Pipit", 3_750_000)]
    (through_phh,), _ = parse(hand_text(hand, "phh"))
    before, after = json.loads(text)["ohh"], json.loads(hand_text(through_phh, "ohh"))["ohh"]
    assert before["tournament_info"].items() <= after["tournament_info"].items()
    assert [each["bounty_won"] for each in after["tournament_bounties"]] == [2.5, 1.25]
    assert after["players"][0]["player_bounty"] == 2.5
