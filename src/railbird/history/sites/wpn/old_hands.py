"""The Winning Poker Network until 2019: `Game started at:`, and `Player Name calls (5)`."""

import re
from functools import lru_cache

from railbird.history.parsing.amounts import CENT, decimal, units
from railbird.history.parsing.clock import moment
from railbird.history.parsing.draft import Draft, read_cards
from railbird.history.parsing.leftovers import pass_over, remarks
from railbird.history.parsing.pasting import as_written
from railbird.history.parsing.reader import Reader
from railbird.history.parsing.settle import finish
from railbird.history.parsing.star_layout import deal_street, post_in_turn
from railbird.history.problems import BadHandError, OtherGameError
from railbird.table.moves import Kind
from railbird.table.record import PLAY_MONEY, Hand, Structure, Tournament

_HEADER = re.compile(r"Game started at: ")
_ABOUT = re.compile(
    r"Game started at: (?P<time>\d{4}[/-]\d\d?[/-]\d\d? \d\d?:\d\d?:\d\d?)\s++"
    r"Game ID: (?P<id>\d++) (?P<low>[^/\s]++)/(?P<high>\S++) (?P<table>.{0,200})\((?P<game>[^()\n]+)\)"
    r"(?P<size>(?i: \d\d?-max| heads-up))?[ \t]*+\n"
)
_TOURNAMENT_TABLE = re.compile(r"(.*), Table \d+")
_TOURNAMENT_FILE = re.compile(r"(?<![A-Za-z\d])T(\d+)-G\d[^/\\]*$")
_TABLE_SIZE = re.compile(r"\b(\d{1,2})-max|heads-up", re.IGNORECASE)
_BUTTON = re.compile(r"Seat (\d{1,2}) is the button")
_SEAT = re.compile(r"Seat (\d{1,2}): (.*) \(([^()]+)\)\.?")
_POSTS = {
    "has small blind": Kind.SMALL_BLIND,
    "has big blind": Kind.BIG_BLIND,
    "posts ante": Kind.ANTE,
    "ante": Kind.ANTE,
    "posts": Kind.POST,
    "straddle": Kind.STRADDLE,
}
_ACTION = re.compile(
    r"Player (?P<name>.{0,100}?) (?:(?P<word>folds|checks|received a card\.)|received card: (?P<card>\[.*\])"
    rf"|(?P<verb>calls|bets|raises|allin|caps|{'|'.join(_POSTS)}) \((?P<amount>[^()]+)\)"
    r"(?P<dead> as a dead bet)?)"
)
_match_action = lru_cache(maxsize=1 << 10)(_ACTION.fullmatch)
_REMARKS = remarks(
    r"is timed out|mucks cards|sitting out|wait BB",
    r"Game (?:started at|ID|ended at): .*|Uncalled bet \([^()]++\) returned to.*|Board: \[.*\]",
)
_TOTALS = re.compile(r"\nPot: \S+?(?:\. Rake:? (?P<rake>\S+?))?(?:\. JP fee:? (?P<fee>\S+?))?\.?[ \t]*+\n")
_RESULT = re.compile(
    r"^\*?Player (?P<name>.{0,100}?) "
    r"(?:shows: ?[^\[\n]{0,100}(?P<cards>\[[^\]\n]{0,40}\])?|mucks|does(?: not|n't) show)"
    r".{0,100}?Bets: \S+ Collects: (?P<won>\S+)\. (?:Wins|Loses)",
    re.MULTILINE,
)
_MOST_JACKPOT_DROP = 50 * CENT


def parse(text: str, file: str) -> Hand:
    play, _, summary = as_written(text).partition("------ Summary ------")
    draft = _start(play)
    totals = _TOTALS.search(summary)
    if totals is None or "\nGame ended at" not in summary:
        raise BadHandError("the hand is cut off: its summary is missing or has no end")
    if "\nGame ID: " in summary:
        raise BadHandError("a second hand with no header follows this one")
    results = list(_RESULT.finditer(summary))
    _set_currency(draft, file, raked=totals["rake"] is not None)
    unnamed = _read_play(draft, play, {result["name"].strip() for result in results})
    recap, _, after = summary.partition("\nGame ended at")
    for lines, apart in (recap, False), (after.partition("\n")[2], True):
        for line in lines.split("\n"):
            if line and not _RESULT.match(line) and not _TOTALS.match(f"\n{line}\n"):
                pass_over(draft, line.strip().removeprefix("Player "), _REMARKS, apart)
    if " received " not in play and not any(seat.folded for seat in draft.seats.values()):
        raise BadHandError("the hand was cancelled")
    for result in results:
        name, won = result["name"].strip() or unnamed, units(result["won"])
        if result["cards"]:
            draft.show(name, read_cards(result["cards"]))
        if won:
            draft.win(name, won)
    if draft.structure is Structure.NO_LIMIT:
        draft.notes.append("the history does not tell no-limit from pot-limit: it is read as no-limit")
    hidden_fee = _MOST_JACKPOT_DROP if "JP" in draft.table and not totals["fee"] else 0
    hand = finish(
        draft, rake=units(totals["rake"] or "0"), fee=units(totals["fee"] or "0"), hidden_fee=hidden_fee
    )
    if hidden_fee and hand.fee:
        return hand._replace(notes=(*hand.notes, "what is missing from the pot is read as the jackpot drop"))
    return hand


def _start(play: str) -> Draft:
    about = _ABOUT.match(play)
    if about is None:
        raise BadHandError("the hand is cut off, or its time and Game ID lines cannot be read")
    if about["game"] != "Hold'em":
        raise OtherGameError(f"not Texas Hold'em: {about['game'][:80]}")
    draft = Draft("wpn", about["id"])
    draft.time = moment(*re.findall(r"\d+", about["time"]))
    draft.small_blind, draft.big_blind = units(about["low"]), units(about["high"])
    draft.table = about["table"].strip()
    if size := _TABLE_SIZE.search(about["size"] or draft.table):
        draft.max_seats = int(size[1] or 2)
    return draft


def _set_currency(draft: Draft, file: str, raked: bool) -> None:
    """A cash hand prints its rake, even if that is 0. Only the file's name has a tournament's number."""
    table, number = _TOURNAMENT_TABLE.fullmatch(draft.table), _TOURNAMENT_FILE.search(file)
    if raked and not table:
        draft.currency = PLAY_MONEY if draft.table.startswith("PM ") else "USD"
        return
    name = table[1] if table else draft.table
    price = decimal(0) if "Freeroll" in name else None
    draft.tournament = Tournament(number[1] if number else name or "unknown", price, price)
    if number is None:
        draft.notes.append("the file's name has no tournament number, so the tournament goes by its name")


def _read_play(draft: Draft, play: str, in_summary: set[str]) -> str:
    """Returns the player whose name the site left blank, if there is one."""
    unnamed, number = "", 0
    try:
        for number, line in enumerate(play.split("\n")):  # noqa: B007 - the number is for the error
            line = line.strip()
            if not line:
                continue
            if action := _match_action(line):
                name = action["name"].strip()
                if not name:
                    name = unnamed = unnamed or _find_unnamed(draft, in_summary)
                _act(draft, name, action)
            elif line.startswith("*** ") and deal_street(draft, line.replace("***:", "***")):
                pass
            elif seat := _SEAT.fullmatch(line):
                draft.seat(int(seat[1]), seat[2].strip(), units(seat[3]))
            elif button := _BUTTON.fullmatch(line):
                draft.button = int(button[1])
            else:
                pass_over(draft, line, _REMARKS)
    except BadHandError as error:
        error.line = number
        raise
    return unnamed


def _find_unnamed(draft: Draft, in_summary: set[str]) -> str:
    """Someone who has just sat down may be named in the seat list and nowhere else."""
    candidates = [name for name in draft.seats if name not in in_summary]
    if len(candidates) != 1:
        raise BadHandError("a player with no name takes part, and the seat list does not say who it is")
    draft.notes.append(f"the player with no name is read as {candidates[0]}, whom the summary leaves out")
    return candidates[0]


def _act(draft: Draft, name: str, action: re.Match[str]) -> None:
    verb = action["verb"]
    if verb in _POSTS:
        _post(draft, name, Kind.DEAD_BLIND if action["dead"] else _POSTS[verb], units(action["amount"]))
    elif verb:
        draft.add(name, units(action["amount"]), verb in ("allin", "caps"))
        if verb == "caps":
            draft.cap = draft.seats[name].paid
    elif action["word"] == "folds":
        draft.fold(name)
    elif action["word"] == "checks":
        draft.check(name)
    elif action["card"]:
        draft.hole(name, read_cards(action["card"]))
        draft.hero = name
    else:
        draft.hole(name, ())


def _post(draft: Draft, name: str, kind: Kind, amount: int) -> None:
    """At fixed-limit the header has the bets, not the blinds; only the posts give that away."""
    post_in_turn(draft, name, kind, amount, False)
    low = draft.small_blind
    halved = (kind is Kind.SMALL_BLIND and amount < low) or (kind is Kind.BIG_BLIND and amount == low)
    if halved and draft.big_blind == 2 * low and not draft.seats[name].all_in:
        draft.structure = Structure.FIXED_LIMIT
        draft.small_blind, draft.big_blind, draft.small_bet = 0, low, low


READER = Reader("wpn-old", parse, header=_HEADER)
