"""Open Hand History, the JSON format that trackers share."""

from collections import Counter
from datetime import UTC, datetime

from railbird.cards.card import Card
from railbird.history import outcomes
from railbird.history.parsing.amounts import decimal
from railbird.history.parsing.draft import Draft, read_cards
from railbird.history.parsing.reader import Reader
from railbird.history.parsing.settle import finish
from railbird.history.problems import BadHandError, OtherGameError
from railbird.history.rescaling import rescaled, with_bet_sizes
from railbird.history.sites.ohh import extras
from railbird.history.sites.ohh.objects import Fields, detect, load, split
from railbird.history.sites.ohh.terms import (
    ACTIONS,
    BET_TYPES,
    EXTRA,
    PLAY_MONEY_CODE,
    STREET_NAMES,
    plain,
    site_named,
)
from railbird.table.moves import BOARD_SIZES, POSTS, Kind
from railbird.table.record import CHIPS, PLAY_MONEY, Hand, Tournament
from railbird.wording import suggestion

_KINDS = {plain(name): kind for kind, name in ACTIONS.items()}
_STREETS = {plain(name): street for street, name in enumerate(STREET_NAMES)}
_STRUCTURES = {plain(name): structure for structure, code in BET_TYPES.items() for name in (code, structure)}
_CURRENCIES = {PLAY_MONEY_CODE: PLAY_MONEY, "PPC": PLAY_MONEY, "PLAY": PLAY_MONEY, "CHIPS": CHIPS}
_MOVING_NO_CHIPS = frozenset(("addedchips", "addtostack", "sitsdown", "standsup", "payout"))


def parse(text: str, _file: str) -> Hand:
    ohh = load(text)
    game = ohh.text("game_type")
    if game and plain(game) not in ("holdem", "texasholdem"):
        raise OtherGameError(f"not Texas Hold'em: {game[:80]}")
    ohh.require("the hand", "game_type", "game_number", "players", "rounds", "pots")
    extra = ohh.part(EXTRA)
    draft = _start(ohh, extra)
    is_anonymous = "anonymous" in map(plain, ohh.texts("flags"))
    names = _seat_players(draft, ohh, is_anonymous)
    rounds = [(each, each.objects("actions", by="action_number")) for each in ohh.objects("rounds", by="id")]
    if not draft.big_blind:
        every = (action for _, actions in rounds for action in actions)
        posts = (each.amount("amount") for each in every if plain(each.text("action")) == "postbb")
        draft.big_blind = next(posts, 0)
    for each, actions in rounds:
        _deal(draft, each, bool(actions))
        for action in actions:
            _act(draft, action, names)
    for charge in extra.objects("charges"):
        draft.cash_out(_name(charge, names), -charge.amount("amount"))
    hand = _pay_out(draft, ohh.objects("pots"), names)
    hand = with_bet_sizes(hand, extra.amount("small_bet"), extra.amount("big_bet"))
    hand = rescaled(hand, extra.whole("scale") or hand.stakes.scale)
    bounties = _bounties(ohh, names) if hand.tournament else []
    if hand.tournament:
        heads = {names[each.text("id")]: each.amount("player_bounty") for each in ohh.objects("players")}
        players = (each._replace(bounty=decimal(heads[each.name]) or None) for each in hand.players)
        told = outcomes.from_tables(each.values for each in extra.objects("outcomes"))
        hand = hand._replace(players=tuple(players), outcomes=told or extras.outcomes_of(bounties))
    return hand._replace(anonymous=is_anonymous, extras=extras.found_in(ohh, hand, bounties))


def _bounties(ohh: Fields, names: dict[str, str]) -> list[extras.Bounty]:
    found = []
    for bounty in ohh.objects("tournament_bounties"):
        bounty.require("a bounty", "player_id", "bounty_won")
        loser = names.get(bounty.text("defeated_player_id"), "")
        found.append((_name(bounty, names), decimal(bounty.amount("bounty_won")), loser))
    return found


def _start(ohh: Fields, extra: Fields) -> Draft:
    site = extra.text("site") or site_named(ohh.text("site_name") or ohh.text("network_name")) or "ohh"
    draft = Draft(site, extra.text("id") or ohh.text("game_number"))
    draft.notes += extra.texts("notes")
    draft.in_order = extra.flag("ids_in_order")
    limit = ohh.part("bet_limit")
    if plain(limit.text("bet_type")) not in _STRUCTURES:
        raise BadHandError(f"bet_type should be NL, PL or FL, not {limit.text('bet_type')[:40]!r}")
    draft.structure, draft.cap = _STRUCTURES[plain(limit.text("bet_type"))], limit.amount("bet_cap")
    draft.small_blind, draft.big_blind = ohh.amount("small_blind_amount"), ohh.amount("big_blind_amount")
    draft.ante, draft.small_bet = ohh.amount("ante_amount"), extra.amount("small_bet")
    draft.table, draft.button = ohh.text("table_name"), ohh.whole("dealer_seat")
    unknown = extra.texts("unknown")
    if "table_size" not in unknown:
        draft.max_seats = ohh.whole("table_size") or None
    if "start_date_utc" not in unknown and ohh.has("start_date_utc"):
        time = _time(ohh.text("start_date_utc"))
        draft.time = time.replace(tzinfo=None) if "time_zone" in unknown else time
    info = ohh.part("tournament_info")
    if ohh.flag("tournament") or (not ohh.has("tournament") and info.has("tournament_number")):
        currency = extra.text("buy_in_currency") or _currency(info) or _currency(ohh)
        draft.tournament = _tournament(info, None if "buy_in_currency" in unknown else currency)
    draft.currency = extra.text("currency") or (not draft.tournament and _currency(ohh)) or CHIPS
    return draft


def _time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise BadHandError(f"start_date_utc should be an ISO 8601 time, not {text[:40]!r}") from None


def _currency(fields: Fields) -> str | None:
    code = fields.text("currency").strip().upper()
    return _CURRENCIES.get(code, code) or None


def _tournament(info: Fields, currency: str | None) -> Tournament:
    prizes = ("buyin_amount", "bounty_fee_amount")
    buy_in = decimal(sum(map(info.amount, prizes))) if any(map(info.has, prizes)) else None
    fee = decimal(info.amount("fee_amount")) if info.has("fee_amount") else None
    return Tournament(info.text("tournament_number"), buy_in, fee, currency)


def _seat_players(draft: Draft, ohh: Fields, is_anonymous: bool) -> dict[str, str]:
    """Returns their names by id."""
    names: dict[str, str] = {}
    players = ohh.objects("players", by="id" if draft.in_order else "")
    given = [player.text("name") for player in players]
    for player, name in zip(players, given, strict=True):
        seat = player.whole("seat") or 0
        player.require(f"the player {name[:60]!r}" if name else "a player", "id", "seat", "starting_stack")
        if is_anonymous and (not name or given.count(name) > 1):
            name = f"{name} (seat {seat})" if name else f"Seat {seat}"
        if player.text("id") in names:
            raise BadHandError(f"two players have the id {player.text('id')[:40]}")
        draft.seat(seat, name, player.amount("starting_stack"))
        names[player.text("id")] = name
    draft.hero = names.get(ohh.text("hero_player_id"))
    return names


def _name(fields: Fields, names: dict[str, str]) -> str:
    if fields.text("player_id") not in names:
        raise BadHandError(f"no player has the id {fields.text('player_id')[:40]!r}")
    return names[fields.text("player_id")]


def _cards(fields: Fields) -> tuple[Card, ...]:
    return read_cards(" ".join(card for card in fields.texts("cards") if card.strip("?Xx* ")))


def _deal(draft: Draft, fields: Fields, has_actions: bool) -> None:
    """A street that comes again belongs to another run, which shares the streets before it with the first."""
    name = plain(fields.text("street"))
    if name == "showdown":
        return
    if name not in _STREETS:
        raise BadHandError(f"Hold'em has no street {fields.text('street')[:40]!r}")
    street = _STREETS[name]
    cards = _cards(fields) if street else ()
    if not cards:
        if has_actions and street > draft.street:
            raise BadHandError(f"the {name} has no cards")
        return
    before, size = BOARD_SIZES[street - 1 : street + 1]
    sizes = [len(board) for board in draft.boards]
    run = sizes.index(before) if before in sizes else len(sizes)
    if len(cards) < size:  # some writers give the whole board so far
        cards = draft.boards[run if before in sizes else 0][:before] + cards
    if len(cards) != size:
        raise BadHandError(f"the {name} makes a board of {len(cards)} cards")
    if cards not in [board[:size] for board in draft.boards]:
        draft.deal(cards, run)


def _act(draft: Draft, action: Fields, names: dict[str, str]) -> None:
    verb, amount, all_in = plain(action.text("action")), action.amount("amount"), action.flag("is_allin")
    if not verb:
        action.require("an action", "action")
    verb = "addtopot" if verb == "addedtopot" else verb
    if verb == "addtopot" and not action.has("player_id"):
        draft.added += amount
        return
    if verb in _MOVING_NO_CHIPS:
        return
    name, kind = _name(action, names), Kind.DEAD_BLIND if verb == "addtopot" else _KINDS.get(verb)
    if kind not in (None, Kind.FOLD, Kind.CHECK) and not action.has("amount"):
        raise BadHandError(f"the action {action.text('action')[:40]!r} of {name} has no amount")
    if kind is Kind.FOLD:
        draft.fold(name)
        draft.hole(name, _cards(action))
    elif kind is Kind.CHECK:
        draft.check(name)
    elif kind in POSTS:
        _post(draft, name, kind, amount, all_in)
    elif kind:
        opens = not draft.top_bet and not draft.street
        draft.add(name, amount, all_in)
        seat, street, by_size = draft.moves[-1][:3]
        if kind is Kind.RAISE and by_size is Kind.CALL and opens:  # there were no blinds to call
            draft.moves[-1] = (seat, street, kind, *draft.moves[-1][3:])
    elif verb == "showscards":
        draft.show(name, _cards(action))
    elif verb in ("dealtcards", "muckscards"):
        draft.hole(name, _cards(action))
    else:
        word = action.text("action")[:40]
        hint = suggestion(word, ACTIONS.values())
        raise BadHandError(f"Open Hand History has no action {word!r}{hint}", text=f'"{word}"')


def _post(draft: Draft, name: str, kind: Kind, amount: int, all_in: bool) -> None:
    if kind is Kind.DEAD_BLIND and draft.big_blind < amount == draft.small_blind + draft.big_blind:
        draft.post_with_dead(name, amount, draft.big_blind, all_in)  # both blinds as one post
        return
    if kind in (Kind.SMALL_BLIND, Kind.BIG_BLIND) and any(move[2] is kind for move in draft.moves):
        kind = Kind.POST if kind is Kind.BIG_BLIND else Kind.DEAD_BLIND
    draft.post(name, kind, amount, all_in)


def _pay_out(draft: Draft, pots: list[Fields], names: dict[str, str]) -> Hand:
    cashed: Counter[str] = Counter()
    for pot in pots:
        for win in pot.objects("player_wins"):
            name = _name(win, names)
            if not win.has("cashout_amount") and not win.has("bonus_amount"):
                win.require(f"the win of {name}", "win_amount")
            draft.win(name, win.amount("win_amount"))
            draft.cash_out(name, win.amount("bonus_amount"))
            cashed[name] += win.amount("cashout_amount") - win.amount("cashout_fee")
    for name, amount in (+cashed).items():  # paid instead of the pot, which is still listed as won
        draft.cash_out(name, amount - draft.seats[name].won)

    draft.close_street()
    seats = draft.seats.values()
    rake, fee = (sum(pot.amount(key) for pot in pots) for key in ("rake", "jackpot"))
    left = draft.added + sum(seat.paid - seat.won for seat in seats)
    returned = sum(seat.returned for seat in seats)
    if 0 < fee <= rake == left - returned:  # some writers count the jackpot in the rake
        rake -= fee
    has_rake = any(pot.has("rake") for pot in pots)
    # The specification leaves uncalled bets out of wins, but not every writer does.
    uncalled_in_win = left == rake + fee if has_rake else left < returned
    return finish(draft, rake=rake if has_rake else None, fee=fee, uncalled_in_win=uncalled_in_win)


READER = Reader("ohh", parse, detect=detect, split=split)
