"""Answers imports of the paths in `moved`. Nothing is imported until an old name is used."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from pnp.released.moved import CALLS, KEYWORDS, MODULES, NAMES

_CHANGED = {*MODULES, *CALLS, *KEYWORDS, *(name.rpartition(".")[0] for name in NAMES)}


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


class _StillHere(SourceFileLoader):
    """Loads a module as usual, and lets it answer for names that left it and for old calls."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_moved_name, self.name)
        super().exec_module(module)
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
