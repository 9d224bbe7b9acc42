"""`railbird casino advise`."""

from typing import TYPE_CHECKING

import click

from railbird.cli.casino.options import rules_option
from railbird.cli.common.command import AMOUNT, command, json_option
from railbird.cli.common.terminal import (
    Styled,
    card_pieces,
    percent,
    print_json,
    print_line,
    print_table,
    print_wrapped,
)

if TYPE_CHECKING:
    from railbird.casino.rules import Rules


@command
@click.argument("hole", nargs=-1, required=True, metavar="HOLE")
@click.option("--flop", "-f", required=True, metavar="CARDS", help="The flop, such as 9dQcQd.")
@click.option("--aa", type=AMOUNT, default=0, metavar="ANTES", help="The stake on AA, in Antes.")
@click.option("--razz", type=AMOUNT, default=0, metavar="ANTES", help="The stake on Razz, in Antes.")
@rules_option
@json_option
def run(hole: tuple[str, ...], flop: str, aa: float, razz: float, rules: "Rules", as_json: bool) -> None:
    """Call or fold, with the exact worth of each.

    Examples:
      railbird casino advise Js8d --flop 9dQcQd
      railbird casino advise 7c2d --flop 9hTh4s --razz 0.5
    """
    from railbird.casino.analysis.advice import advise
    from railbird.casino.analysis.kernels.columns import COMPLETIONS

    advice = advise(" ".join(hole), flop, aa=aa, razz=razz, rules=rules)
    if as_json:
        print_json(advice.to_dict())
        return
    print_line(*card_pieces(advice.hole), " on ", *card_pieces(advice.flop), f": {advice.hand}")
    for label, stake, table, line in (
        ("AA", aa, rules.aa, advice.aa_line),
        ("Razz", razz, rules.razz, advice.razz_line),
    ):
        if stake:
            hit = f"pays {getattr(table, line)}:1 for {line.replace('_', ' ')}" if line else ""
            print(f"{label} {hit if line and getattr(table, line) >= 0 else 'loses'}")
    print()
    gap = abs(advice.call_ev - advice.fold_ev)
    margin = f"better by {gap:.{4 if gap >= 0.001 else 7}f} Antes" if gap else "a dead heat"
    print_line(Styled(advice.action.capitalize(), "bold"), f": {margin}")
    print()
    print_table(
        ["Choice", "EV in Antes"], [["Call", f"{advice.call_ev:+.4f}"], ["Fold", f"{advice.fold_ev:+.4f}"]]
    )
    print()
    endings = (
        ("Dealer does not qualify", 1 - advice.dealer_qualifies),
        ("Dealer qualifies", advice.dealer_qualifies),
        ("  and you win", advice.win),
        ("  and you tie", advice.tie),
        ("  and you lose", advice.loss),
    )
    print_table(["After a call", "%"], [[label, percent(chance)] for label, chance in endings])
    print()
    print_wrapped(f"Exact, over all {COMPLETIONS:,} outcomes.")
