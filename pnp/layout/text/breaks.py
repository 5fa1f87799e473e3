"""Where a line may end, and which letters stay together: the parts of Unicode's line-breaking
rules (UAX 14) that card text meets."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

SOFT_HYPHEN = "\xad"
SPACES = " \u2002\u2003\u2009\u3000"

_CJK = "\u2e80-\u2fff\u3001-\u30ff\u3100-\u312f\u3190-\u9fff\uf900-\ufaff\uff01-\uff9f"
_CJK += "\U00020000-\U0003ffff"
_CLOSING = r"!?:;%»)\]}"
_NEVER_FIRST = (
    _CLOSING
    + ",.’”…‥‼⁇⁈⁉、。，．：；？！％）］｝〕〉》」』】〙〗〟｠｣､｡･・ー〜～゠々〻ゝゞヽヾ゛゜"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ\u31f0-\u31ff\uff67-\uff70\uff9e\uff9f"
    "\u3099\u309a\ufe00-\ufe0f\U000e0100-\U000e01ef\xa0\u202f\u2060"
)
_NEVER_LAST = r"«(\[{‘“（［｛〔〈《「『【〘〖〝｟｢＄￥\xa0\u202f\u2060"
_LETTER = r"[^\W\d_]"

_BREAK = re.compile(
    rf"""(?<![«{SPACES}])[{SPACES}]++(?![{_CLOSING}](?!\w))
    | (?<={_LETTER}[-‐–/])(?={_LETTER}{{2}})
    | (?<=\ufffc{{3}})(?=\ufffc{{2}})  # in a long row of icons
    | (?<=[^{SPACES}][—{SOFT_HYPHEN}\u200b])(?=[\w\ufffc])""",
    re.VERBOSE,
)
_CJK_BREAK = rf"(?:(?<=[{_CJK}])|(?=[{_CJK}]))(?<=[^{_NEVER_LAST}{SPACES}])"
_CJK_BREAK += rf"(?=[^{_NEVER_FIRST}{SPACES}])"
_THAI = re.compile("[\u0e01-\u0e4e]{4,}")
# A vowel that is written before its consonant stays with it, and so does a sign written after.
_THAI_BOND = re.compile("(?<=[\u0e40-\u0e44])|[\u0e2f-\u0e3a\u0e45-\u0e4e]")


def word_ends(text: str) -> list[int]:
    """The offsets at which a line may end, each after any spaces. The last is `len(text)`."""
    ends = {match.end() for match in _BREAK.finditer(text)}
    if max(text, default=" ") >= "\u2e80":
        ends.update(match.end() for match in re.finditer(_CJK_BREAK, text))
    for run in _THAI.finditer(text):
        ends.update(run.start() + end for end in _thai_word_ends(run[0]))
    return sorted(ends | {len(text)})


@lru_cache(maxsize=4096)
def _thai_word_ends(letters: str) -> list[int]:
    """Thai has no spaces between its words, so a small model finds them."""
    ends = accumulate(map(len, _thai_parser().parse(letters)[:-1]))
    return [end for end in ends if not _THAI_BOND.match(letters, end)]


@cache
def _thai_parser() -> Any:
    import budoux

    return budoux.load_default_thai_parser()


def clusters(text: str) -> Sequence[str]:
    """Each letter with its accents; each emoji with its parts."""
    if all(letter < "\u0300" or "\u2010" <= letter <= "\u2027" for letter in text):
        # Latin letters and their punctuation all stand alone, so spare the import.
        return text
    import regex

    return regex.findall(r"\X", text)


def is_invisible(letter: str) -> bool:
    """Joiners, direction marks and variation selectors, which need no glyph."""
    return (
        unicodedata.category(letter) == "Cf"
        or "\ufe00" <= letter <= "\ufe0f"
        or "\U000e0100" <= letter <= "\U000e01ef"
    )
