"""One built version of a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image

from pnp import outputs
from pnp.files import digest
from pnp.game import open_game
from pnp.manifest import finished_build
from pnp.rules.interface import Rules
from pnp.rules.loading import blamed_on
from pnp.rules.options import house_rules_of
from pnp.simtable.engine import SizeOf
from pnp.source.model import Project
from pnp.source.request import Request
from pnp.table.links import file_name
from pnp.table.reading import State, read_save


@dataclass(frozen=True)
class Edition:
    project: Project
    has_rules: bool
    house_rules: Mapping[str, bool]  # whether the project has each on
    folder: Path
    files: Mapping[str, str]  # hashes, by path in the folder
    save: State
    rulebook: bytes | None

    @property
    def stamp(self) -> str:
        """Differs between two versions."""
        return digest(repr(sorted(self.files.items())).encode())

    @property
    def hand_zones(self) -> dict[str, State]:
        """By colour, in the order of the seats, where each hand lies."""
        zones = (each for each in self.save["ObjectStates"] if each.get("Name") == "HandTrigger")
        return {zone["FogColor"]: zone["Transform"] for zone in zones}

    def asset(self, link: str) -> str | None:
        """The path of the built file that a link in the save means."""
        path = f"{outputs.ASSETS}/{file_name(link)}"
        return path if path in self.files else None

    def size_of(self) -> SizeOf:
        @cache
        def pixels(link: str) -> tuple[int, int] | None:
            try:
                with Image.open(self.folder / (self.asset(link) or "")) as image:
                    return image.size
            except OSError:
                return None

        return pixels


def _house_rules(rules: Rules[Any]) -> dict[str, bool]:
    if not rules.house_rules:
        return {}
    with blamed_on(rules):
        chosen = house_rules_of(rules.new_record(Random(0)), rules.house_rules)
    return {name: name in chosen for name in rules.house_rules}


def open_edition(request: Request, folder: Path) -> Edition:
    """The build in `folder`, which must be up to date."""
    game, manifest = open_game(request), finished_build(folder)
    rulebook = outputs.rulebook_pdf(manifest.game)
    return Edition(
        project=game.project,
        has_rules=game.rules is not None,
        house_rules=_house_rules(game.rules) if game.rules else {},
        folder=folder,
        files=manifest.files,
        save=read_save(folder / outputs.save(manifest.game)),
        rulebook=(folder / rulebook).read_bytes() if rulebook in manifest.files else None,
    )
