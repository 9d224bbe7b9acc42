import random

import pytest

import railbird as rb
from railbird.history.replay.steps import steps
from railbird.web.views.replays import replay_of
from tests.history.reading import FIXTURES


def random_hands(count):
    chance = random.Random(7)
    for _ in range(count):
        game = rb.Game(1, 2, ante=chance.choice([0, 3]), big_blind_ante=chance.random() < 0.3)
        stacks = [chance.choice([1, 2, 5, 30, 200]) for _ in range(chance.randint(2, 7))]
        table = rb.Table(game, stacks, seed=chance)
        while not table.is_over:
            spot = table.spot()
            actions = [rb.Action.call()] * 3 + [rb.Action.fold()] * bool(spot.to_call)
            if spot.can_raise:
                actions.append(rb.Action.raise_to(spot.min_raise_to))
            table.act(chance.choice(actions))
        yield table.hand()


def test_steps_keep_every_chip_and_end_at_the_result():
    for hand in [*rb.read_hands(FIXTURES, on_problem=lambda _: None), *random_hands(300)]:
        found = steps(hand)
        before_paying = [step for step in found if step.event not in ("win", "cash_out")]
        chips = sum(player.stack for player in hand.players) + hand.added
        assert {sum(step.stacks + step.bets + step.pots) for step in before_paying} == {chips}
        assert all(min(step.stacks + step.bets + step.pots) >= 0 for step in found)
        assert found[-1].stacks == tuple(player.stack + player.net for player in hand.players)


@pytest.fixture
def all_in():
    table = rb.Table(rb.Game(1, 2), [200, 50, 100, 80], seed=3)
    for action in (rb.Action.raise_to(100), rb.Action.fold(), rb.Action.call(), rb.Action.call()):
        table.act(action)
    return table.hand()


def test_a_replay_has_side_pots_and_exact_equities(all_in):
    replay = replay_of(all_in)
    flop = [moment.street for moment in replay.moments].index("flop")
    wanted = rb.equity(*(player.hole for player in all_in.players[:3]), board=all_in.board[:3], exact=True)
    assert replay.moments[flop].pots == [150, 100]
    assert replay.equities[flop] == dict(enumerate(each.equity for each in wanted.players))


def test_a_replay_tells_nothing_of_cards_that_were_not_seen(all_in):
    replay = replay_of(all_in.seen_by(0))
    assert replay.seats[3].cards == []
    assert replay.equities[0] == {}
    assert all(3 not in moment.holds for moment in replay.moments)
