"""Right-to-left text: the levels of the Unicode bidirectional algorithm (UAX 9)."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any, TypeVar

Thing = TypeVar("Thing")

_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_RIGHT_TO_LEFT_LANGUAGES = ("ar", "he", "iw", "fa", "ur", "yi", "ps", "sd", "ug", "ckb", "dv")
# The library predates isolates; embeddings are the nearest thing.
_ISOLATES = {"LRI": "LRE", "RLI": "RLE", "FSI": "LRE", "PDI": "PDF", "": "L", "B": "WS"}
_BRACKETS = {")": "(", "]": "[", "}": "{"}
_STRONG = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


def levels_of(text: str, language: str = "") -> tuple[int, list[int] | None]:
    """The paragraph's level and each letter's (odd is right to left); None if all are 0."""
    if text.isascii() or not _RIGHT_TO_LEFT.search(text):
        return 0, None
    from bidi import algorithm

    base = _base_level(text, language)
    storage = algorithm.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    algorithm.get_embedding_levels(text, storage)
    letters = list(storage["chars"])
    for letter in letters:
        letter["type"] = letter["orig"] = _ISOLATES.get(letter["type"], letter["type"])
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    _resolve_brackets(storage["chars"], "LR"[base])
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    kept = {id(letter) for letter in storage["chars"]}
    levels: list[int] = []
    for letter in letters:  # the library drops joiners; they go with the letter before
        levels.append(letter["level"] if id(letter) in kept or not levels else levels[-1])
    return base, levels


def _base_level(text: str, language: str) -> int:
    """Unicode goes by the first letter, but rules often start with a Latin term such as HP. So
    most letters decide; in a language that is written right to left, a fifth of them do."""
    if mark := re.match("[\u200e\u200f]", text):
        return int(mark[0] == "\u200f")
    kinds = [kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")]
    if not kinds:
        return 0
    share = 1 - kinds.count("L") / len(kinds)
    if re.split("[-_]", language.lower())[0] in _RIGHT_TO_LEFT_LANGUAGES:
        return int(share >= 0.2)
    return int(kinds[0] != "L" if share == 0.5 else share > 0.5)


def _resolve_brackets(letters: list[dict[str, Any]], base: str) -> None:
    """Rule N0, which the library lacks: both brackets of a pair take one direction."""
    opened: list[int] = []
    pairs: list[tuple[int, int]] = []
    for index, letter in enumerate(letters):
        if letter["ch"] in _BRACKETS.values() and len(opened) < 63:
            opened.append(index)
        elif opened and letters[opened[-1]]["ch"] == _BRACKETS.get(letter["ch"]):
            pairs.append((opened.pop(), index))
    for start, end in sorted(pairs):
        inside = {_STRONG.get(letter["type"]) for letter in letters[start:end]} - {None}
        if inside:
            before = (_STRONG.get(letters[at]["type"]) for at in range(start - 1, -1, -1))
            direction = base if base in inside else next(filter(None, before), base)
            letters[start]["type"] = letters[end]["type"] = direction


def visual_order(things: Sequence[Thing], levels: Sequence[int]) -> list[Thing]:
    """The things of one line from left to right."""
    order = list(range(len(things)))
    for level in range(max(levels, default=0), 0, -1):
        start = 0
        for index in range(len(order) + 1):
            if index == len(order) or levels[order[index]] < level:
                order[start:index] = reversed(order[start:index])
                start = index + 1
    return [things[index] for index in order]
