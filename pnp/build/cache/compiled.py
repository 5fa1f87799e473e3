"""The compiled methods of dataclasses, and compiled regular expressions, kept between runs.

Python compiles them anew at every start, which takes a quarter of a small rebuild.
"""

import dataclasses
import marshal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pnp.build.cache.store import Store
from pnp.resources import cache_folder

_MOST_KEPT = 2000  # a project's keywords make patterns of their own


@contextmanager
def dataclasses_compiled_once() -> Iterator[None]:
    store = Store(cache_folder() / "compiled")
    known, new = _load(store), dict[object, Any]()
    patterns, engine = sys.modules["re._compiler"], sys.modules["_sre"]
    translate, assemble = patterns.compile, engine.compile
    assembled: dict[object, tuple[Any, ...]] = {}

    def run(source: str, *scopes: Any) -> None:
        if source not in known:
            known[source] = new[source] = compile(source, "<string>", "exec")
        exec(known[source], *scopes)

    def note(pattern: object, flags: int, code: list[int], *rest: Any) -> Any:
        assembled[pattern] = (pattern, int(flags), [*map(int, code)], *rest)
        return assemble(pattern, flags, code, *rest)

    def find(pattern: object, flags: int = 0) -> Any:
        if (key := (pattern, int(flags))) in known:
            return assemble(*known[key])
        compiled = translate(pattern, flags)
        if type(pattern) in (str, bytes):
            new[key] = assembled[pattern]
        return compiled

    with (
        _replaced(dataclasses, "exec", run),  # hides the built-in one from that module alone
        _replaced(patterns, "compile", find),
        _replaced(engine, "compile", note),
    ):
        yield
    if new:
        known = _load(store)  # with what another process has added since
        store.save(marshal.dumps(known | new if len(known) < _MOST_KEPT else new))


def _load(store: Store) -> dict[object, Any]:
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
