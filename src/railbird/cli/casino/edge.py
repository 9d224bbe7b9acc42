"""`railbird casino edge`."""

from typing import TYPE_CHECKING

import click

from railbird.cli.casino.options import rules_option
from railbird.cli.common.activity import progress_bar
from railbird.cli.common.command import AMOUNT, command, json_option, threads_option
from railbird.cli.common.saving import out_option, save
from railbird.cli.common.terminal import (
    amount,
    percent,
    print_facts,
    print_heading,
    print_json,
    print_table,
    print_wrapped,
)

if TYPE_CHECKING:
    from railbird.casino.analysis.edge import Edge
    from railbird.casino.analysis.games import Game
    from railbird.casino.rules import Rules

_OUTCOMES = {
    "no_qualify": "Dealer does not qualify",
    "win": "Win",
    "tie": "Tie",
    "loss": "Loss",
    "fold": "Fold",
}


@command
@click.option(
    "--side",
    "sides",
    multiple=True,
    type=click.Choice(["aa", "razz"], case_sensitive=False),
    help="Add a side bet equal to the Ante. Give it twice for both.",
)
@click.option("--aa", type=AMOUNT, metavar="ANTES", help="Add AA at this stake, in Antes.")
@click.option("--razz", type=AMOUNT, metavar="ANTES", help="Add Razz at this stake, in Antes.")
@click.option("--blind", is_flag=True, help="Call Blind: call every hand.")
@click.option("--distribution", is_flag=True, help="List every net result, with its chance.")
@rules_option
@threads_option
@out_option
@json_option
def run(
    sides: tuple[str, ...],
    aa: float | None,
    razz: float | None,
    blind: bool,
    distribution: bool,
    rules: "Rules",
    threads: int | None,
    out: str | None,
    as_json: bool,
) -> None:
    """The exact house edge, for any pay tables.

    --out saves the distribution.

    Examples:
      railbird casino edge
      railbird casino edge --side aa --side razz --distribution
      railbird casino edge --rules my-casino.toml
    """
    from railbird.casino.analysis.edge import edge
    from railbird.export.table import Table

    aa = float("aa" in sides) if aa is None else aa
    razz = float("razz" in sides) if razz is None else razz
    with progress_bar("Solving") as progress:
        solved = edge(rules, aa=aa or 1, razz=razz or 1, threads=threads, progress=progress)
    game = solved.game(aa=bool(aa), razz=bool(razz), blind=blind)
    if as_json:
        print_json(solved.to_dict() | game.to_dict())
    else:
        _print_game(game, rules)
        if distribution:
            print()
            rows = [[amount(net, "+"), *_chance(chance)] for net, chance in game.distribution.items()]
            print_table(["Net in Antes", "%", "One in"], rows, left=())
        _print_comparison(solved)
    save(out, lambda: Table(("net", "chance"), tuple(game.distribution.items())))


def _name(game: "Game") -> str:
    sides = [
        label if stake == 1 else f"{amount(stake)} {label}"
        for label, stake in (("AA", game.aa), ("Razz", game.razz))
        if stake
    ]
    return " + ".join(["Call Blind" if game.strategy == "blind" else "Ante", *sides])


def _chance(chance: float) -> list[str]:
    return [percent(chance, 5), f"{1 / chance:,.1f}" if chance else "-"]


def _print_game(game: "Game", rules: "Rules") -> None:
    play = "" if game.strategy == "blind" else ", with best play"
    print_wrapped(f"{_name(game)}{play}. The dealer qualifies with {rules.qualifying_hand}.")
    print()
    favour = ", in the player's favour" if game.house_edge < 0 else ""
    print_facts(
        [
            ("House edge", f"{game.house_edge:.6%} of the Ante{favour} ({game.exact_house_edge})"),
            ("Call rate", f"{game.call_rate:.4%}"),
            ("Element of risk", f"{game.element_of_risk:.6%} of a mean stake of {game.mean_stake:.6f} Antes"),
            ("Standard deviation", f"{game.std_dev:.6f} Antes a round"),
        ]
    )
    print()
    rows = [[_OUTCOMES[outcome], *_chance(chance)] for outcome, chance in game.outcomes.items()]
    print_table(["Outcome", "%", "One in"], rows)
    print()
    rows = [
        [line.replace("_", " ").capitalize(), f"{getattr(rules.ante, line):,}:1", *_chance(chance)]
        for line, chance in game.ante_lines.items()
    ]
    print_table(["Ante paid for", "Pays", "%", "One in"], rows)


def _print_comparison(solved: "Edge") -> None:
    print_heading("Every way to bet")
    print_table(
        ["Bets", "Edge, % of Ante", "Calls %", "Std dev in Antes"],
        [
            [_name(game), f"{100 * game.house_edge:.4f}", percent(game.call_rate, 4), f"{game.std_dev:.4f}"]
            for game in solved.games
        ],
    )
    print()
    rows = [
        [
            label,
            percent(bet.hit_rate, 4),
            f"{100 * bet.house_edge:.4f}",
            "forfeits it" if forfeited else "keeps it",
            f"{100 * bet.added_loss:.4f}",
        ]
        for label, bet, forfeited in (
            ("AA", solved.aa, solved.rules.fold_forfeits_aa),
            ("Razz", solved.razz, solved.rules.fold_forfeits_razz),
        )
    ]
    print_table(["Side bet", "Wins %", "Edge alone %", "A fold", "Edge in play %"], rows, left=(0, 3))
    print()
    print_wrapped("Exact, over every deal. A side bet's edge is a share of its own stake.")
