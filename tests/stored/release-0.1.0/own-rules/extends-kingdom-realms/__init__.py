from dataclasses import replace

from pnp.games.kingdom_realms import RULES as KingdomRealms


class RULES(KingdomRealms):
    def __init__(self, project):
        super().__init__(project)
        decks = tuple(
            replace(deck, cards=tuple(replace(c, text=f"{c.text} Have fun.") for c in deck.cards))
            for deck in self.project.decks
        )
        self.project = replace(self.project, decks=decks)

    def evaluate(self, state, player):
        return super().evaluate(state, player) / 2
