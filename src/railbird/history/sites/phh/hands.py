"""PHH, the Poker Hand History format: TOML, with one hand in a .phh file and many in a .phhs.

Keys that start with an underscore are those of `writers/phh.py`, for what PHH cannot say.
"""

import re
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from operator import itemgetter

from railbird.cards.card import DECK, Card
from railbird.errors import InputError
from railbird.history import limits, outcomes
from railbird.history.identity import digest, site_named
from railbird.history.parsing.amounts import UNIT, currency_in, decimal, number_units
from railbird.history.parsing.draft import Draft, read_cards
from railbird.history.parsing.reader import Reader
from railbird.history.parsing.referee import Referee, copy_move
from railbird.history.parsing.settle import largest_unit
from railbird.history.problems import BadHandError, OtherGameError
from railbird.history.rescaling import with_bet_sizes
from railbird.history.sites.phh.fields import DEEP_STACK, Fields
from railbird.history.sites.phh.forced_bets import open_at, posts_from, stakes_from
from railbird.history.sites.phh.results import settled
from railbird.history.sites.phh.tables import detect, split
from railbird.table.game import Game, Post
from railbird.table.moves import Kind, Street
from railbird.table.record import CHIPS, Hand, Structure, Tournament
from railbird.table.spot import Action

_STRUCTURES = {"NT": Structure.NO_LIMIT, "FT": Structure.FIXED_LIMIT, "PT": Structure.POT_LIMIT}
_VARIANT_CODE = re.compile(r"[FNPfnp][A-Za-z0-9/]{1,7}")
_NUMBER = re.compile(r"\d{1,15}(?:\.\d{1,20})?")
_NEWCOMERS_POST = re.compile(r"blinds_or_straddles[^-\]]*+-")
_PLAYERS = {f"p{index + 1}": index for index in range(limits.PLAYERS)}
_UNKNOWN_STACKS = "some stacks are not recorded, and are taken to be very deep"
_UNKNOWN_BOARD = "the board is not recorded in full"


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
    draft = reader.draft
    if reader.known_board is None:
        hand = settled(fields, draft, reader.mucked, knows_board=True)
    else:
        hand = _with_unknown_board(fields, draft, reader.mucked, reader.known_board)
    hand = with_bet_sizes(hand, fields.amount("min_bet"), fields.amount("big_bet"))
    return _with_our_own_fields(hand, fields)


def _with_unknown_board(fields: Fields, draft: Draft, mucked: set[str], board: tuple[Card, ...]) -> Hand:
    """The draft's board has stand-ins, so the players' cards are kept from the check of who won."""
    seats = list(draft.seats.values())
    holes, shown = [seat.hole for seat in seats], [seats.index(seat) for seat in draft.shown]
    card, times = max(
        Counter([*board, *(card for hole in holes for card in hole)]).items(),
        key=itemgetter(1),
        default=(None, 0),
    )
    if times > 1:
        raise BadHandError(f"{card} is dealt twice")
    for seat in seats:
        seat.hole = ()
    draft.shown = []
    draft.notes.append(_UNKNOWN_BOARD)
    hand = settled(fields, draft, mucked, knows_board=False)
    players = (player._replace(hole=hole) for player, hole in zip(hand.players, holes, strict=True))
    return hand._replace(players=tuple(players), boards=(board,), shown=tuple(shown))


def _with_our_own_fields(hand: Hand, fields: Fields) -> Hand:
    if len(hand.notes) > 1:  # one may be both recorded and found again
        hand = hand._replace(notes=tuple(dict.fromkeys(hand.notes)))
    if fields.data.keys().isdisjoint(("_bounties", "_outcomes", "_anonymous", "_ohh")):
        return hand
    players = list(hand.players)
    for label, bounty in (fields.get("_bounties", dict) or {}).items():
        if _PLAYERS.get(label, len(players)) >= len(players):
            raise BadHandError(f"there is no player {label[:20]}", text="_bounties")
        players[_PLAYERS[label]] = players[_PLAYERS[label]]._replace(bounty=decimal(number_units(bounty)))
    return hand._replace(
        players=tuple(players),
        outcomes=outcomes.from_tables(fields.items("_outcomes", dict) or ()),
        anonymous=bool(fields.get("_anonymous", bool)),
        extras=fields.text("_ohh"),
    )


def play_actions(fields: Fields, text: str, dead_posts: bool = False) -> "_Actions":
    """The hand as far as its actions go, which need not be to its end."""
    variant = fields.required("variant", fields.text("variant"))
    if variant.upper() not in _STRUCTURES:
        if not _VARIANT_CODE.fullmatch(variant):
            raise BadHandError(
                f"the variant should be a code such as NT or FT, not {variant[:20]!r}", text="variant"
            )
        raise OtherGameError(f"not Texas Hold'em: the variant is {variant[:20]}")
    draft = _start(fields, _STRUCTURES[variant.upper()])
    if (listed := fields.items("actions", str)) is None:
        raise BadHandError("the hand has no actions")
    actions = [action.partition("#")[0].split() for action in listed]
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
    if len(set(names)) < count:
        names = [name + f" (p{number})" * (names.count(name) > 1) for number, name in enumerate(names, 1)]
    seats = fields.items("seats", int, count) or range(1, count + 1)
    known = fields.stacks("starting_stacks", count)
    for seat, name, stack in zip(seats, names, known, strict=True):
        draft.seat(seat, name, DEEP_STACK * UNIT if stack is None else stack)
    draft.notes += fields.items("_notes", str) or ()
    draft.notes += [_UNKNOWN_STACKS] * (None in known)
    draft.in_order = True
    draft.structure = Structure.POT_LIMIT if fields.get("_pot_limit", bool) else structure
    sign = fields.text("currency_symbol")
    draft.currency = fields.text("_currency") or fields.text("currency") or currency_in(sign) or CHIPS
    draft.time, draft.table, draft.max_seats = (
        fields.moment(draft.notes),
        fields.text("table"),
        fields.get("seat_count", int),
    )
    draft.button, draft.hero = fields.get("_button", int), fields.get("_hero", str)
    draft.added, draft.cap = fields.amount("_added"), fields.amount("_cap")
    if (tournament := fields.get("_tournament", str)) is not None:
        buy_in, fee = (
            decimal(fields.amount(key)) if key in fields.data else None for key in ("_buy_in", "_entry_fee")
        )
        draft.tournament = Tournament(tournament, buy_in, fee, fields.get("_buy_in_currency", str))
    if structure is Structure.FIXED_LIMIT:
        draft.small_bet = fields.required("small_bet", fields.amount("small_bet"))
        fields.required("big_bet", fields.amount("big_bet"))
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
    if not draft.big_blind and not draft.ante:
        raise BadHandError("the hand has neither blinds nor antes", text="blinds_or_straddles")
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
        self.known_board: tuple[Card, ...] | None = None
        """Set if some of the board is not known: the streets before that."""
        least_bet = draft.small_bet or fields.amount("min_bet")
        # With antes alone, the least bet stands for the big blind, in which results are measured.
        self.big_blind = draft.big_blind or fields.required("min_bet", least_bet)
        big_bet = fields.amount("big_bet") if draft.small_bet else 0
        raises = (_amount(words[2]) for words in actions if len(words) == 3 and _NUMBER.fullmatch(words[2]))
        stacks = [seat.stack for seat in draft.seats.values()]
        stakes = (draft.small_blind, self.big_blind, least_bet)
        self.unit = unit = largest_unit(
            draft.currency, *stakes, big_bet, *raises, *stacks, *(post.amount for post in posts)
        )
        self.unusual_big_bet = 0 if big_bet == 2 * draft.small_bet else big_bet // unit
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
            if not draft.big_blind:
                open_at(self.referee.betting, least)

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
        if self.referee and (actor := self.referee.betting.actor) is not None:
            waiting = f"{self.names[actor]} is to act on the {self.referee.betting.street}"
            raise BadHandError(f"the hand is unfinished, or cut off: {waiting}")
        for move in self.exact_moves or ():
            self._take_exact(move.split())
        for run, board in enumerate(self.fields.items("_other_boards", str) or (), 1):
            draft.deal(read_cards(board), run)
        live = [seat for seat in draft.seats.values() if not seat.folded]
        if len(live) > 1 and draft.street is not Street.RIVER:
            raise BadHandError(f"the hand is unfinished, or cut off: the board stops at the {draft.street}")
        draft.big_blind = self.big_blind
        if (shown := self.fields.items("_shown", str)) is not None:
            draft.shown = [draft.seats[self._name(player)] for player in shown]
        elif len(live) > 1:  # a hand that is neither shown nor mucked plays
            for seat in live:
                if seat.name not in self.mucked:
                    draft.show(seat.name, seat.hole)

    def _deal(self, so_far: int, cards: str) -> None:
        board, dealt = self.draft.boards[0], read_cards(_known(cards))
        if "?" in cards or self.known_board is not None:
            self.known_board = board if self.known_board is None else self.known_board
            spare = (card for card in DECK if card not in board)
            dealt = tuple(islice(spare, len(cards.replace("10", "T")) // 2))
        if len(dealt) != (1 if so_far else 3):
            raise BadHandError("the board comes as three cards, then one, then one")
        self.draft.deal(board + dealt)

    def _act(self, label: str, action: Action) -> None:
        player = self._player(label)
        if self.referee is None:
            return
        betting = self.referee.betting
        if self.unusual_big_bet and betting.street > Street.FLOP and not betting.top:
            open_at(betting, self.unusual_big_bet)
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
                if kind == Kind.RAISE:  # with antes alone, even the least bet is one
                    seat, street = self.draft.moves[-1][:2]
                    self.draft.moves[-1] = (seat, street, Kind.RAISE, *self.draft.moves[-1][3:])
            case _:
                raise BadHandError(f"cannot read {' '.join(words)[:40]!r} in _moves", text="_moves")

    def _name(self, label: str) -> str:
        return self.names[self._player(label)]

    def _player(self, label: str) -> int:
        if (index := _PLAYERS.get(label, limits.PLAYERS)) >= len(self.names):
            raise BadHandError(f"there is no player {label[:20]}")
        return index


@lru_cache(maxsize=1 << 12)
def _amount(text: str) -> int:
    return number_units(Decimal(text))


def _known(cards: str) -> str:
    if "?" not in cards:
        return cards
    return "".join(card for card in re.findall(r"10.|..?", cards) if "?" not in card)


READER = Reader("phh", parse, detect=detect, split=split)
