"""What pnp 0.1.0 wrote, or was seen to accept. Never edit the files of release-0.1.0."""

import json
import lzma
import zipfile
from pathlib import Path

RELEASE = Path(__file__).with_name("release-0.1.0")
GAMES = ("kingdom-realms", "gang-fight")


def unpacked(name, folder):
    with zipfile.ZipFile(RELEASE / f"{name}.zip") as archive:
        archive.extractall(folder)
    return folder


def init_copy(game, folder, *edits):
    """What `pnp init --from GAME` made, with (old, new) texts replaced in its project file."""
    file = unpacked(f"init-{game}", folder) / "pnp.yaml"
    text = file.read_text(encoding="utf-8")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    file.write_text(text, encoding="utf-8")
    return folder


def json_lines(name):
    with lzma.open(RELEASE / name, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
