"""Looking at the simulated table. Only what has changed is read again."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pnp.simtable import knowledge
from pnp.simtable.engine import Engine
from pnp.simtable.observations import (
    GAME_MASTER,
    SPECTATOR,
    Button,
    Control,
    Fault,
    Knowledge,
    Message,
    Piece,
    Screen,
    Tab,
)

_SEPARATOR = "\x1f"  # between the items of a list in a row of views.lua


@lru_cache(maxsize=256)
def _colours(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _items(joined: str | bool) -> tuple[str, ...]:
    return tuple(joined.split(_SEPARATOR)) if isinstance(joined, str) else ()


def _rows(values: Sequence[Any], width: int) -> list[Sequence[Any]]:
    return [values[at : at + width] for at in range(0, len(values), width)]


class Observer:
    """The all-seeing eye of the checker, and what each person's own eyes see."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._is_stale = True
        self._by_id: dict[int, Piece] = {}
        self._by_guid: dict[str, Piece] = {}
        self._faults: list[Fault] = []
        self._unchecked: list[str] = []
        self._messages: list[Message] = []
        self._screens: dict[str, Screen] = {}
        self._ui_version = 0

    def _change(self, name: str, *arguments: Any) -> Any:
        """Call the engine for something that may change the table."""
        self._is_stale = True
        return self._engine(name, *arguments)

    def _refresh(self) -> None:
        if not self._is_stale:
            return
        self._is_stale, engine = False, self._engine
        while row := engine("next_change"):
            self._note_change(row)
        faults, unchecked, messages, ui_version = engine("counts")
        for at in range(len(self._faults), faults):
            message, script, line = engine("fault", at + 1)
            self._faults.append(Fault(message, script, line or None))
        for at in range(len(self._unchecked), unchecked):
            self._unchecked.append(engine("unchecked", at + 1))
        for at in range(len(self._messages), messages):
            text, to = engine("message", at + 1)
            self._messages.append(Message(text, to or None))
        if ui_version != self._ui_version:
            self._ui_version = ui_version
            self._screens.clear()

    def _note_change(self, row: int | tuple[Any, ...]) -> None:
        if isinstance(row, int):
            if (gone := self._by_id.pop(row, None)) and self._by_guid.get(gone.guid) is gone:
                del self._by_guid[gone.guid]
            return
        number, button_count, tags, hidden, invisible, contents, names = row[:7]
        highlight, held_by, hand, value, text, guid = row[7:13]
        if button_count is False:
            buttons = self._by_id[number].buttons
        else:
            buttons = tuple(
                Button(index, *self._engine("button", guid, index)) for index in range(button_count)
            )
        lists = _items(tags), _colours(hidden), _colours(invisible), _items(contents), _items(names)
        optional = (
            highlight or None,
            held_by or None,
            hand or None,
            None if value is False else value,
        )
        piece = Piece._make((*row[12:], *lists, *optional, buttons, text))
        self._by_id[number] = self._by_guid[guid] = piece

    def pieces(self) -> list[Piece]:
        """Every object that is not inside another, oldest first."""
        self._refresh()
        return list(self._by_id.values())

    def piece(self, guid: str) -> Piece | None:
        self._refresh()
        return self._by_guid.get(guid)

    @property
    def faults(self) -> list[Fault]:
        """Errors that reached TTS, and misuse of its API even if a pcall swallowed the error."""
        self._refresh()
        return self._faults

    @property
    def unchecked(self) -> list[str]:
        """The documented calls that scripts made and this table does not simulate."""
        self._refresh()
        return self._unchecked

    @property
    def traps(self) -> list[str]:
        """What the mod does that TTS allows, but is reported to handle badly."""
        return str(self._engine("traps")).splitlines()

    @property
    def messages(self) -> list[Message]:
        """The chat, which outlasts loads and rewinds."""
        self._refresh()
        return self._messages

    @property
    def notebook(self) -> list[Tab]:
        return [Tab(*row) for row in _rows(self._engine("notebook")[2:], 3)]

    @property
    def seated(self) -> tuple[str, ...]:
        return tuple(self._engine("seated").split())

    def _screen(self, who: str) -> Screen:
        self._refresh()
        if who not in self._screens:
            rows = _rows(self._engine("screen", who)[2:], 7)
            self._screens[who] = Screen(
                [
                    Control(name, tag, text, is_on, _items(options))
                    for name, tag, text, _, usable, is_on, options in rows
                    if usable
                ],
                {row[0]: row[2] for row in rows if row[2]},
                tuple(row[3] for row in rows if row[3]),
            )
        return self._screens[who]

    def controls(self, who: str) -> list[Control]:
        """What `who` can use on screen now."""
        return list(self._screen(who).controls)

    def ui_text(self, who: str) -> dict[str, str]:
        """By id, every text on the screen of `who`."""
        return dict(self._screen(who).texts)

    def attribute(self, element: str, name: str) -> str | None:
        value: str | None = self._engine("attribute", element, name)
        return value

    def screen_rows(self, who: str) -> list[dict[str, Any]]:
        """The depth, id, tag, text and attributes of each element on the screen of `who`."""
        rows: list[dict[str, Any]] = self._engine.data("screen_tree", who)
        return rows

    def snap_points(self) -> list[tuple[float, float]]:
        """The x and z of each, with those that are on objects."""
        return [(point["x"], point["z"]) for point in self._engine.data("snap_points") or ()]

    def surface(self, guid: str) -> dict[str, Any]:
        """The save data that says what the top of a piece looks like."""
        data: dict[str, Any] = self._engine.data("surface", guid)
        return data

    def knowledge(self, who: str) -> Knowledge:
        """All that `who` can find out by looking, hovering, peeking, searching and reading."""
        pieces, screen = self.pieces(), self._screen(who)
        texts = [text for piece in pieces for text in knowledge.texts(piece, who)]
        texts += (*screen.texts.values(), *screen.tooltips)
        texts += (option for control in screen.controls for option in control.options)
        texts += (text for text, to in self._messages if to is None or to == who)
        _, note, *tabs = self._engine("notebook")
        texts.append(note)
        for title, body, colour in _rows(tabs, 3):
            if colour in (who, SPECTATOR) or who == GAME_MASTER:
                texts += (title, body)
        faces = (face for piece in pieces for face in knowledge.sightings(piece, who))
        return Knowledge(tuple(faces), tuple(filter(None, texts)))
