import random

import pytest

from railbird import InputError
from railbird.errors import NotationError
from railbird.strategy import load_strategy
from railbird.strategy.players.sources import LIBRARY, RULE_FILES
from railbird.strategy.rules.player import RulePlayer
from railbird.strategy.rules.program import MAX_CHARACTERS, Program
from railbird.table import Action, Game
from tests.history.files.test_files import mutated
from tests.table.playing import play, random_action, random_table

CARDS = {"holes": ["7c2d", "8c3d", "AsKs", "9c4d"], "board": "Kd9s4s2c2h"}
OPEN = play("", **CARDS).spot()  # AsKs is first to act, in the cut-off
FACING = play("c c c c / c 30", **CARDS).spot()  # on the flop, it faces 30 into 40


def player(body, seed=0, **parameters):
    return RulePlayer(Program("railbird rules 1\n" + body), seed, parameters)


@pytest.mark.parametrize(
    ("spot", "action", "expected"),
    [
        (OPEN, "fold", Action.fold()),
        (OPEN, "check", Action.fold()),
        (OPEN, "call", Action.call()),
        (OPEN, "raise to 2.5 bb", Action.raise_to(25)),
        (OPEN, "RAISE 3bb", Action.raise_to(30)),
        (OPEN, "raise 100% pot", Action.raise_to(35)),
        (OPEN, "raise min", Action.raise_to(20)),
        (OPEN, "raise to -5 bb", Action.raise_to(20)),
        (OPEN, "all-in", Action.raise_to(10_000)),
        (FACING, "raise 75% pot", Action.raise_to(105)),
        (FACING, "raise to 3 x", Action.raise_to(90)),
        (FACING, "bet min(pot, 1) * 50 % pot", Action.raise_to(80)),
        (FACING, "raise to 999999 bb", Action.raise_to(9990)),
        (play("c c c c /", **CARDS).spot(), "fold", Action.call()),
        (play("10000", **CARDS).spot(), "all in", Action.call()),
        (play("", Game(5, 10, "fixed-limit"), **CARDS).spot(), "raise 3 pot", Action.raise_to(20)),
        (play("", Game(5, 10, chip=5), **CARDS).spot(), "raise to 2.7 bb", Action.raise_to(25)),
    ],
)
def test_actions_become_legal_sizes(spot, action, expected):
    assert player(f"preflop, postflop:\n otherwise {action}").act(spot) == expected


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("1 + 2 * 3 = 7 and 10 - 4 - 3 = 3 and 8 / 4 / 2 is 1 and -2 * -2 == 4", True),
        ("true or false and false", True),
        ("not true or true", True),
        ("1 / 0 != 0", False),
        ("max(1, 5, 3) + abs(-1) + sqrt(9) + if(suited, 1, 0) = 10", True),
        ("hand in [QQ+, AKs] and not hand in [AKo]", True),
        ("position in (CO, BTN) and position is not btn and late", True),
        ("made >= top_pair_good_kicker and made < overpair and nut_flush_draw and outs = 9", True),
        (
            "pot = 7 and to_call = 3 and pot_odds = 30% and bet_faced = 0.75 and raises = 1 and behind = 1",
            True,
        ),
        ("group = 3 and rank = 8 and high_card = 14 and low_card = 13 and opponents = 3", True),
        (
            "board_suited = 2 and board_high = 13 and not (board_paired or flush_possible or straight_possible)",
            True,
        ),
        ("in_position or checked or initiative or preflop_raiser", False),
        ("strength = 1047 / 1081 and equity > 0.78 and equity < 0.84", True),
    ],
)
def test_conditions(condition, holds):
    assert (player(f"flop:\n when {condition} then call").act(FACING) == Action.call()) == holds


def test_only_a_share_is_held_to_one():
    bot = player("let top = 20\npreflop:\n when top > 15 and opponent_af < 30 and equity <= 1 then call")
    assert bot.act(OPEN) == Action.call()


def test_the_first_match_wins_and_explains_itself():
    bot = player(
        "hands strong = QQ+,\n  AK  # goes on\nparameter size = 3 from 2 to 5\nlet big = size * pot\n"
        "preflop:\n when early then fold\n when hand in strong\n  and big > 4 then raise to size bb\n otherwise call"
    )
    action, reasons = bot.explain(OPEN)
    assert action == Action.raise_to(30)
    assert reasons[0] == "rules, line 8: when hand in strong and big > 4 then raise to size bb"
    assert {"big = 4.5", "size = 3 (a parameter)", "pot = 1.5 (everything in the middle)"} <= set(reasons)


def test_a_symbol_is_computed_only_when_asked_for():
    decision, _ = player("let dear = equity\nflop:\n when pot > 1 or dear > 0 then call")._decide(FACING, [])
    assert set(decision.known) == {"pot"}


@pytest.mark.parametrize("rule", ["otherwise call with chance 30%", "when hand in [AKs:0.3] then call"])
def test_mixed_frequencies_follow_the_seed(rule):
    first, again = (
        [bot.act(OPEN) for _ in range(2000)] for bot in (player(f"preflop\n{rule}", 1) for _ in range(2))
    )
    assert first == again
    assert first.count(Action.call()) == pytest.approx(600, abs=70)


def test_parameters_can_be_set_within_their_bounds():
    body = "parameter size = 3 from 2 to 5\npreflop:\n otherwise raise to size bb"
    assert player(body, size=4).act(OPEN) == Action.raise_to(40)
    for parameters, message in (({"size": 6}, "from 2 to 5"), ({"sise": 3}, "did you mean size")):
        with pytest.raises(InputError, match=message):
            player(body, **parameters)


def test_opponents_statistics_move_with_what_is_seen():
    bot = player("preflop:\n when opponent_hands = 30 and opponent_pfr > 0.7 then call")
    raised = play("30", **CARDS).spot()
    assert bot.act(raised) == Action.fold()
    for _ in range(30):
        bot.observe(play("30 f f f").hand().seen_by(3))
    assert bot.act(raised) == Action.call()


@pytest.mark.parametrize(
    ("line", "column", "message"),
    [
        ("when equty > 0.5 then call", 6, "did you mean equity"),
        ("when pot > 5 thne call", 14, "did you mean then"),
        ("when pot then call", 6, "expected a condition, but this is a number"),
        ("when pot > 5 then rase 50% pot", 19, "did you mean raise"),
        ("when pot > 5 then raise 50%", 25, "must go on with"),
        ("when equity > 60 then call", 15, "equity runs from 0 to 1; did you mean 60%"),
        ("when 15 >= top then call", 6, "did you mean 15%"),
        ("when opponent_vpip > 40 then call", 22, "did you mean 40%"),
        ("otherwise bet 75 pot", 15, "75 times the pot; did you mean 75%"),
        ("otherwise bet pot", 15, "as in 100% pot"),
        ("when stack < 20bb then call", 16, "leave out bb"),
        ("when made >= top_pair then call", 14, "did you mean top_pair_"),
        ("when street = turn then call", 15, "write street = 2"),
        ("when made > 3 then call", 13, "expected a made hand"),
        ("when position < BTN then call", 15, "no order"),
        ("when hand in [AA, AKz] then call", 19, "expected AK, AKs or AKo"),
        ("when hand in good then call", 14, "no such list"),
        ("when pot > 0,5 then call", 13, "expected"),
        ("otherwise call with chance 30", 28, "did you mean 30%"),
        ("whne true then call", 1, "did you mean when"),
        ("flop, trun:", 7, "did you mean turn"),
        ("let a = a + 1", 9, "no such symbol"),
        ("let btn = 1", 5, "belongs to the language"),
        ("let a = __import__(1)", 9, "the functions are"),
        ("parameter p = 9 from 0 to 5", 15, "within its bounds"),
        ("let a = " + "-" * 40 + "1", 33, "nested at most"),
    ],
)
def test_a_mistake_has_a_line_a_column_and_a_suggestion(line, column, message):
    with pytest.raises(NotationError, match=f"line 4, column {column}: .*{message}"):
        player(f"preflop:\n\n{line}\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "starts with the line"),
        ("railbird rules 2", "up to version 1"),
        ("railbird rules 1\notherwise call", "under a street"),
        ("railbird rules 1\nflop:\notherwise call\nwhen true then fold", "never be reached"),
        (
            "railbird rules 1\nlet f0 = 1\n" + "".join(f"let f{n + 1} = f{n} + f{n}\n" for n in range(99)),
            "levels deep",
        ),
        ("railbird rules 1\nlet a = " + "1 + (" * 5000 + "1" + ")" * 5000, "nested at most"),
        ("railbird rules 1\nlet a = " + "(" * 3000 + "1" + ")" * 3000, "nested at most 24"),
        ("#" * (MAX_CHARACTERS + 1), "at most 200,000"),
    ],
    ids=range(8),
)
def test_bad_files(text, message):
    with pytest.raises(InputError, match=message):
        Program(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    text = "# Zoë\r\n\r\nRailbird Rules 1\r\nPREFLOP:\r\n\tWhen Hand In [aks–aqs] Then Raise To 3 BB"
    (tmp_path / "mine.txt").write_bytes(text.encode(encoding))
    assert load_strategy(tmp_path / "mine.txt").act(OPEN) == Action.raise_to(30)


@pytest.mark.parametrize("name", ["classic", "tag", "fish"])
@pytest.mark.slow
def test_a_mutated_file_is_refused_or_plays_legally(name):
    source, text, loaded = random.Random(name), (LIBRARY / f"{name}.rules").read_text(), 0
    for _ in range(200):
        try:
            bot = RulePlayer(Program(mutated(text, source)), 0, {})
        except InputError:
            continue
        loaded += 1
        assert all(spot.allows(bot.explain(spot)[0]) for spot in (OPEN, FACING))
    assert 20 < loaded < 180


@pytest.mark.slow
def test_every_built_in_and_every_symbol_copes_with_any_spot():
    from railbird.strategy.rules.facts import SYMBOLS, Facts

    bots = [load_strategy(name) for name in RULE_FILES]
    for seed in range(150):
        table, source = random_table(seed)
        while not table.is_over:
            spot = table.spot()
            assert all(spot.allows(bot.act(spot)) for bot in bots)
            for name, symbol in SYMBOLS.items():
                value = symbol.compute(Facts(spot))
                assert isinstance(value, {"truth": bool, "position": str}.get(symbol.type, int | float)), name
            table.act(random_action(spot, source))
