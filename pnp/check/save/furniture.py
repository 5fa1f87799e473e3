"""Whether the save's table is furnished: seats, dice, snap points, the rulebook, the script."""

import math
from collections import Counter
from collections.abc import Iterator

from pnp.source.model import Project
from pnp.table import sizes
from pnp.table.plan import Spot, TablePlan
from pnp.table.reading import State, label

_NEAR = 0.1


def table_faults(save: State, project: Project, plan: TablePlan) -> Iterator[str]:
    objects = save["ObjectStates"]
    has_surface = any(deck.kind == "surface" for deck in project.decks)
    table = "Table_Custom" if has_surface else "Table_RPG"
    if save.get("Table") != table:
        yield f"the pieces are laid out for `{table}`, but the table is `{save.get('Table')}`"
    if has_surface and not save.get("TableURL"):
        yield "the table has lost its surface"
    yield from _hand_faults(save, plan)
    for state in objects if not plan.problems else ():  # the build has warned of an area
        if state.get("Name") != "HandTrigger" and not _is_on_table(state.get("Transform", {})):
            yield f"{label(state)} is not on the table"

    dice = Counter((state.get("Name"), state.get("GMNotes")) for state in objects)
    for (kind, role), count in Counter((f"Die_{d.sides}", d.role) for d in plan.dice).items():
        if dice[kind, role] != count:
            yield f"there are {dice[kind, role]} of the {kind} `{role}`, but should be {count}"

    points = [point.get("Position", {}) for point in save.get("SnapPoints", [])]
    for spot in plan.snap_points:
        if not any(_is_at(spot, point.get("x"), point.get("z")) for point in points):
            yield f"the snap point at x {spot.x:.1f}, z {spot.z:.1f} is missing"

    books = (state.get("CustomPDF", {}) for state in objects if state.get("Name") == "Custom_PDF")
    has_book = any(book.get("PDFUrl", "").endswith(".pdf") for book in books)
    if project.rulebook and plan.rulebook and not has_book:
        yield "the rulebook is not on the table"

    settings = project.table
    has_button = settings.deal or (settings.areas and not project.rules)
    if has_button and not save.get("LuaScript", "").strip():
        yield "the script is missing"
    if has_button and "shuffleAndDeal" not in save.get("XmlUI", ""):
        yield "the deal button is missing"


def _hand_faults(save: State, plan: TablePlan) -> Iterator[str]:
    hands = save.get("Hands", {})
    if not hands.get("Enable", True) or hands.get("Hiding", 0) != 0:
        yield "hands are turned off, or not hidden from the other players"
    zones = [state for state in save["ObjectStates"] if state.get("Name") == "HandTrigger"]
    for seat in plan.seats:
        own = [zone.get("Transform", {}) for zone in zones if zone.get("FogColor") == seat.colour]
        if not any(_is_at(seat.hand, at.get("posX"), at.get("posZ")) for at in own):
            yield f"{seat.colour} has no hand zone at its seat"


def _is_at(spot: Spot, x: float | None, z: float | None) -> bool:
    return x is not None and z is not None and math.hypot(x - spot.x, z - spot.z) < _NEAR


def _is_on_table(transform: State) -> bool:
    x, y, z = (transform.get(f"pos{axis}", 0) for axis in "XYZ")
    return bool(
        abs(x) <= sizes.HALF_WIDTH and abs(z) <= sizes.HALF_DEPTH and y > sizes.SURFACE - _NEAR
    )
