"""`choose`: one statement of a choice gives its legal moves, its refusals and its prompts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce

from pnp.rules.language import kinds
from pnp.rules.language.checking.actions import check_may_change
from pnp.rules.language.checking.declarations import unknown_words
from pnp.rules.language.checking.expressions import code_of, message, value_of
from pnp.rules.language.checking.names import cell
from pnp.rules.language.checking.scope import FALSE, TRUE, Scope, Value
from pnp.rules.language.engine import state
from pnp.rules.language.faults import Mistake
from pnp.rules.language.program import (
    Code,
    Do,
    For,
    If,
    Reach,
    Return,
    Set,
    Step,
    Store,
    Wait,
    expressions_of,
    frame,
    local,
    op,
    run,
    when,
)
from pnp.rules.language.reading.syntax import Line, Node, all_lines, clauses, says, shaped
from pnp.rules.language.reading.texts import plain_text

_MOST_PARTS = 4
_FEW_SLOTS = 10  # too few to count towards the limit on steps


@dataclass
class _Part:
    name: str
    local: str
    kind: str
    items: Code
    by_number: bool


@dataclass
class _Option:
    verb: str
    line: int
    label: int  # of its block
    parts: list[_Part] = field(default_factory=list)
    words: Code = FALSE
    guard: Code = FALSE  # gives the reason to refuse it
    says: bool = False
    asked: dict[int, str] = field(default_factory=dict)  # for `can`: by count of parts, a table


@dataclass
class Choice:
    scope: Scope
    prompts: list[Code] = field(default_factory=lambda: [FALSE, FALSE])
    may_skip: bool = False
    decline: str = ""
    secretly: bool = False
    options: list[_Option] = field(default_factory=list)
    branches: list[tuple[int, list[Step]]] = field(default_factory=list)
    legal: dict[tuple[str, int], str] = field(default_factory=dict)  # all the tables for `can`


def choose(scope: Scope, line: Line) -> list[Step]:
    check_may_change(scope)
    scope.player()
    scope.checker.has_waited = True
    choice = Choice(scope.inner())
    own = [clause for clause in clauses(line.items[1:]) if not _settle(choice, clause)]
    if own and says(own[0], "one"):
        if len(own) > 1 or not line.block:
            raise Mistake("write `choose one:`, and below it each option with its own block")
        for option in line.block:
            inner = scope.inner(line=scope.line if scope.in_library else option.number)
            try:
                _option(choice, inner, clauses(option.items), option.block)
            except Mistake as mistake:
                mistake.line = mistake.line or inner.line
                raise
    else:
        inner = scope.inner()
        _option(choice, inner, own, line.block)
        if not choice.may_skip:
            scope.names.update(inner.names)
    return [asking(choice)]


def _settle(choice: Choice, clause: Sequence[Node]) -> bool:
    """Takes in a clause that is about the whole choice."""
    if found := shaped(clause, "asking _"):
        choice.prompts[0] = message(choice.scope, found[0], "me")
    elif found := shaped(clause, "telling _"):
        choice.prompts[1] = message(choice.scope, found[0], "all")
    elif found := shaped(clause, "or $"):
        choice.may_skip, choice.decline = True, _verb(found[0])
    elif says(clause, "if possible"):
        choice.may_skip = True
    elif says(clause, "secretly"):
        choice.secretly = True
    else:
        return False
    return True


def _verb(node: Node) -> str:
    verb = " ".join(plain_text(node.value).split())
    if not verb or not verb.isprintable() or verb.startswith("by-hand"):
        raise Mistake('a move starts with a plain word, such as "play"')
    return verb


def _option(choice: Choice, scope: Scope, words: list[list[Node]], lines: list[Line]) -> None:
    if not words or words[0][0].op != "text":
        raise Mistake('an option starts with its word in quotes, as in `"play" card from my hand`')
    program = scope.checker.program
    option = _Option(_verb(words[0][0]), scope.line, program.new_label())
    body: list[Step] = [] if scope.in_library else [Reach(scope.line)]
    for clause in filter(None, [words[0][1:], *words[1:]]):
        if found := shaped(clause, "labelled _"):
            option.words = message(scope, found[0], "me")
        elif (found := shaped(clause, "@ from ~")) and len(option.parts) < _MOST_PARTS:
            option.parts.append(part := _part(scope, found[0].value, found[1]))
            if choice.secretly and part.kind != kinds.CARD:
                program.guards[part.local] = scope.temporary("guard")
        else:
            known = "… from …, labelled …, asking …, telling …, if possible, or …, secretly"
            raise unknown_words(clause, known)
    tests = max((at for at, line in enumerate(lines, 1) if _requires(line)), default=0)
    while tests < len(lines) and tests and lines[tests].word == "else":
        tests += 1
    if tests:
        option.guard = _guard(scope.inner(mode="rule", asked=choice), lines[:tests])
    inner = scope.inner(requires="settled")
    has_changes = any(map(_changes, lines[:tests]))  # otherwise only the `let` lines still matter
    body += scope.checker.block(inner, [x for x in lines[:tests] if has_changes or x.word == "let"])
    inner.requires = ""
    body += scope.checker.block(inner, lines[tests:])
    option.says = any(line.word == "say" for line in lines)
    choice.options.append(option)
    choice.branches.append((option.label, body))


def _requires(line: Line) -> bool:
    return line.word == "require" or (line.word != "choose" and any(map(_requires, line.block)))


def _changes(line: Line) -> bool:
    return any(x.items[1].word in ("=", "+=", "-=") for x in all_lines([line]) if len(x.items) > 1)


def _part(scope: Scope, name: str, node: Node) -> _Part:
    items, kind = scope.listed(value_of(scope, node), "`from`")
    if kind not in (kinds.NUMBER, kinds.TEXT, kinds.FLAG, *kinds.THINGS):
        raise Mistake(f"a move cannot spell {kinds.in_words(kind)}")
    while node.op == "where":
        node = node.args[0]
    source = value_of(scope, node).code
    zone, owner = source.value if source.op == "zone" else (None, None)
    is_seen = zone and (zone.sight == "all" or (zone.sight != "nobody" and owner is scope.me))
    if kind == kinds.CARD and not is_seen:
        items = run("look", items, scope.player())
    whole = items.args[0] if items.op == "of zone" else items
    is_short = whole.op == "zone" and whole.value[0].slots <= _FEW_SLOTS
    items = items if is_short else scope.walked(items)
    return _Part(name, scope.bind(name, kind), kind, items, source.op == "of zone")


def _guard(scope: Scope, lines: list[Line]) -> Code:
    checker = scope.checker
    if all(line.word == "require" and not line.block for line in lines) and len(lines) < 10:
        codes = []
        for line in lines:
            scope.line = scope.line if scope.in_library else line.number
            try:
                codes.append(Code("reach", (checker.refusal(scope, line),), scope.line))
            except Mistake as mistake:
                mistake.line = mistake.line or scope.line
                raise
        return reduce(lambda first, second: op("or", first, second), codes)
    outer = {value.code.value for value in scope.names.values()} | {scope.player().value}
    routine = checker.program.new_routine(scope.line, [], "reason")
    inner = scope.inner(routine=routine, requires="refuses", leaves=())
    routine.body = [*checker.block(inner, lines), Return(FALSE)]
    outer.update(scope.asked.legal.values())
    parts = (part for code in expressions_of(routine.body) for part in code.parts())
    used = (part.value for part in parts if part.op == "local")
    routine.parameters = [name for name in dict.fromkeys(used) if name in outer]
    return routine.call(*map(local, routine.parameters))


def _spelt(scope: Scope, option: _Option, codes: Sequence[Code]) -> list[Code]:
    """The parts of a move, or as many as there are codes for."""
    words = []
    for part, code in zip(option.parts, codes, strict=False):
        if part.kind == kinds.CARD:
            code = cell(code, state.ID)
        elif part.kind == kinds.ZONE:
            code = Code("of zone", (code,), "number" if part.by_number else "key")
        elif part.kind == kinds.FLAG:
            code = op("if", code, scope.constant("yes"), scope.constant("no"))
        words.append(code)
    return words


def _spaced(words: list[Code]) -> Code:
    return op("spaced", *words) if len(words) > 1 else words[0] if words else TRUE


def can(scope: Scope, name: str, args: Sequence[Node]) -> Value:
    choice: Choice | None = scope.asked
    verb = _verb(args[0]) if args[0].op == "text" else ""
    options = [o for o in choice.options if o.verb == verb] if choice else []
    options = [option for option in options if len(option.parts) >= len(args) - 1]
    if not choice or not options:
        raise Mistake('in a `require`, `can("play", card)` asks about an option further up')
    table = choice.legal.setdefault((verb, len(args) - 1), scope.temporary("table"))
    for option in options:
        option.asked[len(args) - 1] = table
    parts = zip(args[1:], options[0].parts, strict=False)
    codes = [code_of(scope, node, part.kind, "`can`") for node, part in parts]
    return Value(op("holds", local(table), _spaced(_spelt(scope, options[0], codes))), kinds.FLAG)


def asking(choice: Choice) -> Wait:
    scope = choice.scope
    checker, me = scope.checker, scope.player()
    offers, reason = scope.temporary("table"), scope.temporary("reason")
    detail, label = scope.temporary("flag"), checker.program.new_label()
    steps: list[Step] = [Set(offers, op("table")), Set(detail, op("entry", state.DETAIL))]
    steps += [Set(table, op("table")) for table in choice.legal.values()]
    for part in (part for option in choice.options for part in option.parts):
        if guard := checker.program.guards.get(part.local):
            steps.append(Set(guard, op("list", op("-", 0, me))))

    def offering(option: _Option) -> list[Step]:
        codes = [local(part.local) for part in option.parts]
        move = _spaced([scope.constant(option.verb), *_spelt(scope, option, codes)])
        offer: list[Step] = [Do(op("offer", local(offers), move, frame(option.label)))]
        for count, table in option.asked.items():
            start = _spaced(_spelt(scope, option, codes[:count]))
            offer.append(Store(op("at", local(table), start), TRUE))
        parts = [{"name": part.name, "kind": part.kind} for part in option.parts]
        number = checker.option(option.verb, parts, option.says, choice.secretly)
        refusal = FALSE if option.guard is FALSE else local(reason)
        note = Do(run("note", number, move, refusal, option.words, op("list", *codes)))
        if option.guard is not FALSE:
            offer = [Set(reason, option.guard), If([(op("not", refusal), offer)])]
        made = [*offer, when(local(detail), note)]
        for part in reversed(option.parts):
            made = [For(part.local, part.items, made)]
        return made

    for option in choice.options:
        steps += offering(option)
    waiting: list[Step] = []
    if choice.decline:
        decline = _Option(choice.decline, scope.line, checker.program.new_label())
        waiting = offering(decline)
        choice.branches.append((decline.label, []))
    waiting.append(when(local(detail), Do(run("prompt", *choice.prompts, scope.line))))
    waiting.append(Return(run("wait", me, frame(label), local(offers))))
    stuck: list[Step] = [] if choice.may_skip else [Return(run("stuck", me, scope.line))]
    steps.append(If([(op("filled", local(offers)), waiting)], stuck))
    return Wait(label, steps, choice.branches)


def by_hand(scope: Scope, sentence: Code) -> Wait:
    """A choice whose one move is `done`. Until then, the engine takes moves made by hand."""
    option = _Option("done", scope.line, scope.checker.program.new_label())
    entry = op("entry", state.BY_HAND)
    wait = asking(Choice(scope, options=[option], branches=[(option.label, [Store(entry, FALSE)])]))
    wait.body.insert(0, Store(entry, sentence))
    return wait
