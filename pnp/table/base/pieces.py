"""Bringing our pieces up to date wherever they lie in a base."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import deepcopy

from pnp.source.formats.tts_saves import CARDS, DECKS
from pnp.source.model import Project
from pnp.table import sizes
from pnp.table.base import containers as tree
from pnp.table.base.containers import listed, mapping, number
from pnp.table.base.marks import mark_of, text_of
from pnp.table.base.numbering import avoid_guids, avoid_keys, sheet_keys
from pnp.table.links import links_in
from pnp.table.reading import State, objects_in

# What the source decides of a piece. The rest is the designer's.
FROM_SOURCE = (
    *("Nickname", "Description", "Memo", "CardID", "CustomDeck", "SidewaysCard"),
    *("CustomImage", "RotationValues"),
)
_CLEARANCE = 4.0  # table units between the middles of a new pile and of anything else


def every_object(states: list[State]) -> list[State]:
    return [state for state, _ in objects_in({"ObjectStates": states})]


def piece_key(state: State, project: Project) -> str | None:
    """The Card.key of a piece that pnp made for this project, though its card may be gone."""
    notes, mark = text_of(state, "GMNotes"), mark_of(state)
    deck, slash, card_id = notes.partition("/")
    if not slash or len(notes.split()) != 1:
        return None
    if mark and mark.game == project.id:
        return notes
    known = next((each for each in project.decks if each.id == deck), None)
    is_ours = known and (not mark or any(card.id == card_id for card in known.cards))
    return notes if is_ours else None


class PieceUpdate:
    """`fresh` are the objects of a build without a base; `base` is changed in place."""

    def __init__(self, project: Project, base: list[State], fresh: list[State]) -> None:
        self._project, self.states, self._fresh = project, base, deepcopy(fresh)
        self.updated = 0
        self.added: Counter[str] = Counter()
        self.removed: Counter[str] = Counter()
        self._gone: set[int] = set()
        old, new = every_object(base), every_object(self._fresh)
        avoid_keys(new, sheet_keys(each for each in old if not self._key(each)))
        avoid_guids(new, old)
        self._unplaced: dict[str, list[State]] = defaultdict(list)
        for state in new:
            if key := self._key(state):
                self._unplaced[key].append(state)

    def _key(self, state: State) -> str | None:
        return piece_key(state, self._project)

    def run(self) -> None:
        if self._project.rules:
            self._take_all_out()
        else:
            self._update()
        missing = {id(state) for states in self._unplaced.values() for state in states}
        notes = Counter(text_of(state, "GMNotes") for state in every_object(self.states))
        for state in self._fresh:
            role = state["GMNotes"]
            wanted = [each for each in every_object([state]) if id(each) in missing]
            if self._project.rules and wanted:
                self.states.append(state)
            elif wanted:
                self._add(state, wanted)
            elif role and not self._key(state) and not role.startswith("deck:"):
                notes[role] -= 1
                self._keep_fitting(state, is_missing=notes[role] < 0)
        self._sweep()

    def _sweep(self) -> None:
        self.states[:] = tree.without(
            self.states, lambda state: id(state) in self._gone, lambda state: bool(self._key(state))
        )
        self._gone.clear()

    def _update(self) -> None:
        """Of too many copies, those in piles go first, as the others were placed with care."""
        found = list(objects_in({"ObjectStates": self.states}))
        piled = {id(each) for state, _ in found for each in listed(state)}
        for state, holder in sorted(found, key=lambda pair: id(pair[0]) in piled):
            if not (key := self._key(state)):
                continue
            waiting = self._unplaced[key]
            if not waiting or _family(waiting[0]) != _family(state):
                self._gone.add(id(state))
                self.removed[key] += 1
                continue
            new = waiting.pop(0)
            growth = _growth(state, new)
            _scale(state, growth)
            for name in FROM_SOURCE:
                state.pop(name, None)
            state.update({name: new[name] for name in FROM_SOURCE if name in new})
            if not links_in(new):  # a pawn or a cube
                state["ColorDiffuse"] = new["ColorDiffuse"]
            if holder and holder.get("Name") in DECKS:
                holder["CustomDeck"] = mapping(holder, "CustomDeck") | new["CustomDeck"]
                if state is listed(holder)[0]:
                    holder["SidewaysCard"] = new["SidewaysCard"]
                    _scale(holder, growth)
            self.updated += 1

    def _take_all_out(self) -> None:
        """Rules need their piles whole, and their boards under their areas. A pile that the
        designer has only moved stays where it is."""
        boards = {deck.id for deck in self._project.decks if deck.kind == "board"}
        before = Counter(filter(None, map(self._key, every_object(self.states))))
        after = Counter({key: len(states) for key, states in self._unplaced.items()})
        self.added, self.removed = after - before, before - after
        self.updated = (before & after).total()
        self._gone.update(id(each) for each in every_object(self.states) if self._key(each))
        for new in (each for each in self._fresh if any(map(self._key, every_object([each])))):
            for old in self.states:
                if old.get("GMNotes") == new["GMNotes"] and "Transform" in old:
                    if number(old, "posY") > 0 and new["GMNotes"].partition("/")[0] not in boards:
                        new.update(tree.placed_like(new, old))
                    self._gone.add(id(old))
                    del old["GMNotes"]
                    break
        for state in self.states:  # a piece that was in play is a copy of one in the piles
            if text_of(state, "Memo").startswith("pnp"):
                self._gone.add(id(state))
        self._sweep()

    def _add(self, fresh: State, wanted: list[State]) -> None:
        """New pieces join the pile that holds most of those they are built with."""
        self.added.update(state["GMNotes"] for state in wanted)
        home = self._home(fresh, wanted[0])
        if home is None:
            if listed(fresh):
                fresh["ContainedObjects"] = wanted
            self.states.append(self._clear_of_others(fresh))
            return
        if home.get("Name") in CARDS:  # a lone card, which becomes a deck
            card = dict(home)
            home.clear()
            home.update(fresh, Transform=card.get("Transform", {}), ContainedObjects=[card])
        size = next((each for each in listed(home) if _deck(each) == _deck(wanted[0])), None)
        for state in wanted:
            if size and _deck(size) == _deck(state):
                _scale(state, number(size, "scaleX", 1) / number(state, "scaleX"))
            if home.get("Name") in DECKS:
                home["CustomDeck"] = mapping(home, "CustomDeck") | state["CustomDeck"]
        home["ContainedObjects"] = [*listed(home), *wanted]

    def _home(self, fresh: State, piece: State) -> State | None:
        if fresh["Name"] == "Infinite_Bag":
            return None
        company = {each["GMNotes"] for each in listed(fresh)}
        kinds = ("Bag", "Custom_Model_Bag", *(DECKS if piece["Name"] in CARDS else ()))

        def pull(holder: State) -> tuple[bool, int, int]:
            held = [each for each in listed(holder) if self._key(each)]
            return (
                fresh["GMNotes"].startswith("bag:") and holder.get("GMNotes") == fresh["GMNotes"],
                sum(each["GMNotes"] in company for each in held),
                sum(_deck(each) == _deck(piece) for each in held),
            )

        holders = (each for each in every_object(self.states) if each.get("Name") in kinds)
        best = max(holders, key=pull, default=None)
        if best and any(pull(best)) and (company or not self._project.table.areas):
            return best
        loose = [each for each in self.states if self._key(each) in company]
        is_lone = len(loose) == 1 and fresh["Name"] in DECKS and id(loose[0]) not in self._gone
        return loose[0] if is_lone and not loose[0].get("States") else None

    def _keep_fitting(self, fresh: State, is_missing: bool) -> None:
        """The rulebook, a plain die, a counter or an area's bag, which scripts look for."""
        if is_missing and not listed(fresh):
            self.states.append(self._clear_of_others(fresh))
        for state in every_object(self.states) if "CustomPDF" in fresh else ():
            if state.get("GMNotes") == fresh["GMNotes"] and "CustomPDF" in state:
                link = {"PDFUrl": fresh["CustomPDF"]["PDFUrl"]}
                state["CustomPDF"] = mapping(state, "CustomPDF") | link

    def _clear_of_others(self, state: State) -> State:
        """An area's place is the designer's word; any other gives way to what lies there."""
        if self._project.table.areas or self._project.rules:
            return state
        taken = [(number(each, "posX"), number(each, "posZ")) for each in self.states]
        wanted = number(state, "posX"), number(state, "posZ")
        for spot in (wanted, *sorted(_spots(), key=lambda spot: math.dist(spot, wanted))):
            if all(math.dist(spot, other) >= _CLEARANCE for other in taken):
                state["Transform"] = state["Transform"] | {"posX": spot[0], "posZ": spot[1]}
                break
        return state


def _spots() -> Iterator[tuple[float, float]]:
    across, along = (int(half - _CLEARANCE) for half in (sizes.HALF_WIDTH, sizes.HALF_DEPTH))
    return ((x, z) for x in range(-across, across + 1) for z in range(-along, along + 1))


def _deck(state: State) -> str:
    return text_of(state, "GMNotes").partition("/")[0]


def _family(state: State) -> str:
    return "Card" if state.get("Name") in CARDS else text_of(state, "Name")


def _growth(old: State, new: State) -> float:
    """How much larger the source now makes a piece than when the base was built."""
    before, after = mark_of(old), mark_of(new)
    return after.scale / before.scale if before and after and before.scale else 1


def _scale(state: State, growth: float) -> None:
    if not math.isclose(growth, 1, rel_tol=1e-3):
        is_flat = number(state, "scaleY", 1) == 1
        axes = ("scaleX", "scaleZ") if is_flat else ("scaleX", "scaleY", "scaleZ")
        scaled = {axis: round(number(state, axis, 1) * growth, 4) for axis in axes}
        state["Transform"] = mapping(state, "Transform") | scaled
