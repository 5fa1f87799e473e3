"""What a cell's text looks like. None of this changes what is printed."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from pnp.drawing.picture_files import SUFFIXES, UNREADABLE_SUFFIXES

# The best first. A file that cannot be drawn is found too, so that its designer is told why.
PICTURE_SUFFIXES = (*SUFFIXES, *UNREADABLE_SUFFIXES)

_NUMBER = re.compile(r"[-+−–$€£]?\s?(?:\d[\d.,\s]{0,20}|[.,]\d+)(?:[eE][-+]?\d+)?\s?[%$€£]?")
_TERMINAL_CODES = re.compile("\x1b\\[[0-9;]*m")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile("\r\n|[\r\x0b\x0c\u2028\u2029]")


class PictureLink(str):
    """A link that a workbook shows as a picture, whatever its ending."""


def clean(cell: str) -> str:
    """The cell without what its author cannot see: outer spaces and control codes."""
    if not cell.isprintable():
        cell = _INVISIBLE.sub("", _BREAKS.sub("\n", _TERMINAL_CODES.sub("", cell)))
        cell = cell.strip().strip("\u200b")
    return cell.strip() if cell.isascii() else unicodedata.normalize("NFC", cell).strip()


def is_number(cell: str) -> bool:
    return len(cell) < 30 and bool(_NUMBER.fullmatch(cell))


def is_picture(cell: str) -> bool:
    if isinstance(cell, PictureLink):
        return True
    path = re.sub(r"^https?://[^/]*|\?.*", "", cell.lower()) if "/" in cell or "?" in cell else cell
    return path.lower().endswith(PICTURE_SUFFIXES) and "\n" not in cell


def is_link(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


def share(test: Callable[[str], object], cells: Iterable[str]) -> float:
    """The part of the filled cells that pass."""
    results = [bool(test(cell)) for cell in cells if cell]
    return sum(results) / len(results) if results else 0.0


def column_letter(index: int) -> str:
    """A, B, ... Z, AA, as a spreadsheet names the column at this index."""
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def listed(items: Iterable[object], most: int = 8) -> str:
    """Items for a message: "2, 5, 9 and 14 more"."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def quoted(items: Iterable[str], most: int = 12) -> str:
    return listed((f"`{' '.join(item.split())[:60]}`" for item in items), most)
