"""Whether a build has kept everything of the table that its designer arranged."""

import json
from collections import Counter
from collections.abc import Iterator

from pnp.source.model import Project
from pnp.source.paths import find_file
from pnp.table.reading import State, label, objects_in, read_save

_OURS = ("SaveName", "GameMode", "LuaScript", "LuaScriptState", "XmlUI", "TabStates")
_SURFACE = ("Table", "TableURL")
_CONTENTS = ("ContainedObjects", "ChildObjects", "States", "DeckIDs", "CustomDeck", "CustomPDF")
_PLACE = ("posX", "posY", "posZ", "rotY", "rotZ")


def base_faults(save: State, project: Project) -> Iterator[str]:
    file = find_file(project, project.table.base or "", project.document.place("table")).path
    if file is None:
        yield f"its base `{project.table.base}` is gone"
        return
    base = read_save(file)
    has_surface = any(deck.kind == "surface" for deck in project.decks)
    replaced = (*_OURS, "ObjectStates", *(_SURFACE if has_surface else ()))
    for key, value in base.items():
        if key not in replaced and _text(save.get(key)) != _text(value):
            yield f"its `{key}` is not as in the base"

    built = [state for state, _ in objects_in(save)]
    present = Counter(map(_own_keys, built))
    places = {(state.get("GUID"), state.get("GMNotes")): _place(state) for state in built}
    for state, holder in objects_in(base):
        if _may_be_ours(state, project):
            now = places.get((state.get("GUID"), state.get("GMNotes")))
            if not holder and not project.rules and now not in (None, _place(state)):
                yield f"{label(state)} does not lie where it does in the base"
        elif not (holder and _may_be_ours(holder, project)):
            present[_own_keys(state)] -= 1
            if present[_own_keys(state)] < 0:
                yield f"{label(state)} of the base is missing or changed"


def _may_be_ours(state: State, project: Project) -> bool:
    """A piece of ours, or a pile of them, which may shrink or go."""
    notes = str(state.get("GMNotes"))
    if "pnp" in str(state.get("Memo")) or notes.startswith("deck:"):
        return True
    if state.get("Name") in ("Deck", "DeckCustom"):
        return any(_may_be_ours(card, project) for card in state.get("ContainedObjects") or ())
    return any(notes.startswith(f"{deck.id}/") for deck in project.decks)


def _own_keys(state: State) -> str:
    return _text({key: value for key, value in state.items() if key not in _CONTENTS})


def _place(state: State) -> list[object]:
    return [state.get("Transform", {}).get(key) for key in _PLACE]


def _text(value: object) -> str:
    return json.dumps(value, sort_keys=True)
