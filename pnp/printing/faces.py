"""The faces of one print, laid out in colour or in low ink."""

from collections.abc import Iterable, Sequence

from pnp.drawing.items import Drawing
from pnp.errors import raise_errors
from pnp.layout.engine import LayoutEngine
from pnp.parallel import OnProgress
from pnp.printing.lettering import Lettering
from pnp.printing.low_ink_deck import low_ink_deck
from pnp.render.stamp import Stamp, compile_drawing
from pnp.source.model import Project


class Faces:
    """Each is laid out when it is first asked for. All are by Card.key."""

    def __init__(self, project: Project, progress: OnProgress) -> None:
        self._project = project
        self._progress = progress
        self._engine = LayoutEngine(project)
        self._drawings: dict[str, Drawing] = {}
        self._stamps: dict[str, Stamp] = {}
        self._low_ink: dict[str, Drawing] = {}

    def drawings(self, keys: Sequence[str]) -> dict[str, Drawing]:
        self._drawings |= self._lay_out((k for k in keys if k not in self._drawings), self._engine)
        return {key: self._drawings[key] for key in keys}

    def stamps(self, keys: Sequence[str]) -> dict[str, Stamp]:
        for key, drawing in self.drawings(keys).items():
            if key not in self._stamps:
                self._stamps[key] = compile_drawing(drawing)
        return {key: self._stamps[key] for key in keys}

    def in_low_ink(self, keys: Sequence[str]) -> dict[str, Drawing]:
        """Whole decks are compared, so that a card comes out the same in any selection."""
        if missing := set(keys) - self._low_ink.keys():
            engine, lettering = LayoutEngine(self._project, low_ink=True), Lettering(self._project)
            for deck in self._project.decks:
                fronts = [card.key for card in deck.cards]
                fronts = [] if missing.isdisjoint(fronts) else fronts
                backs = [back.key for back in deck.backs if back.key in missing]
                hashes = {key: stamp.name for key, stamp in self.stamps(fronts).items()}
                plain = self._lay_out(fronts + backs, engine)
                self._low_ink |= low_ink_deck(deck, plain, hashes, lettering)
        return {key: self._low_ink[key] for key in keys}

    def _lay_out(self, keys: Iterable[str], engine: LayoutEngine) -> dict[str, Drawing]:
        keys = list(keys)
        drawings = {}
        for done, key in enumerate(keys, 1):
            drawings[key] = engine.drawing_of(key)
            self._progress("Laying out cards", done, len(keys))
        raise_errors(problem for drawing in drawings.values() for problem in drawing.problems)
        return drawings
