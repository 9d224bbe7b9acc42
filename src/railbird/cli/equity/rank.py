"""`railbird rank`."""

import click

from railbird.cli.common.command import command, json_option
from railbird.cli.common.terminal import card_pieces, print_json, print_line


@command
@click.argument("cards", nargs=-1, required=True)
@json_option
def run(cards: tuple[str, ...], as_json: bool) -> None:
    """Name the best hand among 5 to 7 cards.

    Examples:
      railbird rank AhKhQhJh9d2c
      railbird rank As 2d 3c 4h 5s 10d --json
    """
    from railbird.cards.card import parse_cards
    from railbird.showdown.best_hand import rank

    held = parse_cards(" ".join(cards))
    hand = rank(held)
    if as_json:
        print_json(
            {
                "cards": [str(card) for card in held],
                "category": hand.category.key,
                "best_five": [str(card) for card in hand.best_five],
                "description": hand.description,
            }
        )
        return
    print_line("Cards      ", *card_pieces(held))
    print_line("Hand       ", hand.description)
    print_line("Best five  ", *card_pieces(hand.best_five))
