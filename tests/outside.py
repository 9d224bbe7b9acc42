"""Reference data that is kept beside the checkout, and is not part of it."""

import csv
import os
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]
SHARED = PROJECT.parent / "shared"


def shared(relative):
    path = SHARED / relative
    if not path.exists():
        give_up = pytest.fail if os.environ.get("RAILBIRD_NEEDS_SHARED") else pytest.skip
        give_up(f"../shared/{relative} is not beside this checkout")
    return path


def reference(name):
    with shared(f"reference/{name}").open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))
