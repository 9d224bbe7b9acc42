"""The layout that partypoker and 888 share: a banner, seats, `Name calls [amount]` and `** Dealing **`."""

import re
from bisect import insort
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from railbird.cards.card import Card
from railbird.history.parsing.amounts import CENT, UNIT, units
from railbird.history.parsing.draft import Draft, read_cards
from railbird.history.parsing.leftovers import pass_over, remarks
from railbird.history.problems import BadHandError, OtherGameError
from railbird.table.moves import Kind

CardReader = Callable[[str], tuple[Card, ...]]

JACKPOT_DROP = 50 * CENT
"""What a jackpot table may take from a pot beside the rake."""

ANTE, SMALL, BIG = "posts ante", "posts small blind", "posts big blind"
BIG_AND_DEAD, DEAD_AND_BIG = "posts big blind + dead", "posts dead blind"
ALL_IN, BOARD, DEALT = "is all-In", "Dealing", "Dealt to"
SELLS, CASH_OUT, CASHED_OUT = "opted for cash-out", "Cashout Amount is", "Cashed out balance"
BETS = frozenset(("calls", "bets", "raises", ALL_IN))
DECISIONS = BETS | {"folds", "checks"}
CARD_VERBS = frozenset((BOARD, DEALT, "shows", "doesn't show", "mucks"))
_RESULTS = frozenset(("wins", "collected", "balance"))
_PAYMENTS = BETS | {ANTE, SMALL, BIG, BIG_AND_DEAD, "posts straddle", "wins", "collected", CASH_OUT}

_LONGEST_LINE, _LONGEST_NAME = 2000, 40
# Trackers' exports put the player's statistics after the stack.
_SEAT = re.compile(r"[Ss]eat ?(\d{1,5}) ?: (.*?) ?\(([^()]*\d[^()]*)\)(?: - (?:\w++: .*|\([^()]*/[^()]*\)))?")
_SPACED_NAME = re.compile(
    r"eat *+\d++ *+: ++((?=[^\n]{1,100}  )[^\n]{1,100}?) ++\([^()\n]*+\)(?: ++- .*| *+)\n"
)
_SPACES = re.compile("   *+")
_HEADINGS = frozenset(("** Dealing down cards **", "** Summary **"))
_BUTTON = re.compile(r"Seat (\d{1,5}) is the button$")
_STREET = re.compile(r"\*\* Dealing (?:flop|turn|river) \*\*[ :]*\[([^\[\]]*)\]", re.IGNORECASE)
_DEALT = re.compile(r"Dealt to (.*) \[([^\[\]]*)\]")
# A verb, its object, and whatever follows: the Mac client leaves out some line ends.
_ACTIONS = [
    re.compile(pattern)
    for pattern in (
        r"(folds|checks|is all-In|opted for cash-out)\.?()()",
        r"(calls|bets|raises|is all-In|collected|posts [a-z +]+?)(?: of)? ++[\[(]([^\[\]()]+)[\])]\.?()",
        r"(raises|calls|bets) ([^\d\s]?\d[\d.,]*+)(?: to [^\d\s]?\d[\d.,]*+)?()",
        r"(shows|doesn't show|mucks) \[([^\[\]]*)\][^.$€£]*+(?:\.(.*))?",
        r"(wins)\s([^\d\s]?\d[\d.,]*+(?:\s[A-Z]{3}|\schips)?)(?:\s+from\s[^.$€£]*+(?:\.(.*))?|\.?)",
        rf"(balance|{CASHED_OUT}) ([^\d\s]?\d.*)()",
        rf"({CASH_OUT}) ([^\d\s]?\d(?:[.,]?\d)*+)\.?()",
        r"(does not show cards|has joined the table|has left the table|is sitting out)()\.?(.*)",
    )
]
_ANY_VERB = re.compile(
    r" (?=folds|checks|is |calls|bets|raises|posts|shows|does|wins|balance|has |collected)"
)
_REMARKS = remarks(
    r"did not show his hand|(?:did|could) not respond in time\D*+|will be using \w++ time bank\D*+"
    r"|Cash-out Premium % is [\d.]++|probabili?ty is [\d.]++|has been moved .*",
    r"#Game No ?: \w++|Game #\w++ starts\.|Board: \[.*\]"
    r"|Tournament #\d++|Seat \d++ is the button|Total number of players ?: ?[\d /]++|Trny: ?\d++.*"
    r"|(?:Blinds|Stakes)(?:-Antes)? ?\([^()]*+\)|(?:Creating )?(?:Main|Side) Pot.*|>?You have options at .*"
    r"|Congratulations to .*|There is no Small Blind\D*+|Your time bank will be activated .*"
    r"|(?![Ss]eat)[^\s:]++: (?![^\d\s]?[\d.,]++(?: [A-Z]{3})?$).*",  # a spectator's chat
)


class Event(NamedTuple):
    """What one line says. A board has no `name`."""

    line: int
    name: str
    verb: str
    text: str = ""
    amount: int = 0
    all_in: bool = False


class Script(NamedTuple):
    """A hand's text, sorted out but not yet played."""

    head: list[str]
    """The lines above the seats."""
    seats: dict[str, tuple[int, int]]
    """Each name's seat and stack."""
    events: list[Event]
    others: list[str]
    """The lines below the seats that are neither a player's nor a deal."""
    apart: set[str]
    """Those of them that come after the results and a blank line."""

    def button(self) -> int | None:
        return next((int(found[1]) for line in self.head if (found := _BUTTON.search(line))), None)


def single_spaced(text: str) -> str:
    """Some clients and exports double the spaces between words. Those inside a name are part of it."""
    if "  " not in text:
        return text
    names = sorted((name for name in _SPACED_NAME.findall(text) if "  " in name), key=len, reverse=True)
    if not names:
        return _SPACES.sub(" ", text)
    return re.sub(f"({'|'.join(map(re.escape, names[:20]))})|  +", lambda found: found[1] or " ", text)


def head_of(text: str) -> list[str]:
    """The lines above the seats, from the banner on."""
    head = []
    for line in text.split("\n", 40)[:40]:
        line = line.strip()[:_LONGEST_LINE]
        if line.startswith("eat", 1) and _SEAT.fullmatch(line):
            break
        if line:
            head.append(line)
    return head


def scan(text: str) -> Script:
    script = Script(head_of(text), {}, [], [], set())
    names: dict[str, list[str]] = {}  # by first word, and longest first
    number, ended = 0, None
    try:
        for number, line in enumerate(text.split("\n")):
            line = line.strip()
            if len(line) > _LONGEST_LINE:
                raise BadHandError(f"a line is longer than {_LONGEST_LINE:,} characters")
            if line.startswith("eat", 1) and (seat := _SEAT.fullmatch(line)):
                name = _add_seat(script, seat)
                insort(names.setdefault(name.partition(" ")[0], []), name, key=lambda each: -len(each))
            elif names:
                if (
                    not line
                    and ended is None
                    and any(event.verb in _RESULTS for event in script.events[-30:])
                ):
                    ended = len(script.others)
                while line:
                    line = _scan_line(script, names, number, line)
    except BadHandError as error:
        error.line = number
        raise
    if ended is not None:
        script.apart.update(set(script.others[ended:]).difference(script.others[:ended]))
    if not script.events:
        raise BadHandError("the hand is cut off or cancelled: nobody posts or acts")
    return script


def _add_seat(script: Script, seat: re.Match[str]) -> str:
    name = seat[2].strip()
    if script.events and any(event.verb in DECISIONS for event in script.events):
        raise BadHandError("a second hand with no header follows this one")
    if not name:
        raise BadHandError(f"seat {seat[1]} has no name, so its actions cannot be told from others'")
    if name in script.seats:
        raise BadHandError(f"two seats have the name {name!r}")
    if len(script.seats) >= 20:
        raise BadHandError("more than 20 seats")
    script.seats[name] = int(seat[1]), units(seat[3])
    return name


def _scan_line(script: Script, names: dict[str, list[str]], number: int, line: str) -> str:
    """Note what a line says, and return any further line that is run on to it."""
    word, _, rest = line.partition(" ")
    alike = names.get(word, [])
    if alike == [word]:  # the usual case has a short cut
        found = (word, action) if (action := _verb_and_object(rest)) else None
    else:
        found = _action(line, [name for name in alike if line.startswith(name + " ")])
    if found is None:
        if line in _HEADINGS:
            return ""
        if street := _STREET.fullmatch(line):
            script.events.append(Event(number, "", BOARD, street[1]))
            return ""
        if dealt := _DEALT.fullmatch(line):
            script.events.append(Event(number, dealt[1].strip(), DEALT, dealt[2]))
            return ""
        if line.startswith("** Dealing") and "[" in line:
            raise BadHandError(f"cannot read the deal {line[:60]!r}")
        # Somebody with no seat line, unless a colon shows it to be chat.
        starts = [line[: verb.start()] for verb in _ANY_VERB.finditer(line[: _LONGEST_NAME + 10])]
        found = _action(line, [start for start in starts if ":" not in start])
    if found is None:
        script.others.append(line)
        return ""
    name, (verb, text, more) = found
    if verb == ALL_IN and not text:  # a remark on the line before
        if script.events and script.events[-1].name == name:
            script.events[-1] = script.events[-1]._replace(all_in=True)
    else:
        amount = units(text.removesuffix("chips")) if verb in _PAYMENTS else 0
        script.events.append(Event._make((number, name, verb, text, amount, verb == ALL_IN)))
    return (more or "").strip()


def _action(line: str, names: Iterable[str]) -> tuple[str, tuple[str, ...]] | None:
    for name in names:
        if action := _verb_and_object(line[len(name) + 1 :]):
            return name, action
    return None


@lru_cache(maxsize=1 << 12)
def _verb_and_object(words: str) -> tuple[str, ...] | None:
    return next((action.groups() for pattern in _ACTIONS if (action := pattern.fullmatch(words))), None)


def posted_blind(script: Script, verb: str) -> int:
    """The first blind of a kind that was not cut short by its player's stack, or 0."""
    paid: dict[str, int] = {}
    for event in script.events:
        paid[event.name] = paid.get(event.name, 0) + event.amount
        if event.verb == verb and not event.all_in:
            _, stack = script.seats.get(event.name, (0, 0))
            if paid[event.name] != stack:
                return event.amount
    return 0


def pass_over_others(draft: Draft, script: Script, lines: Iterable[str]) -> None:
    """After `play`: account for lines of the head, and other lines, that the site's reader did not use."""
    for line in lines:
        if ": " not in line or not draft.name_at_start(line, ": "):  # chat
            pass_over(draft, line, _REMARKS, line in script.apart)


def play(draft: Draft, script: Script, second_small_blind: Kind, cards: CardReader = read_cards) -> None:
    """Seat the players and play every event. Sites differ on whether a newcomer's small blind is live."""
    draft.button = script.button()
    for name, (number, stack) in script.seats.items():
        draft.seat(number, name, stack)
    for event in script.events:
        _, name, verb, text, amount, all_in = event
        try:
            if verb == "folds":
                draft.fold(name)
            elif verb == "checks":
                draft.check(name)
            elif verb in BETS:
                draft.add(name, amount, all_in)
            elif verb.startswith("posts "):
                _post(draft, script, event, second_small_blind)
            elif verb in ("wins", "collected"):
                draft.win(name, amount)
            elif verb == CASH_OUT:
                draft.cash_out(name, amount)
            elif verb in CARD_VERBS:
                _reveal(draft, name, verb, cards(text))
        except BadHandError as error:
            error.line = event.line
            raise
    draft.close_street()


def _post(draft: Draft, script: Script, event: Event, second_small_blind: Kind) -> None:
    _, name, verb, text, amount, all_in = event
    if verb == ANTE:
        draft.post(name, Kind.ANTE, amount, all_in)
        return
    posted = {move[2]: move[0].name for move in draft.moves[:40]}
    if verb == SMALL:
        big = posted.get(Kind.BIG_BLIND)
        real = Kind.SMALL_BLIND not in posted and (big is None or _sits_before(script, name, big))
        draft.post(name, Kind.SMALL_BLIND if real else second_small_blind, amount, all_in)
    elif verb == BIG:
        draft.post(name, Kind.POST if Kind.BIG_BLIND in posted else Kind.BIG_BLIND, amount, all_in)
    elif verb == BIG_AND_DEAD:
        draft.post_with_dead(name, amount, draft.big_blind, all_in)
    elif verb == DEAD_AND_BIG:
        dead, plus, live = text.partition("+")
        for kind, part in (Kind.DEAD_BLIND, units(dead)), (Kind.POST, units(live) if plus else 0):
            if part:
                draft.post(name, kind, part)
    elif verb == "posts straddle":
        draft.post(name, Kind.STRADDLE, amount, all_in)
    elif verb == "posts button blind":
        raise OtherGameError("not Texas Hold'em: only Short Deck has a button blind")
    else:
        raise BadHandError(f"cannot read the post {verb[:40]!r}")


def _sits_before(script: Script, name: str, other: str) -> bool:
    playing = {event.name for event in script.events if event.verb in DECISIONS} | {name, other}
    order = sorted(playing & script.seats.keys(), key=script.seats.__getitem__)
    return order[order.index(other) - 1] == name


def _reveal(draft: Draft, name: str, verb: str, cards: tuple[Card, ...]) -> None:
    if verb == BOARD:
        draft.deal(draft.boards[0] + cards)
    elif verb == "shows":
        draft.show(name, cards)
    else:
        if verb == DEALT:
            if len(cards) > 2:
                raise OtherGameError(f"not Texas Hold'em: {name} is dealt {len(cards)} cards")
            # A history with everybody's cards is nobody's own.
            others = any(seat.hole and seat.name != name for seat in draft.seats.values())
            draft.hero = None if others else name
        draft.hole(name, cards)


def pot_of(draft: Draft) -> int:
    """After `play`: all that went in and was called."""
    return sum(seat.paid - seat.returned for seat in draft.seats.values())


def half_of(big_blind: int) -> int:
    """The usual small blind, in whole chips or cents."""
    chip = CENT if big_blind % UNIT or big_blind == UNIT else UNIT
    return big_blind // 2 // chip * chip
