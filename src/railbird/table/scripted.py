"""Betting that follows an account of a hand, also where the account breaks the rules."""

from railbird.table.betting import NOT_YET, Betting
from railbird.table.game import Post
from railbird.table.moves import POSTS, STREETS, Kind
from railbird.table.pots import uncalled
from railbird.table.spot import Action, Spot


class ScriptedBetting(Betting):
    """It refuses no action, and a street ends only when the next is dealt.

    While the account is `in_order`, `actor` and the limits on a raise are what the rules say, so that a caller
    can compare. After that, `give_turn` says who acts, and anybody who has the chips may raise.
    """

    in_order = True

    def verify(self, action: Action) -> None:
        pass

    def give_turn(self, player: int) -> None:
        self.in_order = False
        self.faced[player], self.full_bet, self.bets_made = NOT_YET, self.top, 0
        self._offer(player)

    def deal(self) -> None:
        """Return what nobody called, and open the next street."""
        self._give_back(self.bets, *uncalled(self.bets))
        self.called = [before + bet for before, bet in zip(self.called, self.bets, strict=True)]
        self.bets, self.actor = [0] * len(self.bets), None
        self._open(STREETS[self.street + 1])
        if self.able > 1:
            self._pass_turn(-1)

    def _offer(self, player: int) -> None:
        """Work out what the player may do."""
        able = [seat for seat, stack in enumerate(self.stacks) if stack and not self.folded[seat]]
        self.able = len(able)
        self.waiting = max(sum(self.faced[seat] < self.top for seat in able), 1)
        self.to_call = self.min_raise_to = self.max_raise_to = 0
        super()._pass_turn(player - 1)
        self.actor = player

    def _pass_turn(self, player: int) -> None:
        if self.in_order:
            super()._pass_turn(player)
        else:
            self.actor = None

    def _next_street(self) -> bool:
        self.actor = None
        return False


def betting_at(spot: Spot) -> Betting:
    """The betting that a spot stands in, to go on from or to branch.

    The spot's own chips and folds hold, so it may be one that was set up from its pot alone.
    """
    posts = [Post(move.player, move.kind, move.amount) for move in spot.moves if move.kind in POSTS]
    stacks = [stack + spot.game.chip for stack in spot.stacks]  # so that nobody's is empty
    for move in spot.moves:
        stacks[move.player] += move.amount
    betting = ScriptedBetting(spot.game, stacks, posts)
    betting.in_order = False
    for move in spot.moves:
        if move.kind not in POSTS:
            while betting.street < move.street:
                betting.deal()
            # A fold is played as a check, since the spot says who is out.
            betting.actor, betting.to_call = move.player, move.amount
            raised = move.kind in (Kind.BET, Kind.RAISE)
            betting.act(Action.raise_to(move.total) if raised else Action.call())
    while betting.street < spot.street:
        betting.deal()
    betting.pot, betting.stacks, betting.bets = spot.pot, list(spot.stacks), list(spot.bets)
    betting.folded, betting.live, betting.moves = spot.folded, spot.folded.count(False), spot.moves
    betting._offer(spot.player)
    return betting.copy()
