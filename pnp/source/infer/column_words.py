"""What designers call their columns, in English and some other languages."""

import re
from functools import cache, lru_cache

from pnp.source.identity import words_of
from pnp.source.infer.evidence import word_lists, words

PART = 1000  # the rank of a word that is only a part of its header


@cache
def _meanings() -> dict[str, tuple[str, int]]:
    meanings: dict[str, tuple[str, int]] = {}
    for meaning, known in word_lists("headers").items():
        for rank, word in enumerate(known):
            key = word.replace("_", " ") if word.isascii() else " ".join(words_of(word))
            meanings.setdefault(key, (meaning, rank))
    return meanings


def header_words(header: str) -> list[str]:
    return words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header))


@lru_cache(maxsize=4096)
def exact_meaning(header: str) -> tuple[str, int] | None:
    """What a header that is wholly a known word or phrase means, and its rank in that meaning."""
    if len(header) > 40:
        return None
    parts = header_words(re.sub(r"\s*\([^()]*\)$", "", header) or header)
    if header == "#":
        return "number", 0
    if header.startswith("#") and parts and words("around_quantity").issuperset(parts):
        return ("quantity" if "copies" in parts else "amount"), 0
    if header.endswith("#"):
        return "serial", 0
    known = _meanings()
    if found := known.get(" ".join(parts)) or known.get("".join(parts)):
        return found
    for wanted, fillers in (("quantity", words("around_quantity")), (None, words("around_any"))):
        core = [word for word in parts if word not in fillers or word == "copies"]
        found = known.get(core[0]) if len(core) == 1 else None
        if found and (wanted in (None, found[0]) or found[0] == "amount"):
            return ("serial", 0) if found[0] == "number" else found
    return None


def meaning(header: str) -> tuple[str, int] | None:
    """As `exact_meaning`, but a known word may also be part of a longer header; that ranks last."""
    if found := exact_meaning(header):
        return found
    parts = header_words(header[:80])
    # `Status` is the designer's own, but `Status effect` belongs to the game.
    kinds = [_meanings().get(word, ("", 0))[0] for word in parts if word != "status"]
    for kind in ("notes", "flavour", "back", "colour", "image"):
        if kind in kinds and (kind != "back" or len(parts) == 2):
            return kind, PART
    if kinds and kinds[-1] == "name" and parts[-1] in ("name", "title"):
        return ("name", PART) if words("not_the_card").isdisjoint(parts) else None
    if kinds[:1] == ["name"] and parts[2:] and parts[1] in words("of"):  # `Nom du sort`
        return ("name", PART) if words("not_the_card").isdisjoint(parts) else None
    if len(parts) == 1 and parts[0].endswith(tuple(words("name_endings"))):
        is_other = any(parts[0].startswith(each) for each in words("not_the_card"))
        return None if is_other else ("name", PART)
    for kind in (*kinds[-1:], *kinds[:1]):
        if kind in ("text", "type", "cost"):
            return kind, PART
    return None


def kind_of(header: str) -> str:
    found = meaning(header)
    return found[0] if found else ""


def starts_with_quantity(header: str) -> bool:
    """Like `Copies per box`. Chinese and Japanese join the words, and put this one last."""
    first = "".join(header_words(header[:80])[:1])
    known = (*word_lists("headers")["quantity"], *word_lists("headers")["amount"])
    is_joined = any(word > "\u3000" and word in first for word in known)
    return is_joined or _meanings().get(first, ("", 0))[0] in ("quantity", "amount")
