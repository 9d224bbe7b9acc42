"""Finishes, prizes and bounties that tournament hands announce.

Each `Result` holds only what happened in its hand: its `cost` is a rebuy, on top of the buy-in. Few hands
announce anything, so those are simply read again for their tournament and players.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from railbird.history import limits
from railbird.history.problems import BadHandError
from railbird.history.results import Result
from railbird.history.tournaments.prizes import COUNT, Money, award, count, currency_of, paid_in
from railbird.table.record import Hand

Parse = Callable[[str, str], Hand]
Results = Callable[[str, str], list[Result]]

_LONGEST_LINE = 400
_STARS_FINISH = re.compile(
    rf"(.+?) (?:finished the tournament(?: in ({COUNT})(?:st|nd|rd|th) place)?|(wins) the tournament)"
    r"(?: and receive[ds] (.+?))?(?: - congratulations!|\.)?"
)
_STARS_TICKET = re.compile(r"(.+?) wins an? (?:entry to tournament #\d+|.+ ticket)\.?")
_STARS_BOUNTY = re.compile(
    r"(.+?) (?:wins|split) (?:the )?(\S+)(?: bounty)? for (?:eliminating|splitting the elimination of) .+"
)
_STARS_REBUY = re.compile(r"(.+?) (?:re-buys|takes the add-on) and receives \d+ chips for (.+)")
_PARTY_FINISH = re.compile(rf"Player (.+) finished in ({COUNT})(?: place)?(?: and received (.+?))?\.?")
_IGNITION_HERO = re.compile(
    rf"[^:]+\[ME\] ?: (?:Ranking ({COUNT})|(Prize Cash|BOUNTY PRIZE) \[(.+)\]|Prize .+)", re.IGNORECASE
)


class _News(NamedTuple):
    """`kind` is "place", or "prize", "bounties" or "cost" with its money if that is stated."""

    player: str
    kind: str
    money: Money | None = None
    place: int | None = None


Announcements = Callable[[str, list[str]], Iterator[_News]]


def _stars(line: str, names: list[str]) -> Iterator[_News]:
    if found := _STARS_FINISH.fullmatch(line):
        yield _News(found[1], "place", place=1 if found[3] else count(found[2]) if found[2] else None)
        if found[3] or found[4]:
            yield _News(found[1], "prize", award(found[4] or ""))
    elif found := _STARS_BOUNTY.fullmatch(line):
        winners = [found[1]] if found[1] in names else re.split(r", | and ", found[1])
        if (bounty := award(found[2])) and set(winners) <= set(names):
            share = bounty._replace(amount=bounty.amount // len(winners))
            yield from (_News(winner, "bounties", share) for winner in winners)
    elif found := _STARS_REBUY.fullmatch(line):
        yield _News(found[1], "cost", award(found[2]))
    elif found := _STARS_TICKET.fullmatch(line):
        yield _News(found[1], "prize")


def _party(line: str, names: list[str]) -> Iterator[_News]:
    is_chat = any(line.startswith(f"{name}: ") for name in names)
    if not is_chat and (found := _PARTY_FINISH.fullmatch(line)):
        yield _News(found[1], "place", place=count(found[2]))
        if found[3]:
            yield _News(found[1], "prize", award(found[3]))


def _ignition(line: str, _names: list[str]) -> Iterator[_News]:
    """The other players are anonymous."""
    if found := _IGNITION_HERO.fullmatch(" ".join(line.split())):
        if found[1]:
            yield _News("Hero", "place", place=count(found[1]))
        else:
            kind = "bounties" if (found[2] or "").upper() == "BOUNTY PRIZE" else "prize"
            yield _News("Hero", kind, award(found[3] or ""))


def _result(hand: Hand, player: str, is_hero: bool, news: list[_News]) -> Result:
    assert hand.tournament
    currency = hand.tournament.currency or currency_of(None, *(each.money for each in news))

    def total(kind: str) -> int | None:
        amounts = [paid_in(currency, each.money) for each in news if each.kind == kind]
        added = sum(filter(None, amounts))
        return added if amounts and None not in amounts and added <= limits.RESULT_UNITS else None

    kinds = {each.kind for each in news}
    place = next((each.place for each in news if each.place), None)
    prize = 0 if "place" in kinds and "prize" not in kinds else total("prize")
    result = Result(hand.site, hand.tournament.id, player, is_hero, place, prize, total("bounties"))
    return result._replace(cost=total("cost"), currency=currency, time=hand.time)


def _reader(parse: Parse, signs: tuple[str, ...], read: Announcements, anonymous: bool = False) -> Results:
    def results(text: str, file: str) -> list[Result]:
        if not any(sign in text for sign in signs):
            return []
        try:
            hand = parse(text, file)
        except BadHandError:
            return []
        names = [player.name for player in hand.players]
        hero = "Hero" if anonymous else None if hand.hero is None else names[hand.hero]
        by_player: dict[str, list[_News]] = {}
        # Ignition sometimes prints a line twice, but two equal bounties can be real.
        seen: set[str] = set()
        for line in text.split("\n"):
            if len(line) > _LONGEST_LINE or '"' in line.partition(" said, ")[2] or line in seen:
                continue
            try:
                news = list(read(line.strip(), names))
            except BadHandError:
                continue
            for each in news:
                by_player.setdefault(each.player, []).append(each)
                if each.kind == "prize":
                    seen.add(line)
        if hand.tournament is None:
            return []
        return [_result(hand, player, player == hero, news) for player, news in by_player.items()]

    return results


def pokerstars_results(parse: Parse) -> Results:
    return _reader(parse, (" the tournament", " eliminati", " chips for ", " entry to ", " ticket"), _stars)


def partypoker_results(parse: Parse) -> Results:
    return _reader(parse, (" finished in ",), _party)


def ignition_results(parse: Parse) -> Results:
    return _reader(parse, ("Ranking", "Prize", "PRIZE"), _ignition, anonymous=True)
