"""Accounting for the lines that a reader does not use. Every reader hands each of them to `pass_over`.

A site's known remarks are harmless. Any other line with an amount or a card refuses the hand. One with
neither can have changed the hand only by being a fold or a check, so `check_turns` looks for the gap.
"""

import re
from functools import lru_cache

from railbird.history.parsing.draft import Draft, Seat
from railbird.history.problems import BadHandError
from railbird.table.moves import POSTS, STREETS, Kind

_AMOUNT_OR_CARD = re.compile(r"\d|\[ *+\w|[♣♦♥♠]")
_NO_AMOUNT = re.compile(
    r'(?i)"[^"]*+"|#\s?\d++|\b\d++ ?(?:sec|min)[a-z]*+|\b(?:seat|table|level) \d++|\b\d\d?:\d\d(?::\d\d)?\b'
)
_WORD_AND_AMOUNT = re.compile(r"[A-Za-z]{3} [^\w\s]{0,2}\d")
_OWN_MONEY = re.compile(r"You .*(?:[$€£₹¥] ?\d|\d ?[$€£]|\b[A-Z]{3} \d)")
_BLINDS = (Kind.SMALL_BLIND, Kind.BIG_BLIND, Kind.STRADDLE)
_LONGEST_REMARK = 2000


def remarks(of_a_player: str, of_the_table: str) -> re.Pattern[str]:
    """A site's harmless lines: what may follow the name of anybody, seated or not, and whole lines."""
    return re.compile(rf"(?:{of_the_table})|(?P<who>.{{1,100}}?) ?:? (?:{of_a_player})\.?")


def pass_over(draft: Draft, line: str, known: re.Pattern[str], apart: bool = False) -> None:
    """Account for a line that the reader did not use. `known` is from `remarks`.

    A line is `apart` if it comes after the hand's end and a blank line. People put titles and comments
    there, so it counts only if it starts with a player's name.
    """
    if not line or (apart and not _starts_with_a_player(draft, line)):
        return
    if len(line) <= _LONGEST_REMARK and (remark := _remark(known, line)):
        who = remark["who"]
        # A player's line may have lost its end, and run on into a remark.
        if not who or who in draft.seats or not (_WORD_AND_AMOUNT.search(who) and _is_named(draft, who)):
            return
    if _AMOUNT_OR_CARD.search(line):
        plain = line
        for name in sorted(draft.seats, key=len, reverse=True):
            plain = re.sub(rf"(?<![\w$€£.,]){re.escape(name)}(?![\w]|[.,]\d)", "?", plain, count=1)
        if _AMOUNT_OR_CARD.search(_NO_AMOUNT.sub("", plain)):
            raise unknown_line(line)
    if not apart:
        draft.unknown_lines.append(line)


@lru_cache(maxsize=1 << 10)
def _remark(known: re.Pattern[str], line: str) -> re.Match[str] | None:
    return known.fullmatch(line)


def summary_lines(starts: str) -> re.Pattern[str]:
    """From how each line that a site's tournament summaries have starts: a search for any other line."""
    return re.compile(rf"\n(?![ \t]*+(?:{starts}))[ \t]*+(.*+)", re.IGNORECASE | re.MULTILINE)


def check_summary(text: str, known: re.Pattern[str]) -> None:
    """Refuse a summary with an amount in a line, after its first, that is not `known`.

    The end of an email may follow a blank line after the last known one. There only money counts.
    """
    lines = list(known.finditer(text))
    end, apart = len(text), len(text)
    for line in reversed(lines):
        if line.end() < end:
            break
        end, apart = line.start(), apart if line[1].strip() else line.start()
    for line in lines:
        if line.start() > apart and not _OWN_MONEY.search(line[1], 0, _LONGEST_REMARK):
            continue
        if _AMOUNT_OR_CARD.search(_NO_AMOUNT.sub("", line[1])):
            raise unknown_line(line[1].strip())


def unknown_line(line: str) -> BadHandError:
    return BadHandError(f"cannot read the line {line[:120]!r}", text=line)


def _starts_with_a_player(draft: Draft, line: str) -> bool:
    return bool(draft.name_at_start(line) or draft.name_at_start(line, ":"))


def _is_named(draft: Draft, text: str) -> bool:
    return any(name in text for name in draft.seats)


def check_turns(draft: Draft, seats: list[Seat]) -> None:
    """Refuse a hand in which one of its unknown lines may stand for a missing turn. `seats` are in order."""
    left_out = [seat.name for seat in draft.seats.values() if seat.stack and seat not in seats]
    for line in draft.unknown_lines:
        if any(name in line or name.startswith(line) or " fold" in line.lower() for name in left_out):
            raise unknown_line(line)
    if skipped := _skipped(draft, seats):
        line = next((line for line in draft.unknown_lines if skipped.name in line), draft.unknown_lines[0])
        raise BadHandError(f"{unknown_line(line)}, and {skipped.name} misses a turn", text=line)


def _skipped(draft: Draft, seats: list[Seat]) -> Seat | None:
    out: set[Seat] = set()
    for street in STREETS[: draft.street + 1]:
        last, acted = -1, set()
        has_betting = bool(street)  # a bomb pot has none before the flop
        for seat, _, kind, _, _, all_in in (move for move in draft.moves if move[1] is street):
            if kind not in POSTS:
                due = next((each for each in seats[last + 1 :] + seats if each not in out), seat)
                if due is not seat:
                    return due
                acted.add(seat)
            if kind in _BLINDS or kind not in POSTS:
                last, has_betting = seat.index, True
            if all_in or kind is Kind.FOLD:
                out.add(seat)
        active = [seat for seat in seats if seat not in out]
        if has_betting and len(active) > 1 and not acted.issuperset(active):
            return next(seat for seat in active if seat not in acted)
    return None
