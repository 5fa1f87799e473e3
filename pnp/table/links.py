"""Asset links: where they sit in a save, and how a local file is written as one."""

import re
from collections.abc import Callable, Container, Iterator
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import unquote

from pnp.errors import Place, Problem
from pnp.source.formats.tts_files import WINE_DRIVE
from pnp.source.formats.tts_files import is_local as is_local
from pnp.source.formats.tts_files import local_path as local_path
from pnp.table.reading import State, objects_in

_UNSAFE = re.compile("[%#?]")  # these mean something else in a link


def file_link(path: PurePath) -> str:
    """The link to an absolute path. Upload All finds the file by cutting `file:///` off and
    decoding nothing, so a path keeps its own first slash, its spaces and its accents."""
    text = _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", path.as_posix())
    if text.startswith("//"):  # a network share
        return f"file:{text}"
    _, in_wine, rest = text.partition(f"/pfx/{WINE_DRIVE}/")
    return f"file:///C:/{rest}" if in_wine else f"file:///{text}"


def folder_warnings(folder: PurePath) -> list[Problem]:
    """Why TTS may fail to load or to upload the pictures in an absolute folder."""
    path = folder.as_posix()
    if signs := dict.fromkeys(_UNSAFE.findall(path)):
        named = " and ".join(f"`{sign}`" for sign in signs)
        reason, fix = f"has {named} in its path", f"use a folder without {named}"
    elif path.startswith("//"):
        reason, fix = "is on a network share", "use a folder on this computer"
    else:
        return []
    message = f"this folder {reason}, so TTS may fail to load or upload its pictures; {fix}"
    return [Problem(message, Place(Path(folder)), "warning")]


def file_name(link: str) -> str:
    return unquote(re.split(r"[\\/]", link.strip())[-1])


def link_slots(save: Any) -> Iterator[tuple[dict[str, Any], str]]:
    """Each mapping and key that holds an asset link, at any depth."""
    pending = [save]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending.extend(reversed(node))
        elif isinstance(node, dict):
            for key, value in node.items():
                if isinstance(value, dict | list):
                    pending.append(value)
                elif value and key.endswith(("URL", "Url")) and isinstance(value, str):
                    yield node, key


def links_in(save: Any, among: Container[str] | None = None) -> list[str]:
    """With `among`, only the links to files of those names: a base brings others."""
    links = dict.fromkeys(node[key] for node, key in link_slots(save))
    return [link for link in links if among is None or file_name(link) in among]


def relink(save: Any, link_of: Callable[[str], str], among: Container[str] | None = None) -> None:
    """Point each link of `save` at `link_of(its file's name)`."""
    new = {link: link_of(file_name(link)) for link in links_in(save, among)}
    for node, key in link_slots(save):
        node[key] = new.get(node[key], node[key])


def script_texts(save: State) -> Iterator[str]:
    """The Lua, XML and saved state of the table and of each object. No link there is rewritten."""
    for state in (save, *(each for each, _ in objects_in(save))):
        yield from filter(None, map(state.get, ("LuaScript", "LuaScriptState", "XmlUI")))
