"""Sessions of dealt rounds. The cards are really dealt and ranked, so they check the solver."""

import numpy as np

from railbird.cards.card import CARD_BITS, SUIT_BITS
from railbird.casino.analysis.kernels.columns import FOLD, LOSS, NO_QUALIFY, TIE, WIN
from railbird.casino.analysis.kernels.flops import in_suit
from railbird.jit import Array, Scalar, kernel, step
from railbird.showdown.kernels.bits import count_bits
from railbird.showdown.kernels.evaluator import evaluate_masks
from railbird.showdown.kernels.shuffle import fill_with_cards
from railbird.showdown.strength import CATEGORY_SHIFT

_BITS = np.array(CARD_BITS, np.int64)
_BATCH = 512


@step
def _code(cards: Scalar, count: Scalar) -> Scalar:
    """Six bits for each card."""
    code = 0
    for _ in range(count):
        code, cards = code << 6 | count_bits(~cards & cards - 1), cards & cards - 1
    return np.uint64(code)


@kernel
def index_of(masks: Array, count: Scalar) -> Array:
    """A table by which `play_sessions` finds a place among these sets of `count` cards."""
    places = np.zeros(1 << 6 * count, np.uint16)
    for place, cards in enumerate(masks):
        places[_code(cards, count)] = place
    return places


@step
def _with_falling_suits(flop: Scalar, hole: Scalar) -> tuple[Scalar, Scalar]:
    """The spot that the solver lists for this one."""
    a = in_suit(flop, 0) << 13 | in_suit(hole, 0)
    b = in_suit(flop, 1) << 13 | in_suit(hole, 1)
    c = in_suit(flop, 2) << 13 | in_suit(hole, 2)
    d = in_suit(flop, 3) << 13 | in_suit(hole, 3)
    a, b, c, d = max(a, b), min(a, b), max(c, d), min(c, d)
    a, b, c, d = max(a, c), max(b, d), min(a, c), min(b, d)
    b, c = max(b, c), min(b, c)
    flop = hole = 0
    for cards in (d, c, b, a):
        flop, hole = flop << SUIT_BITS | cards >> 13, hole << SUIT_BITS | in_suit(cards, 0)
    return flop, hole


@kernel
def _deal_rounds(
    state: Array, flops: Array, holes: Array, plan: Array, nets: Array, qualifying: Scalar
) -> Array:
    """The net results of a batch of rounds."""
    cards, noise = np.empty((9, _BATCH), np.uint8), np.empty(_BATCH // 2, np.uint64)
    fill_with_cards(state, cards, 0, 52, noise)
    hands, strengths = np.empty(2 * _BATCH, np.int64), np.empty(2 * _BATCH, np.int32)
    entries, results = np.empty(_BATCH, np.uint8), np.empty(_BATCH, np.int64)
    for at in range(_BATCH):
        hole = _BITS[cards[0, at]] | _BITS[cards[1, at]]
        flop = _BITS[cards[2, at]] | _BITS[cards[3, at]] | _BITS[cards[4, at]]
        board = flop | _BITS[cards[5, at]] | _BITS[cards[6, at]]
        hands[at], hands[_BATCH + at] = board | hole, board | _BITS[cards[7, at]] | _BITS[cards[8, at]]
        flop, hole = _with_falling_suits(flop, hole)
        entries[at] = plan[flops[_code(flop, np.int64(3))], holes[_code(hole, np.int64(2))]]
    evaluate_masks(hands, np.int64(0), np.int64(7), np.bool_(True), strengths)
    for at in range(_BATCH):
        ours, theirs = strengths[at], strengths[_BATCH + at]
        if not entries[at] & 1:
            column = FOLD
        elif theirs < qualifying:
            column = NO_QUALIFY + (ours >> CATEGORY_SHIFT)
        else:
            column = WIN + (ours >> CATEGORY_SHIFT) if ours > theirs else TIE if ours == theirs else LOSS
        results[at] = nets[entries[at] >> 1, column]
    return results


@kernel
def play_sessions(
    state: Array,
    flops: Array,
    holes: Array,
    plan: Array,
    nets: Array,
    qualifying: Scalar,
    bankroll: Scalar,
    least: Scalar,
    goal: Scalar,
    checkpoints: Array,
    balances: Array,
    played: Array,
) -> None:
    """Play each session while its balance is from `least` to below `goal`, noting it at each checkpoint.

    `flops` and `holes`, from `index_of`, lead to an entry of `plan`: twice a row of `nets`, plus 1 to call.
    """
    results, used = np.empty(0, np.int64), 0
    for session in range(len(played)):
        balance, rounds = bankroll, 0
        for place, checkpoint in enumerate(checkpoints):
            while rounds < checkpoint and least <= balance < goal:
                if used == len(results):
                    results, used = _deal_rounds(state, flops, holes, plan, nets, qualifying), 0
                balance, rounds, used = balance + results[used], rounds + 1, used + 1
            balances[session, place] = balance
        played[session] = rounds
