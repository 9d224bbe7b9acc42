"""The hero's place and prize, which an iPoker tournament session gives in its header."""

import re
from functools import lru_cache

from railbird.history import limits
from railbird.history.parsing.amounts import UNIT, decimal
from railbird.history.parsing.draft import Draft
from railbird.history.problems import BadHandError
from railbird.history.results import Result
from railbird.history.sites.ipoker.header import Fields, read_header
from railbird.history.sites.ipoker.sessions import parse_xml
from railbird.history.tournaments.prizes import COUNT, award, count, currency_of, paid_in
from railbird.table.record import Hand, Outcome, Tournament

_GAME = re.compile(r"<game[\s>]")


def results(text: str, _file: str) -> list[Result]:
    """Every hand of the session gives the same."""
    header = _GAME.split(text, maxsplit=1)[0]
    try:
        return list(_in_header(header)) if "<place>" in header else []
    except BadHandError:
        return []


@lru_cache(maxsize=16)
def _in_header(header: str) -> tuple[Result, ...]:
    general = parse_xml(f"{header}<game/></session>").iterfind("general/*")
    texts = ((field.tag, " ".join((field.text or "").split())) for field in general)
    fields = {tag: text for tag, text in texts if text not in ("", "N/A")}
    draft = Draft("ipoker", "")
    read_header(draft, fields)
    result = draft.tournament and _result(draft.tournament, fields)
    return (result._replace(time=draft.time),) if result else ()


def _result(tournament: Tournament, fields: Fields) -> Result | None:
    place = fields.get("place", "")
    if not re.fullmatch(COUNT, place) or not count(place):
        return None
    won = award(fields.get("win", ""))
    currency = (currency_of(None, won) if tournament.buy_in == 0 else None) or tournament.currency
    prize = paid_in(currency, won)
    # The total includes rebuys and add-ons.
    total, rebuys = paid_in(currency, award(fields.get("totalbuyin", ""))), None
    if total and tournament.buy_in is not None and tournament.fee is not None:
        rebuys = max(total - int((tournament.buy_in + tournament.fee) * UNIT), 0) or None
    if max(prize or 0, rebuys or 0) > limits.RESULT_UNITS:
        return None
    has_bought = any(fields.get(field, "0") != "0" for field in ("rebuys", "addons"))
    result = Result("ipoker", tournament.id, fields.get("nickname"), True, count(place), prize, cost=rebuys)
    return result._replace(currency=currency, has_unknown_cost=has_bought and rebuys is None)


def with_finish(hand: Hand, fields: Fields) -> Hand:
    """The hand, with the finish if the hero loses their last chip in it, or wins everybody else's."""
    if hand.tournament is None or hand.hero is None:
        return hand
    left = [player.name for player in hand.players if player.stack + player.net]
    hero = hand.players[hand.hero].name
    if (hero in left and len(left) > 1) or not (result := _result(hand.tournament, fields)):
        return hand
    # After a rebuy the hero plays on, and nothing in this hand tells whether one follows.
    if (result.place == 1) != (hero in left) or result.cost or result.has_unknown_cost:
        return hand
    outcome = Outcome(hero, True, result.place, None if result.prize is None else decimal(result.prize))
    return hand._replace(tournament=hand.tournament._replace(currency=result.currency), outcomes=(outcome,))
