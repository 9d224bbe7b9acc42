"""888poker and its skins, with SNAP and BLAST."""

import re
from functools import partial

from railbird.cards.card import Card
from railbird.history.parsing.amounts import currency_in, decimal, units
from railbird.history.parsing.clock import moment
from railbird.history.parsing.draft import Draft, read_cards
from railbird.history.parsing.party_layout import (
    ANTE,
    BIG,
    CARD_VERBS,
    JACKPOT_DROP,
    SMALL,
    CardReader,
    Script,
    head_of,
    pass_over_others,
    play,
    posted_blind,
    pot_of,
    scan,
    single_spaced,
)
from railbird.history.parsing.pasting import as_written
from railbird.history.parsing.reader import Reader
from railbird.history.parsing.settle import finish
from railbird.history.problems import BadHandError, OtherGameError
from railbird.table.moves import Kind
from railbird.table.record import CHIPS, PLAY_MONEY, Hand, Structure, Tournament

_HEADER = re.compile(r"\*\*\*\*\*? (?!Betfair )[^*\n]{1,60} Hand History for Game \d++")
_GAME = re.compile(r"([^/]+)/([^/]+?) Blinds (No|Pot|Fix|Fixed) Limit ([^*]+?) - \*\*\*(.*)")
_HOLDEM = re.compile(r"(?!.*(?:6\+|Short))(?:Texas )?Hold'?em\b")
_STRUCTURES = {"No": Structure.NO_LIMIT, "Pot": Structure.POT_LIMIT}
_TIME = re.compile(r"(\d\d?) (\d\d?) (\d{4})[- ]+(\d\d?):(\d\d):(\d\d)")
_TABLE = re.compile(
    r"(?:Table |Tournament #(?P<tournament>\d++))(?P<name>.*?)(?: (?P<seats>\d\d?) Max)?"
    r"(?: \((?:Real Money|(?P<play>Practice Play|Play Money))\))?"
)
_FREE = frozenset(("Free", "Gratis", "Grátis", "Gratuit", "Gratuito", "Kostenlos", "Бесплатно"))

# The client writes cards in its own language. Russian in cp1251 reaches us as cp1252.
_RANKS = {"Т": "A", "К": "K", "Д": "Q", "В": "J", "Ò": "A", "Ê": "K", "Ä": "Q", "Â": "J"}
_GERMANIC_RANKS = _RANKS | {"B": "J", "Kn": "J", "D": "Q", "V": "Q", "H": "K", "E": "A"}
_IBERIAN_RANKS = _RANKS | {"D": "T"}
_GERMAN_SUITS = {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
_SPANISH_SUITS = {"t": "c", "c": "h", "p": "s"}
_PORTUGUESE_SUITS = {"p": "c", "o": "d", "c": "h", "e": "s"}
_CARD = re.compile(r"(10|Kn|.)(.*)")


def parse(text: str, _file: str) -> Hand:
    text = single_spaced(as_written(text))
    banner, header, *head = *head_of(text), ""
    game = _GAME.fullmatch(header)
    if game is None:
        raise BadHandError(f"the hand is cut off, or its header cannot be read: {header[:120]!r}")
    if not _HOLDEM.match(game[4]):
        raise OtherGameError(f"not Texas Hold'em: {game[4][:80]}")
    script = scan(text)
    draft = Draft("888", re.split(r"\D", banner.partition(" for Game ")[2])[0])
    draft.structure = _STRUCTURES.get(game[3], Structure.FIXED_LIMIT)
    draft.currency = currency_in(game[1]) or CHIPS
    if time := _TIME.fullmatch(game[5].strip()):
        draft.time = moment(time[3], time[2], time[1], *time.groups()[3:])
    elif game[5]:
        draft.notes.append("the date cannot be read")
    _read_table(draft, head[0] if head else "")
    _read_blinds(draft, script, units(game[1]), units(game[2]))
    play(draft, script, second_small_blind=Kind.DEAD_BLIND, cards=_card_reader(draft, script))
    pass_over_others(draft, script, script.head[3:] + script.others)
    drop = JACKPOT_DROP if "Jackpot" in game[4] else 0
    return finish(draft, rake=None, uncalled_in_win=_collects_uncalled(draft, script), hidden_fee=drop)


def _read_table(draft: Draft, line: str) -> None:
    table = _TABLE.fullmatch(line)
    if table is None:
        raise BadHandError(f"expected the table or the tournament, not {line[:80]!r}", text=line)
    draft.max_seats = int(table["seats"]) if table["seats"] else None
    if table["tournament"]:
        entry, _, number = table["name"].partition(" - Table #")
        draft.tournament = _tournament(table["tournament"], entry.strip(), bool(table["play"]))
        draft.table, draft.currency = f"{table['tournament']} {number}".strip(), CHIPS
    else:
        draft.table = table["name"]
        if table["play"]:
            draft.currency = PLAY_MONEY


def _tournament(number: str, entry: str, play_money: bool) -> Tournament:
    if entry in _FREE:
        return Tournament(number, decimal(0), decimal(0))
    try:
        parts = [units(part) for part in entry.split("+")]
    except BadHandError:  # paid in tickets or points
        return Tournament(number)
    fee = parts.pop() if len(parts) > 1 else 0
    currency = PLAY_MONEY if play_money else currency_in(entry)
    return Tournament(number, decimal(sum(parts)), decimal(fee), currency)


def _read_blinds(draft: Draft, script: Script, small: int, big: int) -> None:
    """The posts are surer than the header, which can give half the big blind for the small."""
    antes = [event.amount for event in script.events if event.verb == ANTE]
    if not big and antes:
        draft.big_blind = min(antes)
        draft.notes.append("every stack is in as an ante, and the smallest stands for the big blind")
        return
    if not antes and not any(event.verb == BIG for event in script.events):
        raise BadHandError("the hand is cut off or cancelled: nobody posts the big blind")
    draft.small_blind = posted_blind(script, SMALL) or small
    draft.big_blind = posted_blind(script, BIG) or big


def _collects_uncalled(draft: Draft, script: Script) -> bool:
    """Until 2012 a bet that nobody called was sometimes collected with the pot, or as a pot of its own."""
    pot, seats = pot_of(draft), draft.seats.values()
    if sum(seat.won for seat in seats) > pot:
        return True
    if draft.tournament or sum(seat.dealt_in and not seat.folded for seat in seats) < 2:
        return False
    # One that is smaller than the rake does not show in the total.
    return any(
        event.verb == "collected" and 0 < event.amount == draft.seats[event.name].returned <= pot // 20
        for event in script.events
    )


def _card_reader(draft: Draft, script: Script) -> CardReader:
    """A letter's meaning depends on the language, which only the hand's other cards show."""
    cards = [card for event in script.events if event.verb in CARD_VERBS for card in _split(event.text)]
    suits = {suit for _, suit in cards}
    if suits & {"e", "o"}:
        return partial(_translate, _IBERIAN_RANKS, _PORTUGUESE_SUITS)
    if suits & {"t", "p"}:
        if not suits & {"t", "d"}:
            draft.notes.append("the suits are taken to be Spanish, but could be Portuguese")
        return partial(_translate, _IBERIAN_RANKS, _SPANISH_SUITS)
    if suits <= {"c", "d"} and any(rank == "D" for rank, _ in cards):
        draft.notes.append("the rank D is taken to be a queen, but could be a Spanish ten")
    return partial(_translate, _GERMANIC_RANKS, _GERMAN_SUITS)


def _split(text: str) -> list[tuple[str, str]]:
    return [(card[1], card[2]) for word in text.replace(",", " ").split() if (card := _CARD.match(word))]


def _translate(ranks: dict[str, str], suits: dict[str, str], text: str) -> tuple[Card, ...]:
    return read_cards(" ".join(ranks.get(rank, rank) + suits.get(suit, suit) for rank, suit in _split(text)))


READER = Reader("888", parse, header=_HEADER)
