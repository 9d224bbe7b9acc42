"""PHH. What it has no field for goes under keys that start with an underscore, which other readers ignore."""

import json
from collections.abc import Iterator
from datetime import UTC
from itertools import groupby

from railbird.amounts import amount_text
from railbird.cards.card import cards_text
from railbird.errors import InputError
from railbird.history.sites.phh.fields import posts_from, stakes_from
from railbird.table.betting import Betting
from railbird.table.game import Game, Post
from railbird.table.moves import BOARD_SIZES, DEAD_POSTS, POSTS, Kind, Move
from railbird.table.record import CHIPS, PLAY_MONEY, Hand, Structure
from railbird.table.spot import Action

_CODES = {Kind.FOLD: "f", Kind.CHECK: "cc", Kind.CALL: "cc"}


class _Bare(str):
    """Text that is already TOML."""


def write(hand: Hand) -> str:
    stakes, players, tournament = hand.stakes, hand.players, hand.tournament

    def number(amount: int) -> _Bare:
        return _Bare(amount_text(amount, stakes.scale))

    antes, blinds = _forced_bets(hand)
    posts = posts_from(antes, blinds)
    fixed, is_money = stakes.structure is Structure.FIXED_LIMIT, stakes.currency not in (CHIPS, PLAY_MONEY)
    time = hand.time and (hand.time.astimezone(UTC) if hand.time.tzinfo else hand.time)
    showdown_order = [player for player in hand.shown if player in hand.showdown]
    usual_stakes = stakes_from(posts)
    fields = {
        "variant": "FT" if fixed else "NT",
        "ante_trimming_status": len(set(antes)) == 1,
        "antes": [*map(number, antes)],
        "blinds_or_straddles": [*map(number, blinds)],
        "small_bet": number(stakes.small_bet) if fixed else None,
        "big_bet": number(2 * stakes.small_bet) if fixed else None,
        "min_bet": None if fixed else number(stakes.big_blind),
        "starting_stacks": [number(player.stack) for player in players],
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
        "finishing_stacks": [number(player.stack + player.net) for player in players],
        "winnings": [number(player.won) for player in players],
        "currency": stakes.currency if is_money else None,
        "_currency": PLAY_MONEY if stakes.currency == PLAY_MONEY else None,
        "_pot_limit": stakes.structure is Structure.POT_LIMIT or None,
        "_stakes": None if usual_stakes == stakes[1:4] else [*map(number, stakes[1:4])],
        "_button": None if hand.button == players[-1].seat else hand.button,
        "_hero": None if hand.hero is None else players[hand.hero].name,
        "_cash_outs": [number(p.cash_out) for p in players] if any(p.cash_out for p in players) else None,
        "_other_boards": [cards_text(board) for board in hand.boards[1:]] or None,
        "_shown": None
        if tuple(showdown_order) == hand.shown
        else [f"p{player + 1}" for player in hand.shown],
        "_notes": list(hand.notes) or None,
        "_moves": None if _follows_from_actions(hand, posts) else list(_exact_moves(hand)),
    }
    extras = {"_rake": hand.rake, "_fee": hand.fee, "_added": hand.added, "_cap": stakes.cap}
    fields |= {key: number(amount) for key, amount in extras.items() if amount}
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
    return (
        value
        if isinstance(value, _Bare)
        else json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    )


def _forced_bets(hand: Hand) -> tuple[list[int], list[int]]:
    """The antes and the blinds as PHH lists them, at full size even if a player was short."""
    count, stakes = len(hand.players), hand.stakes
    antes, blinds = [0] * count, [0] * count
    full = {Kind.ANTE: stakes.ante, Kind.SMALL_BLIND: stakes.small_blind, Kind.BIG_BLIND: stakes.big_blind}
    for move in hand.moves:
        if move.kind in POSTS:
            size = max(move.amount, full.get(move.kind, 0) * move.all_in)
            if move.kind in DEAD_POSTS:
                antes[move.player] += size
            else:
                blinds[move.player] += -size if move.kind is Kind.POST else size
    # A blind who was all-in on the ante posts nothing, but the others still act as if they had.
    broke = {move.player for move in hand.moves if move.kind is Kind.ANTE and move.all_in and not move.total}
    small, big = (1, 0) if count == 2 else (0, 1)
    for player, size in ((small, stakes.small_blind), (big, stakes.big_blind)):
        if player in broke:
            blinds[player] = size
    return (antes[::-1], blinds[::-1]) if count == 2 else (antes, blinds)


def _follows_from_actions(hand: Hand, posts: list[Post]) -> bool:
    """Whether our own rules, given only the decisions, make exactly these moves."""
    stakes = hand.stakes
    try:
        game = Game(stakes.small_blind, stakes.big_blind, stakes.structure, small_bet=stakes.small_bet)
        betting = Betting(game, [player.stack for player in hand.players], posts)
        for move in hand.moves:
            if move.kind not in POSTS:
                calls = Action.fold() if move.kind is Kind.FOLD else Action.call()
                betting.act(calls if move.kind in _CODES else Action.raise_to(move.total))
    except InputError:
        return False
    return betting.actor is None and betting.moves == hand.moves


def _by_street(hand: Hand) -> Iterator[tuple[str, list[Move]]]:
    """The cards that open each street that was dealt, and its moves."""
    moves = {street: list(group) for street, group in groupby(hand.moves, lambda move: move.street.value)}
    for street, size in enumerate(BOARD_SIZES):
        if size <= len(hand.board):
            yield cards_text(hand.board[BOARD_SIZES[street - 1] : size]), moves.get(street, [])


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
