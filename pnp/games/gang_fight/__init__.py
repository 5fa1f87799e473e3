"""Gang Fight's plug-in: what its rules file cannot say about the cards, table and report."""

from dataclasses import replace
from typing import Any

from pnp.gamekit import TTS
from pnp.games.gang_fight import table
from pnp.games.gang_fight.rules import GangFight
from pnp.released.own_rules import released_class
from pnp.rules.language.loading import WRITTEN


# These two import late, since a build needs neither the checker nor the bots.
def _guide(rules: GangFight) -> Any:
    from pnp.games.gang_fight.table_check import GangFightGuide

    return GangFightGuide(rules)


def _report(rules: GangFight) -> Any:
    from pnp.games.gang_fight.report import GangStudy

    return GangStudy(rules)


GAME = replace(
    WRITTEN,
    rules=GangFight,
    lua_folders=(TTS / "games" / "gang-fight", *WRITTEN.lua_folders),
    players=(2, 2),
    table_plan=table.plan,
    table_data=table.lua_data,
    table_guide=_guide,
    report=_report,
)
RULES = released_class(GAME)
