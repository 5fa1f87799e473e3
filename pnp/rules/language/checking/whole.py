"""A whole rules file and its project's cards, checked into a program."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pnp.errors import Place, PnpError, Problem, raise_errors, suggestion
from pnp.rules.language import kinds
from pnp.rules.language.checking import declaring, defining
from pnp.rules.language.checking.cards import Cards, CellReader
from pnp.rules.language.checking.checker import Checker
from pnp.rules.language.checking.declarations import (
    DECLARING_WORDS,
    OUTPUT_WORDS,
    Declarations,
    Variable,
    ZoneDeclaration,
)
from pnp.rules.language.checking.outputs import Outputs
from pnp.rules.language.checking.places import Places
from pnp.rules.language.checking.scope import Scope
from pnp.rules.language.faults import Mistake
from pnp.rules.language.program import Return, Wait, all_codes, run
from pnp.rules.language.reading.parsing import parse
from pnp.rules.language.reading.syntax import Line, all_lines, key_of, says, shaped
from pnp.source.model import Card, Project

LIBRARY = Path(__file__).parents[1] / "library.rules"


@dataclass(frozen=True)
class Checked:
    """What a check finds, beside the program."""

    data: dict[str, Any]  # JSON, for both engines
    declared: Declarations
    cards: list[Card]  # those that start in a zone, in the order of their numbers
    pool: Sequence[Card]  # those that players may bring
    by_hand: list[tuple[str, str]]
    warnings: list[Problem]


@dataclass(frozen=True)
class Check:
    """A check of the rules that can go on to serve for other cards."""

    file: Path
    checker: Checker
    outputs: Outputs
    deck_rule: int
    entries: dict[str, Any]  # of the data: the numbers of other routines that are called by name

    def again(self, project: Project, cells: CellReader) -> Checked | None:
        """None unless the program is the same with this project's cards. Raises PnpError."""
        checker = self.checker
        try:
            cards = Cards(project, checker.declared, checker.places, cells)
        except Mistake:
            return None
        if not cards.can_replace(checker.cards):
            return None
        cards.used = checker.cards.used
        return self.with_cards(cards, [])

    def with_cards(self, cards: Cards, problems: list[Problem]) -> Checked:
        checker, file = self.checker, self.file
        data = _data(checker, cards, self.outputs, self.deck_rule, problems) | self.entries
        raise_errors(problems)
        warnings = [Problem(text, Place(file, line), "warning") for text, line in checker.warnings]
        placed, by_hand = [card for card, _ in cards.placed], list(checker.effects.by_hand)
        return Checked(data, checker.declared, placed, cards.pool, by_hand, warnings)


@cache
def _library() -> list[Line]:
    lines = deepcopy(parse(LIBRARY.read_text(encoding="utf-8")))
    for line in all_lines(lines):
        line.number = 0
    return lines


def check(
    text: str,
    file: Path,
    project: Project,
    cells: CellReader,
    words: Mapping[str, str],
    exposed: Mapping[str, Sequence[str]],
) -> tuple[Check, Checked]:
    """`words` translates the file's texts. Raises PnpError."""
    try:
        lines = parse(text)
        declared = _declare(lines, file)
        assert declared.players
        places = Places(declared, declared.players[1])
        checker = Checker(declared, places, Cards(project, declared, places, cells), words)
        checker.players_drop_out = any(says(line.items, "drop out") for line in all_lines(lines))
        with checker.at(1):
            return _check(checker, file, exposed)
    except Mistake as mistake:
        raise PnpError(Problem(mistake.message, Place(file, mistake.line or 1))) from None


def _read(declared: Declarations, line: Line) -> None:
    """Take in a line at the left edge."""
    words = [item.word for item in line.items]
    is_ending = words[-1] in ("wins", "win") and "=" not in words and line.word != "to"
    is_change = words[1:2] in (["="], ["+="], ["-="])
    if line.word not in DECLARING_WORDS or is_ending or is_change or declared.procedure_of(line):
        declared.steps.append(line)
    elif line.block and line.word not in ("form", "bring", "define", "rule", "to", "phrase"):
        raise Mistake(f"`{line.word}` has no block; remove the colon")
    elif line.word in OUTPUT_WORDS:
        declared.outputs.append(line)
    else:
        (declaring.READERS | defining.READERS)[line.word](declared, line)


def _declare(lines: list[Line], file: Path) -> Declarations:
    declared = Declarations(zones={"box": ZoneDeclaration("box", 0, "Box")})
    problems = []
    for line in sorted((*_library(), *lines), key=lambda line: line.word not in ("to", "form")):
        try:
            _read(declared, line)
        except Mistake as mistake:
            problems.append(Problem(mistake.message, Place(file, mistake.line or line.number)))
    raise_errors(sorted(problems, key=lambda problem: problem.place.line or 0))
    for line in all_lines(lines):
        if (found := shaped(line.items, "do _")) and found[0].op == "dot":
            declared.sentence_columns.setdefault(found[0].value, line.number)
    if not declared.players:
        raise Mistake("say how many can play, as in `players 2 to 4`", 1)
    if bring := declared.bring:
        zone = declared.zones.get(bring.zone)
        if not zone or not zone.each_player or zone.slots:
            hint = suggestion(bring.zone, declared.zones) if not zone else ""
            message = f"`{bring.zone}` must be a zone of each player, without slots{hint}"
            raise Mistake(message, bring.line.number)
    return declared


def _check(
    checker: Checker, file: Path, exposed: Mapping[str, Sequence[str]]
) -> tuple[Check, Checked]:
    declared, outputs = checker.declared, Outputs(checker)
    problems: list[Problem] = []
    checker.effects.read_cells(problems)
    scope = Scope(checker, checker.main, "steps", 1, leaves=(), requires="set-up")
    steps = checker.block(scope, declared.steps)
    last = declared.steps[-1].number if declared.steps else 1
    checker.main.body = [*steps, Wait(checker.program.new_label(), [Return(run("ran_out", last))])]
    checker.effects.finish()
    for line in declared.outputs:
        with checker.at(line.number):
            outputs.read(line)
    for zone in declared.zones.values():
        if zone.showing:
            with checker.at(zone.line):
                routine = outputs.of_kind(zone.line, zone.showing, kinds.FLAG, kinds.CARD)
            for place in checker.places.zones:
                place["showing"] = (
                    routine if place["name"] == key_of(zone.name) else place["showing"]
                )
    bring = declared.bring
    deck_rule = outputs.rule(bring.line.number, bring.line.block, about_deck=True) if bring else 0
    score = 0
    if checker.score:
        with suppress(Mistake):  # it may use names that exist only at the end
            score = outputs.of_kind(checker.score[2], checker.score[0], kinds.NUMBER)
    routines = outputs.exposed(exposed)
    while checker.later:
        checker.later.pop()()
    codes = (code for routine in checker.program.routines for code in all_codes(routine.body))
    if not any(code.op == "run" and code.value in ("finish", "rank") for code in codes):
        raise Mistake("the game has no end; add a last step such as `highest my points wins`", last)
    for definition in (*declared.definitions.values(), *declared.procedures.values()):
        if definition.line.number and definition not in checker.used:
            name = definition.name.split()[0]
            checker.warn(f"`{name}` is never used, so it was not checked", definition.line.number)
    done = Check(file, checker, outputs, deck_rule, {"score": score, "exposed": routines})
    checked = done.with_cards(checker.cards, problems)
    checker.program.data = checked.data
    return done, checked


def _data(
    checker: Checker, cards: Cards, outputs: Outputs, deck_rule: int, problems: list[Problem]
) -> dict[str, Any]:
    declared, places = checker.declared, checker.places
    rows = {card.key: cards.row(card, problems) for card in cards.all}
    for (key, index), effect in checker.effects.cells.items():
        rows[key][index - 1] = effect
    assert declared.players
    seats = range(1, declared.players[1] + 1)

    def variable(each: Variable) -> dict[str, Any]:
        sights = [places.sight(each.sight, owner) for owner in (seats if each.each else (0,))]
        label = checker.translated(each.label)
        return asdict(each) | {"name": key_of(each.name), "label": label, "sights": sights}

    bring = declared.bring
    return {
        "players": list(declared.players),
        "teams": declared.teams,
        "blank": places.blank[1:],
        "card_blank": places.card_blank,
        "zones": [zone | {"label": checker.translated(zone["label"])} for zone in places.zones],
        "variables": [variable(each) for each in declared.variables.values()],
        "cards": [{"row": rows[c.key], "copies": c.copies, "zone": at} for c, at in cards.placed],
        "blank_row": cards.blank_row(),
        "columns": [asdict(column) for _, column in cards.used.values()],
        "forms": cards.forms,
        "bring": bring
        and {
            "key": bring.name,
            "rule": deck_rule,
            "zone": declared.zones[bring.zone].at,
            "pool": {card.id: rows[card.key] for card in cards.pool},
        },
        "constants": checker.constants,
        "templates": checker.templates,
        "options": checker.options,
        "words": {text: said for text, said in checker.words.items() if "<" not in text},
        "results": outputs.results,
        "left_out": outputs.left_out,
        "displays": outputs.displays,
        "writes": outputs.writes,
        "published": outputs.published,
        "checks": outputs.checks,
        "estimate": outputs.estimate,
        "lowest_wins": bool(checker.score and checker.score[1] < 0),
    }
