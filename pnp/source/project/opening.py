"""What GAME names: a bundled game, a project, a bare card list, a link or finished cards."""

import re
from itertools import islice
from pathlib import Path
from typing import Any

from pnp.errors import Place, failure, suggestion
from pnp.resources import PROJECT_FILE, bundled_games, named_games
from pnp.source.cells import is_link, is_picture, quoted
from pnp.source.formats.decoding import read_text
from pnp.source.formats.documents import MAX_DOCUMENT_BYTES, Document, read_document
from pnp.source.formats.tts_saves import is_save
from pnp.source.identity import slug
from pnp.source.lists.files import LIST_SUFFIXES
from pnp.source.paths import fold_name
from pnp.source.project.decks import title_of
from pnp.source.project.reading import Reading
from pnp.source.request import Request

BARE_DECK = "cards"
_PROJECT_FILES = (PROJECT_FILE, "pnp.yml", f"{PROJECT_FILE}.txt")  # the last is Notepad's doing


def open_source(request: Request) -> Reading:
    """The project file; for a bare list, the one that it would have."""
    if is_link(request.game):
        from pnp.source.lists.links import link_name

        document = _bare_document(
            Path(link_name(request.game)), link_name(request.game), request.game
        )
        return Reading(Path.cwd(), document, request.trust, bare=request.game)
    file = _locate(request.game, request.trust)
    if file.is_dir() or file.suffix.lower() == ".pdf" or _is_tts_save(file):
        from pnp.source.project.finished_cards import open_finished

        return open_finished(file, request.trust)
    if not _is_project_file(file):
        return Reading(
            file.parent, _bare_document(file, file.stem, file.name), request.trust, bare=file
        )
    _refuse_link_outside(file, request.trust)
    document = read_document(file)
    return Reading(
        file.parent, document, request.trust, inputs={file: None}, problems=list(document.notes)
    )


def _refuse_link_outside(file: Path, trusted: bool) -> None:
    if not trusted and not file.resolve().is_relative_to(file.parent):
        message = "this is a link to a file outside the project's folder; add --trust to follow it"
        raise failure(message, Place(file))


def _bare_document(file: Path, name: str, source: str) -> Document:
    data: dict[str, Any] = {"id": slug(name, "cards"), "title": title_of(name)}
    return Document(
        file, data | {"values": {"markup": "no"}, "decks": {BARE_DECK: {"cards": source}}}
    )


def _locate(game: str, trusted: bool) -> Path:
    path = _as_path(game)
    if path.is_file():
        return path
    entries = sorted(path.resolve().iterdir()) if path.is_dir() else []
    files = {fold_name(each.name): each for each in entries}
    if own := next((files[name] for name in _PROJECT_FILES if name in files), None):
        return own
    named = named_games()
    if game in (bundled_games() if entries else named):  # an example gives way to a user's folder
        return named[game] / PROJECT_FILE
    if path.is_dir():
        lists = [each for each in entries if _is_list_name(each.name)]
        if len(lists) == 1:
            _refuse_link_outside(lists[0], trusted)  # the user named the folder, not this file
            return lists[0]
        if not lists and _has_finished_cards(path):
            return path
        hint = (
            f"name one of its lists ({quoted(each.name for each in lists)}), or " if lists else ""
        )
        raise failure(
            f"the folder has no {PROJECT_FILE}; {hint}start one with `pnp init`", Place(path)
        )
    if path.exists():
        raise failure("this is not a plain file; save the list to one", Place(path))
    nearby = [each.name for each in islice(path.parent.glob("*"), 1000)]
    hint = suggestion(path.name, [*nearby, *named])
    known = f"; name a card list, a project folder or one of {quoted(named)}"
    raise failure(f"there is no file, folder or bundled game `{game}`{hint or known}")


def _has_finished_cards(folder: Path) -> bool:
    """Pictures in it, or in folders such as `fronts`. A folder of projects is no game."""
    near = (*islice(folder.glob("*"), 5000), *islice(folder.glob("*/*"), 5000))
    if any(fold_name(each.name) in _PROJECT_FILES for each in near):
        return False
    deeper = islice(folder.glob("*/*/*"), 5000)
    return any(is_picture(each.name) for each in (*near, *deeper))


def _is_tts_save(file: Path) -> bool:
    return file.suffix.lower() == ".json" and is_save(file)


def _as_path(game: str) -> Path:
    """Absolute, with Windows spelling forgiven. A link to a file stays beside its art."""
    typed = Path(game)
    if not typed.exists():
        typed = Path(game.strip().strip('"').replace("\\", "/"))
        typed = typed.expanduser() if game.startswith(("~/", "~\\")) else typed
    return typed.resolve() if typed.is_dir() else typed.parent.resolve() / typed.name


def _is_list_name(name: str) -> bool:
    is_hidden = name.startswith(("~$", "."))
    return (
        name.lower().endswith(LIST_SUFFIXES) and not is_hidden and not name.lower().endswith(".txt")
    )


def _is_project_file(file: Path) -> bool:
    """By its name; or any YAML file whose `decks` have settings, such as a second edition."""
    if fold_name(file.name) in _PROJECT_FILES:
        return True
    if file.suffix.lower() not in (".yaml", ".yml"):
        return False
    if not re.search(r"^decks:", read_text(file, limit=MAX_DOCUMENT_BYTES), re.M):
        return False
    decks = read_document(file).get("decks")
    return isinstance(decks, dict) and all(isinstance(each, dict) for each in decks.values())
