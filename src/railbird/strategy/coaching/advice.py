"""A strategy's decision in one spot, with its reasons."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from railbird.amounts import json_amount
from railbird.cards.combos import COMBOS
from railbird.cards.range import Range, RangeLike
from railbird.errors import InputError
from railbird.strategy.players.loading import DEFAULT, StrategyLike, describe_exception, load_strategy
from railbird.strategy.printing import prints_to_stderr
from railbird.strategy.protocol import Strategy
from railbird.strategy.typed import money
from railbird.table.record import Kind
from railbird.table.spot import Action, Spot

if TYPE_CHECKING:
    from railbird.strategy.advisor.player import Advisor
    from railbird.tracker.tracker import Tracker


class Option(NamedTuple):
    """`amount` is the street's total after it, and `ev` is against folding; both in the spot's units."""

    action: str
    amount: int
    ev: float
    std_error: float = 0.0
    """From sampling the deals. It does not cover faults in the model."""
    margin: float = 0.0
    """What was taken off `ev` because the model may be wrong."""


class AssumedRange(NamedTuple):
    """An opponent's hands, weighted by how likely each is to have been played this way."""

    position: str
    name: str
    range: Range
    hands_seen: int
    given: bool
    """The user chose it."""

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "range": str(self.range), "share": self.range.weighted_combos / COMBOS}


class Advice(NamedTuple):
    spot: Spot
    action: Action
    options: tuple[Option, ...]
    reasons: tuple[str, ...]
    equity: float
    """Against `ranges`, with no more betting."""
    equity_error: float = 0.0
    ranges: tuple[AssumedRange, ...] = ()

    @property
    def verb(self) -> str:
        """fold, check, call, bet or raise."""
        return verb_and_total(self.spot, self.action)[0]

    @property
    def amount(self) -> int:
        """The player's whole bet on the street afterwards; 0 for a fold."""
        return verb_and_total(self.spot, self.action)[1]

    def to_dict(self) -> dict[str, Any]:
        """What `railbird advise --json` prints, in dollars or chips."""
        spot, scale = self.spot, self.spot.game.scale
        in_money = partial(json_amount, scale=scale)
        return {
            "action": self.verb,
            "amount": in_money(self.amount),
            "options": [
                {
                    "action": verb,
                    "amount": in_money(total),
                    "ev": ev / scale,
                    "std_error": error / scale,
                    "margin": margin / scale,
                }
                for verb, total, ev, error, margin in self.options
            ],
            "reasons": list(self.reasons),
            "equity": self.equity,
            "equity_error": self.equity_error,
            "ranges": [assumed.to_dict() for assumed in self.ranges],
            "spot": {
                "hole": [*map(str, spot.hole)],
                "board": [*map(str, spot.board)],
                "street": str(spot.street),
                "position": spot.position,
                "opponents": spot.opponents,
                **{key: in_money(getattr(spot, key)) for key in ("pot", "to_call", "stack", "big_blind")},
            },
        }


def verb_and_total(spot: Spot, action: Action) -> tuple[str, int]:
    if action.kind is Kind.FOLD:
        return "fold", 0
    if action.kind is Kind.RAISE:
        return "raise" if any(spot.bets) or not spot.street else "bet", int(action.amount)
    return "call" if spot.to_call else "check", spot.bets[spot.player] + spot.to_call


def option_text(spot: Spot, verb: str, total: int) -> str:
    if verb in ("fold", "check"):
        return verb
    size = money(spot.game, spot.to_call if verb == "call" else total)
    all_in = total == spot.bets[spot.player] + spot.stack
    return f"{verb}{' to' * (verb == 'raise')} {size}{' (all-in)' * all_in}"


def advise(
    spot: Spot,
    strategy: Strategy | StrategyLike = DEFAULT,
    *,
    seed: int = 0,
    parameters: Mapping[str, float] | None = None,
    ranges: Mapping[str, RangeLike] | None = None,
    tracker: "Tracker | None" = None,
) -> Advice:
    """What a strategy does here, and why. Whatever the strategy, the options' EVs are the advisor's.

    `ranges` replaces what it assumes of opponents, by position or name. Those whom `tracker` knows by
    their names are read from their latest hands.
    """
    from railbird.strategy.advisor.player import Advisor

    player: Any = strategy
    if isinstance(strategy, type) or not isinstance(strategy, Strategy):
        player = load_strategy(player, seed=seed, parameters=parameters)
    elif parameters:
        raise InputError("parameters are set when a strategy is loaded, and this one already is")
    advisor: Advisor = player if isinstance(player, Advisor) else Advisor(seed)
    if tracker is not None:
        advisor.study(
            tracker,
            [name for seat, name in enumerate(spot.names) if seat != spot.player and not spot.folded[seat]],
        )
    return advise_beside(advisor, spot, player, ranges=ranges)


def advise_beside(
    advisor: "Advisor",
    spot: Spot,
    player: Strategy,
    *,
    ranges: Mapping[str, RangeLike] | None = None,
    played: Action | None = None,
) -> Advice:
    """The player's action and reasons, with the advisor's prices; `played` is priced too."""
    action, reasons = (None, ()) if player is advisor else decide(spot, player)
    advice = advisor.advise(spot, ranges=ranges, also=action or played)
    if action and played and verb_and_total(spot, played) not in {each[:2] for each in advice.options}:
        priced = advisor.advise(spot, ranges=ranges, also=played).options
        options = {each[:2]: each for each in (*priced, *advice.options)}.values()
        advice = advice._replace(options=tuple(sorted(options, key=lambda each: each.amount)))
    return advice if action is None else advice._replace(action=action, reasons=reasons)


def decide(spot: Spot, player: Any) -> tuple[Action, tuple[str, ...]]:
    """A player's action, checked, with their reasons."""
    try:
        with prints_to_stderr():
            action, given = player.explain(spot) if hasattr(player, "explain") else (player.act(spot), None)
        reasons = (given,) if isinstance(given, str) else tuple(map(str, given or ()))
    except (Exception, SystemExit) as error:
        raise InputError(f"the strategy failed: {describe_exception(error)}") from error
    if not spot.allows(action):
        raise InputError(f"the strategy answered {action!r}, which is not legal here")
    about = (type(player).__doc__ or "").strip().partition("\n")[0] or "This strategy gives no reasons."
    return action, reasons or (about,)
