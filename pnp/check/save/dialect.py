"""Finds the Lua in a save that MoonSharp, TTS's interpreter, runs differently from Lua 5.2.

Every rule was measured on MoonSharp 2.0 and on Berserk Games' fork of it.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pnp.check.built import Built
from pnp.errors import Place, Problem
from pnp.lua.syntax import Node, Parser
from pnp.lua.tokens import BadSyntax, line_at, words

Difference = tuple[int, str]  # where in the script, and what

_MISSING_GLOBALS = words(
    "debug dofile getfenv io load loadfile loadstring module require setfenv utf8"
)
_MISSING_MEMBERS = words(
    "os.execute os.exit os.getenv os.remove os.rename os.setlocale os.tmpname math.log10 math.mod "
    "math.tointeger math.type math.ult string.gfind string.pack string.packsize string.unpack "
    "table.foreach table.foreachi table.getn table.maxn table.move package.loaded package.path "
    "package.preload"
)
_DIFFERENT_FUNCTIONS = {
    "math.fmod": "rounds its quotient in TTS, so that fmod(5, 3) is -1; use `%`",
    "math.modf": "rounds down in TTS, so that modf(-1.5) is -2; use `math.floor`",
    "json.parse": "fails on negative numbers in TTS; use `JSON.decode`",
}
_PATTERN_FUNCTIONS = ("find", "match", "gmatch", "gsub")
_BYTE_FUNCTIONS = ("len", "byte", "sub", "reverse")
_NOT_TEXT = ("nil", "true", "false", "table", "function")
_TESTS = ("and", "not", "==", "~=", "!=")
_LOOPS = ("for", "for-in", "while", "repeat")
_FALSE_LONG_COMMENT = re.compile(r"--=+\[")
_FRONTIER = re.compile(r"(?<!%)(?:%%)*%f\[")
_BYTE_ESCAPE = re.compile(r"\\(?:(\d{1,3})|x([0-9a-fA-F]{2})|.)", re.S)
_UTF8_SEQUENCE = re.compile(rb"[\xc2-\xf4][\x80-\xbf]")


def check_dialect(built: Built) -> Iterable[Problem]:
    return [
        Problem(f"{name}, line {line}: {message}", Place(built.save_file))
        for source, name in _scripts_in(built.save).items()
        for line, message in differences(source)
    ]


def _scripts_in(save: Any) -> dict[str, str]:
    """Each distinct script, at any depth, and what to call it."""
    scripts: dict[str, str] = {}
    pending = [save]
    while pending:
        holder = pending.pop()
        if isinstance(holder, dict):
            if isinstance(source := holder.get("LuaScript"), str) and source.strip():
                owner = holder.get("Nickname") or holder.get("GMNotes") or holder.get("GUID")
                name = "the Global script" if holder is save else f"the script of `{owner}`"
                scripts.setdefault(source, name)
            holder = list(holder.values())
        if isinstance(holder, list):
            pending += (item for item in reversed(holder) if isinstance(item, dict | list))
    return scripts


def differences(source: str) -> list[tuple[int, str]]:
    """The line and the description of each thing that TTS would run differently, or not at all."""
    try:
        parsed = Parser(source)
    except BadSyntax as error:
        return [(line_at(source, error.offset), f"it does not compile: {error}")]
    nodes = list(parsed.tree.walk())
    findings = [*_missing(nodes), *_loop_faults(parsed.tree)]
    findings += (
        (node.offset, message)
        for node in nodes
        if node.kind in _RULES
        for message in _RULES[node.kind](node)
    )
    findings += (
        (comment.offset, "TTS reads `--=[` as the start of a long comment; put a space after `--`")
        for comment in parsed.comments
        if _FALSE_LONG_COMMENT.match(comment.text)
    )
    return sorted({(line_at(source, offset), message) for offset, message in findings})


def _name_of(node: Node) -> str:
    """The name of a global or of a field of one, such as `table.sort`; else nothing."""
    if node.kind == "field" and node.parts[0].kind == "global":
        return f"{node.parts[0].text}.{node.text}"
    return node.text if node.kind == "global" else ""


def _is_call_of(node: Node, name: str) -> bool:
    return node.kind == "call" and _name_of(node.parts[0]) == name


def _missing(nodes: list[Node]) -> Iterator[Difference]:
    """Uses of what TTS lacks, unless the script defines it or tests for it."""
    excused = set()
    for node in nodes:
        is_test = node.kind in ("unary", "binary") and node.text in _TESTS
        if is_test or node.kind in ("list", "if") or _is_call_of(node, "type"):
            excused |= {_name_of(part) for part in node.parts}
    for node in nodes:
        if node.kind in ("call", "invoke", "field", "index"):
            name = _name_of(node.parts[0])
            if name not in excused and (name in _MISSING_GLOBALS or name in _MISSING_MEMBERS):
                yield node.offset, f"TTS's Lua has no `{name}`"


def _loop_faults(tree: Node) -> Iterator[Difference]:
    """MoonSharp keeps a loop's state on its stack, where these disturb it."""
    # Each node, the loops around it, and the labels that it can reach inside the innermost.
    pending: list[tuple[Node, tuple[str, ...], frozenset[str]]] = [(tree, (), frozenset())]
    while pending:
        node, loops, labels = pending.pop()
        nearest_for = next((loop for loop in reversed(loops) if loop.startswith("for")), None)
        if node.kind == "declare" and not node.parts and nearest_for == "for-in":
            fix = f"write `local {node.text} = nil`"
            yield node.offset, f"in TTS a bare `local` in a for-in loop is not nil; {fix}"
        elif node.kind == "define" and nearest_for and node.parts[0].parts[0].kind == "field":
            yield (
                node.offset,
                "in TTS `function t.f()` breaks a `for` loop; write `t.f = function()`",
            )
        elif node.kind == "goto" and loops and node.text not in labels:
            yield node.offset, "a `goto` out of a loop can crash TTS; use `break` or `return`"
        elif node.kind == "block":
            labels |= {part.text for part in node.parts if part.kind == "label"}
        elif node.kind == "function":
            loops, labels = (), frozenset()
        elif node.kind in _LOOPS:
            loops, labels = (*loops, node.kind), frozenset()
        pending += ((part, loops, labels) for part in node.parts if part.parts or loops)


def _bare(node: Node) -> Node:
    while node.kind == "brackets":
        node = node.parts[0]
    return node


def _is_wide_text(node: Node) -> bool:
    return _bare(node).kind == "string" and not _bare(node).text.isascii()


def _has_hole(node: Node) -> bool:
    kinds = [part.kind for part in node.parts if part.kind != "entry"]
    return node.kind == "table" and "nil" in kinds and kinds[-1] != "nil"


def _call(node: Node) -> Iterator[str]:
    if node.kind == "invoke":  # only strings have methods that matter here
        name, arguments = f"string.{node.text}", list(node.parts)
    else:
        name, arguments = _name_of(node.parts[0]), list(node.parts[1:])
    if name in _DIFFERENT_FUNCTIONS:
        yield f"`{name}` {_DIFFERENT_FUNCTIONS[name]}"
    if not arguments:
        return
    first, last = _bare(arguments[0]), _bare(arguments[-1])
    if name.startswith("string."):
        yield from _string_call(name.removeprefix("string."), first, arguments[1:])
    elif name == "error" and first.kind in _NOT_TEXT:
        yield "in TTS `error` takes only text"
    elif name == "table.insert" and len(arguments) == 3 and last.kind == "nil":
        yield "in TTS `table.insert(t, i, nil)` may append i; assign the entries yourself"
    elif (
        name == "table.remove" and len(arguments) == 2 and first.kind == "table" and not first.parts
    ):
        yield "in TTS `table.remove` with a position fails on an empty table"
    elif name == "table.sort" and last.kind == "function" and _admits_equals(last):
        yield "in TTS `table.sort` fails when `<=` or `>=` meets equal items; use `<` or `>`"
    elif name in ("unpack", "table.unpack") and len(arguments) == 1 and _has_hole(first):
        yield "in TTS a list ends at its first nil; give `unpack` the range"
    elif name == "tonumber" and len(arguments) == 1 and re.match(r".\s*0[xX]", first.text):
        yield "in TTS `tonumber` does not read `0x`; give it the base 16"


def _string_call(function: str, text: Node, others: list[Node]) -> Iterator[str]:
    pattern = others[0].text if others and others[0].kind == "string" else ""
    is_plain = function == "find" and len(others) > 2
    if function in _PATTERN_FUNCTIONS and _FRONTIER.search(pattern) and not is_plain:
        yield "the pattern `%f` fails in TTS"
    elif function in _BYTE_FUNCTIONS and _is_wide_text(text):
        yield f"in TTS `{function}` counts characters, not bytes"
    elif function == "format" and text.kind == "string":
        letters = [letter for letter in re.findall(r"%[-+ #\d.]*(.)", text.text) if letter != "%"]
        for letter, value in zip(letters, others, strict=False):
            if letter == "s" and _is_never_text(_bare(value)):
                yield "in TTS `%s` takes only text and numbers; use `tostring`"


def _is_never_text(node: Node) -> bool:
    is_test = node.text in ("not", "==", "~=", "!=", "<", ">", "<=", ">=")
    return node.kind in _NOT_TEXT or (node.kind in ("unary", "binary") and is_test)


def _admits_equals(function: Node) -> bool:
    statements = function.parts[0].parts
    results = statements[0].parts if len(statements) == 1 and statements[0].kind == "return" else ()
    return any(_bare(result).text in ("<=", ">=") for result in results)


def _binary(node: Node) -> Iterator[str]:
    left, right = node.parts
    if node.text == "%" and _bare(right).kind == "unary" and _bare(right).text == "-":
        yield "in TTS `%` is wrong for a negative divisor"
    if node.text in ("<", ">", "<=", ">=") and left.kind == right.kind == "string":
        yield "in TTS the order of strings depends on the player's language"
    start = right
    while start.kind == "binary":
        start = start.parts[0]
    if start.kind == "unary" and start.parts[0].kind == "binary":  # only `^` binds more tightly
        yield f"after an operator, TTS reads `{start.text}a^b` as `({start.text}a)^b`; add brackets"


def _unary(node: Node) -> Iterator[str]:
    if node.text == "#" and _is_wide_text(node.parts[0]):
        yield "in TTS `#` counts characters, not bytes"
    elif node.text == "#" and _has_hole(_bare(node.parts[0])):
        yield "in TTS a list ends at its first nil"


def _targets(node: Node) -> Iterator[str]:
    assigned = set()
    for target in node.parts:
        if not target.parts:
            assigned.add(target.text)
        elif assigned & {use.text for use in target.walk() if use.kind in ("local", "global")}:
            yield "TTS assigns from left to right, and a later target uses an earlier one; split it"


def _entry(node: Node) -> Iterator[str]:
    if node.text == "__gc":
        yield "TTS never calls `__gc`"
    elif node.text == "__mode":
        yield "TTS has no weak tables, so `__mode` does nothing"


def _string(node: Node) -> Iterator[str]:
    def as_byte(escape: re.Match[str]) -> str:
        code = int(escape[1]) if escape[1] else int(escape[2] or "0", 16)
        return chr(min(code, 255))

    if node.text[0] != "[" and "\\" in node.text:
        ascii_text = node.text.encode("ascii", "replace").decode("ascii")
        if _UTF8_SEQUENCE.search(_BYTE_ESCAPE.sub(as_byte, ascii_text).encode("latin-1")):
            yield "TTS shows each escaped byte as a character of its own; type the letter itself"


_RULES = {
    "binary": _binary,
    "call": _call,
    "entry": _entry,
    "invoke": _call,
    "list": _targets,
    "string": _string,
    "unary": _unary,
}
