"""Whether standees, dice, cut tokens, pawns and cubes are the objects that TTS has for them."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import ImageColor

from pnp.source.model import Card, Deck
from pnp.table.reading import State

KINDS = ("Figurine_Custom", "Custom_Dice", "Custom_Token", "PlayerPawn")

# A six-sided die's picture is a grid of 3 x 3. By the rotation about x and z that turns a face
# up, its cell: TTS's template has 2, 4 and 5 in the middle row, and 1, 3 and 6 below them.
_D6_CELLS = {(270, 0): 6, (0, 0): 3, (0, 270): 7, (0, 90): 4, (0, 180): 5, (90, 0): 8}


class Shown(NamedTuple):
    """A face that a cell of a picture must show."""

    link: str
    face: str
    cell: tuple[int, int, int] = (1, 1, 0)  # columns, rows and slot


def object_name(deck: Deck) -> str:
    """What TTS calls such a piece, or nothing for a card or a tile."""
    if deck.kind == "dice":
        return "Custom_Dice" if len(deck.sides) == 6 else f"Die_{len(deck.sides)}"
    names = {"standees": "Figurine_Custom", "pawns": "PlayerPawn", "cubes": "BlockSquare"}
    return "Custom_Token" if deck.is_cut_out else names.get(deck.kind, "")


def judge(deck: Deck, card: Card, state: State) -> Iterator[str | Shown]:
    """Each fault, and what its pictures must show."""
    name, image = object_name(deck), state.get("CustomImage", {})
    link = image.get("ImageURL")
    if state.get("Name") != name:
        yield f"this is a {state.get('Name')}, not a {name}"
    elif name in ("PlayerPawn", "BlockSquare"):
        wanted = card.values.get("piece_colour", "white")
        found = [255 * state.get("ColorDiffuse", {}).get(part, -1) for part in "rgb"]
        if any(abs(a - b) > 1 for a, b in zip(found, ImageColor.getrgb(wanted), strict=True)):
            yield f"its colour is not {wanted}"
    elif name.startswith("Die_"):
        if state.get("Description", "").replace("\u200b", "") != card.text:
            yield "its tooltip does not say what each number means"
    elif not link:
        yield "it has no picture"
    elif name == "Custom_Dice":
        yield from _die(deck, state, link)
    elif name == "Custom_Token":
        yield Shown(link, card.key)
        if image.get("CustomToken", {}).get("Stackable", True):
            yield "it has no `CustomToken`, or one that stacks and so loses its GM notes"
    else:
        yield Shown(link, card.key)
        yield Shown(image.get("ImageSecondaryURL") or link, card.back_key or card.key)


def _die(deck: Deck, state: State, link: str) -> Iterator[str | Shown]:
    if state["CustomImage"].get("CustomDice") != {"Type": 1}:
        yield "its `CustomDice` is not that of a six-sided die"
    named = {}
    for side in state.get("RotationValues", ()):
        turn = side.get("Rotation")
        if isinstance(turn, dict) and all(isinstance(turn.get(a), int | float) for a in "xz"):
            named[turn["x"] % 360, turn["z"] % 360] = str(side.get("Value")).replace("\u200b", "")
    for (rotation, slot), face in zip(_D6_CELLS.items(), deck.sides, strict=True):
        yield Shown(link, face.key, (3, 3, slot))
        if named.get(rotation) != (face.name or face.id):
            yield f"the side that shows `{face.id}` is called `{named.get(rotation, '')}`"
