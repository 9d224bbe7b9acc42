"""Numbers that other tools print among a range's hands, and that must not be read as more hands.

Text here is in lower case, as `notation.py` makes it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from railbird.cards.combos import COMBOS, Floats
from railbird.cards.terms import NUMBER

_SHARE = rf"(?P<share>{NUMBER})\s*+%"
_LABELS = (
    re.compile(rf"\A\s*+(?P<open>\()?{_SHARE}(?(open)\))(?:\s*+[:,;]|\s)"),
    re.compile(rf"\(\s*+{_SHARE}\s*+\)\s*+\Z"),
    re.compile(rf"(?<=[\s,;])(?=\d++[.,]){_SHARE}\s*+\Z"),
)
_TOP = re.compile(_SHARE)
_UNPAIRED_DIGITS = re.compile(r"([2-9])(?!\1)[2-9]")
_UNMARKED = re.compile(r"([2-9tjqka])(?!\1)[2-9tjqka]\+?")
_LOOSENESS = 0.2
"""Tools allow for blocked cards and for hands played in part, so a label with decimals may be this far off."""


class Written(NamedTuple):
    """A term with no weight, and what separates it from the term before."""

    token: re.Match[str]
    gap: str


def labels_in(text: str) -> Iterator[re.Match[str]]:
    """What could be the range's own size, before it or after it."""
    return filter(None, (label.search(text) for label in _LABELS)) if "%" in text else iter(())


def fits(label: re.Match[str], weights: Floats) -> bool:
    whole, _, decimals = label["share"].replace(",", ".").partition(".")
    stated = float(f"{whole}.{decimals}")
    slack = max(0.1, _LOOSENESS * stated) if decimals else 0.5
    sizes = (100 * size / COMBOS for size in (weights.sum(), (weights > 0).sum()))
    return any(size > 0 and abs(size - stated) <= slack for size in sizes)


def ambiguity(terms: Sequence[Written | None], text: str) -> tuple[re.Match[str], str] | None:
    """A term that may be its neighbour's weight, and what to write instead. None stands for a weighted term."""
    tops = sum(bool(_TOP.fullmatch(term.token[0])) for term in terms if term)
    for at, (before, after) in enumerate(pairwise(terms)):
        if before is None or after is None:
            continue
        first, second = before.token[0], after.token[0]
        shown = [text[term.token.start() : term.token.end()] for term in (before, after)]
        is_beside = not set(after.gap) & set(",;\n")
        if is_beside and first in ("any", "random"):
            return before.token, f"that is every hand; for {shown[1]} alone, leave it out"
        if bool(_TOP.fullmatch(first)) != bool(is_top := _TOP.fullmatch(second)) and (is_beside or tops > 1):
            hand, share = shown if is_top else shown[::-1]
            return (after if is_top else before).token, (
                f"this is ambiguous: for a weight write {hand}:{share}, "
                f"and to add the best {share} of all hands, give one share and set it off with a comma"
            )
        if _UNPAIRED_DIGITS.fullmatch(second) and _is_row(terms, at, is_beside):
            return after.token, (
                f"this is ambiguous: for a weight write {shown[0]}:{second}%, and for the hand, {second}s, {second}o"
            )
    return None


def _is_row(terms: Sequence[Written | None], at: int, is_beside: bool) -> bool:
    """Whether two terms stand alone together, as a hand and its weight do in a list or a table."""
    before, following = terms[at], terms[at + 2] if at + 2 < len(terms) else None
    assert before
    ends = set(",;\n" if is_beside else "\n")
    if (at and not ends & set(before.gap)) or (following and not ends & set(following.gap)):
        return False
    pair = terms[at + 1]
    assert pair
    is_alone = len(terms) == 2
    if "\n" in pair.gap or before.token[0].isdigit() or (is_alone and not is_beside):
        return False
    return not (is_alone and _UNMARKED.fullmatch(before.token[0]))
