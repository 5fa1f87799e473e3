"""One source of cards becomes print sheets, card images and a Tabletop Simulator save."""

from typing import TYPE_CHECKING, Any

from pnp.released import imports as _released_imports

__version__ = "0.1.0"
__all__ = ["PnpError", "build_game", "check_game", "load"]

_released_imports.install()

if TYPE_CHECKING:
    from pnp.api import PnpError, build_game, check_game, load


def __getattr__(name: str) -> Any:
    """Import the API on first use, so that the command line starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'pnp' has no attribute {name!r}")
    from pnp import api

    return getattr(api, name)
