"""The PokerStars layout with no colon after names and no `in chips`, as Winamax and WPN write it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from railbird.history.parsing.amounts import units
from railbird.history.parsing.draft import Draft, read_cards
from railbird.history.parsing.leftovers import pass_over
from railbird.history.parsing.star_layout import (
    HEADINGS,
    REMARKS,
    deal_hole,
    deal_street,
    post_in_turn,
    straddle_to,
)
from railbird.history.problems import BadHandError
from railbird.table.moves import Kind

_POSTS = {
    "posts ante": Kind.ANTE,
    "posts the ante": Kind.ANTE,
    "posts small blind": Kind.SMALL_BLIND,
    "posts the small blind": Kind.SMALL_BLIND,
    "posts big blind": Kind.BIG_BLIND,
    "posts the big blind": Kind.BIG_BLIND,
    "posts": Kind.POST,
}
_OUT_OF_POSITION = {Kind.SMALL_BLIND: Kind.DEAD_BLIND, Kind.BIG_BLIND: Kind.POST}
_AMOUNT = r'[^a-z"()]{1,40}?'
_SEAT = re.compile(
    rf"Seat (\d{{1,5}}): (.{{1,100}}) \(({_AMOUNT})(?:, ([^()]+) bounty|, [^()\d]*+)?\)[^()\d]*"
)
# An action runs to the end of its line, so a name may itself hold words such as "folds".
_ACTION = re.compile(
    r"(?P<name>.{1,100}?) (?:(?P<word>folds|checks)|shows \[(?P<cards>[^\[\]]*)\](?: ?\(.*\)|\D*+)"
    rf"|(?P<verb>calls|bets|raises|caps|collected|posts dead|(?:posts )?straddles?|{'|'.join(_POSTS)})"
    rf" (?:(?P<amount>{_AMOUNT})|(?:{_AMOUNT} )?to (?P<total>{_AMOUNT}))"
    r"(?P<remark> (?:and|from|out of) [-a-z ()]{1,60}\d{0,2}\)?)?)"
)
_match_action = lru_cache(maxsize=1 << 10)(_ACTION.fullmatch)


def read_play(draft: Draft, lines: Iterable[tuple[int, str]]) -> None:
    """Read seats, cards, actions and wins from lines that come with their number in the hand."""
    number = 0
    try:
        for number, line in lines:  # noqa: B007 - the number is for the error
            line = line.strip()
            if not draft.moves and (seat := _SEAT.fullmatch(line)):
                draft.seat(int(seat[1]), seat[2].strip(), units(seat[3]))
                if seat[4]:
                    draft.bounties[seat[2].strip()] = seat[4]
            elif line in HEADINGS or (line.startswith("*** ") and deal_street(draft, line)):
                pass
            elif action := _match_action(line):
                _act(draft, action["name"].strip(), action)
            elif line.startswith("Dealt to "):
                deal_hole(draft, line[9:])
            else:
                pass_over(draft, line, REMARKS)
    except BadHandError as error:
        error.line = number
        raise


def _act(draft: Draft, name: str, action: re.Match[str]) -> None:
    if action["verb"]:
        _move_chips(draft, name, action)
    elif action["cards"] is not None:
        # A card that is kept hidden is a dash.
        draft.show(name, read_cards(action["cards"].replace("-", " ")))
    elif action["word"] == "checks":
        draft.check(name)
    elif name in draft.seats:
        draft.fold(name)
    else:
        draft.notes.append(f"{name} folds but has no seat and stack, and is left out")
        draft.unknown_lines.append(action[0])


def _move_chips(draft: Draft, name: str, action: re.Match[str]) -> None:
    verb, remark = action["verb"], action["remark"] or ""
    amount, all_in = units(action["total"] or action["amount"]), "all-in" in remark or verb == "caps"
    if verb in ("calls", "bets", "raises", "caps"):
        (draft.add_to if action["total"] else draft.add)(name, amount, all_in)
        if verb == "caps":
            draft.cap = draft.seats[name].paid
    elif verb == "collected":
        draft.win(name, amount)
    elif "straddle" in verb:
        straddle_to(draft, name, amount, all_in)
    elif verb == "posts dead":
        post_in_turn(draft, name, Kind.DEAD_BLIND if amount < draft.big_blind else None, amount, all_in)
    elif "out of position" in remark:
        draft.post(name, _OUT_OF_POSITION.get(_POSTS[verb], _POSTS[verb]), amount, all_in)
    else:
        post_in_turn(draft, name, _POSTS[verb], amount, all_in)
