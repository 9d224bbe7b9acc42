import random
from functools import cache

import pytest

from railbird.table import Game, Kind, Move, Post, Rake, Street, Structure, Table
from railbird.tracker.lines import Line, lines_in
from railbird.tracker.statistics import STATISTICS, Rate
from railbird.tracker.store.luck import expected_winnings
from tests.history.reading import FIXTURES, read
from tests.outside import shared
from tests.table.playing import BLINDS, DEEP, check_down, play, random_action, random_table
from tests.tracker import oracle

LIMIT = Game(5, 10, Structure.FIXED_LIMIT)
SIX = (DEEP,) * 6
NEWCOMER = [*BLINDS.posts(6), Post(2, Kind.POST, 10)]


def lines(hand):
    return [Line.of(raw) for raw in lines_in(hand, hand.positions)]


@cache
def measured(line):
    return {name: list(map(int, statistic.measure(line))) for name, statistic in STATISTICS.items()}


def differences(hand):
    return [
        (hand.site, hand.id, player, name, got[name], wanted[name])
        for player, (got, wanted) in enumerate(
            zip(map(measured, lines(hand)), oracle.rates(hand), strict=True)
        )
        for name in STATISTICS
        if got[name] != wanted[name]
    ]


def varied_table(seed):
    """Every other table is deep enough for later streets, and has a newcomer's post or no small blind."""
    if seed % 2:
        return random_table(seed)
    source = random.Random(seed)
    players, game = source.randint(2, 6), source.choice([BLINDS, LIMIT])
    posts = game.posts(players)
    if players > 3 and seed % 3 == 0:
        posts.append(Post(source.randrange(2, players), Kind.POST, 10))
    elif players > 2 and seed % 5 == 0:
        posts = [Post(0, Kind.BIG_BLIND, 10)]
    stacks = [source.choice([DEEP, source.randint(10, 90)]) for _ in range(players)]
    return Table(game, stacks, seed=seed, posts=posts), source


@cache
def played(seed):
    """A hand, and whether the table allowed a raise at each of its decisions."""
    (table, source), allowed = varied_table(seed), []
    while not table.is_over:
        allowed.append((table.spot().player, table.spot().can_raise))
        table.act(random_action(table.spot(), source))
    return table.hand(str(seed)), allowed


@pytest.mark.slow
def test_a_chance_to_raise_is_one_that_the_table_allows():
    for seed in range(6000):
        hand, allowed = played(seed)
        for player, line in enumerate(lines(hand)):
            wanted = [can for who, can in allowed if who == player]
            assert [decision.can_raise for decision in line.decisions] == wanted, (seed, player)


@pytest.mark.slow
def test_every_statistic_of_random_hands_is_the_oracles():
    hands = [played(seed)[0] for seed in range(3000)]
    assert [difference for hand in hands for difference in differences(hand)] == []
    scored = {
        name for hand in hands for line in lines(hand) for name, pair in measured(line).items() if pair[0]
    }
    assert set(STATISTICS) - scored == {"preflop_bet"}


@pytest.mark.parametrize(
    "site", [None, "pokerstars", "partypoker", "888", "winamax", "wpn", "ipoker", "ggpoker"]
)
@pytest.mark.slow
def test_every_statistic_of_sites_hands_is_the_oracles(site):
    hands, _ = read(shared(f"hand-histories/{site}") if site else FIXTURES)
    assert hands
    assert [difference for hand in hands[:: 1 + len(hands) // 200] for difference in differences(hand)] == []


def check(table, **wanted):
    """Each keyword is a position, with `statistic=count/chances` for it."""
    hand = check_down(table)
    assert differences(hand) == []
    for position, text in wanted.items():
        got = measured(lines(hand)[hand.positions.index(position)])
        names = [word.split("=")[0] for word in text.split()]
        assert [f"{name}={got[name][0]}/{got[name][1]}" for name in names] == text.split(), position


def test_a_walk_gives_the_big_blind_no_decision():
    check(
        play("f f f"),
        BB="vpip=0/0 pfr=0/0 hands_won=1/1 saw_flop=0/1 wtsd=0/0 preflop_won=1/1",
        SB="vpip=0/1 steal=0/1 limp=0/1 preflop_folded=1/1",
    )


def test_a_limp_a_squeeze_and_a_cold_four_bet():
    check(
        play("c 40 c 160 400 f f f f f", stacks=SIX),
        UTG="vpip=1/1 pfr=0/1 limp=1/1 open_limp=1/1 cold_call=0/0 three_bet=0/0 four_bet=0/0",
        HJ="pfr=1/1 limp=0/1 open_limp=0/0 fold_to_three_bet=0/0",
        CO="cold_call=1/1 three_bet=0/1 squeeze=0/0 steal=0/0",
        BTN="three_bet=1/1 squeeze=1/1 cold_call=0/1 fold_to_three_bet=0/0",
        SB="four_bet=1/1 cold_call=0/0 three_bet=0/0 hands_won=1/1",
    )


def test_a_steal_two_barrels_and_a_check_raise():
    check(
        play("f 30 f c / c 40 c / c 100 300 c / 500 f"),
        BTN="steal=1/1 flop_cbet=1/1 turn_cbet=1/1 river_cbet=0/0 turn_fold_to_raise=0/1 "
        "river_fold_to_bet=1/1 river_fold_to_cbet=0/0 af=2/1 afq=2/4 wtsd=0/1 wwsf=0/1",
        SB="fold_to_steal=1/1 sb_fold_to_steal=1/1 bb_fold_to_steal=0/0",
        BB="call_steal=1/1 bb_vs_sb_call_steal=0/0 flop_donk=0/1 turn_donk=0/1 river_donk=0/0 "
        "flop_check_raise=0/1 turn_check_raise=1/1 turn_fold_to_cbet=0/1 af=2/1 afq=2/3 river_won=1/1",
    )


def test_a_float_and_a_donk_bet():
    check(
        play("30 c f f / c 40 c / 90 f"),
        CO="flop_cbet=0/1 flop_fold_to_cbet=0/0 turn_donk=1/1 turn_cbet=0/0",
        BTN="flop_float=1/1 turn_cbet=0/0 turn_fold_to_bet=1/1 turn_folded=1/1 river_folded=0/0",
    )


def test_a_newcomer_who_checks_is_in_the_pot():
    check(
        play("c f 40 f f f f", stacks=SIX, posts=NEWCOMER),
        CO="steal=0/0 open_limp=0/0",
        BB="fold_to_steal=0/0",
    )
    check(play("f f 40 f f f", stacks=SIX, posts=NEWCOMER), CO="steal=1/1", BB="fold_to_steal=1/1")


def test_the_heads_up_button_steals_as_the_button():
    check(
        play("30 f", stacks=(DEEP, DEEP)),
        BTN="steal=1/1",
        BB="bb_fold_to_steal=1/1 bb_vs_sb_fold_to_steal=0/0",
    )
    check(play("f f 30 f"), SB="steal=1/1", BB="bb_fold_to_steal=1/1 bb_vs_sb_fold_to_steal=1/1")


def test_a_short_all_in_does_not_reopen_the_betting():
    check(
        play("30 35 f c c", stacks=(DEEP, DEEP, DEEP, 35)),
        CO="four_bet=0/0 fold_to_three_bet=0/1",
        BB="four_bet=0/1",
    )


def test_a_straddle_counts_towards_the_limit_cap():
    game = Game(5, 10, Structure.FIXED_LIMIT, straddles=(20,))
    check(play("30 40 c c c", game), SB="three_bet=1/1", BB="four_bet=0/0", BTN="four_bet=0/0 pfr=1/1")


def test_an_all_in_player_whom_the_site_folds_leaves_the_others_free_to_raise():
    hand = play("f 30 c / c 40 f", stacks=(DEEP, 4, DEEP, DEEP)).hand()
    forced = Move(1, Street.PREFLOP, Kind.FOLD, 0, 4, False)
    small_blind = measured(lines(hand._replace(moves=(*hand.moves[:5], forced, *hand.moves[5:])))[0])
    assert small_blind["flop_check_raise"] == [0, 1]


def test_nobody_can_raise_a_player_who_has_reached_the_cap():
    hand = check_down(play("300 f f c"))
    capped = hand._replace(stakes=hand.stakes._replace(cap=300))
    assert [measured(lines(each)[1])["three_bet"] for each in (hand, capped)] == [[0, 1], [0, 0]]


def test_no_chances_is_no_value_but_aggression_without_calls_is_infinite():
    assert [Rate(*pair).value for pair in ((0, 0), (0, 4), (1, 4), (2, 0))] == [None, 0, 0.25, float("inf")]


def adjusted(hand):
    return [
        won + each.returned - each.paid
        for won, each in zip(expected_winnings(hand), hand.players, strict=True)
    ]


def test_an_all_in_on_the_turn_with_a_side_pot_and_rake():
    table = play(
        "c c c / c c c / 100 300 c",
        Game(5, 10, rake=Rake(10)),
        (110, 310, 500),
        holes=["AhAd", "KhKd", "QhQd"],
        board="2c7s8d3cKs",
    )
    # Of 42 rivers, two kings and two queens; the pots are 330 and 400, less a tenth.
    wanted = [297 * 38 / 42 - 110, 297 * 2 / 42 + 360 * 40 / 42 - 310, (297 + 360) * 2 / 42 - 310]
    assert adjusted(table.hand()) == pytest.approx(wanted)


@pytest.mark.slow
def test_all_ins_are_worth_what_every_board_pays():
    hands = [played(seed)[0] for seed in range(3000)]
    chosen = [
        hand
        for street, most in ((1, 4), (2, 25))
        for hand in [
            hand
            for hand in hands
            if hand.moves[-1].street == street and hand.rake and len(hand.pots) > 1
            if 2 < len(hand.showdown) < 6
        ][:most]
    ]
    assert len(chosen) > 12
    for hand in chosen:
        assert adjusted(hand) == pytest.approx(oracle.adjusted(hand)), hand.id


def test_only_early_all_ins_with_every_live_card_known_are_adjusted():
    early = play("10000 c f f").hand()
    assert sum(expected_winnings(early)) == pytest.approx(early.pot)
    hidden = early._replace(players=(*early.players[:3], early.players[3]._replace(hole=())))
    river = play("c f f c / c c / c c / 9990 c").hand()
    others_played_on = check_down(play("50 c c f", stacks=(DEEP, DEEP, 50, DEEP)))
    for hand in (hidden, river, others_played_on, play("10000 f f f").hand()):
        assert expected_winnings(hand) is None
