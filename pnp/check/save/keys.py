"""The keys and types of a save, from those that TTS v12.2 to v13.3 wrote and from its manual."""

from collections.abc import Iterator
from typing import Any

from pnp.errors import suggestion
from pnp.table.reading import State, label, objects_in

_COLOUR = {"number": "r! g! b! a"}
_VECTOR = {"number": "x! y! z!"}

# By context, the keys of each type; ! marks those that we require. A type is plain, a context,
# a list of one ("[type]") or a mapping to one ("{type}"). Objects are judged one at a time.
_CONTEXTS: dict[str, dict[str, str]] = {
    "save": {
        "text": "SaveName! GameMode Date VersionNumber GameType GameComplexity Table! TableURL Sky!"
        " SkyURL Note Rules LuaScript! LuaScriptState XmlUI",
        "number": "Gravity PlayArea",
        "integer": "EpochTime",
        "[integer]": "PlayerCounts PlayingTime",
        "[text]": "Tags",
        "[mapping]": "ObjectStates! DecalPallet Decals VectorLines",
        "[anything]": "CameraStates",
        "mapping": "ComponentTags MusicPlayer",
        "[asset]": "CustomUIAssets",
        "[snap point]": "SnapPoints",
        "{tab}": "TabStates",
        "grid": "Grid",
        "lighting": "Lighting",
        "hands": "Hands",
        "turns": "Turns",
    },
    "object": {
        "text": "GUID! Name! Nickname Description GMNotes Memo FogColor LuaScript LuaScriptState"
        " XmlUI",
        "boolean": "Locked Grid Snap IgnoreFoW MeasureMovement DragSelectable Autoraise Sticky"
        " Tooltip GridProjection HideWhenFaceDown Hands SidewaysCard AltSound FogHidePointers"
        " FogReverseHiding FogSeethrough",
        "integer": "LayoutGroupSortIndex Value CardID MaterialIndex MeshIndex Number",
        "[integer]": "DeckIDs",
        "[text]": "Tags",
        "[mapping]": "ContainedObjects ChildObjects RotationValues AttachedVectorLines"
        " AttachedDecals",
        "{mapping}": "States",
        "mapping": "Bag Text Counter PhysicsMaterial Rigidbody CustomMesh CustomAssetbundle",
        "[asset]": "CustomUIAssets",
        "[snap point]": "AttachedSnapPoints",
        "transform": "Transform!",
        "colour": "ColorDiffuse",
        "vector": "AltLookAngle",
        "{sheet}": "CustomDeck",
        "image": "CustomImage",
        "pdf": "CustomPDF",
    },
    "transform": {"number": "posX! posY! posZ! rotX! rotY! rotZ! scaleX! scaleY! scaleZ!"},
    "sheet": {
        "text": "FaceURL! BackURL!",
        "integer": "NumWidth! NumHeight! Type",
        "boolean": "BackIsHidden UniqueBack",
    },
    "image": {
        "text": "ImageURL! ImageSecondaryURL",
        "number": "ImageScalar WidthScale",
        "tile": "CustomTile",
        "mapping": "CustomToken CustomDice",
    },
    "tile": {"integer": "Type!", "number": "Thickness!", "boolean": "Stackable Stretch"},
    "pdf": {"text": "PDFUrl! PDFPassword", "integer": "PDFPage PDFPageOffset"},
    "asset": {"text": "Name! URL!", "integer": "Type"},
    "snap point": {"vector": "Position! Rotation", "[text]": "Tags"},
    "tab": {"text": "title! body! color", "colour": "visibleColor", "integer": "id"},
    "grid": {
        "integer": "Type",
        "boolean": "Lines ThickLines Snapping Offset BothSnapping",
        "number": "Opacity xSize ySize",
        "colour": "Color",
        "vector": "PosOffset",
    },
    "lighting": {
        "number": "LightIntensity AmbientIntensity ReflectionIntensity LutContribution",
        "integer": "AmbientType LutIndex",
        "colour": "LightColor AmbientSkyColor AmbientEquatorColor AmbientGroundColor",
        "text": "LutURL",
    },
    "hands": {
        "boolean": "Enable DisableUnused",
        "integer": "Hiding",
        "[mapping]": "HandTransforms",
    },
    "turns": {
        "boolean": "Enable Reverse SkipEmpty DisableInteractions PassTurns",
        "integer": "Type",
        "[text]": "TurnOrder",
        "text": "TurnColor",
    },
    "colour": _COLOUR,
    "vector": _VECTOR,
}
_TYPES = {
    context: {key.rstrip("!"): kind for kind, keys in kinds.items() for key in keys.split()}
    for context, kinds in _CONTEXTS.items()
}
_REQUIRED = {
    context: [key[:-1] for keys in kinds.values() for key in keys.split() if key.endswith("!")]
    for context, kinds in _CONTEXTS.items()
}
_PLAIN: dict[str, tuple[tuple[type, ...], str]] = {
    "text": ((str,), "text"),
    "boolean": ((bool,), "true or false"),
    "integer": ((int,), "a whole number"),
    "number": ((int, float), "a number"),
    "mapping": ((dict,), "an object"),
    "anything": ((dict, type(None)), "an object"),
}


def format_faults(save: State, strict: bool) -> Iterator[tuple[State | None, str]]:
    """Each wrong value, with its object. They are taken out of `save`, so that later checks can
    trust its types. If `strict`, missing and unknown keys are faults too."""
    judge = _Judge(strict)
    objects = save["ObjectStates"]
    judge.holds(save, "save", "")
    save["ObjectStates"] = [state for state in objects if isinstance(state, dict)]
    yield from ((None, fault) for fault in judge.drain())
    for state, _ in objects_in(save):
        judge.holds(state, "object", "")
        yield from ((state, f"{label(state)}: {fault}") for fault in judge.drain())


class _Judge:
    def __init__(self, strict: bool) -> None:
        self._strict = strict
        self._faults: list[str] = []

    def drain(self) -> list[str]:
        faults, self._faults = self._faults, []
        return faults

    def holds(self, value: Any, kind: str, path: str) -> bool:
        if kind in _PLAIN:
            types, wanted = _PLAIN[kind]
            fits = type(value) in types and (kind != "number" or _is_finite(value))
        elif kind.startswith("["):
            wanted, fits = "a list", isinstance(value, list)
            if fits:
                return all(self.holds(item, kind[1:-1], f"{path}[]") for item in value)
        else:
            wanted, fits = "an object", isinstance(value, dict)
            if fits:
                self._mapping(value, kind, f"{path}." if path else "")
        if not fits:
            self._faults.append(f"`{path}` is {repr(value)[:40]}, where TTS writes {wanted}")
        return fits

    def _mapping(self, mapping: State, kind: str, path: str) -> None:
        types = dict.fromkeys(mapping, kind[1:-1]) if kind.startswith("{") else _TYPES[kind]
        if self._strict:
            missing = (key for key in _REQUIRED.get(kind, ()) if key not in mapping)
            self._faults += [f"`{path}{key}` is missing" for key in missing]
        for key, value in list(mapping.items()):
            if key not in types:
                if self._strict:
                    self._faults.append(f"TTS writes no key `{path}{key}`{suggestion(key, types)}")
            elif (value is None and not self._strict) or not self.holds(
                value, types[key], path + key
            ):
                del mapping[key]


def _is_finite(number: float) -> bool:
    return abs(number) < 3.4e38  # TTS keeps 32-bit floats; a NaN fails too
