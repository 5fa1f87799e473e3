"""The functions that the language has of its own."""

from collections.abc import Callable, Sequence

from pnp.errors import suggestion
from pnp.rules.language import kinds
from pnp.rules.language.checking.choices import can
from pnp.rules.language.checking.expressions import code_of, for_each, number_in, value_of
from pnp.rules.language.checking.scope import CARDS, ZONES, Scope, Value
from pnp.rules.language.faults import Mistake
from pnp.rules.language.kinds import FLAG, NUMBER, PLAYER, TEXT, ZONE
from pnp.rules.language.program import Code, op, run
from pnp.rules.language.reading.syntax import Node

_Function = Callable[[Scope, str, Sequence[Node]], Value]

# By name: the engine's function, the kinds that it takes, and the kind that it gives.
_PLAIN = {
    "next": ("next_player", (PLAYER,), PLAYER),
    "previous": ("previous_player", (PLAYER,), PLAYER),
    "player": ("player", (NUMBER,), PLAYER),
    "abs": ("absolute", (NUMBER,), NUMBER),
    "mod": ("remainder", (NUMBER, NUMBER), NUMBER),
    "number": ("number", (TEXT,), NUMBER),
    "lower": ("lower", (TEXT,), TEXT),
    "capital": ("capital", (TEXT,), TEXT),
}


def function(scope: Scope, node: Node) -> Value:
    name, definitions = node.value, scope.checker.declared.definitions
    if name in definitions and (definitions[name].line.number or name not in _FUNCTIONS):
        _count(node, len(definitions[name].parameters), len(definitions[name].parameters))
        return scope.checker.use(scope, definitions[name], [value_of(scope, a) for a in node.args])
    if name not in _FUNCTIONS:
        hint = suggestion(name, [*_FUNCTIONS, *definitions])
        raise Mistake(f"there is no function `{name}`{hint or '; put a space before the bracket'}")
    least, most, build = _FUNCTIONS[name]
    _count(node, least, most)
    return build(scope, name, node.args)


def _count(node: Node, least: int, most: int) -> None:
    if not least <= len(node.args) <= most:
        needed = least if least == most else f"{least} to {most}"
        raise Mistake(f"`{node.value}` takes {needed} in its brackets, not {len(node.args)}")


def _plain(scope: Scope, name: str, args: Sequence[Node]) -> Value:
    helper, takes, gives = _PLAIN[name]
    codes = [code_of(scope, arg, kind, f"`{name}`") for arg, kind in zip(args, takes, strict=True)]
    return Value(run(helper, *codes, *[scope.line] * (name == "mod")), gives)


def _items(scope: Scope, name: str, node: Node) -> tuple[Code, str]:
    return scope.listed(value_of(scope, node), f"`{name}`")


def _mapped(scope: Scope, items: Code, kind: str, args: Sequence[Node]) -> tuple[Code, Value]:
    """The list of the second argument for each item, and that argument."""
    if len(args) == 1:
        return items, Value(items, kind)
    each, value = for_each(scope, kind, args[1])
    return Code("map", (scope.walked(items), value.code), each), value


def _total(scope: Scope, name: str, args: Sequence[Node]) -> Value:
    first = value_of(scope, args[0])
    if name != "sum" and first.kind == NUMBER and len(args) == 2:
        second = code_of(scope, args[1], NUMBER, f"`{name}`")
        return Value(op(name, first.code, second), NUMBER)
    numbers, value = _mapped(scope, *scope.listed(first, f"`{name}`"), args)
    number_in(scope, value, f"`{name}`")
    helper = {"sum": "total", "max": "highest", "min": "lowest"}[name]
    return Value(run(helper, numbers, *[scope.line] * (name == "sum")), NUMBER)


def _quantifier(scope: Scope, name: str, args: Sequence[Node]) -> Value:
    flags, value = _mapped(scope, *_items(scope, name, args[0]), args)
    scope.fit(value, FLAG, f"`{name}`")
    found = op("has", flags, name == "any")
    return Value(found if name == "any" else op("not", found), FLAG)


def _list(scope: Scope, name: str, args: Sequence[Node]) -> Value:
    values, value = _mapped(scope, *_items(scope, name, args[0]), args)
    return Value(values, kinds.list_of(value.kind))


def _ranked(scope: Scope, name: str, args: Sequence[Node]) -> Value:
    items, kind = _items(scope, name, args[0])
    each, value = for_each(scope, kind, args[1] if len(args) > 1 else Node("name", "it"))
    key = value.code if value.kind == PLAYER else number_in(scope, value, f"`{name}`")
    keyed = Code("function", (op("-", 0, key) if name == "best" else key,), each)
    ordered = run("ordered", scope.walked(items), keyed)
    if name == "sorted":
        return Value(ordered, kinds.list_of(kind))
    return Value(run("item", ordered, 1, scope.blank(kind)), kind)


def _end(scope: Scope, name: str, args: Sequence[Node]) -> Value:
    items, kind = _items(scope, name, args[0])
    helper = "first" if name in ("first", "bottom") else "last"
    if len(args) == 1:
        return Value(op(helper, items, scope.blank(kind)), kind)
    count = code_of(scope, args[1], NUMBER, f"`{name}`")
    return Value(run(f"{helper}_few", items, count), kinds.list_of(kind))


def _rearranged(scope: Scope, name: str, args: Sequence[Node]) -> Value:
    items, kind = _items(scope, name, args[0])
    if name != "reversed" and (kinds.item_of(kind) or kinds.form_of(kind)):
        raise Mistake(f"`{name}` cannot compare {kinds.in_words(kind)}")
    if name == "position":
        return Value(run(name, items, code_of(scope, args[1], kind, "`position`")), NUMBER)
    helper = "backwards" if name == "reversed" else name
    return Value(run(helper, scope.walked(items)), kinds.list_of(kind))


def _size(scope: Scope, name: str, args: Sequence[Node]) -> Value:
    return Value(op("count", _items(scope, name, args[0])[0]), NUMBER)


def _cards(scope: Scope, name: str, args: Sequence[Node]) -> Value:
    value = value_of(scope, args[0])
    if value.kind == ZONES:
        return Value(run("cards_of", value.code, scope.line), CARDS)
    return Value(scope.fit(value, CARDS, "`cards`"), CARDS)


def _slots(scope: Scope, name: str, args: Sequence[Node]) -> Value:
    zone = code_of(scope, args[0], ZONE, f"`{name}`")
    if zone.op == "zone" and name == "slots" and not zone.value[0].slots:
        raise Mistake(f"`{zone.value[0].name}` has no slots; declare them, as in `5 slots`")
    return Value(Code("of zone", (zone,), name), ZONES)


def _either(scope: Scope, name: str, args: Sequence[Node]) -> Value:
    test = code_of(scope, args[0], FLAG, "`if`")
    codes, kind = scope.common([value_of(scope, arg) for arg in args[1:]], "`if`")
    return Value(op("if flag" if kind == FLAG else "if", test, *codes), kind)


def _join(scope: Scope, name: str, args: Sequence[Node]) -> Value:
    items, kind = _items(scope, name, args[0])
    if kind not in (TEXT, NUMBER):
        raise Mistake("`join` needs a list of texts or numbers, such as `list(my hand, name)`")
    signs = [code_of(scope, arg, TEXT, "`join`") for arg in (args[1], args[-1])]
    return Value(run("join", items, *signs, scope.line), TEXT)


_FUNCTIONS: dict[str, tuple[int, int, _Function]] = {
    **{name: (len(takes), len(takes), _plain) for name, (_, takes, _) in _PLAIN.items()},
    **dict.fromkeys(("sum", "max", "min"), (1, 2, _total)),
    **dict.fromkeys(("any", "all"), (1, 2, _quantifier)),
    **dict.fromkeys(("best", "worst", "sorted"), (1, 2, _ranked)),
    **dict.fromkeys(("first", "last", "top", "bottom"), (1, 2, _end)),
    **dict.fromkeys(("reversed", "distinct"), (1, 1, _rearranged)),
    **dict.fromkeys(("slots", "neighbours"), (1, 1, _slots)),
    "position": (2, 2, _rearranged),
    "list": (2, 2, _list),
    "count": (1, 1, _size),
    "cards": (1, 1, _cards),
    "if": (3, 3, _either),
    "join": (2, 3, _join),
    "can": (1, 5, can),
}
