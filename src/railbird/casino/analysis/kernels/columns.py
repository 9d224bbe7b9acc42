"""The columns in which showdowns are counted. The first two kinds have one for each category of hand."""

CATEGORIES = 10
NO_QUALIFY, WIN, TIE, LOSS = 0, CATEGORIES, 2 * CATEGORIES, 2 * CATEGORIES + 1
SHOWDOWNS = LOSS + 1
FOLD = SHOWDOWNS
"""A further column, in tables of whole rounds."""

DEALER_HANDS = 990
COMPLETIONS = 1081 * DEALER_HANDS
"""The turns, rivers and dealer's hands that can follow a flop."""
