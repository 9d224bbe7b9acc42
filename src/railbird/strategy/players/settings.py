"""Settings files: a strategy and values for its parameters, in TOML."""

import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from railbird.errors import InputError
from railbird.history.files.decoding import text_blocks
from railbird.strategy.parameters import Parameter

FORMAT_VERSION = 1
MAX_CHARACTERS = 200_000

_KEYS = ("format", "strategy", "parameters")


def read_text(path: Path, most: int) -> str:
    """A file's text, however it was saved. Reading stops soon after `most` characters."""
    text = ""
    try:
        with path.open("rb") as file:
            for block in text_blocks(file):
                text += block
                if len(text) > most:
                    break
    except OSError as error:
        raise InputError(f"cannot read {str(path)!r}: {error.strerror}") from None
    return text


def read_settings(path: Path) -> tuple[str, dict[str, float]]:
    """The strategy as it is written there, and the values."""
    text = read_text(path, MAX_CHARACTERS)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{path.name}: a settings file has at most {MAX_CHARACTERS:,} characters")
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path.name} is not valid TOML: {error}") from None
    version, strategy, values = data.get("format"), data.get("strategy"), data.get("parameters", {})
    if type(version) is not int or version < 1:
        raise InputError(f"{path.name}: a settings file starts with the line: format = {FORMAT_VERSION}")
    if version > FORMAT_VERSION:
        raise InputError(f"{path.name}: this Railbird reads settings up to format {FORMAT_VERSION}")
    if unknown := [key for key in data if key not in _KEYS]:
        raise InputError(f"{path.name}: unknown key {unknown[0]!r}; values go under the line [parameters]")
    if not isinstance(strategy, str) or not strategy.strip() or "\0" in strategy:
        raise InputError(f'{path.name}: name the strategy, as in strategy = "bots.py:Mine"')
    if not isinstance(values, dict):
        raise InputError(f"{path.name}: values go under the line [parameters]")
    return strategy.strip(), values


def settings_text(strategy: str, parameters: Mapping[str, Parameter]) -> str:
    lines = [f"format = {FORMAT_VERSION}", f"strategy = {_quoted(strategy)}", "", "[parameters]"]
    for name, (value, low, high) in parameters.items():
        key = name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _quoted(name)
        lines.append(f"{key} = {float(value)!r}  # from {low:g} to {high:g}")
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # JSON's escapes are TOML's too
