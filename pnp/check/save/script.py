"""Whether the save's Lua and screen are those that the source makes.

Seeded games cannot reach every line or every number of a script; this finds a change to any.
Spacing and comments are free, and so is more on the screen. Added Lua is judged by what it does,
in those games.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

from pnp.check.built import Built
from pnp.errors import Place, Problem
from pnp.lua.tokens import BadSyntax, Token, line_at, tokenise
from pnp.source.model import Project
from pnp.table.free_script import own_script
from pnp.table.reading import State
from pnp.table.rules_script import mod_script

_OPENING = 8  # tokens, by which the script is found among other Lua
_Element = tuple[str, str, str, tuple[tuple[str, str], ...]]  # id, tag, text and attributes


def source_problems(built: Built, save: State, file: Path) -> Iterator[Problem]:
    project = built.project
    made = mod_script(built.rules) if built.rules else own_script(project, project.table)
    lua, xml = save.get("LuaScript", ""), save.get("XmlUI", "")
    if made.lua.strip() and not lua.strip():
        yield Problem("the script is missing", Place(file))
    elif made.lua not in lua:
        yield from _lua_problems(project, made.lua, lua, file)
    if made.xml not in xml:
        yield from (Problem(fault, Place(file)) for fault in _screen_faults(made.xml, xml))


def _lua_problems(project: Project, made: str, lua: str, file: Path) -> Iterator[Problem]:
    try:
        wanted, found = _code(made)[:-1], _code(lua)
    except BadSyntax:
        return  # the check of the dialect says where
    words, found_words = [each.text for each in wanted], [each.text for each in found]
    opening = words[:_OPENING]
    starts = (at for at in range(len(found)) if found_words[at : at + len(opening)] == opening)
    start = next(starts, 0)
    same = next((at for at, word in enumerate(words) if found_words[start + at] != word), None)
    if same is not None and not _only_gains_lines(made, lua):
        offset = found[start + same].offset
        has = f"has `{_around(lua, offset)}`" if offset < len(lua) else "ends"
        message = (
            f"line {line_at(lua, offset)} of the script {has} "
            f"where the source makes `{_around(made, wanted[same].offset)}`"
        )
        yield Problem(message, Place(file, card=_card_at(project, wanted, same)))


def _only_gains_lines(made: str, lua: str) -> bool:
    remaining = iter(line.split() for line in lua.splitlines())
    return all(line.split() in remaining for line in made.splitlines() if line.strip())


def _code(lua: str) -> list[Token]:
    return [
        token._replace(text=token.text.replace("\r\n", "\n")) if "\r" in token.text else token
        for token in tokenise(lua)
        if token.kind != "comment"
    ]


def _around(lua: str, offset: int) -> str:
    before = lua[max(0, offset - 40) : offset].rpartition("\n")[2]
    after = lua[offset : offset + 40].partition("\n")[0]
    return (before + after).strip().encode("ascii", "backslashreplace").decode("ascii")


def _card_at(project: Project, tokens: Sequence[Token], position: int) -> str | None:
    """The card of the innermost table around a token that has a card's id, or is filed by one."""
    cards = [card for deck in reversed(project.decks) for card in deck.cards]
    keys = {f'"{name}"': card.key for card in cards for name in (card.id, card.key)}
    tables: list[list[str]] = [[]]
    around: list[list[str]] = []
    for at, token in enumerate(tokens):
        if at == position:
            around = tables[1:]
        before = [each.text for each in tokens[max(0, at - 3) : at]]
        if token.kind == "{":
            tables.append(before[:1] if before[1:] == ["]", "="] else [])
        elif token.kind == "}" and len(tables) > 1:
            tables.pop()
        elif before[1:] in (["id", "="], ["card", "="]):
            tables[-1].append(token.text)
    return next((keys[name] for names in around[::-1] for name in names if name in keys), None)


def _screen_faults(made: str, xml: str) -> Iterator[str]:
    try:
        lost = _elements(made) - _elements(xml)
    except (ElementTree.ParseError, UnicodeError):
        yield "the screen's `XmlUI` is not valid XML"
        return
    if lost:
        name, tag, _, _ = next(iter(lost))
        element = f"the {tag} `{name}`" if name else f"a {tag}"
        more = f", and {lost.total() - 1} more" if lost.total() > 1 else ""
        yield f"the screen's `XmlUI` has lost or changed {element}{more}"


def _elements(xml: str) -> Counter[_Element]:
    return Counter(
        (each.get("id", ""), each.tag, (each.text or "").strip(), tuple(sorted(each.items())))
        for top in ElementTree.fromstring(f"<ui>{xml}</ui>")
        for each in top.iter()
    )
