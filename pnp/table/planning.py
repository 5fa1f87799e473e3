"""Where things lie: as a game's rules plan it, or else laid out round its number of players."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pnp.errors import failure
from pnp.rules.interface import Rules
from pnp.source.model import Deck, Project
from pnp.source.settings.table import TableSettings
from pnp.table import sizes
from pnp.table.packing import Block, column, row, single, wrapped
from pnp.table.plan import Die, Pile, Seat, Spot, TablePlan

GAP = 1.0
MARGIN = 0.5  # kept clear along the table's edge
MAX_SORTED_TOKENS = 16  # a deck with more kinds of token shares one bag
DICE_IN_A_ROW = 5
_SHRINK_STEP = 0.95
_SMALLEST_SCALE = 0.02
_HERE = Spot(0, 0)


@dataclass(frozen=True, slots=True)
class _Snap:
    spot: Spot


@dataclass(frozen=True, slots=True)
class _Rulebook:
    spot: Spot


_Thing = Pile | Die | _Snap | _Rulebook
_Part = Block[_Thing]


def plan_table(project: Project, rules: Rules[Any] | None) -> TablePlan:
    settings = project.table
    if rules and rules.game_parts.table_plan:
        return rules.game_parts.table_plan(rules)
    seats = seats_for(project.players[1])
    scale = 1.0
    while (things := _arrange(project, settings, seats, scale)) is None:
        scale *= _SHRINK_STEP
        if scale < _SMALLEST_SCALE:
            raise failure(
                "these pieces do not fit on TTS's table even when shrunk; "
                "use fewer dice, or fewer or smaller boards",
                project.document.place("decks"),
            )
    return TablePlan(
        piles=tuple(thing for thing in things if isinstance(thing, Pile)),
        seats=seats,
        dice=tuple(thing for thing in things if isinstance(thing, Die)),
        snap_points=tuple(thing.spot for thing in things if isinstance(thing, _Snap)),
        rulebook=next((thing.spot for thing in things if isinstance(thing, _Rulebook)), None),
    )


def seats_for(players: int) -> tuple[Seat, ...]:
    """Up to six sit along the long sides, and four more at the ends. TTS has no more colours."""
    long_sides = min(max(players, 1), 6)
    ends = min(max(players - 6, 0), 4)
    sides = (
        (0, ("White", "Red", "Brown")[: (long_sides + 1) // 2]),
        (90, ("Orange", "Yellow")[: (ends + 1) // 2]),
        (180, ("Green", "Blue", "Teal")[: long_sides // 2]),
        (270, ("Purple", "Pink")[: ends // 2]),
    )
    seats = []
    for turn, colours in sides:
        distance, length = (30, 26) if turn % 180 else (20, 2 * sizes.HALF_WIDTH)
        for index, colour in enumerate(colours):
            along = length * (0.5 - (index + 0.5) / len(colours))
            seats.append(Seat(colour, Spot(*_turned(along, -distance, turn), turn)))
    return tuple(seats)


def _turned(right: float, ahead: float, turn: float) -> tuple[float, float]:
    """The x and z of a point as seen by someone who looks along rotY `turn`."""
    sine, cosine = math.sin(math.radians(turn)), math.cos(math.radians(turn))
    return round(right * cosine + ahead * sine, 3), round(ahead * cosine - right * sine, 3)


def _put(block: _Part, x: float = 0, z: float = 0, turn: float = 0) -> Iterator[_Thing]:
    for thing, right, ahead in block.things:
        east, north = _turned(right, ahead, turn)
        yield replace(thing, spot=Spot(x + east, z + north, (thing.spot.turn + turn) % 360))


def _arrange(
    project: Project, settings: TableSettings, seats: Sequence[Seat], scale: float
) -> list[_Thing] | None:
    """Everything in its place with the pieces at `scale`, or None if that is too large."""
    gap = GAP * scale
    personal: list[list[_Part]] = [[] for _ in seats]
    shared: dict[str, list[_Part]] = {"board": [], "cards": [], "tokens": []}
    for deck in project.decks:
        ids = [card.id for card in deck.cards for _ in range(card.copies)]
        if deck.id in settings.each_player:
            shares, ids = _shared_out(deck, len(seats))
            for own, share in zip(personal, shares, strict=True):
                own += _parts(deck, share, settings, scale)
        shared[deck.kind] += _parts(deck, ids, settings, scale)

    half_width, half_depth = sizes.HALF_WIDTH - MARGIN, sizes.HALF_DEPTH - MARGIN
    on_side = Counter(seat.hand.turn for seat in seats)
    reach = 2 * sizes.HALF_WIDTH / on_side[0] - 2 * MARGIN
    if on_side[90]:
        reach = min(reach, 11.0)
    areas = [wrapped(own, reach, gap) for own in personal]
    band = max(area.depth + gap if area.things else 0 for area in areas)
    if any(area.width > reach for area in areas):
        return None
    if on_side[90] and band > half_depth - (12.0 if on_side[90] > 1 else reach / 2):
        return None
    width = 2 * (half_width - band * bool(on_side[90]))
    middle = _middle(shared, _extras(project, settings), width, 2 * (half_depth - band), gap)
    if middle is None:
        return None
    things = list(_put(middle))
    for seat, area in zip(seats, areas, strict=True):
        turn = seat.hand.turn
        along, _ = _turned(seat.hand.x, seat.hand.z, -turn)
        edge = half_width if turn % 180 else half_depth
        things += _put(area, *_turned(along, area.depth / 2 - edge, turn), turn)
    return things


def _shared_out(deck: Deck, players: int) -> tuple[list[list[str]], list[str]]:
    """Each player's pieces, and those left over. The copies of a card are shared evenly, and
    then the odd ones go round."""
    even = [card.id for card in deck.cards for _ in range(card.copies // players)]
    odd = [card.id for card in deck.cards for _ in range(card.copies % players)]
    count = len(odd) - len(odd) % players
    return [even + odd[seat:count:players] for seat in range(players)], odd[count:]


def _middle(
    shared: dict[str, list[_Part]], extras: list[_Part], width: float, depth: float, gap: float
) -> _Part | None:
    """The handsomest arrangement of the shared pieces that fits."""
    cards, supply = shared["cards"], [*shared["tokens"], *extras]
    boards = wrapped(shared["board"], width, gap)
    choices = []
    if boards.things:  # in the centre, with cards to the left and the rest to the right
        room = (width - boards.width) / 2 - 2 * gap
        for most in (min(room, 7), min(room, 14), room):
            left, right = wrapped(cards, most, gap), wrapped(supply, most, gap)
            wing = max(left.width, right.width)
            spare: list[_Part] = [Block(wing - side.width, 0) for side in (left, right)]
            choices.append(row([spare[0], row([left, boards, right], 2 * gap), spare[1]], 0))
        rest = wrapped([*cards, *supply], 2 * room + 2 * gap, gap)
        choices.append(row([rest, boards], 2 * gap))
    else:
        most = width * 0.7
        choices.append(column([wrapped(cards, most, 2 * gap), wrapped(supply, most, gap)], 3 * gap))
    choices.append(column([boards, wrapped([*cards, *supply], width, gap)], gap))
    return next((each for each in choices if each.width <= width and each.depth <= depth), None)


def _parts(deck: Deck, ids: Sequence[str], settings: TableSettings, scale: float) -> list[_Part]:
    """The piles that some pieces of one deck make."""
    size = sizes.footprint(deck, scale)
    bag_size = (sizes.BAG_SIZE[0] * scale, sizes.BAG_SIZE[1] * scale)

    def pile(cards: Sequence[str], size: tuple[float, float], name: str = "") -> _Part:
        lone = len(cards) == 1 and deck.id not in settings.deal
        face_up = deck.kind != "cards" or lone or deck.id in settings.face_up
        locked = deck.kind == "board"
        return single(Pile(deck.id, _HERE, tuple(cards), name, face_up, locked, scale), size)

    if not ids:
        return []
    if deck.kind == "board":
        return [pile([card_id], size) for card_id in ids]
    if deck.kind == "cards":
        if len(ids) == 1 and deck.id not in settings.deal:
            return [pile(ids, size)]
        snap = _Snap(Spot(0, 0, sizes.rotation(deck)))
        stack = pile(ids, size)
        stack = replace(stack, things=(*stack.things, (snap, 0.0, 0.0)))
        return [row([stack, single(snap, size)], GAP * scale / 2)]  # with a place for discards
    copies = Counter(ids)
    if len(copies) > MAX_SORTED_TOKENS and deck.id not in settings.face_up:
        return [pile(ids, bag_size)]
    names = {card.id: card.name for card in deck.cards}
    parts = []
    for card_id, count in copies.items():
        if count <= 2:
            parts.append(row([pile([card_id], size)] * count, GAP * scale / 4))
        else:  # bags look alike, so one token lies in front of its bag
            bag = pile([card_id] * (count - 1), bag_size, name=names[card_id])
            parts.append(column([bag, pile([card_id], size)], GAP * scale / 4))
    return parts


def _extras(project: Project, settings: TableSettings) -> list[_Part]:
    dice: list[_Part] = [
        single(Die(_HERE, each.sides, each.colour, f"d{each.sides}"), sizes.DIE_SIZE)
        for each in settings.dice
        for _ in range(each.count)
    ]
    across = max(DICE_IN_A_ROW, math.isqrt(len(dice)) + 1)
    tray = wrapped(dice, across * (sizes.DIE_SIZE[0] + GAP / 2), GAP / 2)
    extras = [tray] if dice else []
    if project.rulebook:
        extras.append(single(_Rulebook(_HERE), sizes.RULEBOOK_SIZE))
    return extras
