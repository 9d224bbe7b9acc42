"""Open Hand History. Reading back what is written here gives an equal `Hand`."""

import json
import re
from decimal import Decimal
from itertools import pairwise
from math import gcd
from typing import Any

from railbird.amounts import amount_text
from railbird.history import outcomes
from railbird.history.identity import hand_key
from railbird.history.sites.ohh import extras
from railbird.history.sites.ohh.terms import (
    ACTIONS,
    BET_TYPES,
    EXTRA,
    PLAY_MONEY_CODE,
    SITE_NAMES,
    STREET_NAMES,
    site_named,
)
from railbird.history.writers.ids import numeric_id
from railbird.table.moves import BOARD_SIZES, POSTS, STREETS, Kind
from railbird.table.record import CHIPS, PLAY_MONEY, Hand, Tournament

Json = dict[str, Any]

_SPEC_VERSION = "1.4.7"
_TABLE_SIZES = (2, 6, 9, 10)
_CURRENCY_CODE = re.compile(r"(?!FPP|PPC)[A-Z]{3}")
_LONGEST_SERIAL_NUMBER = 6


class _Number(str):
    """Digits that go into the JSON as they are, and never through a float."""


def write(hand: Hand) -> str:
    """One JSON object on one line.

    A required field that the hand cannot fill gets a stand-in, and is listed under `EXTRA` as unknown.
    """
    kept = extras.kept_in(hand)
    bounties = extras.bounties_of(hand, kept) if hand.outcomes else []
    stakes, extra = hand.stakes, _extra(hand, bounties)
    site, start = _site_name(hand), extras.start_of(hand)
    ids = {player.name: index for index, player in enumerate(hand.players)}
    currency = _currency_code(hand.tournament.currency if hand.tournament else stakes.currency)
    seats = max(len(hand.players), *(player.seat for player in hand.players))
    flags = {"Run_It_Twice": len(hand.boards) > 1, "Observed": hand.hero is None, "Cap": stakes.cap}
    flags |= {"Anonymous": hand.anonymous, **dict.fromkeys(kept.texts("flags"), True)}
    ohh = {
        "spec_version": _SPEC_VERSION,
        "site_name": site,
        "network_name": site,
        "internal_version": _SPEC_VERSION,
        "tournament": True if hand.tournament else None,
        "tournament_info": _tournament(hand.tournament, start, currency, extras.tournament_fields(kept))
        if hand.tournament
        else None,
        "game_number": numeric_id(hand) if "id" in extra else hand.id,
        "start_date_utc": start,
        "table_name": hand.table,
        "table_handle": kept.text("table_handle") or None,
        "table_skin": kept.text("table_skin") or None,
        "game_type": "Holdem",
        "bet_limit": {"bet_type": BET_TYPES[stakes.structure], "bet_cap": _amount(hand, stakes.cap)},
        "table_size": hand.max_seats or next((size for size in _TABLE_SIZES if size >= seats), 10),
        "currency": currency,
        "dealer_seat": hand.button,
        "small_blind_amount": _amount(hand, stakes.small_blind),
        "big_blind_amount": _amount(hand, stakes.big_blind),
        "ante_amount": _amount(hand, stakes.ante),
        "hero_player_id": hand.hero,
        "flags": [flag for flag, applies in flags.items() if applies],
        "players": [
            {
                "id": index,
                "seat": each.seat,
                "name": each.name,
                "starting_stack": _amount(hand, each.stack),
                "player_bounty": each.bounty,
            }
            for index, each in sorted(enumerate(hand.players), key=lambda pair: pair[1].seat)
        ],
        "rounds": _rounds(hand),
        "pots": _pots(hand),
        "tournament_bounties": [
            {"player_id": ids[winner], "bounty_won": won, "defeated_player_id": ids[loser]}
            for winner, won, loser in bounties
        ]
        or None,
        EXTRA: extra or None,
    }
    return _json({"ohh": ohh}) + "\n"


def _json(value: object) -> str:
    """Keys whose value is None are left out."""
    if isinstance(value, dict):
        return "{" + ",".join(f'"{k}":{_json(v)}' for k, v in value.items() if v is not None) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_json, value)) + "]"
    if isinstance(value, Decimal):
        return f"{value:f}"
    return str(value) if type(value) in (int, _Number) else json.dumps(value)


def _amount(hand: Hand, amount: int) -> _Number:
    return _Number(amount_text(amount, hand.stakes.scale, cents=True))


def _site_name(hand: Hand) -> str:
    return SITE_NAMES.get(hand.site, (hand.site,))[0]


def _currency_code(currency: str | None) -> str:
    """The format has no word for chips or points, which are nearest to play money."""
    if currency == "USDT":
        return "USD"
    return currency if currency and _CURRENCY_CODE.fullmatch(currency) else PLAY_MONEY_CODE


def _without_code(currency: str | None) -> str | None:
    return None if currency in (PLAY_MONEY, _currency_code(currency)) else currency


def _extra(hand: Hand, bounties: list[extras.Bounty]) -> Json:
    stakes, tournament = hand.stakes, hand.tournament
    unknown = {
        "start_date_utc": hand.time is None,
        "time_zone": hand.time and not hand.time.tzinfo,
        "table_size": hand.max_seats is None,
        "buy_in_currency": tournament and tournament.currency is None,
    }
    # Trackers drop a hand whose game_number they have seen, so one that restarts in each file won't do.
    is_serial = len(hand.id) <= _LONGEST_SERIAL_NUMBER and hand_key(hand) != hand.id
    has_own_bet = stakes.small_bet not in (0, stakes.big_blind)
    extra = {
        "id": is_serial and hand.id,
        "site": site_named(_site_name(hand)) != hand.site and hand.site,
        "currency": stakes.currency != CHIPS and stakes.currency
        if tournament
        else _without_code(stakes.currency),
        "buy_in_currency": tournament and _without_code(tournament.currency),
        "small_bet": has_own_bet and _amount(hand, stakes.small_bet),
        "big_bet": stakes.big_bet and _amount(hand, stakes.big_bet),
        "outcomes": hand.outcomes != extras.outcomes_of(bounties) and outcomes.as_tables(hand.outcomes),
        "scale": stakes.scale != _scale_when_read(hand) and stakes.scale,
        "ids_in_order": not _order_is_evident(hand),
        "charges": [
            {"player_id": index, "amount": _amount(hand, -player.cash_out)}
            for index, player in enumerate(hand.players)
            if player.cash_out < 0 and player.won + player.cash_out <= 0
        ],
        "unknown": [field for field, applies in unknown.items() if applies],
        "notes": list(hand.notes),
    }
    return {key: value for key, value in extra.items() if value}


def _order_is_evident(hand: Hand) -> bool:
    """Whether the seats and the blinds are enough to tell the order of the players."""
    seats = [player.seat for player in hand.players]
    first_blind = Kind.BIG_BLIND if len(seats) == 2 else Kind.SMALL_BLIND
    posts = {move.kind: move.player for move in hand.moves}
    clockwise = sum(seat > after for seat, after in pairwise([*seats, seats[0]])) == 1
    return clockwise and posts.get(first_blind, posts.get(Kind.BIG_BLIND)) == 0


def _scale_when_read(hand: Hand) -> int:
    stakes = hand.stakes
    common = gcd(
        *(
            stakes.small_blind,
            stakes.big_blind,
            stakes.ante,
            stakes.small_bet,
            stakes.big_bet,
            stakes.cap,
            hand.added,
            hand.fee,
        ),
        *(move.amount for move in hand.moves),
        *(gcd(player.stack, player.won, player.cash_out) for player in hand.players),
    )
    scale = 1 if stakes.currency in (CHIPS, PLAY_MONEY) and not common % stakes.scale else 100
    while common * scale % stakes.scale:
        scale *= 10
    return scale


def _tournament(tournament: Tournament, start: str, currency: str, kept: Json) -> Json:
    """Only an Open Hand History tells of the tournament's start, stack, type and speed, which are required."""
    return {
        "tournament_number": tournament.id,
        "name": tournament.id,
        "start_date_utc": start,
        "currency": currency,
        "buyin_amount": tournament.buy_in and tournament.buy_in - kept.get("bounty_fee_amount", 0),
        "fee_amount": tournament.fee,
    } | kept


def _rounds(hand: Hand) -> list[Json]:
    actions: list[list[Json]] = [[] for _ in STREETS]
    for move in hand.moves:
        action = {"player_id": move.player, "action": ACTIONS[move.kind]}
        actions[move.street].append(action | {"amount": _amount(hand, move.amount), "is_allin": move.all_in})
    dealt, showdown = _card_actions(hand)
    posts = next((at for at, move in enumerate(hand.moves) if move.kind not in POSTS), len(hand.moves))
    actions[0][posts:posts] = dealt
    if hand.added:
        actions[0].insert(0, {"action": "Add to Pot", "amount": _amount(hand, hand.added)})

    rounds: list[tuple[str, list[str] | None, list[Json]]] = [(STREET_NAMES[0], None, actions[0])]
    for run, board in enumerate(hand.boards):
        for street in STREETS[1:]:
            before, size = BOARD_SIZES[street - 1 : street + 1]
            if len(board) >= size and not (run and board[:size] == hand.board[:size]):
                cards = [*map(str, board[before:size])]
                rounds.append((STREET_NAMES[street], cards, [] if run else actions[street]))
    if showdown or hand.showdown:
        rounds.append(("Showdown", None, showdown))
    return [
        {
            "id": number,
            "street": name,
            "cards": new_cards,
            "actions": [{"action_number": place} | action for place, action in enumerate(made, 1)],
        }
        for number, (name, new_cards, made) in enumerate(rounds)
    ]


def _card_actions(hand: Hand) -> tuple[list[Json], list[Json]]:
    """Those at the deal, and those at the showdown."""

    def action(name: str, index: int) -> Json:
        return {"player_id": index, "action": name, "cards": [*map(str, hand.players[index].hole)] or None}

    mucked = [index for index in hand.showdown if index not in hand.shown and not hand.players[index].won]
    acting, at_showdown = {move.player for move in hand.moves}, (*hand.shown, *mucked)
    dealt = [
        action("Dealt Cards", index)
        for index, player in enumerate(hand.players)
        if index not in acting or (player.hole and (index == hand.hero or index not in at_showdown))
    ]
    return dealt, [
        action("Mucks Cards" if index in mucked else "Shows Cards", index) for index in at_showdown
    ]


def _shares(hand: Hand) -> list[tuple[int, dict[int, int]]]:
    """Each pot with its winnings. A `Hand` has only each player's total, which fills the side pots first."""
    left = [player.won for player in hand.players]
    pots: list[tuple[int, dict[int, int]]] = []
    for pot in reversed(hand.pots):
        claimed = sum(left[index] for index in pot.players)
        available, wins = min(claimed, pot.amount), {}
        for index in pot.players:
            if left[index] and (share := available * left[index] // claimed):
                wins[index] = share
            claimed, available = claimed - left[index], available - wins.get(index, 0)
            left[index] -= wins.get(index, 0)
        pots.insert(0, (pot.amount, wins))
    if any(left):  # the site divided the pots in some way of its own
        return [(hand.pot, {index: player.won for index, player in enumerate(hand.players) if player.won})]
    return pots


def _pots(hand: Hand) -> list[Json]:
    # In this format a cash-out is all that the player gets, in place of what they won.
    cashed = {
        index: _amount(hand, player.won + player.cash_out)
        for index, player in enumerate(hand.players)
        if player.cash_out and player.won + player.cash_out > 0
    }
    pots, fee = [], hand.fee
    for number, (amount, wins) in enumerate(_shares(hand)):
        withheld = amount - sum(wins.values())
        jackpot = min(fee, withheld)
        fee -= jackpot
        wins |= {index: 0 for index in cashed if not hand.players[index].won}
        player_wins = [
            {"player_id": index, "win_amount": _amount(hand, won), "cashout_amount": cashed.pop(index, None)}
            for index, won in wins.items()
        ]
        pots.append(
            {
                "number": number,
                "amount": _amount(hand, amount),
                "rake": _amount(hand, withheld - jackpot),
                "jackpot": _amount(hand, jackpot) if jackpot else None,
                "player_wins": player_wins,
            }
        )
    return pots
