"""What happens as one input moves and the others stay: graphs that mark where it stands and breaks even."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from railbird.export.plots import Line, LinePlot, Mark, Panel
from railbird.export.table import Table
from railbird.odds.prices.betting import BetValue, bet_size, bet_value, odds_offered
from railbird.odds.prices.facing import Facing, covered_price, raise_value
from railbird.wording import plural

_STEPS, _HALVINGS = 100, 60
# Few widths, so that an axis seldom jumps while its input moves.
_WIDTHS_IN_POTS = (2, 5, 10)

Function = Callable[[float], float]


@dataclass(frozen=True)
class Graph:
    """`now` and `break_even` are on the first of the `lines`; `break_even` is None if it is out of sight."""

    title: str
    note: str
    x_label: str
    y_label: str
    x_percent: bool
    x: list[float]
    lines: dict[str, list[float]]
    now: tuple[float, float]
    break_even: float | None

    def table(self) -> Table:
        names = (name.lower().replace(" ", "_") for name in (self.x_label, *self.lines))
        return Table(tuple(names), tuple(zip(self.x, *self.lines.values(), strict=True)))

    def plot(self) -> LinePlot:
        def shown(x: float) -> str:
            return f"{x:.1%}" if self.x_percent else f"{x:,.6g}"

        marks = [Mark(*self.now, f"{shown(self.now[0])}: {self.y_label} {self.now[1]:,.6g}")]
        if self.break_even is not None:
            marks.append(Mark(self.break_even, 0, f"break-even: {shown(self.break_even)}"))
        return LinePlot(
            title=self.title,
            note=self.note,
            panels=[Panel([Line(label, self.x, values) for label, values in self.lines.items()], marks)],
            x_label=self.x_label,
            y_label=self.y_label,
            x_percent=self.x_percent,
            zero_line=True,
        )


def _steps(most: float) -> list[float]:
    return [most * (step / _STEPS) for step in range(_STEPS + 1)]


def _crossing(function: Function, most: float) -> float | None:
    """Where a function first goes from losing to not losing, or back."""
    for low, high in pairwise(_steps(most)):
        loses = function(low) < 0
        if loses != (function(high) < 0):
            for _ in range(_HALVINGS):
                middle = (low + high) / 2
                low, high = (middle, high) if (function(middle) < 0) == loses else (low, middle)
            return high if loses else low
    return None


def _width(ev: Function, pot: float, now: float, limit: float) -> float:
    """Enough to show the bet, and its break-even size if that is anywhere near."""
    widths = [min(pots * pot, limit) for pots in _WIDTHS_IN_POTS if pots * pot >= now] or [now]
    return next((width for width in widths if (ev(0) < 0) != (ev(width) < 0)), widths[0])


def _ev_graph(
    title: str, note: str, x_label: str, now: float, lines: dict[str, Function], width: float | None = None
) -> Graph:
    """Without a `width`, the input is a probability."""
    x, ev = _steps(width or 1), next(iter(lines.values()))
    values = {label: [function(each) for each in x] for label, function in lines.items()}
    return Graph(title, note, x_label, "EV", width is None, x, values, (now, ev(now)), _crossing(ev, x[-1]))


def bet_graphs(value: BetValue) -> dict[str, Graph]:
    """The EV of a bet against its `equity`, its size (`bet`) and how often all `fold`."""

    def ev(equity: float = value.equity, bet: float = value.bet, fold: float = value.fold) -> float:
        return bet_value(equity, bet, value.pot, value.callers, fold=fold).ev

    by_equity: dict[str, Function] = {"EV": ev}
    by_size: dict[str, Function] = {"EV": lambda bet: ev(bet=bet)}
    if value.fold:
        by_equity["EV if called"] = lambda equity: ev(equity, fold=0)
        by_size["EV if called"] = lambda bet: ev(bet=bet, fold=0)
    note = (
        f"A bet of {value.bet:,.10g} into {value.pot:,.10g}, with {value.equity:.1%} equity against "
        f"{plural(value.callers, 'caller')}. All fold {value.fold:.1%} of the time."
    )
    width = _width(by_size["EV"], value.pot, value.bet, 10 * value.pot)
    return {
        "equity": _ev_graph("EV by equity", note, "Equity", value.equity, by_equity),
        "bet": _ev_graph("EV by bet size", note, "Bet", value.bet, by_size, width),
        "fold": _ev_graph(
            "EV by fold frequency", note, "Fold frequency", value.fold, {"EV": lambda fold: ev(fold=fold)}
        ),
    }


def facing_graphs(spot: Facing) -> dict[str, Graph]:
    """The EV of a call against `equity` and the `bet` faced, and of any raise against how often they `fold`."""
    price, raising, held = spot.price, spot.raising, spot.price.equity or 0.0

    def call(equity: float = held, bet: float = price.call, implied: float = price.implied) -> float:
        return covered_price(spot.pot_before, bet, spot.stack, equity, implied).call_ev or 0.0

    by_equity: dict[str, Function] = {"Call": call}
    by_size: dict[str, Function] = {"Call": lambda bet: call(bet=bet)}
    if price.implied:
        by_equity["No implied odds"] = lambda equity: call(equity, implied=0)
        by_size["No implied odds"] = lambda bet: call(bet=bet, implied=0)
    note = f"Facing a bet of {price.call:,.10g} into {spot.pot_before:,.10g}, with {held:.1%} equity."
    width = _width(by_size["Call"], spot.pot_before, price.call, spot.stack)
    graphs = {
        "equity": _ev_graph("Calling, by equity", note, "Equity", held, by_equity),
        "bet": _ev_graph("Calling, by bet size", note, "Bet", price.call, by_size, width),
    }
    if raising:
        note += f" A raise to {raising.to:,.10g} has {raising.equity:.1%} when called."
        by_folds: dict[str, Function] = {
            "Raise": lambda fold: raise_value(price, raising.to, raising.equity, fold).ev,
            "Call": lambda _: call(),
        }
        graphs["fold"] = _ev_graph(
            "Raising, by fold frequency", note, "Fold frequency", raising.fold, by_folds
        )
    return graphs


def size_graph(pot: float, odds: float, callers: int) -> Graph:
    """The bet against the odds that it offers."""
    bet = bet_size(pot, odds, callers)
    x = _steps(max(odds, odds_offered(pot, 3 * pot, callers)))
    note = f"Into a pot of {pot:,.10g}, with {plural(callers, 'caller')}."
    lines = {"Bet": [bet_size(pot, each, callers) for each in x]}
    return Graph("The bet, by the odds offered", note, "Odds", "Bet", True, x, lines, (odds, bet), None)
