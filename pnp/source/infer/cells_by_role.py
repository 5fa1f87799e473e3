"""Each card's cells sorted by role: the `by_role` that lets a starter layout suit any list."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

from pnp.errors import Place, PnpError, Problem
from pnp.source.cells import is_link, is_number, is_picture, listed, quoted
from pnp.source.infer.art_files import Pictures
from pnp.source.infer.card_colours import DEFAULT_COLOUR, colours_of, is_colour_code
from pnp.source.infer.column_words import header_words
from pnp.source.infer.columns import is_unnamed
from pnp.source.infer.evidence import words
from pnp.source.rows import Row
from pnp.source.settings.roles import Roles

_NAMED_MISSES = 10
_LETTERS_IN_A_LINE = 36
_ROOMY_LINES = 10  # up to which each detail has a line of its own


def sort_cells(
    rows: Sequence[Row],
    sources: Sequence[Row],
    roles: Roles,
    pictures: Pictures,
    problems: list[Problem],
) -> list[dict[str, Any]]:
    """`sources` are the rows before translation, so that colours and art stay the same."""
    colours = colours_of(row.cells[roles.colour] for row in sources) if roles.colour else {}
    art = _find_art(rows, sources, roles, pictures, problems)
    cut_out = {image for image in set(art) if image and pictures.is_cut_out(image)}
    return [
        _face(row, roles)
        | {
            "colour": colours.get(source.cells.get(roles.colour or "", ""), DEFAULT_COLOUR),
            "image": image or "",
            "is_cut_out": image in cut_out,
            "missing_image": "" if image else _file_name(row.cells.get(roles.image or "", "")),
        }
        for row, source, image in zip(rows, sources, art, strict=True)
    ]


def _face(row: Row, roles: Roles) -> dict[str, Any]:
    def cell(column: str | None) -> str:
        return row.cells[column] if column else ""

    def labelled(columns: Sequence[str]) -> list[dict[str, str]]:
        return [
            {"label": "" if is_unnamed(column) else column.replace("_", " "), "value": cell(column)}
            for column in columns
            if cell(column)
        ]

    types = list(roles.type)
    if roles.colour and not is_colour_code(cell(roles.colour)):
        printed = {
            column for role, columns in roles.items() if role != "colour" for column in columns
        }
        types += [roles.colour] if roles.colour not in printed else []
    texts = labelled(roles.text)
    for text in texts:
        if len(roles.text) == 1 or words("plain_text").issuperset(header_words(text["label"])):
            text["label"] = ""
    face: dict[str, Any] = {
        "name": cell(roles.name),
        "id": cell(roles.id) if roles.id != roles.name else "",
        "cost": cell(roles.cost),
        "type": " · ".join(filter(None, map(cell, types))),
        "text": texts,
        "flavour": "\n".join(filter(None, map(cell, roles.flavour))),
        "numbers": labelled(roles.numbers),
        "details": labelled(roles.details),
    }
    return face | _measures(face)


def _measures(face: dict[str, Any]) -> dict[str, Any]:
    """What a layout needs to share out its room."""
    details = [f"{each['label']}: {each['value']}" for each in face["details"]]
    others = [*(f"{each['label']}  {each['value']}" for each in face["text"]), face["flavour"]]
    run_on = len(details) > 4 and _lines([*others, *details]) > _ROOMY_LINES
    labels = [each["label"] for each in face["numbers"]]
    values = [each["value"] for role in ("text", "numbers", "details") for each in face[role]]
    shown = [each for each in (face["name"], face["cost"], face["flavour"], *values) if each]
    lead = face["name"] or next((each["value"] for each in face["numbers"]), "")
    letter = next((each for each in lead or face["type"] if each.isalpha()), "★")
    return {
        "lines": _lines([*others, *([" · ".join(details)] if run_on else details)]),
        "details_run_on": run_on,
        "widest_label": max(map(len, labels), default=0),
        "number_letters": sum(len(each["label"] + each["value"]) + 3 for each in face["numbers"]),
        "initial": lead if 0 < len(lead) <= (4 if is_number(lead) else 2) else letter.upper(),
        "single": shown[0] if len(shown) == 1 else "",
        "is_bare": not (shown or face["type"] or face["id"]),
    }


def _lines(paragraphs: list[str]) -> int:
    lines = (line for each in paragraphs for line in each.splitlines())
    return sum(1 + len(line) // _LETTERS_IN_A_LINE for line in lines)


def deck_values(faces: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """What keeps a deck's cards alike."""
    lines = sorted(face["lines"] for face in faces)
    return {
        "has_art": any(face["image"] or face["missing_image"] for face in faces),
        "has_cost": any(face["cost"] for face in faces),
        "is_single": all(face["single"] for face in faces),
        "usual_lines": lines[len(lines) * 3 // 4],
    }


def _file_name(typed: str) -> str:
    return PurePosixPath(typed.replace("\\", "/")).name or typed


def _find_art(
    rows: Sequence[Row],
    sources: Sequence[Row],
    roles: Roles,
    pictures: Pictures,
    problems: list[Problem],
) -> list[str | None]:
    """With no column of pictures, a file named after the card is its picture."""
    if roles.image is None:
        keys = [column for column in (roles.id, roles.name) if column]
        art = [
            next(filter(None, (pictures.named(row.cells[key]) for key in keys)), None)
            for row in sources
        ]
        if found := sum(map(bool, art)):
            message = f"found pictures named after {found} of the {len(art)} cards"
            lacking = [row for row, image in zip(sources, art, strict=True) if not image]
            if names := [row.cells[keys[-1]] or row.cells[keys[0]] for row in lacking]:
                message += f", but none for {quoted(names)}"
            problems.append(Problem(message, Place(rows[0].place.file), "note"))
        return art
    art, misses = [], []
    for row in rows:
        typed, place, path = row.cells[roles.image], row.place_of(roles.image), None
        try:
            path = pictures.find(typed, place) if typed else None
            if typed and not path and not is_link(typed):  # why a link gave none has been said
                misses.append(row)
        except PnpError as error:
            problems += [Problem(each.message, place, "warning") for each in error.problems]
        art.append(path)
    problems += _missing(misses, roles.image)
    return art


def _missing(rows: list[Row], column: str) -> list[Problem]:
    problems = []
    for row in rows[:_NAMED_MISSES]:
        typed = row.cells[column]
        fix = "put the file beside the list or in a folder named art"
        what = "picture" if is_picture(typed) else "picture named"
        message = f"the {what} `{typed[:200]}` is missing, so the card has a placeholder"
        message += f"; {fix}" if row is rows[0] else ""
        problems.append(Problem(message, row.place_of(column), "warning"))
    if rest := rows[_NAMED_MISSES:]:
        numbers = listed(row.place.row or row.place.line for row in rest)
        unit = "rows" if rest[0].place.row else "lines"
        message = f"{len(rest)} more pictures are missing, at {unit} {numbers}"
        problems.append(Problem(message, rest[0].place_of(column), "warning"))
    return problems
