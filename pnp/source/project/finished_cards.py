"""The project file that finished cards would have."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from pnp.errors import Place, Problem
from pnp.source.finished.measuring import FinishedCard
from pnp.source.formats.documents import Document
from pnp.source.identity import Claim, settle_ids, slug
from pnp.source.project.backs import PICTURE_LAYOUT, STARTER_BACK
from pnp.source.project.decks import title_of
from pnp.source.project.reading import Reading
from pnp.source.settings.base import NONE
from pnp.source.sizes import NAMED_SIZES
from pnp.units import MM

_COLUMNS = {"name": "name", "quantity": "copies", "back": "back", "image": "picture"}


def open_finished(path: Path, trusted: bool) -> Reading:
    """`path` is a folder of pictures, a PDF or a Tabletop Simulator save."""
    folder, name = (path, path.name) if path.is_dir() else (path.parent, path.stem)
    reading = Reading(folder, Document(path, {}), trusted, bare=path, is_finished=True)
    if path.suffix.lower() == ".pdf" and path.is_file():
        from pnp.source.finished.pdfs import pdf_cards

        cards, reading.inputs = pdf_cards(path, reading.problems), {path: None}
    else:
        from pnp.source.finished.folders import PictureFolder
        from pnp.source.finished.saves import SavedCards

        source = PictureFolder(reading) if path.is_dir() else SavedCards(path, trusted)
        cards = source.cards()
        reading.inputs, reading.problems = dict.fromkeys(source.inputs), source.problems
    decks = _decks(cards)
    data = {"id": slug(name, "cards"), "title": title_of(name), "decks": decks}
    reading.document = Document(path, data)
    sizes = ", ".join(dict.fromkeys(deck["size"] for deck in decks.values()))
    message = (
        f"took these for finished cards of size {sizes}; to change that, use `pnp init --from`"
    )
    reading.problems.append(Problem(message, Place(path), "note"))
    return reading


def _decks(cards: list[FinishedCard]) -> dict[str, dict[str, Any]]:
    """Cards of one folder or pile make a deck for each of their sizes."""
    groups: dict[tuple[str, str, bool], list[FinishedCard]] = defaultdict(list)
    for card in cards:
        groups[card.deck, _size_name(*sorted(card.size)), card.size[0] > card.size[1]].append(card)
    ids = settle_ids([Claim(slug(key[0], "cards"), str(key), str(key)) for key in groups])
    return {
        deck_id: {
            "name": title_of(name),
            "size": size,
            "orientation": "landscape" if is_wide else "portrait",
            "layout": PICTURE_LAYOUT,
            "back": NONE if any(card.back for card in own) else STARTER_BACK,
            "columns": _COLUMNS,
            "all-rows": "yes",
            "cards": [
                {"name": c.name, "copies": str(c.copies), "picture": c.picture, "back": c.back}
                for c in own
            ],
        }
        for deck_id, ((name, size, is_wide), own) in zip(ids, groups.items(), strict=True)
    }


def _size_name(width: float, height: float) -> str:
    named = (name for name, size in NAMED_SIZES.items() if size == (width, height))
    return next(named, f"{round(width / MM, 1):g}x{round(height / MM, 1):g}mm")
