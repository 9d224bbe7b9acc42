"""Pictures, described as plain data and drawn by Matplotlib only when saved."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from railbird.export.files import PLOT_ENDINGS, PathLike, check_destination, replacing
from railbird.export.lettering import Lettering, quiet_fonts

# Colours that people with any colour vision tell apart; dashes differ too, for print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
_STYLE: dict[Any, Any] = {
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e5e7eb",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "railbird",
    "text.parse_math": False,  # a $ in a label is money
    "text.usetex": False,
}
# Matplotlib's settings are global, and the web app draws from several threads.
_DRAWING = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class Plot:
    title: str
    note: str = ""

    def save(self, path: PathLike) -> None:
        """Write PNG or SVG, by the name's ending."""
        kind = check_destination(path, PLOT_ENDINGS)[1:]
        import matplotlib
        from matplotlib.figure import Figure

        lettering = Lettering(draws_letters=kind == "png")
        with _DRAWING, matplotlib.rc_context(_STYLE), quiet_fonts(), replacing(path) as draft:
            plot = lettering.applied(self)
            matplotlib.rcParams["font.family"] = [*lettering.families, "sans-serif"]
            figure = Figure(layout="constrained")
            plot._draw(figure)
            figure.suptitle(**_wrapped(plot.title), fontweight="bold", fontsize=13)
            if plot.note:
                figure.supxlabel(**_wrapped(plot.note), fontsize=9, color="#4b5563")
            figure.savefig(draft, format=kind, dpi=150, metadata={"Date": None} if kind == "svg" else None)

    def _draw(self, figure: Any) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Line:
    """`spread` shades that far on either side, and `level` adds a horizontal line in the same colour."""

    label: str
    x: Sequence[float]
    y: Sequence[float]
    spread: Sequence[float] | None = None
    level: float | None = None
    colour: str | None = None
    band: tuple[Sequence[float], Sequence[float]] | None = None
    """Shades from the one to the other, for an interval that is not even about the line."""


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    label: str


@dataclass(frozen=True)
class Panel:
    lines: Sequence[Line]
    marks: Sequence[Mark] = ()
    title: str = ""


@dataclass(frozen=True, kw_only=True)
class LinePlot(Plot):
    """Panels share their axes' labels and, in order, their lines' names."""

    panels: Sequence[Panel]
    x_label: str
    y_label: str
    x_percent: bool = False
    y_percent: bool = False
    x_log: bool = False
    x_whole: bool = False
    zero_line: bool = False

    def _draw(self, figure: Any) -> None:
        across = min(len(self.panels), 3)
        down = -(-len(self.panels) // across)
        figure.set_size_inches(5 + 3.5 * across, 1.6 + 3.4 * down)
        for index, panel in enumerate(self.panels):
            axes = figure.add_subplot(down, across, index + 1)
            lines = self._draw_panel(axes, panel)
            if index % across == 0:
                axes.set_ylabel(self.y_label)
            if index == across - 1 and len(panel.lines) > 1:
                # Left to itself, Matplotlib would leave out a name that starts with an underscore.
                labels = [line.label for line in panel.lines]
                axes.legend(lines, labels, loc="center left", bbox_to_anchor=(1.01, 0.5), handlelength=3)

    def _draw_panel(self, axes: Any, panel: Panel) -> list[Any]:
        from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

        drawn = []
        for line, colour, dashes in zip(panel.lines, cycle(_COLOURS), cycle(_DASHES), strict=False):
            colour = line.colour or colour
            dot = "o" if len(line.x) == 1 else None
            drawn += axes.plot(line.x, line.y, color=colour, linestyle=dashes, linewidth=1.8, marker=dot)
            if line.spread is not None:
                low, high = ([y + s * d for y, d in zip(line.y, line.spread, strict=True)] for s in (-1, 1))
                axes.fill_between(line.x, low, high, color=colour, alpha=0.15, linewidth=0)
            if line.band is not None:
                axes.fill_between(line.x, *line.band, color=colour, alpha=0.15, linewidth=0)
            if line.level is not None:
                axes.axhline(line.level, color=colour, linewidth=0.7)
        for number, mark in enumerate(panel.marks):
            axes.plot(mark.x, mark.y, "o", color="#111827", markersize=5, clip_on=False)
            axes.annotate(
                mark.label,
                (mark.x, mark.y),
                xytext=(7, -14 if number % 2 else 7),
                textcoords="offset points",
                fontsize=9,
                bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1},
            )
        if self.zero_line:
            axes.axhline(0, color="#6b7280", linewidth=0.9, zorder=1.5)
        if self.x_log:
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
            axes.tick_params(which="minor", labelbottom=False)
        if self.x_whole:
            axes.xaxis.set_major_locator(MaxNLocator(20, integer=True))
        for axis, wanted in ((axes.xaxis, self.x_percent), (axes.yaxis, self.y_percent)):
            if wanted:
                axis.set_major_formatter(PercentFormatter(1))
        axes.set(xlabel=self.x_label, title=panel.title)
        axes.margins(x=0.01)
        axes.grid(True)
        return drawn


@dataclass(frozen=True, kw_only=True)
class HeatMap(Plot):
    """Shares from 0 to 1 as colours, row by row; each cell also shows its text. None is left blank."""

    values: Sequence[Sequence[float | None]]
    texts: Sequence[Sequence[str]]
    row_names: Sequence[str]
    column_names: Sequence[str]
    scale_label: str
    row_label: str = ""
    column_label: str = ""

    def _draw(self, figure: Any) -> None:
        import numpy as np
        from matplotlib.ticker import PercentFormatter

        values = np.array(self.values, float)
        cell = min(0.6, 20 / max(values.shape))
        figure.set_size_inches(max(6.5, 2.2 + cell * values.shape[1]), max(3.4, 1.6 + cell * values.shape[0]))
        axes = figure.add_subplot()
        mesh = axes.pcolormesh(values, cmap="cividis", edgecolors="white", linewidth=2 * cell * (cell > 0.2))
        size = min(10, 45 * cell)
        axes.set_xticks(np.arange(values.shape[1]) + 0.5, self.column_names, fontsize=size)
        axes.set_yticks(np.arange(values.shape[0]) + 0.5, self.row_names, fontsize=size)
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.tick_params("x", labelrotation=90 * (cell < 0.45))
        axes.set(xlabel=self.column_label, ylabel=self.row_label, frame_on=False)
        axes.xaxis.set_label_position("top")
        axes.invert_yaxis()
        figure.colorbar(mesh, label=self.scale_label, format=PercentFormatter(1), shrink=0.8)
        if cell >= 0.3:  # any smaller and text could not be read
            for row, column in np.argwhere(~np.isnan(values)):
                ink = "black" if mesh.norm(values[row, column]) > 0.55 else "white"
                where = {"ha": "center", "va": "center", "fontsize": 15 * cell, "in_layout": False}
                axes.text(column + 0.5, row + 0.5, self.texts[row][column], color=ink, **where)


@dataclass(frozen=True, kw_only=True)
class BarPlot(Plot):
    """A labelled bar for each name in each series of shares."""

    names: Sequence[str]
    series: dict[str, Sequence[float]]
    x_label: str
    x_log: bool = False

    def _draw(self, figure: Any) -> None:
        from matplotlib.ticker import FuncFormatter

        figure.set_size_inches(8.5, 1.6 + 0.15 * len(self.names) * (1 + len(self.series)))
        axes, height = figure.add_subplot(), 0.8 / len(self.series)
        styles = zip(self.series.values(), cycle(_COLOURS), cycle(("", "////")), strict=False)
        for index, (values, colour, hatch) in enumerate(styles):
            places = [row - 0.4 + height * (index + 0.5) for row in range(len(self.names))]
            bars = axes.barh(places, values, height, color=colour, hatch=hatch, edgecolor="white")
            axes.bar_label(bars, [_percent(value) for value in values], padding=3, fontsize=8.5)
        axes.set_yticks(range(len(self.names)), self.names)
        axes.set(xlabel=self.x_label, xscale="log" if self.x_log else "linear")
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: _percent(value)))
        axes.margins(x=0.1, y=0.02)
        axes.invert_yaxis()
        axes.grid(True, axis="x")
        if len(self.series) > 1:
            axes.legend(axes.containers, list(self.series))


def _wrapped(text: str) -> dict[str, Any]:
    """Wrapping takes `$...$` for a formula whatever the settings say, so here each sign is escaped instead."""
    return {"t": text.replace("$", r"\$"), "wrap": True, "parse_math": True}


def _percent(share: float) -> str:
    return f"{100 * share:.3g}%"
