"""From a scenario's text to a `Scenario`."""

import os
import re
from decimal import Decimal
from typing import NamedTuple

from railbird.cards.card import DECK, Card, parse_cards
from railbird.errors import InputError, NotationError
from railbird.history.files.stretches import unwrapped
from railbird.strategy.spots.scenarios.script import Choice, Entry, Remark, Round, Scenario, ScenarioError
from railbird.strategy.spots.scenarios.syntax import (
    MAX_CHARACTERS,
    Text,
    did_you_mean,
    items,
    quoted,
    read_sections,
)
from railbird.table.game import Game, Post
from railbird.table.moves import POSTS, STREETS, Kind
from railbird.table.record import Structure
from railbird.text import read_text

STRUCTURES = {"NL": Structure.NO_LIMIT, "PL": Structure.POT_LIMIT, "FL": Structure.FIXED_LIMIT}
_KEYS = {
    "table": (
        "sblind", "bblind", "bbet", "ante", "gtype", "network", "tournament", "balances",
        "sbet", "seats", "posts",
    ),
    "preflop": ("hand", "actions"),
    "flop": ("cards", "actions"),
    "turn": ("card", "actions"),
    "river": ("card", "actions"),
}  # fmt: skip
_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_NAMED = re.compile(
    r"""(?:"([^"\n]+)"|['\u2018]([^'\u2019"\n]+)['\u2019](?!\S)|([^\s"]+)(?!\S))\s*(.*)""", re.DOTALL
)
_TURN = re.compile(r"can\s+([FKCRA]+)(?:\s+do\b\s*(.+))?", re.IGNORECASE | re.DOTALL)
_CHOICE = re.compile(r"([SBFKCAR])\s*([-+.0-9]\S*)?", re.IGNORECASE)
_BETWEEN_CHOICES = re.compile(r"\s*,\s*|\s+(?=[a-zA-Z])")
_AMOUNT = re.compile(r"(?=\.?[0-9])[0-9]{0,12}(?:\.[0-9]{0,8})?")
_FINEST = 10**8
_MISSPELT = 0.8
"""How like a key that the section lacks an unknown one is, if it is taken for a slip. `note` is 0.75 like `ante`."""
_ENTRY_HELP = "an entry is a name and S, B, F, K, C, A, R or `R n`, or `name can FCRA do X`"


class _Written(NamedTuple):
    """An entry before the seats and the smallest chip are known. Sizes are in the finest unit."""

    line: int
    name: str
    choices: tuple[Choice, ...]
    buttons: str


def read_scenario(
    path: str | os.PathLike[str], *, raise_to: bool = False, encoding: str | None = None
) -> Scenario:
    try:
        text = read_text(path, MAX_CHARACTERS, "a scenario", encoding)
    except InputError as error:
        raise ScenarioError(os.fspath(path), 1, str(error)) from None
    return parse_scenario(text, os.fspath(path), raise_to=raise_to)


def parse_scenario(text: str, file: str = "scenario", *, raise_to: bool = False) -> Scenario:
    """With `raise_to`, `R n` raises to n; otherwise it adds n to what the player has in."""
    return _Reader(unwrapped(text), file).scenario(raise_to)


class _Reader:
    def __init__(self, text: str, file: str) -> None:
        self.file, self.scale = file, 1
        self.sections, self.description, self.notes = read_sections(text, file)
        self.table = self.sections["table"].values if "table" in self.sections else {}
        self.faults: list[Remark] = []

    def error(self, line: int, reason: str) -> ScenarioError:
        return ScenarioError(self.file, line, reason)

    def scenario(self, raise_to: bool) -> Scenario:
        self.check_layout()
        streets = [self.sections[str(street)] for street in STREETS if str(street) in self.sections]
        written = [[self.entry(i) for i in items(each.values.get("actions"), self.file)] for each in streets]
        self.check_hero([entry for entries in written for entry in entries])
        balances, stated_posts = self.balances(), self.stated_posts()
        game = self.game()  # last, since every amount has a say in the smallest chip
        names, unit = self.seats(written, balances), _FINEST // self.scale
        posts = [
            Post(self.seat(names, name, line), kind, size // unit) for line, name, kind, size in stated_posts
        ]
        hole, *boards = self.cards(len(streets))
        rounds = []
        for section, board, entries in zip(streets, [(), *boards], written, strict=True):
            kept = []
            for line, name, choices, buttons in entries:
                if buttons or choices[0].letter not in "SB":
                    sized = tuple(Choice(letter, size and size // unit) for letter, size in choices)
                    kept.append(Entry(line, self.seat(names, name, line), sized, buttons))
                elif board:
                    raise self.error(line, f"{quoted(name)} posts a blind after the flop; a bet is written R")
            rounds.append(Round(section.line, board, tuple(kept)))
        network = self.table.get("network")
        if network and network.text.lower() == "pokerstars" and not raise_to:
            reason = "in a hand converted from PokerStars, `R n` is a total: try --raise-to"
            self.notes.append(Remark(network.line, reason))
        return Scenario(
            self.file,
            self.description,
            game,
            names,
            tuple(balances.get(name, 1000 * _FINEST) // unit for name in names),
            tuple(posts or self.usual_posts(written[0], names, game)),
            hole,
            tuple(rounds),
            "gtype" in self.table and game.structure is Structure.NO_LIMIT,
            raise_to,
            tuple(self.notes),
            tuple(self.faults),
        )

    def check_layout(self) -> None:
        if "preflop" not in self.sections:
            raise self.error(1, "there is no [preflop] section")
        for street in STREETS[1:]:
            if str(street) in self.sections and str(STREETS[street - 1]) not in self.sections:
                raise self.error(
                    self.sections[str(street)].line, f"[{street}] needs a [{STREETS[street - 1]}]"
                )
        for name, (line, values) in self.sections.items():
            for key, value in values.items():
                if key not in _KEYS[name]:
                    reason = f"[{name}] has no key {quoted(key)}"
                    if hint := did_you_mean(key, [k for k in _KEYS[name] if k not in values], _MISSPELT):
                        raise self.error(value.line, reason + hint)
                    reason += f", so it is ignored; its keys are {', '.join(_KEYS[name])}"
                    self.notes.append(Remark(value.line, reason))
            for key in _KEYS[name][: {"table": 0, "preflop": 2}.get(name, 1)]:
                if key not in values:
                    raise self.error(line, f"[{name}] needs `{key.title()} = ...`")

    def amount(self, text: str, line: int, *, zero: bool = False) -> int:
        if not _AMOUNT.fullmatch(text):
            reason = "write digits and a point, such as 12 or 0.05, with at most 12 before it and 8 after"
            raise self.error(line, f"{quoted(text)} is no amount: {reason}")
        if not zero and not Decimal(text):
            raise self.error(line, "this amount must be above 0")
        self.scale = max(self.scale, 10 ** len(text.partition(".")[2]))
        return int(Decimal(text) * _FINEST)

    def setting(self, key: str, default: int) -> int:
        if key not in self.table:
            return default * _FINEST
        line, text = self.table[key]
        if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
            readings = f"{text.replace(',', '')} or {text.replace(',', '.')}"
            raise self.error(line, f"{key} = {text} could be either; write {readings}")
        return self.amount(
            text.replace(",", ".") if text.count(",") == 1 else text, line, zero=key != "bblind"
        )

    def game(self) -> Game:
        line, text = self.table.get("gtype", Text(1, "NL"))
        structure = STRUCTURES.get("FL" if text.upper() == "L" else text.upper())
        if structure is None:
            raise self.error(line, f"gtype is NL, PL or FL, not {quoted(text)}")
        line, text = self.table.get("tournament", Text(1, "false"))
        if text.lower() not in _TRUTHS:
            raise self.error(line, f"tournament is true or false, not {quoted(text)}")
        small, big, ante = self.setting("sblind", 5), self.setting("bblind", 10), self.setting("ante", 0)
        small_bet, big_bet = self.setting("sbet", 0) or big, self.setting("bbet", 0)
        if small > big:
            reason = "sblind is above bblind; without a value they are 5 and 10"
            raise self.error(self.table.get("sblind", self.table.get("bblind", Text(1, ""))).line, reason)
        if structure is Structure.FIXED_LIMIT and big_bet not in (0, 2 * small_bet):
            self.notes.append(
                Remark(self.table["bbet"].line, "bbet is ignored: the big bet is two small bets")
            )
        unit = _FINEST // self.scale
        return Game(
            small // unit,
            big // unit,
            structure,
            ante // unit,
            small_bet=small_bet // unit,
            max_bets=None,  # a file states no cap, but can withhold the hero's R
            tournament=_TRUTHS[text.lower()],
            scale=self.scale,
        )

    def named(self, item: Text) -> tuple[str, str]:
        match = _NAMED.fullmatch(item.text)
        if match is None:
            raise self.error(item.line, f"{quoted(item.text)} does not start with a name; check its quotes")
        return match[1] or match[2] or match[3], match[4]

    def balances(self) -> dict[str, int]:
        found: dict[str, int] = {}
        for item in items(self.table.get("balances"), self.file):
            name, rest = self.named(item)
            if len(rest.split()) != 1:
                reason = (
                    "a balance is `name amount`, with no comma in the amount and quotes for a name's spaces"
                )
                raise self.error(item.line, f"cannot read {quoted(item.text)}: {reason}")
            if name in found:
                raise self.error(item.line, f"{quoted(name)} has two balances")
            found[name] = self.amount(rest, item.line)
        return found

    def stated_posts(self) -> list[tuple[int, str, Kind, int]]:
        found = []
        for item in items(self.table.get("posts"), self.file):
            name, rest = self.named(item)
            words = rest.lower().split()
            if len(words) != 2 or words[0] not in POSTS:
                reason = f"a post is `name kind amount`, and the kinds are {', '.join(sorted(POSTS))}"
                raise self.error(item.line, f"cannot read {quoted(item.text)}: {reason}")
            found.append((item.line, name, Kind(words[0]), self.amount(words[1], item.line)))
        return found

    def entry(self, item: Text) -> _Written:
        name, rest = self.named(item)
        turn = _TURN.fullmatch(rest)
        if turn is None:
            return _Written(item.line, name, (self.choice(rest, item, "R"),), "")
        buttons, expected = turn[1].upper(), turn[2] or ""
        listed = expected[1:-1].strip() if expected[:1] + expected[-1:] == "()" else expected
        choices = [self.choice(part, item, "RS") for part in _BETWEEN_CHOICES.split(listed) if expected]
        if any(choice.letter == "S" for choice in choices):
            self.notes.append(Remark(item.line, "`do S`, an old letter for a typed bet, is read as `do R`"))
            choices = [Choice(letter.replace("S", "R"), size) for letter, size in choices]
        for letter, _ in choices:
            if letter not in buttons:
                raise self.error(item.line, f"{letter} is expected, but is not on offer in `can {buttons}`")
        sizes = [choice.size for choice in choices if choice.letter == "R"]
        if any(sizes) and "gtype" not in self.table:
            self.notes.append(Remark(item.line, "any size passes, unless [table] says `gtype = NL`"))
        elif any(sizes) and len(sizes) > 1:
            self.notes.append(Remark(item.line, "of several raises in one list, only the last size counts"))
        return _Written(item.line, name, tuple(choices), buttons)

    def choice(self, text: str, item: Text, sized: str) -> Choice:
        match = _CHOICE.fullmatch(text)
        if match is None or (match[2] and match[1].upper() not in sized):
            raise self.error(item.line, f"cannot read {quoted(item.text)}: {_ENTRY_HELP}")
        return Choice(match[1].upper(), self.amount(match[2], item.line) if match[2] else None)

    def check_hero(self, entries: list[_Written]) -> None:
        turns = [entry for entry in entries if entry.buttons]
        if not turns:
            reason = "nobody is the hero: mark their turn as in `Bot can FCRA do C`"
            raise self.error(self.sections["preflop"].line, reason)
        for turn in turns:
            if turn.name != turns[0].name:
                both = f"{quoted(turns[0].name)} and {quoted(turn.name)}"
                raise self.error(turn.line, f"only the hero has `can`, but here {both} do")
            if not turn.choices and turn is not entries[-1]:
                raise self.error(turn.line, "only the file's last entry may have `can` without `do`")

    def seats(self, written: list[list[_Written]], balances: dict[str, int]) -> tuple[str, ...]:
        preflop, stated = written[0], self.table.get("seats")
        line = (stated or self.sections["preflop"].values["actions"]).line
        if stated:
            names = list(dict.fromkeys(self.named(item)[0] for item in items(stated, self.file)))
        else:
            names = list(dict.fromkeys(entry.name for entry in preflop))
            first = preflop[0] if preflop else None
            if first is None or first.buttons or first.choices[0].letter not in "SB":
                raise self.error(line, "the actions must start with the blinds, as in `Ana S, Ben B`")
            if len(written) == 1 and preflop[-1].buttons and preflop[-1].name == names[-1]:
                names += [name for name in balances if name not in names]  # they have yet to act
            if len(names) == 2 and first.choices[0].letter == "S":
                names.reverse()
        if not 2 <= len(names) <= 10:
            raise self.error(line, f"a table seats 2 to 10 players, not {len(names)}")
        for name in balances:
            self.seat(tuple(names), name, self.table["balances"].line)
        return tuple(names)

    def seat(self, names: tuple[str, ...], name: str, line: int) -> int:
        if name not in names:
            where = "is not in `seats`" if "seats" in self.table else "has no entry before the flop"
            raise self.error(line, f"{quoted(name)} {where}{did_you_mean(name, names)}")
        return names.index(name)

    def usual_posts(self, preflop: list[_Written], names: tuple[str, ...], game: Game) -> list[Post]:
        blinds: list[Post] = []
        for line, name, choices, buttons in preflop:
            if buttons or choices[0].letter not in "SB":
                continue
            player, small = self.seat(names, name, line), choices[0].letter == "S"
            kind, size = (Kind.SMALL_BLIND, game.small_blind) if small else (Kind.BIG_BLIND, game.big_blind)
            if any(post.player == player for post in blinds):
                raise self.error(line, f"{quoted(name)} posts a blind twice")
            blinds.append(
                Post(player, Kind.POST if any(post.kind is kind for post in blinds) else kind, size)
            )
        if not any(post.kind is Kind.BIG_BLIND for post in blinds):
            raise self.error(self.sections["preflop"].line, "nobody posts the big blind, as in `Ben B`")
        antes = [Post(player, Kind.ANTE, game.ante) for player in range(len(names))]
        return [post for post in antes + blinds if post.amount]

    def cards(self, streets: int) -> list[tuple[Card, ...]]:
        """The hole cards, then the board on each later street."""
        dealt: list[tuple[int, Card]] = []
        for street, count in zip(STREETS[:streets], (2, 3, 1, 1), strict=False):
            key = _KEYS[str(street)][0]
            line, text = self.sections[str(street)].values[key]
            try:
                cards = parse_cards(text)
            except NotationError as error:
                raise self.error(line, f"cannot read {quoted(error.token)}: {error.reason}") from None
            except InputError as error:
                raise self.error(line, str(error)) from None
            if len(cards) != count:
                raise self.error(line, f"{key.title()} in [{street}] takes {count}, not {len(cards)} cards")
            dealt += [(line, card) for card in cards]
        found = [card for _, card in dealt]
        for index, (line, card) in enumerate(dealt):
            if card in found[:index]:
                spare = [other for other in DECK if other.rank == card.rank and other not in found]
                if not spare:
                    raise self.error(line, f"{card} is dealt twice, and no card of its rank is left")
                # The rarest suit is the least likely to invent a flush.
                found[index] = min(spare, key=lambda other: sum(each.suit == other.suit for each in found))
                self.faults.append(Remark(line, f"{card} is dealt twice; {found[index]} stands in for it"))
        return [tuple(found[:2]), *(tuple(found[2:end]) for end in range(5, len(found) + 1))]
