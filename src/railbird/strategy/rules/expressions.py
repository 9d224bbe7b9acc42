"""Turning a parsed expression into a type-checked function of a decision. No text is ever run as code."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from railbird.cards.range import Range
from railbird.errors import InputError, NotationError
from railbird.strategy.rules.facts import CONSTANTS, SHARES, SYMBOLS, Facts, Type
from railbird.strategy.rules.syntax import MAX_NESTING, Statement
from railbird.wording import suggestion

MAX_DEPTH = 4 * MAX_NESTING
"""Counting through formulas that use formulas."""


class Decision(Facts):
    """`Facts` with what a player brings to them."""

    parameters: dict[str, float]
    roll: Callable[[], float]


Compute = Callable[[Decision], Any]


class Value(NamedTuple):
    type: Type
    compute: Compute
    depth: int = 0


def _divide(top: float, bottom: float) -> float:
    return top / bottom if bottom else 0.0


_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
}
_EQUALITIES = {
    "=": operator.eq,
    "==": operator.eq,
    "is": operator.eq,
    "!=": operator.ne,
    "is not": operator.ne,
}
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_FUNCTIONS: dict[str, tuple[int, Callable[..., float]]] = {
    "min": (2, min),
    "max": (2, max),
    "abs": (1, abs),
    "sqrt": (1, lambda number: math.sqrt(number) if number > 0 else 0.0),
}
FUNCTION_NAMES = frozenset((*_FUNCTIONS, "if"))
_STREETS = ("preflop", "flop", "turn", "river")
_A_VALUE_OF = {
    "number": "a number",
    "truth": "a condition",
    "position": "a position",
    "made hand": "a made hand",
}


def number_of(text: str) -> float:
    return float(text.rstrip("% ") + ("e-2" if text.endswith("%") else ""))


def remembered(name: str, compute: Compute) -> Compute:
    """Computed once for each decision, on first use."""

    def get(decision: Decision) -> Any:
        known = decision.known
        if name not in known:
            known[name] = compute(decision)
        return known[name]

    return get


def read_hands(statement: Statement, at: int, text: str) -> Range:
    try:
        return Range(text)
    except NotationError as error:
        statement.fail(at + error.offset, error.token, error.reason)
    except InputError as error:
        statement.fail(at, text, str(error))


class Names:
    """What a file has declared so far."""

    def __init__(self) -> None:
        self.values: dict[str, Value] = {}
        self.lists: dict[str, Range] = {}
        self.needs: dict[str, dict[str, None]] = {}
        """For each formula, the names that it reads."""


class Compiler:
    """For one statement. `used` collects the names that it reads."""

    def __init__(self, statement: Statement, names: Names) -> None:
        self.statement, self.names = statement, names
        self.used: dict[str, None] = {}
        self._nesting = 0

    def typed(self, node: Any, wanted: Type) -> Value:
        value = self.value(node)
        if value.type != wanted:
            hint = (
                "; compare it with something, as in pot > 10"
                if (value.type, wanted) == ("number", "truth")
                else ""
            )
            self.statement.fail_at(
                node, f"expected {_A_VALUE_OF[wanted]}, but this is {_A_VALUE_OF[value.type]}{hint}"
            )
        return value

    def value(self, node: Any) -> Value:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            self.statement.fail_at(node, f"an expression can be nested at most {MAX_NESTING} deep")
        value: Value = getattr(self, f"_{node.data}")(*node.children)
        self._nesting -= 1
        if value.depth > MAX_DEPTH:
            self.statement.fail_at(node, f"formulas can build on each other at most {MAX_DEPTH} levels deep")
        return value

    @staticmethod
    def _built(kind: Type, compute: Compute, *parts: Value) -> Value:
        return Value(kind, compute, 1 + max(part.depth for part in parts))

    def _number(self, token: Any) -> Value:
        number = number_of(token)
        return Value("number", lambda _: number)

    def _name(self, token: Any) -> Value:
        name = token.lower()
        if name in CONSTANTS:
            kind, constant = CONSTANTS[name]
            return Value(kind, lambda _: constant)
        self.used[name] = None
        if name in self.names.values:
            return self.names.values[name]
        if name in SYMBOLS:
            return Value(SYMBOLS[name].type, remembered(name, SYMBOLS[name].compute))
        if name in self.names.lists:
            self.statement.fail_at(token, f"this is a list of hands: write hand in {name}")
        if name in _STREETS:
            self.statement.fail_at(
                token, f"write street = {_STREETS.index(name)}, or put the rule under a line {name}:"
            )
        hint = (
            suggestion(name, (*SYMBOLS, *CONSTANTS, *self.names.values))
            or "; a formula must come before its use"
        )
        return self.statement.fail_at(token, f"there is no such symbol, parameter or formula{hint}")

    def _holding(self, token: Any) -> Value:
        name = " ".join(token.lower().split())
        if token.type == "HANDS":
            hands = read_hands(self.statement, token.start_pos + 1, token[1:-1])
        elif name in self.names.lists:
            hands = self.names.lists[name]
        else:
            hint = (
                suggestion(name, self.names.lists) or "; declare it first, or write the range in [brackets]"
            )
            self.statement.fail_at(token, f"there is no such list of hands{hint}")
        weights = hands.weights

        def holds(decision: Decision) -> bool:
            weight = weights[decision.combo]
            return bool(weight == 1 or (weight and decision.roll() < weight))

        self.used[f"hand in {name}"] = None
        return Value("truth", remembered(f"hand in {name}", holds))

    def _any(self, *nodes: Any) -> Value:
        return self._joined(nodes, True)

    def _every(self, *nodes: Any) -> Value:
        return self._joined(nodes, False)

    def _joined(self, nodes: tuple[Any, ...], deciding: bool) -> Value:
        parts = [self.typed(node, "truth") for node in nodes]
        tests = [part.compute for part in parts]

        def compute(decision: Decision) -> bool:
            for test in tests:
                if test(decision) == deciding:
                    return deciding
            return not deciding

        return self._built("truth", compute, *parts)

    def _opposite(self, node: Any) -> Value:
        part = self.typed(node, "truth")
        test = part.compute
        return self._built("truth", lambda decision: not test(decision), part)

    def _comparison(self, left_node: Any, sign: Any, right_node: Any) -> Value:
        left, spelt = self.value(left_node), " ".join(sign.lower().split())
        right = self.typed(right_node, left.type)
        if spelt in _ORDERS and left.type not in ("number", "made hand"):
            self.statement.fail_at(sign, f"{_A_VALUE_OF[left.type]} has no order: use is, or in (...)")
        self._check_share(left_node, right_node)
        self._check_share(right_node, left_node)
        compare, first, second = (_ORDERS | _EQUALITIES)[spelt], left.compute, right.compute
        if right_node.data == "number":  # the commonest test, and worth a call less
            limit = number_of(right_node.children[0])
            return self._built("truth", lambda decision: compare(first(decision), limit), left, right)
        return self._built("truth", lambda decision: compare(first(decision), second(decision)), left, right)

    def _check_share(self, symbol: Any, limit: Any) -> None:
        """`equity > 60` would never hold, and `top <= 15` always."""
        if (symbol.data, limit.data) != ("name", "number"):
            return
        name, written = symbol.children[0].lower(), limit.children[0]
        if name in SHARES and name not in self.names.values and number_of(written) > 1:
            hint = "" if written.endswith("%") else f"; did you mean {written}%?"
            self.statement.fail_at(limit, f"{name} runs from 0 to 1{hint}")

    def _among(self, node: Any, *nodes: Any) -> Value:
        sought = self.value(node)
        parts = [self.typed(each, sought.type) for each in nodes]
        return self._built(
            "truth", lambda d: sought.compute(d) in [part.compute(d) for part in parts], sought, *parts
        )

    def _sum(self, *nodes: Any) -> Value:
        parts = [self.typed(node, "number") for node in nodes[::2]]
        first = parts[0].compute
        steps = [(_ARITHMETIC[sign], part.compute) for sign, part in zip(nodes[1::2], parts[1:], strict=True)]

        def compute(decision: Decision) -> float:
            total = float(first(decision))
            for apply, operand in steps:
                total = apply(total, operand(decision))
            return total

        return self._built("number", compute, *parts)

    _product = _sum

    def _negative(self, _sign: Any, node: Any) -> Value:
        part = self.typed(node, "number")
        return self._built("number", lambda decision: -part.compute(decision), part)

    def _function(self, token: Any, *nodes: Any) -> Value:
        name = token.lower()
        if name not in FUNCTION_NAMES:
            self.statement.fail_at(token, f"the functions are {', '.join(sorted(FUNCTION_NAMES))}")
        count, apply = _FUNCTIONS.get(name, (3, min))
        if len(nodes) < count or (len(nodes) > count and count != 2):
            self.statement.fail_at(
                token, f"{name} takes {count}{' or more' * (count == 2)} in its brackets, not {len(nodes)}"
            )
        if name == "if":
            test, yes = self.typed(nodes[0], "truth"), self.value(nodes[1])
            no = self.typed(nodes[2], yes.type)
            return self._built(yes.type, lambda d: (yes if test.compute(d) else no).compute(d), test, yes, no)
        parts = [self.typed(node, "number") for node in nodes]
        return self._built("number", lambda d: apply(*[part.compute(d) for part in parts]), *parts)
