"""`railbird convert`."""

from typing import Any

import click

from railbird.cli.common.activity import progress_bar
from railbird.cli.common.command import command, json_option
from railbird.cli.common.problems import Problems
from railbird.cli.common.terminal import print_json
from railbird.cli.histories.options import encoding_option, game_option, show_note


@command
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option(
    "--to",
    required=True,
    type=click.Choice(["phh", "ohh", "pokerstars", "partypoker"], False),
    metavar="FORMAT",
    help="phh, ohh, pokerstars or partypoker.",
)
@click.option("--out", required=True, metavar="FILE", help="The one file to write.")
@click.option(
    "--anonymise", "--anonymize", is_flag=True, help="Replace names and numbers, and leave out times."
)
@encoding_option
@game_option
@json_option
def run(
    paths: tuple[str, ...],
    to: Any,
    out: str,
    anonymise: bool,
    encoding: str | None,
    game: str | None,
    as_json: bool,
) -> None:
    """Translate hand histories into another format.

    Examples:
      railbird convert downloads/ --to pokerstars --out hands.txt
      railbird convert session.txt --to phh --out session.phhs --anonymise
    """
    from railbird.export.files import saved_as
    from railbird.history.options import ReadOptions
    from railbird.history.writing import convert

    problems, options = Problems(as_json), ReadOptions(encoding, game, show_note)
    with progress_bar("Converting") as progress:
        written = convert(
            paths, out, to, anonymise=anonymise, on_problem=problems, progress=progress, options=options
        )
    if as_json:
        print_json({"written": written, "problems": problems.kept})
    else:
        place = saved_as(out) if written else None
        print(f"{written:,} written{f' to {place}' if place else ''}, {problems.summary()}")
    problems.exit_if_any_failed()
