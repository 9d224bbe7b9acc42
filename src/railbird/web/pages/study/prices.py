"""The Study page's routes about money: facing a bet, making one, and sizing one."""

from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import Field

from railbird.errors import InputError
from railbird.odds import checks
from railbird.odds.pictures.graphs import Graph, bet_graphs, facing_graphs, size_graph
from railbird.odds.pictures.tables import size_plot
from railbird.odds.prices.betting import TABLE_CALLERS, BetValue, bet_value, size_table, usual_bets_table
from railbird.odds.prices.calling import draw_price_table, outs_table
from railbird.odds.prices.facing import Facing, facing, pot_before
from railbird.web.downloads import TableFormat, download
from railbird.web.models import Answer, Asked
from railbird.web.pages.study.files import FILE, Format, table_or_picture

router = APIRouter()

LEAST_AMOUNT, MOST_AMOUNT = 0.01, 1e9

Amount = Annotated[float, Field(ge=0, le=MOST_AMOUNT)]
Stake = Annotated[float, Field(ge=LEAST_AMOUNT, le=MOST_AMOUNT)]
Probability = Annotated[float, Field(ge=0, le=1)]
Callers = Annotated[int, Field(ge=1, le=checks.MAX_OPPONENTS)]
GraphName = Literal["equity", "bet", "fold"]


def _graph_file(name: str, ending: Format, graph: Graph) -> Response:
    return table_or_picture(name, ending, graph.table(), graph.plot())


class FacingAsked(Asked):
    pot: Stake
    pot_includes_bet: bool = False
    bet: Stake
    stack: Stake = Field(description="The smaller of the two, from before the bet")
    equity: Probability
    implied: Amount = Field(default=0, description="Won later, when a call hits")
    raise_to: Amount = Field(default=0, description="Brought within the minimum raise and all-in")
    raise_equity: Probability | None = Field(default=None, description="When the raise is called")
    fold: Probability = Field(default=0, description="How often the raise is folded to")


class FacingWeighed(Answer):
    spot: Facing
    graphs: dict[str, Graph] = Field(description="By `equity`, `bet` and, if a raise is possible, `fold`")
    draws: list[dict[str, int | float]] = Field(description="As `odds --table`, with each draw's chances")


def _facing(asked: FacingAsked) -> Facing:
    pot = pot_before(asked.pot, asked.bet) if asked.pot_includes_bet else asked.pot
    return facing(pot, **asked.model_dump(exclude={"pot", "pot_includes_bet"}))


@router.post("/facing")
def weigh_facing(asked: FacingAsked) -> FacingWeighed:
    """The price of a bet, and the EV of folding, calling and raising."""
    spot = _facing(asked)
    prices = draw_price_table(spot.price.pot, spot.price.call, implied=spot.price.implied).records()
    draws = [chances | price for chances, price in zip(outs_table().records(), prices, strict=True)]
    return FacingWeighed(spot=spot, graphs=facing_graphs(spot), draws=draws)


@router.post("/facing/graphs/{name}/{ending}", **FILE)
def facing_graph_file(asked: FacingAsked, name: GraphName, ending: Format) -> Response:
    """One of those graphs, as its points or as a picture."""
    graphs = facing_graphs(_facing(asked))
    if name not in graphs:
        raise InputError("the call is all-in, so there is no raise to draw")
    return _graph_file(f"facing-by-{name}", ending, graphs[name])


@router.post("/facing/draws/{ending}", **FILE)
def draw_prices_file(asked: FacingAsked, ending: TableFormat) -> Response:
    """For 1 to 20 outs, the pot that this call needs and its EV."""
    price = _facing(asked).price
    table = draw_price_table(price.pot, price.call, implied=price.implied)
    return download(f"draw-prices.{ending}", table.save)


class BetAsked(Asked):
    pot: Stake = Field(description="From before the bet")
    bet: Amount
    equity: Probability = Field(description="When called")
    callers: Callers = 1
    fold: Probability = Field(default=0, description="How often all fold")


class BetWeighed(Answer):
    value: BetValue
    graphs: dict[str, Graph] = Field(description="By `equity`, `bet` and `fold`")


@router.post("/bet")
def weigh_bet(asked: BetAsked) -> BetWeighed:
    """The EV of a bet, against giving up the pot."""
    value = bet_value(**asked.model_dump())
    return BetWeighed(value=value, graphs=bet_graphs(value))


@router.post("/bet/graphs/{name}/{ending}", **FILE)
def bet_graph_file(asked: BetAsked, name: GraphName, ending: Format) -> Response:
    """One of those graphs, as its points or as a picture."""
    return _graph_file(f"ev-by-{name}", ending, bet_graphs(bet_value(**asked.model_dump()))[name])


class SizesAsked(Asked):
    pot: Stake = Field(description="From before the bet")


class SizeAsked(SizesAsked):
    odds: Probability = Field(description="The equity that each caller should need")
    callers: Callers = 1


class BetSized(Answer):
    pot: float
    odds: float
    callers: int
    bet: float
    graph: Graph


@router.post("/size")
def size_bet(asked: SizeAsked) -> BetSized:
    """The bet that offers these odds."""
    graph = size_graph(asked.pot, asked.odds, asked.callers)
    return BetSized(**asked.model_dump(), bet=graph.now[1], graph=graph)


@router.post("/size/{ending}", **FILE)
def size_graph_file(asked: SizeAsked, ending: Format) -> Response:
    """Its graph, as points or as a picture."""
    return _graph_file("bet-by-odds", ending, size_graph(asked.pot, asked.odds, asked.callers))


class SizeRow(Answer):
    odds: float
    callers: int
    bet: float | None = Field(description="None where no bet offers the odds")


class UsualBet(Answer):
    pots: float
    bet: float
    required_equity: float
    defence_frequency: float
    bluff_break_even: float


class SizeTables(Answer):
    rows: list[SizeRow]
    usual: list[UsualBet]


@router.post("/sizes")
def size_tables(asked: SizesAsked) -> SizeTables:
    """The bets for a span of odds and callers, and what the usual sizes ask of one opponent."""
    return SizeTables(
        rows=[SizeRow(**row) for row in size_table(asked.pot).records()],
        usual=[UsualBet(**row) for row in usual_bets_table(asked.pot).records()],
    )


@router.post("/sizes/rows/{ending}", **FILE)
def size_table_file(asked: SizesAsked, ending: Format) -> Response:
    """The bets by odds and callers, as a table or a picture."""
    return table_or_picture("bet-sizes", ending, size_table(asked.pot), size_plot(asked.pot, TABLE_CALLERS))


@router.post("/sizes/usual/{ending}", **FILE)
def usual_bets_file(asked: SizesAsked, ending: TableFormat) -> Response:
    """The table of the usual sizes."""
    return download(f"usual-bets.{ending}", usual_bets_table(asked.pot).save)
