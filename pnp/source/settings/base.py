"""What the sections of the project file share.

Pydantic checks them, but they are plain dataclasses, as importing it takes a sixth of a small
rebuild. It is imported only for a section that was not read before.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import MISSING, dataclass, field, fields
from importlib import import_module
from types import ModuleType
from typing import Annotated, Any, ClassVar, Self, cast, dataclass_transform

from pnp.files import digest

NONE = "none"

Known = Mapping[str, bytes]  # pickled sections, by a hash of their class and what was written

_known: ContextVar[tuple[Known, dict[str, bytes]] | None] = ContextVar("known", default=None)


@contextmanager
def knowing(earlier: Known) -> Iterator[Known]:
    """Within this, no section among `earlier` is checked again. It gives all that get read."""
    used: dict[str, bytes] = {}
    outer = _known.set((earlier, used))
    try:
        yield used
    finally:
        _known.reset(outer)


class _Checks:
    """Pydantic's annotations, made when it asks for them."""

    __is_annotated_types_grouped_metadata__ = True

    def __init__(self, make: Callable[[ModuleType], Iterable[object]]) -> None:
        self._make = make

    def __iter__(self) -> Iterator[object]:
        return iter(self._make(import_module("pydantic")))


def before(read: Callable[[Any], Any]) -> _Checks:
    return _Checks(lambda pydantic: [pydantic.BeforeValidator(read)])


def after(check: Callable[[Any], Any]) -> _Checks:
    return _Checks(lambda pydantic: [pydantic.AfterValidator(check)])


def limits(**bounds: float) -> _Checks:
    return _Checks(lambda pydantic: pydantic.Field(**bounds).metadata)


def _models() -> ModuleType:
    return import_module("pnp.source.settings.models")


class _OfItsModel:
    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, _: object, kind: type) -> Any:
        return getattr(_models().model_of(kind), self._name)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
class Section:
    """Keys are written with hyphens. Its `model_` members do what pydantic's do."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    model_fields = _OfItsModel()
    model_fields_set: frozenset[str]

    def __init_subclass__(cls) -> None:
        dataclass(cls, init=False, frozen=True, kw_only=True)

    def __init__(self, **given: Any) -> None:
        vars(self).update(vars(self.model_validate(given)))

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return ((each.name, getattr(self, each.name)) for each in fields(self))

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        """The mapping that a section stands for, where it has a short form."""
        return written

    def check(self) -> None:
        """Raise ValueError if its keys disagree."""

    @classmethod
    def model_validate(cls, written: Any) -> Self:
        def read() -> Any:
            return _models().reader_of(cls).validate_python(written)

        if not ((known := _known.get()) and cls.__module__.startswith("pnp.")):
            return cast(Self, read())
        earlier, used = known
        key = digest(ascii((cls, written)).encode())
        used[key] = used.get(key) or earlier.get(key) or pickle.dumps(read())
        return cast(Self, pickle.loads(used[key]))

    @classmethod
    def model_construct(cls, _fields_set: Iterable[str] | None = None, **given: Any) -> Self:
        section = object.__new__(cls)
        makers = {each.name: each.default_factory for each in fields(cls)}
        defaults = {name: make() for name, make in makers.items() if make is not MISSING}
        stated = given if _fields_set is None else _fields_set
        vars(section).update(defaults | given, model_fields_set=frozenset(stated))
        return section

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        changes = dict(update or {})
        copy = self.model_construct(self.model_fields_set.union(changes), **dict(self) | changes)
        return pickle.loads(pickle.dumps(copy)) if deep else copy

    def given(self) -> dict[str, Any]:
        """The values that were not left to their defaults."""
        return {name: value for name, value in self if name in self.model_fields_set}

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, handler: Any) -> Any:
        return _models().schema_of(cls, handler)


class SparseSection(Section):
    """A key left empty counts as absent."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return {} if written is None else written
        keys = {each.name.replace("_", "-") for each in fields(cls)}
        return {key: each for key, each in written.items() if each is not None or key not in keys}


def _several(value: Any) -> Any:
    return [value] if isinstance(value, str) else () if value is None else value


Several = Annotated[tuple[str, ...], before(_several)]
