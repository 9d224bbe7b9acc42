import pytest

pytest.importorskip("pettingzoo", reason="the rl extra is not installed")

from pettingzoo.test import api_test, render_test, seed_test

from railbird.arena import environment
from railbird.arena.environment import HoldemEnv, choices, encode
from railbird.errors import InputError
from railbird.table import Action, Game, IllegalActionError, Rake, Structure, Table


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice, such as against any dict observation
@pytest.mark.parametrize("structure", Structure)
@pytest.mark.parametrize("players", [2, 6])
def test_pettingzoos_own_tests_pass(players, structure):
    def make():
        env = HoldemEnv(players, Game(1, 2, structure), stack=30)
        for number, agent in enumerate(env.possible_agents):
            env.action_space(agent).seed(number)
        return env

    api_test(make(), num_cycles=100)
    seed_test(make, num_cycles=50)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_follows_pettingzoos_conventions(capsys):
    api_test(environment.env(players=3), num_cycles=20)
    render_test(environment.env)
    assert "to act" in capsys.readouterr().out
    assert environment.env(render_mode="ansi").unwrapped.render_mode == "ansi"
    assert environment.raw_env is HoldemEnv


def test_a_call_out_of_order_says_what_to_do():
    env = HoldemEnv(render_mode="ansi")
    for call in (lambda: env.step(1), lambda: env.observe("player_0"), env.render):
        with pytest.raises(InputError, match=r"call reset\(\) first"):
            call()
    env.reset(seed=1)
    env.step(0)
    with pytest.raises(IllegalActionError, match="only step with None"):
        env.step(1)
    for _ in env.agent_iter():
        env.step(None)
    with pytest.raises(InputError, match=r"call reset\(\) for another"):
        env.step(None)


@pytest.mark.parametrize("game", [Game(1, 2), Game(50, 100, ante=10, rake=Rake(5))])
def test_the_final_observation_is_of_the_finished_hand(game):
    env = HoldemEnv(3, game, stack=20)
    for seed in range(60):
        env.reset(seed=seed)
        folded, holes = set(), set()
        for agent in env.agent_iter():
            seen, reward, over, *_ = env.last()
            env.action_space(agent).seed(seed + len(folded))
            action = None if over else env.action_space(agent).sample(seen["action_mask"])
            if over:
                values = seen["observation"]
                assert env.observation_space(agent).contains(seen) and not seen["action_mask"].any()
                assert (values[110] * 60, values[112]) == (
                    pytest.approx(20 + reward, abs=1e-4),
                    agent in folded,
                )
                assert values[:52].sum() == 2 and (len(folded) == 2 or values[52:104].sum() == 5)
                holes.update(values[:52].nonzero()[0])
            folded |= {agent} if action == 0 else set()
            env.step(action)
        assert len(holes) == 6


def test_the_actions_are_legal_and_different():
    def first(game, stack):
        return choices(Table(game, [stack] * 2, seed=1).spot())

    fold, call, to = Action.fold(), Action.call(), Action.raise_to
    assert first(Game(5, 10, ante=10), 510) == [fold, call, to(20), to(30), to(50), to(500)]
    assert first(Game(5, 10), 25) == [fold, call, to(20), None, None, to(25)]
    assert first(Game(5, 10, Structure.FIXED_LIMIT), 500) == [fold, call, to(20), None, None, None]


def test_an_observation_holds_the_spot_from_the_players_own_seat():
    table = Table(Game(1, 2), [50, 50], holes=["2c2d", "AsAh"])
    table.act(Action.raise_to(6))
    values = encode(table.spot())
    assert list(values[:108].nonzero()[0]) == [0, 1, 104]
    assert values[108:110] * 100 == pytest.approx([8, 4])
    assert values[110:122] * 100 == pytest.approx([48, 2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0])
    assert values[122:] * 100 == pytest.approx([44, 6, 0, 100, 6, 0, 0, 0, 100, 0, 0, 0])


def test_hidden_cards_change_no_observation(monkeypatch):
    def seen(other, river):
        cards = {"holes": ["AsKs", other], "board": "2c7dJh3s" + river}
        monkeypatch.setattr(environment, "Table", lambda game, stacks, **_: Table(game, stacks, **cards))
        env, views = HoldemEnv(), []
        env.reset()
        for _ in range(6):
            views.append(env.observe("player_0")["observation"].tolist())
            env.step(1)
        return views

    assert seen("QdQc", "9h") == seen("5h4h", "Ac")


def test_rewards_are_big_blinds_and_masked_actions_are_refused():
    env = HoldemEnv()
    env.reset(seed=1)
    assert not env.observe("player_0")["action_mask"].any()
    env.step(1)
    for action in (0, 6, -1, None):
        with pytest.raises(IllegalActionError, match="player_0 may play"):
            env.step(action)
    env.step(4)
    env.step(0)
    assert env.rewards == {"player_0": 1, "player_1": -1} and all(env.terminations.values())


@pytest.mark.parametrize(
    "settings", [{"players": 1}, {"players": 11}, {"stack": 0}, {"stack": 1.5}, {"render_mode": "rgb_array"}]
)
def test_an_impossible_table_is_refused(settings):
    with pytest.raises(InputError):
        HoldemEnv(**settings)
