"""Winamax tournament summaries, which have a block for each of their owner's entries."""

import re
from pathlib import PureWindowsPath

from railbird.history.parsing.leftovers import summary_lines
from railbird.history.problems import BadHandError, OtherGameError
from railbird.history.results import Result
from railbird.history.tournaments.prizes import (
    COUNT,
    Money,
    award,
    count,
    currency_of,
    line_after,
    paid_in,
    price,
    start_time,
    summary_reader,
)

_START = r"Winamax Poker [-\u2013\u2014] Tournament summary"
_HEADER = re.compile(rf"{_START}(?:[^\n]{{1,200}}\(\d{{1,20}}\))?")
_NUMBER = re.compile(r"[^\n]{1,200}\((\d{1,20})\)")
_GAME_IN_LEVELS = re.compile(r"\[[\d.]++-[\d.]++:[\d.]++:\d++:([^,\]\n]++)")
_GAME_IN_NAME = re.compile(r"_(?:real|play)_([^_]++)_")
_KNOWN = summary_lines(
    rf"{_START}|(?:Player|Buy-In|Rebuy cost|Addon cost|(?:Your|Total) (?:rebuys|addons)|Registered players"
    r"|Mode|Type|Speed|Flight ID|Levels|Prizepool) ?:|Tournament started|You (?:played|finished in|won)"
)
_PLACE = re.compile(rf"({COUNT}) ?(?:st|nd|rd|th) place")


def _results(text: str, file: str) -> list[Result]:
    game = _GAME_IN_LEVELS.search(text) or _GAME_IN_NAME.search(PureWindowsPath(file).name)
    if game and not game[1].lower().startswith("holdem"):
        raise OtherGameError(f"not Texas Hold'em: {game[1][:80]}")
    # Equal blocks are copies, since each entry has its own duration and place.
    blocks = dict.fromkeys(block.strip() for block in re.split(_START, text)[1:] or [""])
    entries = [_entry(block) for block in blocks]
    last = entries[-1]
    prizes, costs = [entry.prize for entry in entries], [entry.cost for entry in entries]
    return [
        last._replace(
            prize=None if None in prizes else sum(filter(None, prizes)),
            bounties=sum(entry.bounties or 0 for entry in entries) or None,
            cost=None if None in costs else sum(filter(None, costs)),
        )
    ]


def _entry(block: str) -> Result:
    number, place = _NUMBER.match(block), _PLACE.match(line_after("You finished in", block) or "")
    if number is None or place is None:
        raise BadHandError("the summary is cut off: it has no tournament number or no finish")
    buy_in = price(line_after("Buy-In ?:", block) or "")
    bought = [
        (_count(f"Your {what}s ?:", block) or 0, price(line_after(f"{what} cost ?:", block) or ""))
        for what in ("rebuy", "addon")
    ]
    prizes, bounties = _winnings(line_after("You won", block) or "0")
    currency = currency_of(buy_in, *(each for _, each in bought), *prizes, *bounties)
    amounts = [paid_in(currency, prize) for prize in prizes]
    cost = buy_in.amount + sum(times * each.amount for times, each in bought if each) if buy_in else None
    return Result(
        "winamax",
        number[1],
        line_after("Player ?:", block) or None,
        is_hero=True,
        place=count(place[1]),
        prize=None if None in amounts else sum(filter(None, amounts)),
        bounties=sum(paid_in(currency, bounty) or 0 for bounty in bounties),
        cost=None if any(times and each is None for times, each in bought) else cost,
        currency=currency,
        entrants=_count("Registered players ?:", block),
        time=start_time(block),
    )


def _count(label: str, block: str) -> int | None:
    found = re.fullmatch(COUNT, line_after(label, block) or "")
    return count(found[0]) if found else None


def _winnings(text: str) -> tuple[list[Money | None], list[Money | None]]:
    """Prizes and bounties, from such as `12€ + Ticket 5€ + Bounty 3€`."""
    parts = [part.strip() for part in text.split("+")]
    return (
        [award(part.removeprefix("Ticket")) for part in parts if not part.startswith("Bounty")],
        [award(part.removeprefix("Bounty")) for part in parts if part.startswith("Bounty")],
    )


READER = summary_reader("winamax", _HEADER, _results, _KNOWN)
