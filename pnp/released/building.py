"""The `Maker` of pnp 0.1.0, which was given the stamps alone."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from pnp.build.cache.fingerprints import Inputs
from pnp.build.cache.memory import Memory
from pnp.build.output_files import OutputFiles
from pnp.build.ownership import ExistingOutput
from pnp.game import Game
from pnp.render.stamp import Stamp
from pnp.table.plan import TablePlan


class Maker(OutputFiles):
    def __init__(
        self,
        game: Game,
        plan: TablePlan,
        stamps: Mapping[str, Stamp],
        existing: ExistingOutput,
        memory: Memory,
        inputs: Inputs,
    ) -> None:
        laid_out: Any = SimpleNamespace(stamps=stamps, credits=game.project.credits, texts=None)
        super().__init__(game, plan, laid_out, existing, memory, inputs)
