"""Sets the table for a picture of a game in progress."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from pnp.simtable.geometry import on_view
from pnp.simtable.table import Table

_LOOKS, _FRAMES_BETWEEN = 24, 45


def table_in_play(save: Mapping[str, Any]) -> Table | None:
    """The fullest table in the first part of a game between the mod's bots. None without rules."""
    counts = [_cards_shown(table) for table in _moments(save)]
    if not counts:
        return None
    early = counts[: max(1, len(counts) * 3 // 4)]
    return next(islice(_moments(save), early.index(max(early)), None))


def _moments(save: Mapping[str, Any]) -> Iterator[Table]:
    """The one table, each time that its pieces are at rest."""
    if "PNP.start_self_test" not in save.get("LuaScript", ""):
        return
    table = Table(save)
    table.evaluate("PNP.start_self_test()")
    for _ in range(_LOOKS):
        table.advance(_FRAMES_BETWEEN)
        for _ in range(_FRAMES_BETWEEN):
            if not any(piece.moving for piece in table.pieces()):
                break
            table.advance(2)
        if table.faults or table.evaluate("return PNP.self_test_report()"):
            return
        yield table


def _cards_shown(table: Table) -> int:
    return sum(piece.type == "Card" and not piece.face_down for piece in on_view(table))
