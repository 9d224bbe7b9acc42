"""`railbird rescue`."""

from dataclasses import asdict

import click

from railbird.cli.common.activity import progress_bar
from railbird.cli.common.command import command, json_option
from railbird.cli.common.problems import UNREADABLE
from railbird.cli.common.terminal import plain, print_json, print_wrapped
from railbird.cli.tracker.options import db_option, tracker_at
from railbird.wording import plural


@command
@db_option
@click.option(
    "--out", metavar="FILE", help="The new tracker; by default NAME-rescued.duckdb, beside the old."
)
@click.option("--workers", type=int, metavar="W", help="Processes to use; by default every core.")
@json_option
def run(db: str | None, out: str | None, workers: int | None, as_json: bool) -> None:
    """Save what can be read of a damaged tracker in a new one.

    It takes the hands, tournament summaries, notes, tags, aliases and your names, and leaves the damaged file
    as it is.

    Examples:
      railbird rescue
      railbird rescue --db old.duckdb --out new.duckdb
    """
    from railbird.export.files import free_name, saved_as

    tracker = tracker_at(db)
    new = out or str(free_name(tracker.path.with_name(f"{tracker.path.stem}-rescued.duckdb")))
    with progress_bar("Rescuing") as progress:
        rescued = tracker.rescue(new, workers=workers, progress=progress)
    new = str(saved_as(new))
    if as_json:
        print_json(asdict(rescued) | {"db": new})
    else:
        kept = f"{plural(rescued.hands, 'hand')}; tournament summaries: {rescued.summaries:,}"
        print(plain(f"Rescued into {new}:"))
        print_wrapped(f"{kept}; notes and tags: {rescued.notes:,}; aliases: {rescued.aliases:,}.")
        if rescued.hands_lost != 0:
            lost = (
                "An unknown number of hands"
                if rescued.hands_lost is None
                else plural(rescued.hands_lost, "hand")
            )
            print_wrapped(f"{lost} could not be read. Import your files again to get them back.")
        if rescued.lost:
            print_wrapped(f"Lost: {', '.join(rescued.lost)}.")
        if rescued.may_be_garbled and rescued.notes + rescued.aliases:
            print_wrapped("The damage may have changed some letters of a note: railbird note lists them.")
        print_wrapped("Look it over with --db. To go on with it, put it in the place of the damaged file.")
    if not rescued.is_whole:
        raise click.exceptions.Exit(UNREADABLE)
