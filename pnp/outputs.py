"""Where each file of a build lies, relative to the game's output folder."""

from pathlib import Path

from pnp.files import refuse_link

MANIFEST = "manifest.json"
STAGING = ".pnp-staging"  # present only while a command writes, or after it was killed
ASSETS = "tts/assets"
PAPERS = ("a4", "letter")


def default_folder(game: str) -> Path:
    """The user did not name this folder, so a link in its place may be a stranger's."""
    folder = Path("output", game)
    refuse_link(Path.cwd(), folder, "remove the link, or name the folder that you mean with -o")
    return folder


def print_pdf(game: str, paper: str) -> str:
    return f"print/{game}-{paper}.pdf"


def rulebook_pdf(game: str) -> str:
    return f"print/{game}-rules.pdf"


def card_image(key: str) -> str:
    """The PNG of a face or a back, by its `Card.key`."""
    return f"cards/{key}.png"


def save(game: str) -> str:
    return f"tts/{game}.json"


def thumbnail(game: str) -> str:
    return f"tts/{game}.png"


def saved_object(deck: str) -> str:
    return f"tts/objects/{deck}.json"
