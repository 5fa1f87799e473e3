"""The name that a game is installed under. Two games may have one id, as any two lists called
cards.csv do, and neither may replace the other."""

from itertools import count
from pathlib import Path
from typing import Any

from pnp.commit.staging import Staging
from pnp.errors import PnpError
from pnp.ledger import Ledger
from pnp.source.identity import slug
from pnp.table.reading import State, read_save

ASSETS = "pnp-assets"
_RECORD = ".installed"  # not .json, or TTS would list it as a save


def ledger_of(saves: Staging, name: str) -> Ledger:
    return Ledger(saves, name=f"{ASSETS}/{name}{_RECORD}")


def free_name(saves: Staging, game: str, save: State, source: str) -> str:
    """The name that this source has already; or else the first that no other game has."""
    if not source:
        return game
    by_folder = f"{game}-{slug(Path(source).parent.name, 'copy')[:40]}"
    taken = (file.stem for file in (saves.folder / ASSETS).glob(f"*{_RECORD}"))
    for name in sorted(taken):
        is_candidate = name in (game, by_folder) or name.removeprefix(f"{by_folder}-").isdecimal()
        if is_candidate and ledger_of(saves, name).source == source:
            return name
    names = ((game, by_folder)[at] if at < 2 else f"{by_folder}-{at}" for at in count())
    return next(name for name in names if not _holds_another_game(saves, name, save))


def _holds_another_game(saves: Staging, name: str, save: State) -> bool:
    ledger = ledger_of(saves, name)
    if not ledger.is_ours(f"{name}.json"):
        return False  # the name is free, or the install will stop at a file that is not ours
    if Path(ledger.source).is_absolute() and Path(ledger.source).exists():
        return True
    # Its source has moved, is a link or was never noted. Most cards outlive an edit.
    try:
        theirs, ours = _cards(read_save(ledger.file(f"{name}.json"))), _cards(save)
    except PnpError:
        return True
    return 2 * len(theirs & ours) < min(len(theirs), len(ours))


def _cards(state: State) -> set[tuple[Any, Any]]:
    """The key and the name of each card and piece."""
    inner = (*state.get("ObjectStates", ()), *state.get("ContainedObjects", ()))
    key = state.get("GMNotes", "")
    return {(key, state.get("Nickname"))} if "/" in key else set().union(*map(_cards, inner))
