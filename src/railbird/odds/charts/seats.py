"""The names of the seats."""

from railbird.odds import checks

_BEFORE_THE_BLINDS = ("UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN")
_GROUPS = {"LJ": "middle", "HJ": "middle", "CO": "late", "BTN": "late", "SB": "blinds", "BB": "blinds"}


def positions(players: int) -> dict[str, str]:
    """Each seat's name and group (early, middle, late, blinds), in the order of play before the flop."""
    others = checks.whole("players", players, 2, 10) - 2
    if players == 2:
        names: tuple[str, ...] = ("BTN", "BB")
    else:
        # From six players on the first seat is UTG, and the lojack appears only behind it.
        early = max(others - 4, 1) if others >= 4 else 0
        names = (*_BEFORE_THE_BLINDS[:early], *_BEFORE_THE_BLINDS[early - others :], "SB", "BB")
    return {name: _GROUPS.get(name, "early") for name in names}
