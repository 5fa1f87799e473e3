"""The parts that a list's columns can play."""

from collections.abc import Iterator
from dataclasses import field

from pnp.source.settings.base import Several, SparseSection


class Roles(SparseSection):
    """The columns that play each role: as a deck's `columns` states them, or as settled."""

    name: str | None = None
    id: str | None = None
    quantity: str | None = None
    layout: str | None = None
    back: str | None = None
    image: str | None = None
    colour: str | None = field(default=None, metadata={"also": "color"})
    cost: str | None = None
    type: Several = ()
    text: Several = ()
    flavour: Several = field(default=(), metadata={"also": "flavor"})
    numbers: Several = ()
    details: Several = ()
    skip: Several = ()

    def items(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each role with its columns."""
        for role, value in self:
            yield role, (value,) if isinstance(value, str) else value or ()

    def stated(self) -> dict[str, tuple[str, ...]]:
        """The roles that were given, even as an empty list."""
        return {role: columns for role, columns in self.items() if role in self.model_fields_set}


def takes_several(role: str) -> bool:
    return bool(getattr(Roles, role) == ())
