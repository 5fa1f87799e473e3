"""One area with all that lies in it, around its own centre."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pnp.source.model import Deck, Project
from pnp.source.settings.areas import AreaSettings
from pnp.table import sizes
from pnp.table.blocks import (
    HERE,
    MAX_SORTED_TOKENS,
    MOST_LOOSE,
    Part,
    Room,
    Thing,
    bag_size,
    extra_parts,
    pile_part,
    squarish,
    token_parts,
    with_snap_point,
)
from pnp.table.holdings import Holding, has_a_pile_per_slot
from pnp.table.packing import Block, single
from pnp.table.plan import Area, Bag, Counter, Draw, Label, Pile, Spot, turned

_PADDING = 0.12  # between a piece and the outline around it
_GAP = 0.3
_LABEL_SIZES = (0.42, 0.6)
_SMALL_SLOT = (0.7, 0.7)

_Size = tuple[float, float]


@dataclass(frozen=True, slots=True)
class AreaSpec:
    """An area as the project file, or a zone of the rules, asks for it."""

    name: str
    settings: AreaSettings
    deck: Deck | None = None  # whose pieces give an empty slot its size
    room: float = 1  # how many such pieces wide it is, or each of its slots
    size: _Size | None = None  # in table units, if it is not for pieces
    rows: float = 1  # how many such pieces deep it is
    under: str = ""  # the area that it lines up with


class AreaBlock:
    """`part` has the Area as its first thing. `centre` is where that lies from the area's `at`."""

    def __init__(
        self, project: Project, spec: AreaSpec, seat: int, held: Sequence[Holding], scale: float
    ) -> None:
        self._project, self._spec, self._settings = project, spec, spec.settings
        self._seat, self._held, self._scale = seat, held, scale
        self._title = self._settings.label or spec.name.replace("-", " ").capitalize()
        self._gap = _GAP * scale
        self.centre = (0.0, 0.0)
        area, things = self._with_slots() if self._settings.slots else self._without_slots()
        self.part = self._labelled(area, things)

    def _units(self, millimetres: float) -> float:
        return millimetres * sizes.UNITS_PER_MM * self._scale

    def _area(self, size: _Size, outline: str) -> Area:
        settings = self._settings
        outline = settings.outline or ("none" if settings.on else outline)
        return Area(
            0,
            0,
            *size,
            name=self._spec.name,
            seat=self._seat,
            label=settings.label,
            outline="" if outline == "none" else outline,
            scale=self._scale,
        )

    def _room(self, size: _Size, x: float = 0, z: float = 0) -> tuple[Thing, float, float]:
        return Room(HERE, *size, self._spec.name, self._seat), x, z

    def _padded(self, size: _Size) -> _Size:
        return size[0] + 2 * _PADDING * self._scale, size[1] + 2 * _PADDING * self._scale

    def _stated_size(self) -> _Size | None:
        if size := self._settings.size:
            stated = self._units(size.width), self._units(size.depth)
            return self._padded(stated) if size.is_named else stated
        return None

    def _empty_size(self) -> _Size:
        """Of a place for the pieces that will come later."""
        width, depth = self._size_of_one()
        return width * self._spec.room, depth * self._spec.rows

    def _size_of_one(self) -> _Size:
        if self._spec.size:
            return self._spec.size[0] * self._scale, self._spec.size[1] * self._scale
        cards = (deck for deck in self._project.decks if deck.kind == "cards")
        others = (deck for deck in self._project.decks if deck.kind not in ("board", "surface"))
        deck = self._spec.deck or next(cards, None) or next(others, None)
        return self._padded(sizes.footprint(deck, self._scale) if deck else _SMALL_SLOT)

    def _pile(self, deck: Deck, ids: Sequence[str], draws: Sequence[Draw] = ()) -> Pile:
        settings = self._settings
        is_spread = settings.slots is not None and not has_a_pile_per_slot(settings)
        is_open = deck.kind != "cards" or is_spread or deck.id in self._project.table.face_up
        return Pile(
            deck.id,
            HERE,
            tuple(ids),
            settings.label,
            face_up=settings.face == "up" if settings.face else is_open,
            locked=deck.kind == "board",
            scale=self._scale,
            area=self._spec.name,
            seat=self._seat,
            shuffled=settings.shuffle,
            draws=tuple(draws) if settings.shuffle or all(each.is_late for each in draws) else (),
        )

    def _joined(self, held: Sequence[Holding]) -> Pile:
        ids = [each for holding in held for each in holding.ids]
        return self._pile(held[0].deck, ids, _draws(held))

    def _without_slots(self) -> tuple[Area, list[tuple[Thing, float, float]]]:
        settings, extras = self._settings, extra_parts(self._project)
        parts = self._bags() if settings.is_bag else self._piles()
        decks = {deck.id for deck in self._project.decks}
        parts += [extras[held.deck] for held in settings.holds if held.deck not in decks]
        has_cards = not settings.is_bag and any(each.deck.kind == "cards" for each in self._held)
        parts += self._counter()
        contents = squarish(parts, self._gap)
        things = list(contents.things)
        size = contents.width, contents.depth
        if not parts:
            size = self._empty_size()
            if self._spec.room == 1 and not settings.size and not self._spec.size:
                things += with_snap_point(Block(0, 0), self._snapping_deck()).things
        elif has_cards or settings.outline not in (None, "none"):
            size = self._padded(size)
        is_drawn = has_cards or settings.size or not (parts or self._spec.size)
        size = self._stated_size() or size
        taken = max(size[0], contents.width), max(size[1], contents.depth)
        return self._area(size, "rounded" if is_drawn else "none"), [self._room(taken), *things]

    def _snapping_deck(self) -> Deck:
        cards = (deck for deck in self._project.decks if deck.kind == "cards")
        return self._spec.deck or next(cards, self._project.decks[0])

    def _counter(self) -> list[Part]:
        if self._settings.counter is None:
            return []
        scale, value = self._scale, self._settings.counter
        counter = Counter(HERE, value, self._title, self._spec.name, self._seat, scale)
        return [single(counter, (sizes.COUNTER_SIZE[0] * scale, sizes.COUNTER_SIZE[1] * scale))]

    def _bags(self) -> list[Part]:
        settings, size = self._settings, bag_size(self._scale)
        bag = Bag(HERE, (), self._title, self._spec.name, self._seat, scale=self._scale)
        bag = replace(bag, face_up=settings.face != "down", shuffled=settings.shuffle)
        if settings.bag != "endless":
            keys = tuple(key for holding in self._held for key in holding.keys)
            return [single(replace(bag, keys=keys, draws=_draws(self._held)), size)]
        names = {card.key: card.name for each in self._held for card in each.deck.pieces}
        kinds = dict.fromkeys(key for holding in self._held for key in holding.keys)
        return [
            single(replace(bag, keys=(key,), name=names[key], is_endless=True), size)
            for key in kinds
        ]

    def _piles(self) -> list[Part]:
        """The cards of one deck make one pile, and different decks lie side by side."""
        parts: list[Part] = []
        for deck in {holding.deck.id: holding.deck for holding in self._held}.values():
            held = [holding for holding in self._held if holding.deck is deck]
            if deck.kind == "cards":
                parts.append(with_snap_point(pile_part(self._joined(held), deck), deck))
            else:
                parts += (part for holding in held for part in self._tokens(holding))
        return parts

    def _tokens(self, holding: Holding) -> list[Part]:
        deck, ids = holding.deck, holding.ids
        is_rest = holding.draw is not None and holding.draw.is_late
        is_few = len(ids) <= MOST_LOOSE and not is_rest
        if deck.kind == "board" or self._settings.bag == "no" or is_few:
            draws = holding.draws(1) or self._hidden_draw(holding)
            return [pile_part(self._pile(deck, [each], draws), deck) for each in ids]
        is_sorted = len(set(ids)) <= MAX_SORTED_TOKENS and self._settings.face != "down"
        return token_parts(holding, self._pile(deck, ()), is_sorted)

    def _hidden_draw(self, holding: Holding) -> tuple[Draw, ...]:
        """Tokens that lie face down side by side change places at each set-up."""
        is_hidden = self._settings.face == "down" and holding.deck.kind != "board"
        is_hidden = is_hidden and not self._seat
        return (Draw(tuple(dict.fromkeys(holding.keys)), 1),) if is_hidden else ()

    def _slot_piles(self, count: int) -> list[Part]:
        """A piece on each slot, and round again if there are more pieces than slots."""
        if has_a_pile_per_slot(self._settings):
            return [pile_part(self._joined([each]), each.deck) for each in self._held]
        stacks: list[list[Holding]] = [[] for _ in range(count)]
        pieces = ((holding, each) for holding in self._held for each in holding.ids)
        for number, (holding, card_id) in enumerate(pieces):
            draw = holding.draw and holding.draw._replace(count=1)
            stacks[number % count].append(replace(holding, ids=(card_id,), draw=draw))
        return [pile_part(self._joined(stack), stack[0].deck) for stack in stacks if stack]

    def _with_slots(self) -> tuple[Area, list[tuple[Thing, float, float]]]:
        settings, slots = self._settings, self._settings.slots
        assert slots is not None
        piles, stated = self._slot_piles(slots.count), self._stated_size()
        is_small = bool(settings.on and slots.points and not self._spec.deck)
        cell = _SMALL_SLOT if is_small else self._empty_size()
        if piles:
            cell = self._padded((max(p.width for p in piles), max(p.depth for p in piles)))
        if slots.points:
            cell = stated or cell
            points = self._points()
            size = (
                2 * max(x for x, _ in points) + cell[0],
                2 * max(z for _, z in points) + cell[1],
            )
            things = [self._room(cell, x, z) for x, z in points]
        else:
            is_whole = stated and settings.size and not settings.size.is_named
            cell = cell if is_whole else stated or cell
            step = cell[0] + self._gap / 2, cell[1] + self._gap / 2
            if stated and is_whole:
                step = stated[0] / slots.columns, stated[1] / slots.rows
            points = [
                (
                    (across - (slots.columns - 1) / 2) * step[0],
                    ((slots.rows - 1) / 2 - down) * step[1],
                )
                for down in range(slots.rows)
                for across in range(slots.columns)
            ]
            size = step[0] * slots.columns, step[1] * slots.rows
            cell = min(cell[0], step[0]), min(cell[1], step[1])
            things = [self._room(size)]
        for pile, (x, z) in zip(piles, points, strict=False):
            things += pile.moved(x, z)
        for counter in self._counter():
            beside = size[0] / 2 + self._gap + counter.width / 2
            things += [
                *counter.moved(beside, 0),
                self._room((counter.width, counter.depth), beside),
            ]
        turn = sizes.rotation(self._held[0].deck if self._held else self._snapping_deck())
        area = replace(
            self._area(size, "rounded"),
            slots=tuple(Spot(x, z, turn) for x, z in points),
            columns=slots.columns,
            slot_size=cell,
        )
        return area, things

    def _points(self) -> list[tuple[float, float]]:
        """From the middle of them all. On a board, and without `at`, they do not turn with it."""
        settings = self._settings
        assert settings.slots is not None
        points = [(self._units(x), self._units(y)) for x, y in settings.slots.points]
        if settings.on or settings.at is None:
            at = [self._units(each) for each in settings.at or (0, 0)]
            points = [turned(x - at[0], z - at[1], -settings.turn) for x, z in points]
        xs, zs = zip(*points, strict=True)
        self.centre = (min(xs) + max(xs)) / 2, (min(zs) + max(zs)) / 2
        return [(x - self.centre[0], z - self.centre[1]) for x, z in points]

    def _labelled(self, area: Area, things: list[tuple[Thing, float, float]]) -> Part:
        rooms = [(thing, x, z) for thing, x, z in things if isinstance(thing, Room)]
        width = max(2 * abs(x) + room.width for room, x, _ in rooms)
        depth = max(2 * abs(z) + room.depth for room, _, z in rooms)
        things = [(area, 0.0, 0.0), *things]
        if not (text := " ".join(area.label.split())):
            return Block(width, depth, tuple(things))
        least, most = (size * self._scale for size in _LABEL_SIZES)
        letters = sizes.LETTER_WIDTH * len(text)
        size = min(most, max(least, (width + self._scale) / letters))
        height = 1.15 * size
        below = -(depth + height) / 2
        things += [(Label(HERE, text, size, self._seat), 0, below)]
        things += [self._room((letters * size, height), 0, below)]
        whole: Part = Block(max(width, letters * size), depth + height, tuple(things))
        return replace(whole, things=tuple(whole.moved(0, height / 2)))


def _draws(held: Sequence[Holding]) -> tuple[Draw, ...]:
    """If some of a pile's pieces are drawn, the others are drawn too, each from its own kind."""
    if not any(holding.draw for holding in held):
        return ()
    return tuple(
        draw
        for holding in held
        for draw in holding.draws() or [Draw((key,), 1) for key in holding.keys]
    )
