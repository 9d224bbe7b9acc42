from datetime import UTC, datetime

import pytest

from railbird.table import Kind
from tests.history.reading import FIXTURES, money, nets, parse, read

PHH = (FIXTURES / "phh.phhs").read_text()
ACPC = (FIXTURES / "acpc.log").read_text()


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


def test_acpc_raises_are_totals_for_the_whole_hand():
    (first, all_in, _), problems = read(FIXTURES / "acpc.log")
    assert problems == []
    assert [move.total for move in first.moves if move.kind in ("bet", "raise")] == [300, 450, 1250]
    assert nets(first) == money(Wren="-50", Owl="-750", Kite="800")
    assert (all_in.players[0].stack, all_in.shown) == (5000, (0, 2))


def test_acpc_limit_and_thirds_of_a_chip():
    (limit,), _ = parse("STATE:4:rc/crf:2c7d|AsKs/Jc8d3s:-20|20:Wren|Owl")
    (thirds,), _ = parse(
        "STATE:5:ccfc/ccc/ccc/ccc:4c4d|2c3d|2d3h|2h3s/AsKdQh/Jc/Ts:-50|16.666667|16.666667|16.666667:A|B|C|D"
    )
    assert (limit.stakes.structure, limit.pot, thirds.pot, thirds.rake) == ("fixed-limit", 40, 350_000_000, 0)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("-750|800", "-750|700", "does not balance"),
        ("r750", "r350", "cannot bet 50"),
        (":Wren|Owl|Kite", "", "cut off"),
    ],
)
def test_a_bad_acpc_hand(old, new, reason):
    hands, (problem,) = parse(ACPC.replace(old, new, 1))
    assert (len(hands), problem.line) == (2, 3)
    assert reason in problem.reason


def test_acpc_with_a_time_after_the_names():
    (hand,), _ = parse("STATE:6:r250f:2c7d|AsKs:-100|100:Wren|Owl # 1500000000.25")
    assert nets(hand) == money(Wren="-100", Owl="100")
    assert hand.time == datetime(2017, 7, 14, 2, 40, tzinfo=UTC)


def test_acpc_with_stacks_and_blinds():
    line = "STATE:7:900|3100:60|30:r200c/cr3100c//:2c7d|AsKs/Jc8d3s/4h/Kd:-900|900:Wren|Owl"
    (hand,), _ = parse(line)
    assert (nets(hand), hand.stakes[1:3], hand.notes) == (money(Wren="-900", Owl="900"), (30, 60), ())
    assert [(player.stack, player.returned) for player in hand.players] == [(900, 0), (3100, 2200)]
    for old, new in (("900|3100", "0|3100"), ("900|3100", "9|9|9"), ("60|30", "0|0")):
        hands, problems = parse(line.replace(old, new))
        assert (len(hands), len(problems)) == (0, 1)


TO_THE_RIVER = "p3 cc, p1 f, p2 cc, d db 2c7d9h, p2 cc, p3 cc, d db 3s, p2 cc, p3 cc, d db Jd, p2 cc"


def phh_hand(actions, **fields):
    fields = {
        "variant": "NT",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [10, 20, 0],
        "min_bet": 20,
        "starting_stacks": [900, 900, 900],
        "actions": actions.split(", "),
    } | fields
    (hand,), problems = parse("".join(f"{key} = {value!r}\n" for key, value in fields.items()))
    assert problems == []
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
