"""A rule in plain words."""

from typing import Any, NamedTuple

from railbird.odds.boards.classes import Draw, MadeHand
from railbird.strategy.rules.facts import CONSTANTS
from railbird.strategy.rules.program import Program, Rule
from railbird.strategy.rules.syntax import Statement, parse

# Each as it reads when it holds, and when it does not.
_TRUTHS = {
    "early": "you are |not |in early position",
    "middle": "you are |not |in middle position",
    "late": "you are |not |in late position",
    "in_blinds": "you are |not |in the blinds",
    "in_position": "you are |not |in position",
    "facing_bet": "you are |not |facing a bet",
    "can_raise": "a raise is |not |possible",
    "acted": "you have |not |acted on this street",
    "checked": "you have |not |checked",
    "preflop_raiser": "you were |not |the pre-flop raiser",
    "initiative": "you |do not |have the initiative",
    "opponent_all_in": "it is |not |true that an opponent is all-in",
    "pocket_pair": "you |do not |hold a pocket pair",
    "suited": "your cards are |not |suited",
    "straight_draw": "you |do not |have a straight draw",
    "board_paired": "the board is |not |paired",
    "flush_possible": "a flush is |not |possible",
    "straight_possible": "a straight is |not |possible",
    "one_card_straight": "a one-card straight is |not |possible",
    **{draw.keys[0]: f"you |do not |have {'a ' * ('overcard' not in str(draw))}{draw}" for draw in Draw},
    "open_ended": "you |do not |have an open-ended draw",
}
_QUANTITIES = {
    "made": "your hand",
    "position": "your position",
    "equity": "your equity",
    "strength": "your hand's strength",
    "top": "your hand's place from the top",
    "group": "your hand's group",
    "rank": "your hand's rank",
    "stack": "your stack",
    "effective_stack": "the effective stack",
    "pot": "the pot",
    "to_call": "the cost of a call",
    "current_bet": "the bet",
    "spr": "the stack-to-pot ratio",
    "pot_odds": "the equity that a call needs",
    "bet_faced": "the bet's share of the pot",
    "street": "the street",
    "behind": "the number yet to act",
    "board_suited": "the most board cards of a suit",
    **{name: f"the number of {name}" for name in ("players", "opponents", "raises", "callers", "outs")},
}
_RELATIONS = {"<": "is below", "<=": "is at most", ">": "is above", ">=": "is at least"}
_RELATIONS |= {"=": "is", "==": "is", "is": "is", "!=": "is not", "is not": "is not"}
_PLAIN_ACTIONS = {
    "give_up": "check or fold",
    "call": "call",
    "all_in": "go all-in",
    "least": "{verb} the minimum",
}
_SIZED_ACTIONS = {
    "by_pot": "{verb} {size} of the pot",
    "to_blinds": "{verb}{to} {size} big blinds",
    "to_multiple": "{verb}{to} {size} times the bet",
}
_STREETS = {
    "0": "it is before the flop",
    "1": "it is the flop",
    "2": "it is the turn",
    "3": "it is the river",
}
_OPERATIONS = ("sum", "product", "any", "every", "comparison")


class Worded(NamedTuple):
    conditions: list[str]
    """All must hold. An `otherwise` has none."""
    action: str
    chance: str | None


def in_words(program: Program, rule: Rule) -> Worded:
    nodes = list(parse(Statement(program.file, rule.text, 0, rule.text)).children)
    words = _Wording(program, rule)
    test = nodes.pop(0) if rule.test else None
    parts = [] if test is None else test.children if test.data == "every" else [test]
    action, *chance = nodes
    return Worded(
        [words.of(part) for part in parts], words.action(action), words.of(chance[0]) if chance else None
    )


class _Wording:
    def __init__(self, program: Program, rule: Rule) -> None:
        self._program, self._rule = program, rule

    def action(self, node: Any) -> str:
        verb = self._rule.text[node.meta.start_pos : node.meta.end_pos].split()[0].lower()
        if node.data in _PLAIN_ACTIONS:
            return "check" if verb == "check" else _PLAIN_ACTIONS[node.data].format(verb=verb)
        verb = "bet" if verb.startswith("bet") else "raise"
        size = self._within(node.children[0])
        words = _SIZED_ACTIONS[node.data].format(verb=verb, to=" to" * (verb == "raise"), size=size)
        return words if size.endswith("%") else words.replace(" of the pot", " × the pot")

    def of(self, node: Any) -> str:
        parts = node.children
        match node.data:
            case "name":
                return self._name(parts[0].lower(), True)
            case "number":
                return str(parts[0])
            case "holding":
                return f"your hand is in {parts[0].strip('[]')}"
            case "opposite" if parts[0].data == "name":
                return self._name(parts[0].children[0].lower(), False)
            case "opposite":
                return f"not ({self.of(parts[0])})"
            case "any" | "every":
                joined = [f"({self.of(p)})" if p.data in ("any", "every") else self.of(p) for p in parts]
                return (" or " if node.data == "any" else " and ").join(joined)
            case "comparison":
                left, right = self.of(parts[0]), self.of(parts[2])
                relation = _RELATIONS[" ".join(parts[1].lower().split())]
                if (left, relation) == (_QUANTITIES["street"], "is") and right in _STREETS:
                    return _STREETS[right]
                return f"{left} {relation} {right}"
            case "among":
                return f"{self.of(parts[0])} is one of {', '.join(map(self.of, parts[1:]))}"
        return self._formula(node)

    def _within(self, node: Any) -> str:
        return f"({self._formula(node)})" if node.data in _OPERATIONS else self._formula(node)

    def _formula(self, node: Any) -> str:
        """Arithmetic is clearer as it was written."""
        parts = node.children
        if node.data in ("sum", "product"):
            operands = [
                self._within(p) if p.data in ("sum", node.data) else self._formula(p) for p in parts[::2]
            ]
            signs = [f" {sign.replace('*', '×')} " for sign in parts[1::2]]
            return "".join(map(str.__add__, operands, [*signs, ""]))
        if node.data == "negative":
            return f"-{self._within(parts[1])}"
        if node.data == "function":
            return f"{parts[0]}({', '.join(map(self._formula, parts[1:]))})"
        return str(parts[0]) if node.data in ("name", "number") else self.of(node)

    def _name(self, name: str, holds: bool) -> str:
        if name in CONSTANTS and CONSTANTS[name][0] != "truth":
            kind, value = CONSTANTS[name]
            return str(MadeHand(value) if kind == "made hand" else value)
        own = self._program.names.values.get(name)
        if own is None and name in _TRUTHS:
            before, denial, after = _TRUTHS[name].split("|")
            return f"{before}{'' if holds else denial}{after}".replace("it is true that ", "")
        if own is not None and own.type == "truth":
            return f"{name} {'holds' if holds else 'does not hold'}"
        return f"{'not ' * (not holds)}{_QUANTITIES.get(name, name) if own is None else name}"
