"""The report of any game in the rules language: its seats, its length and each of its cards."""

from collections import defaultdict
from functools import cached_property, partial
from random import Random
from typing import Any

from pnp.balance.bots import Bot, random_bot
from pnp.balance.sampling import sampling_bot
from pnp.balance.sections import Column, Row, Section
from pnp.balance.study import Played, Study, Trial, part
from pnp.balance.tally import Tally
from pnp.rules.language.model import WrittenRules

BOTS: dict[str, Bot] = {
    "random": random_bot,
    "greedy": partial(sampling_bot, effort=100),
    "search": partial(sampling_bot, effort=500),
}
_HELD = "held at the end"
_FEWEST_GAMES = 10  # for a card to have a row
_SAMPLE_GAMES, _SAMPLE_MOVES = 20, 2000


class WrittenStudy(Study[WrittenRules]):
    default_games = 300

    def __init__(self, rules: WrittenRules) -> None:
        super().__init__(rules)
        fewest, most = rules.outline["players"]
        self.seats = min(max(fewest, 2), most)
        self._counts = range(fewest, most + 1)
        self._cards: dict[str, list[str]] = defaultdict(list)  # keys, by id
        for card in rules.outline["cards"]:
            self._cards[card["id"]].append(card["card"])

    @cached_property
    def is_cooperative(self) -> bool:
        """Whether all win or lose together, as far as some random games show."""
        rules, chance = self.rules, Random(0)
        for _ in range(_SAMPLE_GAMES):
            state = rules.start(rules.new_record(chance, {"players": self.seats}))
            for _ in range(_SAMPLE_MOVES):
                if not (moves := rules.moves(state)):
                    break
                rules.advance(state, chance.choice(moves))
            if 0 < len(rules.winners(state) or ()) < self.seats:
                return False
        return True

    def _sides(self, count: int) -> int:
        return int(self.rules.outline["teams"]) or count

    @property
    def even_share(self) -> float | None:
        return None if self.is_cooperative else 1 / self._sides(self.seats)

    def bot(self, name: str) -> Bot:
        return BOTS[name]

    def trials(self, games: int) -> list[Trial]:
        others = (count for count in self._counts if count != self.seats)
        company = [Trial("company", part(games, len(self._counts)), (str(n),)) for n in others]
        return [Trial("even", games), *company, *self.skill_trials(games)]

    def skill_trials(self, games: int) -> list[Trial]:
        if self.is_cooperative:
            return [Trial("skill", part(games, 4), bot=name, rival=name) for name in BOTS]
        return super().skill_trials(games)

    def deal(self, trial: Trial, player: int, chance: Random) -> dict[str, Any]:
        count = int(trial.subject[0]) if trial.kind == "company" else self.seats
        return self.rules.new_record(chance, {"players": count})

    def score(self, game: Played, player: int) -> float:
        winners, count = self.rules.winners(game.end) or [], self.rules.count(game.end)
        sides = self._sides(count)
        if self.is_cooperative or sides == 1:
            return float(player in winners)
        won = {winner % sides for winner in winners} or set(range(sides))
        return (player % sides in won) / len(won)

    def is_draw(self, game: Played) -> bool:
        sides = self._sides(self.rules.count(game.end))
        return len({winner % sides for winner in self.rules.winners(game.end) or ()}) != 1

    def observe(self, game: Played, tally: Tally) -> None:
        super().observe(game, tally)
        if game.trial.kind == "skill":
            return
        players = range(1, self.rules.count(game.end) + 1)
        for player in players:
            tally.add(("seat", len(players), player), self.score(game, player))
        tally.add(("length with", len(players)), self.length(game))
        if game.trial.kind == "even":
            for (card, verb), users in self._uses(game).items():
                wins = sum(self.score(game, player) for player in users)
                tally.add(("card", card, verb), wins, len(users))

    def _uses(self, game: Played) -> dict[tuple[str, str], set[int]]:
        """Who named each card in a move with each word, and who holds it at the end."""
        rules, uses = self.rules, defaultdict(set)
        for state, move in game.steps:
            verb, *words = move.split(" ")
            for card in (key for word in words for key in self._cards.get(word, ())):
                uses[card, verb].add(rules.player(state) or 0)
        for zone in rules.outline["zones"]:
            for player in range(1, self.seats + 1) if zone["each_player"] else ():
                key = f"{zone['name']}-{player}"
                for each in [f"{key}:{slot + 1}" for slot in range(zone["slots"])] or [key]:
                    for held in rules.cards_in(game.end, each):
                        uses[rules.cell(game.end, held, "card"), _HELD].add(player)
        return uses

    def sections(self, tally: Tally) -> list[Section]:
        if self.is_cooperative:
            first, last = self._team_wins(tally), self._team_skill(tally)
            return [first, self._length(tally), self._card_effects(tally), last]
        outcomes, length, skill = super().sections(tally)
        return [outcomes, self._seats(tally), length, self._card_effects(tally), skill]

    def _seats(self, tally: Tally) -> Section:
        rows = []
        for count in self._counts:
            for player in range(1, count + 1):
                if rate := tally.share("seat", count, player):
                    label = f"Player {player}" + f" of {count}" * (len(self._counts) > 1)
                    figures = {"advantage": rate.above(1 / self._sides(count)), "wins": rate}
                    rows.append(Row(f"{player}_of_{count}", label, figures))
        return Section(
            "seats",
            "Seat advantage",
            "Between equal greedy bots. The advantage is how many percentage points more than an "
            "even share of the games that seat wins.",
            (Column("advantage", "Advantage", "points", fair=0), Column("wins", "Win rate")),
            tuple(rows),
        )

    def _team_wins(self, tally: Tally) -> Section:
        return Section(
            "outcomes",
            "How often the players win",
            "All win or lose together. Every seat is played by a greedy bot.",
            (Column("rate", "Share of games"), Column("length", "Moves", "number")),
            tuple(
                Row(
                    f"{count}_players",
                    f"Won with {count} player{'s' * (count > 1)}",
                    {
                        "rate": tally.share("seat", count, 1),
                        "length": tally.mean("length with", count),
                    },
                    is_headline=count == self.seats,
                )
                for count in self._counts
            ),
        )

    def _team_skill(self, tally: Tally) -> Section:
        return Section(
            "skill",
            "How much skill matters",
            "Every seat is played by the same kind of bot. The search bot thinks five times as "
            "long as the greedy one.",
            (Column("wins", "Win rate"),),
            tuple(
                Row(name, f"A team of {name} bots", {"wins": tally.share("skill", name, name)})
                for name in BOTS
            ),
        )

    def _card_effects(self, tally: Tally) -> Section:
        usual = tally.share("seat", self.seats, 1)
        even = self.even_share or (usual.value if usual else 0)
        verbs: dict[str, list[str]] = defaultdict(list)
        for card, verb in tally.under("card"):
            if tally.games("card", card, verb) >= _FEWEST_GAMES:
                verbs[str(card)].append(str(verb))
        found = []
        for card in (each for each in self.rules.outline["cards"] if each["card"] in verbs):
            key = card["card"]
            verb = max(sorted(verbs[key]), key=lambda v: (v != _HELD, tally.games("card", key, v)))
            if rate := tally.share("card", key, verb):
                figures = {"effect": rate.above(even), "wins": rate}
                detail = verb if verb == _HELD else f"chosen with “{verb}”"
                found.append((-rate.value, Row(key, card["name"], figures, detail)))
        return Section(
            "cards",
            "Each card's effect on winning",
            "How much more often than usual the players win who chose a card, or else held it at "
            "the end. A card may also stand high because only a player who is ahead can get it. "
            f"Cards that came up in fewer than {_FEWEST_GAMES} games are left out.",
            (Column("effect", "Effect", "points", fair=0), Column("wins", "Win rate")),
            tuple(row for _, row in sorted(found, key=lambda pair: pair[0])),
        )
