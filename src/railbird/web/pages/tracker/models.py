"""What the Tracker page's routes take and give."""

from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from railbird.amounts import read_amount
from railbird.tracker.browsing import Sort
from railbird.tracker.reports.filters import Filter
from railbird.tracker.statistics import Rate
from railbird.web.models import Answer, Asked, Document, Line, Name, RangeText
from railbird.web.views.rates import RateView
from railbird.web.views.replays import Replay

HEADLINES = (
    "vpip",
    "pfr",
    "three_bet",
    "steal",
    "af",
    "flop_cbet",
    "flop_fold_to_cbet",
    "wtsd",
    "wsd",
    "wwsf",
)


def _read_if_text(depth: object) -> object:
    """The filter bar sends a stack as it was typed."""
    return float(read_amount(depth)) if isinstance(depth, str) else depth


Names = Annotated[tuple[Name, ...], Field(max_length=20)]
Depth = Annotated[float, Field(ge=0, le=1e9), BeforeValidator(_read_if_text)]
HandNumber = Annotated[int, Field(ge=0, le=10**15)]
Breakdown = Literal[
    "position", "street", "stakes", "site", "session", "date", "month", "stack", "players", "hand"
]


class Only(Asked):
    """The filters of `railbird stats`. With no currency, it is the one that most matching hands are in."""

    site: Names = ()
    currency: Name | None = None
    stakes: Names = ()
    position: Names = ()
    street: Name | None = None
    since: date | None = None
    until: date | None = None
    session: int | None = Field(default=None, ge=-(10**9), le=10**9)
    min_stack: Depth | None = None
    max_stack: Depth | None = None
    players: int | None = Field(default=None, ge=2, le=10)
    cards: RangeText | None = None
    opponent: Names = ()
    where: Names = ()
    tag: Names = ()

    def filter(self) -> Filter:
        return Filter(**self.model_dump())


class Source(Asked):
    sample: bool = Field(default=False, description="The arena's sample, in place of the user's own hands")


class Whose(Source):
    player: Name | None = Field(default=None, description="By default the hero, or whoever has most hands")


class Scope(Whose):
    only: Only = Only()


class StatsAsked(Scope):
    by: Breakdown | None = None


class WinningsAsked(Scope):
    in_big_blinds: bool = False


class HandsAsked(Scope):
    sort: Sort = "time"
    descending: bool = True
    skip: int = Field(default=0, ge=0, le=10**12)
    limit: int = Field(default=50, ge=1, le=500)


class OpponentsAsked(Scope):
    search: Line = ""
    limit: int = Field(default=200, ge=1, le=1_000)


class ReviewAsked(Scope):
    limit: int = Field(default=500, ge=1, le=100_000, description="Only the latest hands that match")


class HandAsked(Whose):
    number: HandNumber
    only_earlier: bool = Field(default=False, description="The HUD counts only hands from before this one")


class HudAsked(Source):
    table: Name | None = None


class NoteAsked(Source):
    """Name a `player`, on one `site` or on all; or a `hand` by its number. An empty note removes it."""

    player: Name | None = None
    site: Name | None = None
    hand: HandNumber | None = None
    note: Document | None = None
    tag: Names = ()
    untag: Names = ()


class State(Answer):
    revision: str = Field(description="Changes whenever the hands or notes do")
    watching: bool = Field(description="Whether this server is importing from a folder as hands are written")


class Definition(Answer):
    label: str
    definition: str
    is_ratio: bool


class Contents(Answer):
    hands: int
    hero: str | None
    has_tournaments: bool
    players: list[str]
    sites: list[str]
    currencies: list[str]
    stakes: list[str]
    tags: list[str]
    tables: list[str]
    has_sample: bool
    positions: list[str]
    statistics: dict[str, Definition]
    few_chances: int
    most_upload_bytes: int


class StatsRow(Answer):
    """With the other keys of `railbird stats --json`."""

    player: str
    hands: int
    rates: dict[str, RateView]

    @classmethod
    def of(cls, row: dict[str, Any], every_rate: bool = False) -> Self:
        plain = {name: cell for name, cell in row.items() if not isinstance(cell, Rate)}
        names = [name for name in row if name not in plain] if every_rate else HEADLINES
        return cls(**plain, rates=RateView.among(row, names))


class StatsRows(Answer):
    rows: list[StatsRow]
    players: int = Field(description="How many match, of whom `rows` holds those with most hands")


class Winnings(Answer):
    """Running totals, at up to 2,001 points."""

    unit: str
    hands: list[int]
    net: list[float]
    showdown: list[float]
    non_showdown: list[float]
    all_in_adjusted: list[float]


class HandRow(Answer):
    """With the other keys of `railbird hands --json`."""

    number: int
    actions: list[str] = Field(description="For each street: F fold, X check, C call, B bet, R raise")
    pot_bb: float


class HandRows(Answer):
    total: int
    rows: list[HandRow]


class Hud(Answer):
    number: int
    site: str
    table: str
    hand: str
    stakes: str
    rows: list[StatsRow] = Field(description="Clockwise, with the button last")


class StoredHand(Answer):
    replay: Replay
    hud: Hud
    text: str = Field(description="As the site wrote it")
    portable: str = Field(description="In a form that can be read without the rest of its file")
    masked: str = Field(description="The same without names")


class Note(Answer):
    player: str | None
    site: str | None
    hand: int | None
    id: str | None
    kind: Literal["note", "tag"]
    text: str


class Notes(Answer):
    notes: list[Note]


class Tournaments(Answer):
    """As `railbird tournaments --json`."""

    totals: list[dict[str, Any]]
    entries: list[dict[str, Any]]
