"""Small projects whose faces are simple pictures, and the table's part of their build."""

import json
from collections import Counter
from pathlib import Path

from PIL import Image, ImageDraw

from pnp import outputs
from pnp.check.built import Built
from pnp.errors import raise_errors
from pnp.files import digest, write_atomically
from pnp.source.formats.documents import parse_document
from pnp.source.model import Card, Deck, Project
from pnp.source.settings.table import TableSettings, table_mistakes
from pnp.table.planning import plan_table
from pnp.table.save import save_files
from pnp.table.sheet_pixels import compose
from pnp.table.sheets import plan_assets
from pnp.units import MM, pixels


def deck(name, count=3, *, size=(16, 22), copies=1, backs=("back",), **more):
    """Cards c1, c2, ... take `backs` in turn; None is no back. The size is in mm."""
    cards = tuple(
        Card(name, f"c{n + 1}", f"Card {n + 1}", "", copies, back=backs[n % len(backs)])
        for n in range(count)
    )
    rears = tuple(Card(name, back, back, "", is_back=True) for back in dict.fromkeys(backs) if back)
    return Deck(name, name.title(), size[0] * MM, size[1] * MM, cards, rears, **more)


def project(*decks, settings="", folder=Path("game"), **more):
    document = parse_document(settings, folder / "pnp.yaml")
    table = document.section(TableSettings, "table").for_decks(decks)
    game = Project("orchard", "Orchard", folder, document, decks, table=table, **more)
    raise_errors(table_mistakes(table, decks, game.players, document))
    return game


def colour_of(key):
    return tuple(bytes.fromhex(digest(key.encode())[:6]))


def flat(deck, card):
    return Image.new("RGB", (pixels(deck.width), pixels(deck.height)), colour_of(card.key))


def lettered(deck, card):
    """Faces that differ only in a few small letters."""
    face = Image.new("RGB", (pixels(deck.width), pixels(deck.height)), "#f4ecd8")
    pen = ImageDraw.Draw(face)
    pen.rectangle((6, 6, face.width - 7, 30), "#b02030")
    pen.text((10, 50), card.key, "#202020", font_size=20)
    return face


def build(game, folder, draw=lettered):
    """Write the card images, the assets, the save and the Saved Objects."""
    plan = plan_table(game, None)
    faces = {card.key: draw(deck, card) for deck, card in game.faces()}
    for key, face in faces.items():
        file = folder / outputs.card_image(key)
        file.parent.mkdir(parents=True, exist_ok=True)
        face.save(file, compress_level=1)
    names = {}
    for each in plan_assets(game, plan):
        asset = compose(each, ((key, faces[key]) for key in each.faces))
        write_atomically(folder / outputs.ASSETS / asset.name, asset.data)
        names[each.key] = asset.name
    for path, data in save_files(game, None, plan, names, None, folder).files.items():
        write_atomically(folder / path, data)
    next(iter(faces.values())).resize((256, 256)).save(folder / outputs.thumbnail(game.id))
    return Built(folder, game, None)


def unpainted_save(game):
    """The save alone, with links to pictures that are never made."""
    plan = plan_table(game, None)
    names = {each.key: f"{digest(each.key.encode())}.jpg" for each in plan_assets(game, plan)}
    rulebook = game.rulebook and "rules.pdf"
    made = save_files(game, None, plan, names, rulebook, Path("output"))
    return json.loads(made.files[outputs.save(game.id)])


def read_save(built):
    return json.loads((built.folder / outputs.save(built.project.id)).read_bytes())


def pile_of(save, notes):
    return next(state for state in save["ObjectStates"] if state["GMNotes"] == notes)


def pieces(states):
    for state in states:
        if "ContainedObjects" in state:
            yield from pieces(state["ContainedObjects"])
        elif "/" in state["GMNotes"]:
            yield state


def copies_in(save):
    return Counter(piece["GMNotes"] for piece in pieces(save["ObjectStates"]))
