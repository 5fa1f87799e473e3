"""Game records replayed by the Python model or the Lua rules."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from pnp.errors import Place, Problem, failure, suggestion
from pnp.lua.sandbox import LuaFailure
from pnp.resources import named_games
from pnp.rules.interface import BadRecord, IllegalMove, Record, Rules
from pnp.rules.language.faults import RulesFault
from pnp.rules.loading import blamed_on, load_rules
from pnp.rules.lua_rules import LuaRules, rules_script
from pnp.rules.options import house_rules_of
from pnp.rules.record_files import Filed, read_records
from pnp.source.identity import slug
from pnp.source.project.loading import load_project
from pnp.source.request import Request

RECORD_FORMAT = 1
_SHOWN_LETTERS = 60

Engine = Rules[Any] | LuaRules


@dataclass(frozen=True, slots=True)
class Answer:
    """Where a record's game stands after its last move."""

    filed: Filed
    player: int | None
    legal: list[str]
    result: dict[str, Any] | None
    view: Any = None  # of the player who was asked for


class Replayer:
    """One game's rules in one engine."""

    def __init__(self, request: Request, in_lua: bool, viewer: int | None = None) -> None:
        project = load_project(request)
        rules = load_rules(project)
        if rules is None:
            message = "this project has no `rules`, so it cannot replay a game"
            raise failure(message, Place(project.document.file))
        self._rules: Rules[Any] = rules
        self._viewer = viewer
        most = (rules.game_parts.players or project.players)[1]
        if viewer is not None and viewer > most:
            raise failure(f"{project.title} has no player {viewer}; give --as 0 to {most}")
        with blamed_on(rules):
            self.game = str(rules.new_record(Random(0)).get("game", project.id))
        self.names = {slug(self.game), slug(project.id)}
        try:
            self._lua = LuaRules(rules_script(rules)) if in_lua else None
        except LuaFailure as error:
            raise failure(f"the Lua rules do not load: {error}", Place(rules.lua_folder)) from None

    def answer(self, filed: Filed) -> Answer:
        moves = _moves(filed.value)
        with blamed_on(self._rules):
            state = self._rules.start(filed.value)  # the model judges the set-up for both engines
            if self._lua is None:
                return self._play(self._rules, state, moves, filed)
        return self._play(self._lua, self._lua.start(self._for_lua(filed.value)), moves, filed)

    def explain(self, record: Record) -> list[Any]:
        explain = getattr(self._rules, "explain", None)
        if explain is None:
            raise failure("--explain needs rules from a .rules file, and these are in Python")
        moves = list(_moves(record))
        with suppress(BadRecord, IllegalMove, RulesFault):
            state = self._rules.start(record)
            for at, move in enumerate(moves):
                moves[at] = _meant(self._rules, state, move)
                state = self._rules.apply(state, moves[at])
        return list(explain({**record, "moves": moves}))

    def _play(self, engine: Engine, state: Any, moves: list[str], filed: Filed) -> Answer:
        for number, move in enumerate(moves, 1):
            try:
                state = _apply(engine, state, move)
            except IllegalMove as reason:
                raise BadRecord(f"move {number}, `{_brief(move)}`, is illegal: {reason}") from None
        result = engine.result(state)
        if result is not None:
            keys = [key for key in (*self._rules.result_order, *sorted(result)) if key in result]
            result = {key: result[key] for key in keys}
        view = None if self._viewer is None else engine.view(state, self._viewer)
        return Answer(filed, engine.player(state), engine.legal(state), result, view)

    def _for_lua(self, record: Record) -> Record:
        if not self._rules.house_rules:
            return record
        return {**record, "options": sorted(house_rules_of(record, self._rules.house_rules))}


def replay_files(
    files: Iterable[Path],
    in_lua: bool = False,
    project: Request | None = None,
    viewer: int | None = None,
    encoding: str | None = None,
    notes: list[Problem] | None = None,
    explained: list[Any] | None = None,
) -> Iterator[Answer | Problem]:
    """An answer or a problem for each record, in order. Without a project, each record's `game`
    names a bundled one. What is said of a whole file, and is no error, is added to `notes`.
    With each answer or problem, `explained` holds what the lines of a rules file did."""
    chosen = Replayer(project, in_lua, viewer) if project else None
    bundled: dict[str, Replayer] = {}

    def replayer_of(game: Any) -> Replayer:
        name = slug(game) if isinstance(game, str) else None
        if chosen:
            if game is None or name in chosen.names:
                return chosen
            raise BadRecord(f"this records `{_brief(game)}`, but --project is `{chosen.game}`")
        if name not in bundled:
            if name not in (known := named_games()):
                wrong = "is missing" if game is None else f"`{_brief(game)}` is not bundled"
                raise BadRecord(
                    f"the record's `game` {wrong}; pass --project, or write one of "
                    + ", ".join(known)
                    + suggestion(name or "", known)
                )
            bundled[name] = Replayer(Request(str(known[name])), in_lua, viewer)
        return bundled[name]

    for file in files:
        for filed in read_records(file, encoding, notes):
            if explained:
                explained.clear()
            if isinstance(filed, Problem):
                yield filed
                continue
            try:
                _check_format(filed.value)
                replayer = replayer_of(filed.value.get("game"))
                if explained is not None:
                    explained += replayer.explain(filed.value)
                yield replayer.answer(filed)
            except BadRecord as error:
                yield _problem(filed, str(error))
            except RulesFault as fault:
                yield _problem(filed, f"the rules failed at {fault}")
            except LuaFailure as error:
                yield _problem(filed, f"the Lua rules failed: {error}")
            except (RecursionError, OverflowError, UnicodeError):
                yield _problem(filed, "the record holds a value that Lua cannot take; remove it")


def _apply(engine: Engine, state: Any, move: str) -> Any:
    try:
        return engine.apply(state, move)
    except IllegalMove:
        meant = _meant(engine, state, move)
        if meant == move:
            raise
    return engine.apply(state, meant)


def _meant(engine: Engine, state: Any, move: str) -> str:
    """Forgives the case and spacing of a move typed by hand."""
    typed = move.casefold().split()
    meant = [legal for legal in engine.legal(state) if legal.casefold().split() == typed]
    return str(meant[0]) if len(meant) == 1 else move


def _check_format(record: Any) -> None:
    if not isinstance(record, Mapping):
        raise BadRecord("this is not a game record, which is a JSON object with `game` and `moves`")
    version = record.get("format", RECORD_FORMAT)
    if version not in (RECORD_FORMAT, str(RECORD_FORMAT)):
        raise BadRecord(
            f"the record has format {_brief(version)}, and this pnp reads format {RECORD_FORMAT}; "
            "update pnp"
        )


def _moves(record: Record) -> list[str]:
    moves = record.get("moves")
    if moves == {}:  # an empty Lua table may be written either way
        return []
    if not isinstance(moves, list):
        raise BadRecord("the record needs `moves`, a list of texts; write [] if none was made")
    for number, move in enumerate(moves, 1):
        if not isinstance(move, str):
            raise BadRecord(f"move {number}, `{_brief(move)}`, must be text in quotes")
    return moves


def _brief(value: Any) -> str:
    """A value from a record, fit for one line of a message."""
    text = "".join(each if each.isprintable() else "?" for each in str(value)[: _SHOWN_LETTERS + 1])
    return text if len(text) <= _SHOWN_LETTERS else text[:-1] + "..."


def _problem(filed: Filed, message: str) -> Problem:
    return Problem(f"record {filed.number}: {message}" if filed.number else message, filed.place)
