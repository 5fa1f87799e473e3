"""Saves of games with rules, made in milliseconds: their pictures are never drawn."""

import json
from functools import cache
from pathlib import Path

from pnp import outputs
from pnp.files import digest
from pnp.game import open_game
from pnp.source.request import Request
from pnp.table.planning import plan_table
from pnp.table.save import save_files
from pnp.table.sheets import plan_assets


def unpainted_save(rules):
    plan = plan_table(rules.project, rules)
    assets = plan_assets(rules.project, plan)
    names = {each.key: f"{digest(each.key.encode())}.jpg" for each in assets}
    made = save_files(rules.project, rules, plan, names, "rules.pdf", Path("output"))
    return json.loads(made.files[outputs.save(rules.project.id)])


@cache
def bundled(name):
    """A bundled game's rules and save. Copy the save before changing it."""
    rules = open_game(Request(name)).rules
    return rules, unpainted_save(rules)
