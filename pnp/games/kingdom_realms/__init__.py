"""Kingdom Realms, a lane game for two by Seth Jaffee."""

from typing import Any

from pnp.gamekit import TTS, GameParts
from pnp.games.kingdom_realms import presentation, table
from pnp.games.kingdom_realms.rules import KingdomRealms
from pnp.released.own_rules import released_class


# These two import late, since a build needs neither the checker nor the bots.
def _guide(rules: KingdomRealms) -> Any:
    from pnp.games.kingdom_realms.table_check import KingdomRealmsGuide

    return KingdomRealmsGuide(rules)


def _report(rules: KingdomRealms) -> Any:
    from pnp.games.kingdom_realms.report import RealmsStudy

    return RealmsStudy(rules)


GAME = GameParts(
    KingdomRealms,
    lua_folders=(TTS / "games" / "kingdom-realms",),
    players=(2, 2),
    supplies=lambda rules: presentation.supplies(rules.project, rules.edition),
    table_plan=table.plan,
    table_data=table.lua_data,
    table_guide=_guide,
    report=_report,
)
RULES = released_class(GAME)
