"""One version of a game. It is worked out from the source, so it need not wait for a build."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from pnp import outputs
from pnp.build.cache.fingerprints import Inputs
from pnp.build.cache.memory import Memory, memory_store, recipe
from pnp.build.cache.source import ReadSource, read_source
from pnp.build.laid_out_cards import LaidOutCards
from pnp.errors import raise_errors
from pnp.game import with_rules
from pnp.manifest import read_manifest
from pnp.render.stamp import Stamp
from pnp.rules.interface import Rules
from pnp.rules.loading import blamed_on
from pnp.rules.options import house_rules_of
from pnp.source.model import Project
from pnp.source.request import Request
from pnp.table.links import file_name
from pnp.table.planning import plan_table
from pnp.table.reading import State
from pnp.table.save import draft_save
from pnp.table.sheets import AssetPlan, plan_assets

_RULEBOOK = "rulebook.pdf"


@dataclass
class Edition:
    project: Project
    has_rules: bool
    house_rules: Mapping[str, bool]  # whether the project has each on
    folder: Path
    faces: Mapping[str, Stamp]  # by Card.key
    assets: Mapping[str, AssetPlan]  # by the name that the save links to
    save: State
    rulebook: bytes | None  # the last build's, until the build of this version has finished
    # What the next version can reuse:
    source: ReadSource
    memory: Memory

    @property
    def stamp(self) -> object:
        """Differs between two versions."""
        return [stamp.name for stamp in self.faces.values()], self.save

    @cached_property
    def hand_zones(self) -> dict[str, State]:
        """By colour, in the order of the seats, where each hand lies."""
        zones = (each for each in self.save["ObjectStates"] if each.get("Name") == "HandTrigger")
        return {zone["FogColor"]: zone["Transform"] for zone in zones}

    def asset(self, link: str) -> AssetPlan | None:
        return self.assets.get(file_name(link))

    def size_of(self, link: str) -> tuple[int, int] | None:
        if (plan := self.asset(link)) is None:
            return None
        return plan.columns * plan.cell_size[0], plan.rows * plan.cell_size[1]


def _house_rules(rules: Rules[Any]) -> dict[str, bool]:
    if not rules.house_rules:
        return {}
    with blamed_on(rules):
        chosen = house_rules_of(rules.new_record(Random(0)), rules.house_rules)
    return {name: name in chosen for name in rules.house_rules}


def built_rulebook(folder: Path) -> bytes | None:
    manifest = read_manifest(folder)
    if manifest is None or (path := outputs.rulebook_pdf(manifest.game)) not in manifest.files:
        return None
    return (folder / path).read_bytes()


def open_edition(request: Request, folder: Path, earlier: Edition | None = None) -> Edition:
    """The source as it stands. `folder` holds a build of it, or of the `earlier` version."""
    memory = earlier.memory if earlier else memory_store(folder).load(Memory) or Memory()
    inputs = Inputs(time.time_ns(), memory.files)
    source = read_source(request, inputs, earlier.source if earlier else None)
    game = with_rules(source.project)
    project, plan = game.project, plan_table(game.project, game.rules)
    laid_out = LaidOutCards(project, inputs, memory.cards, props=plan.props)
    raise_errors((*project.problems, *plan.problems, *laid_out.problems))
    # The names outlast edits, so a table that is played on in a new version keeps its pictures.
    assets = {f"{recipe(each.key)}.jpg": each for each in plan_assets(project, plan)}
    names = {each.key: name for name, each in assets.items()}
    rulebook = _RULEBOOK if project.rulebook else None
    draft = draft_save(
        project, game.rules, plan, names, rulebook, folder, laid_out.credits, laid_out.texts
    )
    inputs.use((*project.inputs, *draft.inputs))
    return Edition(
        project=project,
        has_rules=game.rules is not None,
        house_rules=_house_rules(game.rules) if game.rules else {},
        folder=folder,
        faces=laid_out.stamps,
        assets=assets,
        save=draft.save,
        rulebook=earlier.rulebook if earlier else built_rulebook(folder),
        source=source,
        memory=Memory(laid_out.reusable, files=inputs.used),
    )
