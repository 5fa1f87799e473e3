"""Importing a trusted project's Python, and reporting its crashes at its own lines."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from pnp.errors import Place, PnpError, failure
from pnp.files import digest
from pnp.rules.interface import BadRecord, Rules

_OWN_PREFIX = "pnp_project_rules_"


def import_folder(folder: Path) -> ModuleType:
    """The package is named by its place and its text, so that an edit is imported afresh."""
    sources = [path.read_bytes() for path in sorted(folder.rglob("*.py"))]
    name = _OWN_PREFIX + digest(b"\0".join([bytes(folder), *sources]))
    if name in sys.modules:
        return sys.modules[name]
    spec = spec_from_file_location(name, folder / "__init__.py")
    assert spec and spec.loader
    sys.modules[name] = module = module_from_spec(spec)
    try:
        with no_bytecode():
            spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


@contextmanager
def no_bytecode() -> Iterator[None]:
    """Cached bytecode would litter the project, and miss a second edit within one second."""
    was_off, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = was_off


def blamed_on(rules: Rules[Any]) -> AbstractContextManager[None]:
    """Turns a crash in a project's own rules into a PnpError that names their line."""
    parts = rules.game_parts
    functions = (parts.table_plan, parts.table_data, parts.table_guide, parts.report)
    for each in (type(rules), *functions):
        package = getattr(each, "__module__", "").partition(".")[0]
        if package.startswith(_OWN_PREFIX):
            return blamed_on_folder(Path(sys.modules[package].__path__[0]))
    return nullcontext()


@contextmanager
def blamed_on_folder(folder: Path) -> Iterator[None]:
    """Report a crash in a project's Python at its own last line."""
    try:
        yield
    except (PnpError, BadRecord):
        raise
    except SyntaxError as error:
        raise failure(error.msg, Place(Path(error.filename or folder), error.lineno)) from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).is_relative_to(folder)]
        place = Place(Path(own[-1].filename), own[-1].lineno) if own else Place(folder)
        raise failure(f"the rules failed with {type(error).__name__}: {error}", place) from None
