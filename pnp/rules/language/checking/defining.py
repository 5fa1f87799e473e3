"""Reads the first lines of definitions, rules, procedures and phrases."""

from collections.abc import Callable, Sequence

from pnp.rules.language.checking.declarations import (
    OWN_WORDS,
    Declarations,
    Definition,
    Phrase,
    need,
)
from pnp.rules.language.faults import Mistake
from pnp.rules.language.reading.sentences import Pattern, read_pattern
from pnp.rules.language.reading.syntax import (
    Line,
    Node,
    says,
    shaped,
    without_commas,
)


def _given(line: Line, items: Sequence[Node]) -> list[Line]:
    """The block of a line, or its `= value` as a block."""
    if (found := shaped(items, "= _")) and not line.block:
        return [Line(line.number, [Node("name", "give"), found[0]])]
    if items or not line.block:
        hint = "; compare with `is`" if sum(item.word == "=" for item in items) > 1 else ""
        raise Mistake(f"end this line with a colon and a block, or with `=` and one value{hint}")
    return line.block


def _parameters(names: list[str]) -> list[str]:
    if len(set(names)) < len(names) or set(names) & set(OWN_WORDS) or len(names) > 20:
        raise Mistake("give each of its values, at most 20, a plain name of its own")
    return names


def _definition(declared: Declarations, line: Line) -> None:
    head = line.items[1] if len(line.items) > 1 else Node("sign")
    if head.op not in ("name", "call") or any(arg.op != "name" for arg in head.args):
        raise Mistake(f"write this as in `{line.word} name(card):`")
    declared.claim(head.value)
    if line.word == "rule" and not line.block:
        raise Mistake("end this line with a colon, and put the rule's `require` lines below it")
    parameters = _parameters([arg.value for arg in head.args])
    body = _given(line, line.items[2:])
    declared.definitions[head.value] = Definition(head.value, line.word, parameters, line, body)


def _procedure(declared: Declarations, line: Line) -> None:
    items = [item for item in line.items[1:] if item.word != ","]
    if not items or items[0].op != "name" or any(i.op not in ("name", "blank") for i in items):
        raise Mistake("write this as in `to discard <card> from <pile>:`")
    name = " ".join(item.word or "_" for item in items)
    earlier = declared.procedures.get(name)
    if earlier and earlier.line.number:
        raise Mistake(f"line {earlier.line.number} already has a procedure of these words")
    parameters = _parameters([item.value for item in items if item.op == "blank"])
    declared.procedures[name] = Definition(name, "steps", parameters, line, _given(line, ()))


def _pattern(node: Node) -> Pattern:
    pattern = read_pattern(node.value.replace('\\"', '"'))
    _parameters([blank.name for blank in pattern.blanks])
    return pattern


def _phrase(declared: Declarations, line: Line) -> None:
    example = 'phrase "When you buy, draw." in tableau, after buy:'
    pattern = _pattern(need(line.items[1:2], "$", 'phrase "Draw <n> card(s).":')[0])
    rest = line.items[2:]
    if rest and rest[0].word != "=":
        items = without_commas(rest)
        found = need(items, "in @ @" + " @" * max(1, len(items) - 3), example)
        zone, timing, target = found[0].value, found[1].value, " ".join(i.value for i in found[2:])
        if timing not in ("before", "after", "changes"):
            raise Mistake(f"write `before`, `after` or `changes`, as in `{example}`")
        pattern.gives = ""
        phrase = Phrase(pattern, line, _given(line, ()), "", zone, timing, target)
    else:
        phrase = Phrase(pattern, line, _given(line, rest), "define" if rest else "steps")
    declared.phrases.append(phrase)


def _by_hand(declared: Declarations, line: Line) -> None:
    if says(line.items, "by hand anything else"):
        declared.all_by_hand = True
    else:
        found = need(line.items, "by hand $", 'by hand "Trade with <x: text>."')
        declared.phrases.append(Phrase(_pattern(found[0]), line, []))


READERS: dict[str, Callable[[Declarations, Line], None]] = {
    "define": _definition,
    "rule": _definition,
    "to": _procedure,
    "phrase": _phrase,
    "by": _by_hand,
}
