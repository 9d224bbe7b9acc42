"""`railbird casino simulate`."""

import math
from typing import TYPE_CHECKING, Any

import click

from railbird.cli.casino.options import rules_option
from railbird.cli.common.activity import progress_bar
from railbird.cli.common.command import COUNT, INTERRUPTED, command, json_option, seed_option, threads_option
from railbird.cli.common.saving import out_option, plot_option, save
from railbird.cli.common.terminal import note, print_json, print_table, print_wrapped
from railbird.wording import plural

if TYPE_CHECKING:
    from railbird.casino.analysis.estimates import Estimate
    from railbird.casino.analysis.sessions import Sessions


@command
@click.option("--bankroll", type=COUNT, help="Chips at the start of a session; 5,000 by default.")
@click.option("--ante", type=COUNT, help="Chips on the Ante; 100 by default.")
@click.option("--aa", type=COUNT, help="Chips on AA.")
@click.option("--razz", type=COUNT, help="Chips on Razz.")
@click.option("--strategy", metavar="S", help="best (the default), points, basic or blind.")
@click.option("--rounds", type=COUNT, help="The most rounds in a session; 200 by default.")
@click.option("--goal", type=COUNT, help="Stop a session when its balance reaches this.")
@click.option("--sessions", type=COUNT, help="How many sessions; 10,000 by default.")
@rules_option
@seed_option
@threads_option
@out_option
@plot_option
@json_option
def run(out: str | None, plot: str | None, as_json: bool, **settings: Any) -> None:
    """Deal many sessions: the spread of results, and the risk of ruin.

    A session is ruined when it cannot cover a round's stakes and its Call. `railbird casino strategy`
    explains the strategies.

    Examples:
      railbird casino simulate --bankroll 2000 --ante 50 --plot sessions.png
      railbird casino simulate --aa 20 --strategy basic --goal 10000 --rounds 5000
    """
    from railbird.casino.analysis.sessions import simulate

    given = {name: value for name, value in settings.items() if value is not None}
    with progress_bar("Dealing") as progress:
        sessions = simulate(progress=progress, **given)
    if sessions.interrupted:
        note(f"Stopped early, after {len(sessions.played):,} sessions.")
    if as_json:
        print_json(sessions.to_dict())
    else:
        _print_summary(sessions)
    save(out, sessions.table)
    save(plot, sessions.plot)
    if sessions.interrupted:
        raise click.exceptions.Exit(INTERRUPTED)


def _row(label: str, estimate: "Estimate", scale: int = 1, sign: str = "") -> list[str]:
    """With digits as far as the interval's first."""
    reach = scale * (estimate.high - estimate.low) / 2
    exact = isinstance(estimate.value, int) or not reach
    decimals = 0 if exact else min(max(-math.floor(math.log10(reach)), 0), 6)
    value, low, high = (f"{scale * number:{sign}z,.{decimals}f}" for number in estimate)
    return [label, value, f"{low} to {high}"]


def _print_summary(sessions: "Sessions") -> None:
    from railbird.casino.analysis.sessions import percentile_name

    most = plural(sessions.rounds, "round")
    print_wrapped(f"{len(sessions.played):,} sessions of up to {most}: {sessions.describe()}")
    print()
    chances = {"Ruined": sessions.risk_of_ruin, "Ahead": sessions.ahead, "At the goal": sessions.reached_goal}
    rows = [_row(label, chance, 100) for label, chance in chances.items() if chance]
    print_table(["Sessions that end", "%", "95% interval"], rows)
    print()
    rows = [_row(percentile_name(at), net, sign="+") for at, net in sessions.percentiles.items()]
    print_table(["Net result", "Chips", "95% interval"], [*rows, _row("Mean", sessions.mean_net, sign="+")])
    print()
    exact = ["Exact", f"{100 * sessions.exact.house_edge:.4f}", ""]
    print_table(["House edge", "% of Ante", "95% interval"], [_row("Dealt", sessions.house_edge, 100), exact])
    print()
    print_wrapped(f"{sessions.played.sum():,} rounds dealt, seed {sessions.seed}.")
