"""Which cards to print: by deck, by id or name, and by a condition on their cells."""

from collections.abc import Mapping
from fnmatch import fnmatchcase

from pnp.errors import Problem, failure, raise_errors, suggestion
from pnp.source.conditions import condition
from pnp.source.model import Card, Deck, Project
from pnp.source.settings.printing import PrintSettings


def selected_copies(project: Project, settings: PrintSettings) -> dict[str, int]:
    """The copies to print, by Card.key. A card must pass the decks, the names and the condition."""
    problems: list[Problem] = []
    decks = list(project.decks)
    if settings.deck:
        names = {name.casefold(): deck for deck in decks for name in (deck.name, deck.id)}
        for name in settings.deck:
            if name.casefold() not in names:
                hint = suggestion(name, names) or f"; it has {', '.join(d.id for d in decks)}"
                problems.append(Problem(f"the game has no deck `{name}`{hint}"))
        chosen = {names[name].id for name in map(str.casefold, settings.deck) if name in names}
        decks = [deck for deck in decks if deck.id in chosen]
        raise_errors(problems)
    cards = [card for deck in decks for card in deck.cards]
    meets = condition(settings.where, cards) if settings.where.strip() else None
    if settings.card:
        for name in settings.card:
            if not any(_is_called(card, name) for card in cards):
                known = (each for card in cards for each in (card.id, card.name))
                hint = suggestion(name, known) or "; `pnp cards` lists them"
                problems.append(Problem(f"there is no card `{name}`{hint}"))
        raise_errors(problems)
        cards = [card for card in cards if any(_is_called(card, name) for name in settings.card)]
    if meets and not (cards := list(filter(meets, cards))):
        raise failure(
            f"no card meets the condition `{settings.where}`; `pnp cards` shows the cells"
        )
    return _whole_dice(project, {card.key for card in cards}, settings)


def every_copy(project: Project) -> dict[str, int]:
    """How many of each face the whole game has on paper, by Card.key."""
    return {
        card.key: deck.sides.count(card) * deck.dice if deck.kind == "dice" else card.copies
        for deck in project.decks
        for card in deck.cards
    }


def is_die_net(deck: Deck, settings: PrintSettings) -> bool:
    return deck.kind == "dice" and settings.dice == "net" and len(deck.sides) == 6


def other_side(deck: Deck, card: Card) -> Card | None:
    """A standee with no back shows its face on both sides."""
    return deck.back_of(card) or (card if deck.kind == "standees" else None)


def faces_shown(project: Project, copies: Mapping[str, int], settings: PrintSettings) -> list[str]:
    """The keys of all that is drawn when these cards are printed."""
    fronts = _whole_dice(project, set(copies), settings)
    backs = (
        card.back_key
        for deck in project.decks
        if settings.backs != "none" or deck.kind == "standees"
        for card in deck.cards
        if card.back_key and card.key in fronts
    )
    return list(dict.fromkeys([*fronts, *backs]))


def _whole_dice(project: Project, keys: set[str], settings: PrintSettings) -> dict[str, int]:
    """Every copy of these faces. A die that is folded cannot be printed in part."""
    for deck in project.decks:
        if is_die_net(deck, settings) and any(card.key in keys for card in deck.cards):
            keys = keys | {card.key for card in deck.cards}
    return {key: count for key, count in every_copy(project).items() if key in keys}


def _is_called(card: Card, pattern: str) -> bool:
    pattern = pattern.casefold()
    names = [name.casefold() for name in (card.id, card.key, card.name)]
    return pattern in names or ("*" in pattern and any(fnmatchcase(n, pattern) for n in names))
