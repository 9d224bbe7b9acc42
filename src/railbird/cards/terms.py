"""What one term of a range stands for: `QQ+`, `A5s-A2s`, `AhKh`, `15%`."""

import re
from typing import NamedTuple

import numpy as np

from railbird.cards.card import RANKS, SUITS
from railbird.cards.combos import ACE, CLASS_COMBOS, COMBOS, Ints, class_index, combo_index
from railbird.cards.ranking import RANKING_NAME, classes_in_top, ranked_classes

NUMBER = r"(?:\d++(?:[.,]\d++)?|\.\d++)"

_RANK = "([2-9tjqka])"
# Suit symbols arrive as capitals, so that `AK♠` is not mistaken for `AKs`.
_CARD = _RANK + "([cdhsCDHS])"
_CLASS = re.compile(_RANK + _RANK + "([so]?)")
_COMBO = re.compile(_CARD + _CARD)
_ANY_KICKER = re.compile(_RANK + "x([so]?)(?:(\\+)|-" + _RANK + r"x\2)?")
_PERCENT = re.compile(rf"(?:({NUMBER})%?-)?({NUMBER})%")


class BadTermError(Exception):
    """Why a term cannot be read; the parser adds where it stands."""


class Term(NamedTuple):
    combos: Ints
    note: str = ""


class _Hand(NamedTuple):
    """A class, or with no suffix the suited and the offsuit class together."""

    high: int
    low: int
    suffix: str

    def __str__(self) -> str:
        return RANKS[self.high] + RANKS[self.low] + self.suffix


def read_term(text: str) -> Term:
    """The combinations of a term in lower case, free of spaces and weights."""
    if text in ("random", "any", "anytwo", "any2", "anytwocards", "any2cards"):
        return Term(np.arange(COMBOS))
    if match := _PERCENT.fullmatch(text):
        return _top_percent(text, match[1] or "0", match[2])
    text = text.replace("10", "t")
    if match := _COMBO.fullmatch(text):
        first, second = (4 * _rank(match[i]) + SUITS.index(match[i + 1].lower()) for i in (1, 3))
        if first == second:
            raise BadTermError("a hand cannot hold the same card twice")
        return Term(np.array([combo_index(first, second)]))
    if match := _ANY_KICKER.fullmatch(text):
        least, most = sorted((_rank(match[1]), ACE if match[3] else _rank(match[4] or match[1])))
        if not most:
            raise BadTermError("x is any lower rank, and none is below a two")
        return Term(
            _combos([_Hand(high, low, match[2]) for high in range(least, most + 1) for low in range(high)])
        )
    if text.endswith("+"):
        return _and_better(_hand(text[:-1]))
    if "-" in text:
        start, _, end = text.partition("-")
        return Term(_combos(_span(_hand(start), _hand(end))))
    return Term(_combos([_hand(text)]))


def _rank(letter: str) -> int:
    return RANKS.index(letter.upper())


def _hand(text: str) -> _Hand:
    match = _CLASS.match(text)
    if match is None:
        if _COMBO.fullmatch(text):
            raise BadTermError("+ and - go with hands such as ATs or QQ, not with exact cards")
        if re.fullmatch(f"(?:{_CARD}){{3,}}", text):
            raise BadTermError("a hand is two cards; a board is given apart, as --board or board=")
        if re.fullmatch(_CARD, text):
            raise BadTermError("a hand is two cards with no space between them, such as AhKh")
        if re.fullmatch(r"[01]?\.\d+", text):
            raise BadTermError(f"expected a hand; a weight follows its hand and a colon, as in AKs:{text}")
        raise BadTermError("expected a hand such as QQ+, AKs, A5s-A2s, AhKh, 15% or random")
    low, high = sorted((_rank(match[1]), _rank(match[2])))
    name = RANKS[high] + RANKS[low]
    if high == low and match[3]:
        raise BadTermError(f"a pair is neither suited nor offsuit: write {name}")
    if match.end() < len(text):
        raise BadTermError(f"expected {name}" if high == low else f"expected {name}, {name}s or {name}o")
    return _Hand(high, low, match[3])


def _and_better(hand: _Hand) -> Term:
    high, low, suffix = hand
    if high - low > 1:
        return Term(_combos(_span(hand, _Hand(high, high - 1, suffix))))
    hands = _span(hand, _Hand(ACE, ACE - (high - low), suffix))
    combos = _combos(hands)
    if high == low or len(hands) == 1:
        return Term(combos)
    names = ", ".join(map(str, hands))
    return Term(combos, f"{hand}+ read as {names} ({len(combos)} combos); write {hand} for that hand alone")


def _span(one: _Hand, other: _Hand) -> list[_Hand]:
    start, end = sorted((one, other))
    if (start.high == start.low) != (end.high == end.low):
        raise BadTermError("a span that starts with a pair must end with one, as in JJ-88")
    if start.suffix != end.suffix:
        raise BadTermError("both ends of a span must be suited, or both offsuit, or both unmarked")
    if start.high - start.low == end.high - end.low:
        steps = range(end.high - start.high + 1)
        return [_Hand(start.high + step, start.low + step, start.suffix) for step in steps]
    if start.high == end.high:
        return [_Hand(start.high, low, start.suffix) for low in range(start.low, end.low + 1)]
    raise BadTermError("a span keeps its top card (A5s-A2s) or its gap (T9s-65s)")


def _combos(hands: list[_Hand]) -> Ints:
    classes = {
        class_index(hand.high, hand.low, suited)
        for hand in hands
        for suited in (True, False)
        if hand.suffix != ("o" if suited else "s")
    }
    return np.concatenate([CLASS_COMBOS[index] for index in classes])


def _top_percent(text: str, *bounds: str) -> Term:
    start, end = sorted(float(bound.replace(",", ".")) for bound in bounds)
    if end > 100:
        raise BadTermError("a share of all hands is at most 100%")
    classes = ranked_classes()[classes_in_top(start / 100) : classes_in_top(end / 100)]
    combos = np.concatenate([np.empty(0, np.int64), *(CLASS_COMBOS[index] for index in classes)])
    share = f"{len(combos)} combos, {len(combos) / COMBOS:.1%} of all hands"
    return Term(combos, f"{text} read as {share}, ranked by {RANKING_NAME}")
