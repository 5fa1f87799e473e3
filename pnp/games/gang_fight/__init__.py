"""Gang Fight: a two-player street fight, after an idea of Michael Wenman's."""

from typing import Any

from pnp.gamekit import TTS, GameParts
from pnp.games.gang_fight import table
from pnp.games.gang_fight.rules import GangFight
from pnp.released.own_rules import released_class


# These two import late, since a build needs neither the checker nor the bots.
def _guide(rules: GangFight) -> Any:
    from pnp.games.gang_fight.table_check import GangFightGuide

    return GangFightGuide(rules)


def _report(rules: GangFight) -> Any:
    from pnp.games.gang_fight.report import GangStudy

    return GangStudy(rules)


GAME = GameParts(
    GangFight,
    lua_folders=(TTS / "games" / "gang-fight",),
    players=(2, 2),
    supplies=GangFight.supplied_cards,
    table_plan=table.plan,
    table_data=table.lua_data,
    table_guide=_guide,
    report=_report,
)
RULES = released_class(GAME)
