"""Text in quotes, which may have values in it."""

import re

from pnp.rules.language.faults import Mistake

_PIECE = re.compile(r"\\(.)|<([^<>]*)>|(<)|([^\\<]+|\\)", re.DOTALL)


def split_text(typed: str) -> list[str]:
    """Plain text and the expressions in it, by turns; the first and the last are plain."""
    if "<" not in typed and "\\" not in typed:
        return [typed]
    parts = [""]
    for escaped, expression, stray, plain in (piece.groups() for piece in _PIECE.finditer(typed)):
        if stray:
            raise Mistake("this text has a `<` with no `>`; write \\< for the sign itself")
        if expression is not None:
            parts += [expression.replace('\\"', '"'), ""]
        else:
            parts[-1] += plain or ("\n" if escaped == "n" else escaped)
    return parts


def plain_text(typed: str) -> str:
    parts = split_text(typed)
    if len(parts) > 1:
        raise Mistake("this text cannot have values in it; write \\< for the sign itself")
    return parts[0]


def spaced(text: str) -> str:
    """With one plain space for each gap, as a translation is looked up."""
    return " ".join(text.split())
