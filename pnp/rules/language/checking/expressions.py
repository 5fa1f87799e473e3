"""Expressions, checked and turned into code."""

from difflib import get_close_matches

from pnp.errors import suggestion
from pnp.rules.language import kinds
from pnp.rules.language.checking.names import cell, named, part_of
from pnp.rules.language.checking.scope import CARDS, Scope, Value
from pnp.rules.language.engine import state
from pnp.rules.language.faults import Mistake
from pnp.rules.language.program import Code, literal, local, op, run
from pnp.rules.language.reading.parsing import parse_expression
from pnp.rules.language.reading.syntax import Node
from pnp.rules.language.reading.texts import split_text

_SMALL = 1000  # adding no more than this cannot pass what Lua holds exactly, within the step limit


def value_of(scope: Scope, node: Node) -> Value:
    scope.checker.grow()
    match node.op:
        case "number":
            return Value(literal(node.value), kinds.NUMBER)
        case "text":
            parts = split_text(node.value)
            if len(parts) == 1:
                return Value(scope.constant(parts[0]), kinds.TEXT)
            return Value(run("text", message(scope, node), scope.line), kinds.TEXT)
        case "name":
            value = named(scope, node.value)
            if value.kind in (kinds.CONDITION, kinds.AMOUNT):
                return scope.checker.effects.worked_out(scope, value)
            return value
        case "dot":
            return part_of(scope, value_of(scope, node.args[0]), node.value)
        case "call":
            return scope.checker.function(scope, node)
        case "index":
            return _index(scope, *node.args)
        case "items":
            values = [value_of(scope, arg) for arg in node.args]
            codes, kind = scope.common(values, "a list") if values else ([], kinds.NONE)
            return Value(op("list", *codes), kinds.list_of(kind))
        case "span":
            ends = (code_of(scope, arg, kinds.NUMBER, "a range") for arg in node.args)
            return Value(run("span", *ends, scope.line), kinds.list_of(kinds.NUMBER))
        case "where":
            items, kind = scope.listed(value_of(scope, node.args[0]), "`where`")
            name, test = for_each(scope, kind, node.args[1])
            args = (scope.walked(items), scope.fit(test, kinds.FLAG, "`where`"))
            return Value(Code("filter", args, name), kinds.list_of(kind))
        case "not":
            return Value(op("not", code_of(scope, node.args[0], kinds.FLAG, "`not`")), kinds.FLAG)
        case "binary":
            return _binary(scope, node.value, *node.args)
    raise Mistake("a value is missing here")


def code_of(scope: Scope, node: Node, kind: str, purpose: str = "this") -> Code:
    value = value_of(scope, node)
    if kind == kinds.NUMBER:
        return number_in(scope, value, purpose)
    return scope.fit(value, kind, purpose)


def for_each(scope: Scope, kind: str, node: Node) -> tuple[str, Value]:
    """An expression about `it`, and the name that `it` has in its code."""
    name = scope.temporary(kind)
    return name, value_of(scope.inner(it=Value(local(name), kind)), node)


def message(scope: Scope, node: Node, readers: str = "") -> Code:
    """A text whose values are put into words later, for each reader. `readers` is "me" or "all"
    if it must give no secret away."""
    checker = scope.checker
    parts = split_text(checker.translated(node.value)) if node.op == "text" else ["", "", ""]
    nodes = [parse_expression(part) for part in parts[1::2]] if node.op == "text" else [node]
    values = []
    for each in nodes:
        owner = value_of(scope, each.args[0]) if each.op == "dot" and each.value == "name" else None
        value = owner if owner and owner.kind == kinds.CARD else value_of(scope, each)
        if (kinds.item_of(value.kind) or value.kind) not in _IN_WORDS:
            raise Mistake(f"{kinds.in_words(value.kind)} cannot be put into a text")
        if readers and (secret := _secret_in(scope, value, readers)):
            checker.warn(f"this text may give away what is hidden in {secret}", scope.line)
        values.append(value)
    template = checker.template(parts[::2], [value.kind for value in values])
    return op("list", template, *(value.code for value in values))


_IN_WORDS = (kinds.NUMBER, kinds.TEXT, kinds.FLAG, kinds.NONE, *kinds.THINGS)


def _secret_in(scope: Scope, value: Value, readers: str) -> str:
    """Names of cards are masked for each reader, but what is worked out from cells is not."""
    parts = value.code.parts()
    for part in parts:
        if part.op == "run" and part.value == "secret":
            if readers == "all" or part.args[1] is not scope.me:
                return "a secret value"
        elif part.op == "zone" and any(each.op == "row" for each in parts):
            zone, owner = part.value
            is_mine = readers == "me" and zone.sight != "nobody" and owner is scope.me
            if zone.sight != "all" and zone.name != "box" and not is_mine:
                return f"`{zone.name}`"
    return ""


def _index(scope: Scope, whole: Node, position: Node) -> Value:
    value, index = value_of(scope, whole), value_of(scope, position)
    at = index.code if index.kind == kinds.PLAYER else scope.fit(index, kinds.NUMBER, "`[ ]`")
    if value.kind != kinds.ZONE:
        items, kind = scope.listed(value, "`[ ]`")
        return Value(run("item", items, at, scope.blank(kind)), kind)
    if value.code.op == "zone" and not value.code.value[0].slots:
        name = value.code.value[0].name
        raise Mistake(f"`{name}` has no slots; for one of its cards, write `cards({name})[1]`")
    return Value(op("slot", value.code, at), kinds.ZONE)


def _binary(scope: Scope, sign: str, left: Node, right: Node) -> Value:
    if sign in ("and", "or"):
        sides = (code_of(scope, side, kinds.FLAG, f"`{sign}`") for side in (left, right))
        return Value(op(sign, *sides), kinds.FLAG)
    if sign in ("<", "<=", ">", ">="):
        sides = (code_of(scope, side, kinds.NUMBER, f"`{sign}`") for side in (left, right))
        return Value(op(sign, *sides), kinds.FLAG)
    if sign in "+-*/":
        return arithmetic(scope, sign, value_of(scope, left), value_of(scope, right))
    if right.word == "empty" and sign in ("is", "is not"):
        value = value_of(scope, left)
        is_text = value.kind == kinds.TEXT
        test = op("empty", value.code if is_text else scope.listed(value, "`is empty`")[0])
    elif sign == "has":
        test = _has(scope, value_of(scope, left), value_of(scope, right))
    elif sign.endswith(" in"):
        test = _has(scope, value_of(scope, right), value_of(scope, left))
    else:
        test = _same(scope, value_of(scope, left), value_of(scope, right))
        if sign == "is not" and test.op == "==":
            return Value(op("!=", *test.args), kinds.FLAG)
    return Value(op("not", test) if "not" in sign else test, kinds.FLAG)


def _as_text(scope: Scope, value: Value, other_kind: str) -> Value:
    """A plain number that is compared with text, as in `rank is 8` where a rank may be a jack."""
    if other_kind == kinds.TEXT and value.kind == kinds.NUMBER and value.code.op == "literal":
        return Value(scope.constant(str(value.code.value)), kinds.TEXT)
    return value


def _same(scope: Scope, left: Value, right: Value) -> Code:
    left, right = _as_text(scope, left, right.kind), _as_text(scope, right, left.kind)
    pair = {left.kind, right.kind}
    if pair == {kinds.CARD, kinds.TEXT}:
        card, text = (left, right) if left.kind == kinds.CARD else (right, left)
        return _same(scope, Value(cell(card.code, state.ID, "id"), kinds.TEXT), text)
    for one, other in ((left, right), (right, left)):
        if kinds.form_of(one.kind) and other.kind == kinds.NONE:
            return op("not", Code("part", (one.code,), 1))
        if one.code.op == "part" and one.code.args[0].op == "row":
            _check_spelling(scope, one.code.args[0].value, other.code)
    if pair == {kinds.PLAYER, kinds.NUMBER}:
        return op("==", left.code, right.code)
    codes, kind = scope.common([left, right], "`is`")
    _check_plain(kind, "`is`")
    return op("==", *codes)


def _check_plain(kind: str, purpose: str) -> None:
    if kinds.item_of(kind) or kinds.form_of(kind):
        raise Mistake(f"{purpose} cannot compare {kinds.in_words(kind)}; compare its parts")


def _check_spelling(scope: Scope, column: str, other: Code) -> None:
    """A text that a column is compared with should be one that a card could have."""
    checker = scope.checker
    text = checker.constants[other.value - 1] if other.op == "constant" else ""
    if not text or not isinstance(text, str):
        return
    declared = checker.declared.columns.get(column)
    known = [card.id for card in checker.cards.all] if column == "id" else []
    known = known or (declared and declared.choices) or checker.cards.values(column)
    known = [each for each in known if isinstance(each, str)]
    if text in known or not known:
        return
    wrong = f"no card has the {column} `{text}`{suggestion(text, known)}"
    if (declared and declared.choices) or (column == "id" and not checker.declared.bring):
        raise Mistake(wrong)
    if get_close_matches(text.casefold(), [each.casefold() for each in known], cutoff=0.85):
        checker.warn(wrong, scope.line)


def _has(scope: Scope, whole: Value, item: Value) -> Code:
    if whole.kind == kinds.TEXT:
        return run("contains", whole.code, scope.fit(item, kinds.TEXT, "`has`"))
    items, kind = scope.listed(whole, "`has` or `is in`")
    item = _as_text(scope, item, kind)
    if kind == kinds.CARD and item.kind == kinds.TEXT:
        _check_spelling(scope, "id", item.code)
        each = scope.temporary(kind)
        return op("has", Code("map", (items, cell(local(each), state.ID)), each), item.code)
    if item.kind == kinds.CARD and kind == kinds.TEXT:
        return op("has", items, cell(item.code, state.ID))
    _check_plain(kind, "`has` or `is in`")
    return op("has", items, scope.fit(item, kind, "`has` or `is in`"))


def arithmetic(scope: Scope, sign: str, left: Value, right: Value) -> Value:
    purpose = f"`{sign}`"
    if sign == "+" and left.kind == kinds.TEXT:
        joined = op("..", left.code, scope.fit(right, kinds.TEXT, purpose))
        return Value(run("short", joined, scope.line), kinds.TEXT)
    if sign in "+-" and (kinds.item_of(left.kind) or left.kind == kinds.ZONE):
        if left.kind == kinds.ZONE:
            left = Value(scope.listed(left)[0], CARDS)
        if not kinds.item_of(right.kind) and not scope.fitted(right, left.kind):
            right = Value(op("list", right.code), kinds.list_of(right.kind))
        codes, kind = scope.common([left, right], purpose)
        if sign == "-":
            _check_plain(kinds.item_of(kind), purpose)
        return Value(run("joined" if sign == "+" else "without", *codes, scope.line), kind)
    first, second = (number_in(scope, side, purpose) for side in (left, right))
    if sign == "/":
        return Value(run("divided", first, second, scope.line), kinds.NUMBER)
    code = op(sign, first, second)
    if sign == "*" or not any(s.op == "literal" and abs(s.value) <= _SMALL for s in code.args):
        code = run("bounded", code, scope.line)
    return Value(code, kinds.NUMBER)


def number_in(scope: Scope, value: Value, purpose: str) -> Code:
    if value.kind == kinds.TEXT and value.code.op == "part" and value.code.args[0].op == "row":
        column = value.code.args[0].value
        raise Mistake(
            f"{purpose} needs a number, but the column `{column}` holds text; to find the cell, "
            f"declare `column {column}, number`"
        )
    return scope.fit(value, kinds.NUMBER, purpose)
