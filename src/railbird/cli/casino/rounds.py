"""What the commands of the casino's table share: options, and printing a round."""

from typing import Any

import click

from railbird.amounts import grouped_text
from railbird.cards.card import parse_cards
from railbird.cli.common.terminal import Piece, card_pieces, print_line, print_table, print_wrapped

ledger_option = click.option(
    "--ledger",
    "file",
    metavar="FILE",
    help="The ledger; by default RAILBIRD_LEDGER, or one in your data folder.",
)


def signed(chips: int) -> str:
    return grouped_text(chips, signed=True)


def print_cards(round: dict[str, Any]) -> None:
    """The turned cards of a round's view, each hand with its name and best five."""
    _print_row("Board", card_pieces(parse_cards(round["board"])))
    for who in ("player", "dealer"):
        if hand := round[f"{who}_hand"]:
            held, five = (
                card_pieces(parse_cards(cards)) for cards in (round[f"{who}_cards"], hand["best_five"])
            )
            _print_row(who.title(), [*held, "  ", hand["description"], " (", *five, ")"])


def print_settlement(lines: list[dict[str, Any]]) -> None:
    from railbird.casino.bets import LABELS

    words = {"push": "returned", "lose": "lost", "void": "refunded"}
    rows = [
        (
            LABELS[line["bet"]],
            f"{line['stake']:,}",
            words.get(line["outcome"]) or f"paid {line['net'] // line['stake']}:1",
            signed(line["net"]),
        )
        for line in lines
    ]
    print_table(("Bet", "Stake", "Result", "Net"), rows, left=(0, 2))


def print_rules(view: dict[str, Any]) -> None:
    """The pay tables, rule options and limits in force."""
    from railbird.casino.bets import LABELS
    from railbird.casino.rules import Rules

    rules, limits = Rules.from_dict(view["rules"]), view["limits"]
    for bet in ("ante", "aa", "razz"):
        pays = [
            f"{line.replace('_', ' ')} {odds}:1" for line, odds in view["rules"][bet].items() if odds >= 0
        ]
        fold = (
            "A fold loses it." if getattr(rules, f"fold_forfeits_{bet}", True) else "It stands after a fold."
        )
        stakes = f"From {limits['minimum']:,} to {limits[bet]:,}."
        print_wrapped(f"{stakes} {fold} Pays: {', '.join(pays)}.", LABELS[bet].ljust(8))
    print_wrapped("Twice the Ante. Pays 1:1, or is returned if the dealer does not qualify.", "Call    ")
    print_wrapped(f"Qualifies with {rules.qualifying_hand}.", "Dealer  ")
    print_wrapped(", ".join(map(str, limits["chips"])), "Chips   ")


def print_proof(round: dict[str, Any]) -> None:
    if round["deck"]:
        _print_row("Salt", [round["salt"]])
        print_wrapped(" ".join(map(str, parse_cards(round["deck"]))), "Deck    ")


def _print_row(label: str, pieces: list[Piece]) -> None:
    print_line(label.ljust(8), *pieces)
