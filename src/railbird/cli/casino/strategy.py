"""`railbird casino strategy`."""

from typing import TYPE_CHECKING

import click

from railbird.cli.casino.options import rules_option
from railbird.cli.common.activity import progress_bar
from railbird.cli.common.command import command, json_option, threads_option
from railbird.cli.common.terminal import (
    Styled,
    card_pieces,
    percent,
    print_heading,
    print_json,
    print_line,
    print_table,
    print_wrapped,
)
from railbird.errors import InputError

if TYPE_CHECKING:
    from railbird.casino.analysis.learning import Count, StrategyCosts
    from railbird.casino.rules import Rules


@command
@click.argument("hole", nargs=-1, metavar="[HOLE]")
@click.option("--flop", "-f", metavar="CARDS", help="With HOLE, show the count for that hand.")
@rules_option
@threads_option
@json_option
def run(hole: tuple[str, ...], flop: str | None, rules: "Rules", threads: int | None, as_json: bool) -> None:
    """A strategy to learn by heart, and its exact cost.

    The strategy is made for the standard rules; --rules prices it under others.

    Examples:
      railbird casino strategy
      railbird casino strategy Jc5d --flop 3h8hQs
    """
    from railbird.casino.analysis.learning import count_points, strategy_costs

    if bool(hole) != (flop is not None):
        raise InputError("to count a hand, give both its hole cards and its flop: Jc5d --flop 3h8hQs")
    if flop is not None:
        count = count_points(" ".join(hole), flop, rules)
        print_json(count.to_dict()) if as_json else _print_count(count)
        return
    with progress_bar("Solving") as progress:
        costs = strategy_costs(rules, threads=threads, progress=progress)
    print_json(costs.to_dict()) if as_json else _print_strategy(costs)


def _print_strategy(costs: "StrategyCosts") -> None:
    from railbird.casino.analysis.strategies import ALWAYS, BASIC, ITEMS, POINTS, SIDE_BETS

    for number, step in enumerate((ALWAYS, SIDE_BETS, POINTS), 1):
        print_wrapped(step, f"{number}. ")
    print()
    print_table(["Points", "For"], [[f"{item.points:+}", item.text] for item in ITEMS], left=(1,))
    print()
    print_wrapped(f"To start with, the basic strategy has an easier step 3: {BASIC}")
    print_heading("What each costs")
    rows = [
        [
            name,
            percent(game.call_rate),
            f"{100 * game.house_edge:.4f}",
            f"{100 * float(costs.cost(name)):.4f}",
        ]
        for name, game in costs.games.items()
    ]
    print_table(["Strategy", "Calls %", "House edge %", "Cost %"], rows)
    print()
    print_wrapped("Exact, as shares of the Ante, with no side bet. The cost is against best play.")


def _print_count(count: "Count") -> None:
    from railbird.casino.analysis.strategies import ALWAYS, POINTS_TO_CALL

    best = count.best
    print_line(*card_pieces(best.hole), " on ", *card_pieces(best.flop), f": {best.hand}")
    print()
    if count.points is None:
        print_wrapped(ALWAYS)
        reason = "there is no need to count"
    else:
        rows = [[f"{points:+}", text] for text, points in count.items.items()]
        print_table(["Points", "For"], rows, left=(1,))
        reason = f"the count is {count.points}, and a call takes {POINTS_TO_CALL}"
    print()
    print_line(Styled(count.action.capitalize(), "bold"), f": {reason}")
    if count.action == best.action:
        print("Best play agrees.")
    else:
        print(f"Best play is to {best.action}, which gains {count.cost:.4f} Antes.")
