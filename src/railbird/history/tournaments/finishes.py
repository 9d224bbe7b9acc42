"""The finishes, prizes, bounties and rebuys that tournament hands announce."""

import re
from decimal import Decimal

from railbird.history.parsing.amounts import decimal, units
from railbird.history.parsing.draft import Draft, News
from railbird.history.tournaments.prizes import COUNT, Money, award, count, currency_of, paid_in
from railbird.table.record import Hand, Outcome

_LONGEST_LINE = 400
_STARS_FINISH = re.compile(
    rf"(.+?) (?:finished the tournament(?: in ({COUNT})(?:st|nd|rd|th) place)?|(wins) the tournament)"
    r"(?: and receive[ds] (.+?))?(?: - congratulations!|\.)?"
)
_STARS_TICKET = re.compile(r"(.+?) wins an? (?:entry to tournament #\d+|.+ ticket)\.?")
_STARS_BOUNTY = re.compile(
    r"(.+?) (?:wins|split) (?:the )?(\S+)(?: bounty)? for (?:eliminating|splitting the elimination of) .+"
)
_STARS_REBUY = re.compile(rf"(.+?) (?:re-buys|takes the add-on) and receives ({COUNT}) chips(?: for (.+))?")
_PARTY_FINISH = re.compile(rf"Player (.+) finished in ({COUNT})(?: place)?(?: and received (.+?))?\.?")
_IGNITION_NEWS = re.compile(
    rf"(?i)Ranking (?P<place>{COUNT})|(?P<what>Prize Cash|BOUNTY PRIZE) \[(?P<money>.+)\]|Prize .+"
    r"|(?:Rebuyin|Addon|Double rebuys) (?P<chips>[\d.,]++)"
)


def read_pokerstars_news(draft: Draft, line: str) -> bool:
    """True if the line is an announcement. So for the other sites."""
    if draft.tournament is None or len(line) > _LONGEST_LINE:
        return False
    if found := _STARS_FINISH.fullmatch(line):
        draft.news.append(News(found[1], "place", number=1 if found[3] else count(found[2] or "0")))
        if found[3] or found[4]:
            _add_prize(draft, found[1], found[4] or "")
    elif found := _STARS_BOUNTY.fullmatch(line):
        winners = [found[1]] if found[1] in draft.seats else re.split(r", | and ", found[1])
        if not award(found[2]) or not draft.seats.keys() >= set(winners):
            return False
        draft.news += [News(winner, "bounties", found[2], len(winners)) for winner in winners]
    elif found := _STARS_REBUY.fullmatch(line):
        draft.news.append(News(found[1], "cost", found[3] or "", count(found[2])))
    elif found := _STARS_TICKET.fullmatch(line):
        _add_prize(draft, found[1], "")
    return found is not None


def read_partypoker_news(draft: Draft, line: str) -> bool:
    found = _PARTY_FINISH.fullmatch(line) if draft.tournament and len(line) <= _LONGEST_LINE else None
    if found is None or draft.name_at_start(line, ": "):  # chat
        return False
    draft.news.append(News(found[1], "place", number=count(found[2])))
    if found[3]:
        _add_prize(draft, found[1], found[3])
    return True


def read_ignition_news(draft: Draft, player: str, is_hero: bool, text: str) -> bool:
    """Only the hero's is kept, since the other players are anonymous."""
    found = _IGNITION_NEWS.fullmatch(text) if draft.tournament else None
    if found and is_hero:
        if found["place"]:
            draft.news.append(News(player, "place", number=count(found["place"])))
        elif found["chips"]:
            draft.news.append(News(player, "cost", number=int(decimal(units(found["chips"])))))
        elif (found["what"] or "").upper() == "BOUNTY PRIZE":
            draft.news.append(News(player, "bounties", found["money"], 1))
        else:
            _add_prize(draft, player, found["money"] or "")
    return found is not None


def _add_prize(draft: Draft, player: str, money: str) -> None:
    """Ignition sometimes prints a line twice. Two equal bounties can be real, but two equal prizes cannot."""
    if (prize := News(player, "prize", money)) not in draft.news:
        draft.news.append(prize)


def with_news(hand: Hand, draft: Draft) -> Hand:
    """The finished hand, with the seats' bounties and what was announced."""
    if hand.tournament is None or not (draft.news or draft.bounties):
        return hand
    heads = {name: award(text) for name, text in draft.bounties.items()}
    currency = hand.tournament.currency or currency_of(
        None, *(award(each.money) for each in draft.news), *heads.values()
    )
    if heads:
        players = [each._replace(bounty=_value(currency, heads.get(each.name))) for each in hand.players]
        hand = hand._replace(players=tuple(players))
    by_player: dict[str, list[News]] = {}
    for each in draft.news:
        by_player.setdefault(each.player, []).append(each)
    assert hand.tournament
    return hand._replace(
        tournament=hand.tournament._replace(currency=currency),
        outcomes=tuple(_outcome(player, news, currency) for player, news in by_player.items()),
    )


def _value(currency: str | None, money: Money | None, shares: int = 1) -> Decimal | None:
    amount = paid_in(currency, money)
    return None if amount is None else decimal(amount // shares)


def _outcome(player: str, news: list[News], currency: str | None) -> Outcome:
    def total(kind: str) -> Decimal | None:
        amounts = [
            _value(currency, award(each.money), each.number if kind == "bounties" else 1)
            for each in news
            if each.kind == kind
        ]
        return sum(filter(None, amounts), Decimal(0)) if amounts and None not in amounts else None

    kinds = {each.kind for each in news}
    return Outcome(
        player,
        finished=not kinds.isdisjoint(("place", "prize")),
        place=next((each.number for each in news if each.kind == "place" and each.number), None),
        prize=Decimal(0) if "place" in kinds and "prize" not in kinds else total("prize"),
        bounties=total("bounties"),
        chips_bought=sum(each.number for each in news if each.kind == "cost"),
        cost=total("cost"),
    )
