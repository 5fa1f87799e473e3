"""The title block: the game's name, its designer and version, and a fan of its cards."""

from collections.abc import Sequence
from dataclasses import replace

from pnp.drawing.colours import BLACK, faded, mix
from pnp.drawing.geometry import about, rectangle
from pnp.drawing.items import Box, Gradient, Group, Item, Shape
from pnp.errors import Place
from pnp.layout.text.markup import escape
from pnp.rulebook.figures import CARD_PREFIX, Figure, Figures
from pnp.rulebook.page_parts import PagePart, gap, joined, shifted
from pnp.rulebook.page_setter import PageSetter
from pnp.units import MM

_FAN_SHARE = 0.42  # of the block's width
_FAN_SPREAD = 24.0  # degrees between the first card and the last
_DEFAULT_CARDS = 3


def title_block(setter: PageSetter, figures: Figures, title: str) -> PagePart:
    theme = setter.theme
    width = theme.frame.width
    padding = 0.05 * width
    cover = _cover(setter, figures)
    text_width = width * (1 - _FAN_SHARE if cover else 1) - padding * (1 if cover else 2)
    text = _text(setter, title, text_width)
    box = Box(0, 0, width, max(text.height + 2 * padding, 0.33 * width if cover else 0))
    stops = ((0.0, mix(theme.accent, BLACK, 0.12)), (1.0, theme.accent))
    items: list[Item] = [
        Shape(rectangle(box, 3 * MM), Gradient(stops, (0, box.height), (width, 0)))
    ]
    items += shifted(text.items, padding, (box.height - text.height) / 2)
    if cover:
        room = Box(width * (1 - _FAN_SHARE), 0, width * _FAN_SHARE, box.height)
        items += _fan(cover, room, padding * 0.7)
    return PagePart(box.height, tuple(items))


def _text(setter: PageSetter, title: str, width: float) -> PagePart:
    project, theme = setter.project, setter.theme
    place = Place(setter.manuscript.file)
    large = replace(theme.heading(0), colour=theme.on_accent, line_height=1.05, min_size=8)
    large = replace(large, size=2.9 * theme.size)
    _, height = setter.typesetter.measure(title, large, width)
    box = Box(0, 0, width, min(height, 2.2 * large.size))
    parts = [PagePart(box.height, setter.label(title, box, replace(large, valign="middle")))]
    body = replace(theme.body, colour=theme.on_accent, line_height=1.2, keywords=False)
    if subtitle := setter.manuscript.front.subtitle:
        style = replace(body, italic=True, size=1.1 * theme.size)
        parts += (gap(0.3 * theme.size), *setter.lines(subtitle, width, style, place))
    version = f"v{project.version}" if project.version[:1].isdigit() else project.version
    facts = (project.designer and f"<b>{escape(project.designer)}</b>", escape(version))
    if byline := "  ·  ".join(filter(None, facts)):
        style = replace(body, colour=faded(theme.on_accent, 0.92))
        parts += (gap(0.8 * theme.size), *setter.lines(byline, width, style, place))
    return joined(parts)


def _cover(setter: PageSetter, figures: Figures) -> list[Figure]:
    """What the front matter names, else some cards from across the first deck."""
    targets = setter.manuscript.front.cover
    if targets is None:
        cards = next((deck.cards for deck in setter.project.decks if deck.kind == "cards"), ())
        count = min(_DEFAULT_CARDS, len(cards))
        spread = (cards[index * (len(cards) - 1) // max(1, count - 1)] for index in range(count))
        targets = tuple(CARD_PREFIX + card.key for card in spread)
    place = setter.manuscript.header.place("cover")
    return [figure for target in targets for figure in figures.find(target, place)]


def _fan(cover: Sequence[Figure], room: Box, margin: float) -> list[Item]:
    is_fan = len(cover) > 1
    tallest = min(room.height, 0.85 * room.width) - 2 * margin
    widest = (room.width - 2 * margin) * (0.55 if is_fan else 1)
    items: list[Item] = []
    for index, figure in enumerate(cover):
        width = min(widest, tallest * (0.92 if is_fan else 1) * figure.width / figure.height)
        figure = replace(figure, width=width)
        side = index / (len(cover) - 1) - 0.5 if is_fan else 0.0  # from -0.5 to 0.5
        reach = min(room.width - 2 * margin - width - 0.22 * figure.height, 1.3 * width)
        x = room.x + room.width / 2 + side * reach
        y = room.height / 2 + (side * side - 0.12 * is_fan) * 0.25 * figure.height
        placed = figure.at(x - width / 2, y - figure.height / 2)
        items.append(Group((placed,), about((x, y), side * _FAN_SPREAD)))
    return items
