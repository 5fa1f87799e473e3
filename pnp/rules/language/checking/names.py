"""What a bare name means, and a name after a dot."""

from pnp.errors import suggestion
from pnp.rules.language import kinds
from pnp.rules.language.checking.declarations import Variable, ZoneDeclaration
from pnp.rules.language.checking.scope import CARDS, FALSE, PLAYERS, TRUE, ZERO, Scope, Value
from pnp.rules.language.engine import state
from pnp.rules.language.faults import Mistake
from pnp.rules.language.program import Code, literal, local, op, run

_CELLS = {"id": state.ID, "name": state.NAME, "deck": state.DECK}
_MARKS = {
    "zone": (state.WHERE, kinds.ZONE),
    "shown": (state.SHOWN, kinds.FLAG),
    "side": (state.SIDE, kinds.PLAYER),
}
_OF_ZONES = dict.fromkeys(("number", "row", "column"), kinds.NUMBER) | {"owner": kinds.PLAYER}
_WORDS = {
    "true": Value(TRUE, kinds.FLAG),
    "false": Value(FALSE, kinds.FLAG),
    "none": Value(ZERO, kinds.NONE),
    "nobody": Value(ZERO, kinds.PLAYER),
    "players": Value(op("entry", state.PLAYERS), PLAYERS),
    "everyone": Value(op("entry", state.EVERYONE), PLAYERS),
}


def named(scope: Scope, name: str) -> Value:
    checker, declared = scope.checker, scope.checker.declared
    if found := scope.names.get(name) or _WORDS.get(name):
        return found
    if name == "me":
        return Value(scope.player(), kinds.PLAYER)
    if name == "it" and scope.it:
        return scope.it
    variable, zone = declared.variables.get(name), declared.zones.get(name)
    definition = declared.definitions.get(name)
    if variable and not variable.each:
        return _read(scope, variable, ZERO)
    if zone and not zone.each_player:
        return _zone(zone, ZERO)
    if definition and not definition.parameters:
        return checker.use(scope, definition, [])
    if scope.it and (found := _part(scope, scope.it, name)):
        return found
    if zone or (variable and variable.each == "player"):
        each = scope.temporary(kinds.PLAYER)
        one = part_of(scope, Value(local(each), kinds.PLAYER), name)
        everyone = op("entry", state.EVERYONE)
        return Value(Code("map", (everyone, one.code), each), kinds.list_of(one.kind))
    if name in checker.cards.lists:
        return Value(scope.constant(checker.cards.lists[name]), CARDS)
    if name == "cards":
        return Value(run("all_cards"), CARDS)
    if definition:
        raise Mistake(f"write this as in `{name}({', '.join(definition.parameters)})`")
    if variable or name in checker.cards.names():
        raise Mistake(f"say whose `{name}` is meant, as in `card.{name}`")
    known = [*scope.names, *_WORDS, *declared.variables, *declared.zones, *declared.definitions]
    known += [*checker.cards.lists, *(_part_names(scope, scope.it.kind) if scope.it else ())]
    hint = suggestion(name, known) or "; declare it, or put text in quotes"
    raise Mistake(f"nothing is called `{name}` here{hint}")


def part_of(scope: Scope, owner: Value, name: str) -> Value:
    if item := kinds.item_of(owner.kind):
        each = scope.temporary(item)
        one = part_of(scope, Value(local(each), item), name)
        parts = Code("map", (scope.walked(owner.code), one.code), each)
        if (item, one.kind) == (kinds.PLAYER, kinds.ZONE):
            return Value(run("cards_of", parts, scope.line), CARDS)
        return Value(parts, kinds.list_of(one.kind))
    if found := _part(scope, owner, name):
        return found
    known = sorted(_part_names(scope, owner.kind))
    hint = suggestion(name, known) or (f"; it has {', '.join(known)}" if known else "")
    if name in scope.checker.declared.variables or name in scope.checker.declared.zones:
        hint = f"; for that, declare `{name}` with `each {owner.kind}`"
    raise Mistake(f"{kinds.in_words(owner.kind)} has no `{name}`{hint}")


def _part_names(scope: Scope, kind: str) -> list[str]:
    declared = scope.checker.declared
    own = [name for name, variable in declared.variables.items() if variable.each == kind]
    if kind == kinds.CARD:
        return [*own, *_CELLS, *_MARKS, "owner", *scope.checker.cards.names()]
    if kind == kinds.PLAYER:
        zones = [name for name, zone in declared.zones.items() if zone.each_player]
        return [*own, *zones, "number", "team", "out", "cards"]
    parts = declared.forms.get(kinds.form_of(kind), ())
    return list(_OF_ZONES) if kind == kinds.ZONE else [part.name for part in parts]


def _part(scope: Scope, owner: Value, name: str) -> Value | None:
    checker, declared = scope.checker, scope.checker.declared
    code, kind = owner
    variable, zone = declared.variables.get(name), declared.zones.get(name)
    if variable and variable.each == kind:
        return _read(scope, variable, code)
    if kind == kinds.CARD:
        if name in _CELLS:
            return Value(cell(code, _CELLS[name], name), kinds.TEXT)
        if name in _MARKS:
            return Value(op("entry", _plus(code, _MARKS[name][0])), _MARKS[name][1])
        if name == "owner":
            return Value(run("owner", code), kinds.PLAYER)
        if column := checker.cards.column(name):
            return Value(cell(code, column[0], name), column[1].kind)
    elif kind == kinds.PLAYER:
        if zone and zone.each_player:
            return _zone(zone, code)
        if found := {
            "number": Value(code, kinds.NUMBER),
            "team": Value(run("team", code), kinds.NUMBER),
            "out": Value(op("not", op("has", op("entry", state.PLAYERS), code)), kinds.FLAG),
            "cards": Value(run("owned", code), CARDS),
        }.get(name):
            return found
    elif kind == kinds.ZONE and name in _OF_ZONES:
        return Value(Code("of zone", (code,), name), _OF_ZONES[name])
    for index, part in enumerate(declared.forms.get(kinds.form_of(kind), ()), 2):
        if part.name == name:
            return Value(Code("part", (code,), index), part.kind)
    definition = declared.definitions.get(name)
    if definition and len(definition.parameters) == 1:
        return checker.use(scope, definition, [owner])
    return None


def cell(card: Code, index: int, column: str = "") -> Code:
    return Code("part", (Code("row", (card,), column),), index)


def _plus(code: Code, offset: int) -> Code:
    return literal(offset) if code is ZERO else op("+", code, offset)


def _zone(zone: ZoneDeclaration, owner: Code) -> Value:
    return Value(Code("zone", (_plus(owner, zone.at),), (zone, owner)), kinds.ZONE)


def entry_of(variable: Variable, owner: Code) -> Code:
    return op("entry", _plus(owner, variable.at))


def _read(scope: Scope, variable: Variable, owner: Code) -> Value:
    code = entry_of(variable, owner)
    if variable.sight != "all":
        code = run("secret", code, ZERO if variable.sight == "nobody" else owner)
    return Value(code, variable.kind)
