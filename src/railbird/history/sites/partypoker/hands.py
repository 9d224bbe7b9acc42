"""partypoker and its skins, in the client's layout and in the later one with round brackets."""

import re
from datetime import UTC, datetime
from functools import lru_cache

from railbird.history.parsing.amounts import currency_in, decimal, units
from railbird.history.parsing.clock import moment
from railbird.history.parsing.draft import Draft
from railbird.history.parsing.party_layout import (
    BIG,
    CASH_OUT,
    CASHED_OUT,
    DECISIONS,
    JACKPOT_DROP,
    SELLS,
    SMALL,
    Script,
    half_of,
    head_of,
    pass_over_others,
    play,
    posted_blind,
    scan,
    single_spaced,
)
from railbird.history.parsing.pasting import as_written
from railbird.history.parsing.reader import Reader
from railbird.history.parsing.settle import finish
from railbird.history.problems import BadHandError, OtherGameError
from railbird.history.sites.partypoker import gaps as party_gaps
from railbird.history.sites.partypoker.pot_summary import read_summary
from railbird.history.tournaments.finishes import read_partypoker_news, with_news
from railbird.table.moves import Kind
from railbird.table.record import CHIPS, PLAY_MONEY, Hand, Structure, Tournament

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
NO_TIME = datetime(1970, 1, 1, tzinfo=UTC)
"""Stands for a time that is not known, since the header must have one."""

_HEADER = re.compile(r"\*\*\*\*\* ++Hand ++History ++[Ff]or ++Game ++\w++")
_HOLDEM = re.compile(r"Hold'?em|TexasHT")
_OTHER_GAME = re.compile(r"Omaha(?: Hi-Lo)?|(?:7 Card )?Stud|Short ?Deck|(?:Double|6\+) (?:Texas )?Hold'?em")
_STRUCTURE = re.compile(r"\b(NL|PL)\b")
_MONEY = r"[^\d\s(]?\d[\d.,]*+"
_STAKES = re.compile(rf"({_MONEY})(?: ?/ ?({_MONEY}))?(?: (?!NL|PL|FL)([A-Z]{{3}})\b)?")
_LEVEL = re.compile(r"(Blinds|Stakes)(?:-Antes)? ?\(([^/()]+)/([^-/()]+)(?:-([^()]+))?\)")
_TOURNAMENT = re.compile(r"(?:Trny: ?|Tournament #)(\d+)")
_BUY_INS = (
    re.compile(rf"(?<!\S)({_MONEY})(?: ([A-Z]{{3}}))? Buy-in(?: +\+ ({_MONEY})(?: [A-Z]{{3}})? Entry Fee)?"),
    re.compile(rf"\(Buyin ({_MONEY})()(?: \+ ({_MONEY}))?\)"),
)
_TIME = re.compile(r"\b([A-Z][a-z]{2})[a-z]* (\d\d?),? (\d\d?):(\d\d):(\d\d) (?:(\S+) )?(\d{4})$")
_find_time = lru_cache(maxsize=8)(_TIME.search)  # a header is asked for several times
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS, 1)}
_GERMAN_ZONES = {"MEZ": "CET", "MESZ": "CEST"}
_TABLE = re.compile(r"Table (.*)\( ?(Real|Play) Money ?\)")
_EXPORTED_TABLE = re.compile(r"Table \D*+(\d{6,}+)")
_SEAT_COUNT = re.compile(r"Total number of players ?: ?\d+ ?/ ?(\d{1,3})")


def parse(text: str, _file: str) -> Hand:
    text = single_spaced(as_written(text))
    draft, script = _read(text)
    if draft.tournament or not party_gaps.post_silent_blinds(draft, script, with_dead=False):
        return _finish(draft, script)
    try:
        return _finish(draft, script)
    except BadHandError as error:
        # Only the size of the pot shows whether a dead small blind went in too.
        draft, script = _read(text)
        party_gaps.post_silent_blinds(draft, script, with_dead=True)
        try:
            return _finish(draft, script)
        except BadHandError:
            raise error from None


def _game_line(head: list[str]) -> str:
    """Remarks on the hand before can come between the banner and the game."""
    return next((line for line in head if _find_time(line)), head[0] if head else "")


def _read(text: str) -> tuple[Draft, Script]:
    banner, *head = head_of(text)
    game = _game_line(head)
    if other := _OTHER_GAME.search(game):
        raise OtherGameError(f"not Texas Hold'em: {other[0]}")
    if not _HOLDEM.search(game):
        raise BadHandError(f"the hand is cut off, or its header cannot be read: {game[:120]!r}")
    script = scan(text)
    draft = Draft("partypoker", banner.split()[5].rstrip("*"))
    structure = _STRUCTURE.search(game)
    if structure is None:
        draft.structure = Structure.FIXED_LIMIT
    elif structure[1] == "PL":
        draft.structure = Structure.POT_LIMIT
    _read_time(draft, game)
    play_money = _read_table(draft, head)
    party_gaps.match_longer_names(draft, script)
    draft.tournament = _tournament(game, script, play_money)
    _read_stakes(draft, script, game)
    if draft.tournament:
        draft.currency = CHIPS
        party_gaps.post_tournament_blinds(draft, script)
    elif play_money:
        draft.currency = PLAY_MONEY
    party_gaps.seat_newcomers(draft, script)
    _check_events(script, bool(re.search(r"\d [A-Z]{3}\b.*Hold", game)))
    return draft, script


def _finish(draft: Draft, script: Script) -> Hand:
    play(draft, script, second_small_blind=Kind.POST)
    game = _game_line(script.head[1:])
    lines = [
        line for line in script.head[1:] if line != game and not line.startswith("Table ")
    ] + script.others
    pass_over_others(draft, script, [line for line in lines if not read_partypoker_news(draft, line)])
    has_balances = any(event.verb in ("balance", CASHED_OUT) for event in script.events)
    rake = read_summary(draft, script) if has_balances else None
    drop = JACKPOT_DROP if "Jackpot" in draft.table and not draft.tournament else 0
    return with_news(finish(draft, rake=rake, uncalled_in_win=True, hidden_fee=drop), draft)


def _check_events(script: Script, has_currency_code: bool) -> None:
    paid = {event.name for event in script.events if event.verb in (CASH_OUT, CASHED_OUT)}
    for event in script.events:
        if event.verb == SELLS and event.name not in paid:
            raise BadHandError(f"{event.name} cashes out, but no line says for how much", event.line)
        # Rake is not printed, so a win that has lost its last digits could still balance.
        if event.verb == "wins" and has_currency_code and not event.text[-1].isalpha():
            raise BadHandError(f"the hand is cut off in {event.name}'s win", event.line)


def _read_time(draft: Draft, game: str) -> None:
    time = _find_time(game)
    if time is None or time[1] not in _MONTH_NUMBERS:
        draft.notes.append("the date cannot be read")
        return
    zone = _GERMAN_ZONES.get(time[6], time[6] or "")
    found = moment(time[7], _MONTH_NUMBERS[time[1]], *time.groups()[1:5], zone=zone)
    draft.time = None if found == NO_TIME else found


def _read_table(draft: Draft, head: list[str]) -> bool:
    """True at a play-money table."""
    play_money = False
    for line in head:
        if table := _TABLE.match(line):
            draft.table, play_money = " ".join(table[1].split()), table[2] == "Play"
        elif count := _SEAT_COUNT.match(line):
            draft.max_seats = int(count[1])
    return play_money


def _tournament(game: str, script: Script, play_money: bool) -> Tournament | None:
    number = _TOURNAMENT.search(game) or next(filter(None, map(_TOURNAMENT.match, script.others)), None)
    if game.startswith("Tourney Hand"):  # a tracker's export, which has the number only in the table's name
        number = number or next(filter(None, map(_EXPORTED_TABLE.match, script.head)), None)
    entry = _BUY_INS[0].search(game) or _BUY_INS[1].search(game)
    if number is None:
        if entry or "Tourney" in game:
            raise BadHandError("the hand is from a tournament, but does not say which")
        return None
    if entry is None:
        free = any("Freeroll" in line for line in script.head)
        return Tournament(number[1], decimal(0), decimal(0)) if free else Tournament(number[1])
    currency = PLAY_MONEY if play_money else entry[2] or currency_in(entry[1])
    fee = decimal(units(entry[3])) if entry[3] else None
    return Tournament(number[1], decimal(units(entry[1])), fee, currency)


def _read_stakes(draft: Draft, script: Script, game: str) -> None:
    """The posts are surer than the header, which may give the buy-in or the level before."""
    limit = draft.structure is Structure.FIXED_LIMIT
    level = next(filter(None, map(_LEVEL.fullmatch, script.others)), None) or _LEVEL.search(game)
    stakes = _STAKES.match(game)
    small = big = buy_in = 0
    if level:
        small, big, draft.ante = units(level[2]), units(level[3]), units(level[4] or "0")
        limit = limit and level[1] == "Stakes"
    elif stakes:
        draft.currency = stakes[3] or currency_in(stakes[1]) or _currency_of_stacks(script)
        if stakes[2]:
            small, big = units(stakes[1]), units(stakes[2])
        else:
            buy_in = units(stakes[1])
    elif not (draft.tournament and posted_blind(script, BIG)):
        raise BadHandError(f"cannot read the stakes in {game[:120]!r}")
    if limit:  # the two numbers are the bets, and the small one is the blind
        draft.small_bet, big, small = small, small, 0
    draft.big_blind = posted_blind(script, BIG) or big or _big_blind_unposted(draft, script, buy_in)
    draft.small_blind = posted_blind(script, SMALL) or small
    if not draft.small_blind:
        draft.small_blind = half_of(draft.big_blind)
        draft.notes.append(f"the small blind is taken to be {decimal(draft.small_blind)}")


def _currency_of_stacks(script: Script) -> str:
    """The second layout has signs only on stacks and in the summary."""
    balances = (event.text for event in script.events if event.verb == "balance")
    return currency_in(next(balances, "")) or CHIPS


def _big_blind_unposted(draft: Draft, script: Script, buy_in: int) -> int:
    """Where the header gives only the buy-in and the big blind is all-in."""
    posted = {event.name: event.amount for event in script.events if event.verb in (SMALL, BIG)}
    first = next((event for event in script.events if event.verb in DECISIONS and event.amount), None)
    if first and first.verb == "calls":
        return first.amount + posted.get(first.name, 0)
    big = max(buy_in // (40 if "20BB" in draft.table else 100), *posted.values(), 0)
    draft.notes.append(f"the big blind is taken to be {decimal(big)}, from the table's buy-in")
    return big


READER = Reader("partypoker", parse, header=_HEADER)
