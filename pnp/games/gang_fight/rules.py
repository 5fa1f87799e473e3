"""The gang fight behind the rules interface."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from pnp.gamekit import PnpError, Problem, Project, Record, Rules, Supplies, raise_errors
from pnp.games.gang_fight import cards, features, gangs, judgement, play, records, views
from pnp.games.gang_fight.pool import read_pool, source_name
from pnp.games.gang_fight.portraits import portrait_problems
from pnp.games.gang_fight.settings import GameSettings
from pnp.games.gang_fight.state import HOUSE_RULES, Pair, State


class GangFight(Rules[State]):
    house_rules = HOUSE_RULES

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._settings = settings = project.document.section(GameSettings, "game")
        self.limits = settings.limits
        self.chosen_rules = settings.house_rules.chosen()
        self.pool = read_pool(cards.required_deck(project, cards.POOL_DECK), settings.traits)
        house = gangs.house_gangs(cards.required_deck(project, cards.GANGS_DECK), self.pool)
        files, warnings = gangs.gang_files(project)
        self._listed = (*house, *gangs.custom_gangs(files, self.pool, house, self.limits))
        self.gangs = {gang.id: gang for gang in self._listed if gang.is_playable}
        if not self.gangs:
            message = (
                "no gang can be played; one needs at least 10 fighters, with a hero among them"
            )
            raise PnpError(Problem(message, house[0].place), *cards.unread(project))
        self._fighters = {gang.id: gang.fighters() for gang in self.gangs.values()}
        slips = list(portrait_problems(project, [source_name(each.card) for each in self.pool]))
        raise_errors(slips)
        self._inputs = (project.folder / gangs.FOLDER, *files)
        self._warnings = (*warnings, *slips)

    def supplied_cards(self) -> Supplies:
        made = cards.supplies(self.project, self._settings, self.pool, self._listed)
        return replace(made, inputs=self._inputs, problems=(*self._warnings, *made.problems))

    def new_record(self, chance: Random, gang_ids: Pair[str] | None = None) -> dict[str, Any]:
        """Between the gangs with these ids, or two drawn at random."""
        first, second = gang_ids or chance.choices(list(self.gangs), k=2)
        fighters = self._fighters[first], self._fighters[second]
        names = [self.gangs[first].name, self.gangs[second].name]
        return {**records.deal(fighters, self.chosen_rules, chance), "names": names}

    def start(self, record: Record) -> State:
        return records.start(record)

    def player(self, state: State) -> int | None:
        return None if state.phase == "over" else state.seat + 1

    def legal(self, state: State) -> list[str]:
        return play.legal(state, state.seat)

    def apply(self, state: State, move: str) -> State:
        return play.apply(state, state.seat, move)

    def legal_for(self, state: State, player: int) -> list[str]:
        """A player's own moves at a table, where both make the secret steps at once."""
        return play.legal(state, player - 1)

    def apply_for(self, state: State, player: int, move: str) -> State:
        """One of `legal_for`. Any interleaving reaches the state that the record's order does."""
        return play.apply(state, player - 1, move)

    def result(self, state: State) -> dict[str, Any] | None:
        if state.phase != "over":
            return None
        lost = [[fighter.id for fighter in fallen] for fallen in state.lost]
        return {"lost": lost, "winner": play.winner(state)}

    def view(self, state: State, player: int) -> dict[str, Any]:
        return views.view(state, player)

    def imagine(self, view: Any, chance: Random) -> State:
        return views.imagine(view, chance)

    def evaluate(self, state: State, player: int) -> float:
        return judgement.evaluate(state, player - 1)

    def lua_data(self) -> dict[str, Any]:
        return {
            "options": sorted(self.chosen_rules),
            "gangs": [
                {
                    "id": gang.id,
                    "name": gang.name,
                    "colour": gang.colour,
                    "style": gang.style,
                    "custom": gang.is_custom,
                    "deck": cards.deck_id_of(gang),
                    "fighters": [fighter.as_json() for fighter in self._fighters[gang.id]],
                }
                for gang in self.gangs.values()
            ],
        }

    def components(self) -> Mapping[str, Mapping[str, int]]:
        return {cards.POOL_DECK: {each.card.id: each.card.copies for each in self.pool}} | {
            cards.deck_id_of(gang): {member.card.id: copies for member, copies in gang.counts()}
            for gang in self.gangs.values()
            if gang.is_custom
        }

    def findings(self) -> Iterable[Problem]:
        return [problem for gang in self._listed for problem in gangs.broken(gang, self.limits)]

    def features(self) -> frozenset[str]:
        return features.features([each for gang in self._fighters.values() for each in gang])

    def reached(self, state: State, move: str) -> Iterable[str]:
        return features.reached(state, move)
