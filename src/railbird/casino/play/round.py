"""A stored round, and the moves from each phase to the next. It knows nothing of time."""

import json
import sqlite3
from dataclasses import dataclass
from typing import Literal

from railbird.casino.play import seats
from railbird.casino.play.deck import Deal, Deck
from railbird.casino.rules import Rules
from railbird.casino.settlement import Showdown
from railbird.casino.store.file import Entry, post, timestamp
from railbird.errors import InputError

Phase = Literal["betting", "deal", "decision", "showdown", "settlement", "void"]
TURNED_IN = {"betting": 0, "deal": 5, "decision": 5, "showdown": 9, "settlement": 9}
FINISHED = ("settlement", "void")


@dataclass(frozen=True)
class Round:
    """`deck` or `rules` is None if what is stored cannot be read. `damage` then says so, and names no card."""

    number: int
    table: str
    phase: Phase
    turned: int
    hash: str
    ended: str | None
    void_reason: str | None
    deck: Deck | None
    rules: Rules | None

    @property
    def finished(self) -> bool:
        return self.phase in FINISHED

    @property
    def damage(self) -> str | None:
        if self.deck is None:
            return "the stored deck cannot be read"
        if self.deck.hash != self.hash:
            return "the stored deck does not match its hash"
        if self.rules is None:
            return "the stored rules cannot be read"
        return None if self.phase == "void" or self.phase in TURNED_IN else "the stored phase is unknown"

    @property
    def face_up(self) -> Deal:
        """The only way by which cards leave a round before it ends."""
        if not self.turned or self.deck is None or self.damage:
            return Deal((), (), ())
        deal = self.deck.deal
        return deal if self.turned == TURNED_IN["showdown"] else Deal(deal.player, (), deal.board[:3])

    def showdown(self) -> Showdown:
        assert self.deck is not None and self.rules is not None
        return Showdown.of(*self.deck.deal, self.rules)


def load(db: sqlite3.Connection, number: int) -> Round | None:
    row = db.execute(
        "SELECT name, phase, turned, hash, ended, void_reason, deck, salt, rules "
        "FROM rounds JOIN tables ON tables.id = table_id WHERE rounds.id = ?",
        (number,),
    ).fetchone()
    if row is None:
        return None
    table, phase, turned, hash, ended, void_reason, cards, salt, rules = row
    return Round(number, table, phase, turned, hash, ended, void_reason, _deck(cards, salt), _rules(rules))


def _deck(cards: str, salt: str) -> Deck | None:
    try:
        return Deck.read(cards, salt)
    except InputError:  # its message would quote a card
        return None


def _rules(text: str) -> Rules | None:
    try:
        return Rules.from_dict(json.loads(text))
    except (ValueError, TypeError, AttributeError):
        return None


def latest(db: sqlite3.Connection, table_id: int) -> Round | None:
    return load(db, db.execute("SELECT max(id) FROM rounds WHERE table_id = ?", (table_id,)).fetchone()[0])


def begin(db: sqlite3.Connection, table_id: int, deck: Deck, rules: Rules) -> None:
    db.execute(
        "INSERT INTO rounds (table_id, phase, hash, salt, deck, rules) VALUES (?, 'betting', ?, ?, ?, ?)",
        (table_id, deck.hash, deck.salt, deck.text, json.dumps(rules.to_dict())),
    )


def recover(db: sqlite3.Connection, round: Round, rules: Rules) -> None:
    """Take up an unfinished round. It is voided only if it cannot be finished as it was promised."""
    seated = seats.seats_in(db, round.number)
    if round.damage:
        void(db, round, round.damage)
    elif seats.mismatches(db, round.number, seated):
        void(db, round, "the stored stakes do not match the ledger's entries")
    elif not seated:  # nobody has bet under the old rules
        db.execute("UPDATE rounds SET rules = ? WHERE id = ?", (json.dumps(rules.to_dict()), round.number))


def move_on(db: sqlite3.Connection, round: Round) -> None:
    """End the phase of an unfinished round."""
    if round.phase == "betting":
        phase = "deal"
    elif round.phase == "deal" and seats.anyone_deciding(db, round.number):
        phase = "decision"
    elif round.phase == "showdown":
        phase = "settlement"
        _settle(db, round)
    else:
        phase = "showdown"
        seats.time_out(db, round.number)
    db.execute(
        "UPDATE rounds SET phase = ?, turned = ?, ended = ? WHERE id = ?",
        (phase, TURNED_IN[phase], timestamp() if phase in FINISHED else None, round.number),
    )


def void(db: sqlite3.Connection, round: Round, reason: str) -> None:
    seats.void(db, round.number, reason)
    db.execute(
        "UPDATE rounds SET phase = 'void', ended = ?, void_reason = ? WHERE id = ?",
        (timestamp(), reason, round.number),
    )


def _settle(db: sqlite3.Connection, round: Round) -> None:
    showdown = round.showdown()
    settled = [
        (seat.account, seat.bets.settled(showdown))
        for seat in seats.seats_in(db, round.number)
        if seat.playing
    ]
    post(
        db,
        (
            Entry(account, round.number, "payout", line["bet"], line["returned"])
            for account, lines in settled
            for line in lines
        ),
    )
    db.executemany(
        "UPDATE seats SET lines = ?, undo = '[]' WHERE round = ? AND account = ?",
        ((json.dumps(lines), round.number, account) for account, lines in settled),
    )
