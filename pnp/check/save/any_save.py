"""The check of a save that has no source: one that TTS or another tool wrote."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from pnp.check.save.card_ids import LARGEST_KEY, id_faults, large_keys
from pnp.check.save.claims import MAX_PIXELS
from pnp.check.save.keys import format_faults
from pnp.errors import Place, PnpError, Problem
from pnp.source.cells import listed
from pnp.table.links import file_name, is_local, link_slots, local_path, script_texts
from pnp.table.reading import State, read_save

_PICTURE_KEYS = ("FaceURL", "BackURL", "ImageURL", "ImageSecondaryURL", "DiffuseURL", "URL")
_LOCAL_IN_SCRIPT = re.compile(r"""file:///[^"'\n<>]{1,300}\.\w{3,7}(?=["'])""", re.I)


def check_any_save(path: Path) -> list[Problem]:
    """Local links, broken card ids, clashing sheets and oversized pictures. Nothing is fetched."""
    try:
        save = read_save(path)
    except PnpError as error:
        return list(error.problems)
    place = Place(path)
    faults = [*format_faults(save, strict=False), *id_faults(save)]
    problems = [Problem(message, place) for _, message in faults]
    if keys := large_keys(save):
        message = (
            f"sheet keys above {LARGEST_KEY:,} are reported to stall TTS at every rewind point, "
            f"and this save has {listed(keys, 3)}; build it again, or renumber its sheets"
        )
        problems.append(Problem(message, place, "warning"))
    return list(dict.fromkeys([*problems, *_link_problems(save, path)]))


def _link_problems(save: State, path: Path) -> Iterator[Problem]:
    place = Place(path)
    links = {node[key]: key for node, key in link_slots(save)}
    for link, key in links.items():
        if is_local(link):
            yield Problem(
                f"`{link}` is a local link, which no other player can load; "
                "use Upload All in TTS's Cloud Manager and save again, or host the file",
                place,
            )
        size = _picture_size(link, path.absolute()) if key in _PICTURE_KEYS else None
        if size and max(size) > MAX_PIXELS:
            message = (
                f"`{link}` is oversized at {size[0]} x {size[1]} pixels; TTS advises at most "
                f"{MAX_PIXELS} a side, so shrink it or split it"
            )
            yield Problem(message, place, "warning")
    for text in script_texts(save):
        for link in _LOCAL_IN_SCRIPT.findall(text):
            message = f"a script holds the local link `{link}`, which Upload All will not rewrite"
            yield Problem(message, place, "warning")


def _picture_size(link: str, save: Path) -> tuple[int, int] | None:
    """Read from the header, by plugins that do not refuse a huge picture as Image.open does."""
    for file in _copies_at_hand(link, save):
        for reader in (PngImageFile, JpegImageFile):
            with suppress(OSError, ValueError, SyntaxError):
                if file.is_file():
                    with file.open("rb") as stream:
                        return reader(stream).size
    return None


def _copies_at_hand(link: str, save: Path) -> Iterator[Path]:
    """Where the file may be on this computer: at a local link, beside the save, in TTS's cache."""
    if is_local(link) and not (file := local_path(link, save)).as_posix().startswith("//"):
        yield file
    name = file_name(link)
    if re.fullmatch(r"\w[\w .-]*", name):
        yield save.parent / "assets" / name
    cached = re.sub(r"[^A-Za-z0-9]", "", link)
    for folder in save.parents:
        if folder.name in ("Saves", "Mods"):
            for suffix in (".jpg", ".png"):
                yield folder.parent / "Mods" / "Images" / f"{cached}{suffix}"
