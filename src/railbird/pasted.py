"""Undoing what a forum, a chat or a word processor does to a small file that is copied through it."""

import re

from railbird.text import TOML_STRING_OR_COMMENT

_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
_CURLY_STRING = r"[“„][^“”\n]*[”“]|‘[^’\n]*’"
_PIECE = re.compile(rf"(?P<curly>{_CURLY_STRING})|(?P<space>[^\S\n\t ])|{TOML_STRING_OR_COMMENT.pattern}")


def unfenced(text: str) -> str:
    """With blanks for the lines of a code fence, so that everything keeps its place."""
    return _FENCE.sub(lambda fence: " " * len(fence[0]), text)


def plain_markup(text: str) -> str:
    """TOML or JSON with no fence, and with plain spaces and quotes outside its strings."""

    def plain(piece: re.Match[str]) -> str:
        return f'"{piece[0][1:-1]}"' if piece["curly"] else " " if piece["space"] else piece[0]

    return _PIECE.sub(plain, unfenced(text))
