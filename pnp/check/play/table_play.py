"""Playing the built save on the simulated table."""

from collections.abc import Iterator, Mapping
from typing import Any

from pnp.check.built import Built
from pnp.check.play.guide import Disagreement, Guide, require
from pnp.check.play.playthrough import Playthrough
from pnp.errors import Place, Problem
from pnp.resources import TTS
from pnp.rules.interface import Rules
from pnp.simtable.table import Table
from pnp.table.planning import has_written_table, plan_table

ENOUGH_ACTIONS = 70  # whole games are played until they have had this many
MOST_GAMES = 5
MOST_BUTTONS = 40
SELF_TEST_SECONDS = 1800
WRITTEN_TABLE = TTS / "language" / "table.lua"


def check_table_play(built: Built) -> Iterator[Problem]:
    file, save = built.save_file, built.save
    if save is None:
        return
    try:
        table = _play(save, built.rules) if built.rules else _press_everything(save)
    except Disagreement as error:
        yield Problem(f"on the simulated table: {error}", Place(file))
        return
    except (LookupError, TypeError, ValueError):  # its saved state or its record has another shape
        message = "on the simulated table: this is not the mod that pnp builds; build it again"
        yield Problem(message, Place(file))
        return
    for fault in dict.fromkeys(table.faults):
        yield Problem(f"on the simulated table: {fault}", Place(file))
    for trap in dict.fromkeys(table.traps):
        yield Problem(f"on the simulated table: {trap}", Place(file), "warning")
    if table.unchecked:
        calls = ", ".join(sorted(set(table.unchecked)))
        yield Problem(
            f"not checked, as the simulated table lacks them: {calls}", Place(file), "note"
        )


def guide_to(rules: Rules[Any]) -> Guide[Any] | None:
    """None for a game that has a table of its own but does not say how to read it."""
    parts = rules.game_parts
    if parts.table_guide:
        guide: Guide[Any] = parts.table_guide(rules)
        return guide
    if has_written_table(rules) and parts.lua_file("table.lua") == WRITTEN_TABLE:
        from pnp.check.play.written.guide import WrittenGuide

        return WrittenGuide(rules)
    return None if parts.lua_file("table.lua") else Guide(rules)


def seat_colours(rules: Rules[Any]) -> list[str]:
    return [seat.colour for seat in plan_table(rules.project, rules).seats]


def _play(save: Mapping[str, Any], rules: Rules[Any]) -> Table:
    # The rules language is slow to import, and a table without rules needs none of it.
    from pnp.check.play.written.guide import WrittenGuide
    from pnp.check.play.written.playthrough import play_every_count

    guide, colours = guide_to(rules), seat_colours(rules)
    if guide is None:
        return run_self_test(save, colours[0])
    if isinstance(guide, WrittenGuide):
        return play_every_count(save, guide, colours)
    actions = 0
    for seed in range(MOST_GAMES):
        game = Playthrough(save, guide, colours, seed, "bot" if seed % 2 else "people")
        game.run()
        actions += game.counts.total()
        if actions >= ENOUGH_ACTIONS:
            break
    return game.table


def run_self_test(save: Mapping[str, Any], colour: str, seed: int = 0) -> Table:
    """Press the mod's own self-test button, and require that it passes."""
    table = Table(save, seed, (colour,))
    table.click(colour, "self-test")
    table.settle(SELF_TEST_SECONDS)
    tabs = {tab.title: tab.body for tab in table.notebook}
    report = tabs.get("Errors") or tabs.get("Self-test") or "the self-test does not finish"
    require(table.faults or report.startswith("Self-test passed"), " ".join(report.split()))
    return table


def _press_everything(save: Mapping[str, Any]) -> Table:
    zones = [each for each in save["ObjectStates"] if isinstance(each, dict)]
    colours = [str(each.get("FogColor")) for each in zones if each.get("Name") == "HandTrigger"]
    table = Table(save, 0, tuple(dict.fromkeys(colours)) or ("White",))
    who = next(iter(table.seated), "White")
    for control in table.controls(who)[:MOST_BUTTONS]:
        table.click(who, control.id)
        table.settle()
    buttons = [(piece.guid, each.index) for piece in table.pieces() for each in piece.buttons]
    for guid, index in buttons[:MOST_BUTTONS]:
        table.press(who, guid, index)
        table.settle()
    table.reload()
    table.settle()
    return table
