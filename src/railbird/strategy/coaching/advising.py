"""Asking a strategy what to do, and the advisor what each option is worth."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from railbird.cards.range import RangeLike
from railbird.errors import InputError
from railbird.strategy.coaching.advice import Advice
from railbird.strategy.players.loading import describe_exception, is_users_code, new_player, with_clones
from railbird.strategy.players.seeding import global_generators_seeded
from railbird.strategy.players.sources import DEFAULT, StrategyLike
from railbird.strategy.players.time_limit import TIME_LIMIT, TimeLimit
from railbird.strategy.printing import prints_to_stderr
from railbird.strategy.protocol import Strategy
from railbird.table.spot import Action, Spot, verb_and_total

if TYPE_CHECKING:
    from railbird.strategy.advisor.player import Advisor
    from railbird.tracker.tracker import Tracker


def advise(
    spot: Spot,
    strategy: Strategy | StrategyLike = DEFAULT,
    *,
    seed: int = 0,
    parameters: Mapping[str, float] | None = None,
    ranges: Mapping[str, RangeLike] | None = None,
    tracker: "Tracker | None" = None,
    time_limit: float | None = TIME_LIMIT,
) -> Advice:
    """What a strategy does here, and why. Whatever the strategy, the options' EVs are the advisor's.

    `ranges` replaces what it assumes of opponents, by position or name. Those whom `tracker` knows by
    their names are read from their latest hands. A bot written in Python has `time_limit` seconds to answer.
    """
    from railbird.strategy.advisor.player import Advisor

    player: Any = strategy
    is_new = isinstance(strategy, type) or not isinstance(strategy, Strategy)
    if parameters and not is_new:
        raise InputError("parameters are set when a strategy is loaded, and this one already is")
    if is_new:
        (player,) = with_clones([player])
    with global_generators_seeded(seed) if is_new and is_users_code(player) else nullcontext():
        if is_new:
            player = new_player(player, seed=seed, parameters=parameters)
        advisor: Advisor = player if isinstance(player, Advisor) else Advisor(seed)
        if tracker is not None:
            advisor.study(tracker, [spot.names[seat] for seat in spot.rivals])
        return advise_beside(advisor, spot, player, ranges=ranges, time_limit=time_limit)


def advise_beside(
    advisor: "Advisor",
    spot: Spot,
    player: Strategy,
    *,
    ranges: Mapping[str, RangeLike] | None = None,
    played: Action | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> Advice:
    """The player's action and reasons, with the advisor's prices; `played` is priced too."""
    action, reasons = (None, ()) if player is advisor else decide(spot, player, time_limit)
    advice = advice_of(advisor, spot, ranges=ranges, also=action or played)
    if action and played and verb_and_total(spot, played) not in {each[:2] for each in advice.options}:
        priced = advice_of(advisor, spot, ranges=ranges, also=played).options
        options = {each[:2]: each for each in (*priced, *advice.options)}.values()
        advice = advice._replace(options=tuple(sorted(options, key=lambda each: each.amount)))
    return advice if action is None else advice._replace(action=action, reasons=reasons)


def advice_of(
    advisor: "Advisor",
    spot: Spot,
    *,
    ranges: Mapping[str, RangeLike] | None = None,
    also: Action | None = None,
    repeats: int = 16,
    seed: int | None = None,
) -> Advice:
    """The advisor's own choice, from the mean of `repeats` searches. `also` is one more action to price."""
    from railbird.strategy.coaching.reasons import advice_from  # it loads Numba

    return advice_from(spot, advisor.analyse(spot, ranges, also, repeats, seed))


def decide(spot: Spot, player: Any, time_limit: float | None = TIME_LIMIT) -> tuple[Action, tuple[str, ...]]:
    """A player's action, checked, with their reasons."""
    if getattr(player, "IS_ADVISOR", False):  # by a mark, so that other players need not load it
        advice = advice_of(player, spot)
        return advice.action, advice.reasons
    timed = TimeLimit(time_limit).timed(player)
    try:
        with prints_to_stderr():
            action, given = timed.explain(spot) if hasattr(timed, "explain") else (timed.act(spot), None)
        reasons = (given,) if isinstance(given, str) else tuple(map(str, given or ()))
    except (Exception, SystemExit) as error:
        raise InputError(f"the strategy failed: {describe_exception(error)}") from error
    if not spot.allows(action):
        raise InputError(f"the strategy answered {action!r}, which is not legal here")
    about = (type(player).__doc__ or "").strip().partition("\n")[0] or "This strategy gives no reasons."
    return action, reasons or (about,)
