"""Seeding Python's and NumPy's global generators, for a bot that draws from them."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np


def seed_global_generators(seed: object) -> None:
    """Their numbers tell nothing of a deck that was shuffled with `seed`."""
    random.seed(f"global generators {seed}")
    np.random.seed(random.getrandbits(32))


@contextmanager
def global_generators_seeded(seed: object) -> Iterator[None]:
    """Afterwards they are as they were."""
    python, numpy = random.getstate(), np.random.get_state(legacy=False)
    seed_global_generators(seed)
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)
