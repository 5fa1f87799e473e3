"""The steps that change something."""

from collections.abc import Callable, Sequence

from pnp.errors import suggestion
from pnp.rules.language import kinds
from pnp.rules.language.checking.declarations import DECLARING_WORDS, need, record_key
from pnp.rules.language.checking.expressions import arithmetic, code_of, message, value_of
from pnp.rules.language.checking.names import entry_of
from pnp.rules.language.checking.scope import CARDS, PLAYERS, ZERO, ZONES, Scope, Value
from pnp.rules.language.engine import state
from pnp.rules.language.faults import Mistake
from pnp.rules.language.program import Code, Do, Return, Set, Step, Store, Wait, local, op, run
from pnp.rules.language.reading.syntax import Line, Node, says, shaped, without_commas

_Action = Callable[[Scope, list[Node]], list[Step]]


def check_may_change(scope: Scope) -> None:
    if scope.mode == "steps":
        return
    if scope.asked:
        raise Mistake("this comes before a `require` of its option; move it below the last one")
    raise Mistake(f"a `{scope.mode}` changes nothing; write a procedure, which starts with `to`")


def let(scope: Scope, line: Line) -> list[Step]:
    name, node = need(line.items, "let @ = ~", "let card = top(deck)")
    value = value_of(scope, node)
    kind = {kinds.NONE: kinds.CARD, kinds.list_of(kinds.NONE): CARDS}.get(value.kind, value.kind)
    return scope.setting(scope.guard(scope.bind(name.value, kind)), value.code)


def change(scope: Scope, items: Sequence[Node]) -> list[Step]:
    sign = items[1].word
    target, node = need(items, f"_ {sign} ~", f"my coins {sign} 2")
    value = value_of(scope, node)
    if sign != "=":
        value = arithmetic(scope, sign[0], value_of(scope, target), value)
    return assign(scope, target, value)


def assign(scope: Scope, target: Node, value: Value) -> list[Step]:
    if target.word in scope.names:
        code, kind = scope.names[target.word]
        return scope.setting(code.value, scope.fit(value, kind, f"`{target.word}`"))
    name = target.value if target.op in ("name", "dot") else ""
    variables = scope.checker.declared.variables
    variable = variables.get(name)
    owner = value_of(scope, target.args[0]) if target.op == "dot" else Value(ZERO, "")
    if name == "side" and owner.kind == kinds.CARD:
        entry = op("entry", op("+", run("something", owner.code, scope.line), state.SIDE))
        check_may_change(scope)
        return [Store(entry, scope.fit(value, kinds.PLAYER, "`side`"))]
    if not variable or variable.role in ("house rule", "setting"):
        hint = suggestion(name, [*scope.names, *(n for n in variables if n != name)])
        fix = f"; declare it, as in `number {name}`, or write `let`" if name else ""
        raise Mistake(f"`{name or '…'}` is nothing that can be changed{hint or fix}")
    if variable.each != owner.kind:
        whose = {"player": "my ", "card": "card."}.get(variable.each, "")
        raise Mistake(f"write `{whose}{name}` to change this")
    check_may_change(scope)
    is_sure = owner.code is scope.me or not owner.kind
    entry = entry_of(variable, owner.code if is_sure else run("something", owner.code, scope.line))
    return [Store(entry, scope.fit(value, variable.kind, f"`{name}`"))]


def action(scope: Scope, line: Line, other_words: Sequence[str]) -> list[Step]:
    items = without_commas(line.items)
    procedures = scope.checker.declared.procedures
    if called := scope.checker.declared.procedure_of(line):
        check_may_change(scope)
        values = [value_of(scope, node) for node in called[1]]
        return [Do(scope.checker.use(scope, called[0], values).code)]
    build = _wins if items[-1].word in ("wins", "win") else _ACTIONS.get(line.word)
    if build:
        check_may_change(scope)
        return build(scope, items)
    alike = [f"`{name.replace('_', '…')}`" for name in procedures if name.split()[0] == line.word]
    if alike:
        raise Mistake(f"write this as {' or '.join(alike)}")
    if line.word in DECLARING_WORDS:
        raise Mistake(f"`{line.word}` declares something, so it stands at the left edge")
    known = [*_ACTIONS, *other_words, *DECLARING_WORDS, *(name.split()[0] for name in procedures)]
    if line.word:
        hint = suggestion(line.word, known) or "; a procedure of your own starts with `to`"
        raise Mistake(f"there is no step `{line.word}`{hint}")
    if items[0].op == "text":
        raise Mistake("an option belongs in the block of `choose one:`")
    raise Mistake("this is a value, but a step is needed, such as `move …` or `my coins += 1`")


def _cards(scope: Scope, node: Node, purpose: str) -> Code:
    value = value_of(scope, node)
    if value.kind == kinds.CARD:
        return op("list", value.code)
    if value.kind == ZONES:
        raise Mistake(f"{purpose} gets several zones; write `my`, or put them in `cards( )`")
    return scope.fit(value, CARDS, purpose)


def _move(scope: Scope, items: list[Node]) -> list[Step]:
    is_under = says(items, "move _ under _")
    what, where = items[1::2] if is_under else need(items, "move _ to _", "move card to my hand")
    cards = _cards(scope, what, "`move`")
    rest = (code_of(scope, where, kinds.ZONE, "`move`"), scope.me or ZERO, is_under, scope.line)
    if cards.op == "list" and len(cards.args) == 1:
        return [Do(run("move", cards.args[0], *rest))]
    return [Do(run("move_all", scope.walked(cards), *rest))]


def _swap(scope: Scope, items: list[Node]) -> list[Step]:
    found = need(items, "swap _ with _", "swap card with top(deck)")
    cards = (code_of(scope, node, kinds.CARD, "`swap`") for node in found)
    return [Do(run("swap", *cards, scope.me or ZERO, scope.line))]


def _show(scope: Scope, items: list[Node]) -> list[Step]:
    if found := shaped(items, "show _ to _"):
        player = code_of(scope, found[1], kinds.PLAYER, "`show … to`")
        return [Do(run("look", _cards(scope, found[0], "`show`"), player))]
    return [Do(run("show", _cards(scope, need(items, "show _", "show top(deck)")[0], "`show`")))]


def _keyed(items: list[Node]) -> tuple[list[Node], str]:
    """A line without its `as "key"`, and that key."""
    found = shaped(items[-2:], "as $")
    return (items[:-2], record_key(found[0])) if found else (items, "")


def _shuffle(scope: Scope, items: list[Node]) -> list[Step]:
    items, key = _keyed(items)
    zone = code_of(scope, need(items, "shuffle _", "shuffle deck")[0], kinds.ZONE, "`shuffle`")
    return [Do(run("shuffle", zone, scope.constant(key), scope.line))]


def _pick(scope: Scope, items: list[Node]) -> list[Step]:
    items, key = _keyed(items)
    found = shaped(items, "pick @ from ~") or need(items, "pick _ @ from ~", "pick x from players")
    *count, name, source = found
    values, kind = scope.listed(value_of(scope, source), "`pick`")
    if kind not in (kinds.NUMBER, kinds.TEXT, *kinds.THINGS):
        raise Mistake(f"`pick` cannot write {kinds.in_words(kind)} in a record")
    key = key or record_key(name)
    variable = scope.checker.declared.variables.get(name.value)
    taken = [v for v in scope.checker.declared.variables.values() if v.key == key]
    if taken:
        raise Mistake(f'line {taken[0].line} already uses the key `{key}`; add `, as "other"`')
    wanted = code_of(scope, count[0], kinds.NUMBER, "`pick`") if count else None
    named = scope.constant(key), scope.constant(kind), scope.line
    code = run("pick", values, wanted, *named) if wanted else run("pick_one", values, *named)
    value = Value(code, kinds.list_of(kind) if count else kind)
    if not variable:
        return [Set(scope.bind(name.value, value.kind), code)]
    mine = Node("dot", name.value, (Node("name", "me"),))
    return assign(scope, mine if variable.each == "player" else name, value)


def _roll(scope: Scope, items: list[Node]) -> list[Step]:
    name = need(items, "roll @", "roll dice")[0].value
    die = scope.checker.declared.variables.get(name)
    if not die or die.role != "die":
        raise Mistake(f"there is no die `{name}`; declare it, as in `die {name}, 6 sides`")
    rolled = run("roll", scope.constant(die.values), scope.constant(die.key), scope.line)
    return [Store(entry_of(die, ZERO), rolled)]


def _say(scope: Scope, items: list[Node]) -> list[Step]:
    if items[0].word == "tell":
        player, words = need(items, "tell _ _", 'tell me "It is <card>."')
        reader = run("something", code_of(scope, player, kinds.PLAYER, "`tell`"), scope.line)
        return [Do(run("say", message(scope, words), reader, ZERO, scope.line))]
    words = need(items, "say _", 'say "<me> draws a card."')[0]
    return [Do(run("say", message(scope, words, "all"), ZERO, scope.me or ZERO, scope.line))]


def _do(scope: Scope, items: list[Node]) -> list[Step]:
    node = need(items, "do _", "do card.text")[0]
    effects = scope.checker.effects
    scope.checker.has_waited = True
    if node.op != "dot":
        effect = code_of(scope, node, kinds.EFFECT, "`do`")
        return [Do(effects.doing(scope, effect, value_of(scope, Node("name", "this")).code))]
    card = scope.temporary(kinds.CARD)
    found = run("revealed", code_of(scope, node.args[0], kinds.CARD, "`do`"), scope.line)
    effect = effects.of_card(local(card), node.value)
    return [Set(card, found), Do(effects.doing(scope, effect, local(card)))]


def _drop(scope: Scope, items: list[Node]) -> list[Step]:
    need(items, "drop out", "drop out")
    players = op("entry", state.PLAYERS)
    return [Store(players, run("without", players, op("list", scope.player()), scope.line))]


def _wins(scope: Scope, items: list[Node]) -> list[Step]:
    label = scope.checker.program.new_label()
    if len(items) == 2:
        value = value_of(scope, items[0])
        single = scope.fitted(value, kinds.PLAYER)
        winners = op("list", single) if single else scope.fit(value, PLAYERS, "`win`")
        return [Wait(label, [Return(run("finish", winners, False, scope.line))])]
    scores, signs, rest = [], [], [Node("name", "then"), *items[:-1]]
    while rest:
        way, score = shaped(rest[:3], "then @ _") or (rest[0], rest[0])
        if way.word not in ("highest", "lowest"):
            raise Mistake(
                "write `me wins`, or `highest a wins`, or `highest a, then lowest b wins`"
            )
        me = scope.temporary(kinds.PLAYER)
        code = code_of(scope.inner(me=local(me)), score, kinds.NUMBER, f"`{way.word}`")
        scores.append(Code("map", (op("entry", state.EVERYONE), code), me))
        signs.append(1 if way.word == "highest" else -1)
        if len(scores) == 1:
            scope.checker.score = (score, signs[0], scope.line)
        rest = rest[3:]
    ending = run("rank", op("list", *scores), op("list", *signs), scope.line)
    return [Wait(label, [Return(ending)])]


_ACTIONS: dict[str, _Action] = {
    "move": _move, "swap": _swap, "show": _show, "shuffle": _shuffle, "pick": _pick,
    "roll": _roll, "say": _say, "tell": _say, "do": _do, "drop": _drop,
}  # fmt: skip
