"""The picture that goes with each table."""

from collections.abc import Sequence
from textwrap import shorten
from typing import TYPE_CHECKING, Any

from railbird.cards.card import RANKS
from railbird.export.plots import BarPlot, HeatMap, Line, LinePlot, Mark, Panel
from railbird.export.table import Table
from railbird.odds.prices.betting import bet_size, bet_value, can_offer, odds_offered
from railbird.odds.prices.calling import PotOdds, outs_table, pot_odds
from railbird.wording import plural

if TYPE_CHECKING:
    from railbird.odds.games.simulation import Simulation

_SIZE_POINTS = 400
_LARGEST_BET_IN_POTS = 3


def outs_plot(mark: tuple[int, float] | None = None) -> LinePlot:
    table = outs_table()
    labels = {
        "flop_to_river": "flop to river",
        "rule_of_4": "rule of 4",
        "turn_to_river": "turn to river",
        "rule_of_2": "rule of 2",
    }
    lines = [Line(label, table.column("outs"), table.column(name)) for name, label in labels.items()]
    marks = [Mark(*mark, f"{plural(mark[0], 'out')}: {mark[1]:.1%}")] if mark else []
    return LinePlot(
        title="The chance to hit a draw",
        panels=[Panel(lines, marks)],
        x_label="Outs",
        y_label="Chance that an out comes",
        x_whole=True,
        y_percent=True,
    )


def call_plot(odds: PotOdds) -> LinePlot:
    def line(label: str, implied: float) -> Line:
        return Line(
            label, (0, 1), [pot_odds(odds.pot, odds.call, e, implied=implied).call_ev or 0 for e in (0, 1)]
        )

    lines = [line("the pot alone", 0)]
    if odds.implied:
        lines.append(line(f"with {odds.implied:,g} won later", odds.implied))
    marks = [Mark(odds.required_equity, 0, f"break-even: {odds.required_equity:.1%}")]
    if odds.equity is not None and odds.call_ev is not None:
        marks.append(Mark(odds.equity, odds.call_ev, f"{odds.equity:.1%}: {odds.call_ev:+,.4g}"))
        marks.sort(key=lambda mark: -mark.y)  # labels go above and below in turn
    return LinePlot(
        title=f"Calling {odds.call:,.10g} into {odds.pot:,.10g}",
        panels=[Panel(lines, marks)],
        x_label="Equity",
        y_label="EV of the call",
        x_percent=True,
        zero_line=True,
    )


def size_plot(pot: float, callers: Sequence[int], marked_odds: Sequence[float] = ()) -> LinePlot:
    marks = [
        Mark(odds, bet_size(pot, odds, count), f"{odds:.1%}: bet {bet_size(pot, odds, count):,.6g}")
        for odds in marked_odds
        for count in callers
        if can_offer(odds, count)
    ]
    largest = max([_LARGEST_BET_IN_POTS * pot, *(1.1 * mark.y for mark in marks)])
    bets = [largest * (step / _SIZE_POINTS) ** 2 for step in range(_SIZE_POINTS + 1)]
    lines = [
        Line(plural(count, "caller"), [odds_offered(pot, bet, count) for bet in bets], bets)
        for count in callers
    ]
    return LinePlot(
        title=f"The bet that offers given odds, into a pot of {pot:,.10g}",
        note=lines[0].label if len(lines) == 1 else "",
        panels=[Panel(lines, marks if len(marks) <= 4 else ())],
        x_label="Odds offered: the equity that each caller needs",
        y_label="Bet",
        x_percent=True,
    )


def ev_plot(
    equities: Sequence[float], bets: Sequence[float], pot: float, callers: Sequence[int], fold: float
) -> LinePlot:
    """A panel for each number of callers. A lone bet is marked on a line that reaches past it."""
    largest = max(bets) if len(bets) > 1 else max(2 * pot, 1.25 * bets[0]) or 1
    panels = []
    for count in callers:
        lines, marks = [], []
        for equity in equities:
            ends = [bet_value(equity, bet, pot, count, fold=fold) for bet in (0, largest)]
            lines.append(Line(f"equity {100 * equity:.4g}%", (0, largest), [end.ev for end in ends]))
            if fold and len(equities) == 1:
                lines.append(Line("if nobody folds", (0, largest), [end.ev_called for end in ends]))
            even = ends[0].break_even_bet
            if even and even <= largest:
                marks.append(Mark(even, 0, f"{'break-even: ' if len(equities) == 1 else ''}{even:,.4g}"))
            if len(bets) == 1:
                ev = bet_value(equity, bets[0], pot, count, fold=fold).ev
                marks.append(Mark(bets[0], ev, f"EV {ev:+,.4g}"))
        panels.append(Panel(lines, marks, plural(count, "caller")))
    notes = [f"Pot {pot:,.10g}."]
    notes += (
        [f"Equity {100 * equities[0]:.4g}%."] if len(equities) == 1 else ["Dots at zero are break-even bets."]
    )
    notes += [f"All fold {100 * fold:.4g}% of the time."] if fold else []
    return LinePlot(
        title="The EV of a bet, by its size",
        note=" ".join(notes),
        panels=panels,
        x_label="Bet",
        y_label="EV",
        zero_line=True,
    )


def chart_plot(table: Table, opponents: int) -> HeatMap:
    from railbird.cards.combos import CLASS_NAMES

    equity = dict(zip(table.column("hand"), table.column("equity"), strict=True))
    grid, error = [CLASS_NAMES[row : row + 13] for row in range(0, 169, 13)], max(table.column("std_error"))
    return HeatMap(
        title=f"Starting hands against {plural(opponents, 'random hand')}",
        note="Equity in per cent; "
        + (f"sampled, standard error at most {100 * error:.2f}." if error else "exact."),
        values=[[equity[name] for name in row] for row in grid],
        texts=[[f"{name}\n{100 * equity[name]:.1f}" for name in row] for row in grid],
        row_names=RANKS[::-1],
        column_names=RANKS[::-1],
        scale_label="Equity",
    )


def matchups_plot(table: Table, board: str = "") -> HeatMap:
    heroes, villains = (list(dict.fromkeys(table.column(side))) for side in ("hero", "villain"))
    equity = {(row["hero"], row["villain"]): row["equity"] for row in table.records()}
    values = [[equity.get((hero, villain)) for villain in villains] for hero in heroes]
    return HeatMap(
        title=f"Matchups {f'on {board}' if board else 'before the flop'}",
        note="The hero's equity in per cent; exact.",
        values=values,
        texts=[["" if value is None else f"{100 * value:.1f}" for value in row] for row in values],
        row_names=heroes,
        column_names=villains,
        scale_label="Equity",
        row_label="Hero",
        column_label="Villain",
    )


def shares_plot(
    title: str, names: Sequence[str], x_label: str, x_log: bool = False, **series: Any
) -> BarPlot:
    """Bars for one or more columns of shares."""
    return BarPlot(
        title=title,
        names=[name.replace("_", " ") for name in names],
        series={label.replace("_", " "): values for label, values in series.items()},
        x_label=x_label,
        x_log=x_log,
    )


def category_plot(table: Table) -> BarPlot:
    return shares_plot(
        "How often each category comes",
        table.column("category"),
        "Share of all hands (log scale)",
        x_log=True,
        five_cards=table.column("chance_5"),
        seven_cards=table.column("chance_7"),
    )


def dealt_plot(table: Table) -> BarPlot:
    return shares_plot(
        "The chance of being dealt", table.column("kind"), "Chance", chance=table.column("chance")
    )


def group_plot(table: Table) -> BarPlot:
    return shares_plot(
        "The thirteen groups", table.column("name"), "Chance of being dealt", chance=table.column("chance")
    )


def hits_plot(hits: Table, hands: str, board: str) -> BarPlot:
    rows = [row for row in hits.records() if row["combos"]]
    made, draws = ([row for row in rows if row["kind"] == kind] for kind in ("made", "draw"))
    return shares_plot(
        f"How {shorten(hands, 40, placeholder=' ...')} hits {board}",
        [row["label"] for row in made] + [f"+ {row['label']}" for row in draws],
        "Share of the range. Draws (+) overlap the made hands and each other.",
        share=[row["share"] for row in made + draws],
    )


def convergence_plot(simulation: "Simulation") -> LinePlot:
    lines = []
    for player in simulation.summary().records():
        rows = [row for row in simulation.convergence.records() if row["player"] == player["player"]]
        # The first few games swing so widely that they would flatten all the rest.
        rows = [row for row in rows if row["games"] >= min(100, simulation.games / 100)]
        games, equities, spreads = ([row[key] for row in rows] for key in ("games", "equity", "ci95"))
        label = f"{player['player']}: {shorten(player['range'], 28, placeholder=' ...')}"
        lines.append(Line(label, games, equities, spreads, player["exact_equity"]))
    exact = " Thin level lines are the exact equities." if simulation.exact else ""
    return LinePlot(
        title=f"Equity over {plural(simulation.games, 'game')}",
        note=f"Bands are 95% intervals.{exact} Seed {simulation.result.seed}.",
        panels=[Panel(lines)],
        x_label="Games dealt",
        y_label="Equity so far",
        x_log=True,
        y_percent=True,
    )
