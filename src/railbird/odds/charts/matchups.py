"""A list of hands against another."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product

import numpy as np

from railbird.cards.card import CardsLike, parse_cards
from railbird.cards.combos import CLASS_COMBOS, CLASS_NAMES, COMBO_CLASS, COMBO_HANDS, Ints, combo_name
from railbird.cards.notation import parse_range
from railbird.cards.range import Range
from railbird.errors import ImpossibleDealError, InputError, read_as
from railbird.export.table import Table
from railbird.progress import Progress, ignore
from railbird.showdown.calculator import equity_many
from railbird.showdown.exact.preflop import hands_against
from railbird.showdown.question import Question
from railbird.showdown.tally import MASS, TIE, WIN
from railbird.workers import thread_count

MAX_MATCHUPS = 100_000

Hands = str | Range | Iterable[str]
Outcome = tuple[str, str, float, float]


def matchups(
    heroes: Hands,
    villains: Hands,
    *,
    board: CardsLike = (),
    threads: int | None = None,
    progress: Progress = ignore,
) -> Table:
    """Exact win, tie and lose for every hero against every villain.

    A list is range notation, taken apart in the order written: `QQ+, AK, Th9h` is AA, KK, QQ, AKs, AKo and
    Th9h. A pair of hands that cannot be dealt together has no row.
    """
    ours, theirs = read_as("heroes", listed_hands, heroes), read_as("villains", listed_hands, villains)
    cards, workers = read_as("board", parse_cards, board), thread_count(threads)
    if len(ours) * len(theirs) > MAX_MATCHUPS:
        raise InputError(
            f"{len(ours):,} hands against {len(theirs):,} is more than {MAX_MATCHUPS:,} matchups"
        )
    outcomes = _on_board(ours, theirs, cards, workers, progress) if cards else _before_the_flop(ours, theirs)
    rows = tuple(
        (hero, villain, win, tie, max(1 - win - tie, 0.0), win + tie / 2)
        for hero, villain, win, tie in outcomes
    )
    if not rows:
        raise ImpossibleDealError("none of these hands can be dealt together: each pair uses some card twice")
    return Table(("hero", "villain", "win", "tie", "lose", "equity"), rows)


def listed_hands(hands: Hands) -> dict[str, Ints]:
    """Each class or exact hand that is named, with its combinations."""
    reading = parse_range(str(hands) if isinstance(hands, str | Range) else ", ".join(hands))
    listed: dict[str, Ints] = {}
    for term in reading.terms:
        combos = term[reading.weights[term] > 0]
        for index in sorted(set(COMBO_CLASS[combos].tolist()), key=_by_high_cards):
            held = combos[COMBO_CLASS[combos] == index]
            if len(held) == len(CLASS_COMBOS[index]):
                listed[CLASS_NAMES[index]] = held
            else:
                listed |= {combo_name(combo): np.array([combo]) for combo in held[::-1]}
    if not listed:
        raise InputError("the list is empty; expected hands such as AA,KK or AQ+")
    return listed


def _by_high_cards(hand_class: int) -> tuple[bool, int, int, int]:
    high, low = COMBO_HANDS[CLASS_COMBOS[hand_class][0]]
    return high.rank != low.rank, -high.rank, -low.rank, hand_class


def _weights(combos: Ints) -> np.ndarray:
    return np.bincount(combos, minlength=len(COMBO_CLASS)).astype(float)


def _before_the_flop(heroes: dict[str, Ints], villains: dict[str, Ints]) -> Iterator[Outcome]:
    combos = np.concatenate(list(heroes.values()))
    starts = np.cumsum([0, *map(len, heroes.values())])[:-1]
    sums = [np.add.reduceat(hands_against(combos, _weights(held)), starts) for held in villains.values()]
    for (row, hero), (villain, against) in product(enumerate(heroes), zip(villains, sums, strict=True)):
        if mass := float(against[row, MASS]):
            yield hero, villain, float(against[row, WIN]) / mass, float(against[row, TIE]) / mass


def _on_board(
    heroes: dict[str, Ints], villains: dict[str, Ints], board: CardsLike, threads: int, progress: Progress
) -> Iterator[Outcome]:
    ranges = {name: Range.from_weights(_weights(held)) for name, held in (heroes | villains).items()}
    for row, hero in enumerate(heroes):
        questions = {}
        for villain in villains:
            with suppress(ImpossibleDealError):
                questions[villain] = Question([ranges[hero], ranges[villain]], board)
        results = equity_many(questions.values(), exact=True, threads=threads)
        for villain, result in zip(questions, results, strict=True):
            yield hero, villain, result.players[0].win, result.players[0].tie
        progress((row + 1) / len(heroes))
