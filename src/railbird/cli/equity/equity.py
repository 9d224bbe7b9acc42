"""`railbird equity`."""

from typing import Any

import click

from railbird.cli.common.activity import progress_bar
from railbird.cli.common.command import (
    COUNT,
    INTERRUPTED,
    PROBABILITY,
    board_option,
    command,
    dead_option,
    json_option,
    seed_option,
    threads_option,
)
from railbird.cli.common.saving import out_option, save
from railbird.cli.common.terminal import note, print_json, print_notes
from railbird.wording import duration_in_words

_SECONDS_WORTH_A_WARNING = 5


@command
@click.argument("ranges", nargs=-1, required=True, metavar="RANGE RANGE...")
@board_option
@dead_option
@click.option("--exact", is_flag=True, help="Count every outcome, even if that is slow.")
@click.option(
    "--error", type=PROBABILITY, metavar="E", help="Sample to this standard error: 0.0001 or 0.01%."
)
@click.option("--trials", type=COUNT, help="Sample this many showdowns.")
@seed_option
@threads_option
@click.option("--max-seconds", default=600.0, metavar="S", help="Refuse --exact past this much work (600).")
@click.option("--categories/--no-categories", default=True, help="Show what each player makes by the river.")
@click.option("--by-combo", is_flag=True, help="Show the equity of each combination.")
@click.option("--by-next-card", is_flag=True, help="Show the equity after each possible next card.")
@click.option("--grid", is_flag=True, help="Show each range's equity on the 13x13 grid.")
@out_option
@json_option
def run(
    ranges: tuple[str, ...],
    board: str,
    dead: str,
    exact: bool,
    threads: int | None,
    categories: bool,
    by_combo: bool,
    grid: bool,
    out: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """How often each of 2 to 10 hands or ranges wins.

    The answer is exact when that takes about a second or less. Otherwise it is sampled to a standard
    error of 0.05 percentage points; Ctrl-C then prints the result so far.

    Examples:
      railbird equity AhAd KsQs
      railbird equity AsKs "QQ+, AK" --board 2c7dJh --by-next-card
      railbird equity 15% "TT+, AKs:0.5" random --error 0.01%
    """
    from railbird.cli.equity.report import print_equity
    from railbird.showdown.calculator import Method, exact_seconds, results
    from railbird.showdown.question import Question
    from railbird.workers import thread_count

    question, workers = Question(ranges, board, dead), thread_count(threads)
    method = Method(exact=exact or None, by_combo=by_combo or grid, **settings)
    for number, hands in enumerate(question.players, 1):
        print_notes(f"player {number}", hands.notes)
    if exact and (seconds := exact_seconds(question, method) / workers) > _SECONDS_WORTH_A_WARNING:
        note(f"An exact answer will take about {duration_in_words(seconds)}; Ctrl-C stops it.")

    result, interrupted = None, False
    try:
        with progress_bar("Equity") as progress:
            for latest in results(question, method, workers, progress):
                result = latest
    except KeyboardInterrupt:
        interrupted = True
        note("Stopped early; this is the result so far." if result else "Stopped before there was a result.")
    if result and as_json:
        print_json(result.to_dict())
    elif result:
        print_equity(result, categories=categories, by_combo=by_combo, grid=grid)
    if result:
        save(out, result.table)
    if interrupted:
        raise click.exceptions.Exit(INTERRUPTED)
