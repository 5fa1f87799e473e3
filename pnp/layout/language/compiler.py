"""Turns a merged layout into nodes whose fixed values are parsed once, for all its cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pnp.errors import Place, Problem, suggestion
from pnp.layout.expressions.formulas import Formula
from pnp.layout.expressions.templates import ExpressionError, ValuePath, settled
from pnp.layout.language.library import Loaded
from pnp.layout.language.specs import Entry, Spec, names_in, overlay, unknown_key
from pnp.layout.language.values import AUTO
from pnp.layout.language.vocabulary import FILE_KEYS, KINDS, STRUCTURE, Key
from pnp.layout.limits import MAX_DEPTH

_EXPRESSIONS = ("if", "repeat")


@dataclass(frozen=True, slots=True, eq=False)
class Setting:
    name: str
    key: Key
    formula: Formula
    unit: str

    def parse(self, value: Any) -> Any:
        """None for a blank, which counts as not given. Raises ValueError."""
        value = settled(value)
        is_blank = value is None or (isinstance(value, str) and not value.strip())
        if is_blank and self.name not in _EXPRESSIONS:
            return None
        return self.key.parse(value, self.unit)


@dataclass(slots=True, eq=False)
class Node:
    kind: str
    place: Place
    settings: dict[str, Setting] = field(default_factory=dict)
    fixed: dict[str, Any] = field(default_factory=dict)  # the values that need no card
    live: list[Setting] = field(default_factory=list)  # the others, but for `if` and `repeat`
    variables: dict[str, Formula] = field(default_factory=dict)
    arguments: dict[str, Formula] = field(default_factory=dict)  # a part's are its defaults
    alias: str = "item"
    children: tuple["Node", ...] = ()
    names: tuple[str, ...] = ()  # all that it and its contents can look up


@dataclass(slots=True, eq=False)
class Layout:
    file: Path | None
    nodes: tuple[Node, ...] = ()
    variables: dict[str, Formula] = field(default_factory=dict)
    parts: dict[str, Node] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()
    inputs: tuple[Path, ...] = ()
    value_paths: set[ValuePath] = field(default_factory=set)  # what it may read of `values`


def compile_layout(loaded: Loaded) -> Layout:
    layout = Layout(loaded.file, inputs=tuple(dict.fromkeys(loaded.inputs)))
    problems = list(loaded.problems)
    if loaded.is_whole:
        _Compiler(loaded, layout, problems).run()
    layout.problems = tuple(sorted(dict.fromkeys(problems), key=reading_order))
    return layout


def reading_order(problem: Problem) -> tuple[str, int]:
    return str(problem.place.file), problem.place.line or 0


def unknown_part(name: str, layout: Layout) -> str:
    hint = suggestion(name, layout.parts) or "; define it under `parts`, or `include` its layout"
    return f"no part `{name}`{hint}"


class _Compiler:
    def __init__(self, loaded: Loaded, layout: Layout, problems: list[Problem]) -> None:
        self._sheet = loaded.sheet
        self._layout = layout
        self._problems = problems
        self._nodes: list[Node] = []  # each after its children

    def run(self) -> None:
        sheet, layout = self._sheet, self._layout
        layout.variables = self._formulas(sheet.vars)
        layout.parts = {name: self._node(spec) for name, spec in sheet.parts.items()}
        nodes = [self._node(spec) for spec in sheet.draw if spec.kind]
        if sheet.background:
            ground = Node("shape", sheet.background.place, fixed={"shape": "rectangle"})
            self._add(ground, "background", FILE_KEYS["background"], sheet.background)
            self._nodes.append(ground)
            nodes.insert(0, ground)
        layout.nodes = tuple(nodes)
        for node in self._nodes:
            self._check_use(node)
        self._gather_names()

    def _note(self, message: str, place: Place) -> None:
        self._problems.append(Problem(message, place))

    def _node(self, spec: Spec) -> Node:
        kind = spec.kind or "group"
        children = tuple(self._node(child) for child in spec.children if child.kind)
        node = Node(kind, spec.place, alias=spec.word("as") or "item", children=children)
        for name, entry in self._styled(spec, kind).items():
            if name not in KINDS[kind]:
                self._note(unknown_key(name, KINDS[kind], f"`{kind}`"), entry.place)
            elif name == "vars":
                node.variables = self._table(entry)
            elif name == "with":
                node.arguments = self._table(entry)
            elif name not in STRUCTURE and entry.value is not None:
                self._add(node, name, KINDS[kind][name], entry)
        if kind in spec.keys and spec.keys[kind].value is None:
            self._note(f"`{kind}` has no value; give it one, or remove the element", spec.place)
        self._check_box(node)
        self._nodes.append(node)
        return node

    def _styled(self, spec: Spec, kind: str) -> dict[str, Entry]:
        styles = self._sheet.styles
        names = ["text"] if kind == "text" and "text" in styles else []
        for name in names_in(spec.keys.get("style")):
            names += [name] if name in styles or "{" in name else name.split()
        keys: dict[str, Entry] = {}
        for name in names:
            if name in styles:
                usable = {key: each for key, each in styles[name].items() if key in KINDS[kind]}
                keys = overlay(keys, usable, kind)
            else:
                hint = suggestion(name, styles) or "; define it under `styles`"
                hint = "; put the expression in the style's values" if "{" in name else hint
                self._note(f"no style `{name}`{hint}", spec.keys["style"].place)
        return overlay(keys, spec.keys, kind)

    def _add(self, node: Node, name: str, key: Key, entry: Entry) -> None:
        try:
            formula = Formula(entry, is_expression=name in _EXPRESSIONS)
            self._layout.value_paths |= formula.value_paths
            setting = Setting(name, key, formula, entry.unit)
            if formula.is_constant and name not in _EXPRESSIONS:
                node.fixed[name] = setting.parse(formula.constant)
            elif name not in _EXPRESSIONS:
                node.live.append(setting)
            node.settings[name] = setting
        except ValueError as error:
            self._note(f"`{name}`: {error}", getattr(error, "place", None) or entry.place)

    def _table(self, entry: Entry) -> dict[str, Formula]:
        if entry.value is not None and not isinstance(entry.value, dict):
            self._note(f"`{entry.address[-1]}` must be written as `name: value` lines", entry.place)
            return {}
        return self._formulas({name: entry.inner(name) for name in entry.value or ()})

    def _formulas(self, entries: Mapping[str, Entry]) -> dict[str, Formula]:
        formulas = {}
        for name, entry in entries.items():
            if not name.isidentifier():
                hint = "use only letters, digits and `_`"
                self._note(f"an expression cannot spell the name `{name}`; {hint}", entry.place)
            try:
                formulas[name] = Formula(entry)
                self._layout.value_paths |= formulas[name].value_paths
            except ExpressionError as error:
                self._note(f"`{name}`: {error}", error.place or entry.place)
                formulas[name] = Formula(Entry("", entry.document, entry.address, entry.unit))
        return formulas

    def _check_box(self, node: Node) -> None:
        for near, far, extent in (("left", "right", "width"), ("top", "bottom", "height")):
            given = node.fixed.get(extent)
            if node.fixed.get(near) and node.fixed.get(far) and given not in (None, AUTO):
                message = f"`{far}` has no effect beside `{near}` and `{extent}`; remove one"
                self._problems.append(Problem(message, node.settings[far].formula.place, "warning"))

    def _check_use(self, node: Node) -> None:
        if (name := node.fixed.get("use")) is None:
            return
        if (part := self._layout.parts.get(name)) is None:
            self._note(unknown_part(name, self._layout), node.place)
            del node.fixed["use"]
            return
        for argument, formula in node.arguments.items():
            if argument not in part.arguments:
                hint = suggestion(argument, part.arguments) or "; list it under the part's `with`"
                self._note(f"part `{name}` has no parameter `{argument}`{hint}", formula.place)

    def _gather_names(self) -> None:
        """Parts may use one another in any order, so go round until nothing is added."""
        parts = self._layout.parts
        for _ in range(MAX_DEPTH + 2):
            is_growing = False
            for node in self._nodes:
                formulas = [*node.variables.values(), *node.arguments.values()]
                formulas += [setting.formula for setting in node.settings.values()]
                inner = list(node.children)
                if "use" in node.fixed:
                    inner += [parts[node.fixed["use"]]] if node.fixed["use"] else []
                elif "use" in node.settings:
                    inner += parts.values()
                names = {name for formula in formulas for name in formula.names}
                names.update(*(each.names for each in inner))
                is_growing |= len(names) > len(node.names)
                node.names = tuple(sorted(names))
            if not is_growing:
                return
