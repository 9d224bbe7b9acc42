"""ACPC game definitions. The protocol never sends one, so both ends must be given the same."""

import re
from functools import lru_cache
from typing import NamedTuple

from railbird.errors import InputError, read_as
from railbird.export.files import PathLike
from railbird.table.game import Game
from railbird.table.record import Structure
from railbird.text import read_text

GAME_LINE = re.compile(
    r"# game (?P<structure>limit|nolimit) players=(?P<players>\d{1,2}) blinds=(?P<small>\d{1,15})/(?P<big>\d{1,15})"
    r" stack=(?P<stack>\d{1,15})(?!\d)(?: bet=(?P<bet>\d{1,15}))?"
)
_MAX_CHARACTERS = 65_536
_HOLDEM = {
    "numRounds": [4],
    "numSuits": [4],
    "numRanks": [13],
    "numHoleCards": [2],
    "numBoardCards": [0, 3, 1, 1],
}
_KEYS = {
    key.lower(): key
    for key in (*_HOLDEM, "numPlayers", "blind", "stack", "firstPlayer", "raiseSize", "maxRaises")
}


class Definition(NamedTuple):
    game: Game
    players: int
    stack: int
    """Everybody's, at the start of every hand."""

    @property
    def is_limit(self) -> bool:
        return self.game.structure is Structure.FIXED_LIMIT

    def log_line(self) -> str:
        """A comment that records the game in a log, where the reference dealer only names its file."""
        game = self.game
        line = f"# game {'limit' if self.is_limit else 'nolimit'} players={self.players}"
        line += f" blinds={game.small_blind}/{game.big_blind} stack={self.stack}"
        return line + (f" bet={game.small_bet}" if self.is_limit else "")


@lru_cache(maxsize=64)
def logged_game(line: str) -> Definition | None:
    """From a `log_line`. The hands themselves show how many raises were allowed."""
    if (found := GAME_LINE.match(line)) is None:
        return None
    structure = Structure.FIXED_LIMIT if found["structure"] == "limit" else Structure.NO_LIMIT
    game = Game(
        int(found["small"]), int(found["big"]), structure, small_bet=int(found["bet"] or 0), max_bets=None
    )
    return Definition(game, int(found["players"]), int(found["stack"]))


def standard_game(players: int = 2) -> Definition:
    """The competition's no-limit game."""
    if not 2 <= players <= 10:
        raise InputError(f"a table seats 2 to 10 players, not {players}")
    return Definition(Game(50, 100), players, 20_000)


def read_game(path: PathLike) -> Definition:
    """A .game file. One that our table would play differently from the reference dealer is refused."""
    text = read_text(path, _MAX_CHARACTERS, "a game definition")
    return read_as(repr(str(path)), lambda text: _Settings(text).definition(), text)


class _Settings:
    def __init__(self, text: str) -> None:
        self.limit = True  # as in the reference dealer
        self.values: dict[str, list[int]] = {}
        self.lines: dict[str, int] = {}
        for number, written in enumerate(text.lower().splitlines(), 1):
            line = written.partition("#")[0].strip()
            if line == "end gamedef":
                break
            if line in ("limit", "nolimit"):
                self.limit = line == "limit"
            elif line and line != "gamedef":
                found = re.fullmatch(r"([a-z]+)[\s=]+([0-9]{1,10}(?:\s+[0-9]{1,10})*)", line)
                if not found or found[1] not in _KEYS:
                    raise InputError(f"line {number}: {line[:40]!r} is no setting, such as 'blind = 100 50'")
                key = _KEYS[found[1]]
                self.values[key], self.lines[key] = [int(word) for word in found[2].split()], number

    def get(self, key: str) -> list[int]:
        if key not in self.values:
            raise InputError(f"it has no {key} line")
        return self.values[key]

    def require(self, key: str, wanted: list[int], why: str) -> None:
        if self.get(key) != wanted:
            raise InputError(f"line {self.lines[key]}: {key} must be {' '.join(map(str, wanted))}: {why}")

    def definition(self) -> Definition:
        for key, wanted in _HOLDEM.items():
            self.require(key, wanted, "only Hold'em is played")
        players = self.get("numPlayers")[0]
        self.require("numPlayers", [min(max(players, 2), 10)], "a table seats 2 to 10")
        self.values["blind"] = self.get("blind") + [0] * (players - len(self.get("blind")))
        small, big = sorted(self.get("blind"))[-2:]
        blinds = [big, small] if players == 2 else [small, big] + [0] * (players - 2)
        self.require("blind", blinds, "the blinds are in their usual seats")
        self.require("firstPlayer", [2 if players == 2 else 3, 1, 1, 1], "play goes in the usual order")
        if self.limit:
            bet, cap = self.get("raiseSize")[0], max(self.get("maxRaises")[-1], 1)
            self.require("raiseSize", [bet or big] * 2 + [2 * (bet or big)] * 2, "bets double on the turn")
            self.require("maxRaises", [cap - 1, cap, cap, cap], "every round has the same cap")
            game = Game(small, big, Structure.FIXED_LIMIT, small_bet=bet, max_bets=cap)
            if "stack" not in self.values:  # no limit to it: enough that nobody is ever all-in
                return Definition(game, players, max(200 * big, big + 6 * cap * bet))
        elif "maxRaises" in self.values:
            raise InputError(f"line {self.lines['maxRaises']}: a no-limit game cannot have maxRaises")
        else:
            game = Game(small, big)
        stack = max(*self.get("stack"), big + 1)
        self.require("stack", [stack] * players, "stacks are equal, and above the big blind")
        return Definition(game, players, stack)
