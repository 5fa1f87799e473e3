"""What each part of the checker is given."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pnp import outputs
from pnp.errors import PnpError
from pnp.rules.interface import Rules
from pnp.source.model import Project
from pnp.table.base.own_part import own_part
from pnp.table.reading import State, read_save


@dataclass(frozen=True)
class Built:
    """An output folder, and the source and model that it should agree with."""

    folder: Path
    project: Project
    rules: Rules[Any] | None

    @property
    def save_file(self) -> Path:
        return self.folder / outputs.save(self.project.id)

    def our_part(self, save: State) -> State:
        """What came from a base is only compared with the base."""
        if not self.project.table.base:
            return save
        return own_part(save, {file.name for file in (self.folder / outputs.ASSETS).glob("*")})

    @cached_property
    def save(self) -> State | None:
        """None if it cannot be read, which the check of the save reports."""
        try:
            return self.our_part(read_save(self.save_file))
        except PnpError:
            return None
