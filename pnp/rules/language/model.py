"""A rules file behind the rules interface."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, ClassVar

from pnp.errors import Place, Problem, failure
from pnp.lua.bundling import LuaSource
from pnp.resources import TTS
from pnp.rules.interface import BadRecord, IllegalMove, Record, Rules
from pnp.rules.language import limits, project_files, supplying
from pnp.rules.language.compiling import compile_rules
from pnp.rules.language.engine import memory, records, turns, views
from pnp.rules.language.engine import state as at
from pnp.rules.language.engine.chance import OutOfChance
from pnp.rules.language.engine.state import State, call
from pnp.rules.language.engine.words import RULES, as_json
from pnp.rules.language.explaining import Explained, Explainer
from pnp.rules.language.faults import RulesFault
from pnp.rules.language.generating.building import Trace
from pnp.rules.language.outline import outline_of
from pnp.rules.language.reading.parsing import source_lines
from pnp.rules.language.reading.syntax import key_of
from pnp.rules.parts import Supplies
from pnp.source.formats.decoding import read_text
from pnp.source.model import Card, Project
from pnp.source.paths import find_file

LUA_FOLDER = TTS / "language"


def read_rules(file: Path) -> str:
    return read_text(file, limit=4 * limits.FILE_CHARACTERS + 4)


def _numbers(chance: Random) -> records.Random:
    draw = chance.random
    return lambda most: int(draw() * most) + 1


class WrittenRules(Rules[State]):
    """tts/language/rules.lua has the same functions. A plug-in overrides the first few."""

    lua_folder = LUA_FOLDER
    default_file: ClassVar[Path]  # for a project whose `rules` names no file
    exposed: ClassVar[Mapping[str, Sequence[str]]] = {}  # for `value`: the kinds that each takes

    def cells(self, card: Card) -> Mapping[str, Any]:
        return card.source_fields or card.fields

    def chosen(self) -> Any:
        return self.project.document.get("game")

    def brought_decks(self) -> list[dict[str, Any]]:
        bring, pool = self._checked.declared.bring, self._checked.pool
        assert bring
        files = project_files.deck_files(self.project, bring.name)
        self._inputs += (self.project.folder / bring.name, *files)
        if not files:
            message = f"players need a deck to bring; add a YAML file to the folder `{bring.name}`"
            raise failure(message, Place(self.file, bring.line.number))
        return [project_files.read_deck(file, pool, pool[0].deck) for file in files]

    def __init__(self, project: Project, file: Path | None = None) -> None:
        super().__init__(project)
        if not file and (project.rules or "").casefold().endswith(".rules"):
            file = find_file(project, project.rules or "", project.document.place("rules")).path
        self.file = file or self.default_file
        self._text = read_rules(self.file)
        words, sought = project_files.translations(project, self.file, self._text)
        self._inputs = sought.inputs
        self._built, self._checked = compile_rules(
            self._text, self.file, project, self.cells, words, self.exposed
        )
        self._checked.warnings.extend(sought.problems)
        data, text = self._built.data, source_lines(self._text)
        project_files.apply_choices(project, self.chosen(), data["variables"])
        self._decks = self.brought_decks() if data["bring"] else []
        self.outline = outline_of(project, self._checked, data, self._decks)
        data |= {"outline": self.outline, "file": self.file.name}
        self._game = self._built.game(self.file)
        self.lines = {number: text[number - 1].strip() for number in self._built.sources.lines}
        self._values = {variable["name"]: variable["at"] for variable in data["variables"]}
        names = ["id", "name", "card", "deck", "label", *(each["name"] for each in data["columns"])]
        self._columns = {name: index for index, name in reversed(list(enumerate(names)))}
        self.by_hand = self._checked.by_hand
        self.house_rules = tuple(rule["name"] for rule in self.outline["house_rules"])
        self.result_order = (*(each["name"] for each in data["results"]), "scores", "winners")

    def __getstate__(self) -> dict[str, Any]:
        """Generated functions cannot be pickled, so a worker makes its own."""
        return {key: value for key, value in vars(self).items() if key not in ("_game", "_traced")}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        vars(self).update(kept)
        self._game = self._built.game(self.file)

    # Playing

    def new_record(self, chance: Random, wishes: Mapping[str, Any] | None = None) -> dict[str, Any]:
        return records.new_record(self._game, _numbers(chance), wishes or {})

    def start(self, record: Record) -> State:
        return records.start(self._game, record)

    def player(self, state: State) -> int | None:
        return state[at.MOVER] or None

    def legal(self, state: State) -> list[str]:
        return sorted(state[at.OFFERS])

    def apply(self, state: State, move: str) -> State:
        try:
            return turns.advance(state[:], move)
        except IllegalMove as refused:
            raise IllegalMove(str(refused) or views.refusal(state, move)) from None
        except OutOfChance as lack:
            raise IllegalMove(str(lack)) from None

    def result(self, state: State) -> dict[str, Any] | None:
        if not state[at.ENDING]:
            return None
        data, (winners, scores) = self._game.data, state[at.ENDING]
        usual = {"scores": scores and list(scores), "winners": list(winners)}
        result = {k: v for k, v in usual.items() if v is not False and k not in data["left_out"]}
        for each in data["results"]:
            result[each["name"]] = as_json(state, call(state, each["routine"]), each["kind"], RULES)
        return result | {"winner": winners[0] if len(winners) == 1 else 0}

    def view(self, state: State, player: int) -> Any:
        return views.view(state, player)

    def imagine(self, view: Any, chance: Random) -> State:
        return memory.imagine(self._game, view, _numbers(chance))

    def standing(self, state: State) -> Any:
        seen = turns.alone(state, 0) if state[at.TOGETHER] else state
        return views.displays(seen, 0) or None

    # For the table

    def choice(self, state: State) -> dict[str, Any] | None:
        return views.choice(state)

    def log(self, before: State, move: str, viewer: int = 0) -> list[str]:
        return views.log(before, move, self.apply(before, move), viewer)

    def opening(self, state: State, viewer: int = 0) -> list[str]:
        return views.said(state, viewer)

    def describe(self, before: State, move: str) -> str:
        return " ".join(self.log(before, move))

    def reveals(self, before: State, after: State) -> bool:
        return views.reveals(before, after)

    def together(self, state: State) -> list[int] | None:
        return list(state[at.TOGETHER][0][at.ACTORS]) if state[at.TOGETHER] else None

    def alone(self, state: State, player: int) -> State:
        return turns.alone(state, player)

    # For bots and plug-ins

    def copy(self, state: State) -> State:
        return state[:]

    def moves(self, state: State) -> list[str]:
        return list(state[at.OFFERS])

    def advance(self, state: State, move: str) -> State:
        """Like `apply`, but changes the state."""
        return turns.advance(state, move)

    def count(self, state: State) -> int:
        return len(state[at.EVERYONE])

    def winners(self, state: State) -> list[int] | None:
        return state[at.ENDING][0] if state[at.ENDING] else None

    def _for_each(self, state: State, name: str) -> list[int] | None:
        routine = self._game.data[name]
        return [call(state, routine, player) for player in state[at.EVERYONE]] if routine else None

    def scores(self, state: State) -> list[int] | None:
        final = state[at.ENDING] and state[at.ENDING][1]
        return final or self._for_each(state, "score") or self._for_each(state, "estimate")

    def merits(self, state: State) -> list[int] | None:
        """Like `scores`, but higher is always better."""
        if estimates := self._for_each(state, "estimate"):
            return estimates
        scores, sign = self.scores(state), -1 if self._game.data["lowest_wins"] else 1
        return scores and [score * sign for score in scores]

    def evaluate(self, state: State, player: int) -> float:
        merits, teams = self.merits(state), self._game.data["teams"] or limits.PLAYERS
        if not merits:
            return 0.0
        rivals = [merit for other, merit in enumerate(merits, 1) if (other - player) % teams]
        lead = merits[player - 1] - max(rivals, default=0)
        return lead / (abs(lead) + 5)

    def value(self, state: State, name: str, *arguments: Any, me: int = 0) -> Any:
        return call(state, self._game.data["exposed"][name], me, *arguments)

    def get(self, state: State, name: str, owner: int = 0) -> Any:
        return state[self._values[key_of(name)] + owner]

    def zone(self, key: str) -> int:
        return self._game.zone_at[key]

    def cards_in(self, state: State, key: str) -> list[int]:
        cards: list[int] = state[self._game.zone_at[key]]
        return cards

    def cell(self, state: State, card: int, column: str) -> Any:
        if column == "side":
            return state[card + at.SIDE]
        return state[at.ROWS][card][self._columns[column]]

    # For the build and the checker

    def lua_data(self) -> Any:
        return {**self._game.data, "code": LuaSource(self._built.sources.lua)}

    def components(self) -> Mapping[str, Mapping[str, int]]:
        decks: dict[str, dict[str, int]] = {}
        for card in (*self._checked.cards, *self._checked.pool):
            decks.setdefault(card.deck, {})[card.id] = card.copies
        return decks

    def findings(self) -> Iterable[Problem]:
        return list(supplying.findings(self._game, self._decks))

    def supplies(self) -> Supplies:
        """The words and values that the rules give to layouts and the rulebook."""
        (least, most), warnings = self.outline["players"], list(self._checked.warnings)
        is_stated = self.project.document.get("players") and not self.game_parts.players
        if is_stated and (least, most) != self.project.players:
            wanted = f"{least}-{most}" if least < most else least
            message = f"{self.file.name} is for {wanted} players; write `players: {wanted}` here"
            warnings.append(Problem(message, self.project.document.place("players"), "warning"))
        decks, values = (
            supplying.written_decks(self._game, self.project),
            supplying.published(self._game),
        )
        return Supplies(decks, values, (self.file, *self._inputs), tuple(warnings), (least, most))

    @cached_property
    def _traced(self) -> tuple[at.Game, list[Trace]]:
        listeners: list[Trace] = []
        return self._built.game(self.file, lambda *each: listeners[0](*each)), listeners

    def lines_reached(self, record: Record) -> set[int]:
        reached: set[int] = set()
        game, listeners = self._traced
        listeners[:] = [lambda _, line, __: reached.add(line)]
        state = records.start(game, record)
        for move in record["moves"]:
            state = self.apply(state, move)
        self.result(state)
        return reached

    def explain(self, record: Record) -> list[Explained]:
        """The set-up, and then each move, up to any that fails. `replay` says why it does."""
        explainer = Explainer(source_lines(self._text))
        game, listeners = self._traced
        listeners[:] = [explainer.trace]
        with suppress(BadRecord, IllegalMove, RulesFault):
            explainer.begin("", None)
            state = records.start(game, record)
            explainer.note_changes(state)
            for move in record["moves"]:
                explainer.begin(move, state)
                turns.advance(state, move)
                explainer.note_changes(state)
        return explainer.explained
