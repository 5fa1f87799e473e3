"""Answers imports of the paths in `moved`. Nothing is imported until an old name is used."""

import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType
from typing import Any

from pnp.released.moved import (
    ATTRIBUTES,
    CALLS,
    CONSTRUCTORS,
    KEYWORDS,
    MEMBERS,
    METHOD_KEYWORDS,
    MODULES,
    NAMES,
)

_CLASSES = {*ATTRIBUTES, *MEMBERS, *METHOD_KEYWORDS, *CONSTRUCTORS}
_CHANGED = {*MODULES, *CALLS, *KEYWORDS, *_CLASSES, *(name.rpartition(".")[0] for name in NAMES)}


def _moved_name(module: str, name: str) -> Any:
    if f"{module}.{name}" not in NAMES:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    home, _, now = NAMES[f"{module}.{name}"].rpartition(".")
    return getattr(import_module(home), now)


def _take_old_calls(module: ModuleType) -> None:
    from pnp.released.calls import with_old_call, with_old_keyword

    for path, adapter in CALLS.get(module.__name__, {}).items():
        kind, _, name = path.rpartition(".")
        owner = getattr(module, kind) if kind else module
        setattr(owner, name, with_old_call(getattr(owner, name), adapter))
    old, new, names = KEYWORDS.get(module.__name__, ("", "", ""))
    for name in names.split():
        setattr(module, name, with_old_keyword(getattr(module, name), module.__name__, old, new))


def _adapter(path: str) -> Any:
    module, _, name = path.partition(":")
    return getattr(import_module(f"pnp.released.{module}"), name)


class _OldMember:
    """A method or property that is imported when it is first used."""

    def __init__(self, adapter: str) -> None:
        self._adapter = adapter

    def __get__(self, instance: object, kind: type | None = None) -> Any:
        return _adapter(self._adapter).__get__(instance, kind)


def _method_with_old_keyword(method: Callable[..., Any], old: str, new: str) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any, **named: Any) -> Any:
        if old in named:
            named[new] = named.pop(old)
        return method(*arguments, **named)

    return call


def _with_old_constructor(
    today: Callable[..., None], keywords: str, kind: str, adapter: str
) -> Callable[..., None]:
    old = frozenset(keywords.split())

    @wraps(today)
    def init(self: object, /, *arguments: Any, **named: Any) -> None:
        kinds = (base.__name__ for each in arguments[:2] for base in type(each).__mro__)
        is_old = kind in kinds or not old.isdisjoint(named)
        (_adapter(adapter) if is_old else today)(self, *arguments, **named)

    return init


def _restore_classes(module: ModuleType) -> None:
    """Builds load these modules, so nothing is imported or inspected here."""
    home, classes = module.__name__, vars(module)
    for path, way in ATTRIBUTES.get(home, {}).items():
        kind, _, name = path.partition(".")
        setattr(owner := classes[kind], name, property(attrgetter(way)))
        for maker in ("__new__", "_replace") if issubclass(owner, tuple) else ():
            setattr(owner, maker, _method_with_old_keyword(getattr(owner, maker), name, way))
    for path, adapter in MEMBERS.get(home, {}).items():
        kind, _, name = path.partition(".")
        setattr(classes[kind], name, _OldMember(adapter))
    for path, (old, new) in METHOD_KEYWORDS.get(home, {}).items():
        kind, _, name = path.partition(".")
        method = getattr(classes[kind], name)
        setattr(classes[kind], name, _method_with_old_keyword(method, old, new))
    for kind, row in CONSTRUCTORS.get(home, {}).items():
        classes[kind].__init__ = _with_old_constructor(classes[kind].__init__, *row)


class _StillHere(SourceFileLoader):
    """Loads a module as usual, and lets it answer for names that left it and for old calls."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_moved_name, self.name)
        super().exec_module(module)
        if self.name in _CLASSES:
            _restore_classes(module)
        if self.name in CALLS or self.name in KEYWORDS:
            _take_old_calls(module)


class _Gone(SourceFileLoader):
    """Makes a stand-in for a module that is no longer there."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = self._lookup
        if self.name in KEYWORDS:
            _take_old_calls(module)

    def _lookup(self, name: str) -> Any:
        path = f"{self.name}.{name}"
        if name == "__all__":
            names = vars(import_module(MODULES[self.name])) if self.name in MODULES else ()
            moved = (old.rpartition(".") for old in NAMES)
            renamed = [last for module, _, last in moved if module == self.name]
            return [*(each for each in names if not each.startswith("_")), *renamed]
        if path in MODULES:
            return import_module(path)
        if path in NAMES or name.startswith("__") or self.name not in MODULES:
            return _moved_name(self.name, name)
        return getattr(import_module(MODULES[self.name]), name)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _CHANGED:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:  # no origin: a leftover folder with no code
            is_package = any(old.startswith(f"{name}.") for old in MODULES)
            return ModuleSpec(name, _Gone(name, ""), is_package=is_package)
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _StillHere(name, spec.origin)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
