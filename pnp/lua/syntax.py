"""Parses a script as TTS does: Lua 5.2 with MoonSharp's `|x| x + 1`, `!=` and `\\u{...}`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.lua.tokens import BadSyntax, Token, tokenise

MAX_NESTING = 150  # Lua itself stops at 200

# How tightly each operator binds on its left and on its right.
_BINARY = {"or": (1, 1), "and": (2, 2), "..": (5, 4), "+": (6, 6), "-": (6, 6), "^": (10, 9)}
_BINARY |= dict.fromkeys(("<", ">", "<=", ">=", "~=", "!=", "=="), (3, 3))
_BINARY |= dict.fromkeys(("*", "/", "%"), (7, 7))
_UNARY_BINDING = 8
_LITERALS = frozenset({"nil", "true", "false", "number", "string", "..."})
_BLOCK_ENDS = frozenset({"eof", "end", "else", "elseif", "until"})
_LATER_OPERATORS = frozenset({"//", "<<", ">>", "&", "|", "~"})
_UNICODE_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|([][])|.)", re.S)


class Node(NamedTuple):
    """A statement or an expression. A variable's kind is "local" or "global"."""

    kind: str
    offset: int
    text: str = ""  # a name, an operator or a literal as it was typed
    parts: Sequence["Node"] = ()

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(node.parts)


class Parser:
    """Raises BadSyntax. `edits` turn MoonSharp's own syntax into Lua's: start, end and new text."""

    def __init__(self, source: str) -> None:
        tokens = tokenise(source)
        self.comments = [token for token in tokens if token.kind == "comment"]
        self.edits: list[tuple[int, int, str]] = []
        self._tokens = [token for token in tokens if token.kind != "comment"]
        self._at, self._next = 0, self._tokens[0]
        self._locals: list[str] = []
        self._depth = 0
        self.tree = self._block()
        self._expect("eof")

    def _take(self) -> Token:
        token = self._next
        if token.kind != "eof":
            self._at += 1
            self._next = self._tokens[self._at]
        return token

    def _accept(self, kind: str) -> bool:
        return self._next.kind == kind and bool(self._take())

    def _expect(self, kind: str) -> Token:
        if self._next.kind != kind:
            raise self._surprise({"name": "a name", "eof": "a statement"}.get(kind, f"`{kind}`"))
        return self._take()

    def _surprise(self, wanted: str) -> BadSyntax:
        kind, text, offset = self._next
        if kind in _LATER_OPERATORS:
            return BadSyntax(f"`{text}` is an operator of Lua 5.3, and TTS has 5.2", offset)
        found = f"`{text[:20]}`" if text else "the end of the script"
        return BadSyntax(f"expected {wanted}, but found {found}", offset)

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise BadSyntax(f"the script is nested more than {MAX_NESTING} deep", self._next.offset)

    def _names(self) -> list[str]:
        names = [self._expect("name").text]
        while self._accept(","):
            names.append(self._expect("name").text)
        return names

    def _block(self, names: Sequence[str] = (), until: bool = False) -> Node:
        self._descend()
        outer, offset = len(self._locals), self._next.offset
        self._locals += names
        statements = []
        while self._next.kind not in _BLOCK_ENDS:
            if not self._accept(";"):
                statements.append(self._statement())
                if statements[-1].kind == "return":
                    self._accept(";")
                    break
        if until:  # its condition sees the block's locals
            self._expect("until")
            statements.append(self._expression())
        del self._locals[outer:]
        self._depth -= 1
        return Node("block", offset, "", statements)

    def _body(self, names: Sequence[str] = ()) -> Node:
        block = self._block(names)
        self._expect("end")
        return block

    def _statement(self) -> Node:
        kind, _, offset = self._next
        if kind in ("name", "("):
            return self._assignment_or_call()
        if kind not in _STATEMENTS:
            raise self._surprise("a statement")
        self._take()
        return _STATEMENTS[kind](self, offset)

    def _assignment_or_call(self) -> Node:
        targets = [self._suffixed()]
        if self._next.kind not in ("=", ",") and targets[0].kind in ("call", "invoke"):
            return targets[0]
        while self._accept(","):
            targets.append(self._suffixed())
        offset = self._expect("=").offset
        if any(target.kind not in ("local", "global", "field", "index") for target in targets):
            raise BadSyntax("only a variable or a field can be assigned to", offset)
        return Node("assign", offset, "", (Node("list", offset, "", targets), *self._expressions()))

    def _if(self, offset: int) -> Node:
        parts: list[Node] = []
        while not parts or self._accept("elseif"):
            parts.append(self._expression())
            self._expect("then")
            parts.append(self._block())
        if self._accept("else"):
            parts.append(self._block())
        self._expect("end")
        return Node("if", offset, "", parts)

    def _while(self, offset: int) -> Node:
        condition = self._expression()
        self._expect("do")
        return Node("while", offset, "", (condition, self._body()))

    def _for(self, offset: int) -> Node:
        names = self._names()
        counts = len(names) == 1 and self._accept("=")
        if not counts:
            self._expect("in")
        values = self._expressions()
        self._expect("do")
        return Node("for" if counts else "for-in", offset, "", (*values, self._body(names)))

    def _function_statement(self, offset: int) -> Node:
        target = self._variable(self._expect("name"))
        while self._accept("."):
            target = Node("field", offset, self._expect("name").text, (target,))
        if is_method := self._accept(":"):
            target = Node("field", offset, self._expect("name").text, (target,))
        function = self._function(offset, ["self"] if is_method else [])
        return Node("define", offset, "", (Node("list", offset, "", (target,)), function))

    def _local(self, offset: int) -> Node:
        if self._accept("function"):
            self._locals.append(self._expect("name").text)
            return Node("declare", offset, self._locals[-1], (self._function(offset, []),))
        names = self._names()
        values = self._expressions() if self._accept("=") else []
        self._locals += names
        return Node("declare", offset, ", ".join(names), values)

    def _label(self, offset: int) -> Node:
        name = self._expect("name").text
        self._expect("::")
        return Node("label", offset, name)

    def _return(self, offset: int) -> Node:
        is_bare = self._next.kind in _BLOCK_ENDS or self._next.kind == ";"
        return Node("return", offset, "", () if is_bare else self._expressions())

    def _parameters(self, closing: str) -> list[str]:
        names = []
        while self._next.kind != closing and not self._accept("..."):
            names.append(self._expect("name").text)
            if not self._accept(","):
                break
        self._expect(closing)
        return names

    def _function(self, offset: int, names: list[str]) -> Node:
        self._expect("(")
        return Node("function", offset, "", (self._body(names + self._parameters(")")),))

    def _lambda(self, offset: int) -> Node:
        outer = len(self._locals)
        self._locals += self._parameters("|")
        bar = self._tokens[self._at - 1].offset
        body = Node("return", offset, "", (self._expression(),))
        del self._locals[outer:]
        last = self._tokens[self._at - 1]
        end = last.offset + len(last.text)
        self.edits += [(offset, offset + 1, " function("), (bar, bar + 1, ") return ")]
        self.edits.append((end, end, " end "))
        return Node("function", offset, "", (Node("block", offset, "", (body,)),))

    def _expressions(self) -> list[Node]:
        values = [self._expression()]
        while self._accept(","):
            values.append(self._expression())
        return values

    def _expression(self, binding: int = 0) -> Node:
        self._descend()
        kind, _, offset = self._next
        if kind in ("not", "-", "#"):
            self._take()
            left = Node("unary", offset, kind, (self._expression(_UNARY_BINDING),))
        else:
            left = self._operand()
        while (strengths := _BINARY.get(self._next.kind)) and strengths[0] > binding:
            operator, _, offset = self._take()
            if operator == "!=":
                self.edits.append((offset, offset + 2, "~="))
            left = Node("binary", offset, operator, (left, self._expression(strengths[1])))
        self._depth -= 1
        return left

    def _operand(self) -> Node:
        kind, text, offset = self._next
        if kind in ("name", "("):
            return self._suffixed()
        if kind == "{":
            return self._table()
        if kind not in _LITERALS and kind not in ("function", "|"):
            raise self._surprise("a value")
        self._take()
        if kind == "string" and text[0] != "[" and "\\" in text:
            standard = _UNICODE_ESCAPE.sub(_standard_escape, text)
            self.edits += [(offset, offset + len(text), standard)] * (standard != text)
        if kind in _LITERALS:
            return Node(kind, offset, text)
        return self._lambda(offset) if kind == "|" else self._function(offset, [])

    def _variable(self, name: Token) -> Node:
        return Node("local" if name.text in self._locals else "global", name.offset, name.text)

    def _suffixed(self) -> Node:
        offset = self._next.offset
        if self._accept("("):
            node = Node("brackets", offset, "", (self._expression(),))
            self._expect(")")
        else:
            node = self._variable(self._expect("name"))
        while True:
            kind, _, offset = self._next
            if kind in ("(", "{", "string"):
                node = Node("call", offset, "", (node, *self._arguments()))
            elif self._accept("."):
                node = Node("field", offset, self._expect("name").text, (node,))
            elif self._accept(":"):
                node = Node("invoke", offset, self._expect("name").text, (node, *self._arguments()))
            elif self._accept("["):
                node = Node("index", offset, "", (node, self._expression()))
                self._expect("]")
            else:
                return node

    def _arguments(self) -> list[Node]:
        if self._next.kind in ("{", "string"):
            return [self._operand()]
        self._expect("(")
        values = [] if self._next.kind == ")" else self._expressions()
        self._expect(")")
        return values

    def _table(self) -> Node:
        opening, entries = self._take(), []
        while self._next.kind != "}":
            kind, text, offset = self._next
            if self._accept("["):
                key = self._expression()
                self._expect("]")
                self._expect("=")
                entries.append(Node("entry", offset, "", (key, self._expression())))
            elif kind == "name" and self._tokens[self._at + 1].kind == "=":
                self._take(), self._take()
                entries.append(Node("entry", offset, text, (self._expression(),)))
            else:
                entries.append(self._expression())
            if not (self._accept(",") or self._accept(";")):
                break
        self._expect("}")
        return Node("table", opening.offset, "", entries)

    def _do(self, offset: int) -> Node:
        return Node("do", offset, "", (self._body(),))

    def _repeat(self, offset: int) -> Node:
        return Node("repeat", offset, "", (self._block(until=True),))

    def _goto(self, offset: int) -> Node:
        return Node("goto", offset, self._expect("name").text)

    def _break(self, offset: int) -> Node:
        return Node("break", offset)


_STATEMENTS = {
    "::": Parser._label,
    "break": Parser._break,
    "do": Parser._do,
    "for": Parser._for,
    "function": Parser._function_statement,
    "goto": Parser._goto,
    "if": Parser._if,
    "local": Parser._local,
    "repeat": Parser._repeat,
    "return": Parser._return,
    "while": Parser._while,
}


def _standard_escape(escape: re.Match[str]) -> str:
    if escape[1]:
        return "".join(f"\\{byte:03}" for byte in chr(int(escape[1], 16)).encode(errors="replace"))
    return escape[2] or escape[0]


def standard_lua(source: str) -> str:
    """The script in plain Lua 5.2, line for line. One that does not parse comes back as it is."""
    try:
        edits = Parser(source).edits
    except BadSyntax:
        return source
    pieces, done = [], 0
    for start, end, text in sorted(edits):
        pieces += [source[done:start], text]
        done = end
    return "".join([*pieces, source[done:]]).removeprefix("\ufeff")
