"""What an all-in was worth before the last cards fell."""

from railbird.table.moves import BOARD_SIZES, Street
from railbird.table.record import Hand


def expected_winnings(hand: Hand) -> list[float] | None:
    """Each player's exact share of every pot, after rake, as of the end of the betting.

    None unless that came before the river with all live cards known. Cash-outs and second runs are ignored.
    """
    live, street = hand.showdown, hand.moves[-1].street
    if not live or street is Street.RIVER or any(len(hand.players[player].hole) < 2 for player in live):
        return None
    if len(hand.board) < BOARD_SIZES[street]:  # the record leaves the board out
        return None
    from railbird.showdown.calculator import equity

    board, after_rake = hand.board[: BOARD_SIZES[street]], 1 - hand.rake / hand.pot
    expected = [0.0] * len(hand.players)
    for amount, contenders in hand.pots:
        shares = [1.0]
        if len(contenders) > 1:
            dead = [card for player in live if player not in contenders for card in hand.players[player].hole]
            holes = (hand.players[player].hole for player in contenders)
            shares = [
                each.equity for each in equity(*holes, board=board, dead=dead, exact=True, threads=1).players
            ]
        for player, share in zip(contenders, shares, strict=True):
            expected[player] += share * amount * after_rake
    return expected
