"""Accounting for the elements and attributes of an iPoker game that the reader does not use."""

import re
from xml.etree.ElementTree import Element

from railbird.history.parsing.draft import Draft
from railbird.history.problems import BadHandError

# Each element's attributes and children that are used, or known to be harmless.
_ATTRIBUTES = {
    "game": {"gamecode"},
    "player": {"seat", "name", "chips", "dealer", "win", "bet", "muck", "rakeamount"}
    | {"rebuy", "addon", "merge", "reg_code"},
    "round": {"no"},
    "action": {"no", "player", "type", "sum", "cards", "actiontxt", "turntime", "dealt", "discard"},
    "cards": {"type", "player", "board"},
}
_CHILDREN = {
    "game": {"general", "round"},
    "general": {"players", "startdate", "smallblind", "bigblind", "ante", "round", "tablesize", "maxplayers"},
    "players": {"player"},
    "round": {"action", "cards"},
}
_WITH_TEXT = {"cards", *_CHILDREN["general"]} - {"players", "round"}
_CARDS = ("Pocket", "Flop", "Turn", "River")
_NOTHING: set[str] = set()
_FIGURE = re.compile(r"[1-9]")


def pass_over_unknown(draft: Draft, parent: Element) -> None:
    """As with lines of text: refuse whatever is not known and holds a figure, and note the rest."""
    known = _CHILDREN.get(parent.tag, _NOTHING)
    for element in parent:
        tag, attributes = element.tag, element.attrib
        if tag not in known:
            values = [value for each in element.iter() for value in each.attrib.values()]
            _pass_over(draft, f"the element <{tag}>", f"<{tag}", *values, *element.itertext())
            continue
        if not attributes.keys() <= _ATTRIBUTES.get(tag, _NOTHING):
            for name in attributes.keys() - _ATTRIBUTES.get(tag, _NOTHING):
                _pass_over(draft, f"the attribute {name} of <{tag}>", f"{name}=", attributes[name])
        if tag == "cards" and attributes.get("type") not in _CARDS:
            raise BadHandError(f"cannot read cards of the type {attributes.get('type', '')[:40]!r}")
        if len(element):
            pass_over_unknown(draft, element)
        if (text := element.tail) and not text.isspace():
            _pass_over(draft, "the text between elements", text.strip(), text)
    if parent.tag not in _WITH_TEXT and (text := (parent.text or "").strip()):
        _pass_over(draft, "the text between elements", text, text)


def _pass_over(draft: Draft, what: str, start: str, *values: str) -> None:
    if figure := next(filter(_FIGURE.search, values), None):
        raise BadHandError(f"cannot read {what}, which holds {figure.strip()[:40]!r}", text=start)
    draft.unknown_lines.append(start)
