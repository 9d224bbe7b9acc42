"""Results as JUnit XML, with a test case for each file."""

import os
from collections.abc import Iterable
from xml.etree import ElementTree

from railbird.export.files import replacing
from railbird.strategy.coaching.checks.runner import Checked, Decision


def save_junit(results: list[Checked], path: str | os.PathLike[str], name: str) -> None:
    refused = sum(result.refusal is not None for result in results)
    failures = sum(not result.passed for result in results) - refused
    counts = {"tests": str(len(results)), "failures": str(failures), "errors": str(refused)}
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name=_safe(name))
    for result in results:
        file = _safe(result.file)
        case = ElementTree.SubElement(suite, "testcase", classname=_safe(name), name=file, file=file)
        wrong = [decision for decision in result.decisions if not decision.passed]
        if result.refusal:
            ElementTree.SubElement(case, "error", message=_safe("line {}: {}".format(*result.refusal)))
        elif wrong:
            ElementTree.SubElement(case, "failure", message=_headline(wrong[0])).text = _report(wrong)
        if result.decisions:
            ElementTree.SubElement(case, "system-out").text = _report(result.decisions)
        if result.warnings:
            lines = (_safe(f"line {line}: {reason}") for line, reason in result.warnings)
            ElementTree.SubElement(case, "system-err").text = "\n".join(lines)
    ElementTree.indent(root)
    with replacing(path) as draft:
        ElementTree.ElementTree(root).write(draft, "utf-8", xml_declaration=True)


def _headline(decision: Decision) -> str:
    return f"line {decision.line}, {decision.street}: expected {decision.expected}, got {decision.actual}"


def _report(decisions: Iterable[Decision]) -> str:
    return "\n".join("\n  ".join([_headline(each), *map(_safe, each.reasons)]) for each in decisions)


def _safe(text: str) -> str:
    """XML cannot hold most control characters, even escaped."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
