"""The picture that TTS shows in its list of saves."""

import io
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from pnp.errors import Place
from pnp.render.png import encode_png
from pnp.simtable.picture import thumbnail
from pnp.table.base.own_part import own_part
from pnp.table.links import file_name
from pnp.time_limit import TimeLimitError, supervised


def picture_of_save(save: bytes, assets: Mapping[str, Path], script: Place) -> bytes:
    @cache
    def image_of(link: str) -> Image.Image:
        data = assets[file_name(link)].read_bytes()
        if link.endswith(".png"):
            return Image.open(io.BytesIO(data))
        image = JpegImageFile(io.BytesIO(data))  # decoded only if it is in view
        image.draft(None, (max(1, image.width // 8), max(1, image.height // 8)))
        return image

    ours = own_part(json.loads(save), set(assets))
    try:
        return encode_png(supervised(lambda: thumbnail(ours, image_of)), dpi=72)
    except TimeLimitError as error:
        raise TimeLimitError(replace(error.problems[0], place=script)) from None
