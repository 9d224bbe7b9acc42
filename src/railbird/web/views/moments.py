"""The table after each event of a hand, as static/lib/table/moments.js shows it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from pydantic import Field

from railbird.cards.card import Card
from railbird.history.replay.steps import Step
from railbird.showdown.best_hand import BestHand, rank
from railbird.table.record import Hand
from railbird.web.models import Answer


class Seat(Answer):
    name: str
    position: str
    cards: list[str] = Field(description="As far as the viewer knows them")


class Moment(Answer):
    """The table after one event. Players are numbered from 0, and the button is last."""

    event: str = Field(description="deal, fold, check, call, bet, raise, return, show, muck, win or cash_out")
    player: int | None
    amount: float = Field(description="Of a raise, the total")
    all_in: bool
    street: str
    boards: list[list[str]] = Field(description="One, unless the hand was run more than once")
    pots: list[float] = Field(description="The main pot and side pots, without this street's bets")
    stacks: list[float]
    bets: list[float]
    live: list[int]
    shown: list[int]
    holds: dict[int, str] = Field(
        description="The best hand on the first board, of live players who can be seen"
    )
    best: list[str] = Field(description="The five cards that win a showdown")


def seats_of(hand: Hand) -> list[Seat]:
    return [
        Seat(name=player.name, position=position, cards=_texts(player.hole))
        for player, position in zip(hand.players, hand.positions, strict=True)
    ]


def moments_of(hand: Hand, events: Iterable[Step], is_seen: Callable[[Step, int], bool]) -> list[Moment]:
    """`is_seen` says whether a player's cards, if `hand` has them, may be told of at a step."""
    scale = hand.stakes.scale

    @cache
    def holding(player: int, board: tuple[Card, ...]) -> BestHand:
        return rank(hand.players[player].hole + board)

    def moment(step: Step) -> Moment:
        board = step.boards[0]
        known = [at for at in step.live if board and len(hand.players[at].hole) == 2 and is_seen(step, at)]
        hands = {at: holding(at, board) for at in known}
        wins_showdown = step.event == "win" and step.player in step.shown and len(step.boards) == 1
        return Moment(
            event=step.event,
            player=step.player,
            amount=step.amount / scale,
            all_in=step.all_in,
            street=str(step.street),
            boards=[_texts(each) for each in step.boards],
            pots=[pot / scale for pot in step.pots],
            stacks=[stack / scale for stack in step.stacks],
            bets=[bet / scale for bet in step.bets],
            live=list(step.live),
            shown=list(step.shown),
            holds={at: best.description for at, best in hands.items()},
            best=_texts(hands[step.player].best_five) if wins_showdown and step.player in hands else [],
        )

    return [moment(step) for step in events]


def _texts(cards: Sequence[Card]) -> list[str]:
    return [str(card) for card in cards]
