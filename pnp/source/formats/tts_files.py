"""Where Tabletop Simulator keeps its files, and which file a save's link means."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

GAME = "Tabletop Simulator"
STEAM_APP = "286160"
_STEAM_HOMES = (
    ".steam/steam",
    ".local/share/Steam",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    "snap/steam/common/.local/share/Steam",
)
WINE_DRIVE = "drive_c"
_LOCAL = re.compile(r"file:|[a-z]:[\\/]|[\\/]|~[\\/]", re.I)
_SCHEME = re.compile(r"^file:(///(?=/)|//(?=/|[a-z]:))?", re.I)
_DRIVE = re.compile(r"/?([a-z]:/.*)", re.I | re.S)


def is_local(link: str) -> bool:
    return bool(_LOCAL.match(link.strip()))


def local_path(link: str, save: Path) -> Path:
    """The file that a local link means. Under Proton, drive C is the one that holds `save`."""
    text = _SCHEME.sub("", link.strip().replace("\\", "/"))
    if on_drive := _DRIVE.fullmatch(text):
        text = on_drive[1]
        wine = next((folder for folder in save.parents if folder.name == WINE_DRIVE), None)
        if wine and text[0] in "cC":
            text = f"{wine}{text[2:]}"
    return Path(unquote(text))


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
