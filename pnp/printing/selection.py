"""Which cards to print: by deck, by id or name, and by a condition on their cells."""

from fnmatch import fnmatchcase

from pnp.errors import Problem, failure, raise_errors, suggestion
from pnp.source.conditions import condition
from pnp.source.model import Card, Project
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
    return {card.key: card.copies for card in cards}


def _is_called(card: Card, pattern: str) -> bool:
    pattern = pattern.casefold()
    names = [name.casefold() for name in (card.id, card.key, card.name)]
    return pattern in names or ("*" in pattern and any(fnmatchcase(n, pattern) for n in names))
