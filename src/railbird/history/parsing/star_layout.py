"""The layout that PokerStars made common: a table line, seats, `Name: action` lines and a summary."""

import re
from collections.abc import Callable
from functools import lru_cache

from railbird.cards.card import Card
from railbird.history.parsing.amounts import units
from railbird.history.parsing.draft import Draft, read_cards
from railbird.history.problems import BadHandError, OtherGameError
from railbird.table.moves import Kind
from railbird.table.record import Structure

OtherLine = Callable[[Draft, str], None]

RUNS = {"": 0, "FIRST ": 0, "SECOND ": 1, "THIRD ": 2, "FOURTH ": 3}
STRUCTURES = {
    "No Limit": Structure.NO_LIMIT,
    "Pot Limit": Structure.POT_LIMIT,
    "Fixed Limit": Structure.FIXED_LIMIT,
    "Limit": Structure.FIXED_LIMIT,
}

_TABLE = re.compile(r"Table '(.*)'(?: (\d{1,3})-max)?( \(Play Money\))?(?: Seat #(\d{1,5}) is the button)?")
_SEAT = re.compile(r"Seat (\d{1,5}): (.+) \(([^()]+?) in chips(?:, [^()]*)?\)")
_STREET = re.compile(rf"\*\*\* ({'|'.join(RUNS)})(?:FLOP|TURN|RIVER) \*\*\* (.*)")
_COLLECTED = re.compile(r"(.+) collected (.{1,40}?) from (?:main |side )?pot(?:-\d+)?")
_SUMMARY_CARDS = re.compile(r"\nSeat (\d{1,5}): .* (showed|mucked) \[([^\[\]]+)\]")
_TOTALS = re.compile(r"\nTotal pot [^|\n]*+(?:\||(?=\n))(.*)")
_BIG_BLIND = re.compile(r" posts (?:the )?big blind (\S+)")
_POSTS = {
    "the ante": Kind.ANTE,
    "ante": Kind.ANTE,
    "small blind": Kind.SMALL_BLIND,
    "big blind": Kind.BIG_BLIND,
    "straddle": Kind.STRADDLE,
    "missed blind": Kind.DEAD_BLIND,
    "small & big blinds": None,
}
_POST = re.compile(rf"({'|'.join(_POSTS)}) (.+)")


def set_stakes(draft: Draft, low: int, high: int, play: str) -> None:
    """A header's two amounts are the blinds; in fixed-limit, the bets, unless the post says otherwise."""
    if draft.structure is Structure.FIXED_LIMIT:
        post = _BIG_BLIND.search(play)
        if post is None or units(post[1]) <= low:
            draft.small_bet = draft.big_blind = low
            return
    draft.small_blind, draft.big_blind = low, high


def read_play(draft: Draft, lines: list[str], other: OtherLine) -> None:
    """Read from the line after the header up to the summary. Lines not known here go to `other`.

    A line that nobody knows is passed over: if it moved chips, the hand will not balance.
    """
    seats, number = draft.seats, 0
    try:
        for number, line in enumerate(lines, 1):  # noqa: B007 - the number is for the error
            line = line.strip()
            name, _, action = line.rpartition(": ")
            if name in seats:
                if action == "folds":
                    draft.fold(name)
                elif action == "checks":
                    draft.check(name)
                elif not _act(draft, name, action):
                    other(draft, line)
            elif line.startswith("*** "):
                deal_street(draft, line)
            elif not draft.moves and (seat := _SEAT.match(line)):
                draft.seat(int(seat[1]), seat[2], units(seat[3]))
            elif line.startswith("Dealt to "):
                deal_hole(draft, line[9:])
            elif (won := " collected " in line and _COLLECTED.fullmatch(line)) and won[1] in seats:
                draft.win(won[1], units(won[2]))
            elif not seats and (table := _TABLE.match(line)):
                draft.table = table[1]
                draft.max_seats = int(table[2]) if table[2] else None
                draft.button = int(table[4]) if table[4] else None
            elif line and ' said, "' not in line:
                other(draft, line)
    except BadHandError as error:
        error.line = number
        raise


def _parts(action: str) -> tuple[str, str, bool]:
    """The verb, what follows it, and whether the player is all-in."""
    verb, _, rest = action.removesuffix(" (disconnect)").partition(" ")
    rest, conjunction, remark = rest.partition(" and ")
    return verb, rest, bool(conjunction) and (remark.startswith("is all") or remark.endswith("cap"))


@lru_cache(maxsize=1 << 12)
def _wager(action: str) -> tuple[bool, int, bool] | None:
    """Whether a call, bet or raise gives the street's total, its amount, and whether it is all-in."""
    verb, rest, all_in = _parts(action)
    if verb == "raises":
        return True, units(rest.rpartition("to ")[2]), all_in
    return (False, units(rest), all_in) if verb in ("calls", "bets") else None


def _act(draft: Draft, name: str, action: str) -> bool:
    if wager := _wager(action):
        is_total, amount, all_in = wager
        draft.add(name, amount - draft.seats[name].bet if is_total else amount, all_in)
        return True
    verb, rest, all_in = _parts(action)
    if verb == "posts" and (post := _POST.fullmatch(rest)):
        post_in_turn(draft, name, _POSTS[post[1]], units(post[2]), all_in)
    elif verb == "straddle":
        straddle_to(draft, name, units(rest), all_in)
    elif verb == "shows" and rest.startswith("["):
        draft.show(name, _seen(rest[1:].partition("]")[0]))
    elif verb == "mucks" and rest.startswith("["):
        draft.hole(name, _seen(rest[1:].partition("]")[0]))
    elif verb == "checks" and not rest:
        draft.check(name)
    elif verb == "folds":
        draft.fold(name)
        draft.hole(name, _seen(rest) if rest.startswith("[") else ())
    else:
        return False
    return True


def _seen(cards: str) -> tuple[Card, ...]:
    """Trackers write a card that was not shown as XX."""
    return read_cards(cards.replace("XX", ""))


def straddle_to(draft: Draft, name: str, total: int, all_in: bool) -> None:
    """A straddle is given as the player's whole bet, which matters if they straddle again."""
    amount = total - draft.find(name).bet
    if amount <= 0:
        raise BadHandError(f"{name} straddles for no more than they already have in")
    draft.post(name, Kind.STRADDLE, amount, all_in)


def post_in_turn(draft: Draft, name: str, kind: Kind | None, amount: int, all_in: bool) -> None:
    """A post of the kind that the site calls it; None is both blinds at once."""
    if kind is None:
        draft.post_with_dead(name, amount, draft.big_blind, all_in)
        return
    if kind is not Kind.ANTE:
        # Once the big blind is in, further blinds are newcomers': a big one plays, a small one is dead.
        for move in draft.moves:
            if move[2] is Kind.BIG_BLIND or move[2] is kind:
                kind = {Kind.BIG_BLIND: Kind.POST, Kind.SMALL_BLIND: Kind.DEAD_BLIND}.get(kind, kind)
                break
    draft.post(name, kind, amount, all_in)


def deal_street(draft: Draft, line: str) -> None:
    """A line between stars, if it heads a flop, turn or river."""
    if street := _STREET.match(line):
        cards, run = read_cards(street[2]), RUNS[street[1]]
        if len(cards) > 3 and cards[:3] != draft.boards[0][:3]:
            for board in draft.boards:
                flop = board[:3]
                if flop != cards[:3] and set(flop) == set(cards[:3]):  # GGPoker may sort the flop
                    cards = flop + cards[3:]
        draft.deal(cards, run)


def deal_hole(draft: Draft, text: str) -> None:
    """What follows `Dealt to `."""
    name, _, cards = (text, "", "") if text in draft.seats else text.rpartition(" [")
    hole = read_cards(cards)
    if len(hole) > 2:
        raise OtherGameError(f"not Texas Hold'em: {name} is dealt {len(hole)} cards")
    if hole:
        # A history with everybody's cards is nobody's own.
        draft.hero = name if not any(seat.hole for seat in draft.seats.values()) else None
    draft.hole(name, hole)


def read_summary(draft: Draft, summary: str) -> dict[str, int]:
    """Take any cards from the summary, and return its amounts by name: `Rake`, `Jackpot`."""
    totals = _TOTALS.search(summary)
    if totals is None:
        raise BadHandError("the hand is cut off: it has no summary with the total pot")
    if summary.count("\nTotal pot ") > 1:
        raise BadHandError("a second hand with no header follows this one")
    if "showed [" in summary or "mucked [" in summary:
        names = {str(seat.number): seat.name for seat in draft.seats.values()}
        for number, verb, cards in _SUMMARY_CARDS.findall(summary):
            if number in names:
                (draft.show if verb == "showed" else draft.hole)(names[number], _seen(cards))
    fields = (field.strip().partition(" ") for field in totals[1].split("|"))
    return {label: units(amount) for label, _, amount in fields if label}
