"""A realm's rule and goal as rows of small signs, which the layouts draw. The cards in a rule's
pictogram are real ones that its test admits."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

MOST_EXAMPLES = 3


@dataclass(frozen=True, slots=True)
class Sign:
    kind: Literal["card", "back", "word", "pile", "total", "banner", "spark"]
    text: str = ""
    suit: str | None = None
    colour: str | None = None
    count: int = 0  # the cards in a pile
    lift: int = 0  # 1 raises it, -1 lowers it
    owner: str = ""  # you, them or either
    is_crossed: bool = False
    is_crowned: bool = False


Pictogram = tuple[Sign, ...]
Cells = Mapping[str, Any]

ANY_CARD = (Sign("card", "?"),)
OTHER_RULE = (Sign("total", "!"),)
OTHER_GOAL = (Sign("total", "?", is_crowned=True),)
GOALS = {
    "most cards": (Sign("pile", count=4, is_crowned=True), Sign("pile", count=2)),
    "fewest cards": (Sign("pile", count=2, is_crowned=True), Sign("pile", count=4)),
    "highest total": (Sign("total", "18", is_crowned=True), Sign("total", "11")),
    "lowest total": (Sign("total", "11", is_crowned=True), Sign("total", "18")),
    "highest card": (Sign("card", "7", is_crowned=True), Sign("card", "6")),
    "last card": (Sign("pile", count=3), Sign("word", "→"), Sign("card", is_crowned=True)),
}
_SIDE_EFFECTS = {
    "toll": (Sign("card", "5", owner="you"), Sign("word", "→"), Sign("back", "1")),
    "quiet": (Sign("spark", is_crossed=True),),
    "muster": (Sign("word", "+1"), Sign("banner"), Sign("word", "+1")),
}
_BOUNDS = {"at least": "≥", "at most": "≤", "more than": ">", "less than": "<"}
_MIRRORED = {"at least": "≤", "at most": "≥", "more than": "<", "less than": ">"}
_LIKENESS = {"same as": "=", "different from": "≠"}
_OWNERS = {"your last card": "you", "their last card": "them", "cards a side": "you"}


def rule_pictograms(realm: Cells, faces: Mapping[str, Cells]) -> list[Pictogram]:
    """In the order of the lines of `rule_words` in the rules."""
    has = [*realm["side effect"], "toll" * (realm["toll"] == "yes")]
    found = [_test(realm, faces)] if realm["test"] else []
    return found + [signs for name, signs in _SIDE_EFFECTS.items() if name in has]


def _test(realm: Cells, faces: Mapping[str, Cells]) -> Pictogram:
    test, order, tests = realm["test"], realm["order"], realm["tests"]
    cards = {name: _card(tests, face) for name, face in faces.items()}
    if not realm["values"]:
        half, names = len(faces) // 2, list(faces)
        last = cards[names[half]]
        followers = (cards[name] for name in names[half:] + names if name in realm["examples"])
        # Two cards that look different say more than two that look alike.
        played = next((card for card in followers if card != last), last)
        between = "→" if "parity" in tests else (_MIRRORED | _LIKENESS)[order]
        lift = {"≤": 1, "<": 1, "≥": -1, ">": -1}.get(between, 0)
        owner = _OWNERS.get(realm["against"], "either")
        return (replace(last, owner=owner), Sign("word", between), replace(played, lift=lift))
    limit = Sign("word", (_BOUNDS | _LIKENESS)[order] + realm["values"][0])
    if test.startswith("cards "):
        return (Sign("pile", count=3, owner=_OWNERS.get(test, "either")), limit)
    if test not in ("value", "colour", "suit", "parity"):
        return (Sign("total", "?"), limit)
    if order in _BOUNDS:
        return (*ANY_CARD, limit)
    is_ban = order == "different from"
    named = (card for name, card in cards.items() if (name in realm["examples"]) != is_ban)
    examples = dict.fromkeys(replace(card, is_crossed=is_ban) for card in named)
    return tuple(examples)[:MOST_EXAMPLES] or (Sign("card", "?", is_crossed=not is_ban),)


def _card(tests: list[str], face: Cells) -> Sign:
    """A card that shows only what the test looks at."""
    return Sign(
        "card",
        str(face["value"]) if "value" in tests or "parity" in tests else "",
        suit=face["suit"] if "suit" in tests or "colour" in tests else None,
        colour=face["colour"] if "colour" in tests else None,
    )
