"""Following one player through a hand: their range narrows, and with hindsight their habits are learnt."""

import math

import numpy as np

from railbird.cards.combos import COMBOS
from railbird.jit import Array, Record, Scalar, kernel, step
from railbird.strategy.opponents.kernels import habits as model
from railbird.strategy.opponents.kernels import learning
from railbird.strategy.opponents.kernels.context import FEATURES, describe
from railbird.strategy.opponents.kernels.habits import HABITS, TERMS
from railbird.strategy.opponents.kernels.kinds import KINDS
from railbird.strategy.opponents.kernels.state import (
    AMOUNT,
    CALL,
    DUST,
    FIXED_LIMIT,
    FOLD,
    KIND,
    PLAYER,
    RAISE,
    STATE,
    STREET,
    cost_of_call,
    may_raise,
    next_street,
    play,
)

BELIEF = np.dtype(
    [
        ("habits", np.float64, (2, HABITS)),
        ("sizes", np.float64, (2, 2)),  # the mean logarithm of a first bet and of a raise, in pots
        ("sizes_seen", np.float64, (2, 2)),
        ("misses", np.float64, (2, 2, 2)),
    ]
)
"""All but the doubt. Each field has an entry for before the flop and one for after."""

_NOT_ASKED = -1
_SHOVING_STACK = 25
_SIZES_REMEMBERED, _SIZES_ASSUMED = 30, 3


@step
def _answers(state: Record, player: Scalar, kind: Scalar, amount: float, said: Array) -> float:
    """Set what a move answers to each question. Returns a raise's size, in pots."""
    call, size = cost_of_call(state, player), 0.0
    said[:] = _NOT_ASKED
    if kind == RAISE or may_raise(state, player):
        said[model.RAISES] = kind == RAISE
    if kind != RAISE and call > DUST:
        said[model.CALLS] = kind == CALL
    if kind == RAISE and state["structure"] != FIXED_LIMIT:
        size = (amount - call) / (state["pot"] + call)
        short = size < model.HUGE_BET or (state["street"] == 0 and amount <= _SHOVING_STACK)
        if short and state["stacks"][player] - amount < DUST:
            return 0.0  # the stack chose it, not the player
        said[model.LARGE] = size >= model.LARGE_BET
        if size >= model.LARGE_BET:
            said[model.HUGE] = size >= model.HUGE_BET
        else:
            said[model.SMALL] = size < model.SMALL_BET
    return size


@step
def _by_kind(weights: Array, kinds: Array, out: Array) -> None:
    out[:] = 0
    total = 0.0
    for combo in range(COMBOS):
        out[kinds[combo]] += weights[combo]
        total += weights[combo]
    for kind in range(KINDS):
        out[kind] /= total


@kernel
def follow(
    start: Array,
    moves: Array,
    kinds: Array,
    traits: Array,
    player: int,
    beliefs: Array,
    weights: Array,
    hindsight: Array,
    doubts: Array,
    first_doubts: Array,
    drift: float,
) -> None:
    """Narrow the range `weights` by each of a player's moves.

    Given `hindsight`, their range at the end of the hand, also update the belief and `doubts`. `drift` is the
    share of what is known that is given up at each decision.
    """
    states, belief = np.empty(1, STATE), beliefs[0]
    states[0] = start[0]
    state, said = states[0], np.empty(model.SMALL + 1, np.int64)
    features, yes, slopes = np.empty(FEATURES), np.empty(KINDS), np.empty((TERMS, KINDS))
    chances, terms, vectors = np.empty((3, KINDS)), np.empty((2, TERMS)), np.empty((3, HABITS))
    before, after, likelihood = chances[0], chances[1], chances[2]
    for move in range(len(moves)):
        who, kind, amount = int(moves[move, PLAYER]), int(moves[move, KIND]), moves[move, AMOUNT]
        while state["street"] < moves[move, STREET]:
            next_street(state)
        if who == player and kind >= FOLD:
            phase, again, on_street = min(state["street"], 1), min(state["raises"], 1), kinds[state["street"]]
            habits, size = belief["habits"][phase], _answers(state, who, kind, amount, said)
            describe(state, who, features)
            if len(hindsight):
                _by_kind(hindsight, on_street, after)
                learning.forget(doubts[phase], first_doubts[phase], drift)
                if size > 0:
                    seen = min(belief["sizes_seen"][phase, again] + 1, _SIZES_REMEMBERED)
                    belief["sizes_seen"][phase, again] = seen
                    usual = belief["sizes"][phase, again]
                    belief["sizes"][phase, again] += (math.log(size) - usual) / (seen + _SIZES_ASSUMED)
            for question in range(len(said)):
                if said[question] == _NOT_ASKED:
                    continue
                model.answer(habits, question, features, again, traits[phase], yes, slopes)
                if len(hindsight):
                    _by_kind(weights, on_street, before)
                    if question <= model.CALLS and drift > 0:
                        misses = belief["misses"][phase, question]
                        learning.watch_for_change(
                            misses, before, yes, said[question], doubts[phase], first_doubts[phase]
                        )
                    # Known cards tell more than an action alone does.
                    informed = after if after.max() > 1 - DUST else before
                    for at in range(KINDS):
                        likelihood[at] = after[at]
                    learning.weigh_evidence(
                        informed, likelihood, yes, slopes, said[question], terms[0], terms[1]
                    )
                    model.spread(question, features, again, terms[0], vectors[0])
                    model.spread(question, features, again, terms[1], vectors[1])
                    learning.update(habits, doubts[phase], vectors[0], vectors[1], vectors[2])
                for combo in range(COMBOS):
                    chance = yes[on_street[combo]]
                    weights[combo] *= chance if said[question] else 1 - chance
        play(state, who, kind, amount)


@kernel
def advance(states: Array, moves: Array, street: int) -> None:
    """Play the moves, and go on to `street`."""
    state = states[0]
    for move in range(len(moves)):
        while state["street"] < moves[move, STREET]:
            next_street(state)
        play(state, int(moves[move, PLAYER]), int(moves[move, KIND]), moves[move, AMOUNT])
    while state["street"] < street:
        next_street(state)
