"""`railbird simulate`."""

from typing import TYPE_CHECKING, Any

import click

from railbird.cli.common.activity import progress_bar
from railbird.cli.common.command import (
    COUNT,
    INTERRUPTED,
    board_option,
    command,
    dead_option,
    json_option,
    seed_option,
    threads_option,
)
from railbird.cli.common.saving import TABLE_FILE, plot_option, save
from railbird.cli.common.terminal import (
    decimals_for,
    error_percent,
    note,
    percent,
    print_json,
    print_notes,
    print_table,
    print_wrapped,
)
from railbird.wording import plural

if TYPE_CHECKING:
    from railbird.odds.games.simulation import Simulation


@command
@click.argument("ranges", nargs=-1, required=True, metavar="RANGE RANGE...")
@click.option("--games", type=COUNT, required=True, help="How many games to deal: 150000, 150k, 10M.")
@board_option
@dead_option
@seed_option
@threads_option
@click.option("--out", type=TABLE_FILE, help="Log every game as .csv, .xlsx or .parquet.")
@click.option("--summary", type=TABLE_FILE, help="Save the summary table.")
@click.option("--convergence", type=TABLE_FILE, help="Save the running equities that the picture shows.")
@plot_option
@json_option
def run(
    ranges: tuple[str, ...],
    out: str | None,
    summary: str | None,
    convergence: str | None,
    plot: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Deal games, log each one, and compare with the exact answer.

    Ctrl-C stops early, and keeps the games dealt so far in the log and the summary.

    Examples:
      railbird simulate AA KK --games 150k --plot convergence.png
      railbird simulate AKs QQ random --games 1000 --out games.xlsx
    """
    from railbird.odds.games.simulation import simulate
    from railbird.odds.pictures.tables import convergence_plot

    with progress_bar("Dealing") as progress:
        simulation = simulate(*ranges, out=out, progress=progress, **settings)
    for number, player in enumerate(simulation.result.players, 1):
        print_notes(f"player {number}", player.range.notes)
    if simulation.interrupted:
        note(f"Stopped early, after {simulation.games:,} games.")
    if as_json:
        print_json(simulation.to_dict())
    else:
        _print_summary(simulation)
    if out:
        note(f"Saved {out}")
    save(summary, simulation.summary)
    save(convergence, lambda: simulation.convergence)
    save(plot, lambda: convergence_plot(simulation))
    if simulation.interrupted:
        raise click.exceptions.Exit(INTERRUPTED)


def _print_summary(simulation: "Simulation") -> None:
    from railbird.cli.equity.report import combos_text, print_board, print_categories

    result = simulation.result
    decimals = decimals_for(result.std_error)
    print_board(result)
    rows = [
        [
            str(player),
            text,
            combos_text(result.players[player - 1]),
            f"{result.players[player - 1].live_combos:,}",
            f"{wins:,}",
            f"{ties:,}",
            percent(equity, decimals),
            error_percent(ci95, decimals),
            "-" if exact is None else percent(exact, 3),
        ]
        for player, text, wins, ties, equity, ci95, exact in simulation.summary().rows
    ]
    print_table(["#", "Range", "Combos", "Live", "Wins", "Ties", "Equity %", "+/-", "Exact %"], rows, [1])
    print()
    games = plural(simulation.games, "game")
    slow = "" if simulation.exact else " The exact answer would take too long to show beside it."
    print_wrapped(f"{games}, seed {result.seed}; +/- is a 95% interval.{slow}")
    print_categories(result)
