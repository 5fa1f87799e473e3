"""Where Tabletop Simulator keeps its saves."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from pnp.errors import Place, Problem, failure, suggestion
from pnp.source.formats.tts_files import GAME, data_folders


def saves_folder(chosen: Path | None) -> Path:
    """The folder that the user chose, or else that of the copy of TTS that saved last."""
    if chosen is not None:
        chosen = chosen.expanduser().resolve()
        if (chosen / "Saves").is_dir():  # TTS's data folder
            return chosen / "Saves"
        if chosen.is_file() or not chosen.parent.is_dir():
            raise failure("there is no such folder; check the path after --saves", Place(chosen))
        return chosen
    candidates = list(data_folders(sys.platform, Path.home(), os.environ))
    found = [folder.resolve() / "Saves" for folder in candidates if folder.is_dir()]
    if not found:
        raise failure(
            f"{GAME} has no data folder here; start it once, "
            "or name its Saves folder with --saves DIR",
            Place(candidates[0]),
        )
    return max(found, key=_last_used)


def unknown_folder(saves: Path) -> Iterator[Problem]:
    """A warning if the folder given with --saves is not there yet, as TTS's own would be."""
    if not saves.exists():
        beside = (each.name for each in saves.parent.iterdir() if each.is_dir())
        hint = suggestion(saves.name, beside) or "; check the path after --saves"
        message = f"this folder did not exist, so pnp made it, and {GAME} may not look there{hint}"
        yield Problem(message, Place(saves), "warning")


def _last_used(saves: Path) -> float:
    return max((save.stat().st_mtime for save in saves.glob("*.json") if save.is_file()), default=0)
