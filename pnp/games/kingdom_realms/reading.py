"""A project's decks and settings, read into an edition of the game."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches

from pydantic import Field

from pnp.gamekit import Card, Deck, Place, Problem, Project, Settings, raise_errors
from pnp.games.kingdom_realms.pieces import LANES, Edition, Face, Trait
from pnp.games.kingdom_realms.vocabulary import EFFECTS, REALM_COLUMNS, Cells, plain, read_realm

PLAYING, REALMS = "playing", "realms"
MAX_CARDS = 500


class HouseRules(Settings):
    strict_order: bool = False
    bold_fives: bool = False
    must_play: bool = False
    majority: bool = False


class GameSettings(Settings):
    supply: int = Field(5, ge=2, le=15)
    turns: int | None = Field(None, ge=1)
    house_rules: HouseRules | None = None


def read_edition(project: Project) -> Edition:
    settings = project.document.section(GameSettings, "game")
    raise_errors(_missing(project))
    playing, realms = (deck_of(project, name) for name in (PLAYING, REALMS))
    problems = list(_unfit(playing, settings.supply, "one supply"))
    problems += _unfit(realms, LANES, "the lanes")
    suits = project.document.place("decks", PLAYING, "combine", "suit")
    faces = {card.id: _face(card, suits, problems) for card in playing.cards}
    constants: dict[Trait, dict[str, str]] = {
        "parity": {"odd": "odd", "even": "even"},
        "colour": {plain(face.colour): face.colour for face in faces.values() if face.colour},
        "suit": {plain(face.suit): face.suit for face in faces.values() if face.suit},
    }
    turns = settings.turns or max(1, (settings.supply - 1) // 2)
    if 2 * turns > settings.supply:
        message = (
            f"{turns} turns each need a supply of {2 * turns}; raise `supply` or lower `turns`"
        )
        problems.append(Problem(message, project.document.place("game", "turns")))
    switches = (settings.house_rules or HouseRules()).model_dump(by_alias=True)
    edition = Edition(
        faces,
        {card.id: read_realm(card, constants, problems) for card in realms.cards},
        settings.supply,
        turns,
        frozenset(name for name, is_on in switches.items() if is_on),
    )
    raise_errors(problems)
    return edition


def deck_of(project: Project, name: str) -> Deck:
    deck = project.deck(name)
    assert deck, "read_edition has refused a project without it"
    return deck


def _missing(project: Project) -> Iterator[Problem]:
    """Decks and columns that are needed, and optional columns that seem misspelt."""
    for name, needed, optional in (
        (PLAYING, ("rank", "suit", "effect", "colour"), ()),
        (REALMS, ("goal",), REALM_COLUMNS),
    ):
        deck = project.deck(name)
        if deck is None:
            yield Problem(f"these rules need a deck `{name}`", project.document.place("decks"))
            continue
        headers = {plain(header): header for header in deck.columns}
        unused = [header for header in headers if header not in (*needed, *optional, "text")]
        for column in dict.fromkeys((*needed, *optional)):
            near = get_close_matches(column, unused, n=1, cutoff=0.75)
            if column not in headers and (near or column in needed):
                fix = f"rename `{headers[near[0]]}`" if near else "add it to the list"
                yield Problem(f"the deck `{name}` has no column `{column}`; {fix}", deck.place)


def _unfit(deck: Deck, fewest: int, purpose: str) -> Iterator[Problem]:
    if len(deck.cards) < fewest:
        message = f"the deck `{deck.id}` has {len(deck.cards)} cards, too few for {purpose}"
        yield Problem(f"{message}; it needs at least {fewest}", deck.place)
    if len(deck.cards) > MAX_CARDS:
        yield Problem(f"the deck `{deck.id}` may have at most {MAX_CARDS} cards", deck.place)
    for card in deck.cards:
        if card.copies > 1:
            message = "a move names a card by its id, so each has one copy; add a row instead"
            yield Problem(message, replace(card.place, card=None))


def _face(card: Card, suits: Place, problems: list[Problem]) -> Face:
    cells = Cells(card, problems)
    suit, colour = (" ".join(cells.typed(name).lower().split()) for name in ("suit", "colour"))
    if not colour:
        problems.append(Problem(f"the suit `{suit}` has no colour; give it one in its list", suits))
    value = cells.number("rank")
    if value is not None and not cells.typed("rank").isdecimal():
        cells.complain("rank", f"write `{value}` without decimals, as it is part of the cards' ids")
    value = value or 0
    effect = cells.choose("effect", EFFECTS) or "none"
    return Face(card.id, f"{value} of {suit}", value, suit, colour, effect)
