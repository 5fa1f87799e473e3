"""A Lua 5.2 interpreter for scripts that we do not trust: no Python, no files, and limits."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from lupa import lua52

from pnp.errors import NOWHERE, Place, Problem
from pnp.time_limit import run_in_thread

INSTRUCTIONS = 200_000_000  # for each call; about a second
SECONDS = 10  # for each call, as one instruction can take for ever: a text search, say
MEMORY = 256 * 2**20
MAX_NESTING = 60
_PLAIN = {str, float, int, bool}  # the same in Lua


class LuaFailure(Exception):
    """A script did not compile, raised an error or passed a limit."""


class Sandbox:
    """`globals` is the script's global table, and `runtime` the lupa runtime under it. A Python
    function given to a script can be called, but none of its attributes can be reached. `host` is a
    Lua table of `load` and `getinfo`, to be passed only to our own Lua.

    A call that passes the time limit raises TimeLimitError, naming `place`. It is not a LuaFailure,
    because the script is still running: neither the sandbox nor its tables can be used again."""

    def __init__(
        self, instructions: int = INSTRUCTIONS, memory: int = MEMORY, place: Place = NOWHERE
    ) -> None:
        self.instructions = instructions
        self._seconds = SECONDS * max(1, instructions // INSTRUCTIONS)
        self._too_slow = Problem(
            f"the game's Lua script ran for {self._seconds} seconds without finishing a step; look "
            "for a loop over very long text, or a find, match or gsub pattern with many * or -",
            place,
        )
        self.runtime: Any = lua52.LuaRuntime(
            register_eval=False,
            register_builtins=False,
            unpack_returned_tuples=True,
            attribute_filter=_no_attributes,
            max_memory=memory,
        )
        self.globals: Any = self.runtime.globals()
        prelude = Path(__file__).with_suffix(".lua").read_text(encoding="utf-8")
        self._compile, self._limited, self._spent, self.host = self.runtime.execute(prelude)
        self._busy = False

    def run(self, source: str, name: str = "script") -> Any:
        """Run a script and give what it returns. Its errors read "<name>:<line>: ..."."""
        return self.call(self.call(self._compile, source, name))

    def call(self, function: Any, *arguments: Any) -> Any:
        """Call a Lua function within the limits. Several results come as a tuple."""
        if self._busy:  # a Python function that Lua called: the outer call's budget holds
            return function(*arguments)
        self._busy = True
        try:
            work = partial(self._limited, self.instructions, function, *arguments)
            answer = run_in_thread(work, self._seconds, self._too_slow)
        except (lua52.LuaError, MemoryError) as error:
            raise LuaFailure(str(error) or "not enough memory") from None
        except UnicodeError:
            raise LuaFailure("the script handled text that is not valid Unicode") from None
        finally:
            self._busy = False
        if answer is True:
            return None
        if answer[0]:
            return answer[1] if len(answer) == 2 else answer[1:]
        if isinstance(answer[1], BaseException):
            raise answer[1]
        raise LuaFailure(str(answer[1]))

    @property
    def spent(self) -> int:
        """The instructions that the last call ran, rounded down to 10,000."""
        return int(self._spent())

    def to_lua(self, data: Any) -> Any:
        """JSON data as Lua tables. A null in a list becomes `false`, as in a bundle."""
        if isinstance(data, (list, tuple)):
            items = [False if item is None else self.to_lua(item) for item in data]
            return self.runtime.table_from(items)
        if isinstance(data, (dict, Mapping)):  # the first is far quicker to tell
            pairs = data.items()
            return self.runtime.table_from(
                {key: item if type(item) in _PLAIN else self.to_lua(item) for key, item in pairs}
            )
        return data


def compile_own(sources: Mapping[str, str]) -> dict[str, bytes]:
    """Our own modules by name, as bytecode that `host.load` takes faster than their text."""
    runtime: Any = lua52.LuaRuntime(encoding=None)
    dump = runtime.eval("function(...) return string.dump(assert(load(...))) end")
    return {name: dump(text.encode(), f"={name}".encode()) for name, text in sources.items()}


def from_lua(value: Any, depth: int = 0) -> Any:
    """Lua tables as JSON data. One with the keys 1 to n, or with none, is a list."""
    if lua52.lua_type(value) != "table":
        return value
    if depth > MAX_NESTING:
        raise LuaFailure(f"a table holds itself, or is nested more than {MAX_NESTING} deep")
    try:
        items = {key: from_lua(item, depth + 1) for key, item in value.items()}
    except UnicodeError:
        raise LuaFailure("a table holds text that is not valid Unicode") from None
    positions = range(1, len(items) + 1)
    return [items[at] for at in positions] if all(at in items for at in positions) else items


def _no_attributes(owner: object, name: object, is_setting: bool) -> str:
    raise AttributeError("Lua has no access to Python")
