"""The `print` section of a project file; `pnp print` has a flag for each key."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pnp.drawing.items import BLEED
from pnp.errors import PnpError, Problem, suggestion
from pnp.source.settings.base import Section, before
from pnp.source.sizes import parse_size
from pnp.units import INCH, MM, parse_length

Backs = Literal["long-edge", "short-edge", "gutterfold", "none"]
Service = Literal["game-crafter", "makeplayingcards"]
Format = Literal[
    "sheets",
    "single",
    "proof",
    "calibration",
    Service,
    "screentop",
    "booklet",
    "tuck-box",
    "cutter",
]
FORMATS: tuple[str, ...] = get_args(Format)

_SMALLEST_PAPER = 100 * MM
_BULK = 0.00115  # the mm that usual card is thick, for each g/m²


class Paper(NamedTuple):
    name: str
    width: float
    height: float


PAPERS = {
    "a4": Paper("A4", 210 * MM, 297 * MM),
    "a3": Paper("A3", 297 * MM, 420 * MM),
    "a5": Paper("A5", 148 * MM, 210 * MM),
    "letter": Paper("Letter", 8.5 * INCH, 11 * INCH),
    "legal": Paper("Legal", 8.5 * INCH, 14 * INCH),
    "tabloid": Paper("Tabloid", 11 * INCH, 17 * INCH),
}


def _paper(value: Any) -> Paper:
    text = str(value).strip().lower()
    if text in PAPERS:
        return PAPERS[text]
    try:
        width, height = parse_size(text) if text[:1].isdigit() else (0.0, 0.0)
    except ValueError:
        width = height = 0.0
    if min(width, height) < _SMALLEST_PAPER - 1e-6:
        fix = (
            f"; use {', '.join(PAPERS)}, or a size from 100 to 1000 mm such as 320x450mm or 12x18in"
        )
        raise ValueError(f"`{value}` is not a paper{suggestion(text, PAPERS) or fix}")
    return Paper(f"{round(width / MM, 1):g}x{round(height / MM, 1):g}mm", width, height)


def _length(least: float, most: float) -> Any:
    def read(value: Any) -> float:
        length = parse_length(str(value))
        if not least - 1e-6 <= length <= most + 1e-6:
            raise ValueError(f"`{value}` is out of range; use {least / MM:g} to {most / MM:g} mm")
        return length

    return before(read)


def _both_ways(value: Any) -> Any:
    parts = (
        value if isinstance(value, list | tuple) else re.findall(r"\S+(?: +[a-z]+)?", str(value))
    )
    if len(parts) not in (1, 2):
        raise ValueError("give one length, or two for the sides and for the top and bottom")
    return parts[0], parts[-1]


def _thickness(value: Any) -> Any:
    """Card is sold by weight."""
    weight = re.fullmatch(r"(\d+) *(gsm|g/m2|g/m²|g)", str(value).strip().lower())
    if not weight and str(value).strip().isdecimal() and int(value) >= 60:
        raise ValueError(f"`{value}` mm is no card's thickness; for its weight, write {value}gsm")
    return f"{int(weight[1]) * _BULK:.3f}" if weight else value


def _several(value: Any) -> Any:
    typed = value if isinstance(value, list | tuple) else [value or ""]
    return [word.strip() for each in typed for word in str(each).split(",") if word.strip()]


Margin = Annotated[float, _length(0, 40 * MM)]
Offset = Annotated[float, _length(-10 * MM, 10 * MM)]
Names = Annotated[tuple[str, ...], before(_several)]


class PrintSettings(Section):
    paper: Annotated[Paper, before(_paper)] = PAPERS["a4"]
    margin: Annotated[tuple[Margin, Margin], before(_both_ways)] = (5 * MM, 5 * MM)
    bleed: Annotated[float, _length(0, BLEED)] = 0.0
    outer_bleed: Annotated[float, _length(0, BLEED)] = 0.0
    outer_bleed_on: Literal["both", "backs"] = "both"
    gutter: Annotated[float, _length(0, 30 * MM)] = 0.0
    backs: Backs = "long-edge"
    offset_x: Offset = 0.0  # moves the backs right, as seen on their own side
    offset_y: Offset = 0.0  # and down
    marks: bool = True
    instructions: bool = True
    dice: Literal["net", "stickers"] = "net"
    low_ink: bool = False
    low_ink_backs: bool = False
    stock: Annotated[float, _length(0.05 * MM, 3 * MM), before(_thickness)] = 0.32 * MM
    sleeves: Literal["none", "thin", "standard", "thick"] = "none"
    mark_length: Annotated[float, _length(5 * MM, 20 * MM)] = 20 * MM
    deck: Names = ()
    card: Names = ()
    where: str = ""
    changed: bool = False
    format: Format = "sheets"

    @property
    def is_duplex(self) -> bool:
        return self.backs in ("long-edge", "short-edge")

    @property
    def reach(self) -> float:
        """The most that any background runs on past its cut."""
        return max(self.bleed, self.outer_bleed)

    def with_flags(self, flags: Mapping[str, Any]) -> "PrintSettings":
        """These settings, with the command line's `flags` in place of any of them."""
        from pydantic import ValidationError

        try:
            flagged = PrintSettings.model_validate(flags)
        except ValidationError as error:
            raise PnpError(*map(_flag_problem, error.errors())) from None
        return self.model_copy(update=flagged.given())


def _flag_problem(error: Any) -> Problem:
    flag = str(error["loc"][0]).replace("_", "-")
    return Problem(f"--{flag}: {error['msg'].removeprefix('Value error, ')}")
