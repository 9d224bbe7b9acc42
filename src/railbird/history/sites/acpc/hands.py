"""Logs of the Annual Computer Poker Competition's dealer."""

import re
from datetime import UTC, datetime
from decimal import Decimal

from railbird.errors import InputError
from railbird.history import limits
from railbird.history.parsing.amounts import UNIT, number_units
from railbird.history.parsing.draft import Draft, read_cards
from railbird.history.parsing.reader import Reader
from railbird.history.parsing.referee import Referee
from railbird.history.parsing.settle import finish
from railbird.history.problems import BadHandError, OtherGameError
from railbird.history.sites.acpc.definition import Definition, logged_game
from railbird.history.sites.acpc.log import INFERRED, STATE, TITLE, inferred, split
from railbird.table.game import Game
from railbird.table.record import Hand
from railbird.table.spot import Action

_ANY_STATE = re.compile(r"^[ \t]*+STATE:\d+:", re.MULTILINE)
_UNIX_TIME = re.compile(r"(\d{10})(?:\.\d+)?")


def game_line(text: str) -> str:
    """A piece's game. Older trackers hold pieces with none, and there the one hand must tell."""
    line, title, about, *_ = [*text.split("\n"), "", ""]
    return about or inferred([line], title).log_line() + INFERRED


def parse(text: str, _file: str) -> Hand:
    line, title, *_ = [*text.split("\n"), ""]
    line, _, comment = line.partition(" #")
    state = STATE.fullmatch(line.rstrip())
    if state is None:
        raise BadHandError("the hand is cut off, or is not STATE:number:actions:cards:results:names")
    holes, *_ = state["cards"].split("/")
    if any(0 < len(hole) != 4 for hole in holes.split("|")):
        raise OtherGameError("not Texas Hold'em: players do not have two cards each")
    match_name, about = title.removeprefix(TITLE).partition(" ")[0], game_line(text)
    is_inferred = about.endswith(INFERRED) and not state["blinds"]
    try:
        if (definition := logged_game(about)) is None:
            raise BadHandError(f"an amount has more than {limits.AMOUNT_DIGITS} digits")
        hand = _play(state, definition, match_name, is_inferred)
    except InputError as error:
        hint = f"; the game was taken to be {about[7:].removesuffix(INFERRED)}, and --game can name another"
        raise BadHandError(f"{error}{hint * is_inferred}") from None
    time = _UNIX_TIME.fullmatch(comment.strip())
    return hand._replace(time=datetime.fromtimestamp(int(time[1]), UTC)) if time else hand


def _play(state: re.Match[str], definition: Definition, match_name: str, is_inferred: bool) -> Hand:
    game = definition.game
    if state["blinds"]:
        *_, small, big = sorted(map(int, state["blinds"].split("|")))
        game = Game(small, big)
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
    draft.small_bet = game.stakes.small_bet * UNIT
    stacks = [*map(int, state["stacks"].split("|"))] if state["stacks"] else [definition.stack] * len(names)
    if len(stacks) != len(names) or not all(stacks):
        raise BadHandError("not every player has a stack")
    if not (is_inferred or state["stacks"]) and len(names) != definition.players:
        raise BadHandError(f"the hand has {len(names)} players, and its game has {definition.players}")
    if is_inferred:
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
            raise BadHandError(f"the hand does not balance: {seat.name} loses more than they bet")
        if betting.live > 1 and not seat.folded:
            draft.show(seat.name, seat.hole)
    return finish(draft, rake=0)


READER = Reader("acpc", parse, detect=lambda start: bool(_ANY_STATE.search(start)), split=split)
