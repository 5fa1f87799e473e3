"""The game's generated text, and a deck for each custom gang.

What layouts and the rulebook can use:
- a fighter's card: `fighter`, as `_fighter_values` makes it
- a card of the `gangs` deck: `roster`, as `_gang_values` makes it
- a reference card: `steps`, a list of sentences
- the project's `values`: `gangs` (every roster), `traits`, `limits` and `house_rules`
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pnp.gamekit import Card, Deck, Problem, Project, Supplies, failure, unread_columns
from pnp.games.gang_fight import wording
from pnp.games.gang_fight.gangs import PLAIN_COLOUR, Gang
from pnp.games.gang_fight.pool import COLUMNS, Recruit, source_name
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
    project: Project, settings: GameSettings, pool: Sequence[Recruit], gangs: Sequence[Gang]
) -> Supplies:
    house_rules = settings.house_rules.chosen()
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
        decks.append(_reference_deck(reference, house_rules))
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
            {
                "id": name,
                "name": name.replace("-", " ").capitalize(),
                "text": text,
                "on": name in house_rules,
            }
            for name, text in wording.HOUSE_RULE_TEXT.items()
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


def _homes(pool: Sequence[Recruit], gangs: Sequence[Gang]) -> Homes:
    return {recruit.card.id: _STRAYS for recruit in pool} | {
        member.card.id: {"id": gang.id, "name": gang.name, "colour": gang.colour}
        for gang in gangs
        if not gang.is_custom
        for member in gang.members
    }


def _pool_deck(deck: Deck, pool: Sequence[Recruit], homes: Homes) -> Deck:
    cards = (
        _saying(
            recruit.card,
            wording.fighter_text(recruit),
            fighter=_fighter_values(recruit, homes[recruit.card.id]),
        )
        for recruit in pool
    )
    return replace(deck, cards=tuple(cards))


def _fighter_values(recruit: Recruit, home: dict[str, str]) -> dict[str, Any]:
    fighter, power = recruit.fighter, recruit.fighter.power
    twist = power and power.twist
    return {
        "id": fighter.id,
        "name": fighter.name,
        "look": source_name(recruit.card),
        "gang": home,
        "hero": fighter.hero,
        "points": recruit.points,
        "attack": fighter.attack,
        "defence": fighter.defence,
        "traits": list(fighter.traits),
        "edges": [
            {
                "when": edge.when,
                "attack": edge.attack,
                "defence": edge.defence,
                "condition": wording.edge_condition(edge),
                "change": wording.edge_change(edge),
                "text": wording.edge_text(edge),
            }
            for edge in fighter.edges
        ],
        "power": power
        and {
            "name": recruit.power_name or "Power",
            "cost": power.cost,
            "effect": power.effect,
            "amount": power.amount,
            "text": wording.effect_text(power),
            "twist": twist
            and {
                "trait": twist.trait,
                "on": twist.on,
                "amount": twist.amount,
                "text": wording.twist_text(power),
            },
        },
    }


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
                "hero": member.fighter.hero,
                "traits": list(member.fighter.traits),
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


def _reference_deck(deck: Deck, house_rules: frozenset[str]) -> Deck:
    steps = wording.reference_steps(house_rules)
    cards = (
        _saying(card, "\n".join(steps[card.id]), steps=steps[card.id]) if card.id in steps else card
        for card in deck.cards
    )
    return replace(deck, cards=tuple(cards))


def _custom_deck(fighters: Deck, gang: Gang) -> Deck:
    deck_id = deck_id_of(gang)
    by_id = {card.id: card for card in fighters.cards}
    return replace(
        fighters,
        id=deck_id,
        name=gang.name,
        cards=tuple(
            replace(by_id[member.card.id], deck=deck_id, copies=copies)
            for member, copies in gang.counts()
        ),
        backs=tuple(replace(back, deck=deck_id) for back in fighters.backs),
        place=gang.place,
    )
