"""Lets a function take the calls of pnp 0.1.0 as well as today's."""

from collections.abc import Callable
from functools import cache, wraps
from inspect import signature
from pkgutil import resolve_name
from typing import Any

Function = Callable[..., Any]

_signature = cache(signature)


def with_old_keyword(function: Function, module: str, old: str, new: str) -> Function:
    """`module` is where the result will be found, which pickling asks for."""

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        return function(*arguments, **{new if key == old else key: named[key] for key in named})

    call.__module__ = module
    return call


def with_old_call(function: Function, adapter: str) -> Function:
    """A call that does not fit `function` goes to the one named `adapter`, if it fits that."""

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        def fits(candidate: Function) -> bool:
            try:
                _signature(candidate).bind(*arguments, **named)
            except TypeError:
                return False
            return True

        if not fits(function) and fits(old := resolve_name(adapter)):
            return old(*arguments, **named)
        return function(*arguments, **named)

    return call
