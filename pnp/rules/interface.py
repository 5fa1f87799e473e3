"""What a game's rules offer to the pipeline, the checker and the bots."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeVar

from pnp.errors import Problem
from pnp.rules.parts import GameParts
from pnp.source.model import Project

State = TypeVar("State")
Record = Mapping[str, Any]  # a game's set-up, its `moves`, and perhaps `options`


class IllegalMove(Exception):
    """A move that the rules refuse. The message is the reason, in a player's words."""


class BadRecord(Exception):
    """A record whose set-up does not describe a game. The message names the key and the fix."""


class Rules(ABC, Generic[State]):
    """The reference model of one game. States are never changed in place; moves are text;
    players count from 1. The constructor reads the project and raises PnpError on bad data."""

    lua_folder: Path  # the first of the game's Lua folders
    house_rules: tuple[str, ...] = ()  # the names that a record's `options` may hold
    result_order: tuple[str, ...] = ()  # how a result's keys are printed; others follow, sorted

    def __init__(self, project: Project) -> None:
        self.project = project  # once the game is open, with its supplies

    @cached_property
    def game_parts(self) -> GameParts[Any]:
        """The game's other parts. `GameParts.open` sets this; a model made without it was written
        for pnp 0.1.0."""
        from pnp.released.own_rules import parts_by_name

        return parts_by_name(self)

    @abstractmethod
    def new_record(self, chance: Random) -> dict[str, Any]:
        """A random set-up with no moves yet, under the project's house rules. All later chance
        is fixed in it too."""

    @abstractmethod
    def start(self, record: Record) -> State:
        """The position before the record's first move."""

    @abstractmethod
    def player(self, state: State) -> int | None:
        """Who is to move; None once the game is over."""

    @abstractmethod
    def legal(self, state: State) -> list[str]:
        """Every legal move, sorted."""

    @abstractmethod
    def apply(self, state: State, move: str) -> State:
        """The position after a move; raises IllegalMove."""

    @abstractmethod
    def result(self, state: State) -> dict[str, Any] | None:
        """The outcome, with `winner` 0 for a draw; None while the game goes on."""

    @abstractmethod
    def view(self, state: State, player: int) -> Any:
        """All that `player` may know, as JSON data. Player 0 is a spectator."""

    @abstractmethod
    def imagine(self, view: Any, chance: Random) -> State:
        """A position that fits a view, with everything hidden drawn at random."""

    def evaluate(self, state: State, player: int) -> float:
        """How good an unfinished position looks for `player`, from -1 to 1. Guides the bots."""
        return 0.0

    def standing(self, state: State) -> Any:
        """The running scores as JSON data. Unless None, rules.lua has a `standing` that agrees."""
        return None

    def lua_data(self) -> Any:
        """The JSON data that rules.lua is built with."""
        return {}

    def components(self) -> Mapping[str, Mapping[str, int]]:
        """By deck, the copies of each card that the model plays with."""
        return {}

    def findings(self) -> Iterable[Problem]:
        """What makes the source unplayable."""
        return ()

    def features(self) -> frozenset[str]:
        """The rules that the checker's games must reach."""
        return frozenset()

    def reached(self, state: State, move: str) -> Iterable[str]:
        """The features that `move` uses in `state`."""
        return ()
