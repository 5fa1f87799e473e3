"""Where Tabletop Simulator keeps its saves."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from pnp.errors import Place, Problem, failure, suggestion

GAME = "Tabletop Simulator"
STEAM_APP = "286160"
_STEAM_HOMES = (
    ".steam/steam",
    ".local/share/Steam",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    "snap/steam/common/.local/share/Steam",
)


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


def data_folders(platform: str, home: Path, environment: Mapping[str, str]) -> Iterator[Path]:
    """The places where TTS may be found, the usual one first."""
    if platform == "win32":
        cloud = Path(environment.get("ONEDRIVE") or home / "OneDrive")
        for documents in (*_redirected_documents(), home / "Documents", cloud / "Documents"):
            yield documents / "My Games" / GAME
    elif platform == "darwin":
        yield home / "Library" / GAME
    else:
        yield home / ".local/share" / GAME
        if environment.get("XDG_DATA_HOME"):
            yield Path(environment["XDG_DATA_HOME"], GAME)
        yield home / ".var/app/com.valvesoftware.Steam/.local/share" / GAME
        yield home / "snap/steam/common/.local/share" / GAME
        for library in _steam_libraries(home):  # the Windows build, under Proton
            user = library / "steamapps/compatdata" / STEAM_APP / "pfx/drive_c/users/steamuser"
            yield user / "Documents/My Games" / GAME


def _redirected_documents() -> list[Path]:
    """Windows lets Documents be moved or renamed, and OneDrive does so."""
    if sys.platform == "win32":
        import winreg

        shell = r"Software\Microsoft\Windows\CurrentVersion\Explorer\User Shell Folders"
        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, shell) as key:
            return [Path(os.path.expandvars(winreg.QueryValueEx(key, "Personal")[0]))]
    return []


def _steam_libraries(home: Path) -> Iterator[Path]:
    for steam in (home / each for each in _STEAM_HOMES):
        yield steam
        with suppress(OSError):
            listing = (steam / "steamapps/libraryfolders.vdf").read_text("utf-8", "replace")
            yield from map(Path, re.findall(r'"path"\s+"([^"]+)"', listing))


def _last_used(saves: Path) -> float:
    return max((save.stat().st_mtime for save in saves.glob("*.json") if save.is_file()), default=0)
