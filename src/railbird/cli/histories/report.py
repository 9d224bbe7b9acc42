"""A played hand, laid out for a person."""

from railbird.amounts import grouped_text
from railbird.cards.card import cards_text
from railbird.cli.common.terminal import (
    Piece,
    Styled,
    card_pieces,
    percent,
    plain,
    print_line,
    print_table,
    print_wrapped,
)
from railbird.history.replay.streets import StreetView, equities, streets
from railbird.showdown.best_hand import rank
from railbird.table.moves import POSTS, Kind, Move
from railbird.table.record import Hand

_POSTS = {Kind.POST: "a blind out of position", Kind.DEAD_BLIND: "a dead blind", Kind.STRADDLE: "a straddle"}


def money(hand: Hand, amount: int, signed: bool = False) -> str:
    return grouped_text(amount, hand.stakes.scale, signed)


def print_hand(hand: Hand, with_equity: bool) -> None:
    stakes, names = hand.stakes, [plain(player.name) for player in hand.players]
    blinds = f"{money(hand, stakes.small_blind)}/{money(hand, stakes.big_blind)}"
    facts = [f"{stakes.structure} {blinds} {stakes.currency}"]
    facts += [f"ante {money(hand, stakes.ante)}"] if stakes.ante else []
    facts += [f"tournament {hand.tournament.id}"] if hand.tournament else []
    facts += [f"table {hand.table}"] if hand.table else []
    facts += [f"{hand.time:%Y-%m-%d %H:%M:%S %Z}".strip()] if hand.time else []
    print_line(Styled(plain(f"Hand {hand.id} ({hand.site})"), "bold"))
    print_wrapped(plain(", ".join(facts)))
    for text in hand.notes:
        print_wrapped(plain(text), "Note: ")
    print()
    rows = [
        [
            position,
            name + " (hero)" * (index == hand.hero),
            money(hand, p.stack),
            cards_text(p.hole, " "),
            money(hand, p.net, True),
        ]
        for index, (position, name, p) in enumerate(zip(hand.positions, names, hand.players, strict=True))
    ]
    print_table(["Seat", "Player", "Stack", "Cards", "Net"], rows, [0, 1, 3])
    for view in streets(hand):
        _print_street(hand, view, names, with_equity)
    _print_result(hand, names)
    print()


def _print_street(hand: Hand, view: StreetView, names: list[str], with_equity: bool) -> None:
    pieces: list[Piece] = [Styled(str(view.street).title(), "bold")]
    for run, board in enumerate(filter(None, view.boards)):
        pieces += [" / " if run else "  ", *card_pieces(board)]
    print()
    print_line(*pieces, f"  (pot {money(hand, view.pot)})" if view.pot else "")
    if with_equity and (shares := equities(hand, view)):
        print_wrapped(
            ", ".join(f"{names[player]} {percent(share, 1)}%" for player, share in shares.items()),
            "  Equity: ",
        )
    if antes := [move for move in view.moves if move.kind is Kind.ANTE]:
        print(f"  Antes of {money(hand, sum(move.amount for move in antes))} in all")
    for move in view.moves:
        if move.kind is not Kind.ANTE or move.all_in:
            print(f"  {names[move.player]} {_in_words(hand, move)}{' and is all-in' * move.all_in}")
    if view.returned:
        print(f"  {money(hand, view.returned[1])} goes back to {names[view.returned[0]]}")


def _in_words(hand: Hand, move: Move) -> str:
    if move.kind in POSTS:
        what = _POSTS.get(move.kind) or "the " + move.kind.replace("_", " ")
        return f"posts {what} of {money(hand, move.amount)}"
    if move.kind is Kind.RAISE:
        return f"raises to {money(hand, move.total)}"
    return f"{move.kind}s {money(hand, move.amount)}" if move.amount else f"{move.kind}s"


def _print_result(hand: Hand, names: list[str]) -> None:
    print()
    rake = f", rake {money(hand, hand.rake)}" if hand.rake else ""
    print_line(
        Styled("Showdown" if hand.showdown else "Result", "bold"), f"  (pot {money(hand, hand.pot)}{rake})"
    )
    for number, pot in enumerate(hand.pots if len(hand.pots) > 1 else ()):
        title = f"  Side pot {number}: " if number else "  Main pot: "
        print_wrapped(
            f"{money(hand, pot.amount)} for {', '.join(names[player] for player in pot.players)}", title
        )
    for index in hand.shown:
        hole = hand.players[index].hole
        made = " / ".join(rank(hole + board).description for board in hand.boards if board)
        print_wrapped(f"{names[index]} shows {cards_text(hole, ' ')}{': ' if made else ''}{made}", "  ")
    for index, (name, player) in enumerate(zip(names, hand.players, strict=True)):
        if index in hand.showdown and index not in hand.shown and not player.won:
            print(f"  {name} mucks")
        if player.won:
            print(f"  {name} wins {money(hand, player.won)}")
        if player.cash_out:
            print(f"  {name} has a cash-out of {money(hand, player.cash_out, True)}")
