"""The rules language. A file goes through `reading` (text to lines), `checking` (lines to a
program) and `generating` (a program to Python and Lua); `compiling` skips those that an edit leaves
as they were. `engine` is what the Python runs on, as tts/language is for the Lua, and `model` puts
it behind the rules interface."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pnp.rules.parts import GameParts


def game_parts(file: Path) -> "GameParts[Any]":
    """The game of a rules file. Loading swaps it for a plug-in's, if the file names one."""
    from pnp.rules.language.loading import parts_for

    return parts_for(file)
