"""The Global script and screen of a game with rules: the shared runtime around the game's Lua."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pnp.lua.bundling import bundle
from pnp.resources import TTS
from pnp.rules.interface import Rules
from pnp.source.model import Deck
from pnp.table import sizes
from pnp.table.areas import shape_of
from pnp.table.objects import plain
from pnp.table.plan import TablePlan, every_copy
from pnp.table.planning import has_written_table, plan_table

RUNTIME = TTS / "runtime"
MODULES = (RUNTIME, TTS, TTS / "released")  # where `require` looks, after the game's own folder
NO_WIDTH = "\u200b"
CARD_LIFT = 0.04

# The screen's slots and heights in pixels. The XML is made from them, and the Lua fills it in.
SCREEN = {
    "options": 14,
    "option_height": 48,
    "setup_height": 182,
    "line_height": 20,
    "picks": 24,
    "pick_columns": 3,
    "pick_height": 60,
    "picker_height": 72,
    "rows": 6,
    "row_height": 96,
    "log_height": 170,
    "board_height": 62,
    "facts": 18,
    "fact_height": 38,
    "choices": 24,
    "roomy": {"slots": 15, "columns": 5, "width": 176, "height": 54},
    "compact": {"slots": 24, "columns": 8, "width": 110, "height": 46},
    "note_height": 36,
    "turn_height": 60,
}


@dataclass(frozen=True, slots=True)
class Script:
    lua: str
    xml: str


def mod_script(rules: Rules[Any]) -> Script:
    project = rules.project
    plan = plan_table(project, rules)
    seats = [seat.colour for seat in plan.seats]
    parts = rules.game_parts
    data = {
        "title": project.title,
        "seats": seats,
        "no_width": NO_WIDTH,
        "screen": SCREEN,
        "areas": [area.for_lua() for area in plan.areas],
        "rules": rules.lua_data(),
        "table": _table_data(rules),
        **_pieces((*project.decks, *plan.props), plan),
    }
    lua = bundle(RUNTIME / "main.lua", [*parts.lua_folders, *MODULES], data)
    return Script(lua, _screen(project.title, tuple(seats)))


def _table_data(rules: Rules[Any]) -> Any:
    if rules.game_parts.table_data:
        return rules.game_parts.table_data(rules)
    if has_written_table(rules):
        from pnp.table.written.layout import written_layout

        return written_layout(rules)
    return {}


def _pieces(decks: tuple[Deck, ...], plan: TablePlan) -> dict[str, Any]:
    """How to know the save's own piles by their GMNotes, and how each deck's pieces lie."""
    by_id = {deck.id: deck for deck in decks}
    stock = {die.role: True for die in plan.dice}
    stock |= {plan.notes_of(bag): True for bag in plan.bags if bag.keys}
    boards = {}
    for pile in plan.piles:
        deck = by_id[pile.deck]
        ids = pile.cards or every_copy(deck)
        notes = f"{deck.id}/{ids[0]}" if len(ids) == 1 else f"deck:{deck.id}"
        stock[notes] = True
        if deck.kind == "board" and pile.locked:
            boards[notes] = {"depth": round(sizes.footprint(deck, pile.scale)[1], 3)}
    return {
        "stock": stock,
        "boards": boards,
        "ground": round(sizes.SURFACE + sizes.TILE_THICKNESS * bool(boards), 3),
        "decks": {
            deck.id: {
                "scale": round(sizes.object_scale(deck), 4),
                "turn": sizes.rotation(deck, 0),
                "shape": shape_of(deck),
                "lift": CARD_LIFT if deck.kind == "cards" else 0.01,
                "rise": round(sizes.lift(deck), 4),
                "is_solid": deck.kind in sizes.SOLID,
            }
            for deck in decks
        },
    }


@lru_cache(maxsize=1)
def _screen(title: str, seats: tuple[str, ...]) -> str:
    from jinja2 import Environment, StrictUndefined

    source = (RUNTIME / "screen.xml").read_text(encoding="utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(source)
    shown = plain(" ".join(title.split())).replace("<", f"<{NO_WIDTH}")
    return template.render(title=shown, seats=seats, **SCREEN) + "\n"
