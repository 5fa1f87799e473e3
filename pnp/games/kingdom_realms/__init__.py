"""The plug-in of Kingdom Realms, a lane game by Seth Jaffee. Its rules are in game.rules."""

from dataclasses import replace
from typing import Any

from pnp.gamekit import TTS
from pnp.games.kingdom_realms import presentation, table
from pnp.games.kingdom_realms.rules import KingdomRealms
from pnp.released.own_rules import released_class
from pnp.rules.language.loading import WRITTEN


# These two import late, since a build needs neither the checker nor the bots.
def _guide(rules: KingdomRealms) -> Any:
    from pnp.games.kingdom_realms.table_check import RealmsGuide

    return RealmsGuide(rules)


def _report(rules: KingdomRealms) -> Any:
    from pnp.games.kingdom_realms.report import RealmsStudy

    return RealmsStudy(rules)


GAME = replace(
    WRITTEN,
    rules=KingdomRealms,
    lua_folders=(TTS / "games" / "kingdom-realms", *WRITTEN.lua_folders),
    players=(2, 2),
    supplies=presentation.supplies,
    table_plan=table.plan,
    table_data=table.lua_data,
    table_guide=_guide,
    report=_report,
)
RULES = released_class(GAME)
