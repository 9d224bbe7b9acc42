"""Push/fold at every short stack at once, and the pictures."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from railbird.cards.card import RANKS
from railbird.cards.combos import CLASS_NAMES, CLASSES
from railbird.cards.grid import percent_label
from railbird.cards.range import class_shares
from railbird.errors import InputError
from railbird.export.plots import HeatMap
from railbird.export.table import Table
from railbird.odds import checks
from railbird.progress import Progress, ignore
from railbird.strategy.equilibrium.push_fold import PushFold, push_fold

DEEPEST = 20
SIDES = ("push", "call")
_STACKS = tuple(tenths / 10 for tenths in range(10, 10 * DEEPEST + 1))


def push_fold_chart(*, ante: float = 0, progress: Progress = ignore) -> Table:
    """For each class, the largest stack at which it is mostly pushed, and called; 1 to 20 bb by tenths.

    `push_gaps` and `call_gaps` name the smaller stacks at which it is folded all the same, and
    `push_share` and `call_share` are the shares of all the stacks at which it is played.
    """
    if checks.amount("the ante", ante) >= DEEPEST:
        raise InputError(f"the ante must be below the chart's {DEEPEST} big blinds, not {ante:g}")
    stacks = [stack for stack in _STACKS if stack > ante]
    solved = []
    for stack in stacks:
        solved.append(push_fold(stack, ante=ante))
        progress(len(solved) / len(stacks))
    rows: list[dict[str, object]] = [{"hand": name} for name in CLASS_NAMES]
    for side in SIDES:
        played = np.array([class_shares(getattr(each, side)) >= 0.5 for each in solved])
        for row, marks in zip(rows, played.T.tolist(), strict=True):
            row[side], row[f"{side}_gaps"] = _limit_and_gaps(stacks, marks)
            row[f"{side}_share"] = sum(marks) / len(marks)
    return Table.of(rows)


def _limit_and_gaps(stacks: Sequence[float], played: Sequence[bool]) -> tuple[float, str]:
    limit = max((stack for stack, mark in zip(stacks, played, strict=True) if mark), default=0.0)
    gaps = []
    for mark, run in groupby(zip(stacks, played, strict=True), key=lambda pair: pair[1]):
        span = [stack for stack, _ in run]
        if not mark and span[0] < limit:
            gaps.append(f"{span[0]:.1f}" if len(span) == 1 else f"{span[0]:.1f} to {span[-1]:.1f}")
    return limit, ", ".join(gaps)


def limit_label(limit: float, gaps: str) -> str:
    return (f"{DEEPEST}+" if limit == DEEPEST else f"{limit:.1f}") + "*" * bool(gaps)


def with_ante(ante: float) -> str:
    return f"an ante of {ante:g} bb" if ante else "no ante"


def push_fold_plot(solved: PushFold) -> HeatMap:
    pushes, calls = (class_shares(hands).tolist() for hands in (solved.push, solved.call))
    return _grid(
        f"Heads-up push/fold at {solved.stack:g} bb, with {with_ante(solved.ante)}",
        "Under each hand: what the small blind does with it, then what the big blind does against a push.",
        pushes,
        [
            f"{_choice('push', push)}\n{_choice('call', call)}"
            for push, call in zip(pushes, calls, strict=True)
        ],
        "How often it is pushed",
    )


def push_fold_chart_plot(chart: Table, ante: float) -> HeatMap:
    return _grid(
        f"Heads-up push/fold, with {with_ante(ante)}",
        "Under each hand: the largest stack in bb at which it is pushed, then called. * With gaps below.",
        chart.column("push_share"),
        ["\n".join(limit_label(row[side], row[f"{side}_gaps"]) for side in SIDES) for row in chart.records()],
        f"Share of the stacks up to {DEEPEST} bb at which it is pushed",
    )


def _choice(action: str, frequency: float) -> str:
    return "fold" if frequency == 0 else action if frequency == 1 else percent_label(frequency)


def _grid(title: str, note: str, shares: Sequence[float], texts: Sequence[str], scale: str) -> HeatMap:
    cells = [f"{name}\n{text}" for name, text in zip(CLASS_NAMES, texts, strict=True)]
    starts = range(0, CLASSES, 13)
    return HeatMap(
        title=title,
        note=note,
        values=[shares[start : start + 13] for start in starts],
        texts=[cells[start : start + 13] for start in starts],
        row_names=RANKS[::-1],
        column_names=RANKS[::-1],
        scale_label=scale,
    )
