"""The hero's place and prize, which an iPoker tournament session gives in its header."""

import re
from functools import lru_cache

from railbird.history import limits
from railbird.history.parsing.draft import Draft
from railbird.history.problems import BadHandError
from railbird.history.results import Result
from railbird.history.sites.ipoker.header import read_header
from railbird.history.sites.ipoker.sessions import parse_xml
from railbird.history.tournaments.prizes import COUNT, award, count, currency_of, paid_in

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
    place = fields.get("place", "")
    if draft.tournament is None or not re.fullmatch(COUNT, place) or not count(place):
        return ()
    won = award(fields.get("win", ""))
    free = draft.tournament.buy_in == 0
    currency = (currency_of(None, won) if free else None) or draft.tournament.currency
    prize = paid_in(currency, won)
    if prize and prize > limits.RESULT_UNITS:
        return ()
    result = Result("ipoker", draft.tournament.id, draft.hero, True, count(place), prize)
    return (result._replace(currency=currency, time=draft.time),)
