import tomllib
from datetime import UTC, datetime

import pytest
from pokerkit import HandHistory

from railbird import InputError
from railbird.history import hand_text
from railbird.history.replay.streets import hand_as_dict
from railbird.table import Kind
from tests.history.reading import FIXTURES, money, nets, parse, read

PHH = (FIXTURES / "phh.phhs").read_text()


def test_phh():
    (straddled, limit, split), problems = read(FIXTURES / "phh.phhs")
    assert problems == []
    assert nets(straddled) == money(Wren="240", Owl="-40", Kite="-50", Swift="-150")
    assert (nets(limit), limit.rake, limit.positions) == (money(p1="0.9", p2="-1"), 10, ("BB", "BTN"))
    assert (limit.site, limit.id, limit.time) == ("Kitchen table", "12", datetime(2024, 7, 1, 18, tzinfo=UTC))
    assert nets(split) == money(p1="-1", p2="0.5", p3="0.5")


def test_with_no_record_a_pot_splits_in_whole_chips():
    hands, _ = parse(PHH.replace("finishing_stacks = [49, 50.5, 50.5]", ""))
    assert nets(hands[2]) == money(p1="-1", p2="1", p3="0")


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        (
            "p4 cbr 150",
            "p4 cbr 70",
            14,
            "cannot raise to 70 facing 40; BTN may fold, call 40 or raise to between 80",
        ),
        ("p4 cbr 150", "p4 cbr 601", 14, "cannot raise to 601"),
        ('  "p2 f",\n', "", 16, "it is the turn of p2"),
        ('  "p3 cc",\n', "", 17, "Kite has yet to act"),
        ('  "d db 2c7d9h",\n', "", 18, "flop is not dealt yet"),
        ("d db 2c7d9h", "d db 2c7d", 18, "three cards"),
        ("d db Jd", "d db Ks", 3, "Ks is dealt twice"),
        ('  "d db Jd",\n', "", 3, "cut off"),
        ('"NT"', '"NT."', 4, "a code such as NT"),
        ("p2 f", "p7 f", 16, "no player p7"),
        ("p4 f", "p4 sd", 20, "not an action"),
        ("antes = [0, 20, 0, 0]", "antes = [0, 20]", 5, "2 entries for 4 players"),
        ("min_bet = 20", "min_bet = ", 7, "not valid TOML"),
        ("min_bet = 20", "min_bet = " + "[" * 5000, 3, "nested more than 32"),
        ("[20.9, 19.25]", "[21.9, 19.25]", 28, "does not balance"),
        ("[20.9, 19.25]", "[20, 19.25]", 28, "too much for rake"),
        ("[49, 50.5, 50.5]", "[49, 53, 48]", 46, "does not agree with the cards"),
    ],
)
def test_a_bad_phh_hand(old, new, line, reason):
    hands, (problem,) = parse(PHH.replace(old, new, 1))
    assert (len(hands), problem.line) == (2, line)
    assert reason in problem.reason


TO_THE_RIVER = "p3 cc, p1 f, p2 cc, d db 2c7d9h, p2 cc, p3 cc, d db 3s, p2 cc, p3 cc, d db Jd, p2 cc"


def phh_text(actions, **fields):
    fields = {
        "variant": "NT",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [10, 20, 0],
        "min_bet": 20,
        "starting_stacks": [900, 900, 900],
        "actions": actions.split(", "),
    } | fields
    return "".join(f"{key} = {value!r}\n" for key, value in fields.items())


def phh_hand(actions, more="", **fields):
    """Each must also read back from what we write."""
    (hand,), problems = parse(phh_text(actions, **fields) + more)
    assert (problems, parse(hand_text(hand, "phh"))) == ([], ([hand], []))
    return hand


def test_phh_with_only_a_currency_sign_and_no_results():
    hand = phh_hand("p3 f, p1 f", currency_symbol="€", winnings=[0, 0, 0], players=["", "Owl", ""])
    assert (hand.stakes.currency, nets(hand)) == ("EUR", money(p1="-10", Owl="10", p3="0"))
    assert hand.notes == ("the hand has no results, so any rake is left out",)


@pytest.mark.parametrize(("showdown", "notes"), [("p2 sm, p3 sm ????", 0), ("p2 sm ????, p3 sm AsAh", 1)])
def test_a_phh_showdown_with_unknown_cards(showdown, notes):
    hand = phh_hand(f"{TO_THE_RIVER}, p3 cc, {showdown}")
    assert (nets(hand), len(hand.notes)) == (money(p1="-10", p2="-20", p3="30"), notes)


def test_a_phh_post_is_dead_if_the_results_say_so():
    actions, blinds = "p3 cc, p1 f, p2 cbr 80, p3 f", [10, 20, -10]
    live = phh_hand(actions, blinds_or_straddles=blinds, finishing_stacks=[890, 930, 880])
    dead = phh_hand(actions, blinds_or_straddles=blinds, finishing_stacks=[890, 940, 870])
    assert (live.moves[2].kind, live.pot, live.notes) == (Kind.POST, 50, ())
    assert (dead.moves[2].kind, dead.pot, len(dead.notes)) == (Kind.DEAD_BLIND, 60, 1)


@pytest.mark.parametrize(("venue", "net", "rake"), [("PartyPoker", "388", 22), ("PokerStars", "408", 2)])
def test_whether_phh_winnings_hold_the_uncalled_bet(venue, net, rake):
    actions = "p3 cbr 400, p1 f, p2 cc, d db 2c7d9h, p2 cc, p3 cbr 20, p2 f"
    hand = phh_hand(actions, venue=venue, winnings=[0, 0, 808])
    assert (nets(hand)["p3"], hand.rake) == (int(net), rake)


def test_phh_limit_betting_has_no_cap():
    actions = "p3 cbr 40, p1 f, p2 cbr 60, p3 cbr 80, p2 cbr 100, p3 f"
    assert nets(phh_hand(actions, variant="FT", small_bet=20, big_bet=40))["p2"] == 90


def written(hand):
    return tomllib.loads(hand_text(hand, "phh"))


INF = float("inf")
SHOWDOWN = f"{TO_THE_RIVER}, p3 cc, p2 sm AsAh, p3 sm KsKh"


@pytest.mark.parametrize("unknown", [(0,), (2,), (0, 2)])
def test_an_unknown_stack_does_not_discard_the_others(unknown):
    starting, finishing = (
        [INF if at in unknown else each for at, each in enumerate(stacks)]
        for stacks in ([900] * 3, [890, 926, 880])
    )
    hand = phh_hand(SHOWDOWN, starting_stacks=starting, finishing_stacks=finishing)
    assert (nets(hand), hand.rake) == (money(p1="-10", p2="26", p3="-20"), 4)
    assert (written(hand)["starting_stacks"], written(hand)["finishing_stacks"]) == (starting, finishing)


@pytest.mark.parametrize(("winnings", "net"), [([0, 46, 0], 26), ([0, 0, 0], 30)])
def test_a_winner_whose_stack_is_unknown(winnings, net):
    stacks = {"starting_stacks": [900, INF, 900], "finishing_stacks": [890, INF, 880]}
    assert nets(phh_hand(SHOWDOWN, winnings=winnings, **stacks))["p2"] == net


UNKNOWN_BOARD = phh_text(
    "d dh p2 2c2d, d dh p3 AsAh, p3 cc, p1 f, p2 cc, d db ??????, p2 cbr 40, p3 cc, d db ??, p2 cc, p3 cc, "
    "d db 9h, p2 cc, p3 cc, p2 sm -, p3 sm -",
    finishing_stacks=[890, 970, 840],
)


@pytest.mark.parametrize(("flop", "board"), [("??????", 0), ("Kd??4s", 0), ("KdQd4s", 3)])
def test_an_unknown_board_stays_unknown(flop, board):
    (hand,), _ = parse(UNKNOWN_BOARD.replace("??????", flop))
    assert (nets(hand), len(hand.board), hand.shown) == (money(p1="-10", p2="70", p3="-60"), board, (1, 2))
    assert len(hand_as_dict(hand)["streets"]) == 4
    assert parse(hand_text(hand, "phh")) == ([hand], [])
    for to in ("ohh", "pokerstars", "partypoker"):
        with pytest.raises(InputError, match="board is not known"):
            hand_text(hand, to)


def test_an_unknown_board_cannot_decide_a_showdown():
    assert "board is not known" in parse(UNKNOWN_BOARD.replace("finishing", "_finishing"))[1][0].reason
    assert nets(phh_hand("p3 cc, p1 f, p2 cc, d db ??????, p2 cbr 40, p3 f"))["p2"] == 30


LIMIT = "p3 cc, p1 f, p2 cc, d db 2c7d9h, p2 cbr 20, p3 cc, d db 3s, p2 cbr 50, p3 cbr 100, p2 f"
ANTES_ONLY = {"antes": [5, 5, 5], "blinds_or_straddles": [0, 0, 0]}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("actions", "fields"),
    [
        (LIMIT, {"variant": "FT", "small_bet": 20, "big_bet": 50}),
        ("p3 cc, p1 f, p2 cc, d db 2c7d9h, p2 cbr 100, p3 f", {"min_bet": 100}),
        ("p1 cc, p2 cbr 20, p3 cbr 40, p1 f, p2 f", ANTES_ONLY),
        ("p1 cc, p2 cc, p3 cc, d db 2c7d9h, p1 cbr 20, p2 f, p3 f", ANTES_ONLY),
        ("p3 cc, p1 f, p2 cbr 80, p3 f", {"blinds_or_straddles": [10, 20, -20]}),
        (
            "p3 cbr 60, p4 f, p1 f, p2 f",
            {"antes": [0] * 4, "blinds_or_straddles": [10, 20, 0, -20], "starting_stacks": [900] * 4},
        ),
    ],
)
def test_unusual_stakes_agree_with_pokerkit_and_are_kept(actions, fields):
    players = len(fields.get("antes", "abc"))
    actions = "".join(f"d dh p{number + 1} ????, " for number in range(players)) + actions
    hand = phh_hand(actions, **fields)
    for text in (phh_text(actions, **fields), hand_text(hand, "phh")):
        if "big_bet" in text:
            text = text.replace("min_bet = 20\n", "")
        *_, state = HandHistory.loads(text)
        assert list(state.payoffs) == [player.net for player in hand.players]
    assert min(written(hand)["blinds_or_straddles"]) >= 0
    assert all(written(hand)[key] == fields[key] for key in ("min_bet", "big_bet") if key in fields)
    assert parse(hand_text(hand, "ohh")) == ([hand], [])


def test_pot_limit_is_kept_in_a_key_of_our_own():
    hand = phh_hand("p3 cbr 70, p1 f, p2 f", "_pot_limit = true")
    assert (hand.stakes.structure, written(hand)["variant"]) == ("pot-limit", "NT")


@pytest.mark.parametrize(("currency", "share"), [("JPY", 23), ("USD", 22.5)])
def test_a_pot_splits_in_the_currencys_smallest_coin(currency, share):
    tie = f"{TO_THE_RIVER}, p3 cc, p2 sm AsKh, p3 sm AhKs"
    assert written(phh_hand(tie, blinds_or_straddles=[5, 20, 0], currency=currency))["winnings"][1] == share


@pytest.mark.parametrize(
    ("fields", "time"),
    [
        ({}, datetime(2024, 11, 3, 1, 30, tzinfo=UTC)),
        ({"time_zone": "Japan"}, datetime(2024, 11, 2, 16, 30, tzinfo=UTC)),
        (
            {"time_zone": "America/Toronto", "time_zone_abbreviation": "EST"},
            datetime(2024, 11, 3, 6, 30, tzinfo=UTC),
        ),
        ({"city": "Toronto", "region": "Ontario", "country": "Canada"}, datetime(2024, 11, 3, 1, 30)),
        ({"time_zone_abbreviation": "XYZT"}, datetime(2024, 11, 3, 1, 30)),
    ],
)
def test_times(fields, time):
    assert phh_hand("p3 f, p1 f", "time = 01:30:00", year=2024, month=11, day=3, **fields).time == time


def test_repeated_names_are_different_players():
    hand = phh_hand("p3 f, p1 f", players=["Guest", "Owl", "Guest"])
    assert nets(hand) == {"Guest (p1)": -10, "Owl": 10, "Guest (p3)": 0}


WALK = phh_text("p3 f, p1 f")


@pytest.mark.parametrize(
    "text",
    [
        WALK.replace("variant", '"variant"'),
        WALK + '_story = """\n[a]\nvariant = 1\n"""',
        WALK + "_rows = [\n  [1],\n  [2]\n]",
        WALK + "[_meta]\nvariant = 'mine'",
        f"_by = 'me'\n[_meta]\nx = 1\n[1]\n{WALK}[1._meta]\nactions = 2\n[[_tags]]\nx = 1",
        f"[[hands]]\n{WALK}",
        f'["day 1".first]\n{WALK}',
    ],
)
def test_any_valid_toml_is_read(text):
    expected, _ = parse(WALK)
    assert parse(text) == (expected, [])
    assert parse(f"{text}\n{WALK}") == (expected * 2, [])


@pytest.mark.parametrize(
    "fault", ["_story = '''never closed", "a" + ".a" * 20_000 + " = 1", "hand = 1\nhand = 2"], ids=str.__len__
)
def test_bad_toml_spoils_only_its_own_hand(fault):
    hands, (_,) = parse(f"[1]\n{WALK}{fault}\n[2]\n{WALK}")
    assert len(hands) == 1


@pytest.mark.parametrize("actions", ["p3 cc", "", "p3 cbr 900, p1 f, p2 cc"])
def test_a_hand_that_stops_early_is_unfinished(actions):
    assert "unfinished" in parse(phh_text(actions))[1][0].reason
