"""A spot from a player's description of it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from railbird.cards.card import cards_text, parse_cards
from railbird.errors import InputError, read_as
from railbird.odds.charts.seats import positions
from railbird.strategy.protocol import check_or_fold
from railbird.strategy.typed import VERBS, action_text, money, read_action, read_game, refusal, units
from railbird.table.engine import Table
from railbird.table.game import Game
from railbird.table.record import BOARD_SIZES, STREETS, Street, Structure, positions_from
from railbird.table.spot import Action, Spot

_ALIASES = {"BUTTON": "BTN", "BU": "BTN", "CUTOFF": "CO", "HIJACK": "HJ", "LOJACK": "LJ"}
_SEAT_WORDS = {*positions(10), *_ALIASES}
_DEPTH = 100


class Setup(NamedTuple):
    spot: Spot
    assumptions: tuple[str, ...] = ()


def set_up(
    hole: str,
    board: str = "",
    *,
    players: int | None = None,
    position: str | None = None,
    stack: str | None = None,
    blinds: str = "1/2",
    structure: str = "no-limit",
    actions: str | None = None,
    pot: str | None = None,
    to_call: str | None = None,
    opponents: int | None = None,
) -> Setup:
    """The spot after `actions`, or one with this `pot`, `to_call` and `opponents`.

    Amounts are text, in dollars or chips. `stack` is one for all, or one each in pre-flop order.
    """
    own, common = read_as("hole", parse_cards, hole), read_as("board", parse_cards, board)
    if len(own) != 2:
        raise InputError(f"the hole cards are two, such as AhKd, not {len(own)}")
    if len(common) not in BOARD_SIZES:
        raise InputError(f"a board has 3, 4 or 5 cards, not {len(common)}")
    if twice := [card for card in own if card in common]:
        raise InputError(f"{cards_text(twice, ' ')} is both in the hand and on the board")
    short = (pot, to_call, opponents) != (None, None, None)
    if short and actions is not None:
        raise InputError("give either --actions, or --pot, --to-call and --opponents")
    street = STREETS[BOARD_SIZES.index(len(common))]
    game = read_game(blinds, structure, *filter(None, (stack, actions, pot, to_call)))
    given = _amounts(game, stack or "")
    if opponents is not None and not 1 <= opponents < (players or 10):
        raise InputError(f"there can be 1 to {(players or 10) - 1} opponents, not {opponents}")
    if players is None:
        players = len(given) if len(given) > 1 else max(6, (opponents or 0) + 1)
    stacks, seats = _seated(given, players), positions_from(players, ())
    hero = None if position is None else seat_at(position, seats)
    if short:
        spot, assumed = _from_numbers(game, seats, stacks, hero, street, pot, to_call, opponents)
    elif street and not actions:
        raise InputError("with a board, give the play so far with --actions, or the pot with --pot")
    else:
        told = Telling(game, players, stack or "")
        told.follow(actions or "")
        spot = told.turn_of(hero)
        assumed = (", ".join(told.passed) + ".",) if told.passed else ()
    if spot.street != street:
        raise InputError(
            f"the actions reach {spot.position}'s turn on the {spot.street}, which has "
            f"{BOARD_SIZES[spot.street]} board cards, not {len(common)}"
        )
    return Setup(spot._replace(hole=own, board=common), assumed)


class Telling:
    """A hand's betting, as far as it has been told. The cards in its spots mean nothing."""

    def __init__(self, game: Game, players: int, stack: str) -> None:
        stacks = _seated(_amounts(game, stack), players) or [_DEPTH * game.big_blind] * players
        self.seats = positions_from(players, ())
        self.table = Table(game, stacks, names=self.seats, seed=0)
        self.played: list[tuple[Spot, Action]] = []
        self.passed: list[str] = []
        """In words, the actions that were not told."""

    def follow(self, actions: str) -> None:
        """After an error, what came before it stands."""
        for number, (seat, words) in enumerate(_steps(actions), 1):
            try:
                spot = self.turn_of(seat_at(seat, self.seats) if seat else None)
                self._play(spot, read_action(words, spot))
            except InputError as error:
                raise InputError(f"action {number}, {f'{seat} {words}'.strip()[:40]!r}: {error}") from None

    def turn_of(self, player: int | None) -> Spot:
        """Those who are passed over check or fold, as when a hand is told."""
        while not self.table.is_over:
            spot = self.table.spot()
            if player is None or spot.player == player:
                return spot
            if spot.folded[player] or not spot.stacks[player]:
                state = "has folded" if spot.folded[player] else "is all-in"
                raise InputError(f"{self.seats[player]} {state}; it is {spot.position}'s turn")
            self.passed.append(f"{spot.position} {'folds' if spot.to_call else f'checks the {spot.street}'}")
            self._play(spot, check_or_fold(spot))
        cause = f", taking it that {', '.join(self.passed)}" if self.passed else ""
        raise InputError(f"the betting is over, so there is no decision left{cause}")

    def in_words(self) -> list[str]:
        """Each action so far, spelt out so that `follow` reads it back."""
        return [f"{spot.position} {action_text(spot, action)}" for spot, action in self.played]

    def _play(self, spot: Spot, action: Action) -> None:
        self.table.act(action)
        self.played.append((spot, action))


def opponent_seat(spot: Spot, who: str) -> int:
    """The opponent still in who has this name, or else this position."""
    seats, wanted = positions_from(len(spot.names), spot.moves), who.strip().upper()
    rivals = [seat for seat, out in enumerate(spot.folded) if not out and seat != spot.player]
    named = [seat for seat in rivals if spot.names[seat] == who]
    named += [seat for seat in rivals if seats[seat] == _ALIASES.get(wanted, wanted)]
    if not named:
        raise InputError(
            f"{who!r} is no opponent who is still in; they are {', '.join(seats[s] for s in rivals)}"
        )
    return named[0]


def with_names(spot: Spot, names: Mapping[str, str]) -> Spot:
    """The spot with opponents renamed, each found by position."""
    renamed = list(spot.names)
    for who, name in names.items():
        renamed[opponent_seat(spot, who)] = name
    if len(set(renamed)) < len(renamed):
        raise InputError("two players cannot have one name")
    return spot._replace(names=tuple(renamed))


def _amounts(game: Game, stack: str) -> list[int]:
    given = [read_as("stack", lambda s: units(s, game.scale), s) for s in re.findall(r"[^,\s]+", stack)]
    if 0 in given:
        raise InputError("a stack must be above 0")
    return given


def _seated(given: list[int], players: int) -> list[int]:
    """Stacks in the table's order, from one for all or one each in pre-flop order."""
    order = list(positions(players))
    if len(given) not in (0, 1, players):
        raise InputError(f"give one stack, or one for each of {', '.join(order)}; not {len(given)}")
    return [given[order.index(seat) % len(given)] for seat in positions_from(players, ())] if given else []


def seat_at(name: str, seats: Sequence[str]) -> int:
    wanted = _ALIASES.get(name.upper(), name.upper())
    if len(seats) == 2 and wanted == "SB":
        wanted = "BTN"
    if wanted not in seats:
        known = ", ".join(positions(len(seats)))
        raise InputError(f"with {len(seats)} players the positions are {known}; not {name[:20]!r}")
    return seats.index(wanted)


def _steps(actions: str) -> list[tuple[str, str]]:
    """Each action's seat, if it is named, and its words. Commas between actions are optional."""
    steps: list[tuple[str, str]] = []
    text = re.sub(r"(?i)\ball in\b", "all-in", actions)
    clauses = re.split(r"[,;|\n]|(?<!\d)/|/(?!\d)", text)
    for clause in clauses:
        seat, words = "", list[str]()
        for word in clause.replace(":", " ").split():
            if word.lower() in map(str, STREETS):
                continue
            verb = VERBS.get(re.split(r"[\d$.]", word.lower())[0])
            unsized = len(words) == 1 and VERBS.get(words[0].lower()) == "raise"
            ending = word.lower() == "all-in" and (bool(seat) or len(clauses) > 1)  # as in "BB calls all-in"
            is_size = (
                ending
                or (verb == "all-in" and unsized)
                or (word.lower() == "bb" and _ends_in_size(words, clause))
            )
            is_seat = word.upper() in _SEAT_WORDS and not is_size
            if (is_seat and (seat or words)) or (verb and words and not is_size):
                steps.append((seat, " ".join(words)))
                seat, words = "", []
            if is_seat:
                seat = word
            else:
                words.append(word)
        if seat or words:
            steps.append((seat, " ".join(words)))
    return steps


def _ends_in_size(words: list[str], clause: str) -> bool:
    """Tells `raise 3 bb` from `raise 6 BB calls`."""
    return bool(words) and words[-1][-1].isdigit() and clause.lower().split()[-2:] == [words[-1], "bb"]


def _from_numbers(
    game: Game,
    seats: Sequence[str],
    stacks: list[int],
    hero: int | None,
    street: Street,
    pot_text: str | None,
    call_text: str | None,
    opponents: int | None,
) -> Setup:
    """Plays the plainest hand that leads to this bet, and then sets the pot."""
    count, blind, assumed = len(seats), game.big_blind, []
    if pot_text is None and (street or call_text):
        raise InputError("give the pot too, with --pot; it includes the bet to be called")
    pot = None if pot_text is None else read_as("pot", lambda text: units(text, game.scale), pot_text)
    call = None if call_text is None else read_as("to call", lambda text: units(text, game.scale), call_text)
    if hero is None:
        hero = seats.index("BB" if not street and call not in (None, blind) else "BTN")
        assumed.append(f"Your position is {seats[hero]}.")
    if not stacks:
        stacks = [max(_DEPTH * blind, 3 * (pot or 0))] * count
        assumed.append(f"Everybody had {money(game, stacks[0])} when this street began.")
    owed = 0 if street else blind - sum(post.amount for post in game.posts(count) if post.player == hero)
    call = min(owed, stacks[hero]) if call is None else call
    if call < min(owed, stacks[hero]):
        raise InputError(f"{seats[hero]} has at least {money(game, owed)} to call before the flop")
    bettor = (hero - 1) % count if call > owed else None
    # The bettor is on the right, so that nobody has called yet; then come those who act last.
    likely = [(hero - 1) % count] * bool(street or call > owed) + [(1 - n) % count for n in range(count)]
    if opponents is None:
        behind = count - 1 - list(positions(count)).index(seats[hero])
        opponents = 1 if street else min(max(behind + (bettor is not None), 1), count - 1)
    if opponents >= count:
        raise InputError(f"there can be 1 to {count - 1} opponents, not {opponents}")
    live = [player for player in dict.fromkeys(likely) if player != hero][:opponents]
    pot_limit = game.structure is Structure.POT_LIMIT  # a limit that the made-up hand's pot must not set
    rules = replace(game, structure=Structure.NO_LIMIT) if pot_limit else game
    table = Table(rules, [stack + blind * bool(street) for stack in stacks], names=seats, seed=0)
    spot = _play_to(table, hero, live, street, bettor, call)
    if spot.to_call != call:
        raise InputError(f"a call costs at most your stack, {money(game, spot.stack)}")
    folded = tuple(player != hero and player not in live for player in range(count))
    pot, least = spot.pot if pot is None else pot, max(spot.bets) + spot.bets[hero] + bool(street)
    if pot < least:
        raise InputError(f"the pot includes this street's bets, so it is at least {money(game, least)}")
    if pot_limit and street and 2 * call > pot:
        raise InputError("in pot-limit a bet is at most half of --pot, which includes it")
    if pot_limit and spot.can_raise:
        limit = max(max(spot.bets) + pot + call, spot.min_raise_to)
        spot = spot._replace(max_raise_to=min(limit, spot.bets[hero] + spot.stack))
    against = ", ".join(seats[player] for player in live)
    assumed.append(f"You are against {against}, and the pot includes this street's bets.")
    if bettor is not None:
        assumed.append(f"{seats[bettor]} made the only {'bet' if street else 'raise'}; nobody has called it.")
    if street:
        assumed.append("Nobody bet or raised on an earlier street; --actions can say otherwise.")
    return Setup(spot._replace(pot=pot, folded=folded, opponents=opponents, game=game), tuple(assumed))


def _play_to(table: Table, hero: int, live: list[int], street: Street, bettor: int | None, call: int) -> Spot:
    while not table.is_over:
        spot = table.spot()
        if spot.street == street and spot.player == hero and bettor is None:
            return spot
        if spot.street == street and spot.player == bettor:
            bet, bettor = Action.raise_to(spot.bets[hero] + call), None
            if not spot.allows(bet):
                raise refusal(spot, f"these blinds and stacks allow no bet of {money(spot.game, bet.amount)}")
            table.act(bet)
        else:
            table.act(Action.call() if spot.player == hero or spot.player in live else Action.fold())
    raise InputError("with these stacks the betting is over before your turn")
