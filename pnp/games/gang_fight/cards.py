"""The values that the game's layouts show, and a deck for each custom gang.

What layouts and the rulebook can use:
- a fighter's card: `fighter`, as `_fighter_values` makes it
- a card of the `gangs` deck: `roster`, as `_gang_values` makes it
- a reference card: `steps`, a list of sentences
- the project's `values`: `gangs` (every roster), `traits`, `limits` and `house_rules`
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pnp.gamekit import Card, Deck, Problem, Project, Supplies, failure, unread_columns
from pnp.games.gang_fight.gangs import PLAIN_COLOUR, Gang
from pnp.games.gang_fight.pool import COLUMNS, Recruit, Spelt, source_name
from pnp.games.gang_fight.settings import GameSettings

POOL_DECK, GANGS_DECK, REFERENCE_DECK = "fighters", "gangs", "reference"

Homes = dict[str, dict[str, str]]  # by fighter, the gang whose colours its card wears

_COLUMNS = {POOL_DECK: COLUMNS, GANGS_DECK: ("colour", "style")}
_NAMED_PIECES = (
    ("gang-fight/reference", REFERENCE_DECK, ("round", "fight")),
    ("gang-fight/token", "tokens", ("strategy", "fatigue", "faster")),
)
_STRAYS = {"id": "strays", "name": "Strays", "colour": PLAIN_COLOUR}


def required_deck(project: Project, deck_id: str) -> Deck:
    deck = project.deck(deck_id)
    if deck is None or not deck.cards:
        message = f"the gang fight needs a deck called `{deck_id}`; add it, with at least one card"
        raise failure(message, project.document.place("decks"))
    return deck


def deck_id_of(gang: Gang) -> str:
    """The deck that holds the gang's cards."""
    return f"gang-{gang.id}" if gang.is_custom else POOL_DECK


def supplies(
    project: Project,
    settings: GameSettings,
    house_rules: Sequence[Mapping[str, Any]],
    pool: Sequence[Recruit],
    gangs: Sequence[Gang],
) -> Supplies:
    """`project` already has the words that the rules file writes."""
    homes = _homes(pool, gangs)
    fighters = _pool_deck(required_deck(project, POOL_DECK), pool, homes)
    lists = _lists(required_deck(project, GANGS_DECK), gangs, homes)
    custom = [gang for gang in gangs if gang.is_custom and gang.members]
    for gang in custom:
        if any(deck.id.casefold() == deck_id_of(gang) for deck in project.decks):
            message = f"there is already a deck `{deck_id_of(gang)}`; give the gang another `name`"
            raise failure(message, gang.place)
    decks = [fighters, *(_custom_deck(fighters, gang) for gang in custom), lists]
    if reference := project.deck(REFERENCE_DECK):
        decks.append(_reference_deck(reference, project.values))
    limits = settings.limits
    values = {
        "gangs": [_gang_values(gang, homes) for gang in gangs],
        "traits": list(settings.traits),
        "limits": {
            "size": str(limits.size),
            "heroes": str(limits.heroes),
            "copies": limits.copies,
            "points": limits.points,
        },
        "house_rules": [
            {**rule, "id": rule["name"], "name": rule["name"].replace("-", " ").capitalize()}
            for rule in house_rules
        ],
    }
    return Supplies(tuple(decks), values, problems=tuple(unread(project)))


def unread(project: Project) -> Iterator[Problem]:
    """Columns, decks and ids that were renamed, so that the game no longer finds them."""
    for deck in project.decks:
        if deck.id in _COLUMNS:
            yield from unread_columns(project, deck, _COLUMNS[deck.id])
    for layout, deck_id, ids in _NAMED_PIECES:
        found = project.deck(deck_id)
        for deck in (each for each in project.decks if each.cards[0].layout == layout):
            has = [card.id for card in deck.cards]
            missing, strange = set(ids) - set(has), [each for each in has if each not in ids]
            if not found:
                message = f"the rules look for a deck `{deck_id}`, not `{deck.id}`; rename it"
                yield Problem(message, deck.place, "warning")
            elif deck is found and missing and strange:
                message = (
                    f"the rules do not know the id `{strange[0]}`, and find no `{min(missing)}` "
                    f"in the deck `{deck_id}`; if the id was changed, change it back"
                )
                yield Problem(message, deck.place, "warning")


def _saying(card: Card, text: str, **values: Any) -> Card:
    return replace(card, text=text, values={**card.values, **values})


def _colours_of(gang: Gang) -> dict[str, str]:
    return {"id": gang.id, "name": gang.name, "colour": gang.colour}


def _homes(pool: Sequence[Recruit], gangs: Sequence[Gang]) -> Homes:
    return {recruit.card.id: _STRAYS for recruit in pool} | {
        member.card.id: _colours_of(gang)
        for gang in gangs
        if not gang.is_custom
        for member in gang.members
    }


def _pool_deck(deck: Deck, pool: Sequence[Recruit], homes: Homes) -> Deck:
    cards = (
        _saying(card, card.text, fighter=_fighter_values(recruit, card.values, homes[card.id]))
        for card, recruit in zip(deck.cards, pool, strict=True)
    )
    return replace(deck, cards=tuple(cards))


def _fighter_values(
    recruit: Recruit, words: Mapping[str, Any], home: dict[str, str]
) -> dict[str, Any]:
    fighter: Spelt = {"hero": False, "traits": [], "edges": [], "power": None, **recruit.fighter}
    conditions, changes = (words.get(f"edge_{part}", ()) for part in ("conditions", "changes"))
    fighter["edges"] = [
        {"attack": 0, "defence": 0, **edge, "condition": when, "change": change}
        | {"text": f"{when}: {change}."}
        for edge, when, change in zip(fighter["edges"], conditions, changes, strict=False)
    ]
    if power := fighter["power"]:
        twist = power.get("twist") and power["twist"] | {"text": words.get("twist_text", "")}
        text = words.get("effect_text", "")
        fighter["power"] = power | {"name": recruit.power_name, "text": text, "twist": twist}
    look = source_name(recruit.card)
    return fighter | {"look": look, "gang": home, "home": home["id"], "points": recruit.points}


def _gang_values(gang: Gang, homes: Homes) -> dict[str, Any]:
    return {
        "id": gang.id,
        "name": gang.name,
        "colour": gang.colour,
        "style": gang.style,
        "custom": gang.is_custom,
        "size": len(gang.members),
        "points": gang.points,
        "members": [
            {
                "id": member.card.id,
                "name": member.card.name,
                "look": source_name(member.card),
                "hero": member.hero,
                "traits": member.fighter.get("traits", []),
                "gang": homes[member.card.id]["id"],
                "points": member.points,
                "copies": copies,
            }
            for member, copies in gang.counts()
        ],
    }


def _lists(deck: Deck, gangs: Sequence[Gang], homes: Homes) -> Deck:
    """A card that lists each gang. A custom gang's is made like the deck's first."""
    by_id = {card.id: card for card in deck.cards}
    cards = []
    for gang in gangs:
        if gang.is_custom:
            own = {"name": gang.name, "colour": gang.colour, "style": gang.style}
            cells = {column: own.get(column.casefold(), "") for column in deck.columns}
            by_id[gang.id] = replace(
                deck.cards[0],
                id=gang.id,
                name=gang.name,
                copies=1,
                fields=cells,
                source_fields={},
                place=gang.place,
            )
        names = [f"{n} × {m.card.name}" if n > 1 else m.card.name for m, n in gang.counts()]
        text = f"{gang.style}\n{', '.join(names)}.".strip()
        cards.append(_saying(by_id[gang.id], text, roster=_gang_values(gang, homes)))
    return replace(deck, cards=tuple(cards))


def _reference_deck(deck: Deck, values: Mapping[str, Any]) -> Deck:
    steps = {card.id: values[key] for card in deck.cards if (key := f"{card.id}_steps") in values}
    cards = (
        _saying(card, "\n".join(steps[card.id]), steps=steps[card.id]) if card.id in steps else card
        for card in deck.cards
    )
    return replace(deck, cards=tuple(cards))


def _custom_deck(fighters: Deck, gang: Gang) -> Deck:
    """Its cards name this gang and wear its colour, so that they can be picked out and sorted."""
    deck_id = deck_id_of(gang)
    by_id = {card.id: card for card in fighters.cards}

    def renamed(cells: Mapping[str, str]) -> dict[str, str]:
        return {key: gang.name if key.casefold() == "gang" else cell for key, cell in cells.items()}

    def enlisted(card: Card, copies: int) -> Card:
        card = _saying(
            card, card.text, fighter=card.values["fighter"] | {"gang": _colours_of(gang)}
        )
        fields, source = renamed(card.fields), renamed(card.source_fields)
        return replace(card, deck=deck_id, copies=copies, fields=fields, source_fields=source)

    return replace(
        fighters,
        id=deck_id,
        name=gang.name,
        cards=tuple(enlisted(by_id[member.card.id], copies) for member, copies in gang.counts()),
        backs=tuple(replace(back, deck=deck_id) for back in fighters.backs),
        place=gang.place,
    )
