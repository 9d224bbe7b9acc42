"""Random numbers and random cards, for many deals side by side."""

import numpy as np

from railbird.jit import Array, step

STREAMS = 64
"""Independent SFC64 generators. A state lists every one's a, then every b, every c and every counter."""


def new_state(seed: int, task: int) -> Array:
    """The generators for one task of a run."""
    return np.random.SeedSequence(seed, spawn_key=(task,)).generate_state(4 * STREAMS, np.uint64)


@step
def next_bits(state: Array, stream: int) -> np.uint64:
    a, b, c, counter = (
        state[stream],
        state[STREAMS + stream],
        state[2 * STREAMS + stream],
        state[3 * STREAMS + stream],
    )
    bits: np.uint64 = a + b + counter
    state[stream] = b ^ b >> np.uint64(11)
    state[STREAMS + stream] = c + (c << np.uint64(3))
    state[2 * STREAMS + stream] = (c << np.uint64(24) | c >> np.uint64(40)) + bits
    state[3 * STREAMS + stream] = counter + np.uint64(1)
    return bits


@step
def next_fraction(state: Array, stream: int) -> float:
    """Uniform in [0, 1)."""
    return float(np.int64(next_bits(state, stream) >> np.uint64(11)) * 2.0**-53)


@step
def _fill_with_noise(state: Array, noise: Array) -> None:
    for stream in range(len(noise)):
        noise[stream] = next_bits(state, stream)


@step
def fill_with_cards(state: Array, places: Array, given: int, deck_size: int, noise: Array) -> None:
    """Deal on from one deck in each column of `places`, whose first `given` rows are already dealt.

    Cards are places in the deck. Each new one is drawn as a place among the cards still left, and
    then moved up past every earlier card: no retries and no branches, so whole rows go at once.
    """
    rows, lanes = places.shape
    for earlier in range(given):
        before = places[earlier]
        for later in range(earlier + 1, given):
            after = places[later]
            for lane in range(lanes):
                after[lane] -= after[lane] > before[lane]
    words = noise.view(np.uint32)
    for row in range(given, rows):
        # 32 bits serve two cards; no pair is then likelier than another by one part in a million.
        if (row - given) % 2 == 0:
            for start in range(0, len(noise), STREAMS):
                _fill_with_noise(state, noise[start : start + STREAMS])
        drawn, left = places[row], np.uint32(deck_size - row)
        for lane in range(lanes):
            scaled = np.uint64(words[lane]) * left
            drawn[lane], words[lane] = scaled >> np.uint64(32), scaled
    for earlier in range(rows - 2, -1, -1):
        before = places[earlier]
        for later in range(earlier + 1, rows):
            after = places[later]
            for lane in range(lanes):
                after[lane] += after[lane] >= before[lane]
