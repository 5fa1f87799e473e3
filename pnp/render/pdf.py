"""PDF documents of drawn items and placed stamps.

As in a drawing, lengths are in points from the page's top left, and y grows downward.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from pnp.drawing.items import Box, Contour, Font, Item
from pnp.render.artwork import Encoder, encode_for_print, size_needed
from pnp.render.objects import Objects, text_string
from pnp.render.stamp import (
    Bitmap,
    Pen,
    Resources,
    Stamp,
    box_operator,
    matrix_operator,
    path_operators,
)
from pnp.units import PRINT_DPI

Turn = Literal[0, 90, 180, 270]
Duplex = Literal["Simplex", "DuplexFlipLongEdge", "DuplexFlipShortEdge"]

# The pages' own words have fonts of their own. A card is then the very same object in the PDFs
# for both papers, and the checker need draw it only once.
_ON_PAGES = ".pages"


@dataclass
class _Page:
    width: float
    height: float
    boxes: dict[str, Box]
    pen: Pen = field(default_factory=Pen)
    scales: dict[str, float] = field(default_factory=dict)  # the largest, by placed stamp


@dataclass
class _Bookmark:
    name: str
    entries: str = ""
    children: list["_Bookmark"] = field(default_factory=list)


class Pdf:
    """Each font, artwork and stamp is embedded once, the artwork at no more than `dpi`."""

    def __init__(
        self,
        title: str = "",
        author: str = "",
        *,
        encoder: Encoder = encode_for_print,
        dpi: float = PRINT_DPI,
    ) -> None:
        self._info = f"/Title {text_string(title)} /Author {text_string(author)} /Creator (pnp)"
        self._encoder = encoder
        self._dpi = dpi
        self._pages: list[_Page] = []
        self._outline = _Bookmark("outline", "/Type /Outlines")
        self._objects = Objects()
        self._fonts: dict[str, tuple[Font, dict[int, str]]] = {}
        self._bitmaps: dict[str, tuple[Bitmap, float, float]] = {}

    def new_page(
        self, width: float, height: float, *, trim: Box | None = None, bleed: Box | None = None
    ) -> None:
        boxes = {"MediaBox": Box(0, 0, width, height), "TrimBox": trim, "BleedBox": bleed}
        page = _Page(width, height, {name: box for name, box in boxes.items() if box})
        page.pen.operators.append(matrix_operator((1, 0, 0, -1, 0, height)))
        self._pages.append(page)

    def draw(self, items: Iterable[Item]) -> None:
        self._pages[-1].pen.draw(items)

    def place(
        self,
        stamp: Stamp,
        x: float,
        y: float,
        *,
        turn: Turn = 0,
        scale: float = 1.0,
        bleed: float = 0.0,
        clip: Contour | None = None,
    ) -> None:
        """Put a card, turned clockwise, so that what is then its top left corner is at (x, y).

        It shows up to `bleed` past its cut, and only inside `clip`, which is on the page.
        """
        page = self._pages[-1]
        width, height = stamp.width * scale, stamp.height * scale
        matrix = {
            0: (scale, 0.0, 0.0, scale, x, y),
            90: (0.0, scale, -scale, 0.0, x + height, y),
            180: (-scale, 0.0, 0.0, -scale, x + width, y + height),
            270: (0.0, -scale, scale, 0.0, x, y + width),
        }[turn]
        shown = Box(-bleed, -bleed, stamp.width + 2 * bleed, stamp.height + 2 * bleed)
        operators = page.pen.operators
        operators.append(f"q {path_operators(clip)} W n" if clip else "q")
        operators += (matrix_operator(matrix), f"{box_operator(shown)} W n")
        page.pen.use_form(stamp)
        operators.append("Q")
        page.scales[stamp.name] = max(scale, page.scales.get(stamp.name, 0.0))

    def bookmark(self, title: str, level: int = 0, y: float = 0.0) -> None:
        """Point to height `y` of the current page, under the last bookmark of a lower level."""
        parent = self._outline
        for _ in range(level):
            parent = parent.children[-1] if parent.children else parent
        target = f"[ @page{len(self._pages)} /XYZ null {self._pages[-1].height - y:.2f} null]"
        entries = f"/Title {text_string(title)} /Dest {target} /Parent @{parent.name}"
        parent.children.append(_Bookmark(f"{parent.name}.{len(parent.children)}", entries))

    def fonts(self) -> set[Font]:
        """Those of the text that is drawn on the pages themselves."""
        return {font for page in self._pages for font in page.pen.resources.fonts.values()}

    def finish(
        self, duplex: Duplex | None = None, instead: Mapping[str, Stamp] | None = None
    ) -> bytes:
        """The file. It asks the viewer to print at actual size. `instead` has, by the names of
        placed stamps, others of the same size to show in their places."""
        for number, page in enumerate(self._pages, 1):
            forms = page.pen.resources.forms
            forms |= {name: instead[name] for name in forms if instead and name in instead}
            self._add_page(f"page{number}", page)
        for name, (font, texts) in self._fonts.items():
            self._objects.add_font(name, font, texts)
        for name, (bitmap, width, height) in self._bitmaps.items():
            image = self._encoder(bitmap, size_needed(bitmap.artwork, (width, height), self._dpi))
            self._objects.add_image(name, image)
        kids = " ".join(f"@page{number + 1}" for number in range(len(self._pages)))
        self._objects.add("pages", f"/Type /Pages /Count {len(self._pages)} /Kids [ {kids} ]")
        sides = f"/Duplex /{duplex}" if duplex else ""
        catalog = f"/Pages @pages /ViewerPreferences << /PrintScaling /None {sides} >>"
        if self._outline.children:
            self._add_bookmark(self._outline, "")
            catalog += " /Outlines @outline"
        return self._objects.finish(catalog, self._info)

    def _add_page(self, name: str, page: _Page) -> None:
        stamp = page.pen.finish(page.boxes["MediaBox"])
        self._gather(stamp.resources, 1.0, page.scales, _ON_PAGES)
        boxes = " ".join(
            f"/{key} {_corners(box._replace(y=page.height - box.y - box.height))}"
            for key, box in page.boxes.items()
        )
        self._objects.add(f"{name}.content", "/Filter /FlateDecode", stamp.content)
        self._objects.add(
            name,
            f"/Type /Page /Parent @pages {boxes} /Contents @{name}.content"
            f" {_resource_entries(stamp.resources, _ON_PAGES)}",
        )

    def _gather(
        self, resources: Resources, scale: float, scales: dict[str, float], font_use: str = ""
    ) -> None:
        """Add the forms that `resources` name, and note the glyphs and pixels that they need."""
        for name, font in resources.fonts.items():
            _, texts = self._fonts.setdefault(name + font_use, (font, {}))
            for glyph, text in resources.glyphs[name].items():
                texts[glyph] = texts.get(glyph) or text
        for name, bitmap in resources.bitmaps.items():
            _, widest, tallest = self._bitmaps.get(name, (bitmap, 0.0, 0.0))
            width, height = resources.spans[name]
            self._bitmaps[name] = bitmap, max(widest, width * scale), max(tallest, height * scale)
        for name, form in (*resources.forms.items(), *resources.masks.items()):
            self._gather(form.resources, scales.get(name, scale), {})
            if form.name not in self._objects:
                group = "/Group << /S /Transparency /CS /DeviceRGB >>" if form.is_group else ""
                entries = (
                    f"/Type /XObject /Subtype /Form /BBox {_corners(form.bounds)} {group}"
                    f" {_resource_entries(form.resources)} /Filter /FlateDecode"
                )
                self._objects.add(form.name, entries, form.content)

    def _add_bookmark(self, bookmark: _Bookmark, siblings: str) -> None:
        names = [child.name for child in bookmark.children]
        entries = f"{bookmark.entries} {siblings}"
        if names:
            count = len(names) if bookmark is self._outline else -len(names)  # negative: folded
            entries += f" /First @{names[0]} /Last @{names[-1]} /Count {count}"
        self._objects.add(bookmark.name, entries)
        for index, child in enumerate(bookmark.children):
            before = f"/Prev @{names[index - 1]}" if index else ""
            after = f"/Next @{names[index + 1]}" if index + 1 < len(names) else ""
            self._add_bookmark(child, f"{before} {after}")


def _corners(box: Box) -> str:
    return f"[{box.x:.4f} {box.y:.4f} {box.x + box.width:.4f} {box.y + box.height:.4f}]"


def _resource_entries(resources: Resources, font_use: str = "") -> str:
    masks = {name: f"<< /SMask << /S /Luminosity /G @{name} >> >>" for name in resources.masks}
    kinds = {
        "Font": {name: f"@{name}{font_use}" for name in resources.fonts},
        "XObject": {name: f"@{name}" for name in resources.bitmaps}
        | {name: f"@{form.name}" for name, form in resources.forms.items()},
        "ExtGState": resources.states | masks,
        "Shading": resources.shadings,
    }
    entries = (
        f"/{kind} << {' '.join(f'/{name} {value}' for name, value in named.items())} >>"
        for kind, named in kinds.items()
        if named
    )
    return f"/Resources << {' '.join(entries)} >>"
