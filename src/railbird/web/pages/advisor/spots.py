"""The two ways in which the Advisor page states a spot."""

from typing import TYPE_CHECKING

from pydantic import Field

from railbird.errors import InputError
from railbird.strategy.spots.setups import set_up, typed_hand
from railbird.table.record import Structure
from railbird.table.spot import Spot
from railbird.table.typed_hand import TypedHand
from railbird.table.typed_stakes import read_game
from railbird.web.models import Asked, Document, Line, Name, in_field

if TYPE_CHECKING:
    from railbird.strategy.spots.pasted import Pasted


class TypedBetting(Asked):
    """As the flags of `railbird advise`."""

    players: int = Field(default=6, ge=2, le=10)
    position: Name = "BTN"
    stack: Line = Field(default="", description="One for all, or one each in pre-flop order; else 100 bb")
    blinds: Line = "1/2"
    structure: Structure = Structure.NO_LIMIT
    actions: Line = ""

    def typed(self) -> TypedHand:
        with in_field("blinds"):
            read_game(self.blinds, self.structure)
        with in_field("stack"):
            return typed_hand(self.players, self.stack, self.blinds, self.structure, self.actions)


class SetUp(TypedBetting):
    hole: Line
    board: Line = Field(default="", description="Cards of later streets are left aside")

    def spot(self) -> Spot:
        self.typed()  # so that a mistake in the blinds or the stacks is shown beside its field
        betting = self.model_dump(include=set(TypedBetting.model_fields))
        return set_up(self.hole, self.board, later_cards=True, **betting).spot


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
