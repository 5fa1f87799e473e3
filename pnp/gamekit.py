"""All that a game's Python needs from pnp: `from pnp.gamekit import GameParts, Rules`.

Each name is imported on first use, so a build does not load the checker or the bots.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pnp.balance.bots import Bot, Turn, greedy_bot
    from pnp.balance.sections import Column, Row, Section, histogram
    from pnp.balance.study import Played, Study, Trial, part
    from pnp.balance.tally import Estimate, Tally
    from pnp.check.play.guide import Guide, Person, as_read, in_play, require, signs
    from pnp.errors import Place, PnpError, Problem, failure, raise_errors, suggestion
    from pnp.files import digest
    from pnp.layout.text.markup import unmarked
    from pnp.resources import TEMPLATES, TTS
    from pnp.rules.columns import rule_cells, unread_columns
    from pnp.rules.interface import BadRecord, IllegalMove, Record, Rules
    from pnp.rules.options import house_rules_of
    from pnp.rules.parts import GameParts, Supplies
    from pnp.simtable.knowledge import is_masked
    from pnp.simtable.observations import SPECTATOR, Piece
    from pnp.simtable.table import Table
    from pnp.source.formats.documents import Document, read_document
    from pnp.source.identity import slug
    from pnp.source.model import Card, Deck, Project
    from pnp.source.paths import find_file
    from pnp.source.settings.models import Settings
    from pnp.table.areas import (
        AWAY,
        SEATS,
        Area,
        every_copy,
        free_id,
        mat_pile,
        mat_prop,
        pile_in,
        scene_pieces,
        shape_of,
        shared_out,
    )
    from pnp.table.plan import Die, Pile, Seat, Spot, TablePlan

_HOMES = {
    "pnp.balance.bots": ("Bot", "Turn", "greedy_bot"),
    "pnp.balance.sections": ("Column", "Row", "Section", "histogram"),
    "pnp.balance.study": ("Played", "Study", "Trial", "part"),
    "pnp.balance.tally": ("Estimate", "Tally"),
    "pnp.check.play.guide": ("Guide", "Person", "as_read", "in_play", "require", "signs"),
    "pnp.errors": ("Place", "PnpError", "Problem", "failure", "raise_errors", "suggestion"),
    "pnp.files": ("digest",),
    "pnp.layout.text.markup": ("unmarked",),
    "pnp.resources": ("TEMPLATES", "TTS"),
    "pnp.rules.columns": ("rule_cells", "unread_columns"),
    "pnp.rules.interface": ("BadRecord", "IllegalMove", "Record", "Rules"),
    "pnp.rules.options": ("house_rules_of",),
    "pnp.rules.parts": ("GameParts", "Supplies"),
    "pnp.simtable.knowledge": ("is_masked",),
    "pnp.simtable.observations": ("SPECTATOR", "Piece"),
    "pnp.simtable.table": ("Table",),
    "pnp.source.formats.documents": ("Document", "read_document"),
    "pnp.source.identity": ("slug",),
    "pnp.source.model": ("Card", "Deck", "Project"),
    "pnp.source.paths": ("find_file",),
    "pnp.source.settings.models": ("Settings",),
    "pnp.table.areas": (
        "AWAY",
        "SEATS",
        "Area",
        "every_copy",
        "free_id",
        "mat_pile",
        "mat_prop",
        "pile_in",
        "scene_pieces",
        "shape_of",
        "shared_out",
    ),
    "pnp.table.plan": ("Die", "Pile", "Seat", "Spot", "TablePlan"),
}
# A type checker needs these written out.
__all__ = [
    "AWAY",
    "SEATS",
    "SPECTATOR",
    "TEMPLATES",
    "TTS",
    "Area",
    "BadRecord",
    "Bot",
    "Card",
    "Column",
    "Deck",
    "Die",
    "Document",
    "Estimate",
    "GameParts",
    "Guide",
    "IllegalMove",
    "Person",
    "Piece",
    "Pile",
    "Place",
    "Played",
    "PnpError",
    "Problem",
    "Project",
    "Record",
    "Row",
    "Rules",
    "Seat",
    "Section",
    "Settings",
    "Spot",
    "Study",
    "Supplies",
    "Table",
    "TablePlan",
    "Tally",
    "Trial",
    "Turn",
    "as_read",
    "digest",
    "every_copy",
    "failure",
    "find_file",
    "free_id",
    "greedy_bot",
    "histogram",
    "house_rules_of",
    "in_play",
    "is_masked",
    "mat_pile",
    "mat_prop",
    "part",
    "pile_in",
    "raise_errors",
    "read_document",
    "require",
    "rule_cells",
    "scene_pieces",
    "shape_of",
    "shared_out",
    "signs",
    "slug",
    "suggestion",
    "unmarked",
    "unread_columns",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
