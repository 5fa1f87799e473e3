"""What the rules give to results, the table, bots, layouts and the checker."""

from collections.abc import Mapping, Sequence
from typing import Any

from pnp.errors import suggestion
from pnp.rules.language import kinds
from pnp.rules.language.checking.checker import Checker
from pnp.rules.language.checking.declarations import need
from pnp.rules.language.checking.expressions import code_of, value_of
from pnp.rules.language.checking.scope import CARDS, Scope, Value
from pnp.rules.language.faults import Mistake
from pnp.rules.language.program import Return
from pnp.rules.language.reading.syntax import Line, Node, clauses, key_of, shaped


class Outputs:
    """Each is data that names a routine by its number."""

    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self.results: list[dict[str, Any]] = []
        self.left_out: list[str] = []
        self.displays: list[dict[str, Any]] = []
        self.writes: list[dict[str, Any]] = []
        self.published: list[dict[str, Any]] = []
        self.checks: list[dict[str, Any]] = []
        self.estimate = 0

    def _scope(self, line: int, it: str = "", has_me: bool = False, mode: str = "define") -> Scope:
        scope = self._checker.open_routine(line, mode, [("it", it)] if it else [], has_me)
        scope.it = scope.names.pop("it", None)
        return scope

    def _made(self, scope: Scope, name: str, node: Node) -> dict[str, Any]:
        code, kind = value_of(scope, node)
        inmost = kind.split(" of ")[-1]
        if kinds.form_of(inmost):
            raise Mistake("give the parts of a form one by one")
        scope.routine.body = [Return(code)]
        return {"name": name, "kind": kind, "routine": scope.routine.number}

    def of_kind(self, line: int, node: Node, kind: str, it: str = "") -> int:
        """A routine about the card `it`, or else about `me`."""
        scope = self._scope(line, it, has_me=not it)
        scope.routine.body = [Return(code_of(scope, node, kind))]
        return scope.routine.number

    def read(self, line: Line) -> None:
        items, at = line.items, line.number
        if line.word == "write":
            name, deck, node = need(items, "write @ on @ = _", 'write text on cards = "…"')
            cards = self._checker.cards
            deck_id = cards.deck(deck.value).id
            if not any(card.deck == deck_id for card in cards.all):
                raise Mistake(
                    f"the deck `{deck.value}` is not in the game; add `uses {deck.value}`"
                )
            made = self._made(self._scope(at, kinds.CARD), name.value, node)
            self.writes.append({**made, "deck": deck_id})
        elif line.word == "publish":
            found = shaped(items, "publish @") or need(items, "publish @ = _", "publish goal = 10")
            self.published.append(self._made(self._scope(at), found[0].value, found[-1]))
        elif line.word == "display":
            self._display(line)
        elif line.word == "estimate":
            node = need(items, "estimate _", "estimate my coins")[0]
            self.estimate = self.of_kind(at, node, kinds.NUMBER)
        elif line.word == "check":
            need(items, "check _ else _", 'check count(cards) is 52 else "…"')
            required = Line(at, [Node("name", "require"), *items[1:]])
            self.checks.append({"line": at, "routine": self.rule(at, [required])})
        elif shaped(items[:2], "result without") is not None:
            for clause in clauses(items[2:]):
                if clause[0].word not in ("scores", "winners") or len(clause) > 1:
                    raise Mistake("a result can be without `scores` and `winners`")
                self.left_out.append(clause[0].word)
        else:
            name, node = need(items, "result @ = _", "result coins = coins")
            if name.value in ("winner", "winners"):
                raise Mistake(f"`wins` settles `{name.value}`; choose another name")
            self.results.append(self._made(self._scope(at), key_of(name.value), node))

    def _display(self, line: Line) -> None:
        items, zones = (
            [item for item in line.items if item.word != ","],
            self._checker.declared.zones,
        )
        each, zone, label = "", "", ""
        if called := shaped(items[-4:-2], "called $"):
            items, label = [*items[:-4], *items[-2:]], called[0].value
        if found := shaped(items, "display @ each player = _"):
            each = "player"
        elif found := shaped(items, "display @ each slot of @ = _"):
            each, zone = "slot", found[1].value
            if zone not in zones or not zones[zone].slots or zones[zone].each_player:
                raise Mistake(f"`{zone}` must be a shared zone with slots{suggestion(zone, zones)}")
        else:
            found = need(
                items, "display @ = _", "display points each player = sum(my hand, points)"
            )
        name = found[0].value
        if name in self._checker.declared.variables:
            raise Mistake(f"the table already shows `{name}`; choose another name")
        scope = self._scope(line.number, kinds.ZONE if zone else "", has_me=each == "player")
        label = self._checker.translated(label or name.replace("_", " ").capitalize())
        made = self._made(scope, key_of(name), found[-1])
        self.displays.append({**made, "each": each, "zone": key_of(zone), "label": label})

    def rule(self, line: int, lines: list[Line], about_deck: bool = False) -> int:
        scope = self._scope(line, CARDS if about_deck else "", mode="rule")
        if scope.it:
            scope.names["it"] = scope.it
        self._checker.fill(scope, lines)
        return scope.routine.number

    def exposed(self, wanted: Mapping[str, Sequence[str]]) -> dict[str, int]:
        """Routines for a plug-in. A definition that the file lacks is left out."""
        routines = {}
        for name, takes in wanted.items():
            definition = self._checker.declared.definitions.get(name)
            if definition and len(definition.parameters) == len(takes):
                parameters = list(zip(definition.parameters, takes, strict=True))
                line = definition.line.number
                scope = self._checker.open_routine(line, "define", parameters, has_me=True)
                with self._checker.at(line):
                    value: Value = self._checker.use(scope, definition, list(scope.names.values()))
                scope.routine.body = [Return(value.code)]
                routines[name] = scope.routine.number
        return routines
