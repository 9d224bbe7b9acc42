"""What partypoker leaves out of a history, put back from what it does say. Each repair is noted."""

from railbird.history import limits
from railbird.history.parsing.amounts import decimal
from railbird.history.parsing.draft import Draft
from railbird.history.parsing.party_layout import (
    ANTE,
    BIG,
    BIG_AND_DEAD,
    BOARD,
    CASH_OUT,
    DECISIONS,
    SMALL,
    Event,
    Script,
)
from railbird.history.problems import BadHandError

_USUAL_STACK = 100
"""In big blinds."""
_COMINGS_AND_GOINGS = ("has joined the table", "has left the table", "is sitting out")


def match_longer_names(draft: Draft, script: Script) -> None:
    """A seat line may give only the first word of a name."""
    newcomers = _newcomers(script)
    for index, event in enumerate(script.events):
        if event.name and event.name not in script.seats and event.name not in newcomers:
            seated = [name for name in script.seats if event.name.startswith(name + " ")]
            if len(seated) == 1 and event.verb not in _COMINGS_AND_GOINGS:
                script.events[index] = event._replace(name=seated[0])
                note = f"{event.name} is taken to be {seated[0]}, as the seats have it"
                if note not in draft.notes:
                    draft.notes.append(note)


def seat_newcomers(draft: Draft, script: Script) -> None:
    """Whoever sits down or buys chips as the hand begins is dealt in with no seat line, or with no stack."""
    order = _playing_order(script)
    if len(order) > limits.PLAYERS:
        raise BadHandError(f"{len(order)} players are dealt in; a hand has 2 to {limits.PLAYERS}")
    newcomers = _newcomers(script)
    for name in order:
        number, stack = script.seats.get(name, (0, 0))
        if name in newcomers:
            number = _free_seat(draft, script, order, name)
            draft.notes.append(f"{name} has no seat line; the order of play suggests seat {number}")
        elif stack or name not in script.seats:
            continue
        payments = [
            event for event in script.events if event.name == name and event.verb not in ("wins", CASH_OUT)
        ]
        stack = sum(event.amount for event in payments)
        if not any(event.all_in for event in payments):
            stack = max(stack + draft.big_blind, _USUAL_STACK * draft.big_blind)
            draft.notes.append(f"{name}'s stack is not given, and is taken to be {decimal(stack)}")
        script.seats[name] = number, stack


def _newcomers(script: Script) -> set[str]:
    arrivals = (SMALL, BIG, BIG_AND_DEAD, "has joined the table")
    return {event.name for event in script.events if event.verb in arrivals} - script.seats.keys()


def _playing_order(script: Script) -> list[str]:
    """From the small blind round the table."""
    blinds = [next((e.name for e in script.events if e.verb == verb), "") for verb in (SMALL, BIG)]
    deciders = [event.name for event in script.events if event.verb in DECISIONS]
    posters = [event.name for event in script.events if event.verb in (BIG, BIG_AND_DEAD)]
    return [name for name in dict.fromkeys(blinds + deciders + posters) if name]


def _free_seat(draft: Draft, script: Script, order: list[str], name: str) -> int:
    """A seat between the players who act before and after; an empty one rather than one just left."""
    place = order.index(name)
    known = [script.seats[each][0] for each in order[place:] + order[:place] if each in script.seats]
    size = min(draft.max_seats or limits.PLAYERS, limits.PLAYERS)
    listed = {number for number, _ in script.seats.values()}
    between = []
    for step in range(size if known else 0):
        number = (known[-1] + step) % size + 1
        if number in known:
            break
        between.append(number)
    if not between:
        raise BadHandError(f"{name} plays with no seat line, and no seat is free at that place")
    return next((number for number in between if number not in listed), between[0])


def post_tournament_blinds(draft: Draft, script: Script) -> None:
    """Until about 2013, tournament hands have no lines for the blinds."""
    if any(event.verb in (SMALL, BIG) for event in script.events):
        return
    button = script.button()
    if button is None:
        raise BadHandError("the hand gives neither the blinds' posts nor the button")
    # A player who has just been moved to the table has a seat, but may not be dealt in.
    playing = {event.name for event in script.events if event.verb not in _COMINGS_AND_GOINGS}
    left = {name: stack for name, (_, stack) in script.seats.items() if name in playing}
    order = sorted(left, key=lambda name: (script.seats[name][0] <= button, script.seats[name][0]))
    start = 0
    for index, event in enumerate(script.events):
        if event.verb == ANTE and event.name in left:
            left[event.name] -= event.amount
            start = index + 1
    if len(order) < 2:
        return
    first = next((event.name for event in script.events if event.verb in DECISIONS or not event.name), "")
    no_small_blind = any(line.startswith("There is no Small Blind") for line in script.others)
    if len(order) == 2:
        order.reverse()
    elif first == order[1] and all(left[name] > 0 for name in order[2:]):
        no_small_blind = True
    blinds = [(SMALL, draft.small_blind), (BIG, draft.big_blind)][no_small_blind:]
    posts = [
        Event(0, name, verb, amount=min(amount, left[name]))
        for name, (verb, amount) in zip(order[no_small_blind and len(order) == 2 :], blinds, strict=False)
        if left[name] > 0
    ]
    if posts:
        script.events[start:start] = posts
        draft.notes.append("the blinds have no lines, and are taken from the button and the level")


def post_silent_blinds(draft: Draft, script: Script, with_dead: bool) -> bool:
    """Whoever checks before the flop with nothing in has posted unrecorded. True if anybody did."""
    start = next((index for index, event in enumerate(script.events) if event.verb in DECISIONS), 0)
    paid_in = {event.name for event in script.events[:start] if event.amount and event.verb != ANTE}
    if not any(event.verb == BIG for event in script.events[:start]):
        return False
    posts = []
    for event in script.events[start:]:
        if event.verb == BOARD:
            break
        if event.verb == "checks" and event.name not in paid_in:
            amount = draft.big_blind + with_dead * draft.small_blind
            posts.append(Event(event.line, event.name, BIG_AND_DEAD, amount=amount))
            draft.notes.append(f"{event.name} checks with no post, and is taken to post {decimal(amount)}")
        paid_in.add(event.name)
    script.events[start:start] = posts
    return bool(posts)
