"""What outlasts the server: the links, the seats, the game in progress and the records."""

import secrets
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from pnp.errors import Place, failure
from pnp.files import refuse_link, write_atomically
from pnp.source.seats import SEAT_COLOURS

FORMAT = 1
FOLDER = "play"  # in the game's output folder
HOST, SPECTATORS = "host", "spectators"  # every other link is named after its seat's colour
Player = Literal["host", "friend", "bot"]

_FILE = f"{FOLDER}/sitting.json"


def _secret() -> str:
    return secrets.token_urlsafe(16)


def new_links() -> dict[str, str]:
    return {role: _secret() for role in (HOST, SPECTATORS, *SEAT_COLOURS)}


class KeptRecord(BaseModel):
    file: str = Field(pattern=r"^[\w-]+\.json$")
    started: str
    result: str = ""
    seats: list[str]
    moves: int = 0


class Sitting(BaseModel):
    format: int = FORMAT
    links: dict[str, str] = Field(default_factory=new_links)  # by role, the secret
    salt: str = Field(default_factory=_secret)  # for the names of pictures
    port: int | None = Field(default=None, ge=0, le=65535)
    players: dict[str, Player] = {}  # by seat
    names: dict[str, str] = {}  # by role
    game: dict[str, Any] = {}
    records: list[KeptRecord] = []  # oldest first
    is_recording: bool = False  # the last record is of the game on the table

    def role_of(self, secret: str) -> str | None:
        given = secret.encode("utf-8", "replace")
        roles = [
            role for role, own in self.links.items() if secrets.compare_digest(own.encode(), given)
        ]
        return roles[0] if roles else None


def record_file(folder: Path, record: KeptRecord) -> Path:
    return folder / FOLDER / "records" / record.file


def prepare_folder(folder: Path) -> None:
    """Only its owner can read the folder, as it holds the links and the hidden cards."""
    refuse_link(folder, f"{FOLDER}/records")
    (folder / FOLDER).mkdir(mode=0o700, exist_ok=True)


def read_sitting(folder: Path) -> Sitting:
    file = folder / _FILE
    if not file.exists():
        return Sitting()
    try:
        sitting = Sitting.model_validate_json(file.read_bytes())
    except ValidationError:
        message = "this saved game is damaged; delete the file to start afresh"
        raise failure(message, Place(file)) from None
    if sitting.format > FORMAT:
        message = "a newer pnp saved this game; upgrade pnp, or delete the file to start afresh"
        raise failure(message, Place(file))
    return sitting


def write_sitting(folder: Path, sitting: Sitting) -> None:
    prepare_folder(folder)
    write_atomically(folder / _FILE, sitting.model_dump_json().encode())
