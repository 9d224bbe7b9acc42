"""For formats that give only decisions: the table's rules work out the chips, and refuse what is illegal."""

from collections.abc import Sequence

from railbird.errors import InputError
from railbird.history.parsing.draft import Draft
from railbird.history.problems import BadHandError
from railbird.table.betting import Betting
from railbird.table.game import Game, Post
from railbird.table.moves import POSTS, Kind, Move
from railbird.table.spot import Action


def copy_move(draft: Draft, name: str, kind: Kind, amount: int, all_in: bool = False) -> None:
    if kind in POSTS:
        draft.post(name, kind, amount, all_in)
    elif kind is Kind.FOLD:
        draft.fold(name)
    elif kind is Kind.CHECK:
        draft.check(name)
    else:
        draft.add(name, amount, all_in)


class Referee:
    """Plays decisions at a table, and writes the moves into a draft whose players are seated in order.

    The table counts in `unit` millionths, so that its messages show the amounts that the file does.
    """

    def __init__(self, draft: Draft, game: Game, posts: Sequence[Post] | None, unit: int) -> None:
        self.draft, self.names, self.unit = draft, list(draft.seats), unit
        self.betting = Betting(game, [seat.stack // unit for seat in draft.seats.values()], posts)
        for move in self.betting.moves:
            self._copy(move)

    def act(self, player: int | None, action: Action) -> None:
        """`player` is who the history says acts; None takes whoever's turn it is."""
        betting = self.betting
        if betting.actor is None:
            raise BadHandError("the betting is already over")
        if betting.street != self.draft.street:
            raise BadHandError(
                f"the {self.draft.street} betting is over, and the {betting.street} is not dealt yet"
            )
        if player not in (None, betting.actor):
            raise BadHandError(f"it is the turn of p{betting.actor + 1}, {self.names[betting.actor]}")
        try:
            betting.act(action)
        except InputError as error:
            in_cents = "" if betting.game.scale == 1 else f" (in units of 1/{betting.game.scale})"
            raise BadHandError(f"{error}{in_cents}") from None
        self._copy(betting.moves[-1])

    def check_street_is_over(self) -> None:
        actor = self.betting.actor
        if actor is not None and self.betting.street == self.draft.street:
            raise BadHandError(f"{self.names[actor]} has yet to act on the {self.draft.street}")
        if self.betting.live == 1:
            raise BadHandError("all but one have folded, so no more cards are dealt")

    def check_hand_is_over(self) -> None:
        if (actor := self.betting.actor) is not None:
            raise BadHandError(
                f"the hand is cut off: {self.names[actor]} is to act on the {self.betting.street}"
            )

    def _copy(self, move: Move) -> None:
        copy_move(self.draft, self.names[move.player], move.kind, move.amount * self.unit)
