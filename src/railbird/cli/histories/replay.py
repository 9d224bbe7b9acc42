"""`railbird replay`."""

import json
from itertools import islice

import click

from railbird.cli.common.command import command, json_option
from railbird.cli.common.problems import Problems
from railbird.cli.common.terminal import note
from railbird.cli.histories.options import encoding_option, game_option, show_note


@command
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--id", "ids", multiple=True, metavar="ID", help="Only the hand with this id; may be repeated.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Stop after this many hands.")
@click.option("--equity/--no-equity", default=None, help="Equities on each street; by default not in JSON.")
@encoding_option
@game_option
@json_option
def run(
    paths: tuple[str, ...],
    ids: tuple[str, ...],
    limit: int | None,
    equity: bool | None,
    encoding: str | None,
    game: str | None,
    as_json: bool,
) -> None:
    """Show hands street by street, from any site's files.

    A path is a file, a folder or a zip archive. A hand that cannot be read is reported with its file and
    line, the rest are still shown, and the exit status is 1.

    Examples:
      railbird replay session.txt
      railbird replay downloads/ --id 257180854570
      railbird replay hands.zip --json
    """
    from railbird.cli.histories.report import print_hand
    from railbird.history.replay.streets import hand_as_dict
    from railbird.history.stream import read_hands

    problems, count = Problems(as_json), 0
    found = read_hands(*paths, encoding=encoding, game=game, on_problem=problems, on_note=show_note)
    hands = (hand for hand in found if not ids or hand.id in ids)
    if as_json:  # printed as it comes, so that memory does not grow with the hands
        print('{"hands": [', end="")
    try:
        for count, hand in enumerate(islice(hands, limit), 1):
            if as_json:
                print("," * (count > 1) + "\n" + json.dumps(hand_as_dict(hand, bool(equity))), end="")
            else:
                print_hand(hand, equity is not False)
    finally:
        if as_json:
            print(f'\n], "problems": {json.dumps(problems.kept, indent=1)}}}')
    if not as_json:
        note(f"{count:,} shown, {problems.summary()}")
    problems.exit_if_any_failed()
