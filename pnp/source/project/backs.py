"""The backs of a deck: one for all, or a layout, a picture or words chosen by each card."""

from dataclasses import replace
from pathlib import PurePosixPath

from pnp.errors import Place, PnpError, Problem, suggestion
from pnp.source.cells import is_link, is_picture
from pnp.source.identity import Claim, settle_ids, slug
from pnp.source.infer.art_files import Pictures
from pnp.source.infer.card_colours import colours_of
from pnp.source.model import Card
from pnp.source.project.reading import STARTER, Reading
from pnp.source.settings.base import NONE

STARTER_BACK = f"{STARTER}back"
PICTURE_LAYOUT = "common/picture"


class Backs:
    def __init__(
        self, reading: Reading, pictures: Pictures, default: str | None, place: Place
    ) -> None:
        self._reading, self._pictures = reading, pictures
        self._default = None if default == NONE else default
        self._place = place

    def attach(
        self, cards: list[Card], column: str | None, *, unique: bool
    ) -> tuple[list[Card], list[Card]]:
        """The cards with their `back` set, and the backs. A unique back sees its card's cells."""
        cells = [card.fields[column] if column else "" for card in cards]
        designs: dict[str, Card] = {}
        tints = colours_of(cell for cell in cells if not is_picture(cell))
        for card, cell in zip(cards, cells, strict=True):
            if cell not in designs and cell.lower() != NONE and (cell or self._default):
                designs[cell] = self._design(card, column if cell else None, tints.get(cell))
        claims = [Claim(back.id, cell, cell) for cell, back in designs.items()]
        for cell, settled in zip(list(designs), settle_ids(claims), strict=True):
            designs[cell] = replace(designs[cell], id=settled)
        backs: dict[str, Card] = {}
        fronts = []
        for card, cell in zip(cards, cells, strict=True):
            back = designs.get(cell)
            if back and unique:
                fields, values = {**card.fields, **back.fields}, {**card.values, **back.values}
                back = replace(
                    back, id=card.id, name=card.name, fields=fields, values=values, place=card.place
                )
            fronts.append(replace(card, back=backs.setdefault(back.id, back).id) if back else card)
        return fronts, list(backs.values())

    def _design(self, card: Card, column: str | None, tint: str | None) -> Card:
        typed = card.fields[column] if column else self._default or ""
        place = replace(card.place, column=column) if column else self._place
        stem = PurePosixPath(typed.replace("\\", "/")).stem
        back = Card(card.deck, slug(stem, "back"), "Back", typed, is_back=True, place=place)
        if is_picture(typed) or is_link(typed):
            return self._picture(back, typed)
        if column is None or self._reading.is_layout(typed):
            return back
        if self._pictures.named(typed):
            return self._picture(back, typed)
        layouts = [name for name in self._reading.own_layouts if "/" not in name]
        near = suggestion(typed, layouts) if typed == slug(typed) else ""
        if near or (layouts and self._default is None):
            hint = near or "; to print the words, give the deck a `back` layout"
            message = f"`{typed[:60]}` is no layout or picture{hint}"
            self._reading.problems.append(Problem(message, place))
        is_own = self._default is not None and not is_picture(self._default)
        return replace(
            back,
            id=slug(typed, "back"),
            layout=self._default if is_own and self._default else STARTER_BACK,
            fields={column: typed},
            values={"back_words": typed, "back_colour": tint},
        )

    def _picture(self, back: Card, typed: str) -> Card:
        try:
            path = self._pictures.find(typed, back.place)
        except PnpError as error:
            self._reading.problems += error.problems
            return back
        if path:
            return replace(back, layout=PICTURE_LAYOUT, fields={"picture": path})
        if not is_link(typed):  # why a link gave no picture has been said
            message = f"the picture `{typed[:200]}` is missing, so the back is a placeholder"
            self._reading.problems.append(Problem(message, back.place, "warning"))
        return replace(back, layout=STARTER_BACK, values={"back_words": back.id})
