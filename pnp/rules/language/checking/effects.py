"""Cells as effects. Each different sentence, or run of sentences, gets a number."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pnp.errors import Problem, suggestion
from pnp.rules.language import kinds
from pnp.rules.language.checking.choices import by_hand
from pnp.rules.language.checking.declarations import Column, Definition, Phrase
from pnp.rules.language.checking.names import cell, named
from pnp.rules.language.checking.scope import FALSE, ZERO, Scope, Value
from pnp.rules.language.faults import Mistake
from pnp.rules.language.program import (
    Code,
    Do,
    For,
    If,
    Return,
    Routine,
    Set,
    Step,
    literal,
    local,
    op,
    run,
    when,
)
from pnp.rules.language.reading.sentences import NESTED, Match, Matcher, Words, nearest, words_of

if TYPE_CHECKING:
    from pnp.rules.language.checking.checker import Checker

_BLANKS = ("number", "word", "icon", "text", *NESTED)


class Effects:
    def __init__(self, checker: "Checker") -> None:
        self._checker, self._program = checker, checker.program
        self._phrases = {phrase.pattern: phrase for phrase in checker.declared.phrases}
        self._routines: dict[Phrase, Routine] = {}
        self._columns: dict[str, int] = {}
        self._numbers: dict[Any, int] = {}
        self._cases: dict[str, list[tuple[int, list[Match]]]] = {kind: [] for kind in NESTED}
        self._standing: dict[int, list[Match]] = {}
        self._switches = {
            kind: self._program.new_routine(0, self._locals(kinds.NUMBER, kinds.CARD, kinds.PLAYER))
            for kind in NESTED
        }
        self.cells: dict[tuple[str, int], int] = {}  # by a card's key and a place in its row
        self.by_hand: list[tuple[str, str]] = []
        self.hooks: dict[Definition, list[Phrase]] = {}

    def _locals(self, *of_kinds: str) -> list[str]:
        return [self._program.new_local(kind) for kind in of_kinds]

    def of_card(self, card: Code, column: str) -> Code:
        return cell(card, self._columns[column])

    def doing(self, scope: Scope, effect: Code, card: Code) -> Code:
        return self._switches[kinds.EFFECT].call(effect, card, scope.player())

    def worked_out(self, scope: Scope, value: Value) -> Value:
        code = self._switches[value.kind].call(
            value.code, named(scope, "this").code, scope.player()
        )
        return Value(code, kinds.FLAG if value.kind == kinds.CONDITION else kinds.NUMBER)

    def read_cells(self, problems: list[Problem]) -> None:
        checker, cards = self._checker, self._checker.cards
        for name, line in checker.declared.sentence_columns.items():
            if name not in cards.names():
                hint = suggestion(name, cards.names())
                raise Mistake(f"no card in the game has a column `{name}`{hint}", line)
            self._columns[name] = cards.add(Column(f"{name}!", kinds.NUMBER))
        lists: dict[str, dict[Words, str]] = {}
        for phrase in self._phrases.values():
            with checker.at(phrase.line.number):
                lists |= self._lists(phrase)
                if phrase.zone:
                    self.hooks.setdefault(self._target(phrase), []).append(phrase)
        for phrase in self._phrases.values():
            if phrase.mode == "define":
                with checker.at(phrase.line.number):
                    gives = {kinds.FLAG: kinds.CONDITION, kinds.NUMBER: kinds.AMOUNT}
                    phrase.pattern.gives = gives.get(self._routine(phrase).kind, "")
                    if not phrase.pattern.gives:
                        raise Mistake("a phrase with `=` gives a flag or a number")
        read: dict[str, list[Match]] = {}
        for card in cards.all:
            for name, index in self._columns.items():
                text = str(cards.cell(card, name) or "")
                try:
                    if text not in read:
                        read[text] = Matcher(text, list(self._phrases), lists).sentences()
                    self.cells[card.key, index] = self._cell(card.key, read[text])
                except Mistake as mistake:
                    problems.append(cards.problem(card, name, mistake.message))

    def _lists(self, phrase: Phrase) -> dict[str, dict[Words, str]]:
        cards, lists = self._checker.cards, {}
        for name, matches in phrase.pattern.blanks:
            if matches in _BLANKS or matches[0] == "{":
                continue
            values = cards.titles() if matches == "card" else []
            values = values or [str(value) for value in cards.values(matches) if value]
            if not values:
                known = [*_BLANKS, "card", *cards.names()]
                hint = suggestion(matches, known) or f"; write one of {', '.join(known)}"
                raise Mistake(f"the blank `{name}` cannot match `{matches}`{hint}")
            plurals = {words_of(form): value for value in values for form in _other_number(value)}
            lists[matches] = plurals | {words_of(value): value for value in values}
        return lists

    def _target(self, phrase: Phrase) -> Definition:
        declared = self._checker.declared
        if phrase.zone not in declared.zones:
            hint = suggestion(phrase.zone, declared.zones)
            raise Mistake(f"there is no zone `{phrase.zone}`{hint}")
        is_value = phrase.timing == "changes"
        known = (declared.definitions if is_value else declared.procedures).values()
        found = [each for each in known if _starts_with(each, phrase.target)]
        found = [each for each in found if each.line.number] or found
        if len(found) != 1:
            what = "`define` or `rule` called" if is_value else "procedure that starts with"
            hint = suggestion(phrase.target, [each.name.split()[0] for each in known])
            raise Mistake(f"this needs exactly one {what} `{phrase.target}`{'' if found else hint}")
        return found[0]

    def _cell(self, key: str, matches: list[Match]) -> int:
        for match in matches:
            if not match.pattern and not self._checker.declared.all_by_hand:
                near = nearest(match.text, [p for p in self._phrases if p.gives in ("", "effect")])
                line = near and self._phrases[near].line.number
                hint = f"; the nearest is `{near.text}` on line {line}" if near else ""
                raise Mistake(
                    f"`{match.text}` matches no phrase of the rules{hint}. Reword it, add a "
                    "`phrase`, or mark it `by hand`"
                )
        inner = list(matches)
        for match in inner:
            inner += [value for value in match.values if isinstance(value, Match)]
            if not match.pattern or not self._phrases[match.pattern].body:
                self.by_hand.append((key, match.text))
        standing = [match for match in matches if match.pattern and not match.pattern.gives]
        number = self._number(kinds.EFFECT, matches)
        self._standing[number] = standing
        return number

    def _number(self, kind: str, matches: list[Match]) -> int:
        key = (kind, *matches)
        if key not in self._numbers:
            self._numbers[key] = len(self._numbers) + 1
            self._cases[kind].append((self._numbers[key], matches))
            for value in (value for match in matches for value in match.values):
                if isinstance(value, Match) and value.pattern:
                    self._number(value.pattern.gives, [value])
        return self._numbers[key]

    def _values(self, match: Match) -> list[Code]:
        return [
            literal(self._number(value.pattern.gives, [value]))
            if isinstance(value, Match) and value.pattern
            else self._checker.constant(value)
            for value in match.values
        ]

    def _routine(self, phrase: Phrase, mode: str = "", more: Sequence[Any] = ()) -> Routine:
        """Its parameters are `me`, `this`, its blanks, and `more` pairs of a name and a kind."""
        if more or phrase not in self._routines:
            blanks = [(blank.name, blank.kind) for blank in phrase.pattern.blanks]
            parameters = [("this", kinds.CARD), *blanks, *more]
            line, mode = phrase.line.number, mode or phrase.mode
            scope = self._checker.open_routine(line, mode, parameters, has_me=True)
            self._routines[phrase] = scope.routine
            self._checker.fill(scope, phrase.body, changes=bool(more) and mode == "define")
        return self._routines[phrase]

    def finish(self) -> None:
        """Check every phrase, and fill in the routines that go from a number to its phrases."""
        for phrase in self._phrases.values():
            if phrase.mode == "steps" and phrase.body:
                self._routine(phrase)
        hand = self._checker.open_routine(0, "steps", [("sentence", kinds.TEXT)], has_me=True)
        hand.routine.body = [by_hand(hand, hand.names["sentence"].code)] if self.by_hand else []
        for kind, switch in self._switches.items():
            number, this, me = map(local, switch.parameters)
            cases: list[tuple[int, list[Step]]] = []
            for case, matches in self._cases[kind]:
                steps: list[Step] = []
                for match in matches:
                    meant = self._phrases[match.pattern] if match.pattern else None
                    if not meant or not meant.body:
                        steps.append(Do(hand.routine.call(me, self._checker.constant(match.text))))
                    elif not meant.zone:
                        code = self._routine(meant).call(me, this, *self._values(match))
                        steps.append(Do(code) if kind == kinds.EFFECT else Return(code))
                cases.append((case, steps))
            ending = {kinds.CONDITION: [Return(FALSE)], kinds.AMOUNT: [Return(ZERO)]}.get(kind, [])
            switch.body = [*_switch(number, cases), *ending]

    def hook(self, outer: Scope, inner: Routine, definition: Definition) -> None:
        """Fill in a routine that calls `inner`, and the phrases of the cards in play around it."""
        shared = {n: v for n, v in outer.names.items() if n != "this" and v.kind != kinds.EFFECT}
        more = [(name, value.kind) for name, value in shared.items()]
        arguments = [value.code for value in shared.values()]
        call = inner.call(*map(local, outer.routine.parameters))
        value = outer.temporary(inner.kind)
        if definition.mode == "define":
            more, arguments = [*more, ("value", inner.kind)], [*arguments, local(value)]
        more, arguments = [*more, ("actor", kinds.PLAYER)], [*arguments, outer.me or ZERO]

        def acting(timing: str) -> list[Step]:
            phrases = [phrase for phrase in self.hooks[definition] if phrase.timing == timing]
            routines = {p.pattern: self._routine(p, definition.mode, more) for p in phrases}
            loops: list[Step] = []
            for name in dict.fromkeys(phrase.zone for phrase in phrases):
                card, branches = outer.temporary(kinds.CARD), []
                me = run("controller", local(card), outer.me or ZERO)
                for number, matches in sorted(self._standing.items()):
                    steps: list[Step] = []
                    for match in matches:
                        if match.pattern in routines and self._phrases[match.pattern].zone == name:
                            values = (me, local(card), *self._values(match), *arguments)
                            steps += taken(routines[match.pattern].call(*values))
                    branches += [(number, steps)] if steps else []
                zone = named(Scope(self._checker, outer.routine, "define", outer.line), name)
                is_one = zone.kind == kinds.ZONE
                cards = op("entry", zone.code) if is_one else run("cards_of", zone.code, outer.line)
                tests = [_switch(cell(local(card), at), branches) for at in self._columns.values()]
                loops.append(For(card, outer.walked(cards), [s for test in tests for s in test]))
            return loops

        def taken(code: Code) -> list[Step]:
            if definition.mode == "steps":
                return [Do(code)]
            leave = [when(local(value), Return(local(value)))] if definition.mode == "rule" else []
            return [Set(value, code), *leave]

        if definition.mode == "steps":
            outer.routine.body = [*acting("before"), Do(call), *acting("after")]
        else:
            outer.routine.body = [*taken(call), *acting("changes"), Return(local(value))]


def _other_number(word: str) -> list[str]:
    """The plurals that an English word may have, and its singular."""
    return [f"{word}s", f"{word}es", f"{word.removesuffix('y')}ies", word.removesuffix("s")]


def _starts_with(definition: Definition, words: str) -> bool:
    return f"{definition.name.replace(' _', '')} ".startswith(f"{words} ")


def _switch(number: Code, cases: list[tuple[int, list[Step]]]) -> list[Step]:
    """The steps of the case with this number. The cases are in rising order."""
    if len(cases) <= 4:
        return [If([(op("==", number, case), steps) for case, steps in cases])] if cases else []
    half = len(cases) // 2
    lower = (op("<", number, cases[half][0]), _switch(number, cases[:half]))
    return [If([lower], _switch(number, cases[half:]))]
