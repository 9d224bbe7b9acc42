"""The search's estimates in a player's words."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from railbird.cards.card import Card, cards_text
from railbird.cards.combos import (
    CLASS_NAMES,
    CLASS_SIZES,
    COMBO_CLASS,
    COMBOS,
    Floats,
    combo_index,
    sum_by_class,
)
from railbird.cards.range import Range
from railbird.odds.boards.classes import Draw, MadeHand
from railbird.odds.prices.calling import pot_odds
from railbird.showdown.best_hand import evaluate, rank
from railbird.showdown.strength import Category
from railbird.strategy.advisor.assumed import AssumedRange
from railbird.strategy.advisor.player import Analysis
from railbird.strategy.coaching.advice import Advice, Option, option_text
from railbird.strategy.equilibrium.short_stacks import PushFoldDecision
from railbird.strategy.opponents import hands
from railbird.strategy.search.kernels.expectimax import ALL_FOLD, CALLED, EQUITY_CALLED, EV, MARGIN, RAISED
from railbird.table.moves import POSTS, Kind, Street
from railbird.table.spot import Action, Spot, verb_and_total
from railbird.table.typed import money
from railbird.wording import plural

_REAL_DRAWS = Draw.NUT_FLUSH_DRAW | Draw.FLUSH_DRAW | Draw.OPEN_ENDED | Draw.DOUBLE_GUTSHOT | Draw.GUTSHOT
_LONGEST_LIST = 70


def mean_and_error(samples: Floats) -> tuple[float, float]:
    return float(samples.mean()), float(samples.std(ddof=1) / np.sqrt(len(samples)))


def advice_from(spot: Spot, analysis: Analysis) -> Advice:
    options = tuple(_option(spot, action, rows) for action, rows in analysis.estimates.items())
    advice = Advice(spot, analysis.action, options, (), *mean_and_error(analysis.equities), analysis.ranges)
    if analysis.push_fold:
        words = _explain_push_fold(spot, analysis.push_fold)
    else:
        words = _explain(advice, analysis.estimates, analysis.closes_street)
    return advice._replace(reasons=tuple(words))


def _option(spot: Spot, action: Action, estimates: Floats) -> Option:
    value, error = mean_and_error(estimates[:, EV] * spot.big_blind)
    margin = float(estimates[:, MARGIN].mean()) * spot.big_blind
    return Option(*verb_and_total(spot, action), value, error, margin)


def _explain(advice: Advice, estimates: Mapping[Action, Floats], closes_street: bool) -> Iterator[str]:
    """`estimates` has a row for each search of each option."""
    spot, options = advice.spot, dict(zip(estimates, advice.options, strict=True))
    acted = {spot.names[move.player] for move in spot.moves if move.kind not in POSTS}
    described = [assumed for assumed in advice.ranges if assumed.given or assumed.name in acted]
    if len(advice.ranges) > 1:
        against = f"the {len(advice.ranges)} opponents together" + ", if none folds" * (not closes_street)
    else:
        against = "that range" if described else "a random hand"
    yield from (_range_text(spot, assumed) for assumed in described)
    yield f"You hold {_hand_text(spot)}, with {advice.equity:.0%} equity against {against}."
    calling = estimates[Action.call()].mean(axis=0)
    if advice.action.kind is Kind.RAISE:
        yield from _why_bet(spot, options[advice.action], estimates[advice.action].mean(axis=0))
    elif spot.to_call:
        yield from _why_call_or_fold(advice, calling, closes_street)
    elif calling[RAISED] > 0.005:
        yield f"After a check, somebody {'bets' if spot.street else 'raises'} {calling[RAISED]:.0%} of the time."
    if others := [action for action in estimates if action != advice.action]:
        second = max(others, key=lambda action: options[action].ev)
        gap, error = mean_and_error(estimates[advice.action][:, EV] - estimates[second][:, EV])
        text = option_text(spot, *options[second][:2])
        close = gap < max(2 * error, 0.005)
        yield (
            f"Next best is {text}, too close to tell apart."
            if close
            else f"Next best is {text}, by {gap:.2f} big blinds."
        )
    boldest = max(advice.options, key=lambda option: option.ev + option.margin)
    if boldest is not options[advice.action]:
        text = option_text(spot, *boldest[:2])
        yield f"{text.capitalize()} would be best without the margin for errors in the model."


def _explain_push_fold(spot: Spot, decision: PushFoldDecision) -> Iterator[str]:
    solved, name = decision.solved, _hand_text(spot)
    yield (
        f"With {solved.stack:g} big blinds this is push or fold. In equilibrium the small blind pushes "
        f"{solved.push_share:.1%} of hands and the big blind calls with {solved.call_share:.1%}."
    )
    verb, gain = "Pushing" if decision.pushing else "Calling", decision.gain
    yield f"{verb} {name} {'gains' if gain >= 0 else 'loses'} {abs(gain):.2f} big blinds against folding."


def _hand_text(spot: Spot) -> str:
    combo, board = combo_index(*spot.hole), hands.bucketed(spot.board).board
    if board is None:
        return CLASS_NAMES[int(COMBO_CLASS[combo])]
    made, draws = str(MadeHand(board.made[combo])), Draw(int(board.draws[combo]))
    if spot.street == Street.RIVER and board.values[combo] == evaluate(spot.board):
        made = f"playing the board ({rank(spot.board).description})"
    return f"{cards_text(spot.hole)}: {made}{f', {draws}' * bool(draws)}"


def _range_text(spot: Spot, assumed: AssumedRange) -> str:
    weights, board = assumed.range.weights, hands.bucketed(spot.board).board
    who = assumed.position + f" ({assumed.name})" * (assumed.name != assumed.position)
    if assumed.given:
        who += ", by your range,"
    elif assumed.hands_seen:
        who += f", seen for {plural(assumed.hands_seen, 'hand')},"
    if board is None:
        if assumed.given and len(text := str(assumed.range)) <= _LONGEST_LIST:
            return f"{who} has {text}."
        return f"{who} has about {_share(weights.sum() / COMBOS)} of all hands{_likeliest(weights)}."
    strong, top_pair = board.made >= MadeHand.TWO_PAIR, board.made >= MadeHand.TOP_PAIR_WEAK_KICKER
    paired, drawing = board.made >= MadeHand.UNDERPAIR, board.draws & int(_REAL_DRAWS) != 0
    parts: Sequence[tuple[str, object]] = (
        ("two pair or better", strong),
        ("top pair or an overpair", top_pair & ~strong),
        ("a weaker pair", paired & ~top_pair),
        ("a draw", drawing & ~paired),
        ("nothing" + " beyond the board" * _is_made(spot.board), ~drawing & ~paired),
    )
    shares = ((name, float(weights @ np.asarray(held) / weights.sum())) for name, held in parts)
    return f"{who} has " + ", ".join(f"{name} {share:.0%}" for name, share in shares if share >= 0.005) + "."


def _is_made(board: tuple[Card, ...]) -> bool:
    return len(board) == 5 and rank(board).category >= Category.STRAIGHT


def _share(share: float) -> str:
    return f"{share:.1%}" if share < 0.095 else f"{share:.0%}"


def _likeliest(weights: Floats) -> str:
    by_class = sum_by_class(weights) / np.maximum(sum_by_class(np.sign(weights)), 1)
    likely = by_class >= by_class.max() / 2
    text = str(Range.from_weights(likely[COMBO_CLASS]))
    return f", above all {text}" if len(text) <= _LONGEST_LIST and CLASS_SIZES @ likely < COMBOS else ""


def _all_in_seats(spot: Spot) -> list[int]:
    return [seat for seat, out in enumerate(spot.folded) if not (out or spot.stacks[seat])]


def _why_bet(spot: Spot, chosen: Option, estimate: Floats) -> Iterator[str]:
    risk, folds, equity = chosen.amount - spot.bets[spot.player], estimate[ALL_FOLD], estimate[EQUITY_CALLED]
    # The search counts its rarest raises as calls too.
    calls = max(1 - folds - estimate[RAISED], 0)
    if equity >= 0.5:
        aim = "for value"
    elif folds < 0.005:
        aim = "to thin the field" if spot.opponents > 1 else "to keep the lead"
    elif not spot.street:
        aim = "to win the pot now, or play on with the lead"
    elif folds < 0.2:
        aim = "to set the price and keep the lead"
    else:
        aim = "as a semi-bluff" if equity >= 0.2 and spot.street < Street.RIVER else "as a bluff"
    who = "your opponent folds" if spot.opponents == 1 else "everybody folds"
    enough = risk / (risk + spot.pot)
    needs = f", and {enough:.0%} would pay for it at once" * int(equity < 0.5 and folds > enough)
    if _all_in_seats(spot):
        yield f"{chosen.action.title()} {aim}. Somebody is all-in, so only a side pot can be won without a showdown."
        called = f"Nobody raises {calls:.0%} of the time, and then you have {equity:.0%} equity"
    else:
        yield f"{chosen.action.title()} {aim}: {who} {folds:.0%} of the time{needs}."
        called = f"You are called {calls:.0%} of the time, and then have {equity:.0%} equity"
    yield called + f"; you are raised {estimate[RAISED]:.0%}" * int(estimate[RAISED] >= 0.005) + "."


def _why_call_or_fold(advice: Advice, estimate: Floats, closes_street: bool) -> Iterator[str]:
    spot = advice.spot
    total = spot.call_total
    pot = spot.pot - sum(bet - total for bet in spot.bets if bet > total)
    price = pot_odds(pot, spot.to_call, advice.equity)
    cost, prize = money(spot.game, spot.to_call), money(spot.game, pot)
    yield f"A call of {cost} to win {prize} needs {price.required_equity:.0%} equity."
    later = (advice.options[1].ev - (price.call_ev or 0.0)) / spot.big_blind
    side_pot = spot.opponents > 1 and any(spot.bets[seat] < total for seat in _all_in_seats(spot))
    if side_pot:
        yield "That is only a guide, since part of the money is in a side pot, with fewer hands to beat."
    if not closes_street:
        if estimate[RAISED] >= 0.005:
            yield f"Somebody behind you raises {estimate[RAISED]:.0%} of the time after a call."
        if estimate[CALLED] >= 0.005 and abs(estimate[EQUITY_CALLED] - advice.equity) >= 0.02:
            yield f"If nobody raises, you have {estimate[EQUITY_CALLED]:.0%} equity against those who stay in."
    elif side_pot:
        return
    elif (
        spot.street < Street.RIVER
        and spot.to_call < spot.stack
        and estimate[CALLED] > 0.99
        and abs(later) >= 0.05
    ):
        effect = "adds" if later > 0 else "costs"
        yield f"Later betting {effect} {abs(later):.2f} big blinds: {'' if later > 0 else 'reverse '}implied odds."
