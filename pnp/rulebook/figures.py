"""Cards and pictures, in rows with captions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from pnp.drawing.geometry import mapping, outline_contour
from pnp.drawing.items import Box, Colour, Group, Item, Shape, Stroke
from pnp.errors import Place, PnpError, Problem, failure, problem_of, suggestion
from pnp.layout.text.markup import escape
from pnp.rulebook.inline import markup_of
from pnp.rulebook.page_parts import PagePart, gap, joined, shifted
from pnp.rulebook.page_setter import PageSetter
from pnp.source.paths import find_file
from pnp.units import INCH, MM, parse_length

CARD_PREFIX = "card:"
MAX_FIGURES = 2000
GUTTER = 3.5 * MM
_CARD_SCALE = 0.66  # of its true size, unless a size is given
_SMALLEST_CARD = 24 * MM  # to which a row shrinks its cards before it wraps
_SMALL_PIECE = 30 * MM  # tokens up to this size are shown at their true size
_PICTURE_DPI = 150
_TALLEST = 0.7  # of the page
_EDGE = Stroke(Colour(0.45, 0.45, 0.47), 0.4)


@dataclass(frozen=True, slots=True)
class Figure:
    """Items drawn in `natural`, to be shown `width` wide."""

    items: tuple[Item, ...]
    natural: Box
    width: float
    place: Place
    caption: str = ""
    is_sized: bool = False  # its author gave the width

    @property
    def height(self) -> float:
        return self.width * self.natural.height / self.natural.width

    def at(self, x: float, y: float) -> Item:
        return Group(self.items, mapping(self.natural, Box(x, y, self.width, self.height)))


class Figures:
    def __init__(self, setter: PageSetter) -> None:
        self._setter = setter
        self._faces = {card.key.casefold(): card for _, card in setter.project.faces()}
        self._count = 0

    def read(self, nodes: Sequence[SyntaxTreeNode], room: float) -> list[Figure]:
        """The figures of `![caption](target "width")`, none wider than `room`."""
        figures: list[Figure] = []
        for node in nodes:
            target, caption = str(node.attrs["src"]), markup_of(node.children)
            place = self._setter.manuscript.place_of(node, target)
            width = self._width(str(node.attrs.get("title", "")), room, place)
            for figure in self.find(target, place):
                tallest = _TALLEST * self._setter.theme.frame.height
                most = min(room, tallest * figure.width / figure.height)
                figures.append(
                    replace(
                        figure,
                        width=min(width or figure.width, most),
                        caption=figure.caption if caption == "\\*" else caption,
                        is_sized=width is not None,
                    )
                )
        return figures

    def find(self, target: str, place: Place) -> list[Figure]:
        """What `target` names; nothing, and a problem, if it names nothing."""
        try:
            if target.lower().startswith(CARD_PREFIX):
                keys = self._keys(target[len(CARD_PREFIX) :].strip(), place)
                self._tally(len(keys), place)
                return [self._card(key, place) for key in keys]
            self._tally(1, place)
            return [self._picture(target, place)]
        except PnpError as error:
            self._setter.report(error.problems)
        except OSError as error:
            self._setter.report([problem_of(error)])
        return []

    def rows(self, figures: Sequence[Figure], room: float) -> list[PagePart]:
        """Centred; a grid if one row would make them too small."""
        parts: list[PagePart] = []
        for row in _wrapped(_fitted(figures, room), room):
            spare = room - sum(figure.width + GUTTER for figure in row) + GUTTER
            # Captions may use some of the room that the row leaves.
            widening = min(spare / len(row), 12 * MM) if any(f.caption for f in row) else 0.0
            widening = spare if len(row) == 1 else widening * (len(row) == len(figures))
            x = (spare - widening * len(row)) / 2
            height = max(figure.height for figure in row)
            cells: list[PagePart] = []
            for figure in row:
                cell = self.captioned(figure, figure.width + widening, height)
                cells.append(PagePart(cell.height, shifted(cell.items, x, 0)))
                x += figure.width + widening + GUTTER
            items = tuple(item for cell in cells for item in cell.items)
            parts += (gap(GUTTER), PagePart(max(cell.height for cell in cells), items))
        return parts[1:]

    def captioned(self, figure: Figure, room: float, height: float) -> PagePart:
        """The figure in the middle of `room`, standing on `height`, with its caption below."""
        picture = PagePart(height, (figure.at((room - figure.width) / 2, height - figure.height),))
        style = replace(self._setter.theme.small, align="centre", italic=True)
        caption = self._setter.lines(figure.caption, room, style, figure.place)
        return joined([picture, gap(1.2 * MM), *caption]) if caption else picture

    def _tally(self, count: int, place: Place) -> None:
        self._count += count
        if self._count > MAX_FIGURES:
            message = f"a rulebook may show {MAX_FIGURES:,} cards and pictures; show fewer"
            raise failure(message, Place(place.file))

    def _width(self, typed: str, room: float, place: Place) -> float | None:
        """A title that does not start with a digit is an ordinary Markdown title."""
        typed = typed.strip()
        if not typed[:1].isdigit():
            return None
        try:
            is_share = typed.endswith("%")
            width = parse_length(typed[:-1], "pt") * room / 100 if is_share else parse_length(typed)
        except ValueError:
            width = 0
        if width < MM:
            message = f'`{typed}` is not a width; write it like "40mm", "1.5in" or "50%"'
            self._setter.report([Problem(message, place, "warning")])
        return width if width >= MM else None

    def _keys(self, typed: str, place: Place) -> list[str]:
        wanted = unquote(typed).casefold()
        if card := self._faces.get(wanted):
            return [card.key]
        deck_id, _, name = wanted.partition("/")
        for deck in self._setter.project.decks:
            if deck.id.casefold() == deck_id:
                named = [card for card in deck.cards if card.name.casefold() == name]
                backs = deck.backs[:1] if name == "back" else ()
                if cards := deck.cards if name == "*" else named[:1] or backs:
                    return [card.key for card in cards]
        keys = [card.key for card in self._faces.values()]
        hint = suggestion(typed, keys) or "; write `card:<deck>/<id>`, as `pnp cards` lists them"
        raise failure(f"no card `{typed}`{hint}", place)

    def _card(self, key: str, place: Place) -> Figure:
        drawing = self._setter.drawing(key)
        box = Box(0, 0, drawing.width, drawing.height)
        cut = outline_contour(drawing.outline, box)
        items = (
            Shape(cut, Colour(1, 1, 1)),
            Group(drawing.items, clip=cut),
            Shape(cut, stroke=_EDGE),
        )
        width = max(_CARD_SCALE * box.width, min(box.width, _SMALL_PIECE))
        return Figure(items, box, width, place, escape(self._faces[key.casefold()].name))

    def _picture(self, typed: str, place: Place) -> Figure:
        from pnp.layout.art import frame, show
        from pnp.layout.art_files import load_art

        if typed.lower().startswith(("http:", "https:", "data:")):
            message = "pictures are not fetched; save it in the project's folder and give its path"
            raise failure(f"`{typed[:60]}`: {message}", place)
        for spelling in dict.fromkeys((typed, unquote(typed))):
            found = find_file(self._setter.project, spelling, place, beside=place.file)
            self._setter.inputs += found.inputs
            if found.path:
                art = load_art(found.path, self._setter.typesetter.fonts)
                self._setter.inputs += art.inputs
                self._setter.report(art.problems)
                artwork = art.artwork
                width = math.inf if artwork.is_scalable else artwork.width * INCH / _PICTURE_DPI
                width = min(width, self._setter.theme.frame.width)
                box = Box(0, 0, width, width * artwork.height / artwork.width)
                return Figure((show(art, *frame(art, box, "fit")),), box, width, place)
        raise failure(f"no picture `{typed}`; give its path from the rulebook's folder", place)


def _fitted(figures: Sequence[Figure], room: float) -> list[Figure]:
    """Those of no stated width, shrunk so that they fill one row, or the rows of a grid evenly."""
    free = [figure.width for figure in figures if not figure.is_sized]
    if not free:
        return list(figures)
    fixed = sum(figure.width + GUTTER for figure in figures) - GUTTER - sum(free)
    scale = min(1.0, (room - fixed) / sum(free))
    if scale < 1 and scale * max(free) < _SMALLEST_CARD:
        across = max(1, math.ceil((room + GUTTER) / (max(free) + GUTTER)))
        across = max(across, 2 if len(free) > 1 else 1)
        scale = min(1.0, ((room + GUTTER) / across - GUTTER) / max(free))
    scale = scale if scale > 0 else 1.0
    return [each if each.is_sized else replace(each, width=each.width * scale) for each in figures]


def _wrapped(figures: Sequence[Figure], room: float) -> list[list[Figure]]:
    rows: list[list[Figure]] = []
    used = math.inf
    for figure in figures:
        if used + figure.width > room + 0.01:
            rows.append([])
            used = 0.0
        rows[-1].append(figure)
        used += figure.width + GUTTER
    return rows
