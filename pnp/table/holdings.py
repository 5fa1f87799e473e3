"""Which pieces each area holds at the start, and which are left for pnp to place."""

import collections
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from pnp.errors import PnpError, Problem, raise_errors
from pnp.source.conditions import condition
from pnp.source.model import Deck, Project
from pnp.source.settings.areas import AreaSettings, Held
from pnp.source.settings.table import table_mistakes
from pnp.table.plan import Draw, Seat, every_copy


@dataclass(frozen=True, slots=True)
class Holding:
    """Some pieces of one deck. With a `draw`, the set-up button may choose others."""

    deck: Deck
    ids: tuple[str, ...]
    draw: Draw | None = None
    is_mixed: bool = False  # how many there are of each kind is left to chance

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(f"{self.deck.id}/{each}" for each in self.ids)

    def draws(self, count: int | None = None) -> tuple[Draw, ...]:
        """For a pile of all these pieces, or of `count` of them."""
        if self.draw is None:
            return ()
        return (self.draw if count is None else self.draw._replace(count=count),)


@dataclass(frozen=True, slots=True)
class Holdings:
    held: Mapping[tuple[str, int], Sequence[Holding]]  # by area and seat, in the order of `holds`
    left: Sequence[tuple[int, Holding]]  # each with its seat, or 0


@dataclass(slots=True)
class _Claim:
    """One entry of an area's `holds`."""

    name: str
    number: int
    area: AreaSettings
    deck: Deck
    pool: tuple[str, ...]  # ids
    count: int | None
    is_limit: bool = False  # the count is that of the slots, and fewer will do

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(f"{self.deck.id}/{each}" for each in self.pool)


def share_out(
    project: Project, areas: Mapping[str, AreaSettings], seats: Sequence[Seat]
) -> Holdings:
    """Entries with a count choose first, and the narrower an entry's choice, the sooner."""
    if project.table.areas:  # a build goes on after such a mistake, to report the others too
        raise_errors(
            table_mistakes(project.table, project.decks, project.players, project.document)
        )
    problems: list[Problem] = []
    claims = [
        each for item in areas.items() for each in _claims(project, *item, len(seats), problems)
    ]
    raise_errors(problems)
    given: dict[tuple[str, int], dict[int, Holding]] = collections.defaultdict(dict)
    left: list[tuple[int, Holding]] = []
    for deck in project.decks:
        own = [claim for claim in claims if claim.deck is deck]
        own.sort(key=lambda each: (each.count is None, len(each.pool), each.area.bag == "endless"))
        supply = _Supply(deck, own, seats)
        for claim in own:
            shares = supply.take(claim)
            if fault := _shortfall(claim, shares):
                problems.append(_mistake(project, claim.name, claim.number, fault))
            for seat, share in enumerate(shares, claim.area.each_player):
                given[claim.name, seat][claim.number] = share
        left += supply.rest(deck.id in project.table.each_player)
    raise_errors(problems)
    return Holdings({key: [own[at] for at in sorted(own)] for key, own in given.items()}, left)


def _mistake(project: Project, name: str, number: int, message: str) -> Problem:
    place = project.document.place("table", "areas", name, "holds", number)
    return Problem(f"area `{name}`: {message}", place)


def _claims(
    project: Project, name: str, area: AreaSettings, seats: int, problems: list[Problem]
) -> list[_Claim]:
    claims = []
    for number, held in enumerate(area.holds):
        if deck := project.deck(held.deck):  # otherwise it is the dice or the rulebook
            try:
                claims.append(_Claim(name, number, area, deck, _pool(deck, held), held.count))
            except PnpError as error:
                problems += (_mistake(project, name, number, e.message) for e in error.problems)
    if area.slots and not has_a_pile_per_slot(area):
        free = area.slots.count - sum(claim.count or 0 for claim in claims)
        for claim in (each for each in claims if each.count is None):
            copies = sum(card.copies for card in claim.deck.pieces if card.id in claim.pool)
            claim.count = max(0, min(free, copies // (seats if area.each_player else 1)))
            claim.is_limit = True
            free -= claim.count
    return claims


def has_a_pile_per_slot(area: AreaSettings) -> bool:
    return area.slots is not None and len(area.holds) == area.slots.count > 1


def _pool(deck: Deck, held: Held) -> tuple[str, ...]:
    """A condition reads the cells as typed, so that a translated game is laid out the same."""
    cards = [replace(card, fields=card.source_fields or card.fields) for card in deck.pieces]
    if held.where.strip() and not (cards := list(filter(condition(held.where, cards), cards))):
        message = f"no piece of `{deck.id}` meets `{held.where}`; `pnp cards` shows the cells"
        raise PnpError(Problem(message))
    return tuple(card.id for card in cards)


def _shortfall(claim: _Claim, shares: Sequence[Holding]) -> str:
    found, deck = sum(len(share.ids) for share in shares), claim.deck.id
    if claim.count and not claim.is_limit and found < claim.count * len(shares):
        each = f" for each of {len(shares)} players" if len(shares) > 1 else ""
        return (
            f"it needs {claim.count} of `{deck}`{each}, but only {found} are there to take; "
            "lower `count`, or add pieces"
        )
    if found or (shares[0].draw and shares[0].is_mixed and claim.count is None):
        return ""
    if claim.is_limit and not claim.count and len(shares) == 1:
        return f"no slot is left for `{deck}`; add slots, or give the other entries a `count`"
    reason = "too few to give each player one" if len(shares) > 1 else "none left"
    return f"`{deck}` has {reason}; divide it among the areas with `where` or `count`"


class _Supply:
    """The pieces of one deck that no area has taken yet."""

    def __init__(self, deck: Deck, claims: Sequence[_Claim], seats: Sequence[Seat]) -> None:
        self._deck, self._seats = deck, len(seats)
        # By seat, the pawns or cubes of its colour. They go to no other seat.
        own = [[c.id for c in deck.pieces if c.values.get("piece_seat") == s.colour] for s in seats]
        self._own = own if all(own) else []
        self._left = collections.Counter(every_copy(deck))
        claims = [each for each in claims if not (self._own and each.area.each_player)]
        self._drawn = {each for claim in claims if self._is_drawn(claim) for each in claim.pool}
        self._is_mixed = any(self._is_drawn(claim) and len(claim.pool) > 1 for claim in claims)
        self._housed: set[str] = set()  # the kinds that some area takes all the rest of

    def _is_drawn(self, claim: _Claim) -> bool:
        return bool(claim.count) and self._deck.kind != "board" and claim.area.bag != "endless"

    def _all(self, pool: Sequence[str]) -> list[str]:
        return [each for each in pool for _ in range(self._left[each])]

    def _give(self, ids: Sequence[str], draw: Draw | None = None) -> Holding:
        self._left.subtract(ids)
        return Holding(self._deck, tuple(ids), draw, self._is_mixed)

    def _rest_draw(self, pool: Sequence[str]) -> Draw | None:
        keys = tuple(f"{self._deck.id}/{each}" for each in pool)
        return Draw(keys, None, is_late=True) if self._drawn.intersection(pool) else None

    def take(self, claim: _Claim) -> list[Holding]:
        """One holding, or one for each seat."""
        shares = self._seats if claim.area.each_player else 1
        if claim.area.bag == "endless":
            self._give(self._all(claim.pool))
            self._housed.update(claim.pool)
            return [Holding(self._deck, claim.pool)] * shares
        if claim.area.each_player and (own := self._own_colours(claim.pool, claim.count)):
            return own
        if claim.count is not None:
            draw = Draw(claim.keys, claim.count) if self._is_drawn(claim) else None
            return [
                self._give(self._varied(claim.pool)[: claim.count], draw) for _ in range(shares)
            ]
        if shares > 1 or claim.area.each_player:
            return self._shared_evenly(claim.pool)
        pool = [each for each in claim.pool if each not in self._housed]
        self._housed.update(pool)
        return [self._give(self._all(pool), self._rest_draw(pool))]

    def _own_colours(self, pool: Sequence[str], count: int | None = None) -> list[Holding]:
        pools = [[each for each in own if each in pool] for own in self._own]
        return [self._give(self._all(each)[:count]) for each in pools if all(pools)]

    def _varied(self, pool: Sequence[str]) -> list[str]:
        """One of each kind before a second of any, and the most plentiful kinds first."""
        kinds = sorted(pool, key=lambda each: -self._left[each])
        rounds = zip_longest(*([each] * self._left[each] for each in kinds))
        return list(filter(None, chain.from_iterable(rounds)))

    def _shared_evenly(self, pool: Sequence[str]) -> list[Holding]:
        """The copies of each card are shared evenly, and then the odd ones go round."""
        seats = self._seats
        even = [each for each in pool for _ in range(self._left[each] // seats)]
        odd = [each for each in pool for _ in range(self._left[each] % seats)]
        count = len(odd) - len(odd) % seats
        return [self._give(even + odd[seat:count:seats]) for seat in range(seats)]

    def rest(self, is_personal: bool) -> list[tuple[int, Holding]]:
        pool = [card.id for card in self._deck.pieces if card.id not in self._housed]
        shares = self._own_colours(pool) or (self._shared_evenly(pool) if is_personal else [])
        left = list(enumerate(shares, 1))
        ids, draw = self._all(pool), self._rest_draw(pool)
        may_get_some = draw and self._is_mixed and self._housed
        if ids or may_get_some:
            left.append((0, self._give(ids, draw)))
        return [(seat, each) for seat, each in left if each.ids or each.draw]
