"""Ignition, Bovada and Bodog. Their tables are anonymous, so players are named by position."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from railbird.cards.card import Card
from railbird.history.parsing.amounts import decimal, units
from railbird.history.parsing.draft import Draft, read_cards
from railbird.history.parsing.forced_bets import Post, post_all
from railbird.history.parsing.leftovers import pass_over, remarks, unknown_line
from railbird.history.parsing.pasting import as_written
from railbird.history.parsing.reader import Reader
from railbird.history.parsing.settle import finish
from railbird.history.problems import BadHandError, OtherGameError
from railbird.history.sites.ignition.header import PLAYER, start
from railbird.history.tournaments.finishes import read_ignition_news, with_news
from railbird.table.moves import BOARD_SIZES, POSTS, Kind, Street
from railbird.table.record import Hand

_HEADER = re.compile(
    r"Ignition Hand #C?\d|Bovada Hand #C?\d|Bodog(?:\.[a-z]{2,3}| [A-Z][A-Za-z]{1,9}|88)? Hand #C?\d"
)
_DEAL = "*** HOLE CARDS ***"
_POSTS = {
    "ante chip": Kind.ANTE,
    "ante/small blind": Kind.SMALL_BLIND,
    "small blind": Kind.SMALL_BLIND,
    "big blind/bring in": Kind.BIG_BLIND,
    "big blind": Kind.BIG_BLIND,
    "posts chip": Kind.POST,
    "posts dead chip": Kind.POST,
    "straddle": Kind.STRADDLE,
}
_BETS = ("call", "calls", "bets", "double bets", "raises", "all-in")
_CHOICES = ("fold", "folds", "checks", *_BETS)
_WINS = ("hand result", "hand result-side pot")
_RETURN = "return uncalled portion of bet"
_CARDS = ("card dealt to a spot", "showdown", "mucks", "does not show")
_PAYMENTS = frozenset((*_POSTS, *_BETS, _RETURN))
_FORCED = frozenset((*_POSTS, "all-in"))
_BEFORE_THE_DEAL = _FORCED | {"fold", "folds", *_WINS, _RETURN}
_NO_CHIPS = frozenset(("fold", "folds", "checks", *_CARDS))
_VERBS = "|".join(sorted((*_POSTS, *_CHOICES, *_WINS, _RETURN, *_CARDS), key=len, reverse=True))
_ACTION = re.compile(rf"{PLAYER} ?: (?i:({_VERBS}))\b(?: chip info)? ?(\([^()]*\))? ?(.*)")
_STREET = re.compile(r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\* (.*)|Card (?:dealt to|to the) table (.*)")
_PLAYERS_LINE = re.compile(rf"{PLAYER} ?: (.*)")
_COMING_OR_GOING = (
    r"(?:Enter|Leave)\(Auto\)|Seat (?:re-join|sit down|sit out|stand)|Re-join|Sit ?out\D*+|Stand"
    r"|Table (?:enter user|leave user|deposit \S++)|Set dealer\D*+(?:\d++\])?|Draw for dealer \[\w++\]"
)
_REMARKS = remarks(_COMING_OR_GOING, rf"{_COMING_OR_GOING}|(?:Table|Player|Seating) Info: .*")
_RECAP = re.compile(r"\n(?:Total Pot ?\(|Board \[|Seat[ +]\d++: ?(?:Small|Big|UTG|Dealer)).*+")
# What may follow a verb that takes no amount: cards, and the name of a hand.
_CARDS_ONLY = re.compile(r"(?:\[[^\[\]]*+\]|[^\d\[]++|(?<=Show)\d)*+")
_BRACKETS = re.compile(r"\[([^\[\]]*+)\]")
_BOARD = re.compile(r"\nBoard \[([^\[\]]*+)\]")
_TOTALS = re.compile(r"\nTotal Pot ?\(([^()]++)\)(.*)")
_DEDUCTION = re.compile(r"\b(\w++) ?\(([^()]++)\)")
_SUMMARY_HOLE = re.compile(rf"\nSeat[ +]\d++: ?{PLAYER}[^\[\n]*+\[(\w\w \w\w)[-\]]")


class _Event(NamedTuple):
    """A player's line; or, with no name, cards for the board."""

    line: int
    name: str
    verb: str
    remark: str
    rest: str


def parse(text: str, file: str) -> Hand:
    text = as_written(text)
    play, ended, summary = "\n".join(map(" ".join, map(str.split, text.split("\n")))).partition(
        "*** SUMMARY ***"
    )
    lines = play.split("\n")
    draft, seat_lines = start(lines, file)
    if not ended:
        raise BadHandError("the hand is cut off: it has no summary")
    if "*** SUMMARY ***" in summary or _DEAL in summary:
        raise BadHandError("a second hand with no header follows this one")
    if _DEAL not in lines:
        raise BadHandError("the hand is cut off or cancelled: no cards are dealt")
    deal = lines.index(_DEAL)
    events = _events(draft, lines, seat_lines)
    apart = False
    for line in _RECAP.sub("", summary).split("\n")[1:]:
        apart = apart or not line
        if line:
            _pass_over(draft, line, apart)
    board = read_cards(printed[1]) if (printed := _BOARD.search(summary)) else ()

    # Before the deal, a player who has left may "fold" without having been in the hand.
    posts = [event for event in events if event.line < deal and event.verb in _FORCED]
    later = [event for event in events if event.line > deal]
    for event in events[: len(events) - len(later)]:
        if event.verb not in _BEFORE_THE_DEAL:
            raise unknown_line(lines[event.line])
    post_all(draft, _posts(draft, posts), _first_call(later))
    for name, _, cards in _SUMMARY_HOLE.findall(summary):
        if name in draft.seats:
            draft.hole(name, read_cards(cards))
    _play(draft, later, board)
    return with_news(_settle(draft, events, summary), draft)


@lru_cache(maxsize=1 << 12)  # names are positions, so lines recur
def _action(line: str) -> tuple[str, str, str, str] | None:
    action = _ACTION.match(line)
    if action is None:
        return None
    verb = action[3].lower()
    if verb in _NO_CHIPS and not _CARDS_ONLY.fullmatch(action[5]):
        raise unknown_line(line)
    return action[1], verb, action[4] or "", action[5]


def _events(draft: Draft, lines: list[str], seat_lines: Container[int]) -> list[_Event]:
    events: list[_Event] = []
    repeats = False
    for number, line in enumerate(lines):
        if number in seat_lines:
            continue
        if action := _action(line):
            event = _Event._make((number, *action))
            # Nobody pays twice running, but the site sometimes prints such a line several times.
            if event.verb in _PAYMENTS and events and event[1:] == events[-1][1:]:
                repeats = True
            else:
                events.append(event)
        elif street := _STREET.match(line):
            events.append(
                _Event(number, "", "board" if street[1] else "cards", "", street[1] or street[2] or "")
            )
        elif number and line and line != _DEAL:
            _pass_over(draft, line)
    if repeats:
        draft.notes.append("lines that the site repeated are read once")
    return events


def _pass_over(draft: Draft, line: str, apart: bool = False) -> None:
    found = _PLAYERS_LINE.fullmatch(line) if draft.tournament else None
    if not (found and read_ignition_news(draft, found[1], bool(found[2]), found[3])):
        pass_over(draft, line, _REMARKS, apart)


def _posts(draft: Draft, events: list[_Event]) -> list[Post]:
    """A post that takes a whole stack is written as an all-in; the position says what it is for."""
    anted = {event.name for event in events if event.verb == "ante chip"}
    blinds = {"Small Blind": Kind.SMALL_BLIND, "Big Blind": Kind.BIG_BLIND}
    if "Small Blind" not in draft.seats and len(draft.seats) == 2:
        blinds["Dealer"] = Kind.SMALL_BLIND
    posts = []
    for event in events:
        unnamed = Kind.ANTE if anted and event.name not in anted else blinds.get(event.name, Kind.POST)
        posts.append(Post(event.name, _POSTS.get(event.verb, unnamed), _amount(event)))
    return posts


def _amount(event: _Event) -> int:
    try:
        return units(event.rest)
    except BadHandError as error:
        error.line = event.line
        raise


def _first_call(events: list[_Event]) -> tuple[str, int] | None:
    first = next((event for event in events if event.verb in _BETS), None)
    return (first.name, _amount(first)) if first and first.verb.startswith("call") else None


def _play(draft: Draft, events: list[_Event], board: tuple[Card, ...]) -> None:
    streets_unmarked = all(event.name for event in events)
    for event in events:
        try:
            if not event.name:
                dealt = draft.boards[0] if event.verb == "cards" else ()
                draft.deal(dealt + read_cards(event.rest))
            elif event.verb in _CHOICES:
                if streets_unmarked and draft.street < Street.RIVER and board and _betting_is_over(draft):
                    draft.deal(board[: BOARD_SIZES[draft.street + 1]])
                _choose(draft, event)
            elif event.verb in _CARDS:
                _reveal(draft, event)
            elif event.verb in _POSTS:
                raise BadHandError(f"{event.name} posts after the deal")
        except BadHandError as error:
            error.line = event.line
            raise
    if board and (len(board) <= len(draft.boards[0]) or _players_left(draft) > 1):
        draft.deal(board)


def _players_left(draft: Draft) -> int:
    return sum(seat.dealt_in and not seat.folded for seat in draft.seats.values())


def _betting_is_over(draft: Draft) -> bool:
    acted = {seat for seat, street, kind, *_ in draft.moves if street is draft.street and kind not in POSTS}
    return all(
        seat in acted and seat.bet == draft.top_bet
        for seat in draft.seats.values()
        if seat.dealt_in and not seat.folded and not seat.all_in
    )


def _choose(draft: Draft, event: _Event) -> None:
    _, name, verb, remark, rest = event
    if verb.startswith("fold"):
        draft.fold(name)
        if shown := _BRACKETS.search(rest):
            draft.show(name, read_cards(shown[1]))
    elif verb == "checks":
        draft.check(name)
    elif " to " in rest:
        draft.add_to(name, units(rest.rpartition(" to ")[2]), verb == "all-in")
    elif verb == "raises":
        draft.add_to(name, units(rest))
    else:
        seat, amount = draft.find(name), units(rest)
        # An old all-in raise gives one number, which the stack shows to be the total or the chips added.
        if "raise" in remark and amount > seat.stack - seat.paid:
            amount -= seat.bet
        draft.add(name, amount, verb == "all-in")


@lru_cache(maxsize=1 << 12)
def _cards_at_start(text: str) -> tuple[Card, ...]:
    found = _BRACKETS.match(text)
    return read_cards(found[1]) if found else ()


def _reveal(draft: Draft, event: _Event) -> None:
    if event.verb == "showdown":  # its cards are the best five
        draft.show(event.name, draft.find(event.name).hole)
    elif event.rest.startswith("["):
        cards = _cards_at_start(event.rest)
        if event.verb == "card dealt to a spot" and len(cards) > 2:
            raise OtherGameError(f"not Texas Hold'em: {event.name} is dealt {len(cards)} cards")
        draft.hole(event.name, cards if len(cards) <= 2 else ())


def _settle(draft: Draft, events: list[_Event], summary: str) -> Hand:
    draft.close_street()
    returned = dict.fromkeys(draft.seats, 0)
    for event in events:
        if event.verb == _RETURN:
            returned[draft.find(event.name).name] += _amount(event)
    pot = sum(seat.paid for seat in draft.seats.values()) - sum(returned.values())
    _collect(draft, [event for event in events if event.verb in _WINS], pot)
    _reconcile_returns(draft, returned)

    totals = _TOTALS.search(summary)  # Zone summaries are often empty
    if totals and units(totals[1]) != pot:
        raise BadHandError(
            f"the hand does not balance: {decimal(pot)} went into the pot, which is given as {totals[1]}"
        )
    taken = {label: units(amount) for label, amount in _DEDUCTION.findall(totals[2] if totals else "")}
    if totals and taken and "Rake" not in taken:  # the others count as fees beside it
        raise unknown_line(totals[0].strip())
    rake = taken.pop("Rake", None)
    return finish(draft, rake=rake, fee=sum(taken.values()))


def _collect(draft: Draft, events: list[_Event], pot: int) -> None:
    wins = [(event.name, event.verb, _amount(event)) for event in events]
    # Two side pots can be equal, so a repeated win is dropped only if the pot cannot pay it.
    if sum(amount for *_, amount in wins) > pot and len(set(wins)) < len(wins):
        wins = list(dict.fromkeys(wins))
        draft.notes.append("wins that the site repeated are read once")
    for name, _, amount in wins:
        draft.win(name, amount)


def _reconcile_returns(draft: Draft, printed: dict[str, int]) -> None:
    """The site leaves an uncalled blind in the pot."""
    for name, seat in draft.seats.items():
        extra = printed[name] - seat.returned
        if extra < 0 and seat.won >= -extra:
            seat.won += extra
        elif extra:
            raise BadHandError(
                f"the hand does not balance: {name} gets back {decimal(printed[name])}, "
                f"but {decimal(seat.returned)} was uncalled"
            )


READER = Reader("ignition", parse, header=_HEADER)
