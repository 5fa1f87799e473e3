"""A layout's nodes made real for one card: repeats unrolled, conditions asked, parts filled in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import jinja2

from pnp.errors import Place
from pnp.layout.expressions.scope import Scope, Unknown
from pnp.layout.language.compiler import Layout, Node, Setting, unknown_part
from pnp.layout.language.specs import overlay
from pnp.layout.language.vocabulary import STACKS
from pnp.layout.limits import MAX_DEPTH, Exhausted


@dataclass(frozen=True, slots=True)
class Fault:
    """A mistake that shows when a layout meets a card."""

    message: str
    place: Place  # in the layout
    columns: tuple[str, ...] = ()  # that the value was made from


@dataclass(eq=False)
class Element:
    kind: str
    place: Place
    values: dict[str, Any]  # None for one that is given but blank, or wrong
    settings: dict[str, Setting]
    nodes: tuple[Node, ...]
    scope: Scope
    depth: int
    expander: "Expander"
    text_scale: float = 1.0  # set by a stack that is short of room
    sizes: dict[tuple[float, ...], tuple[float, float]] = field(default_factory=dict)

    def get(self, name: str, default: Any = None) -> Any:
        value = self.values.get(name)
        return default if value is None else value

    @cached_property
    def children(self) -> list["Element"]:
        return list(self.expander.expand(self.nodes, self.scope, self.depth + 1))

    @cached_property
    def is_empty(self) -> bool:
        if self.kind == "group":  # its painter unrolls it afresh, so stop at the first content
            inside = self.expander.expand(self.nodes, self.scope, self.depth + 1)
            return all(child.is_empty for child in inside)
        if self.kind in STACKS:
            return all(child.is_empty for child in self.children)
        return self.values.get(self.kind) is None

    def place_of(self, name: str) -> Place:
        return self.settings[name].formula.place if name in self.settings else self.place

    def columns_behind(self, name: str) -> list[str]:
        return self.scope.columns_behind(self.settings[name].formula)


class Expander:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.faults: list[Fault] = []
        self._failed: dict[Setting, Fault] = {}  # not tried again in later rounds

    def expand(self, nodes: Iterable[Node], scope: Scope, depth: int = 0) -> Iterator[Element]:
        if depth > MAX_DEPTH:
            raise Exhausted(
                f"its groups and parts are nested more than {MAX_DEPTH} deep; "
                "does a part use itself?"
            )
        for node in nodes:
            for inner in self._rounds(node, scope):
                scope.budget.count(elements=1)
                inner = inner.within(node.variables)
                if self._holds(node, inner):
                    yield from self._element(node, inner, depth)

    def _rounds(self, node: Node, scope: Scope) -> Iterator[Scope]:
        if (repeat := node.settings.get("repeat")) is None:
            yield scope
            return
        entries = self._value(repeat, scope.within(node.variables)) or []
        scope.budget.spend(len(entries) + 1)
        for index in range(len(entries)):
            yield scope.in_round(node.alias, entries, index, repeat.formula)

    def _holds(self, node: Node, scope: Scope) -> bool:
        return "if" not in node.settings or bool(self._value(node.settings["if"], scope))

    def _values(self, node: Node, scope: Scope) -> dict[str, Any]:
        if not node.live:
            return node.fixed
        return node.fixed | {setting.name: self._value(setting, scope) for setting in node.live}

    def _value(self, setting: Setting, scope: Scope) -> Any:
        if setting not in self._failed:
            try:
                value = scope.evaluate(setting.formula)
                if isinstance(value, list | dict):
                    scope.budget.weigh(value)
                return setting.parse(value)
            except (ValueError, jinja2.UndefinedError) as error:
                self._failed[setting] = _fault(error, setting, scope)
        self.faults.append(self._failed[setting])
        return None

    def _element(self, node: Node, scope: Scope, depth: int) -> Iterator[Element]:
        values = self._values(node, scope)
        if node.kind != "use":
            yield Element(
                node.kind, node.place, values, node.settings, node.children, scope, depth, self
            )
        elif part := self._part(node, values.get("use"), scope):
            defaults = {
                key: each for key, each in part.arguments.items() if key not in node.arguments
            }
            inner = scope.within(node.arguments, home=scope).within(defaults).within(part.variables)
            if self._holds(part, inner):
                given = {name: value for name, value in values.items() if value is not None}
                values = overlay(self._values(part, inner), given, "group")
                settings = part.settings | node.settings
                yield Element(
                    "group", node.place, values, settings, part.children, inner, depth, self
                )

    def _part(self, node: Node, name: str | None, scope: Scope) -> Node | None:
        if name is None:
            return None
        if (part := self._layout.parts.get(name)) is None:
            columns = tuple(scope.columns_behind(node.settings["use"].formula))
            self.faults.append(Fault(unknown_part(name, self._layout), node.place, columns))
            return None
        lacking = [
            Fault(f"part `{name}` needs `{parameter}`; give it under `with`", node.place)
            for parameter, default in part.arguments.items()
            if default.is_blank and parameter not in node.arguments
        ]
        self.faults += lacking
        return None if lacking else part


def _fault(error: Exception, setting: Setting, scope: Scope) -> Fault:
    own_place = getattr(error, "place", None)  # of a variable that the setting uses
    place = own_place or setting.formula.place
    if isinstance(error, Unknown):
        return Fault(str(error), place)
    message = str(error) if own_place else f"`{setting.name}`: {error}"
    return Fault(message, place, tuple(scope.columns_behind(setting.formula)))
