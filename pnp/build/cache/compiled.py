"""The compiled methods of dataclasses, kept between runs.

Python writes and compiles them anew at every start, which takes a sixth of a small rebuild.
"""

import dataclasses
import marshal
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

from pnp.build.cache.store import Store
from pnp.resources import cache_folder


@contextmanager
def dataclasses_compiled_once() -> Iterator[None]:
    store = Store(cache_folder() / "dataclasses")
    known: dict[str, CodeType] = marshal.loads(store.load(bytes) or marshal.dumps({}))
    count = len(known)

    def run(source: str, *scopes: Any) -> None:
        if source not in known:
            known[source] = compile(source, "<string>", "exec")
        exec(known[source], *scopes)

    vars(dataclasses)["exec"] = run  # hides the built-in one from that module alone
    try:
        yield
    finally:
        del vars(dataclasses)["exec"]
        if len(known) > count:
            store.save(marshal.dumps(known))
