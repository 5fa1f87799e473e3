"""Draws the screen UI over a picture of the table."""

import re

from PIL import Image, ImageColor, ImageDraw

from pnp.simtable import text_metrics
from pnp.simtable.screen import SCREEN, Element

Colour = tuple[int, ...]

_RAISED = ("Button", "ToggleButton", "Dropdown", "InputField")
_CORNER = 5


def _colour(text: str) -> Colour:
    if text.startswith("rgb"):
        parts = [round(255 * float(part)) for part in re.findall(r"\d*\.?\d+", text)]
        return (*parts, 255, 255, 255, 255)[:4]
    try:
        return tuple(ImageColor.getcolor(text, "RGBA"))  # type: ignore[arg-type]
    except ValueError:  # "clear", or what the table has already reported
        return (0, 0, 0, 0)


def _background(element: Element) -> Colour:
    if element.tag not in _RAISED:
        return _colour("" if element.tag == "Text" else element.attributes.get("color", ""))
    states = element.attributes.get("colors", element.attributes.get("color", "white")).split("|")
    return _colour(states[0 if element.flag("interactable", True) else -1])


def draw_screen(picture: Image.Image, screen: Element) -> None:
    pen, scale = ImageDraw.Draw(picture, "RGBA"), picture.width / SCREEN[0]
    for element in screen.walk():
        left, top, width, height = (scale * part for part in (*element.start, *element.size))
        if width < 1 or height < 1:
            continue
        box = (left, top, left + width - 1, top + height - 1)
        if (background := _background(element))[3]:
            pen.rounded_rectangle(box, _CORNER * scale * (element.tag in _RAISED), background)
            pen.rectangle(box, outline=_colour(element.attributes.get("outline", "")))
        if not element.text:
            continue
        is_text = element.tag == "Text"
        ink = _colour(element.attributes.get("color" if is_text else "textColor", "#323232"))
        across, down = element.alignment("alignment" if is_text else "textAlignment", "Middle")
        lines, size, _ = element.lettered()
        size = min(size * scale, picture.height)
        font, step = text_metrics.font(size, element.is_bold), size * text_metrics.LINE_SPACING
        top += (height - step * len(lines)) * down + step / 2
        for at, line in enumerate(lines):
            start = left + (width - font.getlength(line)) * across
            pen.text((start, top + at * step), line, ink, font, anchor="lm")
