"""Decides what a new project holds, and writes it without replacing anything."""

import filecmp
import re
import shutil
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

from pnp.errors import Place, Problem, failure, raise_errors
from pnp.files import digest, is_link, leaving_link, naming, refuse_link
from pnp.layout.language.library import BUNDLED
from pnp.resources import CARD_DATA, PROJECT_FILE, TEMPLATES, bundled_games
from pnp.source.formats.decoding import open_file, read_text
from pnp.source.identity import slug
from pnp.source.model import Project
from pnp.source.picture_cache import cached_picture
from pnp.source.project.decks import title_of
from pnp.source.project.loading import Loaded, load_source
from pnp.source.project.translations import translated_files
from pnp.source.request import Request
from pnp.starter import LAYOUTS
from pnp.starter.project_file import project_file

_BLANK = TEMPLATES / "starters" / "blank"
_RULES_FILE = Path("game.rules")
_NOT_SOURCE = ("output", "__pycache__")

Files = dict[Path, Path | str]  # by its path in the project, a file to copy or a text to write


@dataclass(frozen=True, slots=True)
class Started:
    files: tuple[Path, ...]
    problems: tuple[Problem, ...]


def start_project(folder: Path, origin: Request | None, layout: str | None = None) -> Started:
    """A blank project; or one made from a list or link; or a copy of a game."""
    folder = folder.resolve()
    if folder.is_file():
        raise failure("this is a file; name a folder for the project", Place(folder))
    request = replace(origin, language=None) if origin else Request(str(_BLANK / "cards.csv"))
    loaded = load_source(request)
    if loaded.is_finished:
        files = _from_pictures(folder, loaded.project)
    elif loaded.bare is not None:
        files = _from_list(folder, loaded, request, layout or LAYOUTS[0], is_blank=origin is None)
    elif layout:
        raise failure("--layout is for a blank project or a list; a game keeps its own layouts")
    else:
        files = _from_game(folder, loaded.project)
    written = _write(folder, files)
    return Started(written, (*loaded.project.problems, *_trust_note(loaded)) if origin else ())


def _trust_note(loaded: Loaded) -> Iterator[Problem]:
    if isinstance(loaded.bare, str):
        from pnp.source.lists.links import is_google_sheet

        if not is_google_sheet(loaded.bare):
            message = "the link is not a Google Sheet, so build the project with --trust"
            yield Problem(message, severity="note")


def _from_list(
    folder: Path, loaded: Loaded, request: Request, layout: str, *, is_blank: bool
) -> Files:
    project = loaded.project
    files: Files = {}
    if isinstance(loaded.bare, Path) and loaded.bare.is_relative_to(folder):
        source = loaded.bare.relative_to(folder).as_posix()  # it stays where it is, with its art
    else:
        source = loaded.bare.name if isinstance(loaded.bare, Path) else str(loaded.bare)
        has_layouts = any(each.roles.layout or each.roles.back for each in loaded.decks)
        layouts = _files_in(project.folder / "layouts", project) if has_layouts else ()
        for file in (*_files_read(project), *layouts):
            inside = file.is_relative_to(project.folder)
            files[file.relative_to(project.folder) if inside else Path("art", file.name)] = file
    for name in (layout, "parts", "back"):
        path = Path("layouts", "starter", f"{name}.yaml")
        files.setdefault(path, TEMPLATES / path)
    if is_blank:
        files[Path("rulebook.md")] = _BLANK / "rulebook.md"
    files[Path(PROJECT_FILE)] = project_file(
        loaded.decks,
        request,
        title=title_of(folder.name),
        source=source,
        layout=layout,
        is_blank=is_blank,
    )
    return files


def _from_pictures(folder: Path, project: Project) -> Files:
    """Pictures that were cut from a PDF or a sheet become files in `art`."""
    import yaml

    files: Files = {}
    data = deepcopy(project.document.data) | {"id": slug(folder.name, "game")}
    for row in (row for deck in data["decks"].values() for row in deck["cards"]):
        for side in (each for each in ("picture", "back") if row[each]):
            file = cached_picture(row[side]) or project.folder / row[side]
            if cached_picture(row[side]):
                row[side] = f"art/{digest(file.read_bytes())}{file.suffix}"
            files[Path(row[side])] = file
    text = yaml.safe_dump(
        {"format": 1, **data},
        allow_unicode=True,
        sort_keys=False,
        default_flow_style=None,
        width=200,
    )
    return files | {Path(PROJECT_FILE): text}


def _files_read(project: Project) -> Iterator[Path]:
    """The list, the pictures that it names, and its translations."""
    listed = project.document.file
    for file in translated_files(listed, frozenset()).values() if listed.is_absolute() else ():
        if project.trusted or not leaving_link(file.parent, file.name):
            yield file
    for file in project.inputs:
        if (
            file.is_file()
            and not file.is_relative_to(BUNDLED)
            and file != cached_picture(file.name)
        ):
            yield file


def _from_game(folder: Path, project: Project) -> Files:
    if folder.is_relative_to(project.folder):
        raise failure("the copy cannot be inside the project; name another folder", Place(folder))
    files: Files = {
        file.relative_to(project.folder): file for file in _files_in(project.folder, project)
    }
    families = {card.layout.partition("/")[0] for _, card in project.faces()} | {project.rules}
    for family in sorted(BUNDLED.iterdir()):
        if family.name in families:
            for file in _files_in(family, replace(project, trusted=True)):
                files.setdefault(file.relative_to(TEMPLATES), file)
    original = project.document.file
    files.pop(original.relative_to(project.folder), None)
    # An id of its own keeps its builds and its mod apart from the original's.
    own_id = f"id: {slug(folder.name, 'game')}"
    text = re.sub(r"^id:.*", own_id, read_text(original), count=1, flags=re.M)
    # A project that only names a bundled game's rules gets their file, to edit.
    rules = CARD_DATA / str(project.rules) / _RULES_FILE
    if project.rules in bundled_games() and rules.is_file() and _RULES_FILE not in files:
        files[_RULES_FILE] = rules
        text = re.sub(r"^rules:.*", f"rules: {_RULES_FILE}", text, count=1, flags=re.M)
    files[Path(PROJECT_FILE)] = text
    return files


def _files_in(folder: Path, project: Project) -> Iterator[Path]:
    """Links are followed only to files, and out of the project only if it is trusted."""
    if not folder.is_dir() or is_link(folder):
        return
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith((".", "~$")) or entry.name in _NOT_SOURCE:
            continue
        if entry.is_dir():
            yield from _files_in(entry, project)
        elif entry.is_file() and (
            project.trusted or entry.resolve().is_relative_to(project.folder)
        ):
            yield entry


def _write(folder: Path, files: Files) -> tuple[Path, ...]:
    """Writes all, or nothing if another file is in the way. The project file comes last."""
    for path in files:
        refuse_link(folder, path)
    new = {
        folder / path: source
        for path, source in files.items()
        if not _is_there(folder / path, source)
    }
    message = "this already exists, and pnp init replaces nothing; name a new folder"
    raise_errors(Problem(message, Place(taken)) for path in new if (taken := _obstacle(path)))
    for path, source in sorted(new.items(), key=lambda item: item[0].name == PROJECT_FILE):
        path.parent.mkdir(parents=True, exist_ok=True)
        with naming(path), path.open("xb") as target:
            if isinstance(source, str):
                target.write(source.encode())
            else:
                with open_file(source) as original:
                    shutil.copyfileobj(original, target)
    return tuple(new)


def _is_there(path: Path, source: Path | str) -> bool:
    return isinstance(source, Path) and path.is_file() and filecmp.cmp(path, source, shallow=False)


def _obstacle(path: Path) -> Path | None:
    if path.exists() or is_link(path):
        return path
    return next((each for each in path.parents if each.is_file()), None)
