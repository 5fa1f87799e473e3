"""What the source says is on a card, and where: worked out without the layout's painter."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pnp.check.printed.art import small_picture
from pnp.drawing import geometry
from pnp.drawing.items import Box, Matrix
from pnp.drawing.picture_files import SUFFIXES
from pnp.errors import NOWHERE, Problem, raise_errors
from pnp.layout.expressions.cells import cell_of, plain_name
from pnp.layout.expressions.scope import CardData, DeckData, Scope
from pnp.layout.language.compiler import Layout, compile_layout
from pnp.layout.language.elements import Element, Expander
from pnp.layout.language.library import Library
from pnp.layout.language.values import Length
from pnp.layout.limits import Budget, Exhausted
from pnp.source.model import Card, Deck, Project
from pnp.source.paths import find_file
from pnp.source.styled_text import as_printed, runs_of

_STACKS = ("row", "column", "grid")
_TURNS = {"right": 90, "over": 180, "left": 270}
_OBLONG = 1.1
_NOT_COLUMNS = ("card", "deck", "game", "values", "low_ink")


@dataclass(frozen=True, slots=True)
class Frame:
    """Where something lies. Only a typesetter can place what is in a stack or fits its content,
    so of that we know no more than the room that it has."""

    box: Box | None  # in its own space; None if only `room` is known
    room: Box  # on the card
    unclipped: Box | None  # the part of the card where no clip can cut it
    matrix: Matrix = geometry.IDENTITY  # from its own space to the card's
    is_scale_known: bool = True
    opacity: float = 1.0
    slots: tuple[tuple[Element, int], ...] = ()  # its place in each stack around it

    def is_apart_from(self, other: "Frame") -> bool:
        theirs = dict(other.slots)
        return any(theirs.get(stack, at) != at for stack, at in self.slots)


@dataclass(frozen=True, slots=True)
class Content:
    """One element of the layout on one card."""

    element: Element
    frame: Frame
    value: str = ""  # a text, or the name of the art
    file: Path | None = None  # of the art, unless it is missing
    has_colours: bool = False  # whether a workbook colours some of the text

    @property
    def kind(self) -> str:
        return self.element.kind

    def get(self, key: str, default: Any = None) -> Any:
        return self.element.get(key, default)


class Contents:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._library = Library(project)
        self._layouts: dict[str, Layout] = {}
        self._decks: dict[str, DeckData] = {}
        self._files: dict[tuple[str, Path | None, Path | None], Path | None] = {}

    def of(self, deck: Deck, card: Card) -> list[Content]:
        """From the bottom up. Raises PnpError if the layout has a mistake."""
        if card.layout not in self._layouts:
            self._layouts[card.layout] = compile_layout(self._library.load(card.layout, deck.place))
        if deck.id not in self._decks:
            self._decks[deck.id] = DeckData(self._project, deck, False)
        layout, cut = self._layouts[card.layout], Box(0, 0, deck.width, deck.height)
        scope = Scope(CardData(self._decks[deck.id], card), Budget(), layout.variables)
        expander = Expander(layout)
        try:
            found = list(_walk(expander.expand(layout.nodes, scope), Frame(cut, cut, cut)))
            contents = [self._filled(each, card, layout) for each in found]
        except (Exhausted, RecursionError):
            contents = []
            raise_errors([Problem("this card's layout asks for too much", card.place)])
        raise_errors([*layout.problems, *(Problem(f.message, f.place) for f in expander.faults)])
        return contents

    def _filled(self, content: Content, card: Card, layout: Layout) -> Content:
        if content.kind not in ("text", "art"):
            return content
        cell = _from_cells(content.element, card)
        if content.kind == "text":
            has_colours = any(run.style.colour for run in runs_of(cell))
            return replace(content, value=as_printed(cell).strip(), has_colours=has_colours)
        value = cell.strip()
        key = value, content.element.place_of("art").file, layout.file
        if key not in self._files:
            endings = ("",) if value.lower().endswith(SUFFIXES) else ("", *SUFFIXES)
            paths = (
                find_file(self._project, value + ending, NOWHERE, beside=beside).path
                for ending in endings
                for beside in key[1:]
            )
            self._files[key] = None if "://" in value else next(filter(None, paths), None)
        content = replace(content, value=value, file=self._files[key])
        return _turned_to_fit(content) if content.get("turn") == "auto" else content


def _turned_to_fit(art: Content) -> Content:
    """A portrait picture in a landscape box is turned to the left."""
    box, file = art.frame.box, art.file
    if not (box and file and box.width > _OBLONG * box.height):
        return art
    found = small_picture(file, (0, 0, 0), file.stat().st_mtime_ns)
    if not found or found[1][1] <= _OBLONG * found[1][0]:
        return art
    matrix = geometry.multiply(art.frame.matrix, geometry.about(geometry.centre_of(box), 270))
    box = geometry.centred(box, box.height, box.width)
    return replace(art, frame=replace(art.frame, box=box, matrix=matrix))


def _from_cells(element: Element, card: Card) -> str:
    """A value that is made of columns alone is made again, from the row itself."""
    value: str = element.get(element.kind)
    setting, scope = element.settings[element.kind], element.scope
    headers = {
        spell(each): each for spell in (plain_name, str) for each in reversed([*card.fields])
    }
    names = setting.formula.names
    if not names or not all(
        name in headers
        and name not in (*_NOT_COLUMNS, *card.values)
        and scope.look_up(name) is scope.data.look_up(name)  # no variable hides it
        for name in names
    ):
        return value
    made = setting.formula.evaluate(lambda name: cell_of(card.fields[headers[name]]), Budget())
    parsed = setting.parse(made) or ""
    return parsed if isinstance(parsed, str) else str(parsed)


def _walk(elements: Iterable[Element], parent: Frame) -> Iterator[Content]:
    for element in elements:
        if element.is_empty or element.get("opacity") == 0 or element.get("scale") == 0:
            continue
        frame = _frame_of(element, parent)
        if element.kind in ("group", *_STACKS):
            if inside := list(_inside(element, frame)):
                yield Content(element, frame)
                yield from inside
        else:
            yield Content(element, frame)


def _inside(element: Element, frame: Frame) -> Iterator[Content]:
    if element.kind in _STACKS:
        for at, child in enumerate(element.children):
            slots = (*frame.slots, (element, at))
            yield from _walk([child], replace(frame, box=None, slots=slots))
        return
    box = frame.box
    if box and (padding := element.get("padding")):
        box = geometry.inset(box, *(side.of(min(box.width, box.height)) for side in padding))
    if (canvas := element.get("canvas")) and box:
        if min(box.width, box.height) <= 0:
            return
        own = Box(*canvas)
        onto = geometry.mapping(own, geometry.fitted(box, own.width, own.height))
        frame = replace(frame, matrix=geometry.multiply(frame.matrix, onto))
        box = Box(0, 0, own.width, own.height)
    is_scale_known = frame.is_scale_known and bool(box or not canvas)
    yield from _walk(element.children, replace(frame, box=box, is_scale_known=is_scale_known))


def _frame_of(element: Element, parent: Frame) -> Frame:
    box, room, is_known = None, parent.room, False
    if parent.box:
        (x, width, knows_x), (y, height, knows_y) = (
            _span(element, parent.box, at) for at in (0, 1)
        )
        box, is_known = Box(x, y, width, height), knows_x and knows_y
    degrees = element.get("rotate", 0) + _TURNS.get(element.get("turn"), 0)
    scale, flip = element.get("scale", 1), element.get("flip")
    matrix = parent.matrix
    if degrees or scale != 1 or flip:
        across = -scale if flip in ("horizontal", "both") else scale
        down = -scale if flip in ("vertical", "both") else scale
        middle = geometry.centre_of(box) if box else (0, 0)
        matrix = geometry.multiply(matrix, geometry.about(middle, degrees, across, down))
    if box and is_known:
        if element.get("turn") in ("left", "right"):
            box = geometry.centred(box, box.height, box.width)
        room = geometry.moved_box(box, matrix)
    elif box:
        room = geometry.moved_box(box, parent.matrix)
    unclipped = parent.unclipped
    if element.get("clip") and unclipped:
        inner = inner_part(element, element.get("clip"), box) if box and is_known else None
        is_square = not (matrix[0] * matrix[1])
        unclipped = (
            is_square and inner and geometry.overlap(unclipped, geometry.moved_box(inner, matrix))
        ) or None
    opacity = parent.opacity * element.get("opacity", 1)
    box = box if is_known else None
    return Frame(box, room, unclipped, matrix, parent.is_scale_known, opacity, parent.slots)


def inner_part(element: Element, shape: object, box: Box) -> Box | None:
    """A box that is wholly inside a named shape."""
    side = min(box.width, box.height)
    if shape in (True, "rectangle"):
        corner = 0.3 * min(
            side / 2, max((each.of(side) for each in element.get("radius", ())), default=0)
        )
        return geometry.inset(box, corner, corner, corner, corner)
    if shape in ("circle", "ellipse", "outline", "hexagon", "diamond"):
        share = 0.45 if shape in ("diamond", "hexagon") else 0.6
        return geometry.centred(box, side * share, side * share)
    return None


def _span(element: Element, parent: Box, axis: int) -> tuple[float, float, bool]:
    """Its start and length across or down; or, if it fits its content, those of its room."""
    keys = (("left", "right", "x", "width"), ("top", "bottom", "y", "height"))[axis]
    start, whole = parent[axis], parent[axis + 2]
    near, far, middle, size = (
        each.of(whole) if isinstance(each := element.get(key), Length) else None for key in keys
    )
    is_from_far = far is not None and near is None
    if inset := element.get("inset"):
        top, right, bottom, left = (side.of(whole) for side in inset)
        near = (top if axis else left) if near is None else near
        far = (bottom if axis else right) if far is None else far
    if size is None and element.get(keys[3]):
        before = 0 if near is None or is_from_far or middle is not None else near
        after = far if far is not None and is_from_far else 0
        return start + before, whole - before - after, False
    if size is None and element.kind != "text" and element.get("size"):
        size = element.get("size").of(min(parent.width, parent.height))
    if size is None:
        first, last = near or 0, whole - (far or 0)
        size = last - first if middle is None else 2 * min(middle - first, last - middle)
    size = max(size, 0)
    if middle is not None:
        return start + middle - size / 2, size, True
    if is_from_far:
        return start + whole - (far or 0) - size, size, True
    return start + ((whole - size) / 2 if near is None else near), size, True
