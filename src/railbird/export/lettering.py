"""Making any text fit to draw: players' names hold control characters, and letters of every script."""

import logging
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any

_FONT = "DejaVu Sans"  # it comes with Matplotlib


class Lettering:
    """Collects the fonts that the text needs. Without `draws_letters`, as in SVG, the viewer finds its own."""

    def __init__(self, draws_letters: bool) -> None:
        self._draws_letters = draws_letters
        self.families = [_FONT]

    def applied(self, value: Any) -> Any:
        """A copy of a plot's description, in which what cannot be shown is spelt out, as in `\\x1b`."""
        if isinstance(value, str):
            return "".join(map(self._shown, value))
        if is_dataclass(value) and not isinstance(value, type):
            return replace(
                value, **{each.name: self.applied(getattr(value, each.name)) for each in fields(value)}
            )
        if isinstance(value, dict):
            return {self.applied(key): each for key, each in value.items()}
        if isinstance(value, list | tuple) and value and not isinstance(value[0], int | float):
            return [self.applied(each) for each in value]
        return value

    def _shown(self, character: str) -> str:
        if unicodedata.category(character) == "Zs":
            return " "
        if character == "\n" or (
            character.isprintable() and (character.isascii() or not self._draws_letters)
        ):
            return character
        family = _family_with(character) if character.isprintable() else None
        if family is None:
            return ascii(character)[1:-1]
        if family not in self.families:
            self.families.append(family)
        return character


@contextmanager
def quiet_fonts() -> Iterator[None]:
    """Matplotlib remarks on each font that has no bold, and on each letter that is left to an SVG's viewer."""
    log = logging.getLogger("matplotlib.font_manager")
    before, log.disabled = log.disabled, True
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            yield
    finally:
        log.disabled = before


@cache
def _family_with(character: str) -> str | None:
    from matplotlib import font_manager

    upright = (font for font in font_manager.fontManager.ttflist if font.style == "normal")
    # The Last Resort font has a box for every character, and Matplotlib's fonts for formulas misplace theirs.
    names = {font.name for font in upright if not font.name.lstrip(".").startswith(("Last", "cm", "STIX"))}
    for name in sorted(names, key=lambda name: (name != _FONT, name)):
        try:
            file = font_manager.findfont(font_manager.FontProperties(family=[name]))
            if font_manager.get_font(file).get_char_index(ord(character)):
                return name
        except (OSError, RuntimeError):  # a font that has been removed, or that FreeType cannot scale
            continue
    return None
