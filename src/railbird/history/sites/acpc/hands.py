"""Logs of the Annual Computer Poker Competition's dealer."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal
from itertools import chain

from railbird.errors import InputError
from railbird.history import limits
from railbird.history.files.lines import lines_of
from railbird.history.parsing.amounts import UNIT, number_units
from railbird.history.parsing.draft import Draft, read_cards
from railbird.history.parsing.reader import Piece, Reader
from railbird.history.parsing.referee import Referee
from railbird.history.parsing.settle import finish
from railbird.history.problems import BadHandError, OtherGameError
from railbird.table.game import Game
from railbird.table.record import Hand, Structure
from railbird.table.spot import Action

_TITLE = "# name/game/hands/seed "
_ANY_STATE = re.compile(r"^[ \t]*+STATE:\d+:", re.MULTILINE)
_ANY_RAISE, _SIZED_RAISE = re.compile(r"STATE:\d+:[fc/]*+r"), re.compile(r"STATE:\d+:[fc/]*+r\d")
_RESULT = r"-?\d{1,15}(?:\.\d{1,9})?"
_EACH = r"\d{1,15}(?:\|\d{1,15})++"
# DeepStack's logs add a comment with the time, and for its freezeouts the stacks and blinds.
_STATE = re.compile(
    rf"STATE:(?P<id>\d+):(?:(?P<stacks>{_EACH}):(?P<blinds>{_EACH}):)?(?P<actions>(?:[fc/]|r\d{{0,15}})*+):"
    rf"(?P<cards>[^:]*):(?P<results>{_RESULT}(?:\|{_RESULT})++):(?P<names>.+)"
)
_UNIX_TIME = re.compile(r"(\d{10})(?:\.\d+)?")
# The log names its game's file but does not repeat it, so these are the competition's own games.
_NO_LIMIT, _LIMIT = Game(50, 100), Game(5, 10, Structure.FIXED_LIMIT)
_USUAL_STACK, _PLURIBUS_STACK = 20_000, 10_000


def split(blocks: Iterator[str]) -> Iterator[Piece]:
    # With no title, a hand without a raise could be of either game; its neighbours tell which.
    start = next(blocks)
    title = " nolimit" if _SIZED_RAISE.search(start) else " limit" if _ANY_RAISE.search(start) else ""
    for number, line in lines_of(chain([start], blocks)):
        line = line.strip()
        if line.startswith(_TITLE):
            title = line[:500]
        elif line.startswith("STATE"):
            yield Piece(f"{line}\n{title}", number)


def parse(text: str, _file: str) -> Hand:
    line, _, title = text.partition("\n")
    line, _, comment = line.partition(" #")
    state = _STATE.fullmatch(line.rstrip())
    if state is None:
        raise BadHandError("the hand is cut off, or is not STATE:number:actions:cards:results:names")
    holes, *_ = state["cards"].split("/")
    if any(0 < len(hole) != 4 for hole in holes.split("|")):
        raise OtherGameError("not Texas Hold'em: players do not have two cards each")
    match_name, _, about = title.removeprefix(_TITLE).partition(" ")
    if state["blinds"]:
        game = _logged_game(state)
    elif re.search(r"r\d", state["actions"]) or "nolimit" in about:
        game = _NO_LIMIT
    elif "r" in state["actions"] or "limit" in about:
        game = _LIMIT
    else:  # no raise and no title: only the size of the blinds tells
        game = _NO_LIMIT if min(map(Decimal, state["results"].split("|"))) <= -50 else _LIMIT
    hand = _play(state, game, match_name)
    time = _UNIX_TIME.fullmatch(comment.strip())
    return hand._replace(time=datetime.fromtimestamp(int(time[1]), UTC)) if time else hand


def _logged_game(state: re.Match[str]) -> Game:
    *_, small, big = sorted(map(int, state["blinds"].split("|")))
    try:
        return Game(small, big)
    except InputError as error:
        raise BadHandError(str(error)) from None


def _play(state: re.Match[str], game: Game, match_name: str) -> Hand:
    names, results = state["names"].split("|"), state["results"].split("|")
    rounds = state["actions"].split("/")
    holes, *streets = state["cards"].split("/")
    if not len(names) == len(results) == holes.count("|") + 1 <= limits.PLAYERS:
        raise BadHandError("the numbers of names, results and hands differ, or are above ten")
    if len(rounds) != len(streets) + 1:
        raise BadHandError(f"{len(rounds)} betting rounds do not go with {len(streets)} deals to the board")
    draft = Draft("acpc", state["id"])
    draft.structure, draft.table, draft.in_order = game.structure, match_name, True
    draft.small_blind, draft.big_blind = game.small_blind * UNIT, game.big_blind * UNIT
    if state["stacks"]:
        stacks = [int(stack) for stack in state["stacks"].split("|")]
        if len(stacks) != len(names) or not all(stacks):
            raise BadHandError("not every player has a stack")
    else:
        stacks = [_stack(state["actions"], len(names))] * len(names)
        draft.notes.append(
            f"the log has no blinds or stacks; taken as {game.small_blind}/{game.big_blind} and {stacks[0]}"
        )
    for number, (name, stack, hole) in enumerate(zip(names, stacks, holes.split("|"), strict=True), 1):
        draft.seat(number, name, stack * UNIT)
        draft.hole(name, read_cards(hole))
    referee = Referee(draft, game, None, UNIT)
    betting = referee.betting
    for actions, cards in zip(rounds, ["", *streets], strict=True):
        if cards:
            referee.check_street_is_over()
            draft.deal(draft.boards[0] + read_cards(cards))
        for letter, total in re.findall(r"([fcr])(\d*)", actions):
            if letter == "r":  # its number is the total for the whole hand
                size = int(total) - max(betting.called) if total else betting.min_raise_to
                referee.act(None, Action.raise_to(size))
            else:
                referee.act(None, Action.fold() if letter == "f" else Action.call())
    referee.check_hand_is_over()
    draft.close_street()

    nets = [number_units(Decimal(net.lstrip("-"))) * (-1 if net[0] == "-" else 1) for net in results]
    if abs(sum(nets)) <= len(nets):  # a third of a chip is rounded to six decimals
        nets[nets.index(max(nets))] -= sum(nets)
    for seat, net in zip(draft.seats.values(), nets, strict=True):
        seat.won = net + seat.paid - seat.returned
        if seat.won < 0:
            reason = f"the hand does not balance: {seat.name} loses more than they bet"
            raise BadHandError("; ".join([reason, *draft.notes]))
        if betting.live > 1 and not seat.folded:
            draft.show(seat.name, seat.hole)
    return finish(draft, rake=0)


def _stack(actions: str, players: int) -> int:
    """Every player's stack: shown by an all-in before the river, and otherwise that of the usual game."""
    most = max(map(int, re.findall(r"\d+", actions)), default=0)
    if most and actions.endswith("/"):
        return most
    usual = _PLURIBUS_STACK if players == 6 and most <= _PLURIBUS_STACK else _USUAL_STACK
    return max(usual, most)


READER = Reader("acpc", parse, detect=lambda start: bool(_ANY_STATE.search(start)), split=split)
