"""The pay tables and rule options, and the TOML file that changes them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple, TypeVar

from railbird.cards.card import RANK_NAMES, RANKS, plural_rank
from railbird.errors import InputError, read_as
from railbird.pasted import plain_markup
from railbird.showdown.strength import CATEGORY_SHIFT, MAJOR_SHIFT, Category
from railbird.text import MarkupError, load_toml, read_text

FORMAT_VERSION = 1
MAX_CHARACTERS = 20_000
MAX_ODDS = 100_000
LOSES = -1
"""The odds of a side bet's line that does not pay."""


class AntePays(NamedTuple):
    """Odds to one, by the player's best five of all seven cards."""

    royal_flush: int = 100
    straight_flush: int = 20
    four_of_a_kind: int = 10
    full_house: int = 3
    flush: int = 2
    straight: int = 1
    three_of_a_kind: int = 1
    two_pair: int = 1
    pair: int = 1
    high_card: int = 1


class AAPays(NamedTuple):
    """Odds to one, by the player's two cards and the flop."""

    royal_flush: int = 100
    straight_flush: int = 50
    four_of_a_kind: int = 40
    full_house: int = 30
    flush: int = 20
    straight: int = 7
    three_of_a_kind: int = 7
    two_pair: int = 7
    pair_of_aces: int = 7


class RazzPays(NamedTuple):
    """Odds to one, by the highest of five different ranks among the same cards. The ace is low."""

    suited_wheel: int = 200
    wheel: int = 50
    six_high: int = 25
    seven_high: int = 10
    eight_high: int = 8
    nine_high: int = 6
    ten_high: int = 4
    jack_high: int = 2


Pays = TypeVar("Pays", AntePays, AAPays, RazzPays)
_TABLES = ("ante", "aa", "razz")
_OPTIONS = ("dealer_qualifies", "fold_forfeits_aa", "fold_forfeits_razz")
_KEYS = {"ante": AntePays._fields, "aa": AAPays._fields, "razz": RazzPays._fields, "options": _OPTIONS}


@dataclass(frozen=True)
class Rules:
    """A version of the game. `dealer_qualifies` is the least hand that does: `44`, `AK`, `3322` or `any`."""

    ante: AntePays = field(default_factory=AntePays)
    aa: AAPays = field(default_factory=AAPays)
    razz: RazzPays = field(default_factory=RazzPays)
    dealer_qualifies: str = "44"
    fold_forfeits_aa: bool = True
    fold_forfeits_razz: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "ante", _pay_table("ante", AntePays, self.ante, 0))
        object.__setattr__(self, "aa", _pay_table("aa", AAPays, self.aa, LOSES))
        object.__setattr__(self, "razz", _pay_table("razz", RazzPays, self.razz, LOSES))
        least = read_as("[options] dealer_qualifies", _least_hand, self.dealer_qualifies)
        object.__setattr__(self, "dealer_qualifies", least)
        for name in ("fold_forfeits_aa", "fold_forfeits_razz"):
            if type(value := getattr(self, name)) is not bool:
                raise InputError(f"[options] {name}: expected true or false, unquoted, not {_shown(value)}")

    @cached_property
    def qualifying_strength(self) -> int:
        """The dealer qualifies with a hand of at least this strength."""
        made, kickers = self._qualifying_ranks()
        category = Category(len(made))
        if made and self.dealer_qualifies.count(RANKS[made[0]]) == 3:
            category = Category.THREE_OF_A_KIND
        major, minor = (sum(1 << rank for rank in ranks) for ranks in (made, kickers))
        return category << CATEGORY_SHIFT | major << MAJOR_SHIFT | minor

    @property
    def qualifying_hand(self) -> str:
        """In words: `a pair of fours or better`."""
        made, kickers = self._qualifying_ranks()
        sets, side = " and ".join(map(plural_rank, made)), "-".join(RANK_NAMES[rank] for rank in kickers)
        if not made:
            return f"{side} high or better" if kickers else "any hand"
        kind = ("a pair of", "two pair,", "three")[Category.of(self.qualifying_strength) - 1]
        return f"{kind} {sets}{f' with {side}' if kickers else ''} or better"

    def _qualifying_ranks(self) -> tuple[list[int], list[int]]:
        text = self.dealer_qualifies.removeprefix("any")
        ranks = [RANKS.index(name) for name in dict.fromkeys(text)]
        made = [rank for rank in ranks if text.count(RANKS[rank]) > 1]
        return made, ranks[len(made) :]

    def to_dict(self) -> dict[str, Any]:
        """Every rule, in the shape of a rules file."""
        tables = {name: getattr(self, name)._asdict() for name in _TABLES}
        return {"format": FORMAT_VERSION, **tables, "options": {key: getattr(self, key) for key in _OPTIONS}}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Rules":
        """The default rules, but for what `data` gives."""
        sections = _by_plain_key(data, "the rules")
        version = sections.pop("format", FORMAT_VERSION)
        if type(version) is not int:
            raise InputError(f"format: expected {FORMAT_VERSION}, unquoted, not {_shown(version)}")
        if not 1 <= version <= FORMAT_VERSION:
            raise InputError(f"this Railbird reads rules of format {FORMAT_VERSION}, not {_shown(version)}")
        for name, section in sections.items():
            if name not in _KEYS:
                homes = " or ".join(f"[{home}]" for home, keys in _KEYS.items() if name in keys)
                hint = f"it goes under the line {homes}" if homes else _suggestion(name, _KEYS)
                raise InputError(f"unknown section {_shown(name)}: {hint}")
            sections[name] = _known_keys(name, section)
        return cls(**sections.pop("options", {}), **sections)


def read_rules(path: str | PathLike[str]) -> Rules:
    """The rules that a TOML file gives; whatever it leaves out keeps its default."""
    name, text = str(path), read_text(path, MAX_CHARACTERS, "a rules file")
    if not text.strip():
        raise InputError(f"{name!r} is empty: expected rules such as [ante] and then flush = 3")
    try:
        data = load_toml(plain_markup(text))
    except MarkupError as error:
        raise InputError(f"{name!r}: {error}; expected TOML such as [ante] and then flush = 3") from None
    return read_as(repr(name), Rules.from_dict, data)


def _by_plain_key(data: object, place: str) -> dict[str, Any]:
    if not isinstance(data, Mapping):
        raise InputError(f"{place} must be a table of names and values, not {_shown(data)}")
    plain: dict[str, Any] = {}
    for key, value in data.items():
        name = re.sub(r"[ -]", "_", str(key).lower())
        if name in plain:
            raise InputError(f"{_shown(name)} is given twice in {place}")
        plain[name] = value
    return plain


def _known_keys(section: str, data: object) -> dict[str, Any]:
    values = _by_plain_key(data, f"[{section}]")
    for key in values:
        if key not in _KEYS[section]:
            raise InputError(f"[{section}] has no key {_shown(key)}: {_suggestion(key, _KEYS[section])}")
    return values


def _pay_table(section: str, kind: type[Pays], given: object, least: int) -> Pays:
    table = given if isinstance(given, kind) else kind(**_known_keys(section, given))
    for line, odds in table._asdict().items():
        if type(odds) is not int or not least <= odds <= MAX_ODDS:
            loses = f", or {LOSES} for a line that loses" if least == LOSES else ""
            raise InputError(
                f"[{section}] {line}: expected whole odds from 0 to {MAX_ODDS:,} (3 for 3:1){loses}, "
                f"not {_shown(odds)}"
            )
    return table


def _least_hand(given: object) -> str:
    """The ranks in order: those that make the hand first, and highest first."""
    text = re.sub(r"[\s-]", "", str(given)).upper().replace("10", "T") if type(given) in (str, int) else ""
    if text == "ANY":
        return "any"
    if not re.fullmatch(f"[{RANKS}]{{1,4}}", text) or text.count(text[0]) == 4:
        raise InputError(
            f'expected up to four ranks, below four of a kind, such as "44", "AK" or "3322", or "any"; '
            f"not {_shown(given)}"
        )
    return "".join(sorted(text, key=lambda rank: (text.count(rank), RANKS.index(rank)), reverse=True))


def _suggestion(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word[:60], list(known), 1)
    return f"did you mean {close[0]}?" if close else f"expected {', '.join(known)}"


def _shown(value: object) -> str:
    # Python refuses to print an integer of thousands of digits.
    text = "such a number" if isinstance(value, int) and value.bit_length() > 128 else repr(value)
    return text if len(text) <= 40 else text[:40] + "..."


STANDARD = Rules()
