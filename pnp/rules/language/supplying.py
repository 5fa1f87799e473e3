"""What a rules file says of its cards before any game: words, values and findings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pnp.errors import Place, Problem
from pnp.rules.language.engine import records
from pnp.rules.language.engine import state as at
from pnp.rules.language.engine.state import Game, State, call
from pnp.rules.language.engine.words import DESIGNER, as_json, worded
from pnp.rules.language.reading.syntax import name_of
from pnp.source.model import Card, Deck, Project


def _before_play(game: Game, deck: Sequence[Any] = ()) -> State:
    """The cards before the first step, with a deck for player 1."""
    record = records.chosen_record(game, {})
    if bring := game.data["bring"]:
        record[bring["key"]] = [deck, *[[]] * (game.data["players"][0] - 1)]
    state = records.laid_out(game, record)
    state[at.DETAIL] = True
    return state


def _value(state: State, output: dict[str, Any], *arguments: int) -> Any:
    return as_json(state, call(state, output["routine"], *arguments), output["kind"], DESIGNER)


def findings(game: Game, decks: Sequence[dict[str, Any]]) -> Iterator[Problem]:
    state, bring = _before_play(game), game.data["bring"]
    for each in game.data["checks"]:
        if reason := call(state, each["routine"]):
            yield Problem(worded(state, reason, DESIGNER), Place(game.file, each["line"]))
    for deck in decks:
        state = _before_play(game, deck["cards"])
        if reason := call(state, bring["rule"], state[bring["zone"] + 1][::-1]):
            message = f"{deck['name']}: {worded(state, reason, DESIGNER)}"
            yield Problem(message, deck.get("place", Place(game.file)))


def published(game: Game) -> dict[str, Any]:
    state = _before_play(game)
    return {each["name"]: _value(state, each) for each in game.data["published"]}


def written_decks(game: Game, project: Project) -> tuple[Deck, ...]:
    """The decks that the rules write on."""
    state, data = _before_play(game), game.data
    rows = state[at.ROWS] = dict(state[at.ROWS])
    for row in data["bring"]["pool"].values() if data["bring"] else ():
        rows[len(state) - at.WHERE] = row  # as a card that lies nowhere
        state += data["card_blank"]
    numbers = {row[at.KEY - 1]: card for card, row in reversed(rows.items())}

    def written(card: Card) -> Card:
        writes = (each for each in data["writes"] if each["deck"] == card.deck)
        values = {each["name"]: _value(state, each, numbers[card.key]) for each in writes}
        fields = {
            header: cell for header, cell in card.fields.items() if name_of(header) not in values
        }
        text = str(values.get("text", card.text))
        return replace(card, fields=fields, values={**card.values, **values}, text=text)

    decks = (deck for deck in project.decks if any(w["deck"] == deck.id for w in data["writes"]))
    return tuple(replace(deck, cards=tuple(map(written, deck.cards))) for deck in decks)
