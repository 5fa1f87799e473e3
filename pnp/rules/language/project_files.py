"""What a rules file takes from the rest of its project: choices, translations and decks."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from unicodedata import normalize

from pnp.errors import Place, Problem, failure, raise_errors, suggestion
from pnp.rules.language.engine.records import LARGEST_DECK, listed_values
from pnp.rules.language.reading.syntax import name_of
from pnp.rules.language.reading.texts import spaced
from pnp.rules.parts import Supplies
from pnp.source.formats.decoding import read_text
from pnp.source.formats.documents import read_document
from pnp.source.identity import slug
from pnp.source.lists.delimited import read_delimited
from pnp.source.model import Card, Project
from pnp.source.paths import find_file
from pnp.source.rows import ReadOptions

_ON, _OFF = ("true", "t", "yes", "y", "on", "1"), ("false", "f", "no", "n", "off", "0")
_FLAGS = dict.fromkeys(_ON, True) | dict.fromkeys(_OFF, False)


def apply_choices(project: Project, chosen: Any, variables: Sequence[dict[str, Any]]) -> None:
    """Give each house rule and setting the `value` that the section `game` chooses."""
    problems: list[Problem] = []

    def read(section: Any, role: str, *address: str) -> None:
        known = {name_of(each["key"]): each for each in variables if each["role"] == role}
        if not isinstance(section, Mapping):
            message = f"`{address[-1]}` holds lines such as `name: value`"
            problems.append(Problem(message, project.document.place(*address)))
            return
        for key, typed in section.items():
            place, variable = project.document.place(*address, key), known.get(name_of(key))
            if role == "setting" and name_of(key) == "house_rules":
                read(typed or {}, "house rule", *address, key)
            elif not variable:
                keys = [each["key"] for each in known.values()] + ["house-rules"] * (
                    role == "setting"
                )
                hint = suggestion(key, keys) or f"; they have {', '.join(keys) or 'none'}"
                problems.append(Problem(f"the rules have no {role} `{key}`{hint}", place))
            elif typed is not None:
                values = {str(value).casefold(): value for value in variable["values"]}
                values = _FLAGS if variable["kind"] == "flag" else values
                if str(typed).strip().casefold() in values:
                    variable["value"] = values[str(typed).strip().casefold()]
                else:
                    allowed = listed_values(variable["values"] or ["true", "false"])
                    problems.append(Problem(f"`{key}` must be one value {allowed}", place))

    for variable in variables:
        variable["value"] = variable["start"]
    read(chosen or {}, "setting", "game")
    raise_errors(problems)


def translations(project: Project, file: Path, text: str) -> tuple[dict[str, str], Supplies]:
    """The texts of a rules file in the project's language, with the files sought and warnings."""
    found = find_file(project, f"{file.stem}.{project.language}.csv", Place(file), beside=file)
    if not found.path:
        return {}, Supplies(inputs=found.inputs)
    grid = read_delimited(read_text(found.path), found.path, ReadOptions())
    rows = [[*line.cells.values()] for line in grid.lines if len(line.cells) > 1]
    words = {spaced(normalize("NFC", row[0])): row[1].strip() for row in rows}
    quoted = spaced(normalize("NFC", text))
    problems: tuple[Problem, ...] = ()
    if not any(f'"{each}"' in quoted or f"“{each}”" in quoted for each in words):
        message = f"the first column holds no text of {file.name}, so nothing there is translated"
        problems = (Problem(message, Place(found.path), "warning"),)
    return words, Supplies(inputs=found.inputs, problems=problems)


def deck_files(project: Project, folder: str) -> list[Path]:
    entries = (project.folder / folder).glob("*")
    names = sorted(each.name for each in entries if each.suffix.lower() in (".yaml", ".yml"))
    found = (
        find_file(project, f"{folder}/{name}", Place(project.folder / folder)) for name in names
    )
    return [each.path for each in found if each.path and not each.path.name.startswith((".", "~"))]


def read_deck(file: Path, pool: Sequence[Card], pool_name: str) -> dict[str, Any]:
    document = read_document(file)
    key = pool_name if document.get("cards") is None else "cards"
    lines, name = document.get(key), document.get("name")
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        message = "list the deck under `cards:`, one card to a line, as in `- 2 x Runt`"
        raise failure(message, document.place(key))
    known = {slug(word): card.id for card in pool for word in (card.name, card.id)}
    cards: list[str] = []
    problems = []
    for at, line in enumerate(lines):
        counted = slug(line) not in known and re.fullmatch(r"([0-9]{1,3})\s*[x×]?\s+(.+)", line)
        count, word = (int(counted[1]), counted[2]) if counted else (1, line)
        if slug(word) not in known:
            hint = suggestion(word, [card.name for card in pool])
            problems.append(Problem(f"there is no card `{word}`{hint}", document.place(key, at)))
        elif len(cards) + count > LARGEST_DECK:
            raise failure(f"a deck has at most {LARGEST_DECK} cards", document.place(key, at))
        else:
            cards += [known[slug(word)]] * count
    raise_errors(problems)
    title = name if isinstance(name, str) else file.stem
    return {"id": slug(file.stem), "name": title, "cards": cards, "place": Place(file)}
