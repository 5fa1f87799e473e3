"""A value from a layout file, with the expressions in it ready to run."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pnp.layout.expressions.cells import Cell
from pnp.layout.expressions.templates import ExpressionError, Template, ValuePath
from pnp.layout.language.specs import Entry
from pnp.layout.limits import Budget

_template = lru_cache(maxsize=4096)(Template)


class Formula:
    """With `is_expression`, a text needs no `{{ }}`. Raises ExpressionError."""

    def __init__(self, entry: Entry, *, is_expression: bool = False) -> None:
        self.place = entry.place
        self.names: frozenset[str] = frozenset()
        self.card_keys: frozenset[str] = frozenset()
        self.value_paths: frozenset[ValuePath] = frozenset()
        self.is_constant = True
        self.is_blank = entry.value is None
        if is_expression and isinstance(entry.value, str):
            entry = replace(entry, value=_as_template(entry.value.strip()))
        self._tree = self._compile(entry)

    def _compile(self, entry: Entry) -> Any:
        value = entry.value
        if isinstance(value, dict):
            return {key: self._compile(entry.inner(key)) for key in value}
        if isinstance(value, list):
            return [self._compile(entry.inner(index)) for index in range(len(value))]
        if value is None or not _is_template(value):
            return Cell(value or "")
        try:
            # A YAML block ends in a line break, which must not turn a lone value into text.
            template = _template(value.rstrip("\n"))
        except ExpressionError as error:
            raise ExpressionError(str(error), place=entry.place) from None
        self.is_constant = False
        self.names |= template.names
        self.card_keys |= template.card_keys
        self.value_paths |= template.value_paths
        return template

    def evaluate(self, look_up: Callable[[str], Any], budget: Budget) -> Any:
        """Its value; any part of that may be undefined."""

        def value_of(tree: Any) -> Any:
            if isinstance(tree, Template):
                value = tree.evaluate(look_up, budget)
                return Cell(value) if type(value) is str else value
            budget.spend(1)
            if isinstance(tree, dict):
                return {key: value_of(branch) for key, branch in tree.items()}
            return [value_of(branch) for branch in tree] if isinstance(tree, list) else tree

        return self._tree if self.is_constant else value_of(self._tree)

    @property
    def constant(self) -> Any:
        return self._tree


def _as_template(expression: str) -> str:
    if not _is_template(expression):
        return expression if expression.lower() in ("", "yes", "no") else f"{{{{ {expression} }}}}"
    is_whole = expression.startswith("{{") and expression.find("}}") == len(expression) - 2
    if not is_whole and "{%" not in expression:
        # `{{ cost }} > 3` would be the text "2 > 3", which counts as true.
        raise ExpressionError("write one expression, without `{{ }}` inside it, like `cost > 3`")
    return expression


def _is_template(text: str) -> bool:
    return "{{" in text or "{%" in text
