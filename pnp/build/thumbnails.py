"""The picture that TTS shows in its list of saves."""

import io
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from PIL import Image

from pnp.errors import Place
from pnp.render.jpeg import SmallJpeg
from pnp.render.png import encode_png
from pnp.simtable.picture import thumbnail
from pnp.table.base.own_part import own_part
from pnp.table.links import file_name
from pnp.time_limit import TimeLimitError, supervised


def picture_of_save(
    save: bytes, assets: Mapping[str, Path], script: Place, has_base: bool
) -> bytes:
    @cache
    def image_of(link: str) -> Image.Image:
        data = assets[file_name(link)].read_bytes()
        return Image.open(io.BytesIO(data)) if link.endswith(".png") else SmallJpeg(data)

    ours = own_part(json.loads(save), set(assets)) if has_base else json.loads(save)
    try:
        return encode_png(supervised(lambda: thumbnail(ours, image_of)), dpi=72)
    except TimeLimitError as error:
        raise TimeLimitError(replace(error.problems[0], place=script)) from None
