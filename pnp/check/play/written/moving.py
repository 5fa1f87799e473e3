"""Making a move as a person would: from the screen, by the table's buttons, or by dragging."""

import re
from collections.abc import Sequence
from typing import Any

from pnp.check.play.guide import MOST_PAGES, Disagreement, Person, as_read, in_play, require, signs
from pnp.check.play.written.reading import Zones
from pnp.simtable.observations import Piece

_MOST_STEPS = 8  # clicks for one move


def with_names(text: str, colours: Sequence[str]) -> str:
    def named(found: re.Match[str]) -> str:
        return colours[int(found[1]) - 1] if 0 < int(found[1]) <= len(colours) else found[0]

    return re.sub(r"[Pp]layer (\d+)", named, text)


def buttons(person: Person) -> list[str]:
    """The text of each choice on the person's screen, on every page."""
    texts: list[str] = []
    for _ in range(MOST_PAGES):
        page = [each for each in person.table.controls(person.colour) if "choice-" in each.id]
        if page and as_read(page[-1].text) in texts:
            break
        texts += (as_read(each.text) for each in page)
        if not page or not page[-1].text.startswith("More ("):
            break
        person.table.click(person.colour, page[-1].id)
    return texts


def start_afresh(person: Person) -> None:
    """Forget any card that was picked up earlier."""
    if "Back" in buttons(person):
        person.click(lambda text: text == "Back", "`Back`")
        person.table.settle()


def by_screen(person: Person, option: Any, word: str, colours: Sequence[str]) -> None:
    label = with_names(option["label"], colours)
    labels = [with_names(part["label"], colours) for part in option["parts"]]
    longer = f"{label}: {', '.join(labels)}"
    whole = [f"{longer} ({option['move']})", longer, f"{label} ({option['move']})", label]
    steps = []
    for count, part in reversed(list(enumerate(option["parts"], 1))):
        step = f"{word} {', '.join(labels[:count])}..."
        steps += [f"{step} ({part.get('id') or part.get('zone')})", step]
    for _ in range(_MOST_STEPS):
        texts = buttons(person)
        text = next((each for each in (*whole, *steps, f"{word}...") if each in texts), None)
        if text is None:
            break
        person.click(text.__eq__, f"`{text}`")
        if text in whole:
            return
    raise Disagreement(f"{person.colour}'s screen has no button for `{option['move']}`")


def loose_piece(person: Person, zones: Zones, part: Any) -> Piece | None:
    """The card of a part, if the person can drag it."""
    for piece in in_play(person.table):
        is_theirs = not piece.locked and person.colour not in piece.invisible_to
        if is_theirs and piece.notes == part["card"] and zones.at(piece.x, piece.z) == part["zone"]:
            return piece
    return None


def button_below(person: Person, piece: Piece) -> Piece | None:
    """The lit button that belongs to a card."""
    reach = 0.7 * max(piece.width, piece.depth) + 0.3
    near = [
        plate
        for plate in signs(person.table)
        if plate.buttons[0].clickable and person.colour not in plate.invisible_to
        if plate.memo.endswith(" " + piece.memo.split(" ", 3)[-1])
        if abs(complex(plate.x - piece.x, plate.z - piece.z)) < reach
    ]
    return next(iter(near), None)


def elsewhere(person: Person, zones: Zones, home: str) -> tuple[float, float]:
    """A point of the table that is in no zone, and well clear of `home`."""
    area = zones.areas[home]
    clear = area.width + area.depth
    for _ in range(200):
        x, z = person.chance.uniform(-26, 26), person.chance.uniform(-16, 16)
        is_far = abs(x - area.x) + abs(z - area.z) > clear / 2 + 2
        if is_far and zones.at(x, z) is None:
            return x, z
    return -area.x, -area.z


def on_table(person: Person, zones: Zones, option: Any, rivals: Sequence[Any]) -> bool:
    """False, with nothing done, if the table has no sure way. `rivals` are the other legal
    options with the same first part."""
    parts = option["parts"]
    kinds = [part["kind"] for part in parts]
    piece = loose_piece(person, zones, parts[0]) if kinds[:1] == ["card"] else None
    if not piece:
        return False
    button = button_below(person, piece)
    require(button, f"the legal {piece.notes} is not lit, and has no button")
    if not rivals and button and person.chance.random() < 0.5:
        person.press([button], f"`{option['move']}`")
    elif kinds == ["card"] and not rivals:
        person.lift(piece)
        person.drop(*elsewhere(person, zones, parts[0]["zone"]))
    elif kinds == ["card", "zone"] and _is_only_way(zones, option, rivals):
        target = zones.areas[parts[1]["zone"]]
        person.lift(piece)
        person.drop(target.x, target.z)
    else:
        return False
    return True


def _is_only_way(zones: Zones, option: Any, rivals: Sequence[Any]) -> bool:
    """Whether dropping the card on its zone can mean nothing else."""
    home, target = (part["zone"] for part in option["parts"])
    area = zones.areas.get(target)
    others = [part for each in rivals for part in each["parts"][1:]]
    is_shared = any(part["kind"] != "zone" or part["zone"] == target for part in others)
    return bool(area and zones.at(area.x, area.z) == target != home and not is_shared)
