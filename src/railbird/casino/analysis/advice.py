"""Call or fold, for one hand and flop."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from railbird.cards.card import ALL_RANKS, SUIT_BITS, Card, CardsLike, mask_of, parse_cards
from railbird.cards.combos import COMBO_CARDS, COMBO_MASKS
from railbird.casino.analysis.kernels.columns import COMPLETIONS, FOLD, LOSS, NO_QUALIFY, SHOWDOWNS, TIE, WIN
from railbird.casino.analysis.payoffs import Stakes
from railbird.casino.rules import STANDARD, Rules
from railbird.casino.settlement import aa_line, razz_line, read_cards
from railbird.errors import read_as
from railbird.showdown.best_hand import rank


@dataclass(frozen=True)
class Advice:
    """Both choices' worth in Antes, side bets included, and how a call ends.

    `win`, `tie` and `loss` are against a dealer who qualifies, so they add up to `dealer_qualifies`.
    """

    hole: tuple[Card, ...]
    flop: tuple[Card, ...]
    action: Literal["call", "fold"]
    call_ev: float
    fold_ev: float
    exact_call_ev: Fraction
    dealer_qualifies: float
    win: float
    tie: float
    loss: float
    aa_line: str | None
    razz_line: str | None

    @property
    def hand(self) -> str:
        """What the player holds so far."""
        return rank(self.hole + self.flop).description

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {
            "hole": [str(card) for card in self.hole],
            "flop": [str(card) for card in self.flop],
            "exact_call_ev": str(self.exact_call_ev),
            "hand": self.hand,
            "outcomes": COMPLETIONS,
        }


def advise(
    hole: CardsLike,
    flop: CardsLike,
    *,
    aa: float | Fraction = 0,
    razz: float | Fraction = 0,
    rules: Rules = STANDARD,
) -> Advice:
    """The better choice, over every turn, river and dealer's hand. A dead heat is a call.

    `aa` and `razz` are the side bets' stakes as shares of the Ante.
    """
    held, shared = read_cards("hole", hole, 2), read_cards("flop", flop, 3)
    five = read_as("hole and flop", parse_cards, held + shared)
    stakes, lines = Stakes.of_shares(aa, razz), (aa_line(five), razz_line(five))
    counts, nets = showdown_counts(mask_of(held), mask_of(shared), rules), stakes.nets(rules, *lines)
    calling = Fraction(sum(count * nets[at] for at, count in enumerate(counts)), COMPLETIONS * stakes.ante)
    folding = Fraction(nets[FOLD], stakes.ante)
    return Advice(
        held,
        shared,
        "call" if calling >= folding else "fold",
        float(calling),
        float(folding),
        calling,
        (COMPLETIONS - sum(counts[NO_QUALIFY:WIN])) / COMPLETIONS,
        sum(counts[WIN:TIE]) / COMPLETIONS,
        counts[TIE] / COMPLETIONS,
        counts[LOSS] / COMPLETIONS,
        *lines,
    )


def showdown_counts(hole: int, flop: int, rules: Rules) -> list[int]:
    """How many completions end in each of `kernels.columns`."""
    from railbird.casino.analysis.kernels.one_spot import count_showdowns

    unseen = COMBO_MASKS & (hole | flop) == 0
    pairs, (ranks, suits) = COMBO_MASKS[unseen], np.divmod(COMBO_CARDS[unseen], 4)
    # A card's suit matters only if the board then has three of it, so like runouts are played once.
    on_flop = np.array([(flop >> SUIT_BITS * suit & ALL_RANKS).bit_count() for suit in range(4)])
    matters = on_flop[suits] + (suits[:, :1] == suits[:, 1:]) >= 2
    kinds = np.sort(5 * ranks + matters * (suits + 1), axis=1) @ (65, 1)
    _, firsts, copies = np.unique(kinds, return_index=True, return_counts=True)
    counts = np.zeros(SHOWDOWNS, np.int64)
    count_showdowns(hole, flop, pairs, pairs[firsts], copies, rules.qualifying_strength, counts)
    return [int(count) for count in counts]
