"""The rules file, with the fighters and gangs that the project lists."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, ClassVar

from pnp.gamekit import (
    Card,
    Place,
    PnpError,
    Problem,
    Project,
    Supplies,
    failure,
    raise_errors,
    suggestion,
)
from pnp.games.gang_fight import cards, gangs
from pnp.games.gang_fight.pool import read_pool, source_name
from pnp.games.gang_fight.portraits import portrait_problems
from pnp.games.gang_fight.settings import GameSettings
from pnp.resources import CARD_DATA
from pnp.rules.language.engine.state import State
from pnp.rules.language.model import WrittenRules

_CERTAIN = 200_000  # an outlook that is as good as a win
# What the table and the report read of the rules file, beside `exposed`.
_NEEDED = (
    *("reinforcements", "hand", "front", "support", "lost", "rolled", "speed", "tokens", "heroes"),
    *("most-losses", "round", "fatigue", "faster", "waiting", "column", "attack", "defence"),
    "spending",
)


class GangFight(WrittenRules):
    default_file = CARD_DATA / "gang-fight" / "game.rules"
    exposed: ClassVar[Mapping[str, Sequence[str]]] = {
        "attack_of": ("card", "card", "flag"),
        "defence_of": ("card", "card", "flag"),
        "falls": ("player",),
        "is_open": ("card",),
        "outlook": (),
    }

    def __init__(self, project: Project, file: Path | None = None) -> None:
        self._settings = settings = project.document.section(GameSettings, "game")
        self.limits = settings.limits
        self._bad_cells: list[Problem] = []
        deck = cards.required_deck(project, cards.POOL_DECK)
        self.pool = read_pool(deck, settings.traits, self._bad_cells)
        self._recruits = {recruit.card.key: recruit for recruit in self.pool}
        try:
            super().__init__(project, file)
        except PnpError as error:
            raise PnpError(*self._bad_cells, *map(_at_its_cell, error.problems)) from None
        known = {each["name"] for each in (*self.outline["zones"], *self.outline["values"])}
        known |= self._game.data["exposed"].keys()
        if lacking := [name for name in (*_NEEDED, *self.exposed) if name not in known]:
            name = lacking[0].replace("-", "_")
            raise failure(f"the plug-in's table needs `{name}`; put it back", Place(self.file))
        slips = list(portrait_problems(project, [source_name(each.card) for each in self.pool]))
        raise_errors(slips)
        self._warnings += slips

    def cells(self, card: Card) -> Mapping[str, Any]:
        """Columns of the designer's own reach the rules as they were typed."""
        if not (recruit := self._recruits.get(card.key)):
            return super().cells(card)
        blank = dict.fromkeys(("hero", "traits", "edges", "power"))
        return {**super().cells(card), **blank, **recruit.fighter, "power_name": recruit.power_name}

    def chosen(self) -> Any:
        own, declared = (
            ("traits", "limits"),
            {each["key"] for each in self._built.data["variables"]},
        )
        rest = {key: value for key, value in (super().chosen() or {}).items() if key not in own}
        for key in rest:
            if key not in declared and (hint := suggestion(key, own)):
                place = self.project.document.place("game", key)
                raise failure(f"the game has no setting `{key}`{hint}", place)
        return rest

    def brought_decks(self) -> list[dict[str, Any]]:
        if self._bad_cells:
            raise PnpError()
        project = self.project
        house = gangs.house_gangs(cards.required_deck(project, cards.GANGS_DECK), self.pool)
        files, self._warnings = gangs.gang_files(project)
        self._inputs += (project.folder / gangs.FOLDER, *files)
        self._listed = (*house, *gangs.custom_gangs(files, self.pool, house, self.limits))
        self.gangs = {gang.id: gang for gang in self._listed if gang.is_playable}
        if not self.gangs:
            message = (
                "no gang can be played; one needs at least 10 fighters, with a hero among them"
            )
            raise PnpError(Problem(message, house[0].place), *cards.unread(project))
        return [
            {"id": gang.id, "name": gang.name, "cards": gang.fighters()}
            for gang in self.gangs.values()
        ]

    def supplies(self) -> Supplies:
        written, house_rules = super().supplies(), self.outline["house_rules"]
        made = cards.supplies(
            written.added_to(self.project), self._settings, house_rules, self.pool, self._listed
        )
        problems = (*written.problems, *self._warnings, *made.problems)
        return Supplies(made.decks, {**written.values, **made.values}, written.inputs, problems)

    def new_record(self, chance: Random, gang_ids: Any = None) -> dict[str, Any]:
        """Between the gangs with these two ids, or as the usual wishes have it."""
        wishes = gang_ids if isinstance(gang_ids, Mapping) else {"decks": gang_ids}
        return super().new_record(chance, wishes)

    def phase(self, state: State) -> str:
        """`spend` during a fight, `over` at the end, and otherwise the word of the open choice."""
        moves = self.moves(state) or ["over"]
        return "spend" if self.get(state, "spending") else moves[0].partition(" ")[0]

    def keys_in(self, state: State, zone: str) -> list[str]:
        return [self.cell(state, card, "card") for card in self.cards_in(state, zone)]

    def evaluate(self, state: State, player: int) -> float:
        outlook: int = self.value(state, "outlook", me=player)
        return max(-0.99, min(0.99, outlook / _CERTAIN))

    def components(self) -> Mapping[str, Mapping[str, int]]:
        return {**super().components()} | {
            cards.deck_id_of(gang): {member.card.id: copies for member, copies in gang.counts()}
            for gang in self.gangs.values()
            if gang.is_custom
        }

    def findings(self) -> Iterable[Problem]:
        broken = [problem for gang in self._listed for problem in gangs.broken(gang, self.limits)]
        return [*broken, *super().findings()]


def _at_its_cell(problem: Problem) -> Problem:
    """The rules see a power as one value, but its effect has a column of its own."""
    if problem.place and problem.message.startswith("`effect` must"):
        return replace(problem, place=replace(problem.place, column="Effect"))
    return problem
