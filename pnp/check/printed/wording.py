"""Whether a card's text in the PDF is the text of its cells, letter for letter."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from pnp.check.printed.contents import Content
from pnp.check.printed.objects import Run
from pnp.drawing.geometry import inset, overlap

# What may be markup may also print as typed, so either passes.
_MAYBE = re.compile(
    r"(\\n|<br\s?/?>|</?(?:[bius]|code|sup|sub)>|\{[^{}\n]{1,200}\}|\[/?[#\w]{0,30}\]|\xad)", re.I
)
_UNSEEN = re.compile(r"[\s*\\\x00\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_HYPHENS = str.maketrans(dict.fromkeys("\x02\xad\u2010\ufffe", "-"))
# Scripts whose letters are reordered, joined or set right to left.
_REORDERED = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]")
_RARE = re.compile("[^\x00-\u052f\u2010-\u2027\u2212]")  # beyond Latin, Greek and Cyrillic
_SLACK = 3.0  # points


def letters(text: str) -> str:
    """Text as it is compared: capitals, spacing and ligatures are the layout's to choose."""
    plain = text if text.isascii() else unicodedata.normalize("NFKD", text)
    return _UNSEEN.sub("", plain.upper().casefold().translate(_HYPHENS))


def is_in_room(content: Content, runs: Sequence[Run]) -> bool:
    """A text that overflows runs on past its box, so it is enough that some of it is inside."""
    slack = _SLACK + max(run.size for run in runs)
    room = inset(content.frame.room, -slack, -slack, -slack, -slack)
    return any(overlap(room, inset(run.box, -0.1, -0.1, -0.1, -0.1)) for run in runs)


class Wording:
    """Gives each text of the source the runs that spell it. A run serves once."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self._free = [(run, text) for run in runs if (text := letters(run.text))]
        self._printed = "".join(text for _, text in self._free) if runs else None

    def left_over(self) -> list[Run]:
        return [run for run, _ in self._free]

    def claim(self, content: Content) -> list[Run] | None:
        """None if it is not printed; no runs if it need have no letters."""
        parts = _parts(content)
        runs = self._claim(content, parts)
        if runs is None and self._printed is not None and (boxes := _RARE.findall("".join(parts))):
            # A letter that no font has prints as a box, of which the build has warned.
            absent = dict.fromkeys(ord(each) for each in boxes if each not in self._printed)
            runs = self._claim(content, [part.translate(absent) for part in parts])
        return runs

    def _claim(self, content: Content, parts: Sequence[str]) -> list[Run] | None:
        fallback: tuple[int, int] | None = None
        is_required = any(parts[::2])
        for start in range(len(self._free)):
            if (end := self._end_of(parts, start)) is None:
                if not is_required:
                    break
                continue
            if is_in_room(content, [run for run, _ in self._free[start:end]]):
                return self._take(start, end)
            fallback = fallback or (start, end)
        if not is_required:
            return []
        return self._take(*fallback) if fallback else None

    def _take(self, start: int, end: int) -> list[Run]:
        taken = [run for run, _ in self._free[start:end]]
        del self._free[start:end]
        return taken

    def _end_of(self, parts: Sequence[str], start: int) -> int | None:
        """Where the runs end that spell the parts from `start` on."""
        ends, printed, longest = {}, "", sum(map(len, parts))
        for at in range(start, len(self._free)):
            if printed.endswith("-") and _is_hyphenated(printed, self._free[at][1], parts):
                printed = printed[:-1]
            printed += self._free[at][1]
            if len(printed) > longest + printed.endswith("-"):
                break
            ends[len(printed)] = at + 1
        reached = (
            _reordered(parts, printed)
            if _REORDERED.search("".join(parts))
            else _in_order(parts, printed)
        )
        return max((ends[length] for length in reached if length in ends), default=None)


def _parts(content: Content) -> list[str]:
    """By turns, letters that must be printed and letters that may be."""
    pattern = _MAYBE if content.get("markup", True) else re.compile("(\xad)")
    return [letters(part) for part in pattern.split(content.value)]


def _is_hyphenated(before: str, after: str, parts: Sequence[str]) -> bool:
    """Whether the hyphen that ends one run breaks a word that the source has whole."""
    end, start, source = before[-4:-1], after[:3], "".join(parts[::2])
    return end + start in source and f"{end}-{start}" not in source


def _in_order(parts: Sequence[str], printed: str) -> set[int]:
    """The lengths of the beginnings of `printed` that the parts can spell."""
    reached = {0}
    for index, part in enumerate(parts):
        further = {at + len(part) for at in reached if printed.startswith(part, at)}
        reached = reached | further if index % 2 else further
    return reached


def _reordered(parts: Sequence[str], printed: str) -> Iterator[int]:
    """As `_in_order`, but in any order. Brackets may be mirrored, so only letters count."""
    wanted = Counter(filter(str.isalnum, "".join(parts[::2])))
    allowed = Counter("".join(parts))
    for length, letter in enumerate(printed, 1):
        if letter.isalnum():
            if not allowed[letter]:
                return
            allowed[letter] -= 1
            wanted[letter] -= 1
        if max(wanted.values(), default=0) <= 0:
            yield length
