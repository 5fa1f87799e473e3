"""An SVG file as a tree, refused if it is too large or reaches outside itself."""

import base64
import binascii
import io
import re
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes
from xml.parsers import expat

from pnp.drawing.items import Box
from pnp.errors import Place, failure
from pnp.layout.expressions.cells import quoted
from pnp.layout.limits import MAX_ART_PIXELS, MAX_SVG_BYTES, MAX_SVG_DEPTH, MAX_SVG_ELEMENTS
from pnp.layout.svg.pathdata import NUMBER

_NAMESPACE = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
_PIXELS = {"px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_LENGTH = re.compile(rf"\s*({NUMBER})\s*(px|pt|pc|mm|cm|in|%)?\s*")
_REFERENCE = re.compile(r"""url\(\s*["']?#([^"')\s]+)""")
_MAX_ENTITY = 200  # Illustrator names its namespaces with short ones


@dataclass(slots=True, eq=False)
class Tag:
    name: str  # empty for an editor's own tag
    attributes: dict[str, str]
    line: int
    parent: "Tag | None"
    children: list["Tag"] = field(default_factory=list)
    text: str = ""


@dataclass(slots=True, eq=False)
class Svg:
    root: Tag
    tags: list[Tag]
    ids: dict[str, Tag]
    width: float  # in pixels of 1/96 inch
    height: float
    view: Box
    uses_current_colour: bool

    @property
    def has_text(self) -> bool:
        return any(tag.name == "text" for tag in self.tags)


def looks_like_svg(data: bytes) -> bool:
    start = data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start.startswith(b"<")


def pixels_in(text: str, whole: float) -> float:
    """Raises ValueError for a unit that depends on a font."""
    if not (match := _LENGTH.fullmatch(text)) or abs(number := float(match[1])) > 1e9:
        raise ValueError(text)
    return number * (whole / 100 if match[2] == "%" else _PIXELS[match[2] or "px"])


def numbers_in(text: str) -> list[float]:
    """Raises ValueError if there is anything else."""
    numbers = [float(number) for number in re.findall(NUMBER, text)]
    if re.sub(NUMBER, "", text).strip(" ,\t\r\n") or any(abs(each) > 1e9 for each in numbers):
        raise ValueError(text)
    return numbers


def read_svg(data: bytes, place: Place, *, is_embedded: bool = False) -> Svg:
    if len(data) > MAX_SVG_BYTES:
        raise failure(f"this SVG is over {MAX_SVG_BYTES // 10**6} MB; export it as PNG", place)
    if re.match(rb"\W{0,9}<(!doctype html|html)", data, re.I):
        raise failure("this is a web page, not a picture; save the picture itself from it", place)
    tags = _Parser(place, len(data)).parse(data)
    root = tags[0]
    if root.name != "svg":
        raise failure("this is not a picture; export it again as SVG or PNG", place)
    ids = {tag.attributes["id"]: tag for tag in reversed(tags) if "id" in tag.attributes}
    for tag in tags:
        _check_link(tag, ids, place if is_embedded else Place(place.file, tag.line), is_embedded)
    _check_copies(root, ids, place)
    width, height, view = _size(root, place)
    texts = (text for tag in tags for text in (tag.text, *tag.attributes.values()))
    return Svg(
        root, tags, ids, width, height, view, any("currentcolor" in t.lower() for t in texts)
    )


class _Parser:
    def __init__(self, place: Place, size: int) -> None:
        self._place = place
        self._tags: list[Tag] = []
        self._open: list[Tag] = []
        self._letters_left = 2 * size + 100_000
        self._expat = expat.ParserCreate(namespace_separator=" ")
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = lambda _: self._open.pop()
        self._expat.CharacterDataHandler = self._text
        self._expat.EntityDeclHandler = self._entity

    def parse(self, data: bytes) -> list[Tag]:
        try:
            self._expat.Parse(data if b"\0" in data[:4] else data.lstrip(), True)
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise self._refusal(f"is damaged ({str(error).partition(':')[0]})") from None
        return self._tags

    def _refusal(self, what: str) -> Exception:
        place = Place(self._place.file, line=self._expat.CurrentLineNumber)
        return failure(f"this SVG {what}; export it again as plain SVG, or as PNG", place)

    def _entity(self, name: str, is_parameter: bool, value: str | None, *source: object) -> None:
        if is_parameter or value is None or len(value) > _MAX_ENTITY or re.search("[&<]", value):
            raise self._refusal(f"defines the XML entity {quoted(name)}, which is not allowed")

    def _spend(self, letters: int) -> None:
        self._letters_left -= letters
        if self._letters_left < 0:
            raise self._refusal("swells through XML entities")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._tags) >= MAX_SVG_ELEMENTS or len(self._open) >= MAX_SVG_DEPTH:
            raise self._refusal(
                f"has over {MAX_SVG_ELEMENTS:,} elements, or nests them over {MAX_SVG_DEPTH} deep"
            )
        self._spend(sum(map(len, attributes.values())))
        space, _, local = name.rpartition(" ")
        parent = self._open[-1] if self._open else None
        tag = Tag(
            local if space in (_NAMESPACE, "") else "",
            attributes,
            self._expat.CurrentLineNumber,
            parent,
        )
        if parent:
            parent.children.append(tag)
        self._tags.append(tag)
        self._open.append(tag)

    def _text(self, text: str) -> None:
        self._spend(len(text))
        if self._open[-1].name in ("style", "text", "tspan", "textPath"):
            self._open[-1].text += text


def link_of(tag: Tag) -> str:
    return tag.attributes.get("href", tag.attributes.get(f"{_XLINK} href", "")).strip()


def _check_link(tag: Tag, ids: dict[str, Tag], place: Place, is_embedded: bool) -> None:
    if tag.name not in ("image", "feImage", "use", "tref"):
        return
    links = [each for key, each in tag.attributes.items() if key.rpartition(" ")[2] == "href"]
    for link in map(str.strip, links):
        # Where a picture is wanted, a renderer takes an unknown `#name` for a file.
        is_inward = link.startswith("#") and (
            tag.name in ("use", "tref")
            or (tag.name == "feImage" and link[1:] in ids and "/" not in link)
        )
        if link.startswith("data:") and "," in link and not is_embedded:
            _check_embedded(link, place)
        elif link and not is_inward and not (is_embedded and link.startswith("data:image/")):
            raise failure(
                f"this SVG links to {quoted(link)}; embed that in it, or export it as PNG", place
            )


def _check_embedded(link: str, place: Place) -> None:
    from PIL import Image

    header, _, body = link.partition(",")
    try:
        data = unquote_to_bytes(body)
        data = base64.b64decode(data + b"==") if header.rstrip().endswith("base64") else data
        if looks_like_svg(data):
            read_svg(data, place, is_embedded=True)
            return
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF")) as image:
            if image.width * image.height > MAX_ART_PIXELS:
                raise ValueError
    except (OSError, ValueError, binascii.Error, Image.DecompressionBombError):
        message = "a picture inside this SVG is damaged or too large; export the whole as PNG"
        raise failure(message, place) from None


def _check_copies(root: Tag, ids: dict[str, Tag], place: Place) -> None:
    """A few lines of `use` can ask for billions of copies."""
    counts: dict[Tag, int] = {}

    def count(tag: Tag, depth: int) -> int:
        if tag not in counts and depth <= MAX_SVG_DEPTH:
            names = [name for each in tag.attributes.values() for name in _REFERENCE.findall(each)]
            used = [ids[name] for name in (link_of(tag)[1:], *names) if name in ids]
            inner = (*tag.children, *(each for each in used if not each.name.endswith("Gradient")))
            total = 1
            for each in inner:
                if (total := total + count(each, depth + 1)) > MAX_SVG_ELEMENTS:
                    break
            counts[tag] = total
        return counts.get(tag, MAX_SVG_ELEMENTS + 1)

    if count(root, 0) > MAX_SVG_ELEMENTS:
        raise failure(
            f"this SVG copies its parts in a circle, or over {MAX_SVG_ELEMENTS:,} times; "
            "export it as PNG",
            place,
        )


def _size(root: Tag, place: Place) -> tuple[float, float, Box]:
    def stated(name: str) -> float:
        try:
            return pixels_in(root.attributes.get(name, ""), 0)
        except ValueError:
            return 0.0

    width, height = stated("width"), stated("height")
    try:
        view = Box(*numbers_in(root.attributes["viewBox"]))
    except (KeyError, ValueError, TypeError):
        view = Box(0, 0, width, height)
    if min(view.width, view.height) < 1e-6 or min(width, height) < 0:
        raise failure('this SVG has no size; give it one, like `viewBox="0 0 100 100"`', place)
    if not width or not height:
        scale = width / view.width or height / view.height or 1.0
        width, height = view.width * scale, view.height * scale
    if not 1e-3 <= width / height <= 1e3:
        raise failure("this SVG is over 1,000 times as long as it is wide; check its size", place)
    return width, height, view
