"""Reads the lines that declare players, zones, values and columns."""

from collections.abc import Callable, Sequence
from typing import Any

from pnp.rules.language import kinds, limits
from pnp.rules.language.checking.declarations import (
    Bring,
    Column,
    Declarations,
    Variable,
    ZoneDeclaration,
    need,
    record_key,
    unknown_words,
)
from pnp.rules.language.faults import Mistake
from pnp.rules.language.reading.syntax import (
    Line,
    Node,
    clauses,
    key_of,
    says,
    shaped,
)
from pnp.rules.language.reading.texts import plain_text

_VARIABLES = {
    "number": kinds.NUMBER, "flag": kinds.FLAG, "text": kinds.TEXT,
    "card": kinds.CARD, "player": kinds.PLAYER, "slot": kinds.ZONE,
    "numbers": kinds.list_of(kinds.NUMBER), "texts": kinds.list_of(kinds.TEXT),
    "cards": kinds.list_of(kinds.CARD), "slots": kinds.list_of(kinds.ZONE),
}  # fmt: skip
_SIGHTS = {"all": "all", "its owner": "owner", "its team": "team", "nobody": "nobody"}


def _constant(node: Node) -> Any:
    if node.op in ("number", "text"):
        return node.value if node.op == "number" else plain_text(node.value)
    if node.word in ("true", "false"):
        return node.word == "true"
    values = [_constant(arg) for arg in node.args] if node.op in ("items", "span") else None
    if values is None or len({type(value) for value in values}) > 1 or node.depth > 2:
        raise Mistake("write a plain value here, such as 3, or a list of values of one kind")
    if node.op == "items":
        return values
    if type(values[0]) is not int or not 0 <= values[1] - values[0] < limits.LENGTH:
        raise Mistake(f"a range goes upwards, over at most {limits.LENGTH:,} numbers")
    return list(range(values[0], values[1] + 1))


def _choices(node: Node) -> list[Any]:
    values = _constant(node)
    if not isinstance(values, list) or not values:
        raise Mistake('list the values, as in `1 to 6` or `["left", "right"]`')
    return values


def _kind_of(value: Any) -> str:
    if isinstance(value, list):
        return kinds.list_of(_kind_of(value[0]) if value else kinds.NONE)
    return {bool: kinds.FLAG, int: kinds.NUMBER, str: kinds.TEXT}[type(value)]


def _named(declared: Declarations, line: Line, example: str, at: int = 1) -> tuple[str, str]:
    """The name that a line declares, and its default label."""
    name: str = need(line.items[at : at + 1], "@", example)[0].value
    declared.claim(name)
    return name, name.replace("_", " ").capitalize()


def _sight(clause: Sequence[Node]) -> str:
    return next((to for words, to in _SIGHTS.items() if says(clause, f"seen by {words}")), "")


def _players(declared: Declarations, line: Line) -> None:
    found = shaped(line.items, "players #") or need(line.items, "players # to #", "players 2 to 4")
    if declared.players or not 1 <= found[0].value <= found[-1].value <= limits.PLAYERS:
        raise Mistake(f"give the players once, from 1 to {limits.PLAYERS}, the fewest first")
    declared.players = found[0].value, found[-1].value


def _teams(declared: Declarations, line: Line) -> None:
    declared.teams = need(line.items, "teams #", "teams 2")[0].value
    if not 1 <= declared.teams <= limits.PLAYERS:
        raise Mistake(f"there are from 1 to {limits.PLAYERS} teams")


def _plugin(declared: Declarations, line: Line) -> None:
    need(line.items, "plugin $", 'plugin "name"')


def _uses(declared: Declarations, line: Line) -> None:
    box = declared.zones["box"]
    box.line = line.number
    for clause in clauses(line.items[1:]) or [[]]:
        box.holds.append(need(clause, "@", "uses tokens, events")[0].value)


def _zone(declared: Declarations, line: Line) -> None:
    name, label = _named(declared, line, "zone hand each player, seen by its owner")
    zone = declared.zones[name] = ZoneDeclaration(name, line.number, label)
    for clause in clauses(line.items[2:]):
        if says(clause, "each player"):
            zone.each_player = True
        elif sight := _sight(clause):
            zone.sight = sight
        elif found := shaped(clause, "showing _"):
            zone.showing = found[0]
        elif found := shaped(clause, "holds @"):
            zone.holds.append(found[0].value)
        elif found := shaped(clause, "# slots") or shaped(clause, "# by # slots"):
            zone.columns = found[0].value
            zone.slots = zone.columns * (found[1].value if len(found) > 1 else 1)
            if zone.columns < 1 or not 1 <= zone.slots <= limits.PLACES:
                raise Mistake(f"a zone has from 1 to {limits.PLACES:,} slots")
        elif says(clause, "with sides"):
            zone.sides = True
        elif found := shaped(clause, "called $"):
            zone.label = plain_text(found[0].value)
        else:
            raise unknown_words(
                clause,
                "each player, seen by all, seen by its owner, seen by its team, showing …, "
                "holds …, … slots, with sides, called …",
            )
    if zone.sight in ("owner", "team") and not zone.each_player:
        raise Mistake("only a zone of `each player` has an owner to see it")
    if zone.holds and (zone.each_player or zone.slots):
        raise Mistake("a deck starts in one plain zone; write `uses`, and move its cards here")


def _variable(declared: Declarations, line: Line) -> None:
    name, label = _named(declared, line, f"{line.word} name each player")
    kind = _VARIABLES[line.word]
    made = declared.variables[name] = Variable(name, line.number, label, kind, kinds.blank(kind))
    for clause in clauses(line.items[2:]):
        if says(clause, "each player") or says(clause, "each card"):
            made.each = clause[1].word
        elif sight := _sight(clause):
            made.sight = sight
        elif found := shaped(clause, "starts at ~"):
            made.start = _constant(found[0])
            if _kind_of(made.start) != kind and made.start != kinds.blank(kind):
                raise Mistake(f"`{name}` is {kinds.in_words(kind)}, so it cannot start at this")
            made.start = made.start or kinds.blank(kind)
        elif found := shaped(clause, "called $"):
            made.label = plain_text(found[0].value)
        elif says(clause, "unlisted"):
            made.listed = False
        else:
            known = "each player, each card, starts at …, seen by its owner, called …, unlisted"
            raise unknown_words(clause, known)
    if made.sight != "all" and made.each == "card":
        raise Mistake("all see what is marked on a card; remove `seen by`")
    if made.sight in ("owner", "team") and made.each != "player":
        raise Mistake("only a value of `each player` has an owner to see it")
    if made.each == "card" and name in ("id", "card", "n", "pool", "shown", "side", "zone"):
        raise Mistake(f"every card has a `{name}` already; choose another name")


def _die(declared: Declarations, line: Line) -> None:
    name, label = _named(declared, line, "die dice, 6 sides")
    die = Variable(name, line.number, label, kinds.NUMBER, 0, "die", key=key_of(name))
    die.values = list(range(1, 7))
    for clause in clauses(line.items[2:]):
        if found := shaped(clause, "# sides"):
            die.values = _choices(Node("span", None, (Node("number", 1), found[0])))
        elif found := shaped(clause, "faces ~"):
            die.values = _choices(found[0])
        elif found := shaped(clause, "listing #"):
            die.listing = min(found[0].value, limits.LENGTH)
        elif found := shaped(clause, "called $"):
            die.label = plain_text(found[0].value)
        else:
            raise unknown_words(clause, "… sides, faces …, listing …, called …")
    die.kind = _kind_of(die.values[0])
    die.start = kinds.blank(die.kind)
    declared.variables[name] = die


def _house_rule(declared: Declarations, line: Line) -> None:
    example = 'house rule long_game "Play to 20 points."'
    words = plain_text(need(line.items, "house rule @ $", example)[1].value)
    name, _ = _named(declared, line, example, at=2)
    rule = Variable(name, line.number, words, kinds.FLAG, False, "house rule", key=key_of(name))
    declared.variables[name] = rule


def _setting(declared: Declarations, line: Line) -> None:
    example = "setting rounds from 1 to 9, default 3"
    name, label = _named(declared, line, example)
    first, *rest = clauses(line.items[2:]) or [[]]
    values = _choices(need(first, "from ~", example)[0])
    made = Variable(name, line.number, label, _kind_of(values[0]), values[0], "setting")
    made.values, made.key = values, key_of(name)
    for clause in rest:
        if found := shaped(clause, "default _"):
            made.start = _constant(found[0])
            if made.start not in values or _kind_of(made.start) != made.kind:
                raise Mistake("the default must be one of the setting's values")
        elif found := shaped(clause, "as $"):
            made.key = record_key(found[0])
        elif found := shaped(clause, "called $"):
            made.label = plain_text(found[0].value)
        elif says(clause, "fixed"):
            made.fixed = True
        else:
            raise unknown_words(clause, "default …, as …, called …, fixed")
    declared.variables[name] = made


def _column(declared: Declarations, items: Sequence[Node]) -> Column:
    column = Column(need(items[:1], "@", "cost, number")[0].value)
    known = {kind: kind for kind in (kinds.NUMBER, kinds.FLAG, kinds.TEXT)}
    known |= {name: kinds.form_kind(name) for name in declared.forms}
    for clause in clauses(items[1:]):
        if (found := shaped(clause, "@") or shaped(clause, "list of @")) and found[0].word in known:
            kind = known[found[0].word]
            column.kind = kind if len(clause) == 1 else kinds.list_of(kind)
        elif found := shaped(clause, "one of _"):
            column.choices = _choices(found[0])
            column.kind = _kind_of(column.choices[0])
        elif found := shaped(clause, "from # to #"):
            column.kind, column.least, column.most = kinds.NUMBER, found[0].value, found[1].value
        elif says(clause, "required"):
            column.required = True
        else:
            more = "list of …, one of …, from … to …, required, sentences"
            raise unknown_words(clause, f"{', '.join(known)}, {more}")
    return column


def _declared_column(declared: Declarations, line: Line) -> None:
    if found := shaped([i for i in line.items if i.word != ","], "column @ sentences"):
        declared.sentence_columns[found[0].value] = line.number
    else:
        column = _column(declared, line.items[1:])
        declared.columns[column.name] = column


def _form(declared: Declarations, line: Line) -> None:
    name = need(line.items, "form @", "form edge:")[0].value
    if name in declared.forms or len(declared.forms) >= limits.BLOCK_DEPTH or len(line.block) > 30:
        raise Mistake(f"a file has up to {limits.BLOCK_DEPTH} forms of 30 parts, each named once")
    parts = []
    for part in line.block:
        try:
            parts.append(_column(declared, part.items))
        except Mistake as mistake:
            raise Mistake(mistake.message, part.number) from None
    if _blank_size(declared, parts) > limits.LENGTH:
        raise Mistake("this form has too many parts within its parts")
    declared.forms[name] = parts


def _blank_size(declared: Declarations, parts: Sequence[Column]) -> int:
    inner = (declared.forms.get(kinds.form_of(part.kind), ()) for part in parts)
    return 1 + sum(_blank_size(declared, each) for each in inner)


def _bring(declared: Declarations, line: Line) -> None:
    found = need(line.items, "bring @ from @ to @", "bring decks from cards to library")
    if declared.bring:
        raise Mistake("players bring one deck each; remove this line")
    declared.bring = Bring(record_key(found[0]), found[1].value, found[2].value, line)


READERS: dict[str, Callable[[Declarations, Line], None]] = {
    "players": _players,
    "teams": _teams,
    "plugin": _plugin,
    "uses": _uses,
    "zone": _zone,
    **dict.fromkeys(_VARIABLES, _variable),
    "die": _die,
    "house": _house_rule,
    "setting": _setting,
    "column": _declared_column,
    "form": _form,
    "bring": _bring,
}
