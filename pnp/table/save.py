"""The save, and each deck as a Saved Object."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pnp import outputs
from pnp.errors import Problem
from pnp.rules.interface import Rules
from pnp.source.model import Project
from pnp.table import sizes
from pnp.table.base.arranged import Base
from pnp.table.base.marks import mark_pieces, sealed
from pnp.table.free_script import TableScript, free_script
from pnp.table.links import file_link
from pnp.table.markings import Ground, add_snap_points, outlines
from pnp.table.objects import Objects, plain, tint
from pnp.table.plan import Pile, Spot, TablePlan
from pnp.table.reading import State

TTS_VERSION = "v13.2.2"  # the newest whose saves we have compared ours with
CREDITS_TAB = "Credits"
# The runtime writes in these. They are in the save because a host in Grey cannot add a tab.
RULES_TABS = ("Moves", "Record", "Self-test", "Errors")


@dataclass(frozen=True, slots=True)
class SaveFiles:
    files: dict[str, bytes]  # by path in the output folder
    inputs: tuple[Path, ...]
    problems: tuple[Problem, ...] = ()


class DraftSave(NamedTuple):
    """The save as data, before its script is sealed."""

    save: State
    script: TableScript
    objects: Objects
    inputs: tuple[Path, ...]
    problems: tuple[Problem, ...] = ()


def save_files(
    project: Project,
    rules: Rules[Any] | None,
    plan: TablePlan,
    asset_names: Mapping[str, str],
    rulebook_asset: str | None,
    folder: Path,
    credits: Iterable[str] = (),
    printed: Mapping[str, Sequence[str]] | None = None,
) -> SaveFiles:
    save, script, objects, inputs, problems = draft_save(
        project, rules, plan, asset_names, rulebook_asset, folder, credits, printed
    )
    if script.lua or script.xml:
        save["LuaScript"] = sealed(script.lua, script.xml)
    files = {outputs.save(project.id): encode(save)}
    for deck in project.decks:
        if deck.pieces:
            pile = Pile(deck.id, Spot(0, 0), face_up=deck.kind != "cards")
            saved = _blank_save() | {"ObjectStates": [objects.pile(pile, sizes.SURFACE)]}
            mark_pieces(saved["ObjectStates"], project.id)
            files[outputs.saved_object(deck.id)] = encode(saved)
    return SaveFiles(files, inputs, problems)


def draft_save(
    project: Project,
    rules: Rules[Any] | None,
    plan: TablePlan,
    asset_names: Mapping[str, str],
    rulebook_asset: str | None,
    folder: Path,
    credits: Iterable[str],
    printed: Mapping[str, Sequence[str]] | None,
) -> DraftSave:
    """`asset_names` gives each AssetPlan's file by its key; `credits` are those of the art;
    `printed` has the texts on each face, by Card.key."""
    assets = folder.resolve() / outputs.ASSETS

    def link_of(name: str) -> str:
        return file_link(assets / name)

    settings = project.table
    decks = (*project.decks, *plan.props)
    objects = Objects(decks, settings.dpi, lambda asset: asset_names[asset.key], link_of, printed)
    ground = Ground(decks, plan)
    states = [objects.hand(seat) for seat in plan.seats]
    piles = [objects.pile(pile, ground.at(pile.spot, before=pile)) for pile in plan.piles]
    snap_points = add_snap_points(plan, ground, piles)
    states += piles
    states += [objects.bag(bag, plan.notes_of(bag), ground.at(bag.spot)) for bag in plan.bags]
    for counter in plan.counters:
        states.append(objects.counter(counter, plan.notes_of(counter), ground.at(counter.spot)))
    for label in plan.labels:
        colour = plan.seats[label.seat - 1].colour if label.seat else ""
        states.append(objects.label(label, colour, ground.at(label.spot)))
    states += [objects.die(die, ground.at(die.spot)) for die in plan.dice]
    if plan.rulebook and rulebook_asset:
        states.append(objects.rulebook(plan.rulebook, link_of(rulebook_asset), project.title))

    mark_pieces(states, project.id)
    base = Base(project, folder) if settings.base else None
    if base:
        states = base.take_pieces(states)

    if rules:
        from pnp.table.rules_script import mod_script

        ruled = mod_script(rules)
        script = TableScript(ruled.lua, ruled.xml)
    else:
        script = free_script(project, settings, states, plan)
    save = {
        **_blank_save(),
        **_room(),
        **({"Table": "Table_Custom", "TableURL": objects.surface} if objects.surface else {}),
        "SaveName": plain(f"{project.title} {project.version}".strip()),
        "GameMode": plain(project.title),
        "VersionNumber": TTS_VERSION,
        "PlayerCounts": list(project.players),
        "TabStates": _notebook(project, credits, RULES_TABS if rules else ()),
        "SnapPoints": snap_points,
        **({"VectorLines": lines} if (lines := list(outlines(plan, ground))) else {}),
        "LuaScript": script.lua,
        "XmlUI": script.xml,
        "ObjectStates": states,
    }
    if not base:
        return DraftSave(save, script, objects, script.inputs)
    save = base.take_rest(save)
    return DraftSave(save, script, objects, (*script.inputs, *base.inputs), tuple(base.problems))


def encode(save: State) -> bytes:
    """JSON with an object a line: indenting it is many times slower, and triples its size."""
    text = json.dumps(save, separators=(",", ":"))
    return (text.replace('{"GUID":', '\n{"GUID":') + "\n").encode("ascii")


def _notebook(project: Project, art_credits: Iterable[str], blank_tabs: Sequence[str]) -> State:
    designer = project.designer and f"Designed by {project.designer}"
    credits = "\n".join(filter(None, dict.fromkeys((designer, *project.credits, *art_credits))))
    about = f"{project.title} {project.version}".strip() + f"\n\n{project.description}"
    tabs = [("About", about.strip()), (CREDITS_TAB, credits)]
    tabs = [tab for tab in tabs if tab[1]] + [(title, "") for title in blank_tabs]
    return {
        str(number): {
            "title": title,
            "body": plain(body),
            "color": "Grey",
            "visibleColor": tint("grey"),
            "id": number,
        }
        for number, (title, body) in enumerate(tabs)
    }


def _blank_save() -> State:
    return {
        "SaveName": "",
        "Date": "",
        "VersionNumber": "",
        "GameMode": "",
        "GameType": "",
        "GameComplexity": "",
        "Tags": [],
        "Gravity": 0.5,
        "PlayArea": 0.5,
        "Table": "",
        "Sky": "",
        "Note": "",
        "Rules": "",
        "TabStates": {},
        "LuaScript": "",
        "LuaScriptState": "",
        "XmlUI": "",
    }


def _room() -> State:
    """TTS's own defaults, around the table that it calls Rectangle."""
    grey = {"r": 0.5, "g": 0.5, "b": 0.5}
    return {
        "Table": "Table_RPG",
        "Sky": "Sky_Museum",
        "Grid": {
            "Type": 0,
            "Lines": False,
            "Color": tint("black"),
            "Opacity": 0.75,
            "ThickLines": False,
            "Snapping": False,
            "Offset": False,
            "BothSnapping": False,
            "xSize": 2.0,
            "ySize": 2.0,
            "PosOffset": {"x": 0.0, "y": 1.0, "z": 0.0},
        },
        "Lighting": {
            "LightIntensity": 0.54,
            "LightColor": {"r": 1.0, "g": 0.9804, "b": 0.8902},
            "AmbientIntensity": 1.3,
            "AmbientType": 0,
            "AmbientSkyColor": grey,
            "AmbientEquatorColor": grey,
            "AmbientGroundColor": grey,
            "ReflectionIntensity": 1.0,
            "LutIndex": 0,
            "LutContribution": 1.0,
        },
        "Hands": {"Enable": True, "DisableUnused": False, "Hiding": 0},
        "ComponentTags": {"labels": []},
        "Turns": {
            "Enable": False,
            "Type": 0,
            "TurnOrder": [],
            "Reverse": False,
            "SkipEmpty": False,
            "DisableInteractions": False,
            "PassTurns": True,
            "TurnColor": "",
        },
        "DecalPallet": [],
    }
