"""Playing out random trials.

Players come in seat order: those with ranges, then those with any two cards, then known hands.
"""

import numpy as np

from railbird.cards.combos import COMBO_CARDS, COMBOS
from railbird.jit import Array, kernel, step, summing_step
from railbird.showdown.kernels.bits import count_bits
from railbird.showdown.kernels.evaluator import BLOCK, evaluate_masks
from railbird.showdown.kernels.scoring import POT, add_outcomes, split_pots
from railbird.showdown.kernels.shuffle import fill_with_cards
from railbird.showdown.tally import COLUMNS, CROSS, MASS, SHARE, SQUARE, SUM


@step
def _seat_ranges(deals: Array, repeats: int, count: int, place_of_card: Array, places: Array) -> None:
    """Put each deal's cards in `repeats` neighbouring columns."""
    deal = used = 0
    for lane in range(count):
        for seat in range(deals.shape[1]):
            combo = deals[np.uint64(deal), seat]
            places[2 * seat, lane] = place_of_card[np.uint64(COMBO_CARDS[combo, 0])]
            places[2 * seat + 1, lane] = place_of_card[np.uint64(COMBO_CARDS[combo, 1])]
        used += 1
        if used == repeats:
            deal, used = deal + 1, 0


@step
def _rank_hands(places: Array, bits: Array, board: int, known: Array, masks: Array, strengths: Array) -> None:
    unknown, runouts, hands = len(strengths) - len(known), masks[0], masks[1]
    for lane in range(BLOCK):
        runouts[lane] = 0
    for row in range(2 * unknown, len(places)):
        for lane in range(BLOCK):
            runouts[lane] |= 1 << (bits[row, lane] & 63)
    for seat in range(unknown):
        for lane in range(BLOCK):
            hands[lane] = (
                runouts[lane] | 1 << (bits[2 * seat, lane] & 63) | 1 << (bits[2 * seat + 1, lane] & 63)
            )
        evaluate_masks(hands, board, np.int64(7), np.bool_(True), strengths[seat])
    for seat in range(len(known)):
        evaluate_masks(runouts, board | known[seat], np.int64(7), np.bool_(True), strengths[unknown + seat])


@step
def _places_to_bits(places: Array, gaps: Array, bits: Array) -> None:
    """Turn places in the deck into places in a mask. `gaps` lists (first place after, bits skipped)."""
    for row in range(len(places)):
        source, target = places[row], bits[row]
        for lane in range(len(source)):
            target[lane] = source[lane]
        for gap in range(len(gaps)):
            after, skipped = gaps[gap, 0], gaps[gap, 1]
            for lane in range(len(source)):
                target[lane] += skipped * (source[lane] >= after)


@step
def _card_at(bit: int) -> int:
    return 4 * (bit & 15) + (bit >> 4)


@summing_step
def _squared_shares(strengths: Array, best: Array, prizes: Array) -> float:
    total = 0.0
    for lane in range(len(strengths)):
        total += np.float64(prizes[lane] * prizes[lane] * np.float32(strengths[lane] == best[lane]))
    return total / POT**2


@step
def _add_sample(sample: Array, moments: Array) -> None:
    for column in range(len(sample)):
        moments[SUM, column] += sample[column]
        moments[CROSS, column] += sample[column] * sample[MASS]
        moments[SQUARE, column] += sample[column] * sample[column]
    for column in range(len(sample)):
        sample[column] = 0


@kernel
def play_trials(
    state: Array,
    trials: int,
    deals: Array,
    weights: Array,
    repeats: int,
    known: Array,
    board: int,
    place_of_card: Array,
    gaps: Array,
    deck_size: int,
    totals: Array,
    by_combo: Array,
    shown: Array,
) -> None:
    """Add `trials` random showdowns to a sampled tally.

    With no `weights`, each trial has its own row of `deals` and is one sample. Otherwise each
    weighted deal serves `repeats` trials, which together are one sample. If `shown` has room, each
    trial gets a row there: the cards of the seats that are not known, then the rest of the board.
    """
    players, ranged = totals.shape[1], deals.shape[1]
    unknown = players - len(known)
    rows = 2 * unknown + 5 - count_bits(board)
    places, bits = np.zeros((rows, BLOCK), np.uint8), np.empty((rows, BLOCK), np.uint8)
    noise, masks = np.empty(BLOCK // 2, np.uint64), np.empty((2, BLOCK), np.int64)
    strengths, best = np.empty((players, BLOCK), np.int32), np.empty(BLOCK, np.int32)
    prizes, ones = np.empty(BLOCK, np.float32), np.ones(BLOCK, np.float32)
    sample, combo_samples = np.zeros(COLUMNS), np.zeros((COMBOS, 2))
    combos = np.empty(BLOCK, np.uint16)

    for done in range(0, trials, BLOCK):
        count, first_deal = min(BLOCK, trials - done), done // repeats
        if ranged:
            _seat_ranges(deals[first_deal:], repeats, count, place_of_card, places)
        fill_with_cards(state, places, 2 * ranged, deck_size, noise)
        _places_to_bits(places, gaps, bits)
        _rank_hands(places, bits, board, known, masks, strengths)
        split_pots(strengths, count, best, prizes)
        for row in range(rows if len(shown) else 0):
            for lane in range(count):
                shown[done + lane, row] = _card_at(bits[row, lane])

        for seat in range(players):
            own = strengths[seat]
            if len(weights):
                for start in range(0, count, repeats):
                    weight, size = weights[first_deal + start // repeats], min(repeats, count - start)
                    add_outcomes(own[start:], best[start:], prizes[start:], ones[:size], weight, sample)
                    _add_sample(sample, totals[:, seat])
            else:
                add_outcomes(own, best, prizes, ones[:count], 1.0, totals[SUM, seat])
                totals[SQUARE, seat, SHARE] += _squared_shares(own[:count], best, prizes)
            if by_combo.size and seat < unknown:
                for lane in range(count):
                    one, other = _card_at(bits[2 * seat, lane]), _card_at(bits[2 * seat + 1, lane])
                    combos[lane] = max(one, other) * (max(one, other) - 1) // 2 + min(one, other)
                for start in range(0, count, repeats):
                    weight = weights[first_deal + start // repeats] if len(weights) else 1.0
                    for lane in range(start, min(start + repeats, count)):
                        combo_samples[combos[lane], MASS] += weight
                        combo_samples[combos[lane], SHARE] += (
                            weight * prizes[lane] / POT * (own[lane] == best[lane])
                        )
                    for lane in range(start, min(start + repeats, count)):
                        _add_sample(combo_samples[combos[lane]], by_combo[:, seat, combos[lane]])

    if not len(weights):
        # Each sample has a mass of 1, and every column but SHARE is 0 or 1.
        for seat in range(players):
            for column in range(COLUMNS):
                totals[CROSS, seat, column] = totals[SUM, seat, column]
                if column != SHARE:
                    totals[SQUARE, seat, column] = totals[SUM, seat, column]
