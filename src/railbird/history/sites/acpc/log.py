"""Cutting an ACPC log into hands, each with the game that it was played under.

The reference dealer names its game's file and does not repeat it, so the game is often inferred from the
hands, once for each match:

- A player who folds at their first turn, before anybody has put chips in by choice, loses their blind;
  and if there is a showdown after nothing but calls, each loser loses the big blind.
- A no-limit hand whose board runs out with no more betting shows the stack.
"""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, islice

from railbird.history.files.lines import lines_of
from railbird.history.parsing.reader import Piece
from railbird.history.sites.acpc.definition import GAME_LINE, Definition
from railbird.table.game import Game
from railbird.table.record import Structure

TITLE = "# name/game/hands/seed "
INFERRED = " inferred"
_RESULT = r"-?\d{1,15}(?:\.\d{1,9})?"
_EACH = r"\d{1,15}(?:\|\d{1,15})++"
# DeepStack's logs add a comment with the time, and for its freezeouts the stacks and blinds.
STATE = re.compile(
    rf"STATE:(?P<id>\d+):(?:(?P<stacks>{_EACH}):(?P<blinds>{_EACH}):)?(?P<actions>(?:[fc/]|r\d{{0,15}})*+):"
    rf"(?P<cards>[^:]*):(?P<results>{_RESULT}(?:\|{_RESULT})++):(?P<names>.+)"
)
_OPENINGS = (TITLE, "# railbird", "SCORE:")
_PART_OF_A_HAND = re.compile(r"STATE|:.*\||\|.*:")
_SIZED_RAISE = re.compile(r"r(\d+)")
_HANDS_TO_INFER_FROM = 20_000
_USUAL_DEPTH, _PLURIBUS_DEPTH = 200, 100


def split(blocks: Iterator[str], game: Definition | None = None) -> Iterator[Piece]:
    """A piece is a hand's line, its match's title and a `GAME_LINE`. A log's own game overrules `game`."""
    lines = ((number, line.strip()) for number, line in lines_of(blocks))
    title, recorded, told = "", "", game.log_line() if game else ""
    following: list[tuple[int, str]] = []
    while first := following.pop() if following else next(lines, None):
        line = first[1]
        if line.startswith(_OPENINGS):
            title, recorded = line[:500] if line.startswith(TITLE) else "", ""
        elif GAME_LINE.match(line):
            recorded = line[:500]
        elif not line.startswith("#") and _PART_OF_A_HAND.search(line):
            hands = _hands_of_match(chain([first], lines), following)
            sample = [] if recorded or told else list(islice(hands, _HANDS_TO_INFER_FROM))
            about = recorded or told or inferred([text for _, text in sample], title).log_line() + INFERRED
            for number, text in chain(sample, hands):
                yield Piece(f"{text}\n{title}\n{about}", number)


def _hands_of_match(
    lines: Iterator[tuple[int, str]], following: list[tuple[int, str]]
) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        if line.startswith("STATE"):
            yield number, line
        elif line.startswith(_OPENINGS) or GAME_LINE.match(line):
            following.append((number, line))
            return
        elif not line.startswith("#") and _PART_OF_A_HAND.search(line):
            yield number, line


def inferred(lines: list[str], title: str) -> Definition:
    """The game of some hands. What they do not show is as in the competition's games."""
    states = [state for line in lines if (state := STATE.match(line))]
    actions = " ".join(state["actions"] for state in states)
    raises = [*map(int, _SIZED_RAISE.findall(actions))]
    about = title.removeprefix(TITLE).strip().partition(" ")[2] or title
    players = max(2, min(states[0]["results"].count("|") + 1, 10)) if states else 2
    small, big = _blinds(states)
    if raises or "r" in actions:
        is_limit = not raises
    else:
        is_limit = "nolimit" not in about and ("limit" in about or (big or 2 * small) == 10)
    big = big or 2 * small or (10 if is_limit else 100)
    game = Game(min(small or big // 2, big), big, Structure.FIXED_LIMIT if is_limit else Structure.NO_LIMIT)
    if is_limit:
        return Definition(_with_bet(game, states), players, max(20_000, _USUAL_DEPTH * big))
    all_ins = Counter(
        max(map(int, _SIZED_RAISE.findall(state["actions"])), default=0)
        for state in states
        if state["actions"].endswith("/")
    )
    most = max(raises, default=0)
    depth = _PLURIBUS_DEPTH if players == 6 and most <= _PLURIBUS_DEPTH * big else _USUAL_DEPTH
    return Definition(game, players, _commonest(all_ins) or max(depth * big, most))


def _commonest(counts: Counter[int]) -> int:
    """So that one damaged line does not spoil the rest. 0 if there is nothing to go by."""
    return next((value for value, _ in counts.most_common() if value > 0), 0)


def _loss(state: re.Match[str], player: int) -> int:
    return -int(Decimal(state["results"].split("|")[player]))


def _blinds(states: list[re.Match[str]]) -> tuple[int, int]:
    seen = Counter[int](), Counter[int]()
    for state in states:
        count = state["results"].count("|") + 1
        turns = re.findall(r"[fcr]", state["actions"].partition("/")[0])
        # The blinds are the last two to have a first turn.
        for blind, player in enumerate((1, 0) if count == 2 else (0, 1)):
            if turns[count - 2 + blind : count - 1 + blind] == ["f"]:
                seen[blind][_loss(state, player)] += 1
        if "/" in state["actions"] and not {"r", "f"} & set(state["actions"]):
            seen[1][max(_loss(state, player) for player in range(count))] += 1
        elif count == 2 and state["actions"].startswith("cr") and turns == ["c", "r", "f"]:
            seen[1][_loss(state, 1)] += 1
        if min(seen[0].total(), seen[1].total()) >= 5:
            break
    return _commonest(seen[0]), _commonest(seen[1])


def _with_bet(game: Game, states: list[re.Match[str]]) -> Game:
    """Whoever loses most at a showdown has paid the big blind and every bet."""
    bets = Counter[int]()
    for state in states:
        rounds = state["actions"].split("/")
        size = sum(each.count("r") * (1 + (street > 1)) for street, each in enumerate(rounds))
        count = state["results"].count("|") + 1
        if size and state["actions"].count("f") == 0:
            bets[(max(_loss(state, player) for player in range(count)) - game.big_blind) // size] += 1
    return Game(game.small_blind, game.big_blind, game.structure, small_bet=_commonest(bets))
