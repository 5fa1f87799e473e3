"""YAML as text, lists and mappings. No value is converted and no tag is run."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from pnp.errors import Place, PnpError, Problem, failure, raise_errors
from pnp.source.formats.yaml_syntax import explain, quote_advice

Address = tuple[str | int, ...]

MAX_NESTING = 80
MAX_VALUES = 200_000  # counting each use of an alias in full
_LETTERS_IN_A_VALUE = 100  # long text counts as several
TOO_DEEP = f"nested more than the limit of {MAX_NESTING} deep; flatten it"

_COLOUR = r"#(?:[0-9a-fA-F]{8}|[0-9a-fA-F]{6}|[0-9a-fA-F]{3,4})"
_BARE_COLOUR = re.compile(rf" +({_COLOUR})(?: +#.*)? *$")
_CUT_SHORT = re.compile(rf" +(#\d|{_COLOUR}\b)")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_PASTED_SPACES = re.compile(r"^[ \xa0-]*(?:[\w-]+:\xa0)?", re.M)


@dataclass(slots=True)
class Tree:
    data: Any = None
    lines: dict[Address, int] = field(default_factory=dict)


class Bracketed(list[Any]):
    """A card's cell like `[Action]`, which YAML takes for a list but may be meant as text."""

    typed: str


def parse_trees(text: str, file: Path, *, is_card_list: bool = False) -> list[Tree]:
    """Each document of the text that is not empty."""
    text = _UNPRINTABLE.sub("", text).replace("\u2028", " ").replace("\u2029", " ")
    if "\xa0" in text:  # text copied from a web page is indented with no-break spaces
        text = _PASTED_SPACES.sub(lambda match: match[0].replace("\xa0", " "), text)
    builder = _Builder(text, file, is_card_list)
    try:
        trees = builder.documents()
    except yaml.MarkedYAMLError as error:
        message, line = explain(error, builder.source)
        if "nesting depth" in (error.problem or ""):  # the parser's own, higher limit
            message = TOO_DEEP
        mistake = Problem(message, Place(file, line))
        earlier = [each for each in builder.problems if each.place.line != line]
        raise PnpError(*earlier, mistake) from None
    raise_errors(builder.problems)
    return trees


class _Builder:
    def __init__(self, text: str, file: Path, is_card_list: bool) -> None:
        self.file, self._is_card_list = file, is_card_list
        self.source = text.split("\n")
        self.problems: list[Problem] = []
        self._events: Any = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # the value, its size and its depth
        self._lines: dict[Address, int] = {}
        self._size = 0
        self._deepest = 0

    def documents(self) -> list[Tree]:
        trees = []
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                self._lines = {}
                trees.append(Tree(self._value(event, ()), self._lines))
        return [tree for tree in trees if tree.data is not None]

    def _value(self, event: Any, address: Address) -> Any:
        self._lines.setdefault(address, _line_number(event))
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, len(address))
        size, deepest, self._deepest = self._size, self._deepest, 0
        self._count(
            event, 1 + len(getattr(event, "value", "")) // _LETTERS_IN_A_VALUE, len(address)
        )
        if event.tag and not re.fullmatch(r"tag:yaml.org,2002:[a-z]+", event.tag):
            self._misquoted(event, "text cannot start with ! as it stands")
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
                value.append(self._value(item, (*address, len(value))))
            if event.flow_style and self._is_in_cards(address):
                value = self._bracketed(value, event.start_mark, item.end_mark)
        else:
            value = self._mapping(event, address)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._size - size, self._deepest - len(address))
        self._deepest = max(deepest, self._deepest)
        return value

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            self._misquoted(event, f"nothing above is marked &{event.anchor}; if this is text")
            return None
        value, size, height = self._anchors[event.anchor]
        self._count(event, size, depth + height)
        return value

    def _scalar(self, event: Any) -> str | None:
        text: str = event.value
        if not text and event.style == ">" and re.search(r">\d", self._line(event.start_mark)):
            self._misquoted(event, "text cannot start with > as it stands")
        if event.style:
            return text
        end = event.end_mark
        rest = self._line(end)[end.column : end.column + 200]
        if not text:
            colour = _BARE_COLOUR.match(rest)  # YAML proper takes it for a comment
            return colour[1] if colour else None
        if _CUT_SHORT.match(rest):
            self._misquoted(event, "a # starts a comment, so the rest of this line would be lost")
        return None if text in ("null", "~") else text

    def _mapping(self, start: Any, address: Address) -> Any:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        may_rejoin = start.flow_style and self._is_in_cards(address)
        unquoted: tuple[str, Any] | None = None  # the last key, and where its bare text ends
        while not isinstance(key := next(self._events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                self._misquoted(key, "a value that starts with {{ or another bracket needs quotes")
                self._value(key, (*address, "?"))
                self._value(next(self._events), (*address, "?"))
                continue
            here, event = (*address, key.value), next(self._events)
            if unquoted and (comma := self._comma_in_text(unquoted[1], key, event)):
                own[unquoted[0]] += comma + key.value
                unquoted = unquoted[0], key.end_mark
                continue
            if key.value in own:
                first = self._lines[here]
                self._report(key, f"`{key.value}` is already set on line {first}; keep only one")
            self._lines[here] = _line_number(key)
            value = self._value(event, here)
            is_bare = may_rejoin and isinstance(event, yaml.ScalarEvent) and not event.style
            unquoted = (
                (key.value, event.end_mark) if is_bare and value and key.value != "<<" else None
            )
            if key.value == "<<" and not key.style:
                merged = self._merged(key, value) | merged
            else:
                own[key.value] = value
        if start.flow_style and list(own.values()) == [None]:
            mark = start.start_mark
            if icon := re.match(r"\{[^:,{}]+\}", self._line(mark)[mark.column : mark.column + 99]):
                return icon[0]  # like {coin}
        return merged | own

    def _is_in_cards(self, address: Address) -> bool:
        is_inline = address[:1] == ("decks",) and address[2:3] in (("cards",), ("combine",))
        return self._is_card_list or is_inline

    def _comma_in_text(self, text_end: Any, key: Any, value: Any) -> str:
        """In `{text: Steal a fish, then fly}`, YAML takes `then fly` for a key with no colon. If
        this key is such a piece, gives the comma before it, with its spaces."""
        after = self._line(key.end_mark)[key.end_mark.column : key.end_mark.column + 99]
        if key.style or after.lstrip().startswith(":") or getattr(value, "value", None) != "":
            return ""
        if text_end.line != key.start_mark.line:
            return ", "
        return self._line(text_end)[text_end.column : key.start_mark.column]

    def _bracketed(self, items: list[Any], start: Any, end: Any) -> list[Any]:
        typed = self._line(start)[start.column : end.column]
        is_bare = all(isinstance(each, str) for each in items) and typed[1:2] not in "\"'"
        if not (items and is_bare and start.line == end.line):
            return items
        cell = Bracketed(items)
        cell.typed = typed
        return cell

    def _merged(self, key: Any, value: Any) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, dict):
                merged = each | merged
            elif each is not None:
                self._report(key, "`<<` copies settings, so it needs a section, like `<<: *name`")
        return merged

    def _count(self, event: Any, size: int, depth: int) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if depth > MAX_NESTING:
            message = TOO_DEEP
        elif self._size > MAX_VALUES:
            message = (
                f"the file holds more than the limit of {MAX_VALUES:,} values, counting every "
                "*alias in full; split it, or use fewer aliases"
            )
        else:
            return
        raise failure(message, Place(self.file, _line_number(event)))

    def _line(self, mark: Any) -> str:
        return self.source[mark.line] if mark.line < len(self.source) else ""

    def _misquoted(self, event: Any, cause: str) -> None:
        joint = ", " if cause.endswith("text") else "; "
        self._report(event, f"{cause}{joint}{quote_advice(self._line(event.start_mark))}")

    def _report(self, event: Any, message: str) -> None:
        self.problems.append(Problem(message, Place(self.file, _line_number(event))))


def _line_number(event: Any) -> int:
    return int(event.start_mark.line) + 1
