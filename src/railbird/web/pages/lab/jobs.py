"""The Lab's jobs. Each gives its command's `--json`, and what the page draws besides."""

import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from railbird.arena.matches.league import LeagueResult, league
from railbird.arena.matches.match import match
from railbird.arena.matches.result import MatchResult
from railbird.arena.matches.verdicts import TUNING_VERDICTS, league_verdict, match_verdict
from railbird.arena.tuning.result import Generation
from railbird.arena.tuning.tuner import tune
from railbird.history.writing import hand_text
from railbird.strategy.players.sources import StrategyLike
from railbird.strategy.rules.program import Program
from railbird.table.record import Hand
from railbird.tracker.statistics import STATISTICS
from railbird.web.jobs import Reporter

Json = dict[str, Any]

_MOST_POINTS = 300
_PARTIALS_APART = 0.2


def _now_and_then(reporter: Reporter) -> Callable[[Callable[[], Json]], None]:
    """Reports a partial result, unless the last is so recent that nobody would see it."""
    due = 0.0

    def report(result: Callable[[], Json]) -> None:
        nonlocal due
        if time.monotonic() >= due:
            reporter.partial(result())
            due = time.monotonic() + _PARTIALS_APART

    return report


def play_match(reporter: Reporter, players: Sequence[StrategyLike], settings: Json) -> Json:
    points: list[Json] = []
    report, blocks, step = _now_and_then(reporter), 0, 1

    def shown(result: MatchResult) -> Json:
        curve = [point for point in points if point["hands"] < result.hands] + [_point(result)]
        return result.to_dict() | {
            "verdict": match_verdict(result)._asdict(),
            "curve": curve,
            "pots": [_pot(hand) for hand in result.biggest_pots],
            "statistics": [
                {
                    "name": each.name,
                    "label": each.label,
                    "definition": each.definition,
                    "is_ratio": each.is_ratio,
                    "values": [_finite(player.statistics[each.name].value) for player in result.players],
                }
                for each in map(STATISTICS.__getitem__, result.players[0].statistics)
            ],
        }

    def on_result(result: MatchResult) -> None:
        nonlocal blocks, step
        if blocks % step == 0:
            points.append(_point(result))
        if len(points) > _MOST_POINTS:
            points[:], step = points[::2], 2 * step
        blocks += 1
        report(lambda: shown(result))

    return shown(match(*players, progress=reporter.progress, on_result=on_result, **settings))


def _point(result: MatchResult) -> Json:
    return {"hands": result.hands, "rates": [(each.bb_per_100, each.ci95) for each in result.players]}


def _finite(value: float | None) -> float | None:
    return None if value == math.inf else value


def _pot(hand: Hand) -> Json:
    winner = max(hand.players, key=lambda player: player.net)
    shown = [hand.players[seat] for seat in hand.showdown] or [winner]
    return {
        "id": hand.id,
        "pot_bb": hand.pot / hand.stakes.big_blind,
        "board": [str(card) for card in hand.board],
        "players": [
            {"name": each.name, "hole": [*map(str, each.hole)], "net_bb": each.net / hand.stakes.big_blind}
            for each in sorted(shown, key=lambda player: -player.net)
        ],
        "ohh": hand_text(hand, "ohh"),
    }


def play_league(reporter: Reporter, players: Sequence[StrategyLike], settings: Json) -> Json:
    report = _now_and_then(reporter)

    def shown(result: LeagueResult) -> Json:
        played = [
            sum(each.hands for pair, each in result.matches.items() if player.name in pair)
            for player in result.players
        ]
        return result.to_dict() | {
            "verdict": league_verdict(result, len(players))._asdict(),
            "played": played,
        }

    def on_result(result: LeagueResult) -> None:
        report(lambda: shown(result))

    return shown(league(*players, progress=reporter.progress, on_result=on_result, **settings))


def run_tuning(
    reporter: Reporter, players: Sequence[StrategyLike], settings: Json, text: str, scratch: Path
) -> Json:
    """The first player is the rule file `text`."""
    program = Program(text + "\n")
    generations: list[Json] = []

    def best_guess(values: dict[str, float]) -> Json:
        rows = {name: program.parameters[name] for name in values}
        return {
            "generations": generations,
            "parameters": {
                name: {"original": value, "tuned": values[name], "low": low, "high": high}
                for name, (value, low, high) in rows.items()
            },
            "text": program.with_values(values),
        }

    def on_generation(generation: Generation) -> None:
        generations.append(generation.to_dict())
        reporter.partial(best_guess(generation.parameters))

    # Left to itself, `tune` would name its file after the strategy, and that name is the user's text.
    with TemporaryDirectory(dir=scratch) as folder:
        out = Path(folder, "tuned.rules")
        result = tune(*players, out=out, progress=reporter.progress, on_generation=on_generation, **settings)
    verdict = TUNING_VERDICTS[result.confirmation.verdict] if result.confirmation else None
    return result.to_dict() | best_guess(result.parameters) | {"file": None, "verdict": verdict}
