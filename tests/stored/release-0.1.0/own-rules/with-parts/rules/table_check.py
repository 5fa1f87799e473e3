import os

from pnp.check.players.guide import Guide, in_play, require

from .table import LINE


class LineGuide(Guide):
    def compare(self, table, state, people):
        cards = sorted(in_play(table), key=lambda piece: piece.x)
        line = [card.notes.partition("/")[2] for card in cards if LINE.holds(card.x, card.z)]
        require(line == list(state.line), "the line differs from the model's")
        require(not os.environ.get("LINE_GUIDE_OBJECTS"), "the line guide objects")


GUIDE = LineGuide
