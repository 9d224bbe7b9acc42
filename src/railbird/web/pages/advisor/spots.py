"""The two ways in which the Advisor page states a spot."""

from typing import TYPE_CHECKING

from pydantic import Field

from railbird.cards.card import cards_text, parse_cards
from railbird.errors import InputError, read_as
from railbird.strategy.spots.setups import Telling, seat_at, set_up
from railbird.strategy.typed import read_game
from railbird.table.record import BOARD_SIZES, Structure
from railbird.table.spot import Spot
from railbird.web.models import Asked, Document, Line, Name

if TYPE_CHECKING:
    from railbird.strategy.spots.pasted import Pasted


class Betting(Asked):
    """As the flags of `railbird advise`."""

    players: int = Field(default=6, ge=2, le=10)
    position: Name = "BTN"
    stack: Line = Field(default="", description="One for all, or one each in pre-flop order; else 100 bb")
    blinds: Line = "1/2"
    structure: Structure = Structure.NO_LIMIT
    actions: Line = ""

    def telling(self) -> Telling:
        return Telling(
            read_game(self.blinds, self.structure, self.stack, self.actions), self.players, self.stack
        )


class SetUp(Betting):
    hole: Line
    board: Line = Field(default="", description="Cards of later streets are left aside")

    def spot(self) -> Spot:
        told = self.telling()
        told.follow(self.actions)
        street = told.turn_of(seat_at(self.position, told.seats)).street
        board = read_as("board", parse_cards, self.board)[: BOARD_SIZES[street]]
        betting = self.model_dump(include=set(Betting.model_fields))
        return set_up(self.hole, cards_text(board), **betting).spot


class PastedHand(Asked):
    text: Document
    player: Name | None = Field(default=None, description="By default the hand's hero")
    decision: int | None = Field(default=None, ge=0, le=10_000, description="From 0; by default the last")

    def read(self) -> tuple["Pasted", int]:
        from railbird.strategy.spots.pasted import read_pasted

        pasted = read_pasted(self.text, self.player)
        last = len(pasted.decisions) - 1
        if self.decision is not None and self.decision > last:
            raise InputError(f"the player's decisions are numbered 0 to {last}, not {self.decision}")
        return pasted, last if self.decision is None else self.decision
