"""The one object through which a game reaches pnp."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pnp.errors import Problem
from pnp.source.model import Deck, Project

if TYPE_CHECKING:
    from pnp.balance.study import Study
    from pnp.check.play.guide import Guide
    from pnp.rules.interface import Rules
    from pnp.table.plan import TablePlan

Model = TypeVar("Model", bound="Rules[Any]")


@dataclass(frozen=True, slots=True)
class Supplies:
    """What a game adds to what its project states."""

    # Each takes the place of the project's deck with its id. A new deck follows the one listed
    # before it here, or goes last if there is none.
    decks: tuple[Deck, ...] = ()
    values: Mapping[str, Any] = field(default_factory=dict)  # for layouts and the rulebook
    inputs: tuple[Path, ...] = ()  # the files that the rules read, and folders that they search
    problems: tuple[Problem, ...] = ()  # warnings and notes
    players: tuple[int, int] | None = None  # the fewest and the most, if the rules state them

    def added_to(self, project: Project) -> Project:
        decks = list(project.decks)
        at = len(decks) - 1
        for deck in self.decks:
            ids = [each.id for each in decks]
            if deck.id in ids:
                at = ids.index(deck.id)
                decks[at] = deck
            else:
                at += 1
                decks.insert(at, deck)
        return replace(
            project,
            decks=tuple(decks),
            players=self.players or project.players,
            values={**project.values, **self.values},
            inputs=(*project.inputs, *self.inputs),
            problems=(*project.problems, *self.problems),
        )


@dataclass(frozen=True, slots=True)
class GameParts(Generic[Model]):
    """All that a game gives to pnp. `rules` makes the Python model from the project, and each
    other function is given that model. For a part that is left out, pnp uses a general one."""

    rules: Callable[[Project], Model]
    lua_folders: tuple[Path, ...] = ()  # searched in order for rules.lua, bot.lua and table.lua
    players: tuple[int, int] | None = None  # the fewest and most that the rules can seat
    supplies: Callable[[Model], Supplies] | None = None  # generated cards, text and values
    table_plan: Callable[[Model], "TablePlan"] | None = None  # where things lie at the start
    table_data: Callable[[Model], Any] | None = None  # the JSON data that table.lua is built with
    table_guide: Callable[[Model], "Guide[Any]"] | None = None  # how the checker reads the table
    report: Callable[[Model], "Study[Any]"] | None = None  # the balance report's games and sections

    def open(self, project: Project) -> Model:
        """The model of a project's game. Its `project` has the game's supplies in it."""
        rules = self.rules(project)
        rules.game_parts = self
        if self.lua_folders:
            rules.lua_folder = self.lua_folders[0]
        rules.project = project
        rules.project = self.supplied(rules, project)
        return rules

    def supplied(self, rules: Model, project: Project) -> Project:
        """The project with the game's supplies in it."""
        supplies = self.supplies(rules) if self.supplies else Supplies()
        problems = (*supplies.problems, *_unseated(project, self.players))
        return replace(supplies, problems=problems).added_to(project)

    def lua_file(self, name: str) -> Path | None:
        files = (folder / name for folder in self.lua_folders)
        return next((file for file in files if file.is_file()), None)


def _unseated(project: Project, seats: tuple[int, int] | None) -> Iterator[Problem]:
    if seats and not seats[0] <= project.players[0] <= project.players[1] <= seats[1]:
        allowed, stated = ("-".join(map(str, sorted(set(n)))) for n in (seats, project.players))
        yield Problem(
            f"`players` is {stated}, but these rules seat {allowed}, and so will the table and "
            f"the bots; write `players: {allowed}`",
            project.document.place("players"),
            "warning",
        )
