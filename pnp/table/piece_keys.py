"""The keys of a save that say what kind of piece an object is, and what it shows."""

from collections.abc import Sequence

from PIL import ImageColor

from pnp.source.model import Card, Deck
from pnp.table import sizes
from pnp.table.reading import State
from pnp.table.sheets import Sheet

CARD_EDGE = "#b6b6b6"
CARDBOARD = "#86684c"

_CARD_SHAPES = {"rounded": 0, "rectangle": 1, "hexagon": 3, "circle": 4}
_TILE_SHAPES = {"rectangle": 0, "hexagon": 1, "circle": 2, "rounded": 3}
_D6 = 1  # as a CustomDice.Type
_D6_ROTATIONS = ((-90.0, 0.0), (0.0, 0.0), (0.0, -90.0), (0.0, 90.0), (0.0, -180.0), (90.0, 0.0))
_PAWN_MATERIALS = ("White", "Red", "Orange", "Yellow", "Green", "Blue", "Purple", "Pink")


def tint(colour: str) -> State:
    parts = ImageColor.getrgb(colour)
    return {name: round(part / 255, 4) for name, part in zip("rgb", parts, strict=False)}


def rotation_values(values: Sequence[str]) -> list[State]:
    """Of a six-sided die, from the face that is a plain die's 1."""
    return [
        {"Value": value, "Rotation": {"x": x, "y": 0.0, "z": z}}
        for value, (x, z) in zip(values, _D6_ROTATIONS, strict=True)
    ]


def card_keys(deck: Deck, sheet: Sheet, key: int, front: str, back: str) -> dict[str, State]:
    """By Card.key, for the cards of one sheet."""
    entry = {
        "FaceURL": front,
        "BackURL": back,
        "NumWidth": sheet.front.columns,
        "NumHeight": sheet.front.rows,
        "BackIsHidden": True,
        "UniqueBack": sheet.back is not None and len(sheet.back.cells) > 1,
        "Type": _CARD_SHAPES[deck.outline],
    }
    return {
        card.key: {
            "Name": "Card",
            "ColorDiffuse": tint(CARD_EDGE),
            "HideWhenFaceDown": True,
            "Hands": True,
            "CardID": key * 100 + slot,
            "SidewaysCard": sizes.is_sideways(deck),
            "CustomDeck": {str(key): entry},
        }
        for slot, card in enumerate(sheet.cards)
    }


def pictured_keys(deck: Deck, front: str, back: str = "") -> State:
    """Of a piece that has pictures of its own. None may stack, as a stack forgets GMNotes."""
    image: State = {
        "ImageURL": front,
        "ImageSecondaryURL": back,
        "ImageScalar": 1.0,
        "WidthScale": 0.0,
    }
    keys = {"ColorDiffuse": tint("white"), "CustomImage": image}
    if deck.kind == "standees":
        image["ImageSecondaryURL"] = back or front
        return keys | {"Name": "Figurine_Custom"}
    if deck.kind == "dice":
        image["CustomDice"] = {"Type": _D6}
        names = [face.name or face.id for face in deck.sides]
        return keys | {"Name": "Custom_Dice", "RotationValues": rotation_values(names)}
    if deck.is_cut_out:
        image["CustomToken"] = {
            "Thickness": sizes.TILE_THICKNESS,
            "MergeDistancePixels": 15.0,
            "StandUp": False,
            "Stackable": False,
        }
        return keys | {"Name": "Custom_Token"}
    image["CustomTile"] = {
        "Type": _TILE_SHAPES[deck.outline],
        "Thickness": sizes.TILE_THICKNESS,
        "Stackable": False,
        "Stretch": True,
    }
    return keys | {
        "Name": "Custom_Tile",
        "ColorDiffuse": tint(CARDBOARD),
        "HideWhenFaceDown": bool(back) and deck.kind == "tokens",
    }


def plain_keys(deck: Deck, card: Card) -> State:
    """Of a piece that is one of TTS's own models: a pawn, a cube or a numbered die."""
    if deck.kind == "dice":
        return {"Name": f"Die_{len(deck.sides)}", "ColorDiffuse": tint("white"), "MaterialIndex": 0}
    colour = tint(card.values.get("piece_colour", "white"))
    if deck.kind == "cubes":
        return {"Name": "BlockSquare", "ColorDiffuse": colour}
    seat = card.values.get("piece_seat")
    material = _PAWN_MATERIALS.index(seat) if seat in _PAWN_MATERIALS else 0
    return {"Name": "PlayerPawn", "ColorDiffuse": colour, "MaterialIndex": material}
