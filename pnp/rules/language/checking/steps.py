"""Blocks, and the steps that steer them."""

from collections.abc import Callable, Sequence

from pnp.errors import suggestion
from pnp.rules.language import kinds
from pnp.rules.language.checking import actions
from pnp.rules.language.checking.choices import choose
from pnp.rules.language.checking.declarations import DECLARING_WORDS, need
from pnp.rules.language.checking.expressions import code_of, message, value_of
from pnp.rules.language.checking.scope import FALSE, TRUE, Scope
from pnp.rules.language.engine import state
from pnp.rules.language.faults import Mistake
from pnp.rules.language.program import (
    Break,
    Code,
    Do,
    For,
    If,
    Loop,
    Reach,
    Return,
    Set,
    Step,
    Store,
    Wait,
    frame,
    local,
    op,
    run,
    when,
)
from pnp.rules.language.reading.syntax import Line, Node, says, shaped, without_commas

_Builder = Callable[[Scope, Line], list[Step]]


def block(scope: Scope, lines: Sequence[Line]) -> list[Step]:
    """The steps of these lines. The names that they bind are added to `scope`."""
    steps: list[Step] = []
    open_if: If | None = None
    for line in lines:
        scope.line = scope.line if scope.in_library else line.number
        scope.checker.grow()
        try:
            if line.word == "else":
                open_if = _else(scope, line, open_if)
                continue
            made = _step(scope, line)
        except Mistake as mistake:
            mistake.line = mistake.line or (scope.line if scope.in_library else line.number)
            raise
        steps += made if scope.in_library else [Reach(line.number, scope.mode == "steps"), *made]
        open_if = made[0] if line.word == "if" and isinstance(made[0], If) else None
    return steps


def _step(scope: Scope, line: Line) -> list[Step]:
    items = without_commas(line.items)
    if not items:
        raise Mistake("this line has only a comma")
    if scope.mode == "steps" and scope.checker.declared.procedure_of(line):
        return actions.action(scope, line, ())
    is_change = len(items) > 1 and items[1].word in ("=", "+=", "-=")
    if line.word in _WITH_BLOCKS and not is_change:
        if line.word != "choose" and not line.block:
            raise Mistake(f"end this `{line.word}` line with a colon, and indent its steps")
        return _WITH_BLOCKS[line.word](scope, line)
    if line.block:
        is_call = items[0].op == "call" and items[0].value == "if"
        hint = "; put a space after `if`" if is_call else suggestion(line.word, _WITH_BLOCKS)
        hint = "; declarations stand at the left edge" if line.word in DECLARING_WORDS else hint
        raise Mistake(f"this line cannot have a block{hint}")
    if is_change:
        return actions.change(scope, items)
    if line.word in _PLAIN:
        return _PLAIN[line.word](scope, line)
    return actions.action(scope, line, [*_WITH_BLOCKS, *_PLAIN])


def _condition(scope: Scope, items: Sequence[Node], shape: str, example: str) -> Code:
    if any(item.word == "=" for item in items):
        raise Mistake("compare with `is`, as in `if my coins is 3:`")
    if any(item.word == "in" for item in items):
        raise Mistake("write `is in`, as in `if card is in my hand:`")
    return code_of(scope, need(items, shape, example)[0], kinds.FLAG, f"`{items[0].word}`")


def _if(scope: Scope, line: Line) -> list[Step]:
    test = _condition(scope, line.items, "if _", "if my hand is empty:")
    return [If([(test, block(scope.inner(), line.block))])]


def _else(scope: Scope, line: Line, open_if: If | None) -> If | None:
    if not open_if or not line.block:
        raise Mistake("`else:` and its block must come straight after an `if` and its block")
    if len(line.items) == 1:
        open_if.otherwise.extend(block(scope.inner(), line.block))
        return None
    if len(open_if.branches) >= 100:
        raise Mistake("an `if` has at most 100 branches; let cards carry their effects instead")
    test = _condition(scope, line.items[1:], "if _", "else if my hand is empty:")
    open_if.branches.append((test, block(scope.inner(), line.block)))
    return open_if


def _body(scope: Scope, line: Line, **changes: object) -> list[Step]:
    return block(scope.inner(leaves=(*scope.leaves, "stop"), **changes), line.block)


def _repeat(scope: Scope, line: Line) -> list[Step]:
    items = line.items
    tick = Do(run("tick", scope.line))
    if len(items) == 1:
        return [Loop([tick, *_body(scope, line)])]
    if items[1].word in ("until", "while"):
        test = _condition(scope, items[1:], f"{items[1].word} _", "repeat until deck is empty:")
        leave = when(test if items[1].word == "until" else op("not", test), Break())
        return [Loop([tick, leave, *_body(scope, line)])]
    times = need(items, "repeat _ times", "repeat 3 times:")[0]
    name = scope.guard(scope.temporary(kinds.NUMBER))
    start = scope.setting(name, code_of(scope, times, kinds.NUMBER, "`repeat`"))
    count: list[Step] = [
        when(op("<=", local(name), 0), Break()),
        Set(name, op("-", local(name), 1)),
    ]
    return [*start, Loop([tick, *count, *_body(scope, line)])]


def _each(scope: Scope, line: Line) -> list[Step]:
    items = without_commas(line.items)
    if says(items[:4], "each player in turn"):
        return _in_turn(scope, line, items[4:])
    if found := shaped(items, "each @ in ~"):
        values, kind = scope.listed(value_of(scope, found[1]), "`each`")
        inner, guards = scope.inner(), scope.checker.program.guards
        held, name = (
            scope.guard(scope.temporary(kinds.list_of(kind))),
            inner.bind(found[0].value, kind),
        )
        if held in guards and kind != kinds.CARD:
            guards[name] = guards[held]
        return [
            *scope.setting(held, scope.walked(values)),
            For(name, local(held), _body(inner, line)),
        ]
    at_once = says(items[-2:], "at once")
    items = items[:-2] if at_once else items
    players = op("entry", state.PLAYERS)
    if says(items, "each other player"):
        players = players if at_once else run("in_order", scope.player())
        players = run("without", players, op("list", scope.player()), scope.line)
    elif (found := shaped(items, "each player from _")) and not at_once:
        players = run("in_order", code_of(scope, found[0], kinds.PLAYER, "`from`"))
    elif not says(items, "each player"):
        raise Mistake(
            "write `each card in my hand:`, `each player:`, `each other player:`, "
            "`each player from …:`, `each player in turn:` or `each player at once:`"
        )
    me = scope.temporary(kinds.PLAYER)
    if at_once:
        actions.check_may_change(scope)
        program = scope.checker.program
        body = block(scope.inner(me=local(me), leaves=()), line.block)
        begin, inside, end, after = (program.new_label() for _ in range(4))
        turns: list[Step] = [For(me, op("entry", state.ACTORS), body)]
        start = Return(run("begin_together", players, frame(inside), scope.line))
        return [
            Wait(begin, [start], [(inside, turns)]),
            Wait(end, [Return(run("end_together", frame(after)))], [(after, [])]),
        ]
    body = _body(scope, line, me=local(me))
    if scope.checker.players_drop_out:
        body = [If([(op("has", op("entry", state.PLAYERS), local(me)), body)])]
    return [For(me, scope.walked(players), body)]


def _in_turn(scope: Scope, line: Line, rest: Sequence[Node]) -> list[Step]:
    me = scope.temporary(kinds.PLAYER)
    first = op("entry", state.PLAYERS)
    if found := shaped(rest[:2], "from _"):
        first, rest = run("in_order", code_of(scope, found[0], kinds.PLAYER, "`from`")), rest[2:]
    over = op("==", local(me), 0)
    if rest:
        example = "each player in turn from dealer, until deck is empty:"
        over = op("or", over, _condition(scope.inner(me=local(me)), rest, "until _", example))
    head: list[Step] = [Do(run("tick", scope.line)), when(over, Break())]
    body = _body(scope, line, me=local(me))
    turn = Loop([*head, *body, Set(me, run("next_player", local(me)))])
    return [Set(me, op("first", first, 0)), turn]


def _as(scope: Scope, line: Line) -> list[Step]:
    player = code_of(scope, need(line.items, "as _", "as next(me):")[0], kinds.PLAYER, "`as`")
    me = scope.temporary(kinds.PLAYER)
    start = Set(me, run("something", player, scope.line))
    return [start, *block(scope.inner(me=local(me)), line.block)]


def _leave(scope: Scope, line: Line) -> list[Step]:
    need(line.items, line.word, line.word)
    if line.word not in scope.leaves:
        place = "a loop" if line.word == "stop" else "a procedure, a phrase or a rule"
        raise Mistake(f"`{line.word}` leaves {place}, and there is none that it can leave here")
    if line.word == "stop":
        return [Break()]
    if scope.mode == "define":
        return [Return(scope.names["value"].code)]
    return [Return(FALSE if scope.mode == "rule" else None)]


def _give(scope: Scope, line: Line) -> list[Step]:
    if scope.mode != "define":
        raise Mistake("`give` belongs in a `define`")
    value, routine = value_of(scope, need(line.items, "give _", "give 3")[0]), scope.routine
    is_vague = routine.kind == kinds.NONE and value.kind in kinds.THINGS
    if not routine.kind or (is_vague and routine not in scope.checker.recursive):
        routine.kind = value.kind
    return [Return(scope.fit(value, routine.kind, "to match the `give` above, this"))]


def refusal(scope: Scope, line: Line) -> Code:
    """A message if the line's requirement is not met, and otherwise false."""
    example = 'require my coins >= 2 else "It costs 2."'
    items = without_commas(line.items)
    has_reason = says(items[-2:], "else _")
    test = _condition(scope, items[:-2] if has_reason else items, "require _", example)
    if has_reason:
        reason = message(scope, items[-1], "me")
        if any(arg.args or arg.op == "call" for arg in reason.args):  # worked out only if read
            reason = op("if", op("entry", state.DETAIL), reason, TRUE)
        return op("and", op("not", test), reason)
    if test.op == "allowed":
        return test.args[0]
    words = Node("text", f"The rules do not allow that (line {scope.line}).")
    return op("and", op("not", test), message(scope, words))


def _require(scope: Scope, line: Line) -> list[Step]:
    if scope.requires == "settled":
        return []
    if scope.requires == "set-up" and not scope.checker.has_waited:
        detail, refuse = op("entry", state.DETAIL), Do(run("refuse_setup", refusal(scope, line)))
        return [Store(detail, TRUE), refuse, Store(detail, FALSE)]
    if scope.requires != "refuses":
        raise Mistake("`require` belongs in a `rule`, or at the top of the block of a `choose`")
    reason = scope.temporary("reason")
    return [Set(reason, refusal(scope, line)), when(local(reason), Return(local(reason)))]


_WITH_BLOCKS: dict[str, _Builder] = {
    "if": _if, "repeat": _repeat, "each": _each, "as": _as, "choose": choose,
}  # fmt: skip
_PLAIN: dict[str, _Builder] = {
    "let": actions.let, "stop": _leave, "done": _leave, "give": _give, "require": _require,
}  # fmt: skip
