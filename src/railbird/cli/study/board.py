"""`railbird board`."""

from typing import TYPE_CHECKING, Any

import click

from railbird.cli.common.command import command, dead_option, json_option
from railbird.cli.common.saving import out_option, plot_option, save
from railbird.cli.common.terminal import (
    amount,
    percent,
    print_facts,
    print_heading,
    print_json,
    print_notes,
    print_table,
)

if TYPE_CHECKING:
    from railbird.cards.range import Range
    from railbird.odds.boards.reading import Board, HandReading

_MOST_NUT_TERMS = 12


@command
@click.argument("cards", nargs=-1, required=True)
@click.option("--range", "text", default="random", metavar="RANGE", help="The range to break down.")
@click.option("--hand", metavar="HOLE", help="Also read this hand, against that range.")
@dead_option
@out_option
@plot_option
@json_option
def run(
    cards: tuple[str, ...],
    text: str,
    hand: str | None,
    dead: str,
    out: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """A board's texture and threats, and how a range hits it.

    Examples:
      railbird board Kh9h4c --range 15%
      railbird board 6c7d8h9s --hand 5h5d --range "22+, AT+, KQ"
    """
    from railbird.cards.card import cards_text, parse_cards
    from railbird.cards.range import Range
    from railbird.errors import read_as
    from railbird.odds.boards.reading import Board
    from railbird.odds.pictures.tables import hits_plot

    board, hands = Board(" ".join(cards)), read_as("--range", Range, text)
    print_notes("--range", hands.notes)
    reading = None if hand is None else board.read(hand, hands, dead=dead)
    hits = board.hits(
        hands, dead=read_as("dead cards", parse_cards, dead) + (reading.hole if reading else ())
    )
    if as_json:
        print_json(reading_as_dict(board, reading) | {"range": str(hands), "rows": hits.records()})
    else:
        print_facts(reading_facts(board, reading, hands, dead))
        for kind, title in (("made", "Made hand"), ("draw", "Draw")):
            rows = [
                [row["label"], amount(row["combos"]), percent(row["share"])]
                for row in hits.records()
                if row["kind"] == kind and row["combos"]
            ]
            if rows:
                print_heading("How the range hits it" if kind == "made" else "Its draws, which may overlap")
                print_table([title, "Combos", "%"], rows)
    save(out, lambda: hits)
    save(plot, lambda: hits_plot(hits, str(hands), cards_text(board.cards, " ")))


def reading_facts(
    board: "Board", hand: "HandReading | None", against: "Range", dead: str
) -> list[tuple[str, str]]:
    from railbird.cards.card import cards_text, parse_cards

    texture = board.texture
    threats = list(texture.threats)
    if hand and hand.overcards_to_pair:
        threats.append(f"overcards to your pair: {hand.overcards_to_pair}")
    facts = [("Board", f"{cards_text(board.cards, ' ')}: {texture.description}")]
    facts += [("" if place else "Threats", threat) for place, threat in enumerate(threats)]
    facts.append(("Nuts", f"{texture.nuts.description} ({_nut_hands(board)})"))
    live = against.without(board.cards + parse_cards(dead) + (hand.hole if hand else ()))
    weighted = f" ({against.weighted_combos:,.6g} weighted)" * (against.weighted_combos != against.combos)
    facts.append(("Range", str(against)))
    facts.append(("Combos", f"{against.combos:,}{weighted}, {live.combos:,} live"))
    if hand:
        parts = [str(hand.made), *([str(hand.draws)] if hand.draws else []), *["the nuts"] * hand.is_nuts]
        facts.append(("Hand", f"{cards_text(hand.hole, ' ')}: {'; '.join(parts)}"))
        facts.append(
            ("Right now", f"beats {percent(hand.ahead)}% of the range and ties {percent(hand.tied)}%")
        )
    return facts


def _nut_hands(board: "Board") -> str:
    """The hands that make the nuts, in a line or two however many they are."""
    from railbird.cards.card import DECK, cards_text

    nuts, unseen = board.texture.nut_hands, [card for card in reversed(DECK) if card not in board.cards]
    if str(nuts).count(",") < _MOST_NUT_TERMS:
        return str(nuts)
    enough = [card for card in unseen if sum(card in hand for hand in nuts) == len(unseen) - 1]
    if enough == unseen:
        return "any two cards"
    return f"{nuts.combos} combos" if nuts.without(enough) else f"any hand with {cards_text(enough, ' or ')}"


def reading_as_dict(board: "Board", hand: "HandReading | None") -> dict[str, Any]:
    texture = board.texture
    named = ("description", "pairing", "most_of_a_suit", "cards_to_straight", "threats")
    data: dict[str, Any] = {
        "board": [str(card) for card in board.cards],
        "texture": {name: getattr(texture, name) for name in named}
        | {"nuts": texture.nuts.description, "nut_hands": str(texture.nut_hands)},
    }
    if hand:
        data["hand"] = {
            "hole": [str(card) for card in hand.hole],
            "category": hand.category.key,
            "made": hand.made.key,
            "draws": hand.draws.keys,
        } | {
            name: getattr(hand, name)
            for name in ("strength", "ahead", "tied", "is_nuts", "overcards_to_pair")
        }
    return data
