"""The card lists as designers spell them, tidied into the words of game.rules."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from pnp.gamekit import Card, Problem, Project, rule_cells

PLAYING, REALMS = "playing", "realms"
NEEDED = {PLAYING: ("rank", "suit", "effect", "colour"), REALMS: ("goal",)}
OPTIONAL = {PLAYING: (), REALMS: ("test", "must be", "against", "toll", "side effect")}

_BLANK = ("", "none", "no", "-", "–", "—")
_LAST_CARDS = {
    "your last card": "your last|own last card|my last card",
    "their last card": "opponent's last card|your opponent's last card",
    "the last card": "last card|last",
}
_OTHER_NAMES = {
    "effect": {"none": "|".join(_BLANK), "swap": "trade"},
    "toll": {"yes": "y|x|true|1|toll", "no": "|".join(_BLANK)},
    "against": _LAST_CARDS,
    "test": {
        "value": "rank",
        "cards a side": "how many|cards|count|cards per side|cards on your side|your cards",
        "cards in the lane": "cards in lane|cards here",
    },
    "must be": {
        "": "|".join(_BLANK),
        "at least": ">=|≥",
        "at most": "<=|≤",
        "more than": ">|higher than|greater than|above",
        "less than": "<|lower than|fewer than|below",
        "same as": "=|is|same|the same as|equal to|equals|one of",
        "different from": "≠|<>|!=|not|is not|different|different to|differs|differs from",
    },
    "goal": {
        "most cards": "count|most",
        "fewest cards": "fewest|least cards",
        "highest total": "total",
        "lowest total": "lowest",
        "highest card": "highest single card|high card",
        "last card": "last",
    },
}


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Text without the differences of case, spacing and spelling that mean nothing."""
    spaced = re.sub(r"_|(?<=[^\W\d])-", " ", text.casefold().replace("’", "'"))
    return " ".join(spaced.split()).replace("color", "colour")


@lru_cache(maxsize=1024)
def _word(column: str, typed: str) -> str:
    word = re.sub(r"^0*(\d+)([.,]00?)?$", r"\1", plain(typed))
    names = _OTHER_NAMES.get(column, {})
    return next((name for name in names if word in names[name].split("|")), word)


def _words(column: str, typed: str) -> list[str]:
    parts = re.split(r",(?!00?$)|;|\bor\b|\band\b", typed, flags=re.IGNORECASE)
    return list(dict.fromkeys(_word(column, part) for part in parts if plain(part) not in _BLANK))


def tidied(card: Card, project: Project) -> dict[str, Any]:
    cells: dict[str, Any] = {
        plain(header): " ".join(cell.split()) for header, cell in rule_cells(card).items()
    }
    if card.deck == PLAYING:
        named = {column: cells[column].lower() for column in ("suit", "colour")}
        return cells | named | {"effect": _word("effect", cells["effect"])}
    if card.deck != REALMS:
        return cells
    typed = {column: cells.get(column, "") for column in (*OPTIONAL[REALMS], "goal")}
    tests, against = _words("test", typed["test"]), _words("against", typed["against"])
    joiners = {"and", "or"} & set(plain(typed["test"]).split())
    if len(tests) > 1 and len(joiners) != 1:
        tests = [plain(typed["test"])]  # which the rules will not understand
    is_last_card = len(against) == 1 and against[0] in _LAST_CARDS
    has_names = not is_last_card and not all(map(str.isdigit, against))
    faces = [tidied(each, project) for each in deck_cards(project, PLAYING)] if has_names else []
    spelt = {plain(face[name]): face[name] for face in faces for name in ("suit", "colour")}
    effects = _words("side effect", re.sub(r"(?i)\bboth\b", "quiet, muster", typed["side effect"]))
    return cells | {
        **{column: _word(column, typed[column]) for column in ("must be", "toll", "goal")},
        "test": " or ".join(tests),
        "tests": tests,
        "all tests": "and" in joiners,
        "against": " or ".join(against),
        "values": [] if is_last_card else [spelt.get(value, value) for value in against],
        "side effect": effects,
    }


def deck_cards(project: Project, name: str) -> tuple[Card, ...]:
    return next((deck.cards for deck in project.decks if deck.id == name), ())


def named(card: Card, project: Project) -> Card:
    """A playing card is named by its rank and suit, and a realm without a name by its id."""
    if card.deck == PLAYING:
        cells = tidied(card, project)
        return replace(card, name=f"{_word('rank', cells['rank'])} of {cells['suit']}")
    shown = {plain(header): cell for header, cell in card.fields.items()}
    borrowed = (shown.get(column) for column in (*OPTIONAL[REALMS], "goal", "landscape"))
    if card.deck == REALMS and not shown.get("name") and card.name in borrowed:
        return replace(card, name=card.id.replace("-", " ").title())
    return card


def unreadable(project: Project) -> Iterator[Problem]:
    """Decks and columns that are missing or seem misspelt, and cards that moves cannot name."""
    for name, needed in NEEDED.items():
        deck = project.deck(name)
        if deck is None:
            yield Problem(f"these rules need a deck `{name}`", project.document.place("decks"))
            continue
        headers, read = {plain(each): each for each in deck.columns}, (*needed, *OPTIONAL[name])
        unused = [header for header in headers if header not in (*read, "text")]
        for column in read:
            near = get_close_matches(column, unused, n=1, cutoff=0.75)
            if column not in headers and (near or column in needed):
                fix = f"rename `{headers[near[0]]}`" if near else "add it to the list"
                yield Problem(f"the deck `{name}` has no column `{column}`; {fix}", deck.place)
        for card in deck.cards:
            cells = {plain(header): cell.strip() for header, cell in rule_cells(card).items()}
            if card.copies > 1:
                message = "a move names a card by its id, so each has one copy; add a row instead"
                yield Problem(message, replace(card.place, card=None))
            if name == PLAYING and cells.get("colour") == "":
                message = f"the suit `{cells.get('suit')}` has no colour; give it one in its list"
                yield Problem(message, project.document.place("decks", name, "combine", "suit"))
