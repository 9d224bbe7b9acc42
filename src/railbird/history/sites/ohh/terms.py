"""The words of Open Hand History, for both its reader and its writer."""

import re

from railbird.table.moves import Kind
from railbird.table.record import Structure

EXTRA = "railbird"
"""The one key of our own in a hand. It holds what the specification has no field for, and is often absent."""

PLAY_MONEY_CODE = "XPM"
BET_TYPES = {Structure.NO_LIMIT: "NL", Structure.POT_LIMIT: "PL", Structure.FIXED_LIMIT: "FL"}
STREET_NAMES = ("Preflop", "Flop", "Turn", "River")
ACTIONS = {
    Kind.ANTE: "Post Ante",
    Kind.DEAD_BLIND: "Post Dead",
    Kind.SMALL_BLIND: "Post SB",
    Kind.BIG_BLIND: "Post BB",
    Kind.POST: "Post Extra Blind",
    Kind.STRADDLE: "Straddle",
    Kind.FOLD: "Fold",
    Kind.CHECK: "Check",
    Kind.CALL: "Call",
    Kind.BET: "Bet",
    Kind.RAISE: "Raise",
}
SITE_NAMES = {
    "pokerstars": ("PokerStars",),
    "ggpoker": ("GGPoker", "GG Network"),
    "partypoker": ("PartyPoker",),
    "888": ("888 Poker", "Pacific Poker"),
    "ipoker": ("iPoker", "iPoker Network"),
    "winamax": ("Winamax",),
    "wpn": ("Winning Poker Network", "Americas Cardroom", "ACR Poker", "ACR"),
    "ignition": ("Ignition", "Ignition Casino", "Ignition Poker", "Bovada", "Bodog"),
    "pokernow": ("PokerNow",),
}
"""The first of each is the one that is written."""

_NOT_A_LETTER = re.compile(r"[\W_]+")


def plain(name: str) -> str:
    """A name without the case, spaces and marks in which writers differ."""
    return _NOT_A_LETTER.sub("", name).lower()


_SITES = {plain(name): site for site, names in SITE_NAMES.items() for name in (site, *names)}


def site_named(name: str) -> str:
    return _SITES.get(plain(name.lower().removesuffix(".com").removesuffix(".club")), name)
