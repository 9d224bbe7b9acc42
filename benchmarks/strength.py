"""The advisor against everybody: `python -m benchmarks.strength [TABLE...]`. It takes about half an hour."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.measure import header, row, verdict
from railbird.arena import match
from railbird.strategy import Variant
from railbird.table import Game

SEED = 2_026
"""No parameter was chosen on this seed."""

_HERE = Path(__file__).parent
_FIELD = ("rock", "tag", "lag", "station", "fish")
_PROBES = ("MinBettor", "PotBettor", "Shover", "ThreeBettor", "CheckRaiser", "NutsOnly")
_STRANGERS = ("ChartRegular", "Trapper", "EquityPlayer", "Adapter", "Chameleon")


def _show(
    label: str,
    opponents: Sequence[Any],
    hands: int,
    target: float | None = None,
    strategy: Any = "railbird",
    **options: Any,
) -> Any:
    result = match(strategy, *opponents, hands=hands, seed=SEED, statistics=False, **options)
    own = result.players[0]
    _row(label, result.hands, own.bb_per_100, own.ci95, target)
    if own.faults:
        raise SystemExit(f"the advisor made {own.faults} faults")
    return own


def _row(label: str, hands: int, mean: float, half_width: float, target: float | None) -> None:
    met = "" if target is None else verdict(f"{target:+g}", mean - half_width > target)
    row(label, f"{hands:,}", f"{mean:+,.0f} ± {half_width:.0f}", f"{mean - half_width:+,.0f}", met)


def targets() -> None:
    learning = _show("Six-handed: `rock`, `tag`, `lag`, `station`, `fish`", _FIELD, 48_000, 90)
    blind = _show(
        "The same, with `learning` at 0", _FIELD, 48_000, None, Variant("railbird", {"learning": 0})
    )
    # As if the two were independent; common deals only make the true interval narrower.
    half_width = (learning.ci95**2 + blind.ci95**2) ** 0.5
    _row("The difference", 48_000, learning.bb_per_100 - blind.bb_per_100, half_width, 15)
    _show("Six-handed: five `tag`", ["tag"] * 5, 24_000, 10)
    _show("Heads-up: tuned `classic`", [_HERE / "classic-tuned.rules"], 30_000, 20)
    for name in ("tag", "lag"):
        _show(f"Heads-up: `{name}`", [name], 10_000, 20)
    for name in _PROBES:
        _show(f"Heads-up: `{name}`", [f"{_HERE}/probes.py:{name}"], 6_000, 0)


def outside() -> None:
    for name, hands in (("RLCardRules", 10_000), ("HonestPlayer", 2_000)):
        _show(f"Heads-up: `{name}`", [f"{_HERE}/outside_bots.py:{name}"], hands, 50)


def strangers() -> None:
    bots = [f"{_HERE}/strangers.py:{name}" for name in _STRANGERS]
    for name, bot in zip(_STRANGERS, bots, strict=True):
        _show(f"Heads-up: `{name}`", [bot], 10_000)
    _show("Six-handed: all five", bots, 24_000)


def games() -> None:
    _show("Nine-handed", (*_FIELD, "tag", "rock", "lag"), 18_000)
    for depth in (10, 25, 300):
        _show(f"Six-handed, {depth} bb", _FIELD, 12_000, stack=depth)
    for structure in ("pot-limit", "fixed-limit"):
        _show(f"Six-handed, {structure}", _FIELD, 12_000, game=Game(50, 100, structure))


if __name__ == "__main__":
    tables = {table.__name__: table for table in (targets, outside, strangers, games)}
    for name in sys.argv[1:] or tables:
        print(f"\n## {name}\n")
        header("Against", "Hands", "bb/100", "Lower end", "Target")
        tables[name]()
