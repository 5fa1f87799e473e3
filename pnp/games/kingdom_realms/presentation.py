"""The words of the rules, shaped for the layouts and the rulebook. They find the game's facts in
`values.rules`, and a card's own in `piece` or `realm`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

from pnp.gamekit import Card, Deck, Problem, Supplies, digest, raise_errors, unread_columns
from pnp.games.kingdom_realms import pictograms
from pnp.games.kingdom_realms.cells import NEEDED, OPTIONAL, PLAYING, REALMS, plain
from pnp.games.kingdom_realms.rules import KingdomRealms

REFERENCE = "reference"
_PRINTED = {PLAYING: "character", REALMS: "landscape"}


def supplies(rules: KingdomRealms) -> Supplies:
    rules.project = rules.named
    given = rules.supplies()
    decks = {deck.id: deck for deck in (*rules.named.decks, *given.decks)}
    raise_errors(dict.fromkeys(_mistakes(rules, given)))
    faces = {card.id: _piece(card, rules) for card in decks[PLAYING].cards}
    summary = "\n".join([*given.values["round_steps"], given.values["victory"]])

    def shown(card: Card) -> Card:
        if card.deck == PLAYING:
            return replace(card, values={**card.values, "piece": faces[card.id]})
        if card.deck == REALMS:
            realm = _realm(card, rules, faces, given.values["open_words"])
            return replace(card, values={**card.values, "realm": realm})
        return replace(card, text=summary) if card.deck == REFERENCE else card

    return replace(
        given,
        decks=tuple(replace(deck, cards=tuple(map(shown, deck.cards))) for deck in decks.values()),
        values={"rules": {**given.values, **_facts(rules, faces)}},
        problems=(*given.problems, *_unread(rules, rules.named.decks)),
    )


def _mistakes(rules: KingdomRealms, given: Supplies) -> Iterator[Problem]:
    if mistake := given.values.get("mistake"):
        yield Problem(mistake, rules.project.document.place("game"))
    for card in (card for deck in given.decks for card in deck.cards):
        column, _, message = str(card.values.get("mistake", "")).partition(": ")
        header = next((header for header in card.fields if plain(header) == column), column)
        if message:
            yield Problem(message, replace(card.place, column=header, card=None))


def _unread(rules: KingdomRealms, decks: Iterable[Deck]) -> Iterator[Problem]:
    read = set(map(plain, rules.columns_read()))
    for deck in decks:
        if deck.id in NEEDED:
            usual = (*NEEDED[deck.id], *OPTIONAL[deck.id], _PRINTED[deck.id])
            added = [column for column in deck.columns if plain(column) in read]
            yield from unread_columns(rules.named, deck, (*added, *usual))
        elif deck.cards[0].layout == "kingdom-realms/reference" and not rules.named.deck(REFERENCE):
            message = (
                f"the rules write the reference cards' tooltips for a deck `{REFERENCE}`, "
                f"so those of `{deck.id}` have none; rename the deck"
            )
            yield Problem(message, deck.place, "warning")


def _clause(line: str) -> dict[str, Any]:
    """A title, a colon and a sentence."""
    *title, text = re.split(r"\s*[:：]\s*", line, maxsplit=1)
    return {"title": "".join(title), "text": text}


def _piece(card: Card, rules: KingdomRealms) -> dict[str, Any]:
    cells, printed = rules.cells(card), {plain(key): cell for key, cell in card.fields.items()}
    return {
        "value": card.values["face_value"],
        "character": printed.get("character", "").strip(),
        **{column: cells[column] for column in ("suit", "colour", "effect")},
        **_clause(card.text),
    }


def _realm(
    card: Card, rules: KingdomRealms, faces: Mapping[str, Any], unruled: str
) -> dict[str, Any]:
    cells = {**rules.cells(card), **card.values}
    *lines, goal = card.text.split("\n")
    signs = iter(pictograms.rule_pictograms(cells, faces))
    other = pictograms.ANY_CARD if lines == [unruled] else pictograms.OTHER_RULE

    def pictured(line: str, signs: pictograms.Pictogram) -> dict[str, Any]:
        return _clause(line) | {"signs": [asdict(sign) for sign in signs]}

    return {
        "rules": [pictured(line, next(signs, other)) for line in lines],
        "goal": pictured(goal, pictograms.GOALS.get(cells["goal"], pictograms.OTHER_GOAL)),
        "note": card.values["face_down_note"],
        "landscape": cells.get("landscape", ""),
        "lot": int(digest(card.id.encode())[:4], 16),  # picks a landscape if the row names none
    }


def _listed(items: Iterable[object], joiner: str) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def _facts(rules: KingdomRealms, faces: Mapping[str, Any]) -> dict[str, Any]:
    colours = {face["suit"]: face["colour"] for face in faces.values()}
    effects: dict[str, list[str]] = {}
    for name, face in faces.items():
        effects.setdefault(face["effect"], []).append(name)

    def ranks(names: Iterable[str], joiner: str) -> str:
        return _listed(sorted({faces[name]["value"] for name in names}), joiner)

    return {
        "ranks": ranks(faces, "and"),
        "suits": {suit: {"number": n, "colour": colours[suit]} for n, suit in enumerate(colours)},
        "colours": [
            {"name": name, "suits": _listed([s for s in colours if colours[s] == name], "and")}
            for name in dict.fromkeys(colours.values())
        ],
        "effects": [
            {"id": effect, "ranks": ranks(names, "or"), "examples": names}
            | {key: faces[names[0]][key] for key in ("title", "text")}
            for effect, names in effects.items()
        ],
        "house_rules": {
            rule["name"]: {"title": rule["name"].replace("-", " ").capitalize(), **rule}
            for rule in rules.outline["house_rules"]
        },
    }
