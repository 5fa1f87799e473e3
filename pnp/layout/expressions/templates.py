"""Jinja templates from users' files, which can neither reach Python nor run for long."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, reduce
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from pnp.errors import Place, suggestion
from pnp.layout.expressions.cells import joined
from pnp.layout.expressions.environment import BUDGET, Missing, Sandbox, as_styled_text, as_text
from pnp.layout.expressions.filters import FUNCTIONS
from pnp.layout.limits import MAX_VALUE_SIZE, Budget, Exhausted

_PATH = re.compile(
    r"\{\{ *((?!(?:true|false|none|not)\b)[a-z]\w*(?:\.[a-z]\w*)*) *\}\}", re.I | re.A
)
_RESULT = "pnp_result"
_NODE_STEPS = 5
_UNSUPPORTED = (
    *(nodes.Macro, nodes.CallBlock, nodes.Block, nodes.ScopedEvalContextModifier),
    *(nodes.Extends, nodes.Include, nodes.Import, nodes.FromImport),
)

ValuePath = tuple[str, ...]  # as in values.x.y; empty where `values` is used whole


class ExpressionError(ValueError):
    """`line` counts within the template. `place` is set when the fault lies in another one."""

    def __init__(self, message: str, line: int = 1, place: Place | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.place = place


def unusable(error: Callable[[], Exception]) -> Any:
    """A value that counts as undefined, and raises `error()` when it is used."""
    return Missing(hint="", exc=lambda _: error())  # type: ignore[arg-type]


def is_undefined(value: Any) -> bool:
    return isinstance(value, jinja2.Undefined)


@cache
def _sandbox() -> Sandbox:
    return Sandbox()


class Template:
    """Raises ExpressionError for a mistake, whether on reading or on running it."""

    def __init__(self, source: str, max_size: int = MAX_VALUE_SIZE) -> None:
        self._max_size = max_size
        self._called: frozenset[str] = frozenset()  # names that are used as functions
        self.card_keys: frozenset[str] = frozenset()  # as in card.x and card["x"]
        self.value_paths: frozenset[ValuePath] = frozenset()
        if len(source) > max_size:
            raise ExpressionError(f"this has more than {max_size:,} letters; shorten it")
        # Most hold only names, like `art/{{ suit.icon }}.svg`, and are spared Jinja's compiler.
        pieces = _PATH.split(source)
        self._texts, self._paths = pieces[::2], [path.split(".") for path in pieces[1::2]]
        self._is_simple = not any(re.search(r"\{[{%#]|\{$|[\r\n]", text) for text in self._texts)
        if self._is_simple:
            self._steps = _NODE_STEPS * len(pieces)
            self.names = frozenset(path[0] for path in self._paths)
            self.card_keys = frozenset(
                path[1] for path in self._paths if path[0] == "card" and path[1:]
            )
            self.value_paths = frozenset(
                tuple(rest) for name, *rest in self._paths if name == "values"
            )
            return
        try:
            self._tree = _sandbox().parse(source)
            self._survey()
        except jinja2.TemplateSyntaxError as error:
            raise ExpressionError(_syntax_message(error), error.lineno) from None
        except (RecursionError, OverflowError):
            raise ExpressionError("this expression is too deeply nested; simplify it") from None
        except ValueError as error:
            raise ExpressionError(str(error), getattr(error, "line", 1)) from None

    def _survey(self) -> None:
        names, called, card_keys = set(), set(), set()
        self._steps = 0
        for node in self._tree.find_all(nodes.Node):
            self._steps += _NODE_STEPS
            _check_supported(node)
            match node:
                case nodes.Name(name=name, ctx="load"):
                    names.add(name)
                case nodes.Call(node=nodes.Name(name=name)):
                    called.add(name)
                case nodes.Getattr(node=nodes.Name(name="card"), attr=key):
                    card_keys.add(key)
                case nodes.Getitem(node=nodes.Name(name="card"), arg=nodes.Const(value=key)):
                    card_keys.add(str(key))
        self._called = frozenset(called & FUNCTIONS.keys())
        self.names = frozenset(names) - self._called
        self.card_keys = frozenset(card_keys)
        if "values" in names:
            self.value_paths = frozenset(_value_paths(self._tree))

    @cached_property
    def _compiled(self) -> jinja2.Template:
        tree = _Meter().visit(self._tree)
        match tree.body:
            case [nodes.Output(nodes=[only])] if not isinstance(only, nodes.TemplateData):
                tree.body = [nodes.Assign(nodes.Name(_RESULT, "store"), only, lineno=1)]
        return _sandbox().from_string(tree.set_environment(_sandbox()))

    def evaluate(self, look_up: Callable[[str], Any], budget: Budget) -> Any:
        """The text; or, for a lone `{{ }}`, its value, which may be undefined."""
        budget.spend(self._steps)
        token = BUDGET.set(budget)
        try:
            return self._fill_in(look_up, budget) if self._is_simple else self._run(look_up, budget)
        except (ExpressionError, Exhausted):
            raise
        except Exception as error:  # filters raise all sorts of errors for odd arguments
            raise ExpressionError(message_of(error), self._line_of(error)) from None
        finally:
            BUDGET.reset(token)

    def _fill_in(self, look_up: Callable[[str], Any], budget: Budget) -> Any:
        values = [reduce(_sandbox().getattr, rest, look_up(name)) for name, *rest in self._paths]
        if self._texts == ["", ""]:
            return values[0]
        pieces, size = [self._texts[0]], len(self._texts[0])
        for value, following in zip(values, self._texts[1:], strict=True):
            budget.weigh(None if is_undefined(value) else value)
            pieces += (text := as_styled_text(value), following)
            budget.allow(size := size + len(text) + len(following))
        return joined(pieces)

    def _run(self, look_up: Callable[[str], Any], budget: Budget) -> Any:
        variables = {name: look_up(name) for name in self.names}
        variables.update((name, FUNCTIONS[name]) for name in self._called)
        context = self._compiled.new_context(variables, shared=True)
        pieces, size = [], 0
        for piece in self._compiled.root_render_func(context):
            pieces.append(piece)
            budget.allow(size := size + len(piece))
        return context.vars[_RESULT] if _RESULT in context.vars else joined(pieces)

    def render(self, variables: Mapping[str, Any]) -> str:
        def look_up(name: str) -> Any:
            if name in variables:
                return variables[name]
            return Missing(f"`{name}` is not defined{suggestion(name, variables)}")

        try:
            return as_text(self.evaluate(look_up, Budget(self._max_size)))
        except ExpressionError:
            raise
        except (Exhausted, ValueError, jinja2.UndefinedError) as error:
            raise ExpressionError(str(error), self._line_of(error)) from None

    def _line_of(self, error: Exception) -> int:
        line, trace = getattr(error, "lineno", 1), error.__traceback__
        while trace:
            if template := trace.tb_frame.f_globals.get("__jinja_template__"):
                line = template.get_corresponding_lineno(trace.tb_lineno)
            trace = trace.tb_next
        return line


def settled(value: Any) -> Any:
    """`value`, or its error if it is undefined. An `if` without an `else` gives a blank."""
    try:
        return str(value) if is_undefined(value) else value
    except jinja2.UndefinedError as error:
        raise ExpressionError(str(error)) from None


def message_of(error: Exception) -> str:
    if isinstance(error, ZeroDivisionError):
        return "this divides by zero; check the number first, as in `a / b if b != 0 else 0`"
    if isinstance(error, RecursionError | SyntaxError):
        return "this expression is too deeply nested; simplify it"
    if isinstance(error, ValueError | jinja2.TemplateError):
        return str(error)
    return f"this expression cannot be worked out ({error}); check the kinds of its values"


def _syntax_message(error: jinja2.TemplateSyntaxError) -> str:
    message = (error.message or "").rstrip(".")
    if "'='" in message:
        message += "; to compare, write `==`"
    elif "expected token 'end of print statement'" in message:
        message += '; a column with a space in its name is written `rules_text` or `card["a b"]`'
    return f"this expression cannot be read: {message}"


def _check_supported(node: nodes.Node) -> None:
    if isinstance(node, _UNSUPPORTED) or getattr(node, "recursive", False):
        raise ExpressionError("only `if`, `for` and `set` can be used in `{% %}`", node.lineno)
    if isinstance(node, nodes.Filter | nodes.Test):
        is_filter = isinstance(node, nodes.Filter)
        known = _sandbox().filters if is_filter else _sandbox().tests
        if node.name not in known:
            kind = "filter" if is_filter else "test"
            message = f"no {kind} `{node.name}`{suggestion(node.name, known)}"
            raise ExpressionError(message, node.lineno)


class _Meter(NodeTransformer):
    """Makes loops, and all that builds a value from others, pay into the budget."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node)
        if isinstance(node, nodes.For):
            steps = _NODE_STEPS * sum(1 for _ in node.find_all(nodes.Node))
            steps += sum(len(text.data) for text in node.find_all(nodes.TemplateData))
            node.iter = _filtered(node.iter, "<rounds>", nodes.Const(steps))
        elif isinstance(node, nodes.Concat):
            node.nodes = [_filtered(each, "<text>") for each in node.nodes]
        is_built = isinstance(node, nodes.Concat | nodes.List | nodes.Dict | nodes.Tuple)
        is_slice = isinstance(node, nodes.Getitem) and isinstance(node.arg, nodes.Slice)
        if (is_built or is_slice) and getattr(node, "ctx", "load") == "load":
            return _filtered(node, "<value>")
        return node


def _value_paths(node: nodes.Node, path: ValuePath = ()) -> Iterator[ValuePath]:
    """`path` holds the attributes that are taken of `node`."""
    if isinstance(node, nodes.Getattr):
        yield from _value_paths(node.node, (node.attr, *path))
    elif isinstance(node, nodes.Name) and node.name == "values":
        yield path
    else:
        for child in node.iter_child_nodes():
            yield from _value_paths(child)


def _filtered(node: nodes.Node, name: str, *arguments: nodes.Node) -> nodes.Filter:
    return nodes.Filter(node, name, list(arguments), [], None, None, lineno=node.lineno)
