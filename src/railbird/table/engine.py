"""`Table`: one hand of Hold'em, from the deal to its record."""

from collections.abc import Callable, Iterator, Sequence

from railbird.cards.card import CARD_BITS, CardsLike, mask_of
from railbird.errors import InputError
from railbird.showdown.strength import strength_of
from railbird.table.betting import Betting
from railbird.table.dealing import Seed, deal
from railbird.table.game import Game, Post
from railbird.table.moves import Street
from railbird.table.pots import award, build_pots
from railbird.table.record import Hand, Player, Pot
from railbird.table.showing import showing_order, who_shows
from railbird.table.spot import Action, IllegalActionError, Spot

SITE = "railbird"
_NAMES = tuple(f"Player{number}" for number in range(1, 11))
_new, _RIVER = tuple.__new__, Street.RIVER


class Table:
    """Deals a hand to players numbered from 0, clockwise from the button's left.

    `seed` is an integer, or a `random.Random` to deal many hands from. `holes` and `board` fix some or all
    of the cards. `posts` replaces `game.posts(players)`.
    """

    __slots__ = ("_betting", "_boards", "_holes", "_names", "_starting_stacks", "act")

    def __init__(
        self,
        game: Game,
        stacks: Sequence[int],
        *,
        names: Sequence[str] | None = None,
        seed: Seed = None,
        holes: Sequence[CardsLike] | None = None,
        board: CardsLike = (),
        posts: Sequence[Post] | None = None,
    ) -> None:
        self._betting = Betting(game, stacks, posts)
        self.act: Callable[[Action], None] = self._betting.act
        """Play for the player to act. An `IllegalActionError` says what is legal, and changes nothing."""
        self._starting_stacks, count = tuple(map(int, stacks)), len(stacks)
        self._names = _NAMES[:count] if names is None else tuple(names)
        if names is not None and not len(set(self._names)) == len(self._names) == count:
            raise InputError(f"{count} players need {count} different names, not {list(self._names)}")
        cards = deal(count, seed, holes, board)
        self._holes = list(zip(cards[0:-5:2], cards[1:-5:2], strict=False))
        five = tuple(cards[-5:])
        self._boards = ((), five[:3], five[:4], five)

    @property
    def is_over(self) -> bool:
        return self._betting.actor is None

    def spot(self) -> Spot:
        """What the player to act may know."""
        betting = self._betting
        return betting.spot(self._holes[betting.actor or 0], self._boards[betting.street], self._names)

    def turns(self) -> Iterator[Spot]:
        """Each spot until the hand is over. Answer one with `act` before taking the next."""
        betting, holes, boards, names = self._betting, self._holes, self._boards, self._names
        while (player := betting.actor) is not None:
            yield betting.spot(holes[player], boards[betting.street], names)

    def is_legal(self, action: Action) -> bool:
        try:
            self._betting.verify(action)
        except IllegalActionError:
            return False
        return True

    def hand(self, hand_id: str = "1") -> Hand:
        """The finished hand, with everybody's cards; `Hand.seen_by` hides those that a player never saw."""
        betting, game, holes = self._betting, self._betting.game, self._holes
        if betting.actor is not None:
            raise IllegalActionError(f"the hand is not over: {self._names[betting.actor]} is to act")
        live = [player for player, folded in enumerate(betting.folded) if not folded]
        dead = betting.pot - sum(betting.called) - sum(betting.antes)
        pots = raked = build_pots(betting.called, betting.antes, dead, live)
        board, rake = self._boards[-1 if len(live) > 1 else betting.street], 0
        if game.rake:
            taken = game.rake.from_each([pot.amount for pot in pots], bool(board), game.chip)
            raked = tuple(
                [Pot(pot.amount - part, pot.players) for pot, part in zip(pots, taken, strict=True)]
            )
            rake = sum(taken)
        strengths: dict[int, int] = {}
        shown: tuple[int, ...] = ()
        if len(live) > 1:
            common = mask_of(board)
            for player in live:
                first, second = holes[player]
                strengths[player] = strength_of(common | CARD_BITS[first] | CARD_BITS[second])
            all_in = betting.able < len(live)
            order = showing_order(live, betting.leader if betting.street is _RIVER else 0)
            shown = tuple(order) if game.tournament and all_in else who_shows(order, pots, strengths)
        won = award(raked, strengths, len(holes), game.chip)
        results = zip(
            self._names, self._starting_stacks, holes, betting.stacks, betting.returned, won, strict=True
        )
        players = [
            _new(Player, (name, seat, stack, hole, stack - left + returned, returned, prize, 0, None))
            for seat, (name, stack, hole, left, returned, prize) in enumerate(results, 1)
        ]
        return Hand(
            SITE, hand_id, game.stakes, tuple(players), betting.moves, (board,), pots, shown, len(holes), rake
        )
