"""The Casino page. Whatever concerns an account goes over the WebSocket, as `messages.py` describes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, WebSocket
from pydantic import Field

from railbird.casino import LedgerError, RefusedError, Rules, verify_proof
from railbird.casino.bets import MAX_LIMIT
from railbird.casino.coach import advice_at
from railbird.casino.ledger.accounts import MAX_NAME
from railbird.web.jobs import State
from railbird.web.models import Answer, Asked, Line, Name
from railbird.web.pages.casino.connection import serve_connection
from railbird.web.pages.casino.house import House, ledger_trouble
from railbird.web.pages.casino.odds import Odds
from railbird.web.pages.casino.room import Room
from railbird.web.site import Site, ThisSite

router = APIRouter(prefix="/api/casino", tags=["casino"])


@asynccontextmanager
async def lifespan(site: Site) -> AsyncIterator[None]:
    house, odds = site.page_state["casino"], site.page_state["casino odds"] = (
        House(site.settings),
        Odds(site.jobs),
    )
    try:
        yield
    finally:
        odds.close()
        await house.close()


async def _rooms(site: ThisSite) -> list[Room]:
    house: House = site.page_state["casino"]
    try:
        return await house.rooms()
    except LedgerError as error:
        raise HTTPException(409, ledger_trouble(error, not site.settings.guests)) from None


async def _room(
    site: ThisSite,
    _: Annotated[list[Room], Depends(_rooms)],
    table: Annotated[str, Query(max_length=MAX_NAME)],
) -> Room:
    house: House = site.page_state["casino"]
    return await house.room(table)


ThisRoom = Annotated[Room, Depends(_room)]


@router.websocket("/socket")
async def socket(site: ThisSite, connection: WebSocket) -> None:
    """A place at a table."""
    await serve_connection(connection, site.page_state["casino"])


class LobbyTable(Answer):
    name: str
    about: str
    limits: dict[str, Any]
    timers: dict[str, float | None]
    phase: str
    paused: bool
    present: int = Field(description="Players who have the table open")
    recent: list[dict[str, Any]] = Field(description="Each round's outcome for a caller, newest first")


class Lobby(Answer):
    tables: list[LobbyTable]


@router.get("/lobby")
async def lobby(rooms: Annotated[list[Room], Depends(_rooms)]) -> Lobby:
    """The tables, with their limits and timers."""
    live = LobbyTable.model_fields.keys() - {"name", "about"}
    return Lobby(
        tables=[
            LobbyTable(name=room.plan.name, about=room.plan.about, **{key: room.table[key] for key in live})
            for room in rooms
        ]
    )


class HouseEdge(Answer):
    state: State
    progress: float
    result: dict[str, Any] | None = Field(description="As `railbird casino edge --json`, once it is done")
    error: str | None


@router.get("/edge")
async def house_edge(site: ThisSite, room: ThisRoom) -> HouseEdge:
    """The exact house edge under a table's rules. The first request starts the solve; ask again until it is done."""
    job = site.page_state["casino odds"].solve(Rules.from_dict(room.table["rules"]))
    return HouseEdge(**{name: getattr(job, name) for name in HouseEdge.model_fields})


class Stakes(Asked):
    ante: int = Field(ge=1, le=MAX_LIMIT)
    aa: int = Field(default=0, ge=0, le=MAX_LIMIT)
    razz: int = Field(default=0, ge=0, le=MAX_LIMIT)


class Hint(Answer):
    """With the keys of `railbird casino advise --json`."""

    round: int
    action: str
    call_chips: float = Field(description="What a call nets on average, side bets included")
    fold_chips: float


@router.post("/hint")
async def hint(site: ThisSite, room: ThisRoom, stakes: Stakes) -> Hint:
    """Call or fold with these stakes, from the table's two cards and flop alone."""
    view = room.table
    if not view["player_cards"]:
        raise RefusedError("phase", "no cards have been dealt")
    if site.compiling:  # a second compilation, in this process, would hold up the table
        raise RefusedError("phase", "hints come once the calculations are prepared")
    advice = await asyncio.get_running_loop().run_in_executor(
        site.page_state["casino odds"].thread, advice_at, view, {"stakes": stakes.model_dump()}
    )
    call, fold = advice.call_ev * stakes.ante, advice.fold_ev * stakes.ante
    return Hint(round=view["round"], call_chips=call, fold_chips=fold, **advice.to_dict())


class Proof(Asked):
    hash: Name
    salt: Name
    deck: Line
    player_cards: list[Name] = Field(default=[], max_length=2)
    dealer_cards: list[Name] = Field(default=[], max_length=2)
    board: list[Name] = Field(default=[], max_length=5)


class Verdict(Answer):
    """With the keys of `railbird casino verify --json`."""

    verified: bool
    problems: list[str]


@router.post("/verify")
def verify(proof: Proof) -> Verdict:
    """Check that a finished round's salt and deck give its hash, and deal the cards that were shown."""
    return Verdict(**verify_proof(proof.model_dump()))
