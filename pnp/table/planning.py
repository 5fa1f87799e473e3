"""Where things lie: in the project's areas, and wherever there is room for the rest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeGuard, TypeVar

from pnp.errors import Problem, failure, raise_errors
from pnp.rules.interface import Rules
from pnp.source.model import Deck, Project
from pnp.source.seats import seats_by_side
from pnp.table import sizes
from pnp.table.area_blocks import AreaBlock, AreaSpec
from pnp.table.arranging import Unplaced, around, edge_of, on_an_empty_table
from pnp.table.blocks import GAP, Part, Room, Rulebook, Snap, Thing, extra_parts, loose_parts, put
from pnp.table.clashes import AreaKey, clashes
from pnp.table.holdings import Holdings, share_out
from pnp.table.packing import column
from pnp.table.plan import Area, Bag, Counter, Die, Label, Pile, Seat, Spot, TablePlan, turned
from pnp.table.zones import Zone, area_specs

if TYPE_CHECKING:
    from pnp.rules.language.model import WrittenRules

__all__ = ["Zone", "has_written_table", "plan_table", "plan_zones", "seats_for"]

_SHRINK_STEP = 0.95
_SMALLEST_SCALE = 0.02

Kind = TypeVar("Kind")


def has_written_table(rules: Rules[Any]) -> TypeGuard["WrittenRules"]:
    """Asked without loading the rules language, which other games do not need."""
    return hasattr(rules, "outline") and rules.game_parts.lua_file("table.lua") is not None


def plan_table(project: Project, rules: Rules[Any] | None) -> TablePlan:
    if rules and not rules.game_parts.table_plan and has_written_table(rules):
        from pnp.table.written.plan import written_plan

        return written_plan(rules)
    if not rules or not rules.game_parts.table_plan:
        return plan_zones(project, ())
    plan = rules.game_parts.table_plan(rules)
    if project.table.areas and not plan.areas:
        message = "this game's rules lay out their own table, so `areas` does nothing; remove it"
        warning = Problem(message, project.document.place("table", "areas"), "warning")
        return replace(plan, problems=(*plan.problems, warning))
    return plan


def plan_zones(
    project: Project,
    zones: Sequence[Zone],
    props: Sequence[Deck] = (),
    seats: Sequence[Seat] | None = None,
    largest: float = 1.0,
    gap: float = GAP,
) -> TablePlan:
    """The table with an area for each zone. If it is too small, everything shrinks alike."""
    seats = tuple(seats or seats_for(project.players[1]))
    project = replace(project, decks=(*project.decks, *props))
    specs = area_specs(project, zones)
    holdings = share_out(project, {spec.name: spec.settings for spec in specs}, seats)
    scale = largest
    while not (table := _Table(project, seats, scale, gap)).arrange(specs, holdings):
        scale *= _SHRINK_STEP
        if scale < _SMALLEST_SCALE:
            raise failure(
                "these pieces do not fit on TTS's table even when shrunk; "
                "use fewer dice, or fewer or smaller boards",
                project.document.place("decks"),
            )
    return replace(table.plan(), props=tuple(props))


def seats_for(players: int) -> tuple[Seat, ...]:
    seats = []
    for side, colours in enumerate(seats_by_side(players)):
        turn = 90 * side
        distance, length = (30, 26) if turn % 180 else (20, 2 * sizes.HALF_WIDTH)
        for index, colour in enumerate(colours):
            along = length * (0.5 - (index + 0.5) / len(colours))
            seats.append(Seat(colour, Spot(*turned(along, -distance, turn), turn)))
    return tuple(seats)


class _Table:
    """One attempt to lay everything out, with the pieces at `scale`."""

    def __init__(self, project: Project, seats: tuple[Seat, ...], scale: float, gap: float) -> None:
        self._project, self._seats, self._scale, self._gap = project, seats, scale, gap
        self._decks = {deck.id: deck for deck in project.decks}
        self._things: list[Thing] = []
        self._on_boards: list[tuple[AreaSpec, int, AreaBlock]] = []  # waiting for their board
        self._boards: dict[AreaKey, tuple[Area, AreaKey]] = {}

    def _all(self, kind: type[Kind]) -> tuple[Kind, ...]:
        return tuple(thing for thing in self._things if isinstance(thing, kind))

    def arrange(self, specs: Sequence[AreaSpec], holdings: Holdings) -> bool:
        project, seats = self._project, self._seats
        unplaced, gap = Unplaced([[] for _ in seats]), self._gap * self._scale
        latest: dict[AreaKey, Part] = {}
        for spec in specs:
            settings = spec.settings
            for seat in range(1, len(seats) + 1) if settings.each_player else [0]:
                held = holdings.held.get((spec.name, seat), ())
                block = AreaBlock(project, spec, seat, held, self._scale)
                if settings.on:
                    self._on_boards.append((spec, seat, block))
                elif settings.at or (settings.slots and settings.slots.points):
                    self._put(spec, block, edge_of(seats[seat - 1]) if seat else Spot(0, 0))
                else:
                    is_supply = settings.is_bag or settings.counter is not None or spec.size
                    kind = "tokens" if is_supply else held[0].deck.kind if held else "cards"
                    parts, part = unplaced.of(kind, seat), block.part
                    if (above := latest.get((spec.under, seat))) and above in parts:
                        part = parts[parts.index(above)] = column([above, part], gap / 2)
                    else:
                        parts.append(part)
                    latest[spec.name, seat] = part
        for seat, holding in holdings.left:
            parts = loose_parts(project, holding, seat, self._scale)
            unplaced.of(holding.deck.kind, seat).extend(parts)
        named = {held.deck for spec in specs for held in spec.settings.holds} - self._decks.keys()
        unplaced.supply += (
            part for name, part in extra_parts(project).items() if name not in named
        )

        self._put_on_boards()
        rooms = self._all(Room)
        rest = (
            around(rooms, unplaced, seats, gap)
            if rooms
            else on_an_empty_table(unplaced, seats, gap)
        )
        if rest is None:
            return False
        self._things += rest
        self._put_on_boards()
        raise_errors(self._mistakes(specs))
        return True

    def _put(self, spec: AreaSpec, block: AreaBlock, origin: Spot, on: str = "") -> None:
        settings = spec.settings
        x, z = (each * sizes.UNITS_PER_MM * self._scale for each in settings.at or (0, 0))
        _, right, ahead = block.part.things[0]
        at = origin.beside(x, z, 180 + settings.turn)
        things = put(block.part, at.beside(block.centre[0] - right, block.centre[1] - ahead))
        self._things += (
            replace(each, on=on) if isinstance(each, Area) else each for each in things
        )

    def _boards_named(self, name: str, seat: int) -> list[Pile]:
        boards = [pile for pile in self._all(Pile) if pile.locked and pile.seat == seat]
        if name in self._project.table.areas:
            return [pile for pile in boards if pile.area == name]
        return [pile for pile in boards if name in (pile.deck, _key_of(pile))]

    def _put_on_boards(self) -> None:
        """A board may itself lie on a board."""
        for spec, seat, block in self._on_boards:
            if boards := self._boards_named(spec.settings.on, seat):
                board, key = boards[0], _key_of(boards[0])
                size = sizes.footprint(self._decks[board.deck], board.scale)
                extent = replace(Room(board.spot, *size).area, name=key)
                self._boards[spec.name, seat] = extent, (board.area, board.seat)
                self._put(spec, block, board.spot, key)
        left = [each for each in self._on_boards if (each[0].name, each[1]) not in self._boards]
        if len(left) < len(self._on_boards):
            self._on_boards = left
            self._put_on_boards()

    def _mistakes(self, specs: Sequence[AreaSpec]) -> list[Problem]:
        problems = []
        for name, area in ((spec.name, spec.settings) for spec in specs):
            seat = int(area.each_player)
            if not area.on or len(boards := self._boards_named(area.on, seat)) == 1:
                continue
            if boards:
                message = f"`{area.on}` is several boards; name one, like `{_key_of(boards[0])}`"
            elif self._boards_named(area.on, 1 - seat):
                has, fix = ("is shared", "remove") if seat else ("is each player's own", "add")
                message = f"the board `{area.on}` {has}; {fix} `each-player` here"
            else:
                message = f"no board lies in `{area.on}`; name a board that is on the table"
            place = self._project.document.place("table", "areas", name, "on")
            problems.append(Problem(f"area `{name}`: {message}", place))
        return problems

    def plan(self) -> TablePlan:
        project, piles = self._project, self._all(Pile)
        problems = clashes(project, self._all(Room), self._boards, self._seats)
        if self._scale < 1 and any(area.at for area in project.table.areas.values()):
            message = (
                f"the pieces that have no area need more room, so everything is at "
                f"{self._scale:.0%} of its size; give them areas, or put them in bags"
            )
            problems.append(Problem(message, project.document.place("table", "areas"), "note"))
        return TablePlan(
            piles=tuple(pile for pile in piles if pile.cards),
            seats=self._seats,
            dice=self._all(Die),
            snap_points=tuple(snap.spot for snap in self._all(Snap)),
            rulebook=next((book.spot for book in self._all(Rulebook)), None),
            problems=tuple(problems),
            areas=self._all(Area),
            bags=self._all(Bag),
            counters=self._all(Counter),
            labels=self._all(Label),
            empty_piles=tuple(pile for pile in piles if not pile.cards),
        )


def _key_of(board: Pile) -> str:
    return f"{board.deck}/{(board.cards or ('',))[0]}"
