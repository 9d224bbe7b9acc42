"""The views of `railbird chart` that count hands."""

from railbird.cli.common.saving import save
from railbird.cli.common.terminal import percent, print_json, print_table
from railbird.errors import InputError
from railbird.export.plots import BarPlot
from railbird.export.table import Table
from railbird.odds import checks
from railbird.odds.charts.frequencies import category_table, dealt_table, group_table
from railbird.odds.charts.seats import positions
from railbird.odds.pictures.tables import category_plot, dealt_plot, group_plot

View = tuple[Table, list[str], list[list[str]], BarPlot | None]


def show(view: str, opponents: int, out: str | None, plot: str | None, as_json: bool) -> None:
    checks.whole("opponents", opponents, 1, checks.MAX_OPPONENTS)
    views = {"categories": _categories, "dealt": _dealt, "groups": _groups}
    table, headers, rows, picture = views[view]() if view in views else _positions(opponents + 1)
    if plot and picture is None:
        raise InputError(f"--{view} has no picture to save")
    if as_json:
        print_json({view: table.records()})
    else:
        worded = [place for place, cell in enumerate(rows[0]) if cell[0].isalpha()]
        print_table(headers, rows, worded)
    save(out, lambda: table)
    if picture:
        save(plot, lambda: picture)


def _categories() -> View:
    table = category_table()
    rows = [
        [name.replace("_", " "), f"{five:,}", percent(in_five, 4), f"{seven:,}", percent(in_seven, 4)]
        for name, five, in_five, seven, in_seven in table.rows
    ]
    rows.append(["all", f"{sum(table.column('count_5')):,}", "", f"{sum(table.column('count_7')):,}", ""])
    return table, ["Category", "Five cards", "%", "Seven cards", "%"], rows, category_plot(table)


def _dealt() -> View:
    table = dealt_table()
    rows = [
        [kind, str(combos), percent(chance, 3), f"{one_in:,.1f}"]
        for kind, combos, chance, one_in in table.rows
    ]
    return table, ["Kind of hand", "Combos", "Chance %", "One in"], rows, dealt_plot(table)


def _groups() -> View:
    table = group_table()
    rows = [
        [
            str(number),
            f"{name.capitalize()} ({hands if len(hands) < 24 else 'all others'}). {advice}",
            str(combos),
            percent(chance),
        ]
        for number, name, hands, combos, chance, _, advice in table.rows
    ]
    return table, ["#", "Group", "Combos", "Chance %"], rows, group_plot(table)


def _positions(players: int) -> View:
    table = Table(("position", "group"), tuple(positions(players).items()))
    return table, ["Position", "Group"], [list(row) for row in table.rows], None
