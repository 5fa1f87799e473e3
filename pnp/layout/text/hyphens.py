"""Where a long word may be broken with a hyphen."""

import re
from functools import cache, lru_cache
from typing import Any

SHORTEST_WORD = 8
SHORTEST_IN_A_NAME = 14  # a name looks better smaller than broken
_NAME_WORDS = 3
_SHORTEST_PART = 3
_LONGEST_WORD = 100
_LETTERS = re.compile("[A-Za-zÀ-ÖØ-öø-\u052f]+")  # Latin, Greek and Cyrillic

# A bare list states no language, so these little words tell which it is in.
_COMMON_WORDS = {
    "en": "the a an of to in on or and is you your for with this that it its may each die do as",
    "de": "der die das den dem des und oder ein eine einen du dein deine nicht mit von zu ist für",
    "fr": "le la les des du de un une et ou vous votre vos pour dans sur est au aux cette",
    "es": "el la los las de del un una y o tu tus para con por es al esta que cada",
    "it": "il lo la gli le di del della un una e o tuo tua per con che è ogni questa",
    "pt": "o a os as de do da um uma e ou seu sua para com por é você cada",
    "nl": "de het een en of je jouw van met voor niet is op deze elke",
    "sv": "en ett och eller du din ditt dina av med för inte är på till att",
    "pl": "i lub w z na do się nie jest twój swoją każdy za od",
}
_CYRILLIC = re.compile("[а-я]")
_UKRAINIAN = re.compile("[іїєґ]")


def language_of(text: str, stated: str) -> str:
    """The project's language. English is also what a project has that states none."""
    if stated != "en":
        return stated
    text = text.lower()
    if _CYRILLIC.search(text):
        return "uk" if _UKRAINIAN.search(text) else "ru"
    words = _LETTERS.findall(text)
    marks = {"de": len(re.findall("[äöüß]", text))}
    return max(
        _COMMON_WORDS,
        key=lambda each: marks.get(each, 0) + sum(map(_COMMON_WORDS[each].split().count, words)),
    )


def shortest_in(text: str) -> int:
    """The fewest letters that a word of this text must have to be broken."""
    return SHORTEST_IN_A_NAME if len(text.split()) <= _NAME_WORDS else SHORTEST_WORD


@lru_cache(maxsize=4096)
def hyphen_points(word: str, language: str, shortest: int) -> tuple[int, ...]:
    """Offsets into `word`, which may have punctuation round it."""
    if re.search(r"\w[./@_]\w", word):  # an address or a file's name
        return ()
    return tuple(
        letters.start() + point
        for letters in _LETTERS.finditer(word)
        if shortest <= len(letters[0]) <= _LONGEST_WORD and (patterns := _patterns(language))
        for point in patterns.positions(letters[0])
        if not point.data  # such a break changes the spelling, as in Hungarian
    )


@cache
def _patterns(language: str) -> Any:
    import pyphen

    wanted = "en_US" if language == "en" else language
    known = pyphen.language_fallback(wanted) or pyphen.language_fallback(wanted.lower())
    return known and pyphen.Pyphen(lang=known, left=_SHORTEST_PART, right=_SHORTEST_PART)
