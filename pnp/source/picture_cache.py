"""Pictures that are no files of the project: those inside a workbook, and downloaded ones.
Each is kept in the cache folder under a name made from its content, and a cell holds that name."""

import re
from pathlib import Path

from pnp.files import digest, write_atomically
from pnp.resources import cache_folder

_NAME = re.compile(r"picture-[0-9a-f]{20}\.[a-z0-9]{1,9}")


def keep_picture(data: bytes, suffix: str) -> str:
    """The name by which `find_file` finds the picture from now on."""
    ending = suffix.lower() if re.fullmatch(r"\.[A-Za-z0-9]{1,9}", suffix) else ".png"
    path = cache_folder() / "pictures" / f"picture-{digest(data)}{ending}"
    if not path.is_file():
        write_atomically(path, data)
    return path.name


def cached_picture(name: str) -> Path | None:
    path = cache_folder() / "pictures" / name if _NAME.fullmatch(name) else None
    return path.absolute() if path and path.is_file() else None
