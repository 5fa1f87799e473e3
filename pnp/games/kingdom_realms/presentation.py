"""The text and values that the cards and rulebook show."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from typing import Any

from pnp.gamekit import Card, Problem, Project, Supplies, digest, unread_columns
from pnp.games.kingdom_realms import wording
from pnp.games.kingdom_realms.pictograms import GOAL_PICTOGRAMS, Pictogram, rule_pictograms
from pnp.games.kingdom_realms.pieces import FACE_DOWN, HOUSE_RULES, Edition
from pnp.games.kingdom_realms.reading import PLAYING, REALMS
from pnp.games.kingdom_realms.vocabulary import REALM_COLUMNS, Cells
from pnp.games.kingdom_realms.wording import Clause, listed, spelt

REFERENCE = "reference"
_COLUMNS = {
    PLAYING: ("rank", "suit", "effect", "colour", "character"),
    REALMS: (*REALM_COLUMNS, "landscape"),
}


def supplies(project: Project, edition: Edition) -> Supplies:
    """Layouts and the rulebook find the game's facts in `values.rules`, and a card's own in
    `piece` or `realm`."""
    writers: dict[str, Callable[[Card, Edition], Card]] = {
        PLAYING: _playing_card,
        REALMS: _realm_card,
        REFERENCE: _reference_card,
    }
    decks = tuple(
        replace(deck, cards=tuple(writers[deck.id](card, edition) for card in deck.cards))
        for deck in project.decks
        if deck.id in writers
    )
    return Supplies(decks, {"rules": _facts(edition)}, problems=tuple(_unread(project)))


def _unread(project: Project) -> Iterator[Problem]:
    for deck in project.decks:
        if deck.id in _COLUMNS:
            yield from unread_columns(project, deck, _COLUMNS[deck.id])
        elif deck.id != REFERENCE and deck.cards[0].layout == "kingdom-realms/reference":
            message = (
                f"the rules write the reference cards' tooltips for a deck `{REFERENCE}`, "
                f"so those of `{deck.id}` have none; rename the deck"
            )
            if not project.deck(REFERENCE):
                yield Problem(message, deck.place, "warning")


def _playing_card(card: Card, edition: Edition) -> Card:
    face = edition.cards[card.id]
    effect = wording.effect_clause(face.effect, edition.house_rules)
    piece = {
        "value": face.value,
        "suit": face.suit,
        "colour": face.colour,
        "character": Cells(card, []).printed("character"),
        "effect": face.effect,
        **effect._asdict(),
    }
    return replace(card, name=face.name, text=str(effect), values={"piece": piece})


def _realm_card(card: Card, edition: Edition) -> Card:
    realm = edition.realms[card.id].under(edition.house_rules)
    rules = zip(wording.realm_clauses(realm), rule_pictograms(realm, edition), strict=True)
    shown = {
        "rules": [_pictured(clause, signs) for clause, signs in rules],
        "goal": _pictured(wording.GOALS[realm.goal], GOAL_PICTOGRAMS[realm.goal]),
        "note": wording.face_down_note(realm.condition),
        "landscape": Cells(card, []).typed("landscape"),
        "lot": int(digest(card.id.encode())[:4], 16),  # picks a landscape if the row names none
    }
    return replace(card, name=realm.name, text=wording.realm_text(realm), values={"realm": shown})


def _reference_card(card: Card, edition: Edition) -> Card:
    return replace(card, text="\n".join([*wording.round_steps(edition), wording.victory(edition)]))


def _pictured(clause: Clause, signs: Pictogram) -> dict[str, Any]:
    return {**clause._asdict(), "signs": [asdict(sign) for sign in signs]}


def _facts(edition: Edition) -> dict[str, Any]:
    faces = edition.cards.values()
    colours = {face.suit: face.colour for face in faces}
    house_rules = wording.house_rule_clauses(edition)
    return {
        "supply": spelt(edition.supply),
        "rounds": spelt(edition.rounds),
        "turns": edition.turns,
        "turns_spelt": spelt(edition.turns),
        "ranks": listed(sorted({face.value for face in faces}), "and"),
        "suits": {
            suit: {"number": number, "colour": colour}
            for number, (suit, colour) in enumerate(colours.items())
        },
        "colours": [
            {"name": name, "suits": listed([s for s in colours if colours[s] == name], "and")}
            for name in dict.fromkeys(colours.values())
        ],
        "effects": [
            {
                "id": effect,
                "ranks": listed(edition.ranks_with(effect)),
                "examples": [face.id for face in faces if face.effect == effect],
                **wording.effect_clause(effect, edition.house_rules)._asdict(),
            }
            for effect in dict.fromkeys(face.effect for face in faces)
        ],
        "face_down_value": FACE_DOWN.value,
        "round_steps": wording.round_steps(edition),
        "victory": wording.victory(edition),
        "house_rules": {
            name: {"on": name in edition.house_rules, **house_rules[name]._asdict()}
            for name in HOUSE_RULES
        },
    }
