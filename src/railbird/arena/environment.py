"""Our table as a PettingZoo environment, for reinforcement learning."""

import random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import cards_text
from railbird.errors import InputError, RailbirdError
from railbird.table.engine import Table
from railbird.table.game import Game
from railbird.table.moves import BOARD_SIZES, STREETS, Kind
from railbird.table.positions import positions_from
from railbird.table.record import Hand
from railbird.table.sizes import ALL_IN, MINIMUM, of_pot
from railbird.table.spot import Action, IllegalActionError, Spot

try:
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped, unused-ignore]
    from pettingzoo.utils import wrappers  # type: ignore[import-untyped, unused-ignore]
except ImportError as error:
    raise RailbirdError("the environment needs PettingZoo: pip install pettingzoo") from error

__all__ = ["HoldemEnv", "env", "raw_env"]

ACTIONS = ("fold", "check or call", "smallest raise", "half the pot", "the pot", "largest raise")
_SIZES = {2: MINIMUM, 5: ALL_IN, 3: of_pot(0.5), 4: of_pot(1)}
"""By place in `ACTIONS`. Of two that come to the same amount, the first keeps it."""
_CARDS, _SHARED, _PER_PLAYER = 104, 6, 12

Observation = dict[str, NDArray[Any]]


def choices(spot: Spot) -> list[Action | None]:
    """What each of `ACTIONS` means here; None if it is illegal, a free fold, or the same as another."""
    actions: list[Action | None] = [Action.fold() if spot.to_call else None, Action.call(), *[None] * 4]
    if spot.can_raise:
        for index, size in _SIZES.items():
            action = size.action(spot)
            actions[index] = None if action in actions else action
    return actions


def encode(spot: Spot, rake: int = 0) -> NDArray[np.float32]:
    """A spot as numbers from 0 to 1. Amounts are shares of all the chips at the table."""
    count, chips = len(spot.names), spot.pot + sum(spot.stacks) + rake
    values = np.zeros(_CARDS + _SHARED + _PER_PLAYER * count, np.float32)
    values[[*map(int, spot.hole), *(52 + card for card in spot.board), _CARDS + spot.street]] = 1
    values[_CARDS + 4 : _CARDS + _SHARED] = spot.pot / chips, spot.to_call / chips
    players = np.zeros((count, _PER_PLAYER))
    players[:, 0], players[:, 1] = np.divide(spot.stacks, chips), np.divide(spot.bets, chips)
    players[:, 2], players[-1, 3] = spot.folded, 1
    for move in spot.moves:
        players[move.player, 4 + move.street] += move.amount / chips
        if move.kind in (Kind.BET, Kind.RAISE):
            players[move.player, 8 + move.street] = 1
    values[_CARDS + _SHARED :] = np.roll(players, -spot.player, axis=0).ravel()
    return values


def final_spot(hand: Hand, player: int, earlier: Spot) -> Spot:
    """What a player sees once the pot has been paid out. `earlier` is any spot of the hand."""
    count, gone = len(hand.players), {move.player for move in hand.moves if move.kind is Kind.FOLD}
    return earlier._replace(
        hole=hand.players[player].hole,
        board=hand.board,
        street=STREETS[BOARD_SIZES.index(len(hand.board))],
        pot=0,
        to_call=0,
        player=player,
        stacks=tuple(each.stack + each.net for each in hand.players),
        bets=(0,) * count,
        folded=tuple(each in gone for each in range(count)),
        moves=hand.moves,
    )


def env(*arguments: Any, **settings: Any) -> Any:
    """`HoldemEnv` in PettingZoo's usual check that its methods are called in order."""
    return wrappers.OrderEnforcingWrapper(HoldemEnv(*arguments, **settings))


class HoldemEnv(AECEnv):  # type: ignore[misc]
    """An episode is one hand, and its rewards are in big blinds. `player_0` is on the button's left.

    `stack` is in big blinds. An agent whose turn it is not sees its last spot, with every action masked.
    Once the hand is over, each sees how it ended.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "railbird_holdem_v0",
        "render_modes": ["human", "ansi"],
        "render_fps": 1,
        "is_parallelizable": False,
    }

    def __init__(
        self, players: int = 2, game: Game | None = None, stack: int = 100, render_mode: str | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode is 'human', 'ansi' or None, not {render_mode!r}")
        self._game, self._deck = game or Game(50, 100), random.Random()
        self._stacks = [stack * self._game.big_blind] * players
        if Table(self._game, self._stacks).is_over:
            raise InputError(f"a stack of {stack} big blinds leaves nobody a decision")
        self.render_mode, self._rake = render_mode, 0
        self._dealt: Table | None = None
        self.possible_agents = [f"player_{number}" for number in range(players)]
        self._size = _CARDS + _SHARED + _PER_PLAYER * players
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (self._size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._deck = random.Random(int(seed))
        self.agents = self.possible_agents.copy()
        self._dealt, self._rake = Table(self._game, self._stacks, names=self.agents, seed=self._deck), 0
        self._spots: dict[str, Spot] = {}
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_turn()
        if self.render_mode == "human":
            self.render()

    @property
    def _table(self) -> Table:
        if self._dealt is None:
            raise InputError("no hand has been dealt: call reset() first")
        return self._dealt

    def observe(self, agent: str) -> Observation:
        is_over, mask = self._table.is_over, np.zeros(len(ACTIONS), np.int8)
        if agent not in self.possible_agents:
            raise InputError(f"the agents are {', '.join(self.possible_agents)}, not {agent!r}")
        if (spot := self._spots.get(agent)) and agent == self.agent_selection and not is_over:
            mask[:] = [action is not None for action in choices(spot)]
        return {
            "observation": encode(spot, self._rake) if spot else np.zeros(self._size, np.float32),
            "action_mask": mask,
        }

    def step(self, action: int | None) -> None:
        if self._table.is_over:
            if not self.agents:
                raise InputError("the hand is over, and every agent has left: call reset() for another")
            if action is not None:
                raise IllegalActionError(
                    f"the hand is over, so {self.agent_selection} may only step with None"
                )
            self._was_dead_step(action)
            return
        spot = self._table.spot()
        legal = {n: each for n, each in enumerate(choices(spot)) if each is not None}
        if action is None or action not in list(legal):
            raise IllegalActionError(f"{self.agent_selection} may play {list(legal)}, not {action!r}")
        self._table.act(legal[int(action)])
        if self._table.is_over:
            hand = self._table.hand()
            self._spots = {agent: final_spot(hand, n, spot) for n, agent in enumerate(self.agents)}
            self._rake = hand.rake
            self.rewards = {p.name: p.net / self._game.big_blind for p in hand.players}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self._pass_turn()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as text, which `human` prints. It shows the cards of the agent to act, and at the end all."""
        if self.render_mode is None:
            logger.warn("render() shows nothing unless the environment is given a render_mode")
            return None
        acting = None if self._table.is_over else self.agent_selection
        spot = self._spots[acting or self.possible_agents[0]]
        lines = [f"{spot.street}: board {cards_text(spot.board, ' ') or '-'}, pot {spot.pot}"]
        for n, (agent, seat) in enumerate(
            zip(self.possible_agents, positions_from(len(spot.names), spot.moves), strict=True)
        ):
            cards = cards_text(self._spots[agent].hole, " ") if acting in (None, agent) else "-- --"
            state = "to act" if agent == acting else "folded" * spot.folded[n]
            lines.append(
                f"  {agent} {seat:5} {cards}  stack {spot.stacks[n]}, bet {spot.bets[n]}  {state}".rstrip()
            )
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, sep="\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _pass_turn(self) -> None:
        spot = self._table.spot()
        self.agent_selection = self.possible_agents[spot.player]
        self._spots[self.agent_selection] = spot


raw_env = HoldemEnv
