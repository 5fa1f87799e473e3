"""Pictures in an Excel workbook: those that float over the cells, and those placed in one."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from xml.etree.ElementTree import Element

from openpyxl.drawing.spreadsheet_drawing import AnchorMarker

from pnp.source.cells import PictureLink, is_link
from pnp.source.formats.office import Attributes, Package
from pnp.source.rows import FloatingPicture

_POINT = 12_700  # in the unit of drawings
_LETTER = 5.25 * _POINT
_USUAL_HEIGHT, _USUAL_WIDTH = 15, 9.14  # in points, and in letters
_RICH = "xl/richData/"


def floating_pictures(
    package: Package, sheet: str, rows: Mapping[str, Attributes], columns: Sequence[Attributes]
) -> list[FloatingPicture]:
    """Google Sheets exports a picture in a cell as one of these too."""

    def height(row: int) -> float:
        return float(rows.get(str(row + 1), {}).get("ht", _USUAL_HEIGHT)) * _POINT

    def width(column: int) -> float:
        own = (each for each in columns if int(each["min"]) <= column + 1 <= int(each["max"]))
        return float(next(own, {}).get("width", _USUAL_WIDTH)) * _LETTER

    drawing = package.linked(sheet, "drawing")
    found = []
    for anchor in package.tree(drawing):
        blip, start = anchor.find(".//{*}pic//{*}blip"), anchor.find("{*}from")
        if blip is None or not (picture := _linked_picture(package, drawing, blip)):
            continue
        if start is None:
            found.append(FloatingPicture(0, 0, picture))
            continue
        corner = AnchorMarker.from_tree(start)  # type: ignore[arg-type]
        assert corner
        row = _mainly_in(corner.row, corner.rowOff, height)
        found.append(
            FloatingPicture(row + 1, _mainly_in(corner.col, corner.colOff, width), picture)
        )
    return found


def _mainly_in(index: int, offset: float, size_of: Callable[[int], float]) -> int:
    """A picture that is placed by hand often starts a little before its row or column."""
    return index + (offset > 0.7 * size_of(index))


def _linked_picture(package: Package, part: str, element: Element | None) -> str:
    link = None if element is None else package.links(part).get(package.link_id(element))
    if link is None:
        return ""
    return PictureLink(link.target) if is_link(link.target) else package.picture(link.target)


class PicturesInCells:
    """What Excel's "Place in Cell" and IMAGE store, and what WPS Office does. openpyxl reads
    none of them."""

    def __init__(self, package: Package) -> None:
        self._package = package

    def of_cell(self, value_number: str | None, formula: str) -> str:
        """The picture's name or link, or nothing."""
        named = re.search(r'DISPIMG\("([^"]*)"', formula) if formula else None
        if not (named or value_number):
            return ""
        read = self._by_name.get(named[1]) if named else self._by_number.get(value_number or "")
        return read() if read else ""

    @cached_property
    def _by_name(self) -> dict[str, Callable[[], str]]:
        part = "xl/cellimages.xml"
        return {
            name.get("name", ""): partial(_linked_picture, self._package, part, blip)
            for picture in self._package.tree(part).iterfind(".//{*}pic")
            for name in picture.iterfind(".//{*}cNvPr")
            for blip in picture.iterfind(".//{*}blip")
        }

    @cached_property
    def _by_number(self) -> dict[str, Callable[[], str]]:
        """A cell's `vm` leads through two lists of metadata to a rich value."""
        metadata = self._package.tree("xl/metadata.xml")
        kinds = [each.get("name") for each in metadata.iterfind("{*}metadataTypes/*")]
        blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
        values = dict(self._rich_values())
        return {
            str(number): values[index]
            for number, block in enumerate(metadata.iterfind("{*}valueMetadata/*"), 1)
            for record in block.iterfind("{*}rc")
            if kinds[int(record.attrib["t"]) - 1] == "XLRICHVALUE"
            and (index := int(blocks[int(record.attrib["v"])].attrib["i"])) in values
        }

    def _rich_values(self) -> Iterator[tuple[int, Callable[[], str]]]:
        package = self._package
        structures = package.tree(f"{_RICH}rdrichvaluestructure.xml").findall("{*}s")
        local, web = f"{_RICH}richValueRel.xml", f"{_RICH}rdRichValueWebImage.xml"
        files, downloads = package.tree(local).findall("{*}rel"), list(package.tree(web))
        for index, value in enumerate(package.tree(f"{_RICH}rdrichvalue.xml").iterfind("{*}rv")):
            keys = [key.get("n") for key in structures[int(value.attrib["s"])]]
            fields = dict(zip(keys, (each.text for each in value.iterfind("{*}v")), strict=False))
            if at := fields.get("_rvRel:LocalImageIdentifier"):
                yield index, partial(_linked_picture, package, local, files[int(at)])
            elif at := fields.get("WebImageIdentifier"):
                copy, address = (downloads[int(at)].find(tag) for tag in ("{*}blip", "{*}address"))
                yield (
                    index,
                    partial(_linked_picture, package, web, address if copy is None else copy),
                )
