import random
from datetime import UTC, datetime

import pytest

from railbird.arena.acpc.states import Deal
from railbird.history import read_hands
from railbird.history.sites.acpc.definition import Definition
from railbird.history.stream import RawHand, read_raw
from railbird.table import Action, Game, Structure
from tests.history.reading import FIXTURES, money, nets, parse, read

ACPC = (FIXTURES / "acpc.log").read_text()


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


def match(game, hands=150):
    """A log with no word of its game, and the hands as they were dealt."""
    source, lines, dealt = random.Random(3), [], []
    for number in range(hands):
        deal = Deal(game, number, list("ABCDEF"[: game.players]), source)
        while not deal.is_over:
            spot = deal.spot()
            sizes = [spot.min_raise_to] * 4 + [spot.max_raise_to] if spot.can_raise else []
            options = [Action.fold()] * 6 * bool(spot.to_call) + [Action.call()] * 10
            deal.act(source.choice([*options, *map(Action.raise_to, sizes)]))
        lines.append(deal.log_line() + "\n")
        dealt.append(deal.hand())
    return "".join(lines), dealt


def play_of(hands):
    """Amounts may be in fractions of a chip, where a pot was split."""
    return [
        [
            hand.stakes.value(each)
            for each in (*hand.stakes[1:3], hand.stakes.small_bet, *(m.amount for m in hand.moves))
        ]
        for hand in hands
    ]


GAMES = [
    Definition(Game(1, 2), 2, 400),
    Definition(Game(2, 5), 3, 333),
    Definition(Game(25, 50), 6, 2500),
    Definition(Game(1, 2, Structure.FIXED_LIMIT), 2, 400),
    Definition(Game(2, 4, Structure.FIXED_LIMIT, small_bet=8), 3, 800),
]


@pytest.mark.parametrize("game", GAMES, ids=Definition.log_line)
def test_a_game_is_inferred_once_for_its_log(game):
    text, dealt = match(game)
    hands, problems = parse(text)
    assert (play_of(hands), problems) == (play_of(dealt), [])
    stacks = {hand.stakes.value(player.stack) for hand in hands for player in hand.players}
    assert stacks == {20_000 if game.is_limit else game.stack}


def test_joined_logs_each_have_their_own_game():
    (first, one), (second, other) = match(GAMES[0], 60), match(GAMES[1], 60)
    hands, problems = parse(f"{first}SCORE:1|-1:A|B\n{second}")
    assert (play_of(hands), problems) == (play_of(one + other), [])


def test_a_recorded_game_comes_before_a_named_one(tmp_path):
    line = "STATE:0:r6f:2c7d|AsKs:-2|2:Wren|Owl\n"
    (tmp_path / "a.log").write_text(line)
    (tmp_path / "b.log").write_text(f"{GAMES[0].log_line()}\n{line}")
    (tmp_path / "small.game").write_text(
        "GAMEDEF\nnolimit\nnumPlayers = 2\nnumRounds = 4\nstack = 70 70\nblind = 2 1 # big first\n"
        "firstPlayer = 2 1 1 1\n"
        "numSuits = 4\nnumRanks = 13\nnumHoleCards = 2\nnumBoardCards = 0 3 1 1\nEND GAMEDEF\n"
    )
    hands = read_hands(tmp_path / "a.log", tmp_path / "b.log", game=tmp_path / "small.game")
    assert [(hand.players[0].stack, hand.notes) for hand in hands] == [(70, ()), (400, ())]


def test_a_damaged_line_is_reported():
    hands, (problem,) = parse(ACPC.replace("STATE:1:", "TATE:1:"))
    assert (len(hands), problem.line) == (2, 4)


@pytest.mark.parametrize("title", ["", " nolimit", "# name/game/hands/seed m holdem.nolimit.2p.game 9 0"])
def test_text_that_an_older_tracker_kept(title):
    hand = read_raw(RawHand("acpc", f"STATE:6:f:2c7d|AsKs:50|-50:Wren|Owl\n{title}", "a.log", 1))
    assert (hand.stakes[:3], hand.players[0].stack) == (("no-limit", 50, 100), 20_000)
