"""Where the advisor plays the push/fold equilibrium: blind against blind, with little behind."""

from typing import NamedTuple

from railbird.cards.combos import COMBO_CLASS, combo_index
from railbird.strategy.equilibrium.push_fold import PushFold, push_fold
from railbird.table.moves import DEAD_POSTS, POSTS, Kind
from railbird.table.record import Structure
from railbird.table.spot import Action, Spot

DEEPEST = 12
"""In big blinds."""
_LIVE_POSTS, _BLINDS = POSTS - DEAD_POSTS, {Kind.SMALL_BLIND, Kind.BIG_BLIND}


class PushFoldDecision(NamedTuple):
    solved: PushFold
    pushing: bool
    """The advisor is the small blind."""
    rival: int
    gain: float
    """Of going all-in over folding, in big blinds."""
    all_in: Action

    @property
    def action(self) -> Action:
        return self.all_in if self.gain >= 0 else Action.fold()


def push_fold_decision(spot: Spot) -> PushFoldDecision | None:
    if spot.street or spot.opponents != 1 or spot.game.structure is not Structure.NO_LIMIT or spot.game.rake:
        return None
    hero, rival, blind = spot.player, spot.rivals[0], spot.big_blind
    stack = min(spot.all_in_total, spot.stacks[rival] + spot.bets[rival])
    if not blind < stack <= DEEPEST * blind:
        return None
    posts = {move.kind: move for move in spot.moves if move.kind in _LIVE_POSTS}
    if posts.keys() != _BLINDS or {move.player for move in posts.values()} != {hero, rival}:
        return None
    pushing, action = posts[Kind.SMALL_BLIND].player == hero, spot.summary()
    first_in = spot.can_raise and not action.raises
    facing_push = action.bettors == [rival] and spot.bets[rival] >= stack
    if action.callers or not (first_in if pushing else facing_push):
        return None
    dead = (spot.pot - spot.bets[hero] - spot.bets[rival]) / blind
    # To a tenth of a big blind, so that one solution serves many hands.
    depth, small = max(round(stack / blind, 1), 1.1), posts[Kind.SMALL_BLIND].amount / blind
    solved = push_fold(depth, small_blind=small, dead=min(round(dead, 2), DEEPEST))
    gains = solved.push_gain if pushing else solved.call_gain
    all_in = Action.raise_to(spot.max_raise_to) if pushing else Action.call()
    return PushFoldDecision(
        solved, pushing, rival, float(gains[COMBO_CLASS[combo_index(*spot.hole)]]), all_in
    )
