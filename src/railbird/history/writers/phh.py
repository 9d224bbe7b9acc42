"""PHH. What it has no field for goes under keys that start with an underscore, which other readers ignore."""

import json
import re
from collections.abc import Iterator
from datetime import UTC
from decimal import Decimal
from itertools import groupby

from railbird.amounts import amount_text
from railbird.cards.card import cards_text
from railbird.errors import InputError
from railbird.history import outcomes
from railbird.history.replay.streets import last_street
from railbird.history.sites.phh.fields import DEEP_STACK
from railbird.history.sites.phh.forced_bets import open_at, posts_from, stakes_from
from railbird.table.betting import Betting
from railbird.table.game import Game, Post
from railbird.table.moves import BOARD_SIZES, DEAD_POSTS, POSTS, Kind, Move, Street
from railbird.table.record import CHIPS, PLAY_MONEY, Hand, Player, Structure
from railbird.table.spot import Action

_CODES = {Kind.FOLD: "f", Kind.CHECK: "cc", Kind.CALL: "cc"}
_PLAYING_ON = (Kind.CHECK, Kind.CALL, Kind.BET, Kind.RAISE)
_QUOTED = json.JSONEncoder(ensure_ascii=False).encode
_NOT_KEPT = re.compile(r"[\x7f\xa0\u2007\u202f\ufdd0\ufeff]")
"""TOML forbids the first, and reading a file changes the others."""


class _Bare(str):
    """Text that is already TOML."""


def write(hand: Hand) -> str:
    stakes, players, tournament = hand.stakes, hand.players, hand.tournament

    def number(amount: int) -> _Bare:
        return _Bare(amount_text(amount, stakes.scale))

    def stack(player: Player, amount: int) -> _Bare:
        return _Bare("inf") if player.stack == deep else number(amount)

    deep = DEEP_STACK * stakes.scale
    antes, blinds = _forced_bets(hand)
    posts = posts_from(antes, blinds)
    fixed, is_money = stakes.structure is Structure.FIXED_LIMIT, stakes.currency not in (CHIPS, PLAY_MONEY)
    time = hand.time and (hand.time.astimezone(UTC) if hand.time.tzinfo else hand.time)
    showdown_order = [player for player in hand.shown if player in hand.showdown]
    least_bet, usual_stakes = stakes.small_bet or stakes.big_blind, stakes_from(posts)
    antes_only = not any(blinds) and stakes[1:4] == (0, least_bet, usual_stakes[2]) and stakes.ante > 0
    follows = _follows_from_actions(hand, posts, antes_only)
    fields = {
        "variant": "FT" if fixed else "NT",
        "ante_trimming_status": len(set(antes)) == 1,
        "antes": [*map(number, antes)],
        "blinds_or_straddles": [*map(number, blinds)],
        "small_bet": number(stakes.small_bet) if fixed else None,
        "big_bet": number(stakes.big_bet or 2 * stakes.small_bet) if fixed else None,
        "min_bet": None if fixed else number(least_bet),
        "starting_stacks": [stack(player, player.stack) for player in players],
        "actions": list(_actions(hand, showdown_order)),
        "venue": hand.site,
        "time": time and _Bare(time.time().isoformat()),
        "time_zone": "UTC" if time and time.tzinfo else None,
        **({"day": time.day, "month": time.month, "year": time.year} if time else {}),
        "hand": int(hand.id) if _is_plain_number(hand.id) else hand.id,
        "seats": [player.seat for player in players],
        "seat_count": hand.max_seats,
        "table": hand.table or None,
        "players": [player.name for player in players],
        "finishing_stacks": [stack(player, player.stack + player.net) for player in players],
        "winnings": [number(player.won) for player in players],
        "currency": stakes.currency if is_money else None,
        "_currency": PLAY_MONEY if stakes.currency == PLAY_MONEY else None,
        "_pot_limit": stakes.structure is Structure.POT_LIMIT or None,
        "_stakes": None if antes_only or usual_stakes == stakes[1:4] else [*map(number, stakes[1:4])],
        "_button": None if hand.button == players[-1].seat else hand.button,
        "_hero": None if hand.hero is None else players[hand.hero].name,
        "_cash_outs": [number(p.cash_out) for p in players] if any(p.cash_out for p in players) else None,
        "_other_boards": [cards_text(board) for board in hand.boards[1:]] or None,
        "_shown": None
        if tuple(showdown_order) == hand.shown
        else [f"p{player + 1}" for player in hand.shown],
        "_notes": list(hand.notes) or None,
        "_moves": None if follows else list(_exact_moves(hand)),
        "_local_time": True if time and not time.tzinfo else None,
        "_bounties": {f"p{n}": p.bounty for n, p in enumerate(players, 1) if p.bounty is not None} or None,
        "_outcomes": outcomes.as_tables(hand.outcomes) or None,
        "_anonymous": hand.anonymous or None,
        "_ohh": hand.extras or None,
    }
    extras = {"_rake": hand.rake, "_fee": hand.fee, "_added": hand.added, "_cap": stakes.cap}
    fields |= {key: number(amount) for key, amount in extras.items() if amount}
    if any(player.stack == deep for player in players):  # so that `winnings` are taken as they are
        fields["_rake"] = number(hand.rake)
    if tournament:
        costs = {"_buy_in": tournament.buy_in, "_entry_fee": tournament.fee}
        fields |= {"_tournament": tournament.id, "_buy_in_currency": tournament.currency}
        fields |= {key: _Bare(f"{cost:f}") for key, cost in costs.items() if cost is not None}
    return "".join(f"{key} = {_toml(value)}\n" for key, value in fields.items() if value is not None)


def _is_plain_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 19 and str(int(text)) == text


def _toml(value: object) -> str:
    """With tomlkit, writing a hand would take four times as long, and a match may save millions."""
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, _Bare):
        return value
    if isinstance(value, str):
        return _NOT_KEPT.sub(lambda found: f"\\u{ord(found[0]):04x}", _QUOTED(value))
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key} = {_toml(each)}' for key, each in value.items())}}}"
    return f"{value:f}" if isinstance(value, Decimal) else json.dumps(value)


def _forced_bets(hand: Hand) -> tuple[list[int], list[int]]:
    """The antes and the blinds as PHH lists them, at full size even if a player was short.

    PHH has no newcomer's post. To other readers it comes with the player's first call or raise, or, if they
    never make one, is an ante: either way the pot is the same.
    """
    count, stakes = len(hand.players), hand.stakes
    antes, blinds = [0] * count, [0] * count
    full = {Kind.ANTE: stakes.ante, Kind.SMALL_BLIND: stakes.small_blind, Kind.BIG_BLIND: stakes.big_blind}
    for move in hand.moves:
        if move.kind in POSTS:
            size = max(move.amount, full.get(move.kind, 0) * move.all_in)
            if move.kind is Kind.POST:
                plays_on = any(each.player == move.player and each.kind in _PLAYING_ON for each in hand.moves)
                antes[move.player] += 0 if plays_on else size
            elif move.kind in DEAD_POSTS:
                antes[move.player] += size
            else:
                blinds[move.player] += size
    # A blind who was all-in on the ante posts nothing, but the others still act as if they had.
    broke = {move.player for move in hand.moves if move.kind is Kind.ANTE and move.all_in and not move.total}
    small, big = (1, 0) if count == 2 else (0, 1)
    for player, size in ((small, stakes.small_blind), (big, stakes.big_blind)):
        if player in broke:
            blinds[player] = size
    return (antes[::-1], blinds[::-1]) if count == 2 else (antes, blinds)


def _follows_from_actions(hand: Hand, posts: list[Post], antes_only: bool) -> bool:
    """Whether our own rules, given only the decisions, make exactly these moves."""
    stakes = hand.stakes
    try:
        game = Game(stakes.small_blind, stakes.big_blind, stakes.structure, small_bet=stakes.small_bet)
        betting = Betting(game, [player.stack for player in hand.players], posts)
        if antes_only:
            open_at(betting, game.small_bet)
        for move in hand.moves:
            if stakes.big_bet and betting.street > Street.FLOP and not betting.top:
                open_at(betting, stakes.big_bet)
            if move.kind not in POSTS:
                calls = Action.fold() if move.kind is Kind.FOLD else Action.call()
                betting.act(calls if move.kind in _CODES else Action.raise_to(move.total))
    except InputError:
        return False
    return betting.actor is None and betting.moves == hand.moves


def _by_street(hand: Hand) -> Iterator[tuple[str, list[Move]]]:
    """The cards that open each street that was dealt, and its moves."""
    moves = {street: list(group) for street, group in groupby(hand.moves, lambda move: move.street.value)}
    board = cards_text(hand.board).ljust(10, "?")
    for street, size in enumerate(BOARD_SIZES[: last_street(hand) + 1]):
        yield board[2 * BOARD_SIZES[street - 1] : 2 * size], moves.get(street, [])


def _actions(hand: Hand, showdown_order: list[int]) -> Iterator[str]:
    holes = [cards_text(player.hole).ljust(4, "?") for player in hand.players]
    yield from (f"d dh p{number} {hole}" for number, hole in enumerate(holes, 1))
    for street, (cards, moves) in enumerate(_by_street(hand)):
        if cards:
            yield f"d db {cards}"
        for move in moves:
            if move.kind not in POSTS:
                code = _CODES.get(move.kind) or f"cbr {amount_text(move.total, hand.stakes.scale)}"
                yield f"p{move.player + 1} {code}"
        if street == hand.moves[-1].street:
            yield from (f"p{player + 1} sm {holes[player]}" for player in showdown_order)
    yield from (f"p{player + 1} sm" for player in hand.showdown if player not in hand.shown)


def _exact_moves(hand: Hand) -> Iterator[str]:
    for cards, moves in _by_street(hand):
        if cards:
            yield "deal"
        for move in moves:
            amount = amount_text(move.amount, hand.stakes.scale)
            yield f"p{move.player + 1} {move.kind} {amount}{' all-in' * move.all_in}"
