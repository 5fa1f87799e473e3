"""A build's save, Saved Objects and assets, copied into TTS's Saves folder."""

import re
from dataclasses import dataclass
from pathlib import Path

from pnp import outputs
from pnp.commit.staging import staged
from pnp.errors import Place, Problem, failure
from pnp.install.naming import ASSETS, free_name, ledger_of
from pnp.manifest import finished_build
from pnp.table.links import file_link, file_name, folder_warnings, links_in, relink
from pnp.table.reading import read_save
from pnp.table.save import encode

OBJECTS = "Saved Objects"
_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)\w[\w ()'+-]{0,79}(?<! )", re.I)


@dataclass(frozen=True, slots=True)
class Installed:
    save: Path
    title: str  # as TTS lists it
    objects: Path
    problems: tuple[Problem, ...] = ()  # warnings and notes


def install(folder: Path, saves: Path, name: str | None = None, source: str = "") -> Installed:
    """Install the build in `folder`, as `name` or else under the game's id. `source` is the file
    or link that it was built from, which tells it from another game with that id."""
    if name is not None and not _NAME.fullmatch(name):
        raise failure(f"`{name}` cannot name a save; use letters, digits, spaces and hyphens")
    manifest = finished_build(folder)
    game = manifest.game
    save = read_save(folder / outputs.save(game))
    problems = folder_warnings(saves)
    with staged(saves, own_links=(OBJECTS, ASSETS)) as staging:
        stem = name or free_name(staging, game, save, source)
        if name:
            save["SaveName"] = name
        elif stem != game:
            save["SaveName"] += f" ({stem.removeprefix(f'{game}-')})"
            message = f"another game is installed as `{game}`, so this one is `{stem}`"
            problems.append(Problem(f"{message}; --name chooses a name", Place(saves), "note"))
        targets = {
            path: f"{OBJECTS}/{stem}/{Path(path).name}"
            for path in manifest.files
            if path.startswith("tts/objects/")
        }
        targets |= {outputs.thumbnail(game): f"{stem}.png", outputs.save(game): f"{stem}.json"}
        ledger = ledger_of(staging, stem)
        ledger.source = source
        assets: dict[str, None] = {}
        for path, target in targets.items():
            if not path.endswith(".json"):
                ledger.add(target, (folder / path).read_bytes())
                continue
            state = save if path == outputs.save(game) else read_save(folder / path)
            assets |= dict.fromkeys(map(file_name, links_in(state, manifest.assets)))
            relink(state, lambda asset: file_link(saves / ASSETS / asset), manifest.assets)
            ledger.add(target, encode(state))
        ledger.add_assets(assets, folder / outputs.ASSETS, ASSETS)
        ledger.commit("rename it, or install under another name with --name")
    objects = saves / OBJECTS / stem
    return Installed(saves / f"{stem}.json", save["SaveName"], objects, tuple(problems))
