"""Reading a range: terms, their separators, and weights in each tool's spelling."""

import re
import string
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple, NoReturn

import numpy as np

from railbird.cards.card import SUIT_OF_SYMBOL, VARIATION_SELECTORS
from railbird.cards.combos import COMBOS, Floats, Ints
from railbird.cards.labels import Written, ambiguity, fits, labels_in
from railbird.cards.terms import NUMBER, BadTermError, read_term
from railbird.errors import InputError, NotationError
from railbird.wording import plural

MAX_LENGTH = 200_000
_MAX_NOTES = 8

# One character for one, so that a place in the plain text is the same place in the user's.
_PLAIN = str.maketrans(
    dict(zip(string.ascii_uppercase, string.ascii_lowercase, strict=True))
    | {symbol: suit.upper() for symbol, suit in SUIT_OF_SYMBOL.items()}
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\ufeff\u200b", " ")
)
_IGNORED = re.compile(rf"[\s{VARIATION_SELECTORS}]+")
_WEIGHT = rf"{NUMBER}(?:e-?\d{{1,2}})?(?:\s*+%)?"
_WORD = r"[^\s,;:@()\[\]-]"
_TOKEN = re.compile(
    rf"""
      (?P<gap>[\s,;]++)
    | (?P<open_bracket>\[\s*+(?P<percent>{NUMBER})\s*+%?\s*+\])
    | (?P<close_bracket>\[\s*+/\s*+(?P<closing_percent>{NUMBER})\s*+%?\s*+\])
    | (?P<open_paren>(?P<factor>{_WEIGHT})\s*+\()
    | (?P<close_paren>\))
    | (?P<term>
        (?P<hands>
            (?:{NUMBER}\s*+%?\s*+-\s*+)?{NUMBER}\s*+%(?!{_WORD})
          | any\s*+(?:two|2)(?:\s++cards)?(?!{_WORD})
          | {_WORD}++(?:\s*+-\s*+{_WORD}*+)*+
        )
        (?:\s*+(?P<mark>[:@])\s*+(?P<weight>{_WEIGHT}(?!{_WORD}|[:@(-])|{_WORD}*+))?
      )
    | (?P<junk>.[^\s,;]*+)
    """,
    re.VERBOSE | re.DOTALL,
)
# Digits that name a hand, as 75 or 22 do; beside a comma they could as well be part of a number.
_DIGIT_HAND = r"(?:[2-9]|10){2}"
_COMMA_AFTER_HAND = re.compile(rf"{_DIGIT_HAND}(?=,\d)")


class Reading(NamedTuple):
    weights: Floats
    notes: tuple[str, ...]
    terms: tuple[Ints, ...]
    """The combinations of each distinct term, in the order written."""


def parse_range(text: str) -> Reading:
    """The weight of each combination, and notes on whatever could have been read another way."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"a range has at most {MAX_LENGTH:,} characters; this one has {len(text):,}")
    plain = text.translate(_PLAIN)
    for label in labels_in(plain):
        rest = plain[: label.start()] + " " * len(label[0]) + plain[label.end() :]
        with suppress(NotationError):
            parser = _Parser(text, rest)
            reading = parser.read()
            if fits(label, reading.weights) and not any("%" in term for term in parser.terms):
                note = f"{label['share']}% is taken for the size of the range beside it, and adds no hands"
                return reading._replace(notes=(note, *reading.notes))
    return _Parser(text, plain).read()


class _Parser:
    def __init__(self, text: str, plain: str) -> None:
        self.text, self.plain = text, plain
        self.written: list[Written | None] = []
        self.weights = np.full(COMBOS, np.nan)
        self.notes: dict[str, None] = {}
        self.terms: dict[str, Ints] = {}
        self.group: re.Match[str] | None = None
        self.group_weight = 1.0

    def read(self) -> Reading:
        plain, position, last_end = self.plain, 0, 0
        while token := _TOKEN.match(plain, position):
            position = token.end()
            match token.lastgroup:
                case "term":
                    is_bare = token["weight"] is None and not self.group
                    self.written.append(Written(token, plain[last_end : token.start()]) if is_bare else None)
                    last_end = position = self._term(token)
                case "open_bracket" | "open_paren":
                    self._open(token)
                case "close_bracket" | "close_paren":
                    self._close(token)
                case "junk":
                    self._fail(token, "expected a hand, or a group such as [50]AA[/50] or 0.5(AA)")
        if self.group:
            self._fail(self.group, f"this group is never closed with {self._closer(self.group)}")
        if found := ambiguity(self.written, self.text):
            self._fail(*found)
        notes = list(self.notes)
        if len(notes) > _MAX_NOTES:
            notes[_MAX_NOTES:] = [f"and {len(notes) - _MAX_NOTES} more notes"]
        return Reading(np.nan_to_num(self.weights), tuple(notes), tuple(self.terms.values()))

    def _term(self, token: re.Match[str]) -> int:
        """Apply a term, and return where the next one may start."""
        self._refuse_hand_or_decimal(token, token["hands"])
        try:
            term = read_term(_IGNORED.sub("", token["hands"]))
        except BadTermError as error:
            self._fail(token, str(error))
        weight, end, written = self.group_weight, token.end(), token["weight"]
        if written is not None:
            if self.group:
                self._fail(token, "a hand inside a weighted group cannot have a weight of its own")
            if token["mark"] == "@":
                written = self._per_cent(token, written)
            elif re.fullmatch(rf"0,{_DIGIT_HAND}|[01],\d+\s*%", written):
                self._fail(token, _ambiguous_comma(written))
            whole, comma, rest = written.partition(",")
            if comma and re.fullmatch(rf"1,{_DIGIT_HAND}", written):
                written, end = whole, end - len(rest)  # no weight is 1.22, so that is the next hand
            weight = self._weight(token, written, ":{}")
        earlier = self.weights[term.combos]
        if changed := np.count_nonzero(~np.isnan(earlier) & (earlier != weight)):
            combos = plural(int(changed), "combo")
            shown = " ".join(self.text[token.start() : end].split()).rstrip(",")
            self.notes[f"{shown} changes the weight of {combos} listed earlier: the last term wins"] = None
        if term.note:
            self.notes[term.note] = None
        self.weights[term.combos] = weight
        self.terms[token["hands"]] = term.combos
        return end

    def _per_cent(self, token: re.Match[str], written: str) -> str:
        if not re.fullmatch(_WEIGHT, written):
            self._fail(token, "expected a weight from 0 to 100 after the @, such as @40")
        if re.fullmatch(rf"\d+,{_DIGIT_HAND}\s*%?", written):
            self._fail(token, _ambiguous_comma(written))
        if re.fullmatch(r"0?[.,]\d+", written):
            self.notes[f"@{written} is read as {written}%; for a share of 1 write :{written}"] = None
        return written.rstrip("%") + "%"

    def _open(self, token: re.Match[str]) -> None:
        if self.group:
            self._fail(token, "weighted groups cannot be nested")
        if token["percent"]:
            self.group_weight = self._weight(token, token["percent"] + "%")
        else:
            self._refuse_hand_or_decimal(token, token["factor"])
            self.group_weight = self._weight(token, token["factor"], "{}(...)")
        self.group = token

    def _close(self, token: re.Match[str]) -> None:
        if self.group is None:
            self._fail(token, "no group is open here")
        percent = token["closing_percent"]
        if bool(percent) != bool(self.group["percent"]) or (
            percent and self._weight(token, percent + "%") != self.group_weight
        ):
            self._fail(token, f"expected {self._closer(self.group)} to close the group")
        self.group, self.group_weight = None, 1.0

    def _weight(self, token: re.Match[str], written: str, spelling: str = "{}") -> float:
        if not re.fullmatch(_WEIGHT, written):
            self._fail(token, "expected a weight from 0 to 1 after the colon, such as :0.5")
        number = Decimal(written.rstrip("%").strip().replace(",", "."))
        if written.endswith("%"):
            if number > 100:
                self._fail(token, "a weight is at most 100%")
            return float(number / 100)
        if number > 1:
            hint = f"; for {number}% write {spelling.format(number / 100)}" if number <= 100 else ""
            self._fail(token, f"a weight runs from 0 to 1{hint}")
        return float(number)

    def _refuse_hand_or_decimal(self, token: re.Match[str], written: str) -> None:
        if _COMMA_AFTER_HAND.match(written):
            self._fail(token, _ambiguous_comma(written))

    @staticmethod
    def _closer(group: re.Match[str]) -> str:
        return f"[/{group['percent']}]" if group["percent"] else ")"

    def _fail(self, token: re.Match[str], reason: str) -> NoReturn:
        raise NotationError(
            self.text, token.start(), self.text[token.start() : token.end()], reason
        ) from None


def _ambiguous_comma(written: str) -> str:
    return (
        "the comma could be a decimal comma or could separate two terms: "
        f"write {written.replace(',', '.', 1)}, or put a space after it"
    )
