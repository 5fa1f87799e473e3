"""Things side by side, before they are given a place on the table."""

import collections
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pnp.source.model import Deck, Project
from pnp.table import sizes
from pnp.table.holdings import Holding
from pnp.table.packing import Block, column, row, single, wrapped
from pnp.table.plan import Area, Bag, Counter, Die, Draw, Label, Pile, Spot

GAP = 1.0
MAX_SORTED_TOKENS = 16  # a deck with more kinds of token shares one bag
MOST_LOOSE = 12  # pieces side by side; more go in bags
DICE_IN_A_ROW = 5
HERE = Spot(0, 0)


@dataclass(frozen=True, slots=True)
class Snap:
    spot: Spot


@dataclass(frozen=True, slots=True)
class Rulebook:
    spot: Spot


@dataclass(frozen=True, slots=True)
class Room:
    """A part of the table that the area `name` takes up."""

    spot: Spot
    width: float
    depth: float
    name: str = ""
    seat: int = 0

    @property
    def area(self) -> Area:
        return Area(self.spot.x, self.spot.z, self.width, self.depth, self.spot.turn)


Thing = Area | Pile | Bag | Counter | Label | Die | Snap | Rulebook | Room
Part = Block[Thing]


def put(part: Part, spot: Spot) -> Iterator[Thing]:
    """The things of a part whose middle is at `spot`."""
    for thing, right, ahead in part.things:
        own = spot.beside(right, ahead, thing.spot.turn)
        if isinstance(thing, Area):
            slots = tuple(own.beside(slot.x, slot.z, slot.turn) for slot in thing.slots)
            yield replace(thing, x=own.x, z=own.z, turn=own.turn, slots=slots)
        else:
            yield replace(thing, spot=own)


def bag_size(scale: float) -> tuple[float, float]:
    return sizes.BAG_SIZE[0] * scale, sizes.BAG_SIZE[1] * scale


def pile_part(pile: Pile, deck: Deck) -> Part:
    """Several pieces that are not cards lie in a bag."""
    is_bag = deck.kind != "cards" and len(pile.cards or ()) > 1
    return single(pile, bag_size(pile.scale) if is_bag else sizes.footprint(deck, pile.scale))


def with_snap_point(part: Part, deck: Deck) -> Part:
    snap = Snap(Spot(0, 0, sizes.rotation(deck)))
    return replace(part, things=(*part.things, (snap, 0.0, 0.0)))


def token_parts(holding: Holding, pile: Pile, is_sorted: bool) -> list[Part]:
    """A bag for each kind, or one for all. `pile` is the pattern of each."""
    deck, copies = holding.deck, collections.Counter(holding.ids)
    if not is_sorted or (holding.draw and holding.is_mixed):
        mixed = replace(pile, cards=holding.ids, draws=holding.draws())
        return [single(mixed, bag_size(pile.scale)) if holding.draw else pile_part(mixed, deck)]
    names = {card.id: card.name for card in deck.pieces}
    parts = []
    for card_id, count in copies.items():
        lone = pile_part(replace(pile, cards=(card_id,), name=""), deck)
        if count <= 2:
            parts.append(row([lone] * count, GAP * pile.scale / 4))
        else:  # bags look alike, so one token lies in front of its bag
            draws = (Draw((f"{deck.id}/{card_id}",), None, True),) if holding.draw else ()
            bag = replace(pile, cards=(card_id,) * (count - 1), name=names[card_id], draws=draws)
            parts.append(column([pile_part(bag, deck), lone], GAP * pile.scale / 4))
    return parts


def loose_parts(project: Project, holding: Holding, seat: int, scale: float) -> list[Part]:
    """The piles of pieces that have no area."""
    deck, ids, settings = holding.deck, holding.ids, project.table
    is_open = deck.id in settings.face_up
    is_lone = len(ids) == 1 and deck.id not in settings.deal and not holding.draw
    face_up = deck.kind != "cards" or is_lone or is_open
    pile = Pile(deck.id, HERE, ids, "", face_up, deck.kind == "board", scale, seat=seat)
    pile = replace(pile, shuffled=not is_open or deck.id in settings.deal)
    if deck.kind == "board":
        return [pile_part(replace(pile, cards=(card_id,)), deck) for card_id in ids]
    if deck.kind in sizes.STANDING and len(ids) <= MOST_LOOSE and not holding.draw:
        lone = [pile_part(replace(pile, cards=(card_id,)), deck) for card_id in ids]
        return [squarish(lone, GAP * scale / 3)]
    if deck.kind != "cards":
        return token_parts(holding, pile, is_open or len(set(ids)) <= MAX_SORTED_TOKENS)
    stack = pile_part(replace(pile, draws=holding.draws()), deck)
    if is_lone:
        return [stack]
    discards = with_snap_point(Block(stack.width, stack.depth), deck)
    return [row([with_snap_point(stack, deck), discards], GAP * scale / 2)]


def extra_parts(project: Project) -> dict[str, Part]:
    """What is on the table but in no deck, by the name that `holds` knows it by."""
    dice: list[Part] = [
        single(Die(HERE, each.sides, each.colour, f"d{each.sides}"), sizes.DIE_SIZE)
        for each in project.table.dice
        for _ in range(each.count)
    ]
    across = max(DICE_IN_A_ROW, math.isqrt(len(dice)) + 1)
    extras = (
        {"dice": wrapped(dice, across * (sizes.DIE_SIZE[0] + GAP / 2), GAP / 2)} if dice else {}
    )
    if project.rulebook:
        extras["rulebook"] = single(Rulebook(HERE), sizes.RULEBOOK_SIZE)
    return extras


def squarish(parts: Sequence[Part], gap: float) -> Part:
    """Up to four in a row, and more in rows that together are wider than deep."""
    across = max(4, math.ceil(math.sqrt(1.5 * len(parts))))
    rows = [row(parts[start : start + across], gap) for start in range(0, len(parts), across)]
    return column(rows, gap)
