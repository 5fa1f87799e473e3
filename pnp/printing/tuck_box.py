"""Boxes for the cards, in the game's own art."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import ImageStat

from pnp.drawing.colours import BLACK, WHITE, contrast_ratio, faded
from pnp.drawing.geometry import (
    about,
    centre_of,
    centred,
    inset,
    mapping,
    multiply,
    outline_contour,
    rectangle,
    translation,
)
from pnp.drawing.items import Box, Colour, Drawing, Group, Item, Shape, Stroke
from pnp.errors import Problem, failure
from pnp.printing.box_net import TuckBox
from pnp.printing.grid import grown
from pnp.printing.job import Job, Made
from pnp.printing.lettering import BODY, LABEL, Lettering
from pnp.printing.marks import net_lines
from pnp.render.pdf import Pdf
from pnp.render.pixels import rasterise
from pnp.source.model import Deck
from pnp.source.settings.printing import PrintSettings
from pnp.units import MM

_NOTE_HEIGHT = 11 * MM
_CREDITS_HEIGHT = 5 * MM
_FAN = 3  # cards
_STEPS = (
    "Print on card at **actual size**: this box must measure {} inside. Cut along the outline, "
    "and score the dashed lines. Glue the long grey flap inside the far side. Fold in the three "
    "grey flaps at the foot, and glue the base over them."
)


def make_tuck_boxes(job: Job) -> Made:
    """A page for each size of card, or several if one box would be too large for the paper."""
    by_size: dict[tuple[float, ...], list[Deck]] = {}
    for deck in job.project.decks:
        if deck.kind == "cards" and any(card.key in job.copies for card in deck.cards):
            size = sorted((round(deck.width, 3), round(deck.height, 3)))
            by_size.setdefault(tuple(size), []).append(deck)
    if not by_size:
        raise failure("a tuck box holds cards, and none is chosen; choose a deck of `kind: cards`")
    project, settings = job.project, job.settings
    pdf = Pdf(f"{project.title}: tuck box", project.designer, encoder=job.encode)
    lettering = Lettering(project)
    notes = []
    for (width, height), decks in by_size.items():
        count = sum(_count(deck, job) for deck in decks)
        boxes, box = _fewest_boxes(count, width, height, settings, decks[0])
        inside = "{:.1f} × {:.1f} × {:.1f} mm".format(
            *(side / MM for side in (box.width, box.height, box.depth))
        )
        names = ", ".join(deck.name for deck in decks)
        for number in range(1, boxes + 1):
            contents = f"Box {number} of {boxes}" if boxes > 1 else _cards(count)
            if len(by_size) > 1 or settings.deck:
                contents = f"{names} · {contents}"
            decorator = _Decorator(job, lettering, box, decks)
            _add_page(pdf, box, decorator.items(contents), settings)
            pdf.bookmark(contents)
            side, top = settings.margin
            room = Box(side + MM, top, settings.paper.width - 2 * (side + MM), _NOTE_HEIGHT - MM)
            style = replace(BODY, size=9, shrink=True, min_size=5)
            pdf.draw(lettering.set(_STEPS.format(inside), room, style))
            foot = room._replace(y=settings.paper.height - top - _CREDITS_HEIGHT + 0.5 * MM)
            foot = foot._replace(height=_CREDITS_HEIGHT - 0.5 * MM)
            pdf.draw(lettering.set(" ".join(decorator.credits), foot, replace(LABEL, min_size=3)))
        sleeves = "" if settings.sleeves == "none" else f" in {settings.sleeves} sleeves"
        cards = f"{_cards(count)} of {round(settings.stock / MM, 3):g} mm{sleeves} ({names})"
        if boxes == 1:
            notes.append(f"the box for {cards} is {inside} inside")
        else:
            why = f"one would not fit on {settings.paper.name}"
            notes.append(f"{cards} go in {boxes} boxes, as {why}; each is {inside} inside")
    return Made(pdf.finish("Simplex"), [Problem(note, severity="note") for note in notes])


def _cards(count: int) -> str:
    return f"{count} card{'s' * (count > 1)}"


def _count(deck: Deck, job: Job) -> int:
    return sum(job.copies.get(card.key, 0) for card in deck.cards)


def _area(settings: PrintSettings) -> Box:
    side, top = settings.margin
    return inset(
        Box(0, 0, *settings.paper[1:]), top + _NOTE_HEIGHT, side, top + _CREDITS_HEIGHT, side
    )


def _turn(box: TuckBox, settings: PrintSettings) -> int | None:
    """The degrees by which its net is turned to fit the page, if it fits."""
    net, area = box.net(), _area(settings)
    sizes = {0: (net.width, net.height), 90: (net.height, net.width)}
    return next((at for at, (x, y) in sizes.items() if x <= area.width and y <= area.height), None)


def _fewest_boxes(
    count: int, width: float, height: float, settings: PrintSettings, deck: Deck
) -> tuple[int, TuckBox]:
    for boxes in range(1, count + 1):
        box = TuckBox.holding(math.ceil(count / boxes), width, height, settings)
        if _turn(box, settings) is not None:
            return boxes, box
    fix = "use larger paper, such as --paper a3, or leave this deck out with --deck"
    raise failure(f"no box for `{deck.name}` fits on {settings.paper.name}; {fix}", deck.place)


def _add_page(pdf: Pdf, box: TuckBox, art: Sequence[Item], settings: PrintSettings) -> None:
    net, area = box.net(), _area(settings)
    x, y, _, _ = centred(area, net.width, net.height)
    matrix = multiply(about(centre_of(area), _turn(box, settings) or 0), translation(x, y))
    pdf.new_page(*settings.paper[1:])
    pdf.draw([Group((Group(tuple(art), clip=net.outline), *net_lines(net)), matrix)])


class _Decorator:
    """The front has the title and a fan of cards, and the rear has the cards' back."""

    def __init__(self, job: Job, lettering: Lettering, box: TuckBox, decks: Sequence[Deck]) -> None:
        self._project, self._lettering, self._box = job.project, lettering, box
        deck = max(decks, key=lambda each: _count(each, job))
        cards = [card for card in deck.cards if card.key in job.copies]
        count = min(_FAN, len(cards))
        fan = [cards[at * (len(cards) - 1) // max(1, count - 1)] for at in range(count)]
        rear = deck.back_of(cards[0]) or cards[len(cards) // 2]
        drawings = job.drawings_of([card.key for card in (*fan, rear)])
        self._fan, self._rear = [drawings[card.key] for card in fan], drawings[rear.key]
        for_art = (credit for each in drawings.values() for credit in each.credits)
        self.credits = tuple(dict.fromkeys((*job.project.credits, *for_art)))
        self._ground = WHITE if job.settings.low_ink else _edge_colour(self._rear)
        self._ink = max(BLACK, WHITE, key=lambda each: contrast_ratio(each, self._ground))

    def items(self, contents: str) -> list[Item]:
        box, title = self._box, self._project.title
        items: list[Item] = [Shape(box.net().outline, self._ground), self._rear_art()]
        items += self._front(contents)
        for side in box.sides:
            lying = centred(side, side.height, side.width)
            items.append(Group(self._strip(title, lying), about(centre_of(side), 90)))
        return [*items, *self._strip(title, box.lid), *self._strip(contents, box.base, 9)]

    def _words(self, text: str, box: Box, size: float, weight: int = 700) -> tuple[Item, ...]:
        style = replace(LABEL, size=size, min_size=4, weight=weight, colour=self._ink)
        return self._lettering.set(text, box, replace(style, line_height=1.0))

    def _strip(self, text: str, wall: Box, size: float = 18) -> tuple[Item, ...]:
        room = inset(wall, 1 * MM, 4 * MM, 1 * MM, 4 * MM)
        return self._words(text, room, min(size, 0.7 * room.height))

    def _front(self, contents: str) -> Iterator[Item]:
        project = self._project
        x, y, width, height = grown(self._box.front, -0.07 * self._box.width)
        yield from self._words(project.title, Box(x, y, width, 0.22 * height), 0.16 * width)
        fewest, most = project.players
        players = (
            f"{fewest}–{most} players" if most > fewest else f"{most} player{'s' * (most > 1)}"
        )
        is_stated = project.rules or "players" in (project.document.data or {})
        facts = " · ".join(filter(None, (players if is_stated else "", contents)))
        foot = Box(x, y + 0.87 * height, width, 0.13 * height)
        yield from self._words("\n".join(filter(None, (project.designer, facts))), foot, 9, 400)
        room = Box(x, y + 0.25 * height, width, 0.6 * height)
        places = [at - (len(self._fan) - 1) / 2 for at in range(len(self._fan))]
        for place, card in sorted(zip(places, self._fan, strict=True), key=lambda p: -abs(p[0])):
            whole = Box(0, 0, card.width, card.height)
            scale = min(0.55 * room.width / card.width, 0.88 * room.height / card.height)
            spot = centred(room, card.width * scale, card.height * scale)
            spot = spot._replace(
                x=spot.x + 0.16 * room.width * place, y=spot.y + abs(place) * 0.05 * spot.height
            )
            edge = outline_contour(card.outline, whole)
            face = Group((Shape(edge, WHITE), *card.items), clip=edge)
            rim = Shape(edge, stroke=Stroke(faded(self._ink, 0.8), 0.5 / scale))
            matrix = multiply(about(centre_of(spot), 11 * place), mapping(whole, spot))
            yield Group((face, rim), matrix)

    def _rear_art(self) -> Item:
        """At its true size, as its bleed covers the little that the box is larger."""
        wall, card = self._box.rear, self._rear
        x, y, _, _ = centred(wall, card.width, card.height)
        matrix = multiply(
            about(centre_of(wall), 90 * (card.width > card.height)), translation(x, y)
        )
        paper = Shape(rectangle(wall), WHITE)
        return Group((paper, Group(card.items, matrix)), clip=rectangle(wall))


def _edge_colour(card: Drawing) -> Colour:
    image = rasterise(card, dpi=20)
    edge = image.crop((0, 0, 1, image.height))
    return Colour(*(level / 255 for level in ImageStat.Stat(edge).median))
