"""Jinja's sandbox, narrowed to data and held to a budget.

The sandbox alone stops access to Python, but not `"x" * 10**9`. Here every operation that can
make a value grow is checked before it runs, and every result is charged for.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from functools import wraps
from types import BuiltinMethodType
from typing import Any

from jinja2 import StrictUndefined, Undefined, pass_context
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment

from pnp.errors import suggestion
from pnp.layout.expressions.cells import (
    Cell,
    Record,
    StyledCell,
    as_number,
    matching_key,
    number_in,
    quoted,
    tidy,
)
from pnp.layout.expressions.filters import FILTERS, FUNCTIONS
from pnp.layout.limits import Budget

BUDGET: ContextVar[Budget] = ContextVar("budget")

_CALL_STEPS = 20  # a call takes about as long as handling this many letters
_MAX_COUNT = 1000  # for a width, an indent or a number of digits
_LEFT_OUT = ("attr", "pprint", "random", "urlize", "xmlattr", "wordwrap", "striptags", "safe")
_COUNTED = frozenset(("batch", "center", "indent", "round", "slice", "tojson", "zfill"))
_METHODS = frozenset(
    (
        *("capitalize", "count", "endswith", "find", "get", "index", "isalpha", "isdigit"),
        *("items", "join", "keys", "lower", "lstrip", "partition", "removeprefix", "removesuffix"),
        *("replace", "rsplit", "rstrip", "split", "splitlines", "startswith", "strip", "title"),
        *("upper", "values", "zfill"),
    )
)


class Missing(StrictUndefined):
    """A name or entry that is not there. Using it is an error that offers the near miss."""

    __slots__ = ()

    @property
    def _undefined_message(self) -> str:
        table, name = self._undefined_obj, str(self._undefined_name)
        if self._undefined_hint:
            return self._undefined_hint
        if isinstance(table, Mapping):
            keys = [str(key) for key in table]
            title = f"`{table.title}`" if isinstance(table, Record) else "the table"
            hint = suggestion(name, keys) or f"; it has {quoted(', '.join(keys))}"
            return f"{title} has no {quoted(name) if name else 'entry for a blank'}{hint}"
        if isinstance(table, str | list | tuple | int | float):
            return f"{quoted(table)} has no {quoted(name)}"
        return f"{quoted(name)} is not defined"


def as_styled_text(value: Any) -> str:
    return value if isinstance(value, StyledCell) else as_text(value)


def as_text(value: Any) -> str:
    """A value as it is printed."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{round(value, 6) + 0.0:f}".rstrip("0").rstrip(".")
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    if isinstance(value, Record):
        raise ValueError(
            f"`{value.title}` holds several values; pick one, as in `{value.title}.id`, "
            f'or write `card["{value.title}"]` for a column of that name'
        )
    if isinstance(value, int | Undefined):
        return str(value)
    if value is None:
        return ""
    if isinstance(value, Mapping):
        raise ValueError("a table cannot be printed whole; pick one of its entries")
    raise ValueError("this is not a value that can be printed; is a `()` missing?")


def _check_growth(name: str, arguments: list[Any]) -> None:
    """Refuse, before it runs, a call whose result can be far larger than its arguments."""
    budget = BUDGET.get()
    budget.spend(_CALL_STEPS)
    sizes = [budget.weigh(argument) for argument in arguments]
    texts = [argument for argument in arguments if isinstance(argument, str)]
    if name in _COUNTED:
        counts = [
            number_in(str(each)) or 0 for each in arguments[1:] if isinstance(each, int | str)
        ]
        widest = max([*map(abs, counts), *sizes[1:]], default=1)
        if widest > _MAX_COUNT:
            raise ValueError(f"`{name}` takes numbers up to {_MAX_COUNT:,}; use a smaller one")
        if name in ("indent", "tojson"):
            budget.allow(widest * str(arguments[0]).count("\n" if name == "indent" else ","))
        elif name in ("batch", "slice"):
            budget.spend(int(widest))
    elif name == "replace" and len(arguments) >= 3:
        subject, *others = map(str, arguments)
        budget.allow(max(map(subject.count, others[:2])) * max(sizes[1:]))
    elif name == "join" and len(arguments) >= 2:
        lists = [len(each) for each in arguments if isinstance(each, list | tuple | Mapping)]
        budget.allow(max(lists) * max(map(len, texts), default=1) if lists else sizes[0] * sizes[1])
    elif name == "format":
        pattern = str(arguments[0])
        budget.allow(pattern.count("%") * (max(sizes[1:], default=0) + 100))
        if re.search(r"%(\([^)]*\))?[-+ #0]*(\d*\.)?(\*|\d{4})", pattern):
            raise ValueError("this format is too wide; use a width below 1,000")
    elif name == "sum":
        budget.spend(sizes[0] ** 2 // 1000)  # adding lists copies them again and again


def _charged(result: Any) -> Any:
    if isinstance(result, Iterator):
        entries = []
        for entry in result:
            BUDGET.get().weigh(entry)
            entries.append(entry)
        result = entries
    if not isinstance(result, Undefined):
        BUDGET.get().weigh(result)
    return tidy(result)


def _guarded(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    skipped = 1 if hasattr(function, "jinja_pass_arg") else 0

    @wraps(function)
    def guarded(*arguments: Any, **options: Any) -> Any:
        given = (*arguments[skipped:], *options.values())
        _check_growth(name, ["" if isinstance(each, Undefined) else each for each in given])
        return _charged(function(*arguments, **options))

    return guarded


@pass_context  # keeps Jinja from calling these while it compiles
def _charge_value(_: Context, value: Any) -> Any:
    return _charged(value)


@pass_context
def _charge_rounds(_: Context, entries: Iterable[Any], steps: int) -> Iterator[Any]:
    for entry in entries:
        BUDGET.get().spend(steps)
        yield entry


@pass_context
def _charge_text(_: Context, value: Any) -> str:
    BUDGET.get().weigh(None if isinstance(value, Undefined) else value)
    return as_text(value)


class _Output(StyledCell):
    def __str__(self) -> str:
        return self  # Jinja passes what it prints through `str`, which would drop the styles


@pass_context
def _finalize(context: Context, value: Any) -> str:
    text = _charge_text(context, value)
    return _Output(text, value.runs) if isinstance(value, StyledCell) else text


def _is_sum(left: Any, right: Any) -> bool:
    """Whether `+` adds or joins: it joins words, and anything beside a text in quotes."""
    if isinstance(left, Cell) and isinstance(right, Cell):
        return any(number_in(cell) is not None for cell in (left, right)) or left == right == ""
    return isinstance(left, int | float) or isinstance(right, int | float)


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("+", "-", "*", "/", "//", "%", "**"))
    intercepted_unops = frozenset(("-", "+"))

    def __init__(self) -> None:
        super().__init__(
            undefined=Missing, finalize=_finalize, optimized=False, keep_trailing_newline=True
        )
        self.globals.clear()
        usual = {name: each for name, each in self.filters.items() if name not in _LEFT_OUT}
        self.filters = {name: _guarded(name, each) for name, each in (usual | FILTERS).items()}
        self.filters.update(
            {"<value>": _charge_value, "<text>": _charge_text, "<rounds>": _charge_rounds}
        )
        for name in ("even", "odd", "divisibleby"):
            self.tests[name] = _on_numbers(self.tests[name])

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(argument, Undefined):
            return argument
        if isinstance(obj, Mapping):
            key = matching_key(obj, argument)
            BUDGET.get().spend(0 if key is argument else len(obj))
            return self.undefined(obj=obj, name=argument) if key is None else obj[key]
        if isinstance(argument, Cell) and (number := number_in(argument)) is not None:
            argument = number
        return super().getitem(obj, argument)

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        if isinstance(obj, Mapping) and (attribute in obj or attribute not in _METHODS):
            return self.getitem(obj, attribute)
        return super().getattr(obj, attribute)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if callable(value) and not isinstance(value, Undefined):
            is_data = isinstance(obj, str | list | tuple | Mapping)
            return attr == "cycle" if isinstance(obj, LoopContext) else is_data and attr in _METHODS
        is_function = callable(obj) and not isinstance(obj, LoopContext)
        return not is_function and super().is_safe_attribute(obj, attr, value)

    def wrap_str_format(self, value: Any) -> None:
        """`str.format` is not offered: its fields can be any width."""

    def unsafe_undefined(self, obj: Any, attribute: str) -> Undefined:
        return self.undefined(f"`{attribute}` cannot be used in an expression; use a filter")

    def call(self, context: Context, function: Any, /, *arguments: Any, **options: Any) -> Any:
        options = {key: each for key, each in options.items() if not key.startswith("_")}
        if isinstance(function, Undefined):
            function()
        owner = getattr(function, "__self__", None)
        is_method = isinstance(owner, str | list | tuple | Mapping | LoopContext)
        if not is_method and not any(function is each for each in FUNCTIONS.values()):
            raise ValueError("only functions can be called; remove the `()`")
        subject = [owner] if isinstance(function, BuiltinMethodType) and is_method else []
        _check_growth(function.__name__, [*subject, *arguments, *options.values()])
        return _charged(function(*arguments, **options))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        budget = BUDGET.get()
        if operator == "%" and isinstance(left, str) and not isinstance(left, Cell):
            _check_growth("format", [left, right])
        elif operator == "*" and (_is_sequence(left) or _is_sequence(right)):
            left, right = (left, right) if _is_sequence(left) else (right, left)
            right = int(as_number(right))
            budget.allow((budget.weigh(left) - 1) * right)
        elif operator != "+" or _is_sum(left, right):
            left, right = as_number(left), as_number(right)
            if operator == "**" and (abs(right) > 64 or (left < 0 and right % 1)):
                raise ValueError("this power is too large, or has no value; use a smaller one")
        return _charged(self.binop_table[operator](left, right))

    def call_unop(self, context: Context, operator: str, arg: Any) -> Any:
        return self.unop_table[operator](as_number(arg))


def _is_sequence(value: Any) -> bool:
    """Whether `*` repeats it. A cell is repeated only if it holds an icon or a symbol."""
    if isinstance(value, Cell):
        return value.startswith("{") or unicodedata.category(value[:1] or " ") == "So"
    return isinstance(value, str | list | tuple)


def _on_numbers(test: Any) -> Callable[..., Any]:
    return lambda *numbers: test(*map(as_number, numbers))
