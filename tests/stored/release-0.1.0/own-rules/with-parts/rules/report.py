from pnp.balance.sections import Column, Row, Section
from pnp.balance.study import Study


class LootStudy(Study):
    def observe(self, game, tally):
        super().observe(game, tally)
        tally.add(("haul",), max(game.end.scores))

    def sections(self, tally):
        row = Row("haul", "The richer player's gold", {"mean": tally.mean("haul")})
        own = Section(
            "hauls", "Hauls", "In all games.", (Column("mean", "Mean", "number"),), (row,)
        )
        return [*super().sections(tally), own]


STUDY = LootStudy
