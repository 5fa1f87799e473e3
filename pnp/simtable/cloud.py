"""TTS's "Upload All", which moves a game's assets to the Steam Cloud."""

import re
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from pnp.table.links import is_local, link_slots

_ABSOLUTE = re.compile(r"/|[a-z]:[\\/]", re.I)


def upload_all(save: Mapping[str, Any], link_of: Callable[[str], str]) -> dict[str, Any]:
    """A copy of `save` with `link_of(link)` in each field that TTS knows to hold a link.

    A link inside a script, its saved state or the XML UI stays as it was, and so does a
    local link whose file TTS would not find.
    """
    uploaded = deepcopy(dict(save))
    for holder, key in _distinct_slots(uploaded):
        if not is_local(holder[key]) or _is_found(holder[key]):
            holder[key] = link_of(holder[key])
    return uploaded


def _is_found(link: str) -> bool:
    """TTS is reported to cut `file:///` off a link, and to decode nothing."""
    path = link.removeprefix("file:///")
    return bool(_ABSOLUTE.match(path)) and not re.search("%[0-9A-F]{2}", path)


def _distinct_slots(save: dict[str, Any]) -> list[tuple[dict[str, Any], str]]:
    """Cards may share one mapping for their sheet, which must be rewritten only once."""
    return list({(id(holder), key): (holder, key) for holder, key in link_slots(save)}.values())
