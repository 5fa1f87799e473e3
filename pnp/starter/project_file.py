"""The commented project file that `pnp init` writes."""

import json
import re
from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pnp.resources import TEMPLATES
from pnp.source.project.decks import ReadDeck
from pnp.source.request import Request
from pnp.starter import LAYOUTS

_ROLES = {
    "name": "the title",
    "quantity": "copies of the card: blank is 1, and 0 leaves it out",
    "id": "names the card's image file; otherwise its name does",
    "layout": "a layout for each card",
    "back": "a picture, a layout or words for each card's back",
    "image": "a picture's file name",
    "colour": "a colour, or a group that gets one",
    "cost": "the number in the corner",
    "type": "the line under the picture",
    "text": "rules text",
    "flavour": "in italics",
    "numbers": "shown with their labels at the foot",
    "details": "small labelled lines under the text",
    "skip": "left off the cards",
}


@dataclass(frozen=True, slots=True)
class _RoleLine:
    line: str
    help: str


def project_file(
    decks: tuple[ReadDeck, ...],
    request: Request,
    *,
    title: str,
    source: str,
    layout: str,
    is_blank: bool,
) -> str:
    """Writes down every guess and reading option, so that the project gives the same cards."""
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / "starters", encoding="utf-8"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["yaml"] = _scalar
    return environment.get_template("pnp.yaml.jinja").render(
        title=title,
        source=source,
        layout=layout,
        other_layouts=[f"starter/{each}" for each in LAYOUTS if each != layout],
        decks=[_deck(each, request) for each in decks],
        markup=is_blank,
        rulebook=is_blank,
        deal=2 if is_blank else 0,
    )


def _deck(read: ReadDeck, request: Request) -> dict[str, Any]:
    options = {
        "sheet": read.sheet,
        "encoding": request.encoding,
        "separator": request.separator,
        "header-row": request.header_row,
        "all-rows": "yes" if request.all_rows else None,
        "plain-text": "yes" if request.plain_text else None,
    }
    refused = {option.partition("=")[0] for option in request.column if option.endswith("=none")}
    columns = dict(read.roles.items())
    roles = []
    for role, meaning in _ROLES.items():
        names = ", ".join(map(_scalar, columns[role]))
        if names or role in ("quantity", *refused):
            value = f"[{names}]" if len(columns[role]) > 1 else names or "none"
            roles.append(_RoleLine(f"{role}: {value}", meaning))
        elif role != "layout":
            roles.append(_RoleLine(f"# {role}:", meaning))
    return {
        "id": read.deck.id,
        "name": read.deck.name,
        "options": {key: value for key, value in options.items() if value is not None},
        "roles": roles,
        "has_own_backs": read.roles.back is not None,
    }


def _scalar(value: object) -> str:
    """YAML for a text, in quotes unless it is plainly safe."""
    text = str(value)
    if re.fullmatch(r"\w[\w ./()-]*", text) and text == text.strip() and text != "null":
        return text
    return json.dumps(text, ensure_ascii=False)
