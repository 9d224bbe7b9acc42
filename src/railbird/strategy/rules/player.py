"""Playing by a rule file."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from railbird.cards.range import Range
from railbird.odds.boards.classes import MadeHand
from railbird.strategy.parameters import overridden, values_of
from railbird.strategy.rules.expressions import Decision
from railbird.strategy.rules.facts import SYMBOLS
from railbird.strategy.rules.mixes import Outcome, mix
from railbird.strategy.rules.program import Program, Rule
from railbird.strategy.rules.tendencies import Tendencies
from railbird.table.moves import Kind
from railbird.table.policy import hand_by_hand
from railbird.table.spot import Action, Spot, check_or_fold


class RulePlayer:
    """The first rule of the street that holds, and passes its chance, decides. With none, check or fold."""

    def __init__(self, program: Program, seed: int, parameters: Mapping[str, float]) -> None:
        self.program, self._roll = program, random.Random(seed).random
        self.parameters = values_of(overridden(program.file, program.parameters, parameters))
        self._tendencies = Tendencies()
        if program.reads_opponents:  # otherwise an arena need not prepare hands for it
            self.observe = self._tendencies.observe

    def act(self, spot: Spot) -> Action:
        decision, rule = self._decide(spot, [])
        return rule.action(decision) if rule else check_or_fold(spot)

    def explain(self, spot: Spot) -> tuple[Action, list[str]]:
        passed_over: list[Rule] = []
        decision, rule = self._decide(spot, passed_over)
        reasons = [
            f"Line {each.line} held, but its chance did not come up: {each.text}" for each in passed_over
        ]
        if rule is None:
            action = check_or_fold(spot)
            reasons.append(
                f"No rule of {self.program.file} holds on the {spot.street}, so it checks or folds."
            )
        else:
            action = rule.action(decision)
            reasons.insert(0, f"{self.program.file}, line {rule.line}: {rule.text}")
            if action.kind is not Kind.RAISE and not spot.can_raise and spot.to_call:
                reasons.append("A raise is not possible here.")
        # A catch-all has few numbers of its own, so it shows those that ruled out the rules above it.
        rules = self.program.rules[spot.street]
        behind = rule.used if rule else ()
        if len(behind) < 2:
            behind += tuple(name for each in rules if not rule or each.line < rule.line for name in each.used)
        return action, reasons + self._numbers(decision, behind)

    def mix(self, spot: Spot) -> dict[Outcome, float]:
        """Exactly how often each rule decides with these cards, and what it does."""

        def outcome(roll: Callable[[], float]) -> Outcome:
            decision, rule = self._decide(spot, [], roll)
            return Outcome(rule.line, rule.action(decision)) if rule else Outcome(None, check_or_fold(spot))

        return mix(outcome)

    def policy(self, spot: Spot) -> dict[Action, Range]:
        return hand_by_hand(spot, self._chances)

    def _chances(self, spot: Spot) -> dict[Action, float]:
        chances: dict[Action, float] = defaultdict(float)
        for outcome, chance in self.mix(spot).items():
            chances[outcome.action] += chance
        return chances

    def _decide(
        self, spot: Spot, passed_over: list[Rule], roll: Callable[[], float] | None = None
    ) -> tuple[Decision, Rule | None]:
        decision = Decision(spot, self._tendencies)
        roll = roll or self._roll
        decision.parameters, decision.roll = self.parameters, roll
        for rule in self.program.rules[spot.street]:
            if rule.test is None or rule.test(decision):
                if rule.chance is None or roll() < rule.chance(decision):
                    return decision, rule
                passed_over.append(rule)
        return decision, None

    def _numbers(self, decision: Decision, used: tuple[str, ...]) -> list[str]:
        """The value of each name that was computed, with those that its formula read."""
        names, values = list(dict.fromkeys(used)), []
        for name in names:
            declared = self.program.names.values.get(name)
            key = f"={name}" if declared else name
            if name in self.parameters:
                values.append(f"{name} = {self.parameters[name]:g} (a parameter)")
            elif key in decision.known:
                symbol = SYMBOLS.get(key)
                shown = _shown(decision.known[key], (declared or symbol or SYMBOLS["suited"]).type)
                values.append(
                    f"{name} = {shown}"
                    + (f" ({symbol.meaning})" if symbol and symbol.type == "number" else "")
                )
                names += [need for need in self.program.names.needs.get(name, ()) if need not in names]
        return values


def _shown(value: Any, kind: str) -> str:
    if kind == "made hand":
        return MadeHand(value).key
    if kind == "number":
        return f"{value:.3g}" if abs(value) < 100 else f"{value:,.0f}"
    return ("yes" if value else "no") if kind == "truth" else str(value)
