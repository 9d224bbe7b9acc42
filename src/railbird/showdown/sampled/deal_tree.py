"""Every way to deal some narrow ranges, to draw from with the right chances and no clashes."""

from typing import NamedTuple

import numpy as np

from railbird.cards.combos import COMBO_MASKS, Floats, Ints

MOST_BRANCHES = 1_000_000


class Level(NamedTuple):
    """One player's branches, in order of the node they leave. A node is a set of cards taken so far."""

    combos: Ints
    children: Ints
    ends: Floats
    """The node's number, plus the chance of its branches up to and including this one."""


def deal_tree(choices: list[Ints], weights: list[Floats]) -> list[Level] | None:
    """None if it would be too large. Deals that leave the later players the same cards share a node."""
    masks = [COMBO_MASKS[combos] for combos in choices]
    nodes, branches, room = np.zeros(1, np.int64), [], MOST_BRANCHES
    for seat, hands in enumerate(masks):
        room -= len(nodes) * len(hands)
        if room < 0:
            return None
        parents, picks = (nodes[:, None] & hands == 0).nonzero()
        wanted = np.bitwise_or.reduce(np.concatenate([np.zeros(1, np.int64), *masks[seat + 1 :]]))
        count = len(nodes)
        nodes, children = np.unique((nodes[parents] | hands[picks]) & wanted, return_inverse=True)
        branches.append((count, parents, picks, children))

    levels, mass = [], np.ones(1)  # the weight of all the ways to finish the deal from each node
    for seat, (count, parents, picks, children) in reversed(list(enumerate(branches))):
        chances = np.zeros((count, len(masks[seat])))
        chances[parents, picks] = own = weights[seat][picks] * mass[children]
        running, live = chances.cumsum(axis=1), own > 0
        mass, parents, picks = running[:, -1], parents[live], picks[live]
        ends = parents + running[parents, picks] / mass[parents]
        levels.append(Level(choices[seat][picks], children[live], ends))
    return levels[::-1]


def draw_from_tree(levels: list[Level], random: np.random.Generator, count: int) -> np.ndarray:
    deals, nodes = np.empty((count, len(levels)), np.uint16), np.zeros(count, np.int64)
    for seat, level in enumerate(levels):
        # 32 bits, so that adding the node's number cannot round up to the next node.
        branches = level.ends.searchsorted(nodes + random.integers(2**32, size=count) / 2**32, "right")
        deals[:, seat], nodes = level.combos[branches], level.children[branches]
    return deals
