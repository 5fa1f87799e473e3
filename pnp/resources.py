"""The folders that ship with pnp: inside the package once installed, beside it in a checkout."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_ROOT = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent

CARD_DATA = _ROOT / "card_data"
EXAMPLES = _ROOT / "examples"
TEMPLATES = _ROOT / "templates"
TTS = _ROOT / "tts"

PROJECT_FILE = "pnp.yaml"


def bundled_games() -> list[str]:
    """The games that a command works on when it is given none."""
    return list(_projects_in(CARD_DATA))


def named_games() -> dict[str, Path]:
    """The folder of every game that a name alone finds: the bundled ones, then the examples."""
    return _projects_in(CARD_DATA) | _projects_in(EXAMPLES)


def _projects_in(folder: Path) -> dict[str, Path]:
    return {file.parent.name: file.parent for file in sorted(folder.glob(f"*/{PROJECT_FILE}"))}


def cache_folder() -> Path:
    """Where pnp keeps what it can make again; the variable PNP_CACHE overrides it."""
    if chosen := os.environ.get("PNP_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("pnp", appauthor=False)
