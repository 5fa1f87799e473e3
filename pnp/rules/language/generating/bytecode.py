"""Generated Python functions, compiled once for each form.

A new rule renumbers the names, lines, texts and labels in all the code after it. So a function is
compiled with stand-ins for its numbers, and the real ones are put into the result."""

import re
from functools import lru_cache
from types import CodeType
from typing import Any

_NUMBERED = re.compile(
    r"""[fbkv(] (?:
        (?<!\() \d+                                      # a name
        | (?: (?<=,\ \() | (?<=\[\() ) \d+ (?=\)[]),])   # a whole argument or item, never folded
        | \d+ (?=,\ )                                    # the label that starts a frame
    )""",
    re.VERBOSE,
)


@lru_cache(maxsize=2048)
def bytecode_of(source: str) -> CodeType:
    names: dict[str, str] = {}
    numbers: list[int] = []

    def stand_in(found: re.Match[str]) -> str:
        if (text := found[0])[0] != "(":
            return names.get(text) or names.setdefault(text, f"n{len(names)}")
        numbers.append(int(text[1:]))
        return f"({len(numbers) - 1}j"  # the rules have no imaginary numbers of their own

    code = _compiled(_NUMBERED.sub(stand_in, source))
    real = {made: name for name, made in names.items()}

    def restored(value: Any) -> Any:
        if type(value) is complex:
            return numbers[int(value.imag)]
        if type(value) is tuple:
            return tuple(map(restored, value))
        if type(value) is CodeType:
            used = tuple(map(real.get, value.co_names, value.co_names))
            return value.replace(co_names=used, co_consts=restored(value.co_consts))
        return value

    result: CodeType = restored(code)
    return result


@lru_cache(maxsize=2048)
def _compiled(source: str) -> CodeType:
    return compile(source, "<rules>", "exec")
