"""PHH, the Poker Hand History format: TOML, with one hand in a .phh file and many in a .phhs.

Keys that start with an underscore are those of `writers/phh.py`, for what PHH cannot say.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from railbird.errors import InputError
from railbird.history import limits
from railbird.history.files.lines import lines_of
from railbird.history.identity import digest, site_named
from railbird.history.parsing.amounts import CENT, UNIT, currency_in, decimal, number_units
from railbird.history.parsing.draft import Draft, read_cards
from railbird.history.parsing.reader import Piece, Reader
from railbird.history.parsing.referee import Referee, copy_move
from railbird.history.parsing.settle import finish, largest_unit, pay_by_cards
from railbird.history.problems import BadHandError, OtherGameError
from railbird.history.sites.phh.fields import Fields, posts_from, stakes_from
from railbird.table.game import Game, Post
from railbird.table.moves import Kind
from railbird.table.record import CHIPS, Hand, Structure, Tournament
from railbird.table.spot import Action

_STRUCTURES = {"NT": Structure.NO_LIMIT, "FT": Structure.FIXED_LIMIT, "PT": Structure.POT_LIMIT}
_VARIANT = re.compile(r"^[ \t]*+variant[ \t]*+=", re.MULTILINE)
_SECTION = re.compile(r"[ \t]*+\[[^\[\]=,]++\][ \t]*+(?:#.*)?")
_NUMBER = re.compile(r"\d{1,15}(?:\.\d{1,20})?")
_NEWCOMERS_POST = re.compile(r"\nblinds_or_straddles[^-\]\n]*+-")
_DEEP_STACK = 10**12 * UNIT


def split(blocks: Iterator[str]) -> Iterator[Piece]:
    lines: list[str] = []
    start = size = 0
    for number, line in lines_of(blocks):
        if lines and line.lstrip().startswith("[") and _SECTION.fullmatch(line):
            yield Piece("\n".join(lines), start)
            lines, size = [], 0
        if not lines:
            if line.lstrip()[:1] in ("", "#"):
                continue
            start = number
        if size <= limits.HAND_CHARACTERS + 1:
            lines.append(line)
            size += len(line) + 1
    if lines:
        yield Piece("\n".join(lines), start)


def parse(text: str, _file: str) -> Hand:
    try:
        return _read(text, dead_posts=False)
    except BadHandError:
        # PHH has no dead blinds, so converted hands list them as live posts, and then do not balance.
        if _NEWCOMERS_POST.search(text):
            with suppress(BadHandError):
                return _read(text, dead_posts=True)
        raise


def _read(text: str, dead_posts: bool) -> Hand:
    fields = Fields(text)
    reader = play_actions(fields, text, dead_posts)
    reader.end()
    return _settle(fields, reader.draft, reader.unit, reader.mucked)


def play_actions(fields: Fields, text: str, dead_posts: bool = False) -> "_Actions":
    """The hand as far as its actions go, which need not be to its end."""
    variant = fields.required("variant", fields.text("variant"))
    if variant.upper() not in _STRUCTURES:
        raise OtherGameError(f"not Texas Hold'em: the variant is {variant[:20]}")
    draft = _start(fields, _STRUCTURES[variant.upper()])
    actions = [
        action.partition("#")[0].split()
        for action in fields.required("actions", fields.items("actions", str))
    ]
    posts = _forced_bets(fields, draft)
    reader = _Actions(fields, draft, actions, _with_dead_blinds(draft, posts) if dead_posts else posts)
    for number, words in enumerate(actions, 1):
        try:
            reader.take(words)
        except BadHandError as error:
            shown = " ".join(words)[:40]
            raise BadHandError(
                f"action {number}, {shown!r}: {error}", _line_of(text, actions, number)
            ) from None
    return reader


def _line_of(text: str, actions: list[list[str]], number: int) -> int:
    at = text.find("actions")
    for words in actions[:number]:
        at = max(text.find(" ".join(words), at + 1), at)
    return text.count("\n", 0, max(at, 0))


def _start(fields: Fields, structure: Structure) -> Draft:
    """Everything but the play."""
    stacks = fields.required("starting_stacks", fields.items("starting_stacks", object))
    count = len(stacks)
    if not 2 <= count <= limits.PLAYERS:
        raise BadHandError(
            f"{count} starting stacks; a hand has 2 to {limits.PLAYERS} players", text="starting_stacks"
        )
    hand_id = fields.text("hand") or f"{digest(fields.data.get('actions'), stacks):016x}"
    draft = Draft(site_named(fields.text("venue")) or "phh", hand_id)
    given = fields.items("players", str, count) or [""] * count
    names = [name or f"p{number}" for number, name in enumerate(given, 1)]
    unknown = [isinstance(stack, Decimal) and stack.is_infinite() for stack in stacks]
    if any(unknown):
        draft.notes.append("some stacks are not recorded, and are taken to be very deep")
        fields.data["starting_stacks"] = [
            decimal(_DEEP_STACK) if deep else s for s, deep in zip(stacks, unknown, strict=True)
        ]
        fields.data.pop("finishing_stacks", None)
    seats = fields.items("seats", int, count) or range(1, count + 1)
    for seat, name, stack in zip(seats, names, fields.amounts("starting_stacks", count) or (), strict=True):
        draft.seat(seat, name, stack)
    draft.in_order = True
    draft.structure = Structure.POT_LIMIT if fields.get("_pot_limit", bool) else structure
    sign = fields.text("currency_symbol")
    draft.currency = fields.text("_currency") or fields.text("currency") or currency_in(sign) or CHIPS
    draft.time, draft.table, draft.max_seats = (
        fields.moment(),
        fields.text("table"),
        fields.get("seat_count", int),
    )
    draft.button, draft.hero = fields.get("_button", int), fields.get("_hero", str)
    draft.added, draft.cap = fields.amount("_added"), fields.amount("_cap")
    draft.notes += fields.items("_notes", str) or ()
    if (tournament := fields.get("_tournament", str)) is not None:
        buy_in, fee = (
            decimal(fields.amount(key)) if key in fields.data else None for key in ("_buy_in", "_entry_fee")
        )
        draft.tournament = Tournament(tournament, buy_in, fee, fields.get("_buy_in_currency", str))
    if structure is Structure.FIXED_LIMIT:
        draft.small_bet = fields.required("small_bet", fields.amount("small_bet"))
        if fields.amount("big_bet") != 2 * draft.small_bet:
            raise BadHandError(
                "the big bet is not twice the small bet, which is not supported", text="big_bet"
            )
    return draft


def _forced_bets(fields: Fields, draft: Draft) -> list[Post]:
    """The posts in millionths. This also sets the draft's stakes."""
    count = len(draft.seats)
    antes = fields.required("antes", fields.amounts("antes", count))
    blinds = fields.required("blinds_or_straddles", fields.amounts("blinds_or_straddles", count, signed=True))
    if fields.get("ante_trimming_status", bool):
        antes = [min(ante, sorted(antes)[-2]) for ante in antes]
    posts = posts_from(antes, blinds)
    draft.small_blind, draft.big_blind, draft.ante = fields.amounts("_stakes", 3) or stakes_from(posts)
    if not draft.big_blind:
        raise BadHandError("the hand has no blinds, which is not supported", text="blinds_or_straddles")
    return posts


def _with_dead_blinds(draft: Draft, posts: list[Post]) -> list[Post]:
    """Of a newcomer's post, only a whole big blind is live."""
    divided = []
    for post in posts:
        live = draft.big_blind if post.amount >= draft.big_blind else 0
        if post.kind is Kind.POST and post.amount > live:
            divided += [Post(post.player, Kind.DEAD_BLIND, post.amount - live), post._replace(amount=live)]
            draft.notes.append(f"{decimal(post.amount - live)} of p{post.player + 1}'s post is taken as dead")
        else:
            divided.append(post)
    return [post for post in divided if post.amount]


class _Actions:
    """Takes a hand's actions in turn."""

    def __init__(self, fields: Fields, draft: Draft, actions: list[list[str]], posts: list[Post]) -> None:
        self.fields, self.draft, self.names = fields, draft, list(draft.seats)
        self.mucked: set[str] = set()
        self.boards: list[str] = []
        least_bet = draft.small_bet or fields.amount("min_bet")
        raises = (_amount(words[2]) for words in actions if len(words) == 3 and _NUMBER.fullmatch(words[2]))
        stacks = [seat.stack for seat in draft.seats.values()]
        stakes = (draft.small_blind, draft.big_blind, least_bet)
        self.unit = unit = largest_unit(
            draft.currency, *stakes, *raises, *stacks, *(post.amount for post in posts)
        )
        self.exact_moves = fields.items("_moves", str)
        self.referee = None
        if self.exact_moves is None:
            try:
                small, big, least = (amount // unit for amount in stakes)
                game = Game(small, big, draft.structure, small_bet=least, max_bets=None, scale=UNIT // unit)
                self.referee = Referee(
                    draft, game, [post._replace(amount=post.amount // unit) for post in posts], unit
                )
            except InputError as error:
                raise BadHandError(str(error)) from None

    def take(self, words: list[str]) -> None:
        draft = self.draft
        match words:
            case []:
                pass
            case ["d", "dh", player, cards]:
                draft.hole(self._name(player), read_cards(_known(cards)))
            case ["d", "db", cards]:
                self.boards.append(cards)
                if self.referee:
                    self.referee.check_street_is_over()
                    self._deal(len(draft.boards[0]), cards)
            case [player, "sm"]:
                self.mucked.add(self._name(player))
            case [player, "sm", cards]:
                name = self._name(player)
                draft.show(name, draft.seats[name].hole if cards == "-" else read_cards(_known(cards)))
            case [player, "f"]:
                self._act(player, Action.fold())
            case [player, "cc"]:
                self._act(player, Action.call())
            case [player, "cbr", amount] if _NUMBER.fullmatch(amount):
                self._act(player, Action.raise_to(_amount(amount) // self.unit))
            case _:
                raise BadHandError("not an action of Hold'em")

    def end(self) -> None:
        draft = self.draft
        if self.referee:
            self.referee.check_hand_is_over()
        for move in self.exact_moves or ():
            self._take_exact(move.split())
        for run, board in enumerate(self.fields.items("_other_boards", str) or (), 1):
            draft.deal(read_cards(board), run)
        live = [seat for seat in draft.seats.values() if not seat.folded]
        if (shown := self.fields.items("_shown", str)) is not None:
            draft.shown = [draft.seats[self._name(player)] for player in shown]
        elif len(live) > 1:  # a hand that is neither shown nor mucked plays
            for seat in live:
                if seat.name not in self.mucked:
                    draft.show(seat.name, seat.hole)

    def _deal(self, so_far: int, cards: str) -> None:
        dealt = read_cards(cards)
        if len(dealt) != (1 if so_far else 3):
            raise BadHandError("the board comes as three cards, then one, then one")
        self.draft.deal(self.draft.boards[0] + dealt)

    def _act(self, label: str, action: Action) -> None:
        player = self.names.index(self._name(label))
        if self.referee is None:
            return
        betting = self.referee.betting
        if betting.actor is None and action == Action.call() and betting.live > 1 and betting.stacks[player]:
            return  # PokerKit has the last player with chips check
        if action.kind is Kind.RAISE and betting.actor == player and betting.top < action.amount:
            # PokerKit allows less than a full raise if it puts every opponent all-in; the pot is the same.
            others = zip(betting.stacks, betting.bets, betting.folded, strict=True)
            most = max(
                stack + bet for other, (stack, bet, out) in enumerate(others) if other != player and not out
            )
            if most <= action.amount < betting.min_raise_to:
                action = Action.raise_to(betting.min_raise_to)
        self.referee.act(player, action)

    def _take_exact(self, words: list[str]) -> None:
        match words:
            case ["deal"] if self.boards:
                self._deal(len(self.draft.boards[0]), self.boards.pop(0))
            case [player, kind, amount, *mark] if kind in list(Kind) and _NUMBER.fullmatch(amount):
                copy_move(self.draft, self._name(player), Kind(kind), _amount(amount), mark == ["all-in"])
            case _:
                raise BadHandError(f"cannot read {' '.join(words)[:40]!r} in _moves", text="_moves")

    def _name(self, label: str) -> str:
        if not re.fullmatch(r"p(?:[1-9]|10)", label) or int(label[1:]) > len(self.names):
            raise BadHandError(f"there is no player {label[:20]}")
        return self.names[int(label[1:]) - 1]


def _amount(text: str) -> int:
    return number_units(Decimal(text))


def _known(cards: str) -> str:
    return "".join(card for card in re.findall(r"10.|..?", cards) if "?" not in card)


def _pay_without_results(draft: Draft, unit: int, mucked: set[str]) -> None:
    seats = draft.seats.values()
    claiming = [seat for seat in seats if not seat.folded and seat.name not in mucked]
    if len(claiming) == 1 and not draft.shown:
        claiming[0].won = draft.added + sum(seat.paid - seat.returned for seat in seats)
    else:
        pay_by_cards(draft, unit if unit == UNIT else min(unit, CENT))
        if len(claiming) > 1 and any(len(seat.hole) < 2 for seat in claiming):
            draft.notes.append("the hand has no results, so cards that are not known are taken to lose")
    if draft.currency != CHIPS:
        draft.notes.append("the hand has no results, so any rake is left out")


def _settle(fields: Fields, draft: Draft, unit: int, mucked: set[str]) -> Hand:
    """The record's own results stand, if it has any; otherwise the cards decide."""
    seats, count = list(draft.seats.values()), len(draft.seats)
    draft.close_street()
    for seat, amount in zip(seats, fields.amounts("_cash_outs", count, signed=True) or (), strict=False):
        seat.cash_out = amount
    if finishing := fields.amounts("finishing_stacks", count):
        won = [
            end - s.stack + s.paid - s.returned - s.cash_out for s, end in zip(seats, finishing, strict=True)
        ]
    else:
        won = fields.amounts("winnings", count) or []
    for seat, amount in zip(seats, won, strict=False):
        if amount < 0:
            reason = f"{seat.name} finishes with {decimal(-amount)} less than the actions leave"
            raise BadHandError(f"the hand does not balance: {reason}", text="finishing_stacks")
        seat.won = amount
    if not finishing and not any(won):
        _pay_without_results(draft, unit, mucked)
    fee = fields.amount("_fee")
    rake = fields.amount("_rake") - fee if "_rake" in fields.data else None
    too_much = sum(seat.won - seat.paid + seat.returned for seat in seats) > draft.added
    # PartyPoker's wins hold the uncalled bet, even where it is less than the rake and so does not show.
    with_uncalled = not finishing and any(won) and (too_much or draft.site == "partypoker")
    return finish(draft, rake=rake, fee=fee, uncalled_in_win=with_uncalled)


READER = Reader("phh", parse, detect=lambda start: bool(_VARIANT.search(start)), split=split)
