"""Small saves for the simulated table."""

from pnp.simtable.table import Table

SHEET = {
    "FaceURL": "file:////faces.png",
    "BackURL": "file:////back.png",
    "NumWidth": 2,
    "NumHeight": 2,
}


def thing(kind, guid, x=0, z=0, *, y=1, down=False, scale=1, **more):
    transform = {"posX": x, "posY": y, "posZ": z, "rotX": 0, "rotY": 180, "rotZ": 180 * down}
    transform |= {"scaleX": scale, "scaleY": 1, "scaleZ": scale}
    return {"GUID": guid, "Name": kind, "Transform": transform, "GMNotes": guid, **more}


def card(guid, x=0, z=0, slot=0, **more):
    looks = {"CardID": 100 + slot, "CustomDeck": {"1": SHEET}, "Nickname": f"The {guid}"}
    return thing("Card", guid, x, z, **looks | more)


def deck(guid, names, x=0, z=0, down=True, **more):
    cards = [card(name, slot=slot % 4) for slot, name in enumerate(names)]
    return thing("Deck", guid, x, z, down=down, ContainedObjects=cards, **more)


def hand(colour, z):
    zone = thing("HandTrigger", f"hand{colour}", 0, z, y=4.81, FogColor=colour, Locked=True)
    zone["Transform"] |= {"rotY": 180 * (z > 0), "scaleX": 11.7, "scaleY": 9.17, "scaleZ": 4.9}
    return zone


def save_of(*objects, lua="", xml="", **more):
    states = [hand("White", -20), hand("Green", 20), *objects]
    return {"Table": "Table_RPG", "LuaScript": lua, "XmlUI": xml, "ObjectStates": states, **more}


def table_of(*objects, lua="", xml="", seed=0, **switches):
    return Table(save_of(*objects, lua=lua, xml=xml), seed, ("White", "Green"), switches)


def loose(table):
    """The pieces that are not zones, by their GMNotes."""
    return {piece.notes: piece for piece in table.pieces() if not piece.is_zone}


def chat(table):
    return [message.text for message in table.messages]


def complaints(table):
    return " / ".join(map(str, table.faults))
