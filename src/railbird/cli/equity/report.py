"""An equity result, laid out for a person."""

from collections.abc import Mapping

from railbird.cards.card import DECK, RANKS, SUITS, Card
from railbird.cli.common.grids import heat_style, print_value_grid
from railbird.cli.common.terminal import (
    Styled,
    card_pieces,
    decimals_for,
    error_percent,
    percent,
    print_heading,
    print_line,
    print_table,
)
from railbird.showdown.pooling import by_class
from railbird.showdown.result import ComboEquity, EquityResult, PlayerEquity
from railbird.showdown.strength import Category
from railbird.wording import plural


def print_equity(
    result: EquityResult, *, categories: bool, by_combo: bool = False, grid: bool = False
) -> None:
    print_board(result)
    _print_players(result)
    if categories:
        print_categories(result)
    for number, player in enumerate(result.players, 1):
        if player.by_combo and player.live_combos > 1:
            if grid:
                _print_grid(result, number)
            if by_combo:
                _print_combos(number, player.by_combo)
    if result.by_next_card:
        for seat in range(len(result.players)):
            _print_next_cards(seat, result.by_next_card)


def print_board(result: EquityResult) -> None:
    for label, cards in (("Board  ", result.board), ("Dead   ", result.dead)):
        if cards:
            print_line(label, *card_pieces(cards))
    if result.board or result.dead:
        print()


def _print_players(result: EquityResult) -> None:
    sampled, decimals = result.method == "sampled", decimals_for(result.std_error)
    rows = [
        [
            str(number),
            str(player.range),
            combos_text(player),
            f"{player.live_combos:,}",
            percent(player.equity, decimals),
            *[error_percent(player.std_error, decimals)] * sampled,
            percent(player.win, decimals),
            percent(player.tie, decimals),
        ]
        for number, player in enumerate(result.players, 1)
    ]
    print_table(["#", "Range", "Combos", "Live", "Equity %", *["+/-"] * sampled, "Win %", "Tie %"], rows, [1])
    print()
    if sampled:
        trials = plural(result.trials or 0, "trial")
        print(f"Sampled: {trials}, seed {result.seed}; +/- is one standard error.")
    else:
        print("Exact: every outcome is counted.")


def combos_text(player: PlayerEquity) -> str:
    weighted = player.range.weighted_combos
    return f"{player.combos:,}" + (f" ({weighted:,.5g})" if weighted != player.combos else "")


def _heading(title: str, error: float) -> None:
    bound = f" (standard error at most {error_percent(error, decimals_for(error))})" if error else ""
    print_heading(title + bound)


def print_categories(result: EquityResult) -> None:
    error = max(max(player.category_errors.values()) for player in result.players)
    decimals = min(
        decimals_for(error), 3 if len(result.players) < 8 else 2 if len(result.players) < 10 else 1
    )
    _heading("Hand by the river, %", error)
    rows = [
        [str(category), *(percent(player.categories[category], decimals) for player in result.players)]
        for category in reversed(Category)
        if any(player.categories[category] > 1e-13 for player in result.players)
    ]
    print_table(["", *(f"#{number}" for number in range(1, len(result.players) + 1))], rows)


def _print_combos(number: int, combos: Mapping[str, ComboEquity]) -> None:
    error = max(combo.std_error for combo in combos.values())
    decimals = decimals_for(error)
    print_heading(f"Player {number} by combination")
    rows = [
        [
            name,
            percent(combo.equity, decimals),
            *[error_percent(combo.std_error, decimals)] * (error > 0),
            percent(combo.frequency, 1 if error else 2),
        ]
        for name, combo in combos.items()
    ]
    print_table(["Hand", "Equity %", *["+/-"] * (error > 0), "Held %"], rows)


def _print_grid(result: EquityResult, number: int) -> None:
    cells = by_class(result, number - 1)
    equities = [cell.equity if cell else None for cell in cells]
    error = max(cell.std_error for cell in cells if cell)
    _heading(f"Player {number}'s equity by hand, %", error)
    print_value_grid([_cell(equity, error) for equity in equities], equities)


def _print_next_cards(seat: int, results: Mapping[Card, EquityResult]) -> None:
    error = max(result.players[seat].std_error for result in results.values())
    _heading(f"Player {seat + 1}'s equity after the next card, %", error)
    print_line(Styled("  " + "".join(rank.rjust(5) for rank in reversed(RANKS)), "bold"))
    for suit in reversed(range(4)):
        after = [results.get(card) for card in DECK[suit::4][::-1]]
        equities = [result.players[seat].equity if result else None for result in after]
        cells = (Styled(_cell(e, error).rjust(5), "dim" if e is None else heat_style(e)) for e in equities)
        print_line(Styled(SUITS[suit] + " ", "bold"), *cells)


def _cell(equity: float | None, error: float) -> str:
    """At most four characters."""
    if equity is None:
        return "."
    text = percent(equity, min(decimals_for(error), 1))
    return text if len(text) <= 4 else percent(equity, 0)
