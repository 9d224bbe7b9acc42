"""The route behind the range editor."""

from fastapi import APIRouter
from pydantic import Field

from railbird.cards.card import parse_cards
from railbird.cards.combos import COMBOS, combo_name
from railbird.cards.editing import painted, ranking_band, uneven_classes
from railbird.cards.range import Range, class_shares
from railbird.cards.ranking import RANKING_NAME
from railbird.errors import read_as
from railbird.web.models import Answer, Asked, Line, RangeText

MOST_STROKES = 50

router = APIRouter()


class Stroke(Asked):
    hands: Line = Field(description="In range notation")
    weight: float = Field(ge=0, le=1)


class RangeEdit(Asked):
    text: RangeText
    strokes: list[Stroke] = Field(default=[], max_length=MOST_STROKES, description="Applied in order")
    blocked: Line = Field(default="", description="Cards that are seen elsewhere")


class RangeCell(Answer):
    share: float
    uneven: bool = Field(description="Its combinations differ in weight")
    blocked: bool = Field(description="None of its combinations can be dealt")


class RangeView(Answer):
    text: str = Field(description="In its shortest form")
    notes: list[str]
    combos: int
    weighted_combos: float
    live_combos: int
    share: float = Field(description="Of all 1,326 combinations, by weight")
    weights: dict[str, float] = Field(description="Of each combination that has any")
    cells: list[RangeCell] = Field(description="The 13x13 grid, row by row from AA")
    band: tuple[float, float] | None = Field(description="Its ends, if it is one stretch of the ranking")
    ranking: str


@router.post("/range")
def edit_range(asked: RangeEdit) -> RangeView:
    """A range as the editor shows it, after any strokes of the brush."""
    hands, blocked = Range(asked.text), read_as("blocked cards", parse_cards, asked.blocked)
    for stroke in asked.strokes:
        hands = painted(hands, read_as("stroke", Range, stroke.hands), stroke.weight)
    possible = class_shares(Range("random").without(blocked))
    cells = zip(class_shares(hands).tolist(), uneven_classes(hands).tolist(), possible.tolist(), strict=True)
    return RangeView(
        text=str(hands),
        notes=list(hands.notes),
        combos=hands.combos,
        weighted_combos=hands.weighted_combos,
        live_combos=hands.without(blocked).combos,
        share=hands.weighted_combos / COMBOS,
        weights={combo_name(combo): weight for combo, weight in enumerate(hands.weights.tolist()) if weight},
        cells=[RangeCell(share=share, uneven=uneven, blocked=not left) for share, uneven, left in cells],
        band=ranking_band(hands),
        ranking=RANKING_NAME,
    )
