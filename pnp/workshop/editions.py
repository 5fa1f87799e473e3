"""What a published mod consisted of, and what differs between two of them."""

import json
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ValidationError

from pnp.errors import Place, failure
from pnp.files import digest
from pnp.manifest import BuiltCard, Manifest
from pnp.source.model import Project
from pnp.table.links import file_name, links_in, script_texts
from pnp.table.reading import State

FORMAT = 1


class Edition(BaseModel):
    version: str
    cards: dict[str, BuiltCard]
    parts: dict[str, str]  # a hash of everything else, by what a player would call it


class History(BaseModel):
    """Kept with the published files. The change note says what `latest` has over `previous`: the
    last edition that its author said was uploaded, or else the first."""

    format: int = FORMAT
    latest: Edition | None = None
    previous: Edition | None = None


def read_history(file: Path) -> History:
    if not file.exists():
        return History()
    try:
        history = History.model_validate_json(file.read_bytes())
    except ValidationError:
        message = (
            "this record of the last publication is damaged, or from a newer pnp; move it away"
        )
        raise failure(message, Place(file)) from None
    if history.format > FORMAT:
        raise failure("a newer pnp published this; upgrade pnp", Place(file))
    return history


def edition_of(project: Project, manifest: Manifest, save: State) -> Edition:
    places = [(state.get("GMNotes"), state.get("Transform")) for state in save["ObjectStates"]]
    props = [
        file_name(link)
        for state in save["ObjectStates"]
        if "CustomImage" in state and state.get("GMNotes") not in manifest.cards
        for link in links_in(state)
    ]
    parts = {
        "script": list(script_texts(save)),
        "rulebook": [file_name(link) for link in links_in(save) if Path(link).suffix == ".pdf"],
        "table": [places, props, save.get("SnapPoints")],
        "description": [project.title, project.description, project.designer, project.credits],
    }
    hashes = {name: digest(json.dumps(part).encode("ascii")) for name, part in parts.items()}
    return Edition(version=project.version, cards=dict(manifest.cards), parts=hashes)


def changes_between(old: Edition, new: Edition) -> Iterator[str]:
    if old.version != new.version:
        yield f"Version: {old.version or 'none'} to {new.version or 'none'}"
    for key, card in new.cards.items():
        before = old.cards.get(key)
        if before is None:
            yield f"New: {_named(key, card)}"
            continue
        if (before.drawing, before.name) != (card.drawing, card.name):
            yield f"Changed: {_named(key, card)}"
        if before.copies != card.copies:
            yield f"Copies of {_named(key, card)}: {before.copies} to {card.copies}"
    for key, card in old.cards.items():
        if key not in new.cards:
            yield f"Removed: {_named(key, card)}"
    for part, content in new.parts.items():
        if old.parts.get(part) != content:
            yield f"Changed: the {part}"


def _named(key: str, card: BuiltCard) -> str:
    return f"{card.name} ({key})" if card.name else key
