"""A hand street by street, as a replayer shows it."""

from functools import partial
from typing import Any, NamedTuple

from railbird.amounts import json_amount
from railbird.cards.card import Card
from railbird.table.moves import BOARD_SIZES, STREETS, Kind, Move, Street
from railbird.table.pots import uncalled
from railbird.table.record import Hand


class StreetView(NamedTuple):
    street: Street
    boards: tuple[tuple[Card, ...], ...]
    """As they stand on this street: more than one only where they differ."""
    pot: int
    """As the street begins."""
    live: tuple[int, ...]
    """The players still in as it begins."""
    moves: tuple[Move, ...]
    returned: tuple[int, int] | None
    """A player, and the uncalled bet that they get back as it ends."""


def last_street(hand: Hand) -> Street:
    """The last that was dealt. The board alone does not tell, since a record may leave its cards out."""
    if hand.pots and hand.showdown:  # a hand that is still being played has no pots
        return Street.RIVER
    by_board = STREETS[BOARD_SIZES.index(len(hand.board))]
    return max(by_board, hand.moves[-1].street) if hand.moves else by_board


def streets(hand: Hand) -> list[StreetView]:
    """Each street that was dealt."""
    views, pot, live = [], hand.added, tuple(range(len(hand.players)))
    for street in STREETS[: last_street(hand) + 1]:
        moves = tuple(move for move in hand.moves if move.street == street)
        bets = [0] * len(hand.players)
        for move in moves:
            bets[move.player] = move.total
        leader, excess = uncalled(bets)
        if not street and not hand.moves[-1].street:  # this takes in an ante that nobody could match
            leader, excess = max(
                enumerate(player.returned for player in hand.players), key=lambda pair: pair[1]
            )
        boards = tuple(dict.fromkeys(board[: BOARD_SIZES[street]] for board in hand.boards))
        views.append(StreetView(street, boards, pot, live, moves, (leader, excess) if excess else None))
        pot += sum(move.amount for move in moves) - excess
        folds = {move.player for move in moves if move.kind is Kind.FOLD}
        live = tuple(player for player in live if player not in folds)
    return views


def equities(hand: Hand, view: StreetView) -> dict[int, float]:
    """Each live player's exact share of the main pot on this street, if all their cards are known.

    Before the flop it is of those who see the flop. Folded cards count as unknown, as they were.
    """
    from railbird.showdown.calculator import equity

    folds = {move.player for move in view.moves if move.kind is Kind.FOLD and not view.street}
    live = [player for player in view.live if player not in folds]
    holes = [hand.players[player].hole for player in live]
    if len(live) < 2 or len(hand.board) < BOARD_SIZES[view.street] or any(len(hole) < 2 for hole in holes):
        return {}
    shares = dict.fromkeys(live, 0.0)
    for board in view.boards:
        dead = {card for other in view.boards for card in other} - set(board)
        result = equity(*holes, board=board, dead=dead, exact=True, threads=1)
        for player, figures in zip(live, result.players, strict=True):
            shares[player] += figures.equity / len(view.boards)
    return shares


def hand_as_dict(hand: Hand, with_equity: bool = False) -> dict[str, Any]:
    """What `railbird replay --json` prints. Money is in dollars or chips, and players are given by name."""
    stakes, names = hand.stakes, [player.name for player in hand.players]

    money = partial(json_amount, scale=stakes.scale)

    def cards(held: tuple[Card, ...]) -> list[str]:
        return [str(card) for card in held]

    def street(view: StreetView) -> dict[str, Any]:
        moves = [
            {
                "player": names[m.player],
                "action": m.kind,
                "amount": money(m.amount),
                "total": money(m.total),
                "all_in": m.all_in,
            }
            for m in view.moves
        ]
        data = {"street": str(view.street), "pot": money(view.pot), "actions": moves}
        if with_equity:
            data["equity"] = {names[player]: share for player, share in equities(hand, view).items()}
        return data

    return {
        "id": hand.id,
        "site": hand.site,
        "time": hand.time and hand.time.isoformat(),
        "table": hand.table,
        "tournament": hand.tournament and hand.tournament.id,
        "structure": stakes.structure,
        "currency": stakes.currency,
        **{name: money(getattr(stakes, name)) for name in ("small_blind", "big_blind", "ante")},
        **{name: money(getattr(hand, name)) for name in ("pot", "rake", "fee", "added")},
        "hero": None if hand.hero is None else names[hand.hero],
        "players": [
            {
                "name": player.name,
                "seat": player.seat,
                "position": position,
                "cards": cards(player.hole),
                **{name: money(getattr(player, name)) for name in ("stack", "won", "cash_out", "net")},
            }
            for player, position in zip(hand.players, hand.positions, strict=True)
        ],
        "boards": [cards(board) for board in hand.boards],
        "pots": [
            {"amount": money(pot.amount), "players": [names[p] for p in pot.players]} for pot in hand.pots
        ],
        "streets": [street(view) for view in streets(hand)],
        "notes": list(hand.notes),
    }
