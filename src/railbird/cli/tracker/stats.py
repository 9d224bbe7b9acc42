"""`railbird stats`."""

from typing import Any

import click

from railbird.cli.common.command import command, json_option
from railbird.cli.common.saving import out_option, save
from railbird.cli.common.terminal import note, print_json, print_table
from railbird.cli.tracker.options import ROWS, filter_options, open_tracker
from railbird.errors import InputError

_PLAYERS_ON_SCREEN = 30


@command
@click.argument("player", required=False)
@click.option("--hero", is_flag=True, help="The owner of the histories, under all their names.")
@click.option(
    "--by",
    metavar="WHAT",
    help="position, street, stakes, site, table, session, date, month, stack, players or hand.",
)
@click.option(
    "--show", multiple=True, metavar="STAT", help="Statistics for the columns, or one for the grid."
)
@click.option("--limit", type=ROWS, help="Only the N players with most hands; 0 for all.")
@click.option("--min-hands", type=ROWS, default=1, help="Only players with this many hands.")
@click.option("--definitions", is_flag=True, help="Instead: what each statistic counts.")
@filter_options
@out_option
@json_option
def run(
    player: str | None,
    hero: bool,
    by: str | None,
    show: tuple[str, ...],
    limit: int | None,
    min_hands: int,
    definitions: bool,
    out: str | None,
    as_json: bool,
    **filters: Any,
) -> None:
    """How players play: one in full, or a table of all.

    With --by or --session and no player, it is the hero's, if the hands have one.

    Examples:
      railbird stats
      railbird stats --hero --by position
      railbird stats Villain1 --where 3-bet-pot --since 2025-08-01
      railbird stats --hero --by hand --show vpip
    """
    from railbird.tracker.reports.filters import one_of
    from railbird.tracker.statistics import STATISTICS

    if definitions:
        if as_json:
            print_json({name: each.definition for name, each in STATISTICS.items()})
        else:
            print_table(
                ["Name", "Count / chances"],
                [[name, each.definition] for name, each in STATISTICS.items()],
                [0, 1],
            )
        return
    if player is not None and hero:
        raise InputError("give a player or --hero, not both")
    from railbird.cli.tracker.stats_report import print_stats, print_stats_json
    from railbird.tracker.reports.players import StatsStream

    columns = [one_of("statistic", name, STATISTICS) for name in show]
    tracker, only = open_tracker(**filters)
    one = player is not None or hero or bool((by or only.session) and tracker.hero(practice=only.practice))
    if limit is None and not as_json and not out:
        limit = _PLAYERS_ON_SCREEN

    def stream() -> StatsStream:
        if not one:
            return tracker.stream_players(by=by, only=only, limit=limit, min_hands=min_hands)
        found = tracker.stats(player, by=by, only=only)
        return StatsStream(iter(found.rows), found.by, found.players)

    save(out, stream)
    if as_json:
        print_stats_json(stream())
        return
    stats = stream()
    print_stats(stats, one, columns)
    if limit and stats.players > limit:
        note(f"These are the {limit} of {stats.players:,} players with most hands; --limit 0 shows all.")
