"""The compiled methods of dataclasses, and compiled regular expressions, kept between runs.

Python compiles them anew at every start, which takes a quarter of a small rebuild.
"""

import dataclasses
import marshal
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import get_ident
from typing import Any

from pnp.build.cache.store import Store
from pnp.resources import cache_folder

_MOST_KEPT = 2000  # a project's keywords make patterns of their own

Compiled = dict[object, Any]


@contextmanager
def compiled_once() -> Iterator[None]:
    store = Store(cache_folder() / "compiled")
    known, new = _load(store), Compiled()
    with _dataclass_methods(known, new), _patterns(known, new):
        yield
    if new:
        known = _load(store)  # with what another process has added since
        store.save(marshal.dumps(known | new if len(known) < _MOST_KEPT else new))


def _dataclass_methods(known: Compiled, new: Compiled) -> AbstractContextManager[None]:
    def run(source: str, *scopes: Any) -> None:
        if source not in known:
            known[source] = new[source] = compile(source, "<string>", "exec")
        exec(known[source], *scopes)

    return _replaced(dataclasses, "exec", run)  # hides the built-in one from that module alone


@contextmanager
def _patterns(known: Compiled, new: Compiled) -> Iterator[None]:
    """`re` translates a pattern to numbers, slowly, and its engine assembles those."""
    if sys.version_info >= (3, 16):  # these private names may change
        yield
        return
    translator, engine = sys.modules["re._compiler"], sys.modules["_sre"]
    translate, assemble = translator.compile, engine.compile
    last: dict[int, tuple[Any, ...]] = {}  # what each thread had assembled

    def note(pattern: object, flags: int, code: list[int], *rest: Any) -> Any:
        last[get_ident()] = (pattern, int(flags), [*map(int, code)], *rest)
        return assemble(pattern, flags, code, *rest)

    def find(pattern: object, flags: int = 0) -> Any:
        if (key := (pattern, int(flags))) in known:
            return assemble(*known[key])
        compiled = translate(pattern, flags)
        if (assembled := last.pop(get_ident(), None)) and type(pattern) in (str, bytes):
            new[key] = assembled
        return compiled

    with _replaced(translator, "compile", find), _replaced(engine, "compile", note):
        yield


def _load(store: Store) -> Compiled:
    return dict(marshal.loads(store.load(bytes) or marshal.dumps({})))


@contextmanager
def _replaced(module: object, name: str, stand_in: object) -> Iterator[None]:
    names = vars(module)
    usual = {name: names[name]} if name in names else {}
    names[name] = stand_in
    try:
        yield
    finally:
        del names[name]
        names.update(usual)
