"""One open page, and the seat that it shows."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pnp.simtable.observations import SPECTATOR
from pnp.web.play.game import Game


def encoded(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"), sort_keys=True)


@dataclass(eq=False)
class Guest:
    role: str  # whose link it was opened with
    send: Callable[[str], None]
    showing: str = SPECTATOR
    curtain: str | None = None  # the seat whose player must say that the others are not looking
    review: dict[str, str] | None = None  # the parts of a record's page, in place of the game's
    _stage: str = ""
    _sent: dict[str, str] = field(default_factory=dict)

    def follow(self, game: Game, own: Sequence[str]) -> None:
        """Someone who plays several seats is shown one at a time."""
        if self._stage != game.stage == "playing":  # a new game, with everyone round the screen
            self.showing, self.review = SPECTATOR, None
        self._stage = game.stage
        if len(own) < 2 or game.stage == "set-up":
            self.showing, self.curtain = own[0] if len(own) == 1 else SPECTATOR, None
            return
        due = [seat for seat in own if seat in game.awaited]
        if self.showing in (due or own):
            self.curtain = None
        elif not game.has_secrets:
            self.showing, self.curtain = (due or own)[0], None
        else:
            waiting = due or own
            self.showing = SPECTATOR
            self.curtain = self.curtain if self.curtain in waiting else waiting[0]

    def show(self, parts: Mapping[str, str]) -> None:
        """Send the parts that differ from what the page has. So nothing is sent, not even an empty
        message, for a change that this page cannot see."""
        changed = {name: text for name, text in parts.items() if self._sent.get(name) != text}
        if changed:
            self._sent |= changed
            self.send("{" + ",".join(f'"{name}":{text}' for name, text in changed.items()) + "}")

    def tell(self, text: str, is_refusal: bool = False) -> None:
        self.send(encoded({"refusal" if is_refusal else "notice": text}))
