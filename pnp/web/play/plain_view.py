"""A table for rules that place no pieces, drawn from the `view` that they give a player."""

from collections.abc import Mapping, Sequence
from typing import Any

from pnp.table import sizes
from pnp.web.play.edition import Edition
from pnp.web.play.looks import Look, Looks
from pnp.web.play.sight import Item, Sight

_GAP, _LABEL, _PER_ROW = 0.25, 0.42, 10
_WHOSE_TURN = ("player", "mover", "turn")  # the heading says so already


def _title(key: object) -> str:
    return str(key).replace("_", " ").replace("-", " ").capitalize()


def _spelt(value: Any) -> str:
    if isinstance(value, Mapping):
        return "; ".join(f"{key}: {_spelt(value[key])}" for key in sorted(value, key=str))
    if isinstance(value, list):
        return ", ".join(map(_spelt, value)) or "none"
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)


class PlainView:
    """Each list of cards in the view becomes a row of cards, and every other value a score."""

    def __init__(self, view: Any, edition: Edition, looks: Looks, seats: Sequence[str]) -> None:
        self._looks = {
            name: look
            for deck in edition.project.decks
            for card in deck.cards
            if (look := looks.of_card(card.key))
            for name in (card.name, card.id, card.key)
        }
        self._seats = seats
        self._top = 0.0
        self.sight = Sight()
        self.facts: list[dict[str, str]] = []
        entries = view if isinstance(view, Mapping) else {"table": view}
        for key in sorted(entries, key=str):
            if key not in _WHOSE_TURN:
                self._add(_title(key), entries[key])

    def _add(self, title: str, value: Any) -> None:
        items = value if isinstance(value, list) else [value]
        cards = [self._looks.get(item) if isinstance(item, str) else None for item in items]
        is_by_seat = isinstance(value, list) and len(value) == len(self._seats)
        if cards and all(cards):
            self._add_row(title, [card for card in cards if card])
        elif is_by_seat and any(isinstance(item, list) for item in items):
            for seat, item in zip(self._seats, items, strict=True):
                self._add(f"{title}: {seat}", item)
        elif is_by_seat:
            pairs = zip(self._seats, items, strict=True)
            spelt = ", ".join(f"{seat} {_spelt(item)}" for seat, item in pairs)
            self.facts.append({"title": title, "value": spelt})
        elif value != []:  # which may be a row without cards
            self.facts.append({"title": title, "value": _spelt(value)})

    def _add_row(self, title: str, cards: Sequence[Look]) -> None:
        shapes = [sizes.footprint(card.deck) for card in cards if card.deck]
        width, height = (max(side) for side in zip(*shapes, strict=True))
        label = {"kind": "words", "label": title, "ink": "#f4efe4", "x": 0, "y": self._top}
        size = {"width": len(title) * _LABEL * sizes.LETTER_WIDTH, "height": _LABEL, "turn": 0}
        self.sight.add(self.sight.items, label | size)
        for first in range(0, len(cards), _PER_ROW):
            row = range(first, min(first + _PER_ROW, len(cards)))
            for index in row:
                card, across = cards[index], index - first - (len(row) - 1) / 2
                item: Item = {"kind": "card", "picture": card.face, "shape": card.shape, "turn": 0}
                item |= {"name": card.name, "text": card.text}
                item |= {"width": shapes[index][0], "height": shapes[index][1]}
                place = round(across * (width + _GAP), 2), round(self._top + _LABEL + height / 2, 2)
                self.sight.add(self.sight.items, item | {"x": place[0], "y": place[1]})
            self._top += height + _GAP
        self._top += 2.5 * _LABEL

    def words(self, panel: Mapping[str, Any], is_over: bool, is_asking: bool) -> dict[str, Any]:
        """Without a table, the script's prompts only spell the view out. It is drawn instead."""
        if panel["scores"] or panel["facts"]:  # so the game has words of its own
            return {}
        words = {"heading": panel["heading"].rpartition(": ")[2], "facts": self.facts}
        if is_asking:
            return words
        if is_over:
            verdict = ". ".join(f"{row['title']}: {row['value']}" for row in self.facts)
            return words | {"prompt": verdict}
        prompt = "Choose your move." if panel["turn"]["choices"] else ""
        return words | {"prompt": "", "turn": {**panel["turn"], "prompt": prompt}}
